//! A position as the search holds it, and the scale on which it is scored.
//!
//! A score is 0 for a draw. For a win it is 1 more than half the cells left empty at the end, so
//! it does not depend on the depth at which a position is met. A loss is the negative.

use super::geometry::Geometry;
use super::guide::Sight;
use super::lanes::{Lanes, Word};
use crate::Position;
use crate::bitboard::{self, completions};

/// A position whose mover cannot win at once, and has a move that does not lose at once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node<W> {
    /// The mover's discs.
    pub(super) own: W,
    pub(super) occupied: W,
    /// The landing cells of the moves that do not lose at once.
    pub(super) moves: W,
    /// The empty cells that would give the opponent four.
    pub(super) dangers: W,
    pub(super) empties: i32,
}

impl<W: Word> Node<W> {
    /// How far the leaves are: the empty cells, less for a question that must be decided early.
    #[inline(always)]
    pub(super) fn height(&self, beta: i32) -> i32 {
        self.empties - (beta - 1).max(-beta)
    }

    #[inline(always)]
    pub(super) fn sight(&self) -> Sight {
        Sight::new(self.own.standard(), self.occupied.standard())
    }
}

/// What the root of a search turns out to be.
pub(super) enum Root<W> {
    /// This column wins at once.
    Won(usize),
    /// Every move loses at once; this column at least blocks a threat, if one can be blocked.
    Lost(usize),
    Open(Node<W>),
}

impl<W: Word> Root<W> {
    /// `position` is classic, unfinished, and of the geometry's size.
    pub(super) fn of<G: Geometry<Word = W>>(geometry: G, position: &Position) -> Root<W> {
        let convert = |set| {
            bitboard::cells(set).fold(W::ZERO, |word, cell| {
                word | W::from(1)
                    .forward(u32::from(cell.column.0) * W::STRIDE + u32::from(cell.row))
            })
        };
        Root::of_discs(geometry, convert(position.of(position.mover)), convert(position.occupied()))
    }

    pub(super) fn of_discs<G: Geometry<Word = W>>(geometry: G, own: W, occupied: W) -> Root<W> {
        let empty = geometry.board().without(occupied);
        let landings = occupied.plus(geometry.bottom()) & empty;
        if let Some(column) = first_column(completions(own) & landings) {
            return Root::Won(column);
        }
        let dangers = completions(own ^ occupied) & empty;
        let moves = safe_moves(landings, dangers);
        if moves == W::ZERO {
            let block = first_column(landings & dangers).or(first_column(landings));
            return Root::Lost(block.unwrap_or_default());
        }
        Root::Open(Node { own, occupied, moves, dangers, empties: empty.count().low() as i32 })
    }
}

pub(super) fn first_column<W: Word>(set: W) -> Option<usize> {
    W::COLUMNS.iter().position(|&column| set & column != W::ZERO)
}

/// The `landings` after which the opponent cannot land in one of `dangers`.
#[inline(always)]
pub(super) fn safe_moves<L: Lanes>(landings: L, dangers: L) -> L {
    let must_block = landings & dangers;
    let candidates = must_block.if_zero(landings, must_block).without(dangers.back(1));
    must_block.but_lowest().if_zero(candidates, L::number(0))
}

/// The score for winning `plies` from now with `empties` cells free, or 0 if the board is full
/// before then.
#[inline(always)]
pub(super) fn win_in(plies: i32, empties: i32) -> i32 {
    (empties - plies + 2).max(0) >> 1
}
