use starboard_game::internal::counted;
use starboard_game::{Game, History, Seat};
use starboard_quoridor::notation::{self, WhiteStarts};
use starboard_quoridor::{Move, Orientation, Position, Square, Wall};

use super::text::{Ink, TextFigure, TextOptions};

/// The cells from one square to the next, and from the figure's edge to the board's.
const PITCH: (usize, usize) = (5, 2);
const MARGIN: usize = 2;

const WOOD: u8 = 94;
const GROOVE: u8 = 234;
const WALL: u8 = 223;
const LAST_WALL: u8 = 208;

/// The current position of a Quoridor game, with White at the bottom. A pawn is its colour's
/// initial, and the one that moved last is in brackets.
pub fn quoridor_text(game: &History<Position>, options: &TextOptions) -> TextFigure {
    let mut board = Board {
        position: game.position(),
        last: game.moves().last().copied(),
        options,
        figure: TextFigure::default(),
    };
    board.draw_grid();
    board.draw_labels();
    for wall in game.position().walls() {
        board.draw_wall(wall);
    }
    for seat in Seat::all(game.position().seats()) {
        board.draw_player(seat);
    }
    board.figure
}

struct Board<'a> {
    position: &'a Position,
    last: Option<Move>,
    options: &'a TextOptions,
    figure: TextFigure,
}

impl Board<'_> {
    fn size(&self) -> usize {
        self.position.rules().size()
    }

    fn ink(&self, ink: Ink) -> Ink {
        if self.options.colour { ink } else { Ink::NONE }
    }

    /// The first of the three cells in the middle of a square.
    fn corner(&self, square: Square) -> (usize, usize) {
        (MARGIN + 2 + PITCH.0 * square.file(), 1 + PITCH.1 * (self.size() - 1 - square.rank()))
    }

    fn name(&self, square: Square) -> String {
        notation::write_move(Move::Pawn(square), self.position.rules(), self.options.white_starts)
    }

    fn draw_grid(&mut self) {
        let (size, width) = (self.size(), PITCH.0 * self.size() + 2);
        for y in 0..=PITCH.1 * size {
            let is_edge = y == 0 || y == PITCH.1 * size;
            let row = match (self.options.colour, is_edge) {
                (true, _) => " ".repeat(width),
                (false, true) => format!("+{}+", "-".repeat(width - 2)),
                (false, false) => format!("|{}|", " ".repeat(width - 2)),
            };
            self.figure.put((MARGIN, y), &row, self.ink(Ink::NONE.on(GROOVE)));
        }
        for square in (0..size * size).filter_map(|index| Square::new(index % size, index / size)) {
            let (x, y) = self.corner(square);
            match self.options.colour {
                true => self.figure.put((x, y), " · ", Ink::of(136).on(WOOD)),
                false => self.figure.put((x, y), " . ", Ink::NONE),
            }
        }
    }

    /// Each edge gets the part of a square's name that changes along it.
    fn draw_labels(&mut self) {
        let across = usize::from(self.options.white_starts == WhiteStarts::A5);
        for square in (0..self.size()).filter_map(|index| Square::new(index, index)) {
            let ((x, y), name) = (self.corner(square), self.name(square));
            self.figure.put((x + 1, PITCH.1 * self.size() + 1), &name[across..][..1], Ink::NONE);
            self.figure.put((0, y), &name[1 - across..][..1], Ink::NONE);
        }
    }

    fn draw_wall(&mut self, wall: Wall) {
        let (x, y) = self.corner(wall.square());
        let colour = if self.last == Some(Move::Wall(wall)) { LAST_WALL } else { WALL };
        let ink = self.ink(Ink::of(colour).on(GROOVE));
        let (level, upright) = if self.options.colour { ("█", "██") } else { ("=", "##") };
        match wall.orientation() {
            Orientation::Horizontal => self.figure.put((x, y - 1), &level.repeat(PITCH.0 + 3), ink),
            Orientation::Vertical => {
                (y - 2..=y).for_each(|y| self.figure.put((x + 3, y), upright, ink))
            }
        }
    }

    fn draw_player(&mut self, seat: Seat) {
        let Some(square) = self.position.pawn(seat) else { return };
        let rules = self.position.rules();
        let name = rules.colour(seat);
        let (letter, fill) = match name {
            "White" => (16, 231),
            "Red" => (231, 196),
            "Green" => (16, 77),
            _ => (231, 27),
        };
        let ink = self.ink(Ink::of(letter).on(fill).bold());
        let (open, close) =
            if self.last == Some(Move::Pawn(square)) { ('(', ')') } else { (' ', ' ') };
        let initial = &name[..1];
        self.figure.put(self.corner(square), &format!("{open}{initial}{close}"), ink);

        let goal = notation::write_goal(rules, seat, self.options.white_starts);
        let walls = counted(self.position.walls_left(seat).into(), "wall");
        let (x, y) = (MARGIN + PITCH.0 * self.size() + 4, 1 + seat.index());
        self.figure.put((x, y), &format!(" {initial} "), ink);
        self.figure.put((x + 4, y), &format!("{walls}, to {goal}"), Ink::NONE);
    }
}
