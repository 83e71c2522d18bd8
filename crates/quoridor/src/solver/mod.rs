//! Proves results: all of them once the walls are gone, and before that the ones that a search of
//! every move can reach.

mod proof;
pub(crate) mod race;

use std::cmp::Reverse;

use starboard_game::internal::Budget;
use starboard_game::{Bounds, History, Score, Solution, SolveOptions, Stop};

use self::proof::Prover;
use self::race::Race;
use crate::{Move, Position};

/// Few positions can be searched to the end, so without a limit the search gets this one.
const USUAL_NODES: u64 = 30_000_000;
const DEEPEST: u32 = 200;

/// Proves what it can about the current position of `game`, with a table of at most `hash_mib`.
///
/// Two players with no walls left are solved exactly. Otherwise it tries every move to a growing
/// depth, and returns wide [`Bounds`] where a limit comes first. With four players, a win is one
/// that the other three together cannot prevent. Earlier positions of the game play no part.
///
/// ```
/// use starboard_game::{Score, SolveOptions, Stop};
/// use starboard_quoridor::{notation, solve};
///
/// let game = notation::read("- / - / e8 a2 / 10 10 / 1", &Default::default())?.into_game();
/// let solution = solve(&game, &SolveOptions::default(), 16, &Stop::new(), &mut |_| {});
/// assert_eq!(solution.bounds.score(), Some(Score::Win(1)));
/// # Ok::<(), starboard_quoridor::Error>(())
/// ```
pub fn solve(
    game: &History<Position>,
    options: &SolveOptions,
    hash_mib: usize,
    stop: &Stop,
    progress: &mut dyn FnMut(&Solution<Move>),
) -> Solution<Move> {
    let position = game.position();
    if let Some(outcome) = game.status().outcome() {
        return Solution::new(Bounds::exact(
            outcome.winner().map_or(Score::Draw, |_| Score::Loss(0)),
        ));
    }
    let moves = match Race::of(position) {
        Some(race) => {
            race.moves(position).into_iter().map(|(m, score)| (m, Bounds::exact(score))).collect()
        }
        None => game
            .legal_moves()
            .into_iter()
            .map(|m| (m, first_bounds(position, m)))
            .collect::<Vec<_>>(),
    };
    let plies_left = game.plies_left();
    let mut deepening = Deepening { moves, plies_left, all_moves: options.all_moves };
    let budget = Budget::start(&options.limits, stop);
    let budget = if options.limits.is_bounded() { budget } else { budget.at_most(USUAL_NODES) };
    let mut prover = Prover::new(hash_mib, budget);
    for depth in 2..=options.limits.depth.unwrap_or(DEEPEST).min(DEEPEST) {
        if deepening.pass(position, depth, &mut prover).is_none() {
            break;
        }
        progress(&deepening.solution(prover.nodes));
    }
    deepening.solution(prover.nodes)
}

fn first_bounds(position: &Position, m: Move) -> Bounds {
    match position.after(m).winner {
        Some(_) => Bounds::exact(Score::Win(1)),
        None => Bounds::new(Score::Loss(2), Score::Win(2)),
    }
}

struct Deepening {
    moves: Vec<(Move, Bounds)>,
    /// Until the game is drawn by its length.
    plies_left: usize,
    all_moves: bool,
}

impl Deepening {
    /// Finds the moves that end the game in just `depth` plies. `None` means that no more is wanted
    /// or that the budget is spent.
    fn pass(&mut self, position: &Position, depth: u32, prover: &mut Prover) -> Option<()> {
        for index in 0..self.moves.len() {
            let (m, bounds) = self.moves[index];
            let solution = self.solution(0);
            let is_exact = |bounds: &Bounds| bounds.score().is_some();
            if is_exact(&solution.bounds)
                && solution.moves.iter().all(|(_, bounds)| is_exact(bounds))
            {
                return None;
            } else if is_exact(&bounds) {
                continue;
            }
            let next = position.after(m);
            // The game can end in the mover's favour only on the mover's own plies.
            let own_ply = (depth - 1).is_multiple_of(position.rules.players().into());
            self.moves[index].1 =
                match (own_ply, prover.can_force(&next, position.mover, own_ply, depth - 1)?) {
                    (true, true) => Bounds::exact(Score::Win(depth)),
                    (false, true) => Bounds::exact(Score::Loss(depth)),
                    (_, false) => Bounds::new(Score::Loss(depth + 1), Score::Win(depth + 1)),
                };
        }
        Some(())
    }

    fn solution(&self, nodes: u64) -> Solution<Move> {
        let moves = self.moves.iter().map(|&(m, bounds)| (m, bounds.within(self.plies_left)));
        let best = moves.clone().min_by_key(|(_, bounds)| Reverse(bounds.at_least()));
        let at_least = best.map_or(Score::Draw, |(_, bounds)| bounds.at_least());
        let at_most = moves.clone().map(|(_, bounds)| bounds.at_most()).max().unwrap_or(at_least);
        let mut solution = Solution::new(Bounds::new(at_least, at_most));
        (solution.best, solution.nodes) = (best.map(|(m, _)| m), nodes);
        solution.moves = moves.filter(|_| self.all_moves).collect();
        solution
    }
}
