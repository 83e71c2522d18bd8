//! Positions with one best move, proved.

use starboard_catalog::{AnyMove, AnyPosition};
use starboard_game::internal::Rng;
use starboard_game::{Bounds, Game as _, History, Score, Stop, Verdict};

use crate::{Assessor, Error, coach};

/// The longest win that a puzzle asks for.
pub const MOST_MOVES: u32 = 10;
/// What a search for a puzzle may cost before it gives up, which is some seconds.
const ROUNDS: usize = 1500;

/// What a puzzle asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A win in this many of one's own moves. Only one first move wins so soon.
    WinIn(u32),
    /// The only move that keeps a win that is further off.
    KeepWin,
    /// The only move that does not lose.
    KeepDraw,
}

/// A position, and its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The seat to move is the solver's.
    pub position: AnyPosition,
    /// What is asked.
    pub goal: Goal,
    /// The best move; for a win in so many, both sides' moves to the end, with the longest defence.
    pub solution: Vec<AnyMove>,
}

impl Puzzle {
    /// A win in `moves`, under the rules of `start`. A seed gives the same one within a release.
    pub fn generate(
        start: &AnyPosition,
        moves: u32,
        seed: u64,
        stop: &Stop,
    ) -> Result<Puzzle, Error> {
        if !coach::has_puzzles(start) {
            return Err(Error::NoSuchPuzzles);
        }
        let (mut rng, mut assessor) = (Rng::new(seed), Assessor::new(start.kind()));
        for _ in (0..ROUNDS).take_while(|_| (1..=MOST_MOVES).contains(&moves)) {
            let mut prover = Prover { assessor: &mut assessor, stop };
            for position in coach::sketches(start, moves, &mut rng, &mut prover) {
                if let Some(puzzle) = prover.puzzling(&position, moves) {
                    return Ok(puzzle);
                }
            }
            if stop.is_requested() {
                return Err(Error::Stopped);
            }
        }
        Err(Error::NoPuzzle(moves))
    }

    /// The puzzle in a position from a game, if one move there is soon proved to be the best.
    pub fn at(position: &AnyPosition, assessor: &mut Assessor, stop: &Stop) -> Option<Puzzle> {
        if !coach::has_puzzles(position) {
            return None;
        }
        let mut prover = Prover { assessor, stop };
        let moves = prover.every_move(position, None);
        let &(first, bounds) = moves.iter().max_by_key(|(_, bounds)| bounds.at_least())?;
        let rival = moves.iter().filter(|(m, _)| *m != first).map(|(_, it)| it.at_most()).max()?;
        let goal = match (bounds.score(), bounds.verdict()?) {
            (Some(win @ Score::Win(plies)), _) if plies < 2 * MOST_MOVES && rival < win => {
                return prover.win_by(position, first, plies.div_ceil(2));
            }
            (_, Verdict::Win) if rival <= Score::Draw => Goal::KeepWin,
            (_, Verdict::Draw) if rival < Score::Draw => Goal::KeepDraw,
            _ => return None,
        };
        Some(Puzzle { position: *position, goal, solution: vec![first] })
    }

    /// "Red to move and win in 3".
    pub fn task(&self) -> String {
        let mover =
            self.position.status().to_move().map_or("", |seat| self.position.seat_name(seat));
        match self.goal {
            Goal::WinIn(moves) => format!("{mover} to move and win in {moves}"),
            Goal::KeepWin => format!("{mover} has only one move that wins"),
            Goal::KeepDraw => format!("{mover} has only one move that does not lose"),
        }
    }
}

/// Proofs on a small budget.
pub(crate) struct Prover<'a> {
    pub(crate) assessor: &'a mut Assessor,
    pub(crate) stop: &'a Stop,
}

impl Prover<'_> {
    /// The best move and its score, if those are proved. A win is looked for within `plies`.
    pub(crate) fn best(&mut self, position: &AnyPosition, plies: u32) -> Option<(AnyMove, Score)> {
        let nodes = coach::puzzle_nodes(position);
        let solution = self.assessor.solve(&History::new(*position), self.stop, |it| {
            (it.limits.nodes, it.limits.depth) = (Some(nodes), Some(plies))
        });
        solution.best.zip(solution.bounds.score())
    }

    fn every_move(&mut self, position: &AnyPosition, plies: Option<u32>) -> Vec<(AnyMove, Bounds)> {
        let nodes = coach::puzzle_nodes(position) * if plies.is_some() { 3 } else { 8 };
        let ask = |it: &mut starboard_game::SolveOptions| {
            (it.all_moves, it.limits.nodes, it.limits.depth) = (true, Some(nodes), plies)
        };
        self.assessor.solve(&History::new(*position), self.stop, ask).moves
    }

    /// The win in `moves`, if there is one that is worth asking for.
    fn puzzling(&mut self, position: &AnyPosition, moves: u32) -> Option<Puzzle> {
        let plies = 2 * moves - 1;
        let (first, _) =
            self.best(position, plies).filter(|&(_, score)| score == Score::Win(plies))?;
        if coach::is_obvious(position, first, moves) {
            return None;
        }
        // Where every move is solved to the end, no other may win at all.
        let ceiling =
            if coach::is_solvable(position) { Score::Draw } else { Score::Win(plies + 1) };
        let all = self.every_move(position, Some(plies));
        let is_alone = all.len() > 1
            && all.iter().all(|(m, bounds)| *m == first || bounds.at_most() <= ceiling);
        is_alone.then(|| self.win_by(position, first, moves))?
    }

    fn win_by(&mut self, position: &AnyPosition, first: AnyMove, moves: u32) -> Option<Puzzle> {
        let (mut solution, mut reached) = (vec![first], *position);
        for left in (1..2 * moves - 1).rev() {
            reached.play(*solution.last()?).ok()?;
            let expected = if left % 2 == 1 { Score::Win(left) } else { Score::Loss(left) };
            solution.push(self.best(&reached, left).filter(|&(_, score)| score == expected)?.0);
        }
        Some(Puzzle { position: *position, goal: Goal::WinIn(moves), solution })
    }
}
