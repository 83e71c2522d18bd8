//! Internal to Starboard: a game in progress.
//!
//! A [`Session`] takes an [`Action`] from a seat and gives [`Event`]s. It keeps the record
//! and runs the clocks. It knows no screen, process or socket, and the time is passed in, so the app,
//! the referee and the server play by the same code.

mod error;
mod event;
mod session;
mod takeback;

pub use error::Error;
pub use event::{Action, Event};
pub use session::{Phase, Policy, Session, has_everyone_moved, has_moved};

/// A reading of a monotonic clock: the time since some start that the host chooses.
pub type Moment = std::time::Duration;
