//! Proves results: all of them on a small board or with few walls left, and otherwise the ones that a
//! search of every move can reach.

mod crowd;
mod deepening;
pub(crate) mod endgame;
mod layout;
mod memory;
mod pair;
mod race;
#[cfg(test)]
mod tests;

use starboard_game::internal::Budget;
use starboard_game::{Bounds, History, Score, Solution, SolveOptions, Stop};

use self::deepening::Deepening;
use crate::{Move, Position};

/// Few positions can be searched to the end, so without a limit the search gets this one.
const USUAL_NODES: u64 = 30_000_000;
/// The same for two players, whose search is quicker, on a board small enough to be solved.
const SMALL_BOARD_NODES: u64 = 3_000_000_000;

/// Proves what it can about a position. It keeps nothing from one to the next.
///
/// For two players it is exact where every way to place the remaining walls fits in its memory:
/// 1 GiB holds 5×5 with five walls each, or 9×9 with about three left. Otherwise it searches to a
/// growing depth, and returns wide [`Bounds`] where a limit comes first. With four players, a win is
/// one that the other three together cannot prevent. Earlier positions of the game play no part.
///
/// ```
/// use starboard_game::Score;
/// use starboard_quoridor::{Solver, notation};
///
/// let game = notation::read("- / - / e8 a2 / 10 10 / 1", &Default::default())?.into_game();
/// assert_eq!(Solver::new().solve(game.position()).bounds.score(), Some(Score::Win(1)));
/// # Ok::<(), starboard_quoridor::Error>(())
/// ```
pub struct Solver {
    hash_mib: usize,
}

impl Solver {
    /// A solver whose tables may grow to 1 GiB.
    pub fn new() -> Solver {
        Solver { hash_mib: 1024 }
    }

    /// The same solver, with tables that may grow to `mib` MiB.
    #[must_use]
    pub fn with_hash(self, mib: usize) -> Solver {
        Solver { hash_mib: mib.max(1) }
    }

    /// What can be proved about `position` within the usual limit on nodes.
    pub fn solve(&mut self, position: &Position) -> Solution<Move> {
        self.solve_with(
            &History::new(*position),
            &SolveOptions::default(),
            &Stop::new(),
            &mut |_| {},
        )
    }

    /// Solves the current position of `game`, calling `progress` now and then. When a limit or
    /// `stop` ends the search, the solution has the bounds proved so far.
    ///
    /// A finished game is scored for the seat after the one that moved last.
    pub fn solve_with(
        &mut self,
        game: &History<Position>,
        options: &SolveOptions,
        stop: &Stop,
        progress: &mut dyn FnMut(&Solution<Move>),
    ) -> Solution<Move> {
        if let Some(outcome) = game.status().outcome() {
            let score = outcome.winner().map_or(Score::Draw, |_| Score::Loss(0));
            return Solution::new(Bounds::exact(score));
        }
        let (rules, budget) = (game.position().rules, Budget::start(&options.limits, stop));
        let budget = match rules.players() == 2 && rules.size() <= 5 {
            _ if options.limits.is_bounded() => budget,
            true => budget.at_most(SMALL_BOARD_NODES),
            false => budget.at_most(USUAL_NODES),
        };
        Deepening::new(game, options, progress).solve(self.hash_mib, budget)
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}
