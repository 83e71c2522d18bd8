//! Quoridor: the rules for two or four players on boards from 3×3 to 9×9, their notations and save
//! files, a solver, and an engine with eight levels.
//!
//! ```
//! use starboard_game::Game;
//! use starboard_quoridor::notation;
//!
//! let game = notation::read("e2 e8 e3h", &Default::default())?.into_game();
//! assert_eq!(game.position().fen(), "e3 / - / e2 e8 / 9 10 / 2");
//! # Ok::<(), starboard_quoridor::Error>(())
//! ```

mod board;
mod engine;
mod error;
mod legality;
mod moves;
pub mod notation;
mod position;
mod rules;
mod setup;
mod solver;

#[doc(hidden)]
pub mod internal;

pub use engine::QuoridorEngine;
pub use error::Error;
pub use moves::{Move, Orientation, Square, Wall};
pub use position::Position;
pub use rules::Rules;
pub use solver::Solver;
