//! The shapes of board that the search is compiled for.

use super::guide::{GUIDE, GuideNet};
use super::lanes::Word;
use super::slot::{FullSlot, PackedSlot, Slot};
use crate::Size;
use crate::bitboard::Cells;

/// A board's size, and how its positions are held.
pub(super) trait Geometry: Copy + Send + Sync + 'static {
    type Word: Word;
    type Slot: Slot<Self::Word>;

    fn size(self) -> Size;
    fn bottom(self) -> Self::Word;

    #[inline(always)]
    fn guide(self) -> Option<&'static GuideNet> {
        None
    }

    #[inline(always)]
    fn width(self) -> usize {
        self.size().width()
    }

    #[inline(always)]
    fn top(self) -> Self::Word {
        self.bottom().forward(self.size().height() as u32 - 1)
    }

    #[inline(always)]
    fn board(self) -> Self::Word {
        self.rows(0xFF)
    }

    /// The rows of the board whose bits are set in `pattern`.
    #[inline(always)]
    fn rows(self, pattern: u32) -> Self::Word {
        self.bottom() * Self::Word::from(pattern & ((1 << self.size().height()) - 1))
    }
}

/// 7×6, with every mask a constant, and a net to guide the search.
#[derive(Clone, Copy)]
pub(super) struct Standard(pub(super) &'static GuideNet);

impl Default for Standard {
    fn default() -> Standard {
        Standard(&GUIDE)
    }
}

impl Geometry for Standard {
    type Word = u64;
    type Slot = PackedSlot;

    #[inline(always)]
    fn size(self) -> Size {
        Size::STANDARD
    }

    #[inline(always)]
    fn bottom(self) -> u64 {
        0x01_0101_0101_0101
    }

    #[inline(always)]
    fn guide(self) -> Option<&'static GuideNet> {
        Some(self.0)
    }
}

/// A size chosen at run time: up to 8×7 in `u64`, and any in `u128`.
#[derive(Clone, Copy)]
pub(super) struct Custom<W> {
    size: Size,
    bottom: W,
}

impl<W: Word> Custom<W> {
    /// The geometry of `size`, if that fits in `W`.
    pub(super) fn new(size: Size) -> Option<Custom<W>> {
        let fits = size.width() <= W::STRIDE as usize && size.height() < W::STRIDE as usize;
        let add_column = |row: W, _| row.forward(W::STRIDE) | W::from(1);
        fits.then(|| Custom { size, bottom: (0..size.width()).fold(W::ZERO, add_column) })
    }
}

impl<W: Word> Geometry for Custom<W> {
    type Word = W;
    type Slot = FullSlot;

    #[inline(always)]
    fn size(self) -> Size {
        self.size
    }

    #[inline(always)]
    fn bottom(self) -> W {
        self.bottom
    }
}
