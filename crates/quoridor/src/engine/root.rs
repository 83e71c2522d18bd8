//! The root of the search for two players: iterative deepening, aspiration windows, MultiPV and
//! threads.
//!
//! Extra threads search the same position over the same transposition table, and each defers a move
//! that another is searching (ABDADA). The thread that gets deepest gives the result, since the
//! system may hold up any of them.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;

use starboard_game::{Game, History, Line, Report, Score};

use super::abdada::BusyMoves;
use super::evaluate::{FORCED, RACE_WON, WON};
use super::evaluator::{Breadth, Caches};
use super::move_loop::Attempt;
use super::node::Node;
use super::plan::Plan;
use super::search::{INFINITE, NodeContext, PLY, Searcher, SharedSearch};
use super::table::TranspositionTable;
use crate::packed_move::PackedMove;
use crate::{Move, Position};

#[derive(Clone, Copy)]
struct Candidate {
    mv: PackedMove,
    value: i32,
    /// How far the move's policy score is below the best move's.
    gap: i32,
}

struct Root<'a> {
    searcher: Searcher<'a>,
    node: Node,
    /// The root moves, best first. Beyond the lines asked for, the values are only upper bounds.
    candidates: Vec<Candidate>,
    lines: usize,
    reversible: usize,
    /// The depth of the last finished iteration.
    reached: u32,
}

pub(super) fn search(
    game: &History<Position>,
    plan: &Plan,
    table: &TranspositionTable,
    caches: &Caches,
    progress: &mut dyn FnMut(&Report<Move>),
) -> Report<Move> {
    let position = game.position();
    let since_wall =
        game.positions().iter().rev().take_while(|earlier| earlier.board == position.board);
    // Looking further back than this would slow every node of a game that shuffles for ever.
    let mut past: Vec<_> = since_wall.take(64).map(|earlier| Node::of(earlier).hash).collect();
    past.reverse();
    let shared = SharedSearch {
        plan: *plan,
        table,
        caches,
        size: position.rules.size(),
        past,
        busy: BusyMoves::new(plan.threads),
        nodes: 0.into(),
        finished: false.into(),
    };
    std::thread::scope(|scope| {
        let help = || {
            let mut root = Root::new(position, &shared, plan.lines);
            root.searcher.may_stop = true;
            root.deepen(plan, &mut |_| {});
            root
        };
        // If the system refuses a thread, the search is only slower.
        let helpers: Vec<_> = (1..plan.threads)
            .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, help).ok())
            .collect();
        let mut first = Root::new(position, &shared, plan.lines);
        first.deepen(plan, &mut |root| progress(&root.report(position)));
        shared.finished.store(true, Relaxed);
        let helpers = helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        helpers
            .fold(first, |best, next| if next.reached > best.reached { next } else { best })
            .report(position)
    })
}

