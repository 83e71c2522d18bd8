//! Connect Four's board.

mod discs;
mod shapes;
mod text;

use starboard_connect4::{Cell, Move, Position, Side, Special, Variant};
use starboard_game::Game;

use super::Options;
use super::live::{Target, Targets};
use super::stage::{Drawn, Stage};
use crate::TextFigure;
use crate::figure::Sketch;

const SIDES: [Side; 2] = [Side::Red, Side::Yellow];

/// A column and a row.
type Place = (usize, usize);

impl Drawn for Position {
    const PLACES: &str = "give a cell such as d3, or a column such as 4";

    fn target(&self, name: &str, options: &Options) -> Option<Target> {
        let size = self.rules().size();
        let digit = |byte: u8, first: u8, count| {
            Some(byte.checked_sub(first)?.into()).filter(|&n| n < count)
        };
        match *name.as_bytes() {
            [column] => {
                digit(column, b'1' - u8::from(options.zero_based), size.width()).map(Target::Column)
            }
            [column, row] => Some(Target::Square(
                digit(column, b'a', size.width())?,
                digit(row, b'1', size.height())?,
            )),
            _ => None,
        }
    }

    fn sketch(stage: &Stage<Self>) -> (Sketch, Targets) {
        shapes::draw(stage)
    }

    fn text(stage: &Stage<Self>, room: Option<(usize, usize)>) -> (TextFigure, Targets) {
        text::draw(stage, room)
    }

    fn thumbnail(&self, colour: bool) -> TextFigure {
        text::thumbnail(self, colour)
    }
}

fn disc(position: &Position, (column, row): Place) -> Option<Side> {
    position.disc(Cell::new(column, row)?)
}

fn places(position: &Position) -> impl Iterator<Item = Place> + use<> {
    let size = position.rules().size();
    (0..size.width()).flat_map(move |column| (0..size.height()).map(move |row| (column, row)))
}

impl Stage<'_, Position> {
    fn columns(&self) -> usize {
        self.position().rules().size().width()
    }

    fn rows(&self) -> usize {
        self.position().rules().size().height()
    }

    /// How far from the left a column is shown.
    fn across(&self, column: usize) -> usize {
        if self.options.flip { self.columns() - 1 - column } else { column }
    }

    fn column_name(&self, column: usize) -> String {
        (column + usize::from(!self.options.zero_based)).to_string()
    }

    fn mover(&self) -> Option<Side> {
        Side::from_seat(self.position().status().to_move()?)
    }

    fn has_trays(&self) -> bool {
        self.options.stocks && self.position().rules().variant() == Variant::PowerUp
    }

    /// Where the disc that `m` has just dropped lies.
    fn landing(&self, m: Move) -> Option<Place> {
        match m {
            Move::Drop(column) | Move::Special(_, column) => {
                Some((column.index(), self.position().height(column).checked_sub(1)?))
            }
            _ => None,
        }
    }

    /// Advice takes the room above the columns, so a disc in hand is then shown where it would land.
    fn place_below_advice(&self, held: Target) -> Option<Place> {
        let (Target::Column(column), Some(_)) = (held, &self.overlay.advice) else { return None };
        let is_free = |&row: &usize| disc(self.position(), (column, row)).is_none();
        Some((column, (0..self.rows()).find(is_free).unwrap_or(self.rows() - 1)))
    }

    /// The last disc while it is on its way, and the row that it has got to.
    fn falling(&self) -> Option<(Place, f32)> {
        let (progress, place) = (self.overlay.progress?, self.landing(*self.moves.last()?)?);
        let (top, fallen) = (self.rows() as f32, progress.clamp(0.0, 1.0).powi(2));
        Some((place, top - (top - place.1 as f32) * fallen))
    }

    fn winning_places(&self) -> Vec<Place> {
        let is_shown = self.options.winning_line && self.falling().is_none();
        let cells = self.position().winning_cells().filter(|_| is_shown);
        cells.map(|cell| (cell.column().index(), cell.row())).collect()
    }

    /// For each column from the bottom, the move that brought each disc, if that is wanted and known.
    fn numbers(&self) -> Vec<Vec<Option<usize>>> {
        let unknown = |column| {
            let discs = (0..self.rows()).map_while(|row| disc(&self.positions[0], (column, row)));
            discs.map(|_| None).collect()
        };
        let mut stacks: Vec<Vec<_>> = (0..self.columns()).map(unknown).collect();
        for (number, &m) in (1..).zip(self.moves).take_while(|_| self.options.move_numbers) {
            let Some(stack) = m.column().map(|column| &mut stacks[column.index()]) else {
                continue;
            };
            match m {
                Move::Pop(_) => drop(stack.remove(0)),
                Move::Special(Special::Anvil, _) => *stack = vec![Some(number)],
                _ => stack.push(Some(number)),
            }
        }
        stacks
    }
}
