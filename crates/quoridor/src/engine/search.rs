//! Principal variation search (PVS) for two players, with a transposition table, reverse futility
//! pruning and singular extensions. Depths are in fractions of a ply, so that a likely move can
//! cost less than a whole one.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::abdada::BusyMoves;
use super::evaluate::{FORCED, RACE_WON, WON};
use super::evaluator::{Caches, Evaluation, Evaluator};
use super::move_loop::MoveLoop;
use super::node::Node;
use super::order::MoveHistory;
use super::plan::Plan;
use super::table::{Bound, DEPTH_GRAIN, TranspositionTable, TtEntry};
use crate::Size;
use crate::packed_move::PackedMove;

pub(super) const INFINITE: i32 = WON + 1;
const MAX_PLY: usize = 200;
const POLL_INTERVAL: u64 = 64;

/// A ply, in the units of depth.
pub(super) const PLY: i32 = 64;

/// What the threads of one search share.
pub(super) struct SharedSearch<'a> {
    pub(super) plan: Plan<'a>,
    pub(super) table: &'a TranspositionTable,
    pub(super) caches: &'a Caches,
    pub(super) size: Size,
    /// The hashes of the game's positions since the last wall, the root's last.
    pub(super) past: Vec<u64>,
    pub(super) busy: BusyMoves,
    pub(super) nodes: AtomicU64,
    pub(super) finished: AtomicBool,
}

/// One thread's search.
pub(super) struct Searcher<'a> {
    pub(super) shared: &'a SharedSearch<'a>,
    pub(super) evaluator: Evaluator<'a>,
    pub(super) history: MoveHistory,
    /// The hashes of the game's past and of the path to the current node, for finding repetitions.
    hash_stack: Vec<u64>,
    /// The nodes not yet added to the shared count.
    pub(super) nodes: u64,
    /// Whether the budget applies. It does not in the first iteration, so that there is always a
    /// move to play.
    pub(super) may_stop: bool,
}

/// Where a node is in the tree.
#[derive(Clone, Copy)]
pub(super) struct NodeContext {
    pub(super) depth: i32,
    pub(super) ply: usize,
    /// The move that led here.
    pub(super) last: PackedMove,
    /// The plies since the last wall, which no repetition can reach past.
    pub(super) reversible: usize,
}

impl NodeContext {
    /// The context after `mv`, which uses up `cost` of the depth.
    pub(super) fn after(self, mv: PackedMove, cost: i32) -> NodeContext {
        NodeContext {
            depth: self.depth - cost / DEPTH_GRAIN * DEPTH_GRAIN,
            ply: self.ply + 1,
            last: mv,
            reversible: if mv.is_wall() { 0 } else { self.reversible + 1 },
        }
    }
}

