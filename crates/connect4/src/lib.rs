//! Connect Four: the rules of three variants on boards from 4×4 to 9×8, their notations, an exact
//! solver, and an engine with eight levels.
//!
//! ```
//! use starboard_connect4::{Solver, notation};
//!
//! let game = notation::read("226744515337", &Default::default())?;
//! let solution = Solver::new().solve(game.position());
//! let score = solution.bounds.score().and_then(|score| game.position().numeric_score(score));
//! assert_eq!(score, Some(7));
//! # Ok::<(), starboard_connect4::Error>(())
//! ```

mod bitboard;
mod book;
mod engine;
mod error;
mod legality;
mod lookahead;
mod moves;
pub mod notation;
mod position;
mod rules;
mod setup;
mod solver;

#[doc(hidden)]
pub mod internal;

pub use engine::Connect4Engine;
pub use error::Error;
pub use moves::{Cell, Column, Move, Side, Special};
pub use position::Position;
pub use rules::{Rules, Size, Variant};
pub use solver::Solver;
