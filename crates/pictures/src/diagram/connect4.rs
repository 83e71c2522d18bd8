use starboard_connect4::{Cell, Move, Position, Side, Special, Variant};
use starboard_game::History;

use super::text::{Ink, TextFigure, TextOptions};

const FRAME: u8 = 26;
const HOLE: u8 = 17;
const WHITE: u8 = 231;

/// The current position of a Connect Four game. Red is `X` and Yellow is `O`; the last disc is in
/// round brackets, and a winning line in square ones.
pub fn connect4_text(game: &History<Position>, options: &TextOptions) -> TextFigure {
    let position = game.position();
    let board =
        Board { position, last: last_disc(game), first_column: usize::from(!options.zero_based) };
    let mut figure = if options.colour { board.in_colour() } else { board.in_ascii() };
    if position.rules().variant() == Variant::PowerUp {
        for side in [Side::Red, Side::Yellow] {
            let names: Vec<_> =
                position.specials(side).map(|special| special.to_string()).collect();
            let left = if names.is_empty() { "no specials".into() } else { names.join(", ") };
            figure.put((0, figure.height()), &format!("{side} has {left}"), Ink::NONE);
        }
    }
    figure
}

fn last_disc(game: &History<Position>) -> Option<Cell> {
    match *game.moves().last()? {
        Move::Special(Special::Anvil, column) => Cell::new(column.index(), 0),
        Move::Drop(column) | Move::Special(_, column) => {
            Cell::new(column.index(), game.position().height(column) - 1)
        }
        _ => None,
    }
}

struct Board<'a> {
    position: &'a Position,
    last: Option<Cell>,
    first_column: usize,
}

impl Board<'_> {
    fn disc(&self, column: usize, row: usize) -> Option<Side> {
        self.position.disc(Cell::new(column, row)?)
    }

    /// A disc's letter between its marks.
    fn label(&self, column: usize, row: usize) -> Option<String> {
        let letter = if self.disc(column, row)? == Side::Red { 'X' } else { 'O' };
        let cell = Cell::new(column, row)?;
        Some(if self.position.winning_cells().any(|winning| winning == cell) {
            format!("[{letter}]")
        } else if self.last == Some(cell) {
            format!("({letter})")
        } else {
            format!(" {letter} ")
        })
    }

    fn in_ascii(&self) -> TextFigure {
        let size = self.position.rules().size();
        let mut figure = TextFigure::default();
        for column in 0..size.width() {
            figure.put((2 + 3 * column, 0), &(column + self.first_column).to_string(), Ink::NONE);
        }
        for row in (0..size.height()).rev() {
            let cell = |column| self.label(column, row).unwrap_or_else(|| " . ".into());
            let cells: String = (0..size.width()).map(cell).collect();
            figure.put((0, figure.height()), &format!("|{cells}|"), Ink::NONE);
        }
        figure.put((0, figure.height()), &format!("+{}+", "---".repeat(size.width())), Ink::NONE);
        figure
    }

    /// Each disc is five cells wide and two lines high, rounded with quarter blocks. The numbers go
    /// below, where they stay in view on a short screen.
    fn in_colour(&self) -> TextFigure {
        const PITCH: usize = 7;
        let size = self.position.rules().size();
        let (width, height) = (PITCH * size.width() + 2, 3 * size.height());
        let mut figure = TextFigure::default();
        for y in 0..=height {
            figure.put((0, y), &" ".repeat(width), Ink::NONE.on(FRAME));
        }
        for column in 0..size.width() {
            let x = 2 + PITCH * column;
            let number = (column + self.first_column).to_string();
            figure.put((x + 2, height), &number, Ink::of(WHITE).on(FRAME).bold());
            for row in 0..size.height() {
                let (fill, letter) = match self.disc(column, row) {
                    Some(Side::Red) => (196, WHITE),
                    Some(Side::Yellow) => (220, 16),
                    None => (HOLE, HOLE),
                };
                let y = height - 2 - 3 * row;
                let label = self.label(column, row).unwrap_or_default();
                figure.put((x, y - 1), "▗▄▄▄▖", Ink::of(fill).on(FRAME));
                figure.put((x, y), &format!("{label:^5}"), Ink::of(letter).on(fill).bold());
                figure.put((x, y + 1), "▝▀▀▀▘", Ink::of(fill).on(FRAME));
            }
        }
        figure
    }
}
