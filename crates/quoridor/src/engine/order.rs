//! Which moves to try, and in what order.

use super::duel::Step;
use super::network::WallKind;
use super::tuning::Tuning;

/// Five pawn moves and 128 walls.
const MOST_MOVES: usize = 133;
const HISTORY_LIMIT: i32 = 1 << 14;

/// The rank by which a move is e times as likely to be the best.
pub(super) const LOGIT: i32 = 64;

/// The hand-written promise of a pawn move.
pub(super) fn pawn_prior(advances: bool) -> i32 {
    if advances { 3 * LOGIT } else { LOGIT / 2 }
}

/// The hand-written promise of a wall.
pub(super) fn wall_prior(kind: WallKind) -> i32 {
    [-160, 0, 96, 144][kind.harm] + [0, -16, 24, -48][kind.own] + [0, 16, 32][kind.contact]
}

/// What earlier cut-offs suggest.
pub(super) struct Experience {
    /// By side and step.
    history: [[i16; 256]; 2],
    /// By side and the step before: the reply that last refuted it.
    replies: [[Step; 256]; 2],
    /// By ply.
    killers: [Step; 256],
}

impl Experience {
    pub(super) fn new() -> Experience {
        Experience {
            history: [[0; 256]; 2],
            replies: [[Step::NONE; 256]; 2],
            killers: [Step::NONE; 256],
        }
    }

    /// Moves the history of `step` towards its limit, up or down.
    pub(super) fn credit(&mut self, side: usize, step: Step, bonus: i32) {
        let entry = &mut self.history[side & 1][step.index()];
        *entry += (bonus - i32::from(*entry) * bonus.abs() / HISTORY_LIMIT) as i16;
    }

    pub(super) fn remember_refutation(&mut self, side: usize, ply: usize, last: Step, step: Step) {
        self.replies[side & 1][last.index()] = step;
        self.killers[ply & 255] = step;
    }

    /// For a move of `side` at `ply` in reply to `last`, what to add to its promise.
    #[inline]
    pub(super) fn bonus(
        &self,
        (side, ply, last): (usize, usize, Step),
        tuning: &Tuning,
    ) -> impl Fn(Step) -> i32 {
        let favourites = [self.killers[ply & 255], self.replies[side & 1][last.index()]];
        move |step| {
            i32::from(self.history[side & 1][step.index()]) * tuning.history / HISTORY_LIMIT
                + tuning.killer * i32::from(favourites.contains(&step))
        }
    }
}

/// Moves with their ranks, each packed above its step so that comparing is one operation.
pub(crate) struct MoveList {
    ranked: [i32; MOST_MOVES],
    count: usize,
}

impl MoveList {
    pub(crate) fn new() -> MoveList {
        MoveList { ranked: [0; MOST_MOVES], count: 0 }
    }

    #[inline]
    pub(crate) fn push(&mut self, step: Step, rank: i32) {
        self.ranked[self.count] = rank << 8 | i32::from(step.0);
        self.count += 1;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(super) fn best_rank(&self) -> i32 {
        self.ranked[..self.count].iter().max().map_or(0, |ranked| ranked >> 8)
    }

    pub(super) fn keep_pawn_moves(&mut self) {
        // They were pushed first, so none lies beyond the most that there can be.
        let mut kept = 0;
        for index in 0..self.count.min(5) {
            self.ranked[kept] = self.ranked[index];
            kept += usize::from(!Step(self.ranked[index] as u8).is_wall());
        }
        self.count = kept;
    }

    /// The best move not yet taken, with its rank. Few are ever taken, so they are not sorted.
    #[inline]
    pub(crate) fn take(&mut self) -> Option<(Step, i32)> {
        let rest = &mut self.ranked[..self.count];
        let best = rest.iter().copied().max()?;
        let index = rest.iter().position(|&ranked| ranked == best)?;
        self.count -= 1;
        rest[index] = rest[self.count];
        Some((Step(best as u8), best >> 8))
    }
}
