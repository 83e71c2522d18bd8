//! Internal to Starboard: the players that are not people, and a referee for their games,
//! and the protocols by which other referees can run our engine.

mod ladder;
mod player;
mod protocol;
mod referee;

pub use ladder::{Tally, level_match};
pub use player::Player;
pub use protocol::{Bot, serve_qtp, serve_ugi};
pub use referee::play_out;
