//! Exact scores of 7×6 positions that are costly to solve, all found by this crate's own solver.

mod format;

pub use self::format::{Book, pack};
use crate::{Cell, Column, Position, Rules, Side};

/// The book that is built in. It is read where it lies, so it costs nothing at start-up.
pub static BOOK: Book<'static> = Book::new(include_bytes!("book.bin"));

/// A key has room for this many discs.
const DEEPEST: u32 = 24;

/// A number that a position shares only with its mirror image, if a book can hold it.
///
/// The columns' heights come first, as a 1 for each disc and a 0 between columns, and then a bit for
/// each disc, which is set for the mover's. Positions of one shape are thus neighbours.
pub fn key(position: &Position) -> Option<u64> {
    let discs = position.disc_count();
    if position.rules() != Rules::default() || position.ending.is_some() || discs > DEEPEST {
        return None;
    }
    let number = |columns: &mut dyn Iterator<Item = u8>| {
        let (mut shape, mut owners) = (1_u64, 0_u64);
        for column in columns.map(Column) {
            let owner = |row| position.disc(Cell { column, row });
            for side in (0..6).map_while::<Side, _>(owner) {
                (shape, owners) = (shape << 1 | 1, owners << 1 | u64::from(side == position.mover));
            }
            shape <<= 1;
        }
        shape >> 1 << discs | owners
    };
    Some(number(&mut (0..7)).min(number(&mut (0..7).rev())))
}
