//! The eight opponents.
//!
//! The middle levels err as people do. They see only so far, and less far on some moves than on
//! others; they understand less of what makes a position good; and among moves that look about as
//! good, they may take either. None plays a move that it can see losing, if it has another.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use starboard_game::internal::{Budget, Rng};
use starboard_game::{History, Level, Line, Report, Score};

use super::{LOOKAHEAD_BYTES, traps};
use crate::bitboard::{column_bits, completions};
use crate::lookahead::{Insight, Lookahead};
use crate::solver::classic::Request;
use crate::{Move, Position, Rules, Solver, Variant};

struct Style {
    /// The plies looked ahead, drawn anew for each move. A win in one more ply is seen too.
    horizon: RangeInclusive<u32>,
    lookahead_nodes: u64,
    insight: Insight,
    /// The most by which a move's estimate is misjudged.
    haze: usize,
    solver_nodes: u64,
}

/// The styles of levels 3 to 8.
const STYLES: [Style; 6] = [
    Style {
        horizon: 1..=1,
        lookahead_nodes: 1_000,
        insight: Insight::Rows,
        haze: 40,
        solver_nodes: 0,
    },
    Style {
        horizon: 1..=3,
        lookahead_nodes: 3_000,
        insight: Insight::Lines,
        haze: 30,
        solver_nodes: 0,
    },
    Style {
        horizon: 3..=5,
        lookahead_nodes: 20_000,
        insight: Insight::Lines,
        haze: 16,
        solver_nodes: 0,
    },
    Style {
        horizon: 5..=7,
        lookahead_nodes: 100_000,
        insight: Insight::Parity,
        haze: 14,
        solver_nodes: 0,
    },
    Style {
        horizon: 8..=10,
        lookahead_nodes: 400_000,
        insight: Insight::Parity,
        haze: 8,
        solver_nodes: 20_000,
    },
    Style {
        horizon: 12..=12,
        lookahead_nodes: 2_000_000,
        insight: Insight::Parity,
        haze: 3,
        solver_nodes: 20_000_000,
    },
];

/// What level 8 spends on weighing one move's traps.
const TRAP_NODES: u64 = 1_500_000;

/// One move to choose, in a game that is not over.
pub(super) struct Turn<'a> {
    pub(super) game: &'a History<Position>,
    pub(super) depth: Option<u32>,
    pub(super) budget: Budget<'a>,
    pub(super) rng: Rng,
}

impl Turn<'_> {
    pub(super) fn play(mut self, level: Level, solver: &mut Solver) -> Report<Move> {
        solver.uses_book = level == Level::MAX;
        match level.number() {
            1 => self.on_impulse(false),
            2 => self.on_impulse(true),
            number => self.after_thought(&STYLES[usize::from(number) - 3], solver),
        }
    }

    /// A drop at random, unless the player is `watchful` and can win or block.
    fn on_impulse(&mut self, watchful: bool) -> Report<Move> {
        let position = self.game.position();
        let must_block = completions(position.of(position.mover.other())) & position.landings();
        let appeal = |&m: &Move| {
            let winner = position.after(m).ending.and_then(|outcome| outcome.winner());
            let wins = winner == Some(position.mover.seat());
            let blocks = matches!(m, Move::Drop(column) if must_block & column_bits(column) != 0);
            (watchful && wins, watchful && blocks, matches!(m, Move::Drop(_)))
        };
        let mut moves = self.game.legal_moves();
        self.rng.shuffle(&mut moves);
        let line =
            moves.into_iter().max_by_key(appeal).map(|m| Line::new(vec![m], Score::Estimate(0)));
        Report::new(line.into_iter().collect(), 0, 0)
    }

    fn after_thought(&mut self, style: &Style, solver: &mut Solver) -> Report<Move> {
        let solves =
            style.solver_nodes > 0 && self.game.position().rules().variant() == Variant::Classic;
        let (nearest, farthest) = style.horizon.clone().into_inner();
        let horizon = nearest + self.rng.below((farthest - nearest + 1) as usize) as u32;
        let depth = self.depth.map_or(horizon, |limit| limit.min(horizon));
        let budget = if solves { self.budget.share(1, 3) } else { self.budget };
        let mut search = Lookahead::new(self.game, usize::MAX, style.insight, LOOKAHEAD_BYTES);
        search.run(Some(depth), budget.at_most(style.lookahead_nodes), &mut |_| {});

        let mut report = search.report();
        self.rng.shuffle(&mut report.lines);
        report.lines.sort_by_cached_key(|line| {
            let error = self.rng.below(2 * style.haze + 1) as i32 - style.haze as i32;
            Reverse(match line.score {
                Score::Estimate(value) => Score::Estimate(value + error),
                proved => proved,
            })
        });
        if solves {
            // Beyond the book, the standard board never takes long, so level 8 sees it through.
            let is_perfect = solver.uses_book && self.game.position().rules() == Rules::default();
            let most = if is_perfect { u64::MAX } else { style.solver_nodes };
            let budget = self.budget.after(report.nodes).at_most(most);
            let (line, nodes) = self.solve(solver, &report.lines, budget);
            report.lines.splice(..0, line);
            report.nodes += nodes;
        }
        report.lines.truncate(1);
        report
    }

    /// The first of the `preferred` moves that keeps what the solver can prove, and the nodes spent.
    /// Where level 8 has no win, it takes the one of them with the likeliest trap.
    fn solve(
        &self,
        solver: &mut Solver,
        preferred: &[Line<Move>],
        budget: Budget,
    ) -> (Option<Line<Move>>, u64) {
        let position = self.game.position();
        let request = Request { window: Request::EXACT, threads: 1, budget };
        let range = solver.narrow(position, &request, &mut |_| {});
        let secured = range.bounds(position).at_least();
        let mut nodes = range.nodes;
        if range.lower < range.upper {
            let is_worth_taking = range.lower >= 0 && !matches!(preferred[0].score, Score::Win(_));
            return (is_worth_taking.then(|| Line::new(vec![range.best()], secured)), nodes);
        }
        let sets_traps = solver.uses_book && range.lower <= 0;
        let mut keeping = Vec::new();
        for m in preferred.iter().map(|line| line.moves[0]) {
            let window = (-range.lower, 1 - range.lower);
            let request = Request { window, threads: 1, budget: budget.after(nodes) };
            let (reply, spent) = solver.bound(&position.after(m), &request, &mut |_| {});
            nodes += spent;
            keeping.extend((reply.before_move(true).at_least() >= secured).then_some(m));
            if !sets_traps && !keeping.is_empty() {
                break;
            }
        }
        if keeping.len() > 1 {
            keeping.sort_by_cached_key(|&m| {
                let budget = budget.after(nodes).at_most(TRAP_NODES);
                let (danger, spent) = traps::danger(solver, self.game, (m, range.lower), budget);
                nodes += spent;
                Reverse(danger)
            });
        }
        (Some(Line::new(vec![keeping.first().copied().unwrap_or(range.best())], secured)), nodes)
    }
}
