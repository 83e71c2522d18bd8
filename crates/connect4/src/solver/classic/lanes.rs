//! Several boards side by side, so that all of a position's moves are examined at once.
//!
//! A plain integer is the portable case of one lane. The vectors are in `x86`.

use std::fmt::Debug;
use std::ops::Mul;

use crate::bitboard::Cells;

/// Lane-wise arithmetic on boards and on small numbers.
pub(super) trait Lanes: Cells {
    type Word: Word;
    const COUNT: usize;

    fn splat(word: Self::Word) -> Self;
    /// Reads the first `COUNT` words.
    fn load(words: &[Self::Word]) -> Self;
    /// Writes the first `COUNT` words.
    fn store(self, words: &mut [Self::Word]);
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// The product of numbers that fit in 32 bits.
    fn times(self, factor: u32) -> Self;
    fn least(self, other: Self) -> Self;
    fn count(self) -> Self;
    fn if_zero(self, then: Self, otherwise: Self) -> Self;
    /// A bit for each lane that is not zero.
    fn nonzero(self) -> u32;
    /// The board with its `width` columns in reverse order.
    fn mirror(self, width: usize) -> Self;

    #[inline(always)]
    fn number(value: u32) -> Self {
        Self::splat(value.into())
    }

    /// The set without its lowest bit.
    #[inline(always)]
    fn but_lowest(self) -> Self {
        self & self.minus(Self::number(1))
    }
}

/// One board.
pub(super) trait Word:
    Lanes<Word = Self>
    + Mul<Output = Self>
    + From<u32>
    + Into<u128>
    + Ord
    + Debug
    + Send
    + Sync
    + 'static
{
    const ZERO: Self;
    /// The cells of each column. A word has `STRIDE` columns.
    const COLUMNS: [Self; 9];

    /// The lowest 32 bits.
    fn low(self) -> u32;

    /// The lowest 64 bits, which are all of 7×6.
    #[inline(always)]
    fn standard(self) -> u64 {
        Into::<u128>::into(self) as u64
    }
}

macro_rules! integer_lanes {
    ($integer:ty, $mirror:expr) => {
        impl Word for $integer {
            const ZERO: Self = 0;
            const COLUMNS: [Self; 9] = {
                let (mut columns, mut column) = ([0; 9], 0);
                while column < Self::STRIDE {
                    columns[column as usize] = 0xFF << (column * Self::STRIDE);
                    column += 1;
                }
                columns
            };

            #[inline(always)]
            fn low(self) -> u32 {
                self as u32
            }
        }

        impl Lanes for $integer {
            type Word = Self;
            const COUNT: usize = 1;

            #[inline(always)]
            fn splat(word: Self) -> Self {
                word
            }

            #[inline(always)]
            fn load(words: &[Self]) -> Self {
                words[0]
            }

            #[inline(always)]
            fn store(self, words: &mut [Self]) {
                words[0] = self;
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn times(self, factor: u32) -> Self {
                Self::from(u64::from(self as u32) * u64::from(factor))
            }

            #[inline(always)]
            fn least(self, other: Self) -> Self {
                self.min(other)
            }

            #[inline(always)]
            fn count(self) -> Self {
                self.count_ones().into()
            }

            #[inline(always)]
            fn if_zero(self, then: Self, otherwise: Self) -> Self {
                if self == 0 { then } else { otherwise }
            }

            #[inline(always)]
            fn nonzero(self) -> u32 {
                u32::from(self != 0)
            }

            #[inline(always)]
            fn mirror(self, width: usize) -> Self {
                $mirror(self) >> ((Self::STRIDE - width as u32) * Self::STRIDE)
            }
        }
    };
}

integer_lanes!(u64, u64::swap_bytes);
integer_lanes!(u128, reverse_nine_columns);

/// Swaps the outer thirds of the board, and then the outer columns of each third.
#[inline(always)]
fn reverse_nine_columns(board: u128) -> u128 {
    const THIRD: u128 = (1 << 27) - 1;
    const FIRSTS: u128 = 0x1FF | 0x1FF << 27 | 0x1FF << 54;
    let thirds = (board & THIRD) << 54 | (board & THIRD << 27) | board >> 54;
    (thirds & FIRSTS) << 18 | (thirds & FIRSTS << 9) | (thirds >> 18 & FIRSTS)
}
