//! Internal to Starboard: the line-by-line console. It holds no game state, and drives the table.

mod console;
mod dialogue;
mod menu;

pub use console::{Failure, play};
pub use dialogue::Dialogue;
pub use menu::{Preset, choose_game};
