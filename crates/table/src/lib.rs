//! Internal to Starboard: the one controller that every front end drives.
//!
//! A [`Command`] goes in, and a [`View`] and [`Event`]s come out. It knows no widget and no key, and
//! the time is passed in.

mod board;
mod command;
mod gestures;
mod job;
mod keeper;
mod refusal;
mod screens;
mod session;
mod settings;
mod setup;
mod storage;
mod table;
pub mod view;

pub use command::{Aspect, Command, Deed, Field, GameKey, Place, Seek, Study};
pub use gestures::{Direction, Gesture};
pub use refusal::Refusal;
pub use settings::{Look, Settings};
pub use setup::{Preset, Setup};
pub use starboard_catalog::Who;
pub use storage::path_in;
pub use table::Table;
pub use view::{Event, View};
