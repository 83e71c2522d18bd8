//! Internal to Starboard: the players that are not people, a referee for their games, matches
//! between them, and the protocols by which other referees can run our engine.
//!
//! It prints nothing, and installs no signal handler.

pub mod check;
mod client;
mod confine;
mod entrant;
mod error;
mod forfeit;
mod function;
mod grade;
mod ladder;
mod player;
mod process;
mod program;
mod protocol;
pub mod rating;
mod referee;
mod roster;
mod scratch;
pub mod sprt;
mod submission;
pub mod tournament;
mod version;
mod words;

pub use confine::check_confinement;
pub use entrant::{Entrant, Notation, SearchLimits};
pub use error::Error;
pub use forfeit::{Fault, Forfeit};
pub use function::Function;
pub use ladder::{Tally, level_match};
pub use player::{MatchLimits, Player};
pub use program::KAGGLE_HOST;
pub use protocol::{Bot, CustomEngine, host_ugi, serve_qtp, serve_ugi};
pub use referee::{MoveTimes, Played, play_out};
pub use roster::read_roster;
pub use submission::{is_class, read_submission, read_submissions};
