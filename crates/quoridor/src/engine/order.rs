//! Which moves to try, and in what order.

use super::duel::{Duel, Routes, Step};
use crate::Move;
use crate::board::{STRIDE, Walls, squares};

/// Five pawn moves and 128 walls.
const MOST_MOVES: usize = 133;
const HISTORY_LIMIT: i32 = 1 << 14;

const HINTED: i32 = 1 << 20;
const ADVANCE: i32 = 1 << 17;
const KILLER: i32 = 1 << 16;
const OBSTACLE: i32 = 1 << 12;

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

    pub(super) fn history(&self, side: usize, step: Step) -> i32 {
        self.history[side & 1][step.index()].into()
    }
}

/// Moves with their ranks, each packed above its step so that comparing is one operation.
pub(super) struct MoveList {
    ranked: [i32; MOST_MOVES],
    count: usize,
    taken: usize,
}

impl MoveList {
    pub(super) fn new() -> MoveList {
        MoveList { ranked: [0; MOST_MOVES], count: 0, taken: 0 }
    }

    fn push(&mut self, step: Step, rank: i32) {
        self.ranked[self.count] = rank << 8 | i32::from(step.0);
        self.count += 1;
    }

    /// Adds the pawn's moves and `walls`. `hint` is the table's move, and `last` the move before.
    pub(super) fn fill(
        &mut self,
        (duel, routes): (&Duel, &Routes),
        walls: Walls,
        experience: &Experience,
        (hint, last, ply): (Step, Step, usize),
    ) {
        let favourites =
            [experience.killers[ply & 255], experience.replies[duel.side & 1][last.index()]];
        let rank = |step: Step| {
            experience.history(duel.side, step)
                + HINTED * i32::from(step == hint)
                + KILLER * i32::from(favourites.contains(&step))
        };
        let neighbours = duel.board.maze.spread(duel.mover.pawn.bit());
        for square in squares(duel.pawn_targets()) {
            let advances = (routes.mover.first_steps | !neighbours) & square.bit() != 0;
            let step = Step::of(Move::Pawn(square));
            self.push(step, rank(step) + ADVANCE * i32::from(advances));
        }
        for wall in walls.iter() {
            let hinders = i32::from(routes.other.obstacles.contains(wall));
            let step = Step::of(Move::Wall(wall));
            self.push(step, rank(step) + OBSTACLE * hinders);
        }
    }

    /// The best move not yet taken.
    pub(super) fn take(&mut self) -> Option<Step> {
        let rest = &mut self.ranked[self.taken..self.count];
        if self.taken < 2 {
            // Most nodes end at their first moves, so the rest are sorted only if they are needed.
            let best = (0..rest.len()).max_by_key(|&index| rest[index])?;
            rest.swap(0, best);
        } else if self.taken == 2 {
            rest.sort_unstable_by(|a, b| b.cmp(a));
        }
        let step = Step(*rest.first()? as u8);
        self.taken += 1;
        Some(step)
    }
}

/// The walls worth a look far from the root: those across the other player's shortest paths, and
/// with `defensive` also those that touch a wall or a pawn, which can keep one's own path open.
pub(super) fn relevant_walls(duel: &Duel, routes: &Routes, size: usize, defensive: bool) -> Walls {
    if !defensive {
        return routes.other.obstacles;
    }
    let pawns = duel.mover.pawn.bit() | duel.other.pawn.bit();
    let pawn_corners = pawns | pawns >> 1 | pawns >> STRIDE | pawns >> (STRIDE + 1);
    let beside_pawns = Walls { horizontal: pawn_corners, vertical: pawn_corners };
    routes.other.obstacles | Walls::on(duel.board.posts(size)) | beside_pawns
}