impl<'a> Searcher<'a> {
    pub(super) fn new(shared: &'a SharedSearch<'a>, root: &Node) -> Searcher<'a> {
        let plan = &shared.plan;
        let mut hash_stack = Vec::with_capacity(shared.past.len() + MAX_PLY + 1);
        hash_stack.extend(&shared.past);
        Searcher {
            shared,
            evaluator: Evaluator::new(plan.net, shared.caches, root, plan.expected_nodes),
            history: MoveHistory::new(),
            hash_stack,
            nodes: 0,
            may_stop: false,
        }
    }

    /// The value of `node` to its mover, or `None` if the search must end.
    pub(super) fn search(
        &mut self,
        node: &Node,
        evaluation: Evaluation,
        context: NodeContext,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        self.count_node()?;
        let ply = context.ply as i32;
        let mut since_wall = self.hash_stack.iter().rev().take(context.reversible);
        if i32::from(evaluation.value) == -WON {
            return Some(ply - WON);
        } else if since_wall.any(|&seen| seen == node.hash) {
            // A first repetition counts as a draw, since a move that was best once will be again.
            return Some(0);
        } else if i32::from(evaluation.value) == WON - 1 {
            return Some(WON - ply - 1);
        } else if alpha >= WON - ply - 3 {
            // Mate distance pruning: no win from here is quicker than one already found.
            return Some(WON - ply - 3);
        } else if context.depth <= 0 || context.ply >= MAX_PLY {
            return Some(self.static_eval(node, evaluation, ply));
        }
        self.hash_stack.push(node.hash);
        let value = self.expand(node, evaluation, context, alpha, beta);
        self.hash_stack.pop();
        value
    }

    /// It returns `None` if the search must end.
    #[inline]
    fn count_node(&mut self) -> Option<()> {
        self.nodes += 1;
        if self.nodes < POLL_INTERVAL {
            return Some(());
        }
        let shared = self.shared;
        let nodes = shared.nodes.fetch_add(std::mem::take(&mut self.nodes), Relaxed);
        shared.table.grow_for(nodes);
        let must_stop = self.may_stop
            && (shared.finished.load(Relaxed)
                || shared.plan.budget.is_spent(nodes + POLL_INTERVAL));
        (!must_stop).then_some(())
    }

    /// The static evaluation, as a level misjudges it. A decided race counts its length from the
    /// root, so that a quicker one scores more.
    #[inline]
    fn static_eval(&self, node: &Node, evaluation: Evaluation, ply: i32) -> i32 {
        let value = i32::from(evaluation.value);
        if value.abs() > RACE_WON / 2 {
            return from_root(value, ply);
        }
        self.shared.plan.handicap.judge(node, evaluation)
    }

    fn expand(
        &mut self,
        node: &Node,
        evaluation: Evaluation,
        context: NodeContext,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let depth = context.depth;
        let ply = context.ply as i32;
        let is_pv = beta - alpha > 1;

        // 1. Probe the transposition table, which may cut off a node outside the principal
        // variation.
        let known = self.shared.table.get(node.hash);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth && !is_pv) {
            let value = from_root(entry.value, ply);
            if entry.bound.settles(value, beta) {
                return Some(value);
            }
        }

        // 2. A proved race needs no moves. Nor does a position far above beta (reverse futility
        // pruning).
        let mut static_eval = self.static_eval(node, evaluation, ply);
        let tuning = &self.shared.plan.tuning;
        if static_eval >= FORCED.max(beta) || static_eval <= alpha.min(-FORCED) {
            return Some(static_eval);
        }
        // An earlier search's bound is a better guess, where it rules the static evaluation out.
        if let Some(entry) = known.filter(|entry| entry.value.abs() < RACE_WON / 2)
            && entry.bound.settles(entry.value, static_eval)
        {
            static_eval = entry.value;
        }
        let is_quiet = !is_pv && beta.abs() < FORCED && evaluation.rival_distance > 2;
        let margin = tuning.futility_margin + tuning.futility_margin_per_ply * depth / PLY;
        if is_quiet && depth <= 8 * PLY && static_eval - margin >= beta {
            let is_open = static_eval.abs().max(beta.abs()) < RACE_WON / 2;
            let caution = if is_open { tuning.futility_caution.min(64) } else { 0 };
            return Some(static_eval - (static_eval - beta) * caution / 64);
        }

        // 3. Singular extension: the table's move is searched deeper if a shallower search of the
        // others finds none near it. If one is near and both reach beta, that is a multi-cut.
        let tt_move = known.map_or(PackedMove::NONE, |entry| entry.best);
        let mut is_singular = false;
        if let Some(bar) = known.and_then(|entry| self.singular_bar(entry, depth)) {
            let half = NodeContext { depth: depth / 2 / DEPTH_GRAIN * DEPTH_GRAIN, ..context };
            let mut others = MoveLoop::without(tt_move, bar);
            self.try_moves(node, half, static_eval, &mut others)?;
            is_singular = others.best.0 < bar;
            if !is_singular && bar >= beta && !is_pv {
                return Some(bar);
            }
        }

        // 4. Search the moves. The depth is cut where the table has no entry (internal iterative
        // reduction).
        let depth = if known.is_none() && depth >= 4 * PLY { depth - PLY } else { depth };
        let mut state = MoveLoop::new(tt_move, is_singular, alpha, beta);
        self.try_moves(node, NodeContext { depth, ..context }, static_eval, &mut state)?;

        // 5. Store the result.
        let (value, best) = state.best;
        let bound = if value >= beta {
            Bound::Lower
        } else if value > alpha {
            Bound::Exact
        } else {
            Bound::Upper
        };
        let best =
            if bound == Bound::Upper && tt_move != PackedMove::NONE { tt_move } else { best };
        let entry = TtEntry { value: from_root(value, -ply), depth, bound, best };
        self.shared.table.put(node.hash, entry);
        Some(value)
    }

    /// The value that no other move may reach if the move of `entry` is to be singular. There is
    /// none where `entry` is too shallow or too unsure to be worth the test. Nor is there one on
    /// boards other than 9×9, where the extension gains nothing.
    fn singular_bar(&self, entry: TtEntry, depth: i32) -> Option<i32> {
        let plan = &self.shared.plan;
        let is_worth_testing = depth >= 4 * PLY
            && entry.depth >= depth - 3 * PLY
            && entry.bound != Bound::Upper
            && entry.value.abs() < RACE_WON / 2
            && !plan.handicap.counts_plies
            && self.shared.size == Size::STANDARD;
        is_worth_testing.then(|| entry.value - plan.tuning.singular_margin)
    }
}

/// Converts a mate score or a decided race, so that its length counts from `ply` plies earlier.
fn from_root(value: i32, ply: i32) -> i32 {
    match value.abs() {
        FORCED.. => value - value.signum() * ply,
        size if size > RACE_WON * 3 / 5 && size < RACE_WON * 3 / 2 => {
            value - value.signum() * 10 * ply
        }
        _ => value,
    }
}
