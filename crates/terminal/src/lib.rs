//! Internal to Starboard: the full-screen interface and the line-by-line console. They hold no game
//! state, and drive the table.

mod cells;
mod console;
mod drift;
mod figures;
mod paths;
mod screen;
mod tty;

pub use console::{Console, Wiring};
pub use drift::drift;
pub use figures::stats_lines;
pub use screen::play;
pub use tty::size;
