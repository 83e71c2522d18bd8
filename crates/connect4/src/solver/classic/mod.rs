//! The exact solver for the classic game.
//!
//! `driver` narrows the range of a score with null-window searches, which `team` runs on threads.
//! `search` is written once over a `geometry` and over `lanes`, and compiled for each.

mod child;
mod children;
pub(crate) mod coach;
mod driver;
mod geometry;
pub(crate) mod guide;
mod lanes;
mod node;
mod search;
mod slot;
mod table;
mod team;
mod trials;
#[cfg(target_arch = "x86_64")]
mod x86;

use starboard_game::internal::Budget;
use starboard_game::{Bounds, Score};

use self::driver::Driver;
use self::geometry::{Custom, Geometry, Standard};
use self::search::Portable;
use crate::{Column, Move, Position, Size};

/// The instructions that the search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Instructions {
    /// Plain integers, on any CPU.
    Portable,
    /// 256-bit vectors.
    Avx2,
    /// 512-bit vectors.
    Avx512,
}

/// What a search is to find out, and with what means.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// Scores beyond these two need not be told apart from them.
    pub(crate) window: (i32, i32),
    pub(crate) threads: usize,
    pub(crate) budget: Budget<'a>,
}

impl Request<'_> {
    pub(crate) const EXACT: (i32, i32) = (-64, 64);
    pub(crate) const WHO_WINS: (i32, i32) = (-1, 1);
}

/// The range in which a numeric score has been proved to lie.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Range {
    pub(crate) lower: i32,
    pub(crate) upper: i32,
    /// A move that secures `lower`.
    pub(crate) column: usize,
    pub(crate) nodes: u64,
}

impl Range {
    pub(crate) fn best(&self) -> Move {
        Move::Drop(Column(self.column as u8))
    }

    pub(crate) fn bounds(&self, position: &Position) -> Bounds {
        let empties = (position.rules().size().cells() - position.disc_count()) as i32;
        // Two lengths share each number, but the mover wins only on odd plies from now.
        let score = |number: i32| match empties + 2 - 2 * number.abs() {
            longest if number > 0 => Score::Win((longest - 1) as u32 | 1),
            longest if number < 0 => Score::Loss(longest as u32 & !1),
            _ => Score::Draw,
        };
        Bounds::new(score(self.lower), score(self.upper))
    }
}

/// The solver for one size of board.
pub(crate) trait Narrow: Send {
    /// Bounds the score of an unfinished classic position as tightly as `request` asks and allows.
    fn narrow(
        &mut self,
        position: &Position,
        request: &Request,
        progress: &mut dyn FnMut(&Range),
    ) -> Range;

    /// Empties the table.
    fn clear(&mut self);
}

/// The fastest solver for `size` that the CPU can run, using nothing newer than `allowed`.
pub(crate) fn for_size(size: Size, table_bytes: usize, allowed: Instructions) -> Box<dyn Narrow> {
    if size == Size::STANDARD {
        vectorised(Standard::default(), table_bytes, allowed)
    } else if let Some(geometry) = Custom::<u64>::new(size) {
        vectorised(geometry, table_bytes, allowed)
    } else {
        let geometry = Custom::<u128>::new(size).expect("every size fits in 128 bits");
        Box::new(Driver::new(geometry, Portable, table_bytes))
    }
}

fn vectorised(
    geometry: impl Geometry<Word = u64>,
    table_bytes: usize,
    allowed: Instructions,
) -> Box<dyn Narrow> {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = x86::Avx512::detect().filter(|_| allowed >= Instructions::Avx512) {
        return Box::new(Driver::new(geometry, kernel, table_bytes));
    } else if let Some(kernel) = x86::Avx2::detect().filter(|_| allowed >= Instructions::Avx2) {
        return Box::new(Driver::new(geometry, kernel, table_bytes));
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = allowed;
    Box::new(Driver::new(geometry, Portable, table_bytes))
}
