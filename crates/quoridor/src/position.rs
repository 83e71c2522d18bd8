use std::fmt;
use std::str::FromStr;

use starboard_game::{Game, MoveError, Outcome, Reason, Seat, Status};

use crate::board::{Board, Walls, squares};
use crate::enclosure::Enclosures;
use crate::notation::WhiteStarts;
use crate::{Error, Move, Rules, Square, Wall, notation};

/// A valid Quoridor position, with its rules inside.
///
/// ```
/// use starboard_quoridor::{Game, Position, Rules, Seat};
///
/// let mut position = Position::new(Rules::default());
/// position.play(position.parse_move("e8h")?)?;
/// assert_eq!(position.walls_left(Seat::FIRST), 9);
/// assert_eq!(position.distance(Seat::SECOND), Some(9));
/// # Ok::<(), starboard_quoridor::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) rules: Rules,
    /// Each pawn's square. It is indexed by seat, as is `stocks`. A seat that is not in the game
    /// keeps its starting values.
    pub(crate) pawns: [Square; 4],
    pub(crate) stocks: [u8; 4],
    /// The seat to move. Once the game is over, it is the seat after the winner's.
    pub(crate) mover: Seat,
    pub(crate) winner: Option<Seat>,
}

impl Position {
    /// The squares from the pawn of `seat` to its goal, as if no other pawn were in the way.
    pub fn shortest_path(&self, seat: Seat) -> Vec<Square> {
        let maze = self.board.maze;
        let goal = self.rules.goal_squares(seat.index());
        let next = |from: &Square| {
            if from.bit() & goal != 0 {
                return None;
            }
            let steps = squares(maze.pawn_targets(from.bit(), 0));
            steps.min_by_key(|step| maze.distance(step.bit(), goal))
        };
        std::iter::successors(self.pawn(seat), next).collect()
    }

    /// The starting position, with White to move.
    pub fn new(rules: Rules) -> Position {
        Position {
            board: Board::empty(rules.size()),
            rules,
            pawns: [0, 1, 2, 3].map(|seat| rules.start(seat)),
            stocks: [rules.walls(); 4],
            mover: Seat::FIRST,
            winner: None,
        }
    }

    /// The size, the players and their walls.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Where the pawn of `seat` stands, if that seat is in the game.
    #[inline]
    pub fn pawn(&self, seat: Seat) -> Option<Square> {
        (seat.number() <= self.rules.players()).then(|| self.pawns[seat.index()])
    }

    /// The walls that `seat` has still to place.
    #[inline]
    pub fn walls_left(&self, seat: Seat) -> u8 {
        self.pawn(seat).map_or(0, |_| self.stocks[seat.index()])
    }

    /// The walls on the board.
    #[inline]
    pub fn walls(&self) -> impl Iterator<Item = Wall> + use<> {
        self.board.walls.iter()
    }

    /// The steps from the pawn of `seat` to its goal, as if no other pawn were in the way.
    pub fn distance(&self, seat: Seat) -> Option<u32> {
        self.board.maze.distance(self.pawn(seat)?.bit(), self.rules.goal_squares(seat.index()))
    }

