//! A position of two players as the search holds it, with its hash and distances kept up.

use starboard_game::internal::Rng;

use crate::board::{Board, Route};
use crate::{Move, Orientation, Position, Square, Wall};

/// A move in one byte, for tables: a square, then 81 more for each way of wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step(pub(super) u8);

impl Step {
    pub(super) const PASS: Step = Step(243);
    pub(super) const NONE: Step = Step(255);

    #[inline]
    pub(super) fn of(m: Move) -> Step {
        match m {
            Move::Pawn(square) => Step(square.0),
            Move::Wall(wall) => Step(81 * (1 + wall.orientation as u8) + wall.square.0),
            Move::Pass => Step::PASS,
        }
    }

    #[inline]
    pub(super) fn to_move(self) -> Move {
        match self.0 {
            0..81 => Move::Pawn(Square(self.0)),
            81..162 => Move::Wall(Wall::new(Square(self.0 - 81), Orientation::Horizontal)),
            162..243 => Move::Wall(Wall::new(Square(self.0 - 162), Orientation::Vertical)),
            _ => Move::Pass,
        }
    }

    #[inline]
    pub(super) fn is_wall(self) -> bool {
        matches!(self.0, 81..243)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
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
pub(super) struct Runner {
    pub(super) goal: u128,
    pub(super) pawn: Square,
    pub(super) stock: u8,
    pub(super) distance: i32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Duel {
    pub(super) board: Board,
    pub(super) mover: Runner,
    pub(super) other: Runner,
    /// The mover's seat, from 0.
    pub(super) side: usize,
    pub(super) hash: u64,
}

/// The shortest paths of the mover and of the other player.
pub(super) struct Routes {
    pub(super) mover: Route,
    pub(super) other: Route,
}

impl Duel {
    pub(super) fn of(position: &Position) -> Duel {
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
    pub(super) fn pawn_targets(&self) -> u128 {
        self.board.maze.pawn_targets(self.mover.pawn.bit(), self.other.pawn.bit())
    }

    #[inline]
    pub(super) fn routes(&self) -> Routes {
        let route = |runner: &Runner| self.board.maze.route(runner.pawn.bit(), runner.goal);
        Routes { mover: route(&self.mover), other: route(&self.other) }
    }

    /// The position with the other player to move.
    #[inline]
    pub(super) fn passed(&self) -> Duel {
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
    pub(super) fn after(&self, step: Step, routes: &Routes) -> Option<Duel> {
        let mut next = self.passed();
        let moved = &mut next.other;
        match step.to_move() {
            Move::Pawn(square) => {
                let keys = &KEYS[self.side & 1];
                next.hash ^= keys[usize::from(moved.pawn.0)] ^ keys[usize::from(square.0)];
                moved.pawn = square;
                moved.distance = match routes.mover.first_steps & square.bit() {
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
                for (runner, route) in [(&mut next.mover, &routes.other), (moved, &routes.mover)] {
                    if route.obstacles.contains(wall) {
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
