//! The vocabulary that Starboard's games share.
//!
//! A [`Game`] is a position with its rules inside. A [`History`] adds undo and the draws that
//! depend on the past. An [`Engine`] chooses moves within [`Limits`], and a solver proves a
//! [`Solution`]. This crate does no I/O and knows no particular game.

mod budget;
#[cfg(feature = "conformance")]
pub mod conformance;
mod engine;
mod error;
mod game;
mod history;
mod level;
mod limits;
pub mod movetext;
mod outcome;
mod prefetch;
mod rng;
mod score;
mod seat;
mod solution;
pub mod text;

pub use budget::Budget;
pub use engine::{Engine, Line, Report};
pub use error::{MoveError, MoveErrorKind};
pub use game::Game;
pub use history::{DrawRules, History, MAX_PLIES};
pub use level::{Level, LevelError};
pub use limits::{Limits, Stop};
pub use outcome::{Outcome, Reason, Status};
pub use prefetch::prefetch;
pub use rng::Rng;
pub use score::Score;
pub use seat::Seat;
pub use solution::{Bounds, Solution, SolveOptions, Verdict};