    pub(crate) fn all_seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.rules.players())
    }

    /// The squares to which the mover's pawn may go.
    #[inline]
    pub(crate) fn pawn_targets(&self) -> u128 {
        let own = self.pawns[self.mover.index()].bit();
        let mut all = self.pawns[0].bit() | self.pawns[1].bit();
        if self.rules.players() > 2 {
            all |= self.pawns[2].bit() | self.pawns[3].bit();
        }
        self.board.maze.pawn_targets(own, all ^ own)
    }

    /// The first seat that would have no path if `wall` were added.
    #[inline]
    pub(crate) fn cut_off_by(&self, wall: Wall) -> Option<Seat> {
        // Only a wall that meets others, or the edge, at two points can close a way.
        let [_, touching_twice] = self.board.touching(self.rules.size());
        if !touching_twice.contains(wall) {
            return None;
        }
        let maze = self.board.maze.with(wall);
        self.all_seats().find(|seat| {
            let pawn = self.pawns[seat.index()];
            let goal = self.rules.goal_squares(seat.index());
            maze.distance(pawn.bit(), goal).is_none()
        })
    }

    /// The walls that the mover may place.
    #[inline]
    pub(crate) fn legal_walls(&self) -> Walls {
        if self.stocks[self.mover.index()] == 0 {
            return Walls::default();
        }
        let size = self.rules.size();
        let mut enclosures = Enclosures::new(self.board.walls, size);
        for seat in self.all_seats() {
            enclosures.add(self.pawns[seat.index()], self.rules.goal(seat.index()));
        }
        self.board.fitting(size).without(enclosures.cutting())
    }

    /// Calls `visit` with each legal move.
    #[inline]
    pub(crate) fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        if self.winner.is_some() {
            return;
        }
        let targets = self.pawn_targets();
        let walls = self.legal_walls();
        squares(targets).for_each(|square| visit(Move::Pawn(square)));
        walls.iter().for_each(|wall| visit(Move::Wall(wall)));
        if targets == 0 && walls.is_empty() {
            visit(Move::Pass);
        }
    }

    /// The position after a move that is known to be legal.
    #[inline]
    pub(crate) fn after(&self, m: Move) -> Position {
        let mut next = *self;
        next.play_unchecked(m);
        next
    }

    /// Plays a move that is known to be legal, such as one from [`Position::move_set`]. Any other
    /// may panic, or leave a position that is not valid.
    #[inline]
    pub fn play_unchecked(&mut self, m: Move) {
        let mover = self.mover;
        match m {
            Move::Pawn(square) => {
                self.pawns[mover.index()] = square;
                self.winner = self.rules.is_goal(mover, square).then_some(mover);
            }
            Move::Wall(wall) => {
                self.board = self.board.with(wall);
                self.stocks[mover.index()] -= 1;
            }
            Move::Pass => {}
        }
        self.mover = mover.next(self.rules.players());
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::new(Rules::default())
    }
}

impl fmt::Display for Position {
    /// Writes a FEN that keeps the rules, so that it parses back to the same position.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&notation::write_fen(self))
    }
}

impl FromStr for Position {
    type Err = Error;

    /// Reads any text that [`notation::read`] does. A list of moves gives the position after them.
    fn from_str(text: &str) -> Result<Position, Error> {
        Ok(*notation::read(text, &Default::default())?.into_game().position())
    }
}

impl Game for Position {
    type Move = Move;

    fn seats(&self) -> u8 {
        self.rules.players()
    }

    #[inline]
    fn status(&self) -> Status {
        match self.winner {
            Some(seat) => Status::Over(Outcome::win(seat, Reason::Goal)),
            None => Status::ToMove(self.mover),
        }
    }

    #[inline]
    fn legal_moves(&self, out: &mut Vec<Move>) {
        out.clear();
        self.for_each_move(|m| out.push(m));
    }

    #[inline]
    fn play(&mut self, m: Move) -> Result<(), MoveError> {
        self.check(m, WhiteStarts::E1)?;
        self.play_unchecked(m);
        Ok(())
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        notation::read_move(self, text, &Default::default())
    }

    fn fen(&self) -> String {
        notation::fen::write(self)
    }

    fn draws_by_repetition(&self) -> bool {
        true
    }

    fn perft(&self, depth: u32) -> u64 {
        let mut count = 0;
        match depth {
            0 => count = 1,
            _ if self.winner.is_some() => {}
            // With no other move there is the pass.
            1 => {
                count =
                    (self.pawn_targets().count_ones() + self.legal_walls().count()).max(1).into()
            }
            _ => self.for_each_move(|m| count += self.after(m).perft(depth - 1)),
        }
        count
    }
}
