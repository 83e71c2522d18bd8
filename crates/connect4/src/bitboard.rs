//! Bitboards: sets of cells as bits, a column at a time from the bottom up.
//!
//! Each column has at least one spare bit above its top cell, so a line cannot wrap into the next
//! column. The line patterns are written once, for integers and for vectors of them.

use std::ops::{BitAnd, BitOr, BitXor};

use crate::{Cell, Column, Size};

/// The cells of 7×6 with a byte for each column, and its bottom row.
pub(crate) const STANDARD_BOARD: u64 = 0x3F_3F3F_3F3F_3F3F;
pub(crate) const STANDARD_BOTTOM: u64 = 0x01_0101_0101_0101;

/// One set of cells, or several side by side in a vector register.
pub(crate) trait Cells:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// The bits from one column to the next.
    const STRIDE: u32;
    /// Up, across, and the two diagonals.
    const DIRECTIONS: [u32; 4] = [1, Self::STRIDE, Self::STRIDE - 1, Self::STRIDE + 1];

    fn forward(self, bits: u32) -> Self;
    fn back(self, bits: u32) -> Self;
    fn without(self, other: Self) -> Self;
}

macro_rules! integer_cells {
    ($integer:ty, $stride:expr) => {
        impl Cells for $integer {
            const STRIDE: u32 = $stride;

            #[inline(always)]
            fn forward(self, bits: u32) -> Self {
                self << bits
            }

            #[inline(always)]
            fn back(self, bits: u32) -> Self {
                self >> bits
            }

            #[inline(always)]
            fn without(self, other: Self) -> Self {
                self & !other
            }
        }
    };
}

// A byte a column lets a byte swap mirror the board.
integer_cells!(u64, 8);
integer_cells!(u128, 9);

/// The first cell of each four that runs along `step`.
#[inline(always)]
pub(crate) fn starts<C: Cells>(set: C, step: u32) -> C {
    let pairs = set & set.back(step);
    pairs & pairs.back(2 * step)
}

/// The first cell of each four in `set`.
#[inline(always)]
pub(crate) fn four_starts<C: Cells>(set: C) -> C {
    let [up, across, falling, rising] = C::DIRECTIONS;
    starts(set, up) | starts(set, across) | starts(set, falling) | starts(set, rising)
}

#[inline(always)]
fn fours_along<C: Cells>(set: C, step: u32) -> C {
    let firsts = starts(set, step);
    let halves = firsts | firsts.forward(step);
    halves | halves.forward(2 * step)
}

/// The cells of `set` that are part of a four in it.
#[inline(always)]
pub(crate) fn in_fours<C: Cells>(set: C) -> C {
    let [up, across, falling, rising] = C::DIRECTIONS;
    fours_along(set, up)
        | fours_along(set, across)
        | fours_along(set, falling)
        | fours_along(set, rising)
}

#[inline(always)]
fn completions_along<C: Cells>(set: C, step: u32) -> C {
    let behind = set.forward(step);
    let ahead = set.back(step);
    let two_behind = behind & set.forward(2 * step);
    let two_ahead = ahead & set.back(2 * step);
    (two_behind & (set.forward(3 * step) | ahead)) | (two_ahead & (set.back(3 * step) | behind))
}

/// The cells that would complete a four with three of `discs`. The caller keeps the empty ones.
#[inline(always)]
pub(crate) fn completions<C: Cells>(discs: C) -> C {
    (discs.forward(1) & discs.forward(2) & discs.forward(3)) | sideways_completions(discs)
}

/// The cells, empty or not, that would complete a four with three of `discs` in other columns.
#[inline(always)]
pub(crate) fn sideways_completions<C: Cells>(discs: C) -> C {
    let [_, across, falling, rising] = C::DIRECTIONS;
    completions_along(discs, across)
        | completions_along(discs, falling)
        | completions_along(discs, rising)
}

#[inline]
pub(crate) fn has_four(discs: u128) -> bool {
    four_starts(discs) != 0
}

#[inline]
pub(crate) const fn cell_bit(cell: Cell) -> u128 {
    1 << (cell.column.0 as u32 * u128::STRIDE + cell.row as u32)
}

#[inline]
pub(crate) const fn column_bits(column: Column) -> u128 {
    0xFF << (column.0 as u32 * u128::STRIDE)
}

#[inline]
pub(crate) const fn bottom_row(size: Size) -> u128 {
    // In base 2^STRIDE, dividing a run of top digits by the top digit gives a run of ones.
    const WIDEST: u128 = ((1 << (9 * u128::STRIDE)) - 1) / ((1 << u128::STRIDE) - 1);
    WIDEST >> ((9 - size.width() as u32) * u128::STRIDE)
}

#[inline]
pub(crate) const fn whole_board(size: Size) -> u128 {
    (bottom_row(size) << size.height()) - bottom_row(size)
}

/// [`has_four`] for the first seven columns, which fit half the bits.
#[inline]
pub(crate) fn has_four_in_seven(discs: u64) -> bool {
    u128::DIRECTIONS.into_iter().fold(0, |all, step| all | starts(discs, step)) != 0
}

/// A bit for each column in which `set` has the cell on `row`.
#[inline]
pub(crate) fn row(set: u128, row: usize) -> u16 {
    const EIGHT_COLUMNS: u64 = 0x8040_2010_0804_0201;
    // Each column's spare bit is empty, and so stands for any row above the board.
    let lowered = set >> row.min(8);
    // The multiplication adds up the eight bytes, in each of which the bit has another place.
    let eight = (lowered as u64 & EIGHT_COLUMNS).wrapping_mul(0x0101_0101_0101_0101) >> 56;
    let ninth = (lowered >> (8 * u128::STRIDE)) & 1;
    eight as u16 | (ninth as u16) << 8
}

/// A bit for each row in which `set` has the cell in `column`.
#[inline]
pub(crate) fn column(set: u128, column: Column) -> u8 {
    (set >> (u32::from(column.0) * u128::STRIDE)) as u8
}

/// The cells of `set`, by column and then upwards.
#[inline]
pub(crate) fn cells(mut set: u128) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(Cell { column: Column((bit / u128::STRIDE) as u8), row: (bit % u128::STRIDE) as u8 })
    })
}
