//! Proves the result of perfect play.

pub(crate) mod classic;
mod lookup;

use starboard_game::internal::Budget;
use starboard_game::{Bounds, History, Score, Solution, SolveOptions, Stop};

use self::classic::{Instructions, Narrow, Range, Request};
use crate::lookahead::{Insight, Lookahead};
use crate::{Move, Position, Size, Variant};

/// PopOut and Power Up can seldom be searched to the end, so without a limit they get this one.
const VARIANT_NODES: u64 = 30_000_000;

/// The nodes between reports of progress.
const PROGRESS_INTERVAL: u64 = 1 << 17;

/// An exact solver. It keeps its table between positions, and sets none up before it needs one.
///
/// It solves the classic game on every size. In PopOut and Power Up it proves the results that a
/// limited search can reach, and returns wide [`Bounds`] for the rest.
///
/// ```
/// use starboard_connect4::{Solver, notation};
/// use starboard_game::Score;
///
/// let game = notation::read("4455", &Default::default())?;
/// let solution = Solver::new().solve(game.position());
/// assert_eq!(solution.bounds.score(), Some(Score::Win(3)));
/// # Ok::<(), starboard_connect4::Error>(())
/// ```
pub struct Solver {
    pub(crate) table_bytes: usize,
    pub(crate) instructions: Instructions,
    pub(crate) uses_book: bool,
    classic: Option<(Size, Box<dyn Narrow>)>,
}

impl Solver {
    /// A solver with the opening book, and a table that may grow to 256 MiB.
    pub fn new() -> Solver {
        let instructions = Instructions::Avx512;
        Solver { table_bytes: 256 << 20, instructions, uses_book: true, classic: None }
    }

    /// The same solver, with a new table that may grow to `mib` MiB, rounded down to a power of two.
    #[must_use]
    pub fn with_hash(self, mib: usize) -> Solver {
        Solver { table_bytes: mib.max(1).saturating_mul(1 << 20), classic: None, ..self }
    }

    /// The same solver, searching every position and never looking one up.
    #[must_use]
    pub fn without_book(self) -> Solver {
        Solver { uses_book: false, ..self }
    }

    /// Forgets what earlier positions have taught it.
    pub fn clear(&mut self) {
        if let Some((_, solver)) = &mut self.classic {
            solver.clear();
        }
    }

    /// The score of `position` and an optimal move, found on one thread.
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
    /// A finished game is scored for the side that did not move last.
    pub fn solve_with(
        &mut self,
        game: &History<Position>,
        options: &SolveOptions,
        stop: &Stop,
        progress: &mut dyn FnMut(&Solution<Move>),
    ) -> Solution<Move> {
        let position = game.position();
        if game.status().outcome().is_some() {
            return Solution::new(Bounds::exact(final_score(position)));
        }
        let budget = Budget::start(&options.limits, stop);
        let plies_left = game.draw_rules().max_plies.map(|_| game.plies_left());
        let mut solution = if position.rules().variant() == Variant::Classic {
            // Under a ply limit, who wins depends on how soon.
            let weak = options.weak && plies_left.is_none();
            let window = if weak { Request::WHO_WINS } else { Request::EXACT };
            let request = Request { window, threads: options.limits.threads.max(1), budget };
            match options.all_moves {
                true => self.solve_every_move(game, &request, progress),
                false => self.solve_classic(position, &request, progress),
            }
        } else {
            self.solve_variant(game, options, budget, progress)
        };
        if let Some(plies) = plies_left {
            solution.bounds = solution.bounds.within(plies);
            solution.moves.iter_mut().for_each(|(_, bounds)| *bounds = bounds.within(plies));
        }
        solution
    }

    /// Bounds the numeric score of a classic position that is not over.
    pub(crate) fn narrow(
        &mut self,
        position: &Position,
        request: &Request,
        progress: &mut dyn FnMut(&Range),
    ) -> Range {
        match self.look_up(position) {
            Some(score) => self.find_move(position, score, request, progress),
            None => self.search(position, request, progress),
        }
    }

    fn search(
        &mut self,
        position: &Position,
        request: &Request,
        progress: &mut dyn FnMut(&Range),
    ) -> Range {
        let size = position.rules().size();
        self.classic.take_if(|(built_for, _)| *built_for != size);
        let build = || (size, classic::for_size(size, self.table_bytes, self.instructions));
        self.classic.get_or_insert_with(build).1.narrow(position, request, progress)
    }

