//! What Starboard's own benchmarks and tests need. None of it is promised to stay.

use starboard_game::internal::Rng;
use starboard_game::{Game, History, MoveError};

use crate::bitboard::cell_bit;
pub use crate::book::{BOOK, Book, key as book_key, pack};
pub use crate::solver::classic::Instructions;
pub use crate::solver::classic::coach::{Candidate, Coach, Costs, Discs, Findings, coach};
pub use crate::solver::classic::guide::{GUIDE, GuideNet, PROMISE_PER_LOGIT, SCORE, Sight};
use crate::{Cell, Column, Position, Rules, Side, Solver, Special};

/// Every Power Up disc. Python's action numbers follow this order.
pub const SPECIALS: [Special; 4] = Special::ALL;

/// The position with one more of the mover's discs, and the same side to move. Like that of
/// [`with_other_mover`], it is only to be drawn, until its FEN has been read back.
pub fn with_disc(position: &Position, column: Column) -> Result<Position, MoveError> {
    let (size, row) = (position.rules.size(), position.height(column));
    let fits = column.index() < size.width() && row < size.height();
    let cell = Cell::new(column.index(), row).filter(|_| fits);
    let mut next = *position;
    next.discs[position.mover as usize] |=
        cell_bit(cell.ok_or_else(|| MoveError::illegal("that column is full"))?);
    Ok(next)
}

/// The cells that `side` holds.
#[inline]
pub fn discs_of(position: &Position, side: Side) -> impl Iterator<Item = Cell> + use<> {
    crate::bitboard::cells(position.of(side))
}

/// The position with the other side to move.
pub fn with_other_mover(position: &Position) -> Position {
    Position { mover: position.mover.other(), owed: None, ..*position }
}

/// `solver`, made to use nothing newer than `allowed`.
pub fn restricted(mut solver: Solver, allowed: Instructions) -> Solver {
    solver.instructions = allowed;
    solver
}

/// A random game of up to `plies` moves. Its players never end the game or allow a win in one
/// move, and stop early where they would have to.
pub fn quiet_game(rules: Rules, plies: usize, seed: u64) -> History<Position> {
    let goes_on = |position: &Position| {
        let mut goes_on = position.ending.is_none();
        position.for_each_move(|reply| goes_on &= position.after(reply).ending.is_none());
        goes_on
    };
    let mut rng = Rng::new(seed);
    let mut game = History::new(Position::new(rules));
    let mut moves = Vec::new();
    while game.moves().len() < plies {
        let position = *game.position();
        position.legal_moves(&mut moves);
        moves.retain(|&m| goes_on(&position.after(m)));
        if rng.pick(&moves).is_none_or(|m| game.play(m).is_err()) {
            break;
        }
    }
    game
}
