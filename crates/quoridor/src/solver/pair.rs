//! Whether one of two players can force a win within so many plies.
//!
//! A win needs every defence answered, but only one way of winning. So a hopeful search, which
//! drops the attempts that look futile, is far quicker, and each win that it finds is still proved.

use starboard_game::internal::Budget;

use super::memory::{Key, Memory};
use crate::Move;
use crate::board::{Walls, squares};
use crate::engine::duel::{Duel, Runner, Step};
use crate::engine::order::MoveList;
use crate::engine::sprint::arrives_first;
use crate::engine::survey::Paths;

/// The moves that a hopeful attacker tries.
const HOPEFUL_MOVES: usize = 10;
/// A generous guess at its speed, for sizing the table.
const NODES_PER_SECOND: u64 = 10_000_000;

pub(super) struct Prover<'a> {
    memory: Memory,
    size: usize,
    /// By side and step: how often it has settled a question, with more weight for deep ones.
    history: [[i32; 256]; 2],
    pub(super) is_hopeful: bool,
    pub(super) budget: Budget<'a>,
    pub(super) nodes: u64,
}

impl<'a> Prover<'a> {
    pub(super) fn new(size: usize, hash_mib: usize, budget: Budget<'a>) -> Prover<'a> {
        let memory = Memory::new(hash_mib, budget.expected_nodes(NODES_PER_SECOND));
        let history = [[0; 256]; 2];
        Prover { memory, size, history, is_hopeful: false, budget, nodes: 0 }
    }

    /// Whether the attacker, who is the mover if `attacks`, wins within `plies`. `None` means that
    /// the budget is spent.
    pub(super) fn can_force(&mut self, duel: &Duel, attacks: bool, plies: u8) -> Option<bool> {
        if duel.other.distance == 0 {
            return Some(!attacks);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(1024) && self.budget.is_spent(self.nodes) {
            return None;
        } else if self.is_out_of_reach(duel, attacks, plies) {
            return Some(false);
        } else if duel.pawn_targets() & duel.mover.goal != 0 {
            return Some(attacks);
        }
        let key = Key::of(duel, attacks);
        let mut known = self.memory.get(&key);
        if plies >= known.holds_within {
            return Some(true);
        } else if plies <= known.fails_within && (self.is_hopeful || !known.gave_up) {
            return Some(false);
        }
        let paths = [&duel.mover, &duel.other].map(|runner| Paths::of(duel.board.maze, runner));
        let fitting = duel.board.fitting(self.size);
        if let Some(forced) = by_sprinting(duel, &paths, fitting, attacks, plies) {
            return Some(forced);
        }
        // An attacker needs one move that forces it, and a defender one that does not.
        let walls = if duel.mover.stock > 0 { fitting } else { Walls::default() };
        let settling = self.settling_move(duel, (&paths, walls), known.best, attacks, plies)?;
        let forced = settling.is_some() == attacks;
        if let Some(step) = settling {
            known.best = step;
            self.credit(duel.side, step, plies);
        }
        match forced {
            true => known.holds_within = plies,
            false => (known.fails_within, known.gave_up) = (plies, self.is_hopeful),
        }
        self.memory.put(&key, known);
        Some(forced)
    }

    fn is_out_of_reach(&self, duel: &Duel, attacks: bool, plies: u8) -> bool {
        let (attacker, defender) =
            if attacks { (&duel.mover, &duel.other) } else { (&duel.other, &duel.mover) };
        let moves = (i32::from(plies) + i32::from(attacks)) / 2;
        let (from, to) = (attacker.pawn, defender.pawn);
        let apart = (from.file().abs_diff(to.file()) + from.rank().abs_diff(to.rank())) as i32;
        // A jump saves one step, and there is none until the pawns have met.
        let jumps = (moves - (apart - 1 + i32::from(attacks)) / 2).max(0);
        if !self.is_hopeful {
            return attacker.distance > moves + jumps;
        }
        let is_ahead = (to.rank() > from.rank()) == (attacker.goal > from.bit());
        // Each of the defender's walls will probably cost two moves.
        attacker.distance + 2 * i32::from(defender.stock)
            > moves + jumps.min((is_ahead || to.rank() == from.rank()).into())
    }

    /// The inner `None` means that no move gives the mover the answer that it wants.
    fn settling_move(
        &mut self,
        duel: &Duel,
        ([own, theirs], walls): (&[Paths; 2], Walls),
        hint: Step,
        attacks: bool,
        plies: u8,
    ) -> Option<Option<Step>> {
        let after = |step| duel.after(step, [own, theirs]);
        if let Some(next) = Some(hint).filter(|&hint| hint != Step::NONE).and_then(after)
            && self.can_force(&next, !attacks, plies - 1)? == attacks
        {
            return Some(Some(hint));
        }
        let mut ranked = MoveList::new();
        let moves =
            squares(duel.pawn_targets()).map(Move::Pawn).chain(walls.iter().map(Move::Wall));
        for step in moves.map(Step::of) {
            let Some(next) = after(step) else { continue };
            let lead =
                2 * (next.mover.distance - next.other.distance) - 2 * i32::from(step.is_wall());
            ranked.push(step, 512 * lead + self.history[duel.side & 1][step.index()] / 64);
        }
        if ranked.is_empty() {
            ranked.push(Step::PASS, 0);
        }
        let most = if self.is_hopeful && attacks { HOPEFUL_MOVES } else { usize::MAX };
        for (step, _) in std::iter::from_fn(|| ranked.take()).take(most) {
            if let Some(next) = after(step).filter(|_| step != hint)
                && self.can_force(&next, !attacks, plies - 1)? == attacks
            {
                return Some(Some(step));
            }
        }
        Some(None)
    }

    fn credit(&mut self, side: usize, step: Step, plies: u8) {
        let history = &mut self.history[side & 1];
        history[step.index()] += i32::from(plies);
        if history[step.index()] > 1 << 16 {
            history.iter_mut().for_each(|count| *count /= 2);
        }
    }
}

/// The answer, if a pawn whose way no wall can block gets home first by just running.
fn by_sprinting(
    duel: &Duel,
    [own, theirs]: &[Paths; 2],
    fitting: Walls,
    attacks: bool,
    plies: u8,
) -> Option<bool> {
    let sprints = |runner: &Runner, paths: &Paths, rival: &Runner, first: bool| {
        (rival.stock == 0 || paths.obstacles & fitting == Walls::default())
            && runner.distance - i32::from(first) < rival.distance
            && (first != attacks || 2 * runner.distance - i32::from(first) <= plies.into())
            && arrives_first(duel.board.maze, (runner, paths), rival, first)
    };
    match sprints(&duel.mover, own, &duel.other, true) {
        true => Some(attacks),
        false => sprints(&duel.other, theirs, &duel.mover, false).then_some(!attacks),
    }
}
