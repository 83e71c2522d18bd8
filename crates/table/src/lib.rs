//! Internal to Starboard: the one controller that every front end drives.
//!
//! A [`Command`] goes in, and a [`View`] and [`Event`]s come out. It knows no widget and no key.

mod command;
mod job;
mod session;
mod setup;
mod storage;
mod table;
mod view;

pub use command::{Command, Refusal};
pub use setup::{Setup, Who};
pub use table::Table;
pub use view::{Event, Phase, View};
