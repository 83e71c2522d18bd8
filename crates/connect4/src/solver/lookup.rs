//! The solver's use of the book.

use starboard_game::{Bounds, Solution};

use super::Solver;
use super::classic::{Range, Request};
use crate::book::{self, BOOK};
use crate::{Move, Position};

impl Solver {
    pub(super) fn look_up(&self, position: &Position) -> Option<i32> {
        BOOK.get(book::key(position).filter(|_| self.uses_book)?)
    }

    /// The bounds alone, with the nodes spent. Where the book has them, no move need be found.
    pub(crate) fn bound(
        &mut self,
        position: &Position,
        request: &Request,
        progress: &mut dyn FnMut(&Solution<Move>),
    ) -> (Bounds, u64) {
        if let Some(score) = self.look_up(position) {
            return (Range { lower: score, upper: score, column: 0, nodes: 0 }.bounds(position), 0);
        }
        let solution = self.solve_classic(position, request, progress);
        (solution.bounds, solution.nodes)
    }

    /// A move that secures `score`: from the book if it has one, and else by one search.
    pub(super) fn find_move(
        &mut self,
        position: &Position,
        score: i32,
        request: &Request,
        progress: &mut dyn FnMut(&Range),
    ) -> Range {
        let mut columns = Vec::new();
        position.for_each_move(|m| {
            columns.extend(m.column().filter(|_| self.look_up(&position.after(m)) == Some(-score)))
        });
        if let Some(column) = columns.into_iter().min_by_key(|column| column.index().abs_diff(3)) {
            return Range { lower: score, upper: score, column: column.index(), nodes: 0 };
        }
        let found =
            self.search(position, &Request { window: (score - 1, score), ..*request }, progress);
        Range { upper: score, ..found }
    }
}
