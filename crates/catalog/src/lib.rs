//! Internal to Starboard: the list of games, behind types that hide which one is being played.
//!
//! This is the only crate that matches on the game. It opens no file and decides no rule.

mod any;
pub mod bench;
mod clock;
pub mod diagram;
mod error;
mod games;
pub mod json;
mod kind;
mod merge;
mod options;
pub mod pgn;
mod reading;
mod record;
mod tags;
mod thinkers;
mod variations;
mod who;
pub mod words;
mod writing;

pub use any::{AnyMove, AnyPosition};
pub use clock::{Clock, TimeControl, clock_face};
pub use error::Error;
pub use kind::GameKind;
pub use options::Options;
pub use reading::{Index, Reading, Source, Wanted, read, read_any, read_lines};
pub use record::Record;
pub use starboard_quoridor::notation::WhiteStarts;
pub use tags::{Assistance, clock_comment, elapsed_comment};
pub use thinkers::{ANALYSIS_TIME, AnyEngine, AnySolver, DEFAULT_HASH_MIB};
pub use who::Who;
pub use writing::{Format, write};
