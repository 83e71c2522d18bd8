//! Internal to Starboard: hints, reviews, puzzles and lessons. It opens no file.
//!
//! Searches are limited by nodes, so every result here is the same on any machine.

mod advice;
mod assess;
mod coach;
mod exercise;
mod grade;
mod hint;
pub mod json;
mod puzzle;
mod reason;
pub mod report;
mod review;
mod series;

pub use advice::{advice, lines_to_show, worth_in_words};
pub use assess::Assessor;
pub use coach::{is_solvable, opening, reasons};
pub use exercise::{Exercise, Response};
pub use grade::{Grade, Graded};
pub use hint::Hint;
pub use puzzle::{Goal, MOST_MOVES, Puzzle};
pub use reason::Reason;
pub use review::Review;
pub use series::{FIRST_RATING, Length, Series, rating_after};

/// A game of any kind.
type Game = starboard_game::History<starboard_catalog::AnyPosition>;

/// Why there is no result.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each variant means")]
pub enum Error {
    #[error("there are puzzles only for classic Connect Four and for Quoridor for two")]
    NoSuchPuzzles,
    #[error("no puzzle with a win in {0} was found under these rules")]
    NoPuzzle(u32),
    #[error("the work was stopped")]
    Stopped,
    #[error(transparent)]
    Picture(#[from] starboard_pictures::Error),
}
