//! Internal to Starboard: the list of games, behind types that hide which one is being played.
//!
//! This is the only crate that matches on the game. It opens no file and decides no rule.

mod any;
pub mod as_text;
pub mod bench;
mod clock;
mod engines;
mod error;
mod games;
pub mod json;
mod json_record;
mod kind;
mod merge;
mod opponent;
mod options;
mod pasted;
pub mod pgn;
mod player_kind;
mod reading;
mod record;
mod tags;
mod variations;
pub mod words;
mod writing;

pub use any::{AnyHistory, AnyMove, AnyPosition};
pub use clock::{Clock, TimeControl, clock_face};
pub use engines::{ANALYSIS_TIME, AnyEngine, AnySolver, DEFAULT_HASH_MIB, opponent_hash_mib};
pub use error::Error;
pub use kind::GameKind;
pub use opponent::{LADDER_GAMES, Opponent};
pub use options::{BoardSize, Options};
pub use player_kind::PlayerKind;
pub use reading::{
    Index, Reading, Source, Wanted, is_game_in_braces, read, read_any, read_lines, read_unknown,
};
pub use record::Record;
pub use starboard_connect4::Variant;
pub use starboard_quoridor::notation::WhiteStarts;
pub use tags::{Assistance, elapsed_comment};
pub use writing::{Format, write};
