use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use starboard_game::{Game, MoveError, Outcome, Reason, Score, Status};

use crate::bitboard::{cell_bit, column_bits, completions, has_four};
use crate::{Cell, Column, Error, Move, Rules, Side, Size, Special, Variant, bitboard, notation};

/// A valid Connect Four position, with its rules inside.
///
/// ```
/// use starboard_connect4::{Game, Position, Rules};
///
/// let mut position = Position::new(Rules::default());
/// for text in ["4", "4", "5", "3"] {
///     position.play(position.parse_move(text)?)?;
/// }
/// assert_eq!(position.fen(), "7/7/7/7/3y3/2yrr2 r 3");
/// # Ok::<(), starboard_connect4::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Position {
    /// Each side's discs as a bitboard. It is indexed by [`Side`], as is `specials`.
    pub(crate) discs: [u128; 2],
    pub(crate) rules: Rules,
    /// The side to move. Once the game is over, it is the side that did not move last.
    pub(crate) mover: Side,
    pub(crate) specials: [u8; 2],
    /// The special whose follow-up the mover owes.
    pub(crate) owed: Option<Special>,
    pub(crate) ending: Option<Outcome>,
    pub(crate) move_number: u32,
}

impl Position {
    /// The cells that `side` holds.
    #[inline]
    pub fn cells_of(&self, side: Side) -> impl Iterator<Item = Cell> + use<> {
        crate::bitboard::cells(self.of(side))
    }

    /// The empty board, with Red to move.
    pub fn new(rules: Rules) -> Position {
        let specials = if rules.variant() == Variant::PowerUp { 0b1111 } else { 0 };
        Position {
            discs: [0; 2],
            rules,
            mover: Side::Red,
            specials: [specials; 2],
            owed: None,
            ending: None,
            move_number: 1,
        }
    }

    /// The size and the variant.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The disc in `cell`, if there is one.
    pub fn disc(&self, cell: Cell) -> Option<Side> {
        [Side::Red, Side::Yellow].into_iter().find(|&side| self.of(side) & cell_bit(cell) != 0)
    }

    /// The number of discs in `column`.
    pub fn height(&self, column: Column) -> usize {
        (self.occupied() & column_bits(column)).count_ones() as usize
    }

    /// The columns in which `side` has a disc on `row`, counted from the bottom and from 0. The
    /// leftmost column is the lowest bit.
    #[inline]
    pub fn row_of(&self, side: Side, row: usize) -> u16 {
        bitboard::row(self.of(side), row)
    }

    /// The rows in which `side` has a disc in `column`. The bottom row is the lowest bit.
    #[inline]
    pub fn column_of(&self, side: Side, column: Column) -> u8 {
        bitboard::column(self.of(side), column)
    }

    /// The number of discs on the board.
    pub fn disc_count(&self) -> u32 {
        self.occupied().count_ones()
    }

    /// The move number, which starts at 1 and grows after each of Yellow's turns.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The Power Up discs that `side` has left.
    pub fn specials(&self, side: Side) -> impl Iterator<Item = Special> + use<> {
        let left = self.specials[side as usize];
        Special::ALL.into_iter().filter(move |special| left & special.flag() != 0)
    }

    /// The special disc whose follow-up is the next move.
    pub fn follow_up(&self) -> Option<Special> {
        self.owed
    }

