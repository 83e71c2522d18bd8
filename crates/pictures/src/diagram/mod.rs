//! Boards as text, for a terminal or a pipe.
//!
//! ```
//! use starboard_connect4::notation;
//! use starboard_pictures::diagram::{self, TextOptions};
//!
//! let game = notation::read("4453", &Default::default())?;
//! let text = diagram::connect4_text(&game, &TextOptions::default()).to_string();
//! assert!(text.contains("| .  . (O) X  X  .  . |"));
//! # Ok::<(), starboard_connect4::Error>(())
//! ```

mod connect4;
mod quoridor;
mod text;

pub use connect4::connect4_text;
pub use quoridor::quoridor_text;
pub use text::{TextFigure, TextOptions};