    pub(crate) fn solve_classic(
        &mut self,
        position: &Position,
        request: &Request,
        progress: &mut dyn FnMut(&Solution<Move>),
    ) -> Solution<Move> {
        if position.ending.is_some() {
            return Solution::new(Bounds::exact(final_score(position)));
        }
        let to_solution = |range: &Range| {
            let mut solution = Solution::new(range.bounds(position));
            solution.best = Some(range.best());
            solution.nodes = range.nodes;
            solution
        };
        let mut next_report = PROGRESS_INTERVAL;
        to_solution(&self.narrow(position, request, &mut |range| {
            if range.nodes >= next_report {
                next_report = range.nodes + PROGRESS_INTERVAL;
                progress(&to_solution(range));
            }
        }))
    }

    pub(crate) fn solve_every_move(
        &mut self,
        game: &History<Position>,
        request: &Request,
        progress: &mut dyn FnMut(&Solution<Move>),
    ) -> Solution<Move> {
        let position = game.position();
        let mut bound = |m, request: &Request, progress: &mut dyn FnMut(&Solution<Move>)| {
            let (bounds, nodes) = self.bound(&position.after(m), request, progress);
            (bounds.before_move(true), nodes)
        };
        let at_a_glance = Request { budget: request.budget.at_most(0), ..*request };
        let glance = |m| (m, bound(m, &at_a_glance, &mut |_| {}).0);
        let mut moves: Vec<_> = game.legal_moves().into_iter().map(glance).collect();
        let mut nodes = 0;
        for index in 0..moves.len() {
            let request = Request { budget: request.budget.after(nodes), ..*request };
            let (bounds, spent) = bound(moves[index].0, &request, &mut |reply| {
                let mut so_far = moves.clone();
                so_far[index].1 = reply.bounds.before_move(true);
                progress(&best_of(position, so_far, nodes + reply.nodes));
            });
            moves[index].1 = bounds;
            nodes += spent;
        }
        best_of(position, moves, nodes)
    }

    fn solve_variant(
        &self,
        game: &History<Position>,
        options: &SolveOptions,
        budget: Budget,
        progress: &mut dyn FnMut(&Solution<Move>),
    ) -> Solution<Move> {
        let to_solution = |search: &Lookahead| {
            let (best, bounds) = search.proof().expect("an unfinished game has a move");
            let mut solution = Solution::new(bounds);
            solution.best = Some(best);
            solution.nodes = search.nodes();
            if options.all_moves {
                let bounds_of = |m| search.proved_moves().find(|&(other, _)| other == m);
                solution.moves = game.legal_moves().into_iter().filter_map(bounds_of).collect();
            }
            solution
        };
        let lines = if options.all_moves { usize::MAX } else { 1 };
        let budget =
            if options.limits.is_bounded() { budget } else { budget.at_most(VARIANT_NODES) };
        let mut search = Lookahead::new(game, lines, Insight::Lines, self.table_bytes);
        search.run(options.limits.depth, budget, &mut |search| progress(&to_solution(search)));
        to_solution(&search)
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

/// The score of a finished game, for the side that did not move last.
fn final_score(position: &Position) -> Score {
    match position.ending.and_then(|outcome| outcome.winner()) {
        Some(seat) if seat == position.mover.seat() => Score::Win(0),
        Some(_) => Score::Loss(0),
        None => Score::Draw,
    }
}

/// What the bounds on all of a position's moves prove about it. A tie goes to the centre.
fn best_of(position: &Position, moves: Vec<(Move, Bounds)>, nodes: u64) -> Solution<Move> {
    let merit = |&&(m, bounds): &&(Move, Bounds)| {
        (bounds.at_least(), crate::lookahead::plausibility(position, m))
    };
    let best = moves.iter().rev().max_by_key(merit);
    let at_least = best.map_or(Score::Draw, |(_, bounds)| bounds.at_least());
    let at_most = moves.iter().map(|(_, bounds)| bounds.at_most()).max().unwrap_or(at_least);
    let mut solution = Solution::new(Bounds::new(at_least, at_most));
    solution.best = best.map(|&(m, _)| m);
    (solution.moves, solution.nodes) = (moves, nodes);
    solution
}
