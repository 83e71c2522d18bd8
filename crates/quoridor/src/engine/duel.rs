//! A position of two players as the search holds it, with its hash and distances kept up.

use starboard_game::internal::Rng;

use super::survey::Paths;
use crate::board::Board;
use crate::{Move, Orientation, Position, Square, Wall};

/// A move in one byte, for tables: a square, then 81 more for each way of wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step(pub(crate) u8);

impl Step {
    pub(crate) const PASS: Step = Step(243);
    pub(crate) const NONE: Step = Step(255);

    #[inline]
    pub(crate) fn of(m: Move) -> Step {
        match m {
            Move::Pawn(square) => Step(square.0),
            Move::Wall(wall) => Step(81 * (1 + wall.orientation as u8) + wall.square.0),
            Move::Pass => Step::PASS,
        }
    }

    #[inline]
    pub(crate) fn to_move(self) -> Move {
        match self.0 {
            0..81 => Move::Pawn(Square(self.0)),
            81..162 => Move::Wall(Wall::new(Square(self.0 - 81), Orientation::Horizontal)),
            162..243 => Move::Wall(Wall::new(Square(self.0 - 162), Orientation::Vertical)),
            _ => Move::Pass,
        }
    }

    #[inline]
    pub(crate) fn is_wall(self) -> bool {
        matches!(self.0, 81..243)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// Random numbers for the hash: for walls by step, for each pawn by square, and for White's stock.
/// Black's stock follows from the rest.
const KEYS: [[u64; 256]; 4] = {
    let (mut keys, mut rng, mut index) = ([[0; 256]; 4], Rng::new(1), 0);
    while index < 1024 {
        keys[index / 256][index % 256] = rng.next_u64();
        index += 1;
    }
    keys
};
const WALL_KEYS: usize = 2;
const STOCK_KEYS: usize = 3;
const BLACK_TO_MOVE: u64 = KEYS[WALL_KEYS][0];

/// One player's part of a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Runner {
    pub(crate) goal: u128,
    pub(crate) pawn: Square,
    pub(crate) stock: u8,
    pub(crate) distance: i32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Duel {
    pub(crate) board: Board,
    pub(crate) mover: Runner,
    pub(crate) other: Runner,
    /// The mover's seat, from 0.
    pub(crate) side: usize,
    pub(crate) hash: u64,
}

impl Duel {
    pub(crate) fn of(position: &Position) -> Duel {
        let runner = |seat: starboard_game::Seat| Runner {
            goal: position.rules.goal_squares(seat.index()),
            pawn: position.pawns[seat.index()],
            stock: position.stocks[seat.index()],
            distance: position.distance(seat).unwrap_or_default() as i32,
        };
        let side = position.mover.index();
        let walls =
            position.walls().map(|wall| KEYS[WALL_KEYS][Step::of(Move::Wall(wall)).index()]);
        let pawns = (0..2).map(|seat| KEYS[seat][usize::from(position.pawns[seat].0)]);
        let rest =
            KEYS[STOCK_KEYS][usize::from(position.stocks[0])] ^ (BLACK_TO_MOVE * side as u64);
        let hash = walls.chain(pawns).fold(rest, |hash, key| hash ^ key);
        Duel {
            board: position.board,
            mover: runner(position.mover),
            other: runner(position.mover.next(2)),
            side,
            hash,
        }
    }

    #[inline]
    pub(crate) fn pawn_targets(&self) -> u128 {
        self.board.maze.pawn_targets(self.mover.pawn.bit(), self.other.pawn.bit())
    }

    /// The position with the other player to move.
    #[inline]
    pub(crate) fn passed(&self) -> Duel {
        Duel {
            mover: self.other,
            other: self.mover,
            side: self.side ^ 1,
            hash: self.hash ^ BLACK_TO_MOVE,
            ..*self
        }
    }

    /// The position after a pawn move or a wall that fits, unless the wall cuts a pawn off. Only a
    /// wall across a shortest path needs a search for the new distance.
    #[inline]
    pub(crate) fn after(&self, step: Step, [own, theirs]: [&Paths; 2]) -> Option<Duel> {
        let mut next = self.passed();
        let moved = &mut next.other;
        match step.to_move() {
            Move::Pawn(square) => {
                let keys = &KEYS[self.side & 1];
                next.hash ^= keys[usize::from(moved.pawn.0)] ^ keys[usize::from(square.0)];
                moved.pawn = square;
                moved.distance = match own.first_steps & square.bit() {
                    0 => self.board.maze.distance(square.bit(), moved.goal)? as i32,
                    _ => moved.distance - 1,
                };
            }
            Move::Wall(wall) => {
                next.board = self.board.with(wall);
                next.hash ^= KEYS[WALL_KEYS][step.index()];
                if self.side == 0 {
                    let stock = usize::from(moved.stock);
                    next.hash ^= KEYS[STOCK_KEYS][stock] ^ KEYS[STOCK_KEYS][stock - 1];
                }
                moved.stock -= 1;
                for (runner, paths) in [(&mut next.mover, theirs), (moved, own)] {
                    if paths.obstacles.contains(wall) {
                        runner.distance =
                            next.board.maze.distance(runner.pawn.bit(), runner.goal)? as i32;
                    }
                }
            }
            Move::Pass => {}
        }
        Some(next)
    }
}