    /// The cells of the winner's fours.
    pub fn winning_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let winner = self.ending.and_then(Outcome::winner).and_then(Side::from_seat);
        bitboard::cells(winner.map_or(0, |side| bitboard::in_fours(self.of(side))))
    }

    /// A proved `score` of this classic position as the number that Pascal Pons's solver gives:
    /// 0 for a draw, ⌊(cells − p) / 2⌋ + 1 for a win on ply p, and its negative for a loss.
    pub fn numeric_score(&self, score: Score) -> Option<i32> {
        let empty = self.rules.size().cells() - self.disc_count();
        let size = |plies: u32| Some(empty.checked_sub(plies)? as i32 / 2 + 1);
        match score {
            _ if self.rules.variant() != Variant::Classic => None,
            Score::Win(plies) => size(plies),
            Score::Loss(plies) => size(plies).map(|size| -size),
            Score::Draw => Some(0),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn of(&self, side: Side) -> u128 {
        self.discs[side as usize]
    }

    #[inline]
    pub(crate) fn occupied(&self) -> u128 {
        self.discs[0] | self.discs[1]
    }

    /// The cells in which a dropped disc would land.
    #[inline]
    pub(crate) fn playable(&self) -> u128 {
        let size = self.rules.size();
        (self.occupied() + bitboard::bottom_row(size)) & bitboard::whole_board(size)
    }

    /// The playable cells in which the mover would not make four, as a wall requires.
    fn quiet_playable(&self) -> u128 {
        self.playable() & !completions(self.of(self.mover))
    }

    fn bottom_discs(&self, side: Side) -> u128 {
        self.of(side) & bitboard::bottom_row(self.rules.size())
    }

    /// The cells on which the follow-up to `special` may act.
    pub(crate) fn follow_up_cells(&self, special: Special) -> u128 {
        match special {
            Special::Anvil => 0,
            Special::Bomb => self.bottom_discs(self.mover.other()),
            Special::Double => self.playable(),
            Special::Wall => self.quiet_playable(),
        }
    }

    /// Calls `visit` with each legal move.
    #[inline]
    pub(crate) fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        let mut each = |set: u128, make: &dyn Fn(Column) -> Move| {
            bitboard::cells(set).for_each(|cell| visit(make(cell.column)));
        };
        if self.ending.is_some() {
            return;
        }
        if let Some(special) = self.owed {
            let make = if special == Special::Bomb { Move::Pop } else { Move::Drop };
            return each(self.follow_up_cells(special), &make);
        }
        each(self.playable(), &Move::Drop);
        for special in self.specials(self.mover) {
            let set = match special {
                Special::Anvil => bitboard::bottom_row(self.rules.size()),
                Special::Wall => self.quiet_playable(),
                Special::Bomb | Special::Double => self.playable(),
            };
            each(set, &|column| Move::Special(special, column));
        }
        if self.rules.variant() == Variant::PopOut {
            each(self.bottom_discs(self.mover), &Move::Pop);
            if self.playable() == 0 {
                visit(Move::ClaimDraw);
            }
        }
    }

    /// The position after a move that is known to be legal.
    #[inline]
    pub(crate) fn after(&self, m: Move) -> Position {
        let mut next = *self;
        let mover = self.mover;
        let opponent = self.mover.other();
        next.owed = None;
        match m {
            Move::Drop(column) => next.drop_into(column),
            Move::Pop(column) => {
                let bits = column_bits(column);
                next.discs = self.discs.map(|set| (set & !bits) | ((set & bits) >> 1 & bits));
            }
            Move::Special(special, column) => {
                if special == Special::Anvil {
                    next.discs = self.discs.map(|set| set & !column_bits(column));
                }
                next.drop_into(column);
                next.specials[mover as usize] &= !special.flag();
                next.owed = (next.follow_up_cells(special) != 0).then_some(special);
            }
            Move::ClaimDraw => next.ending = Some(Outcome::draw(Reason::Claim)),
        }
        if has_four(next.of(mover)) {
            next.ending = Some(Outcome::win(mover.seat(), Reason::Line));
            next.owed = None;
        } else if matches!(m, Move::Pop(_)) && has_four(next.of(opponent)) {
            next.ending = Some(Outcome::win(opponent.seat(), Reason::Line));
        } else if next.is_drawn_by_full_board() {
            next.ending = Some(Outcome::draw(Reason::FullBoard));
        }
        if next.owed.is_none() {
            next.mover = opponent;
            next.move_number = self.move_number.saturating_add(u32::from(mover == Side::Yellow));
        }
        next
    }

    #[inline(never)]
    fn check_and_play(&mut self, m: Move) -> Result<(), MoveError> {
        self.check(m, 1)?;
        *self = self.after(m);
        Ok(())
    }

    /// The fast path for the classic game on 7×6, in 64 bits. If this is no legal drop of that game,
    /// it changes nothing and returns false.
    #[inline(always)]
    fn try_standard_drop(&mut self, column: Column) -> bool {
        const BOARD: u64 = bitboard::whole_board(Size::STANDARD) as u64;
        const BOTTOM: u64 = bitboard::bottom_row(Size::STANDARD) as u64;
        if self.rules != Rules::new(Size::STANDARD, Variant::Classic) || self.ending.is_some() {
            return false;
        }
        let occupied = self.occupied() as u64;
        let cell = (occupied + BOTTOM) & BOARD & column_bits(column) as u64;
        if cell == 0 {
            return false;
        }
        let mover = self.mover;
        let own = self.of(mover) as u64 | cell;
        self.discs[mover as usize] = own.into();
        // After the tests below, the compiler would branch on the mover, which a batch cannot predict.
        self.mover = mover.other();
        self.move_number = self.move_number.saturating_add(u32::from(mover == Side::Yellow));
        if bitboard::has_four_in_seven(own) {
            self.ending = Some(Outcome::win(mover.seat(), Reason::Line));
        } else if occupied | cell == BOARD {
            self.ending = Some(Outcome::draw(Reason::FullBoard));
        }
        true
    }

    #[inline]
    fn drop_into(&mut self, column: Column) {
        self.discs[self.mover as usize] |= self.playable() & column_bits(column);
    }

    #[inline]
    pub(crate) fn is_drawn_by_full_board(&self) -> bool {
        self.playable() == 0 && self.owed.is_none() && self.rules.variant() != Variant::PopOut
    }

    /// Everything but the move number, which plays no part in repetition.
    fn identity(&self) -> impl Eq + Hash + use<> {
        (self.discs, self.rules, self.mover, self.specials, self.owed, self.ending)
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::new(Rules::default())
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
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
        Ok(*notation::read(text, &Default::default())?.position())
    }
}

impl Game for Position {
    type Move = Move;

    fn seats(&self) -> u8 {
        2
    }

    #[inline]
    fn status(&self) -> Status {
        self.ending.map_or(Status::ToMove(self.mover.seat()), Status::Over)
    }

    #[inline]
    fn legal_moves(&self, out: &mut Vec<Move>) {
        out.clear();
        self.for_each_move(|m| out.push(m));
    }

    #[inline(always)]
    fn play(&mut self, m: Move) -> Result<(), MoveError> {
        match m {
            Move::Drop(column) if self.try_standard_drop(column) => Ok(()),
            _ => self.check_and_play(m),
        }
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        notation::read_move(self, text, &Default::default())
    }

    fn fen(&self) -> String {
        notation::fen::write(self)
    }

    fn draws_by_repetition(&self) -> bool {
        self.rules.variant() == Variant::PopOut
    }

    fn perft(&self, depth: u32) -> u64 {
        let mut count = 0;
        match depth {
            0 => count = 1,
            1 if self.rules.variant() == Variant::Classic && self.ending.is_none() => {
                count = self.playable().count_ones().into();
            }
            1 => self.for_each_move(|_| count += 1),
            _ => self.for_each_move(|m| count += self.after(m).perft(depth - 1)),
        }
        count
    }
}
