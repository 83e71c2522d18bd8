use starboard_game::Seat;

use crate::board::{FILE_A, STRIDE};
use crate::{Error, Size, Square};

/// The board's size, the number of players and the walls that each has. The default is the
/// standard game: 9×9, and two players with 10 walls each.
///
/// ```
/// use starboard_quoridor::{Rules, Size};
///
/// assert_eq!(Rules::new(9, 4)?.walls(), 5);
/// assert_eq!(Rules::new(5, 2)?.with_walls(4).walls(), 4);
/// assert_eq!(Rules::on_board(Size::new(4, 7)?, 2)?.walls(), 3);
/// assert!(Rules::new(8, 4).is_err());
/// # Ok::<(), starboard_quoridor::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: Size,
    players: u8,
    walls: u8,
}

/// The side of the board that a pawn heads for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Rank(u8),
    File(u8),
}

impl Rules {
    /// 9×9, and two players with 10 walls each.
    pub const STANDARD: Rules = Rules { size: Size::STANDARD, players: 2, walls: 10 };

    /// A board of `size` squares a side. Two players get ⌊size²/8⌋ walls each, and four get half.
    pub fn new(size: usize, players: u8) -> Result<Rules, Error> {
        Rules::on_board(Size::new(size, size)?, players)
    }

    /// Any board. Two players get a wall each for every eight squares, and four get half as many.
    pub fn on_board(size: Size, players: u8) -> Result<Rules, Error> {
        if players != 2 && players != 4 {
            Err(Error::new(format!("Quoridor is for 2 or 4 players, not {players}")))
        } else if players == 4 && !size.is_square() {
            Err(Error::new(format!("four players need a square board, not {size}")))
        } else if players == 4 && size.width().is_multiple_of(2) {
            Err(Error::new(format!("four players need a board of odd size, not {size}")))
        } else {
            let walls = (size.width() * size.height() / 8 / usize::from(players / 2)) as u8;
            Ok(Rules { size, players, walls })
        }
    }

    /// The same rules with `walls` for each player.
    #[must_use]
    pub const fn with_walls(self, walls: u8) -> Rules {
        Rules { walls, ..self }
    }

    /// The board's files and ranks.
    pub const fn size(self) -> Size {
        self.size
    }

    /// The number of players.
    pub const fn players(self) -> u8 {
        self.players
    }

    /// The walls that each player starts with.
    pub const fn walls(self) -> u8 {
        self.walls
    }

    /// Whether each player starts with the number of walls that is usual on this board.
    pub fn has_usual_walls(self) -> bool {
        Rules::on_board(self.size, self.players) == Ok(self)
    }

    /// The colour of the pawn in `seat`: White and Black, or White, Red, Black and Green.
    pub const fn colour(self, seat: Seat) -> &'static str {
        ["White", "Red", "Black", "Green"][self.side(seat.index())]
    }

    /// The squares that `seat` is heading for.
    #[inline]
    pub fn goal_line(self, seat: Seat) -> impl Iterator<Item = Square> {
        let (first, step, length) = match self.goal(seat.index()) {
            Goal::Rank(rank) => (9 * rank, 1, self.size.width()),
            Goal::File(file) => (file, 9, self.size.height()),
        };
        (0..length as u8).map(move |along| Square(first + step * along))
    }

    /// Whether `seat` starts on the last rank, as Black does, and so plays down an unflipped board.
    pub fn starts_at_top(self, seat: Seat) -> bool {
        self.goal(seat.index()) == Goal::Rank(0)
    }

    /// Whether reaching `square` wins for `seat`.
    #[inline]
    pub fn is_goal(self, seat: Seat, square: Square) -> bool {
        self.goal_squares(seat.index()) & square.bit() != 0
    }

    /// Where a seat starts, counting clockwise from the bottom.
    const fn side(self, seat: usize) -> usize {
        if self.players == 2 { seat * 2 % 4 } else { seat }
    }

    pub(crate) fn start(self, seat: usize) -> Square {
        let width = self.size.width() as u8;
        let height = self.size.height() as u8;
        match self.side(seat) {
            0 => Square::at(width / 2, 0),
            1 => Square::at(0, height / 2),
            2 => Square::at(width / 2, height - 1),
            _ => Square::at(width - 1, height / 2),
        }
    }

    #[inline]
    pub(crate) fn goal(self, seat: usize) -> Goal {
        match self.side(seat) {
            0 => Goal::Rank(self.size.height() as u8 - 1),
            1 => Goal::File(self.size.width() as u8 - 1),
            2 => Goal::Rank(0),
            _ => Goal::File(0),
        }
    }

    /// The goal's whole rank or file. Squares beyond a small board cannot be reached.
    #[inline]
    pub(crate) fn goal_squares(self, seat: usize) -> u128 {
        match self.goal(seat) {
            Goal::Rank(rank) => 0x1FF << (STRIDE * u32::from(rank)),
            Goal::File(file) => FILE_A << file,
        }
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::STANDARD
    }
}
