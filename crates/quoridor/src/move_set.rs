//! All the legal moves of a position at once.

use crate::board::{STRIDE, Walls};
use crate::{Orientation, Position};

/// The legal moves as bitboards, which are quicker to turn into a mask than a list is.
///
/// ```
/// use starboard_quoridor::{Orientation, Position};
///
/// let moves = Position::default().move_set();
/// assert_eq!(moves.pawn_files(0), 0b0_0010_1000);
/// assert_eq!(moves.wall_files(Orientation::Vertical, 7), 0b1111_1111);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveSet {
    pawn_targets: u128,
    walls: Walls,
    has_pass: bool,
}

impl Position {
    /// The legal moves, of which there are none once the game is over.
    #[inline]
    pub fn move_set(&self) -> MoveSet {
        if self.winner.is_some() {
            return MoveSet::default();
        }
        let pawn_targets = self.pawn_targets();
        let walls = self.legal_walls();
        MoveSet { pawn_targets, walls, has_pass: pawn_targets == 0 && walls.is_empty() }
    }
}

impl MoveSet {
    /// The files of `rank` to which the pawn may go. File a is the lowest bit, and ranks count from 0.
    #[inline]
    pub fn pawn_files(&self, rank: usize) -> u16 {
        files_of(self.pawn_targets, rank)
    }

    /// The same for the squares that name a legal wall of this `orientation`.
    #[inline]
    pub fn wall_files(&self, orientation: Orientation, rank: usize) -> u16 {
        files_of(self.walls.lying(orientation), rank)
    }

    /// Whether any wall is legal.
    #[inline]
    pub fn has_walls(&self) -> bool {
        !self.walls.is_empty()
    }

    /// Whether the mover must pass.
    #[inline]
    pub fn has_pass(&self) -> bool {
        self.has_pass
    }
}

#[inline]
fn files_of(squares: u128, rank: usize) -> u16 {
    // No square is past the ninth rank, so any later one is empty.
    (squares >> (STRIDE as usize * rank.min(9))) as u16 & 0x1FF
}
