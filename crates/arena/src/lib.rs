//! Internal to Starboard: the players that are not people, and a referee for their games.

mod ladder;
mod player;
mod referee;

pub use ladder::{Tally, level_match};
pub use player::Player;
pub use referee::play_out;
