//! A depth-limited AND/OR search, which proves whether one of two players can force a win.
//!
//! A win needs every defence answered, but only one way of winning. So a selective search, which
//! forward-prunes the attacker's moves, is far quicker, and each win that it finds is still proved.

use starboard_game::Budget;

use super::search_position::{Runner, SearchPosition};
use super::table::{Key, TranspositionTable};
use crate::board::{Walls, squares};
use crate::engine::race_proof::arrives_first;
use crate::packed_move::PackedMove;
use crate::paths::Paths;
use crate::{Move, Size};

/// The moves that the attacker tries in a selective search.
const SELECTIVE_MOVES: usize = 10;
/// The most legal moves: five pawn moves and 128 walls.
const MOST_MOVES: usize = 133;
/// A generous guess at the prover's speed, for sizing the table.
const NODES_PER_SECOND: u64 = 10_000_000;

pub(super) struct Prover<'a> {
    table: TranspositionTable,
    size: Size,
    /// The history heuristic: how often each side's move has caused a cutoff, weighted by depth.
    history: [[i32; 256]; 2],
    pub(super) is_selective: bool,
    pub(super) budget: Budget<'a>,
    pub(super) nodes: u64,
}

impl<'a> Prover<'a> {
    pub(super) fn new(size: Size, hash_mib: usize, budget: Budget<'a>) -> Prover<'a> {
        let table = TranspositionTable::new(hash_mib, budget.expected_nodes(NODES_PER_SECOND));
        let history = [[0; 256]; 2];
        Prover { table, size, history, is_selective: false, budget, nodes: 0 }
    }

    /// Whether the attacker, who is the mover if `attacks`, wins within `plies`. `None` means that
    /// the budget is spent.
    pub(super) fn can_force(
        &mut self,
        node: &SearchPosition,
        attacks: bool,
        plies: u8,
    ) -> Option<bool> {
        if node.other.distance == 0 {
            return Some(!attacks);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(1024) && self.budget.is_spent(self.nodes) {
            return None;
        } else if self.is_out_of_reach(node, attacks, plies) {
            return Some(false);
        } else if node.pawn_targets() & node.mover.goal != 0 {
            return Some(attacks);
        }
        let key = Key::of(node, attacks);
        let mut known = self.table.get(&key);
        if plies >= known.holds_within {
            return Some(true);
        } else if plies <= known.fails_within && (self.is_selective || !known.was_selective) {
            return Some(false);
        }
        let paths = [&node.mover, &node.other].map(|runner| runner.paths(node.board.maze));
        let fitting = node.board.fitting(self.size);
        if let Some(forced) = by_race_proof(node, &paths, fitting, attacks, plies) {
            return Some(forced);
        }
        // An attacker needs one move that forces it, and a defender one that does not.
        let walls = if node.mover.stock > 0 { fitting } else { Walls::default() };
        let cutoff = self.cutoff_move(node, &paths, walls, known.best, attacks, plies)?;
        let forced = cutoff.is_some() == attacks;
        if let Some(mv) = cutoff {
            known.best = mv;
            self.update_history(node.side, mv, plies);
        }
        if forced {
            known.holds_within = plies;
        } else {
            known.fails_within = plies;
            known.was_selective = self.is_selective;
        }
        self.table.put(&key, known);
        Some(forced)
    }

    fn is_out_of_reach(&self, node: &SearchPosition, attacks: bool, plies: u8) -> bool {
        let (attacker, defender) =
            if attacks { (&node.mover, &node.other) } else { (&node.other, &node.mover) };
        let moves = (i32::from(plies) + i32::from(attacks)) / 2;
        let from = attacker.pawn;
        let to = defender.pawn;
        let apart = (from.file().abs_diff(to.file()) + from.rank().abs_diff(to.rank())) as i32;
        // A jump saves one step, and there is none until the pawns have met.
        let jumps = (moves - (apart - 1 + i32::from(attacks)) / 2).max(0);
        if !self.is_selective {
            return attacker.distance > moves + jumps;
        }
        let is_ahead = (to.rank() > from.rank()) == (attacker.goal > from.bit());
        // Each of the defender's walls will probably cost two moves.
        attacker.distance + 2 * i32::from(defender.stock)
            > moves + jumps.min((is_ahead || to.rank() == from.rank()).into())
    }

    /// Finds a move that gives the mover the result that it wants. The inner `None` means that
    /// there is none, and the outer that the budget is spent.
    fn cutoff_move(
        &mut self,
        node: &SearchPosition,
        paths: &[Paths; 2],
        walls: Walls,
        tt_move: PackedMove,
        attacks: bool,
        plies: u8,
    ) -> Option<Option<PackedMove>> {
        let after = |mv| node.after(mv, &paths[0], &paths[1]);
        if tt_move != PackedMove::NONE
            && let Some(next) = after(tt_move)
            && self.can_force(&next, !attacks, plies - 1)? == attacks
        {
            return Some(Some(tt_move));
        }
        // A rank is packed above its move, so that comparing is one operation.
        let mut ranked = [0; MOST_MOVES];
        let mut count = 0;
        let moves =
            squares(node.pawn_targets()).map(Move::Pawn).chain(walls.iter().map(Move::Wall));
        for mv in moves.map(PackedMove::of) {
            let Some(next) = after(mv) else { continue };
            let lead =
                2 * (next.mover.distance - next.other.distance) - 2 * i32::from(mv.is_wall());
            let rank = 512 * lead + self.history[node.side & 1][mv.index()] / 64;
            ranked[count] = rank << 8 | i32::from(mv.0);
            count += 1;
        }
        ranked[..count].sort_unstable();
        let most = if self.is_selective && attacks { SELECTIVE_MOVES } else { usize::MAX };
        for mv in ranked[..count].iter().rev().take(most).map(|&rank| PackedMove(rank as u8)) {
            if mv != tt_move
                && let Some(next) = after(mv)
                && self.can_force(&next, !attacks, plies - 1)? == attacks
            {
                return Some(Some(mv));
            }
        }
        Some(None)
    }

    fn update_history(&mut self, side: usize, mv: PackedMove, plies: u8) {
        let history = &mut self.history[side & 1];
        history[mv.index()] += i32::from(plies);
        if history[mv.index()] > 1 << 16 {
            history.iter_mut().for_each(|count| *count /= 2);
        }
    }
}

/// The answer, if a pawn whose way no wall can block gets home first by just running.
fn by_race_proof(
    node: &SearchPosition,
    [own, theirs]: &[Paths; 2],
    fitting: Walls,
    attacks: bool,
    plies: u8,
) -> Option<bool> {
    let wins_race = |runner: &Runner, paths: &Paths, rival: &Runner, first: bool| {
        (rival.stock == 0 || (paths.obstacles & fitting).is_empty())
            && runner.distance - i32::from(first) < rival.distance
            && (first != attacks || 2 * runner.distance - i32::from(first) <= plies.into())
            && arrives_first(node.board.maze, runner.pawn, paths, rival.pawn, rival.goal, first)
    };
    if wins_race(&node.mover, own, &node.other, true) {
        Some(attacks)
    } else {
        wins_race(&node.other, theirs, &node.mover, false).then_some(!attacks)
    }
}
