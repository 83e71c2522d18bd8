//! The move loop of the search for two players: which moves of a node are tried, in what order, and
//! how deeply. It has late move reductions, and late move pruning of walls.

use super::evaluate::FORCED;
use super::evaluator::{Breadth, Evaluation};
use super::node::Node;
use super::order::{MoveList, Shortlist};
use super::policy::LOGIT;
use super::search::{INFINITE, NodeContext, PLY, Searcher};
use crate::Move;
use crate::board::Walls;
use crate::packed_move::PackedMove;

/// The likeliest moves of a node, whose evaluations are fetched together.
const PREFETCHED_MOVES: usize = 4;
/// The depth that a singular move uses up.
const SINGULAR_COST: i32 = PLY / 8;

/// A move, and how it stands among its siblings.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub(super) mv: PackedMove,
    /// How far it ranks below the best.
    pub(super) gap: i32,
    /// How far its policy score is above every other move's.
    pub(super) lead: i32,
    /// How many moves have been searched before it.
    pub(super) tried: usize,
    pub(super) is_singular: bool,
}

/// The state of a node while its moves are tried.
pub(super) struct MoveLoop {
    alpha: i32,
    beta: i32,
    pub(super) best: (i32, PackedMove),
    tried: usize,
    tried_walls: Walls,
    failures: [PackedMove; 16],
    /// The move with the best policy score, and its lead over the next.
    favourite: (PackedMove, i32),
    tt_move: PackedMove,
    /// Whether the table's move is far better than any other.
    is_singular: bool,
}

impl MoveLoop {
    /// A loop over every move.
    pub(super) fn new(tt_move: PackedMove, is_singular: bool, alpha: i32, beta: i32) -> MoveLoop {
        MoveLoop {
            alpha,
            beta,
            best: (-INFINITE, PackedMove::NONE),
            tried: 0,
            tried_walls: Walls::default(),
            failures: [PackedMove::NONE; 16],
            favourite: (PackedMove::NONE, 0),
            tt_move,
            is_singular,
        }
    }

    /// A loop that asks whether any move but `tt_move` reaches `bar`. It goes on as if that one had
    /// been tried and had fallen just short.
    pub(super) fn without(tt_move: PackedMove, bar: i32) -> MoveLoop {
        let best = (bar - 1, PackedMove::NONE);
        MoveLoop { best, tried: 1, ..MoveLoop::new(tt_move, false, bar - 1, bar) }
    }
}

