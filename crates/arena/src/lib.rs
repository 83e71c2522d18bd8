//! Internal to Starboard: the players that are not people, a referee for their games, matches
//! between them, and the protocols by which other referees can run our engine.
//!
//! It prints nothing, and installs no signal handler.

pub mod check;
mod client;
mod entrant;
mod error;
mod forfeit;
mod ladder;
mod player;
mod process;
mod protocol;
mod referee;
mod roster;
pub mod statistics;
pub mod tournament;

pub use entrant::{Entrant, Pace};
pub use error::Error;
pub use forfeit::{Fault, Forfeit};
pub use ladder::{Tally, level_match};
pub use player::{Player, Terms};
pub use protocol::{Bot, Guest, host_ugi, serve_qtp, serve_ugi};
pub use referee::{Played, play_out};
pub use roster::read_roster;
