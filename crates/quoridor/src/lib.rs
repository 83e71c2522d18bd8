//! Quoridor: the rules for two or four players on boards from 2×3 to 9×9, their notations and save
//! files, a solver, and an engine with eight levels.
//!
//! ```
//! use starboard_quoridor::{Engine, Game, History, Limits, Position, QuoridorEngine};
//! use starboard_quoridor::{Score, Solver, Stop};
//!
//! let mut position: Position = "e2 e8".parse()?;
//! position.play("e3h".parse()?)?;
//! assert_eq!(position.to_string(), "e3 / - / e2 e8 / 9 10 / 2");
//!
//! let limits = Limits { nodes: Some(1000), ..Limits::default() };
//! let mut game = History::new(position);
//! let report = QuoridorEngine::new().go(&game, &limits, &Stop::new(), &mut |_| {});
//! game.play(report.best().unwrap())?;
//!
//! let solution = Solver::new().solve(&"- / - / e8 a2 / 10 10 / 1".parse()?);
//! assert_eq!(solution.bounds.score(), Some(Score::Win(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_debug_implementations)]
// Some items are `pub` only so that `training` can export them.
#![cfg_attr(not(feature = "training"), allow(unreachable_pub))]

mod board;
mod edit;
mod enclosure;
mod engine;
mod error;
mod legality;
mod move_set;
mod moves;
pub mod notation;
mod packed_move;
mod paths;
mod position;
pub mod random;
mod rules;
mod setup;
mod size;
mod solver;
#[cfg(feature = "training")]
pub mod training;

pub use engine::QuoridorEngine;
pub use engine::four_player::chances_of_four;
pub use error::Error;
pub use move_set::MoveSet;
pub use moves::{Move, Orientation, Square, Wall};
pub use position::Position;
pub use rules::Rules;
pub use size::Size;
pub use solver::Solver;
pub use starboard_game::{
    Bounds, DrawRules, Engine, Game, History, Level, LevelError, Limits, Line, MoveError,
    MoveErrorKind, Outcome, Reason, Report, Score, Seat, Solution, SolveOptions, Status, Stop,
    Verdict,
};
