//! Internal to Starboard: the line-by-line console. It holds no game state, and drives the table.

mod cells;
mod console;
mod dialogue;
mod drift;
mod menu;
mod tty;

pub use console::{Failure, play};
pub use dialogue::Dialogue;
pub use drift::drift;
pub use menu::{Preset, choose_game};
pub use tty::{restore, size};