impl Searcher<'_> {
    /// The walls that are in the mover's hand and fit. Some may cut a pawn off.
    #[inline]
    fn fitting_walls(&self, node: &Node) -> Walls {
        if node.stocks[0] > 0 { node.board.fitting(self.shared.size) } else { Walls::default() }
    }

    /// The move loop: the table's move first, and then the others by policy score and history.
    pub(super) fn try_moves(
        &mut self,
        node: &Node,
        context: NodeContext,
        static_eval: i32,
        state: &mut MoveLoop,
    ) -> Option<()> {
        let plan = &self.shared.plan;
        let shortlist = self.evaluator.shortlist(node, breadth_at(context.depth));
        for (mv, _) in shortlist.iter().take(PREFETCHED_MOVES) {
            self.evaluator.prefetch_evaluation(&node.after(mv));
        }
        let mut likeliest = shortlist.iter();
        if let Some((favourite, _)) = likeliest.next() {
            state.favourite = (favourite, likeliest.next().map_or(i32::MAX, |(_, gap)| gap));
        }
        let tt_move = state.tt_move;
        let is_possible = match tt_move.to_move() {
            Move::Pawn(square) => node.pawn_targets() & square.bit() != 0,
            Move::Wall(wall) => self.fitting_walls(node).contains(wall),
            Move::Pass => false,
        };
        if is_possible && state.tried == 0 && self.try_move(node, context, tt_move, 0, state)? {
            return Some(());
        }

        let mut moves = MoveList::<{ Shortlist::LONGEST }>::new();
        let bonus = self.history.bonus(node.side, context.ply, context.last, &plan.tuning);
        for (mv, gap) in shortlist.iter().filter(|&(mv, _)| !plan.handicap.overlooks(node, mv)) {
            moves.push(mv, bonus(mv) - gap);
        }
        drop(bonus);
        let behind = (state.alpha - static_eval).clamp(0, 400);
        let widest = self.widest_gap(context.depth) - behind * plan.tuning.gap_when_behind / 100;
        let busy = &self.shared.busy;
        let mut deferred = Vec::new();
        let mut best_rank = None;
        for (mv, rank) in moves.sorted() {
            let gap = *best_rank.get_or_insert(rank) - rank;
            // Late move pruning drops the walls far below the best.
            if mv == tt_move || (mv.is_wall() && gap > widest && state.best.0 > -FORCED) {
                continue;
            }
            // ABDADA defers a busy move, but never the first, which is likely to cut off.
            let guard = busy.try_enter(node.hash, mv, context.depth / PLY);
            if guard.is_none() && state.tried > 0 {
                deferred.push((mv, gap));
            } else if self.try_move(node, context, mv, gap, state)? {
                return Some(());
            }
        }
        for (mv, gap) in deferred {
            if self.try_move(node, context, mv, gap, state)? {
                return Some(());
            }
        }

        // A loss is reported only once every move has been tried.
        if state.best.0 <= -FORCED {
            for wall in self.fitting_walls(node).without(state.tried_walls).iter() {
                let mv = PackedMove::of(Move::Wall(wall));
                if self.try_move(node, context, mv, 0, state)? || state.best.0 > -FORCED {
                    break;
                }
            }
        }
        if state.tried == 0 {
            self.try_move(node, context, PackedMove::PASS, 0, state)?;
        }
        Some(())
    }

    /// Searches `mv`, which ranks `gap` below the best, and returns whether it causes a beta
    /// cutoff.
    fn try_move(
        &mut self,
        node: &Node,
        context: NodeContext,
        mv: PackedMove,
        gap: i32,
        state: &mut MoveLoop,
    ) -> Option<bool> {
        let next = node.after(mv);
        if context.depth > PLY / 2 {
            self.shared.table.prefetch(next.hash);
            self.evaluator.prefetch_shortlist(&next, breadth_at(context.depth - PLY));
        }
        let Some(evaluation) = self.evaluator.evaluate(&next) else { return Some(false) };
        let MoveLoop { alpha, beta, tried, favourite, .. } = *state;
        let lead = if mv == favourite.0 { favourite.1 } else { 0 };
        let attempt =
            Attempt { mv, gap, lead, tried, is_singular: state.is_singular && tried == 0 };
        let value = self.value_of(&next, evaluation, context, attempt, alpha, beta)?;
        if value > state.best.0 {
            state.best = (value, mv);
            state.alpha = alpha.max(value);
        }
        let noted = tried.min(state.failures.len() - 1);
        if value >= beta {
            self.update_history(node, context, mv, &state.failures[..noted]);
        }
        if let Move::Wall(wall) = mv.to_move() {
            state.tried_walls = state.tried_walls | Walls::only(wall);
        }
        state.failures[noted] = mv;
        state.tried = tried + 1;
        Some(value >= beta)
    }

    /// The late move pruning margin: a wall ranked further than this below the best is not searched
    /// at `depth`.
    pub(super) fn widest_gap(&self, depth: i32) -> i32 {
        let tuning = &self.shared.plan.tuning;
        tuning.widest_gap + tuning.gap_per_ply * depth / PLY
    }

    /// The depth that a move uses up before any reduction. For an obvious one it is less than a ply.
    #[inline]
    fn cost(&self, attempt: Attempt) -> i32 {
        let plan = &self.shared.plan;
        if attempt.is_singular {
            return SINGULAR_COST;
        }
        let lead = if plan.handicap.counts_plies { 0 } else { attempt.lead.min(4 * LOGIT) };
        (PLY - plan.tuning.extension_per_logit * lead / LOGIT).max(PLY / 4)
    }

    /// The late move reduction (LMR) of a move whose static evaluation is `behind` alpha by so much.
    #[inline]
    fn reduction(&self, depth: i32, attempt: Attempt, behind: i32, is_pv: bool) -> i32 {
        let tuning = &self.shared.plan.tuning;
        let doublings = (depth / PLY).max(1).ilog2() as i32;
        let per_logit = tuning.reduction_per_logit + tuning.reduction_by_depth * doublings;
        let reduction = tuning.reduction
            + per_logit * attempt.gap / LOGIT
            + tuning.reduction_when_late * attempt.tried.ilog2() as i32
            + tuning.reduction_when_behind * behind.clamp(0, 400) / 100
            - tuning.pv_relief * i32::from(is_pv);
        reduction.max(0)
    }

    /// The value of a move that leads to `next`. By PVS, any move but the first gets a reduced
    /// null-window search. If that fails high, it is searched again at full depth, and then with
    /// the full window.
    #[inline]
    pub(super) fn value_of(
        &mut self,
        next: &Node,
        evaluation: Evaluation,
        context: NodeContext,
        attempt: Attempt,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let cost = self.cost(attempt);
        let full = context.after(attempt.mv, cost);
        if attempt.tried > 0 && full.depth > 0 {
            let behind = alpha + i32::from(evaluation.value);
            let reduction = self.reduction(context.depth, attempt, behind, beta - alpha > 1);
            let reduced = context.after(attempt.mv, cost + reduction);
            let mut value = -self.search(next, evaluation, reduced, -alpha - 1, -alpha)?;
            if value > alpha && reduced.depth < full.depth {
                value = -self.search(next, evaluation, full, -alpha - 1, -alpha)?;
            }
            if value <= alpha || value >= beta {
                return Some(value);
            }
        }
        Some(-self.search(next, evaluation, full, -beta, -alpha)?)
    }

    fn update_history(
        &mut self,
        node: &Node,
        context: NodeContext,
        success: PackedMove,
        failures: &[PackedMove],
    ) {
        let plies = (context.depth + PLY - 1) / PLY;
        let bonus = (32 * plies * plies).min(2048);
        self.history.update(node.side, success, bonus);
        for &mv in failures {
            self.history.update(node.side, mv, -bonus / 2);
        }
        if success.is_wall() {
            self.history.remember_refutation(node.side, context.ply, context.last, success);
        }
    }
}

/// At the horizon, only a wall in the rival's way can show its worth.
#[inline]
fn breadth_at(depth: i32) -> Breadth {
    if depth > PLY { Breadth::Every } else { Breadth::Obstacles }
}