impl<'a> Root<'a> {
    fn new(position: &Position, shared: &'a SharedSearch<'a>, lines: usize) -> Root<'a> {
        let node = Node::of(position);
        let mut searcher = Searcher::new(shared, &node);
        let legal_walls = position.legal_walls();
        let mut candidates = Vec::new();
        let mut best = None;
        for (mv, policy) in searcher.evaluator.moves(&node, Breadth::Every).sorted() {
            if !matches!(mv.to_move(), Move::Wall(wall) if !legal_walls.contains(wall)) {
                let gap = *best.get_or_insert(policy) - policy;
                candidates.push(Candidate { mv, value: 0, gap });
            }
        }
        if candidates.is_empty() {
            candidates.push(Candidate { mv: PackedMove::PASS, value: 0, gap: 0 });
        }
        // The first move is always searched, so it must be one that a level sees.
        candidates.sort_by_key(|it| shared.plan.handicap.overlooks(&node, it.mv));
        Root { searcher, node, candidates, lines, reversible: shared.past.len() - 1, reached: 0 }
    }

    /// Iterative deepening, until the plan's limits end it or every line has a forced result.
    fn deepen(&mut self, plan: &Plan, after_iteration: &mut dyn FnMut(&Root)) {
        for depth in plan.depths() {
            if self.iterate(depth).is_none() {
                break;
            }
            self.reached = depth;
            self.searcher.may_stop = true;
            after_iteration(self);
            // Reductions may hide a quicker end, so the search goes somewhat past the one that it sees.
            let is_settled = |line: &Candidate| 2 * (WON - line.value.abs()) - 1 <= depth as i32;
            if plan.budget.is_late() || self.candidates.iter().take(self.lines).all(is_settled) {
                break;
            }
        }
    }

    /// One iteration. It starts with an aspiration window round the last iteration's value, and
    /// widens that whenever the search fails high or low.
    fn iterate(&mut self, depth: u32) -> Option<()> {
        let last = self.candidates[0].value;
        let reach = self.searcher.shared.plan.tuning.window.max(1);
        let uses_aspiration = self.lines == 1 && depth >= 4 && last.abs() < RACE_WON / 2;
        let mut alpha = -INFINITE;
        let mut beta = INFINITE;
        if uses_aspiration {
            alpha = last - reach;
            beta = last + reach;
        }
        for widenings in 1.. {
            self.search_within(depth as i32 * PLY, alpha, beta)?;
            let value = self.candidates[0].value;
            let further = if widenings < 4 { reach << widenings } else { 2 * INFINITE };
            if value <= alpha {
                alpha = (value - further).max(-INFINITE);
            } else if value >= beta {
                beta = (value + further).min(INFINITE);
            } else {
                break;
            }
        }
        Some(())
    }

    /// Searches the root moves within a window. A move that proves better is moved up at once, so
    /// an iteration that is cut short still counts for what it has found.
    fn search_within(&mut self, depth: i32, alpha: i32, beta: i32) -> Option<()> {
        let reversible = self.reversible;
        let context = NodeContext { depth, ply: 0, last: PackedMove::NONE, reversible };
        let shared = self.searcher.shared;
        let widest = self.searcher.widest_gap(depth + 3 * PLY);
        // Moving one up disturbs only those before it, so each keeps its place until its turn,
        // unless it has been deferred.
        let mut waiting: VecDeque<_> = (0..self.candidates.len()).map(|it| (it, None)).collect();
        while let Some((place, deferred)) = waiting.pop_front() {
            let index = match deferred {
                Some(mv) => self.candidates.iter().position(|it| it.mv == mv)?,
                None => place,
            };
            let candidate @ Candidate { mv, gap, .. } = self.candidates[index];
            let is_line = index < self.lines;
            let held = if is_line { -INFINITE } else { self.candidates[self.lines - 1].value };
            // The moves that have lately been best are reduced less.
            let gap = if index < self.lines + 2 { gap / 2 } else { gap };
            let is_unlikely =
                mv.is_wall() && (gap > widest || shared.plan.handicap.overlooks(&self.node, mv));
            if is_unlikely && held > -FORCED {
                continue;
            }
            let guard = shared.busy.try_enter(self.node.hash, mv, depth / PLY);
            if guard.is_none() && !is_line && deferred.is_none() {
                waiting.push_back((place, Some(mv)));
                continue;
            }
            let next = self.node.after(mv);
            let evaluation = self.searcher.evaluator.evaluate(&next)?;
            let tried = if is_line { 0 } else { index };
            let attempt = Attempt { mv, gap, lead: 0, tried, is_singular: false };
            let to_beat = held.max(alpha);
            let value =
                self.searcher.value_of(&next, evaluation, context, attempt, to_beat, beta)?;
            self.candidates[index] = Candidate { value, ..candidate };
            if value > to_beat {
                let rank =
                    self.candidates[..index.min(self.lines)].partition_point(|c| c.value >= value);
                self.candidates[rank..=index].rotate_right(1);
            }
            if value >= beta {
                break;
            }
        }
        Some(())
    }

    fn report(&self, position: &Position) -> Report<Move> {
        let shared = self.searcher.shared;
        let depth = self.reached;
        let line = |candidate: &Candidate| {
            let score = match candidate.value {
                value @ FORCED.. => Score::Win((WON - value) as u32),
                value if value <= -FORCED => Score::Loss((WON + value) as u32),
                value => Score::Estimate(value),
            };
            Line::new(
                principal_variation(position, candidate.mv.to_move(), shared.table, depth),
                score,
            )
        };
        let mut lines: Vec<_> = self.candidates.iter().take(self.lines).map(line).collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.score));
        Report::new(lines, depth, shared.nodes.load(Relaxed) + self.searcher.nodes)
    }
}

/// The principal variation: `first`, and the table's best replies as far as they are legal.
fn principal_variation(
    root: &Position,
    first: Move,
    table: &TranspositionTable,
    depth: u32,
) -> Vec<Move> {
    let mut moves = vec![first];
    let mut position = root.after(first);
    while moves.len() <= depth as usize {
        let winning = position.pawn_targets() & position.rules.goal_squares(position.mover.index());
        let remembered = || Some(table.get(Node::of(&position).hash)?.best.to_move());
        match crate::board::squares(winning).next().map(Move::Pawn).or_else(remembered) {
            Some(m) if position.play(m).is_ok() => moves.push(m),
            _ => break,
        }
    }
    moves
}
