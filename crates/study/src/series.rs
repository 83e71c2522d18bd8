//! Puzzles one after another, and the rating that sets how hard they are.

use starboard_catalog::{AnyPosition, GameKind};
use starboard_game::Stop;
use starboard_game::internal::Rng;

use crate::{Error, Goal, MOST_MOVES, Puzzle, coach};

/// Where a player begins.
pub const FIRST_RATING: i32 = 1000;
/// The most that one puzzle changes a rating.
const SWING: f32 = 60.0;
/// How far a puzzle's rating may be from the player's.
const SPREAD: i32 = 150;

/// How long the wins of a series are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// This many moves.
    Fixed(u32),
    /// Three to five, by the seed.
    Varied,
    /// To suit a player with this rating.
    Rated(i32),
}

/// Puzzles without end.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    /// A position with the rules that they have.
    pub start: AnyPosition,
    /// How hard they are.
    pub length: Length,
    /// Which they are.
    pub seed: u64,
}

impl Series {
    /// The series that begins with a day's puzzle. Those grow harder from Monday, weekday 0.
    pub fn daily(kind: GameKind, [year, month, day, weekday]: [u32; 4]) -> Series {
        let seed = (10_000 * year + 100 * month + day).into();
        Series { start: kind.start(), length: Length::Fixed(3 + weekday * 2 / 3), seed }
    }

    /// The one with this number, from 0.
    pub fn puzzle(&self, index: usize, stop: &Stop) -> Result<Puzzle, Error> {
        let mut rng = Rng::new(Rng::derive(self.seed, index as u64));
        let seed = rng.next_u64();
        let moves = match self.length {
            Length::Fixed(moves) => moves,
            Length::Varied => 3 + rng.below(3) as u32,
            Length::Rated(rating) => {
                let wanted = rating.saturating_add(rng.below(2 * SPREAD as usize) as i32 - SPREAD);
                let gap = |&moves: &u32| coach::difficulty(&self.start, moves).abs_diff(wanted);
                (1..=MOST_MOVES).min_by_key(gap).unwrap_or(1)
            }
        };
        Puzzle::generate(&self.start, moves, seed, stop)
    }
}

/// By Elo's rule, with a puzzle's own rating set by its length.
pub fn rating_after(rating: i32, puzzle: &Puzzle, is_solved: bool) -> i32 {
    let Goal::WinIn(moves) = puzzle.goal else { return rating };
    let lead = rating.saturating_sub(coach::difficulty(&puzzle.position, moves));
    let expected = 1.0 / (1.0 + libm::powf(10.0, -lead as f32 / 400.0));
    rating.saturating_add((SWING * (f32::from(is_solved) - expected)).round() as i32).max(100)
}
