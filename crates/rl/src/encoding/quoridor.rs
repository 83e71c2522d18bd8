use starboard_catalog::AnyPosition;
use starboard_game::{Game, Seat};
use starboard_quoridor::{Move, Orientation, Position, Size, Square, Wall};

use super::{Concrete, Encoded, Mirror, Version, column_permutation};
use crate::ActionSet;

const WAYS: [Orientation; 2] = [Orientation::Horizontal, Orientation::Vertical];

/// How the board is turned for a viewer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    Upright,
    /// The ranks are reversed and the files are not, so both pawns start alike at any width.
    Flipped,
    /// Turned by so many right angles. Among four that keeps the next player on the left.
    Rotated(u8),
}

impl View {
    #[inline]
    fn of(position: &Position, seat: Seat, version: Version) -> View {
        if version == Version::V1 || seat == Seat::FIRST {
            View::Upright
        } else if position.seats() == 2 {
            View::Flipped
        } else {
            View::Rotated(seat.index() as u8)
        }
    }

    #[inline]
    fn of_mover(position: &Position, version: Version) -> View {
        View::of(position, position.status().to_move().unwrap_or(Seat::FIRST), version)
    }

    /// The view that undoes this one.
    #[inline]
    fn inverse(self) -> View {
        if let View::Rotated(turns) = self { View::Rotated(4 - turns) } else { self }
    }

    /// Where a place on a grid with `ranks` ranks is seen. Only a square grid is rotated.
    #[inline]
    fn place(self, square: Square, ranks: usize) -> Square {
        let file = square.file();
        let rank = square.rank();
        let last = ranks - 1;
        let seen = match self {
            View::Upright => return square,
            View::Flipped => Square::new(file, last - rank),
            View::Rotated(1) => Square::new(last - rank, file),
            View::Rotated(2) => Square::new(last - file, last - rank),
            View::Rotated(_) => Square::new(rank, last - file),
        };
        seen.unwrap_or(square)
    }

    #[inline]
    fn wall(self, wall: Wall, size: Size) -> Wall {
        let is_sideways = matches!(self, View::Rotated(1 | 3));
        let way = if is_sideways { wall.orientation().turned() } else { wall.orientation() };
        Wall::new(self.place(wall.square(), size.height() - 1), way)
    }

    #[inline]
    fn turn(self, m: Move, size: Size) -> Move {
        match m {
            Move::Pawn(square) => Move::Pawn(self.place(square, size.height())),
            Move::Wall(wall) => Move::Wall(self.wall(wall, size)),
            Move::Pass => Move::Pass,
        }
    }
}

/// The action of a move as it is seen.
#[inline]
fn number(m: Move, size: Size) -> usize {
    let squares = size.width() * size.height();
    let files = size.width() - 1;
    let walls = files * (size.height() - 1);
    match m {
        Move::Pawn(square) => size.width() * square.rank() + square.file(),
        Move::Wall(wall) => {
            let first = squares + walls * usize::from(wall.orientation() == WAYS[1]);
            first + files * wall.square().rank() + wall.square().file()
        }
        Move::Pass => squares + 2 * walls,
    }
}

/// The move of an action, as it is seen.
#[inline(always)]
fn numbered(action: usize, size: Size) -> Option<Move> {
    let width = size.width();
    let Some(wall) = action.checked_sub(width * size.height()) else {
        return Square::new(action % width, action / width).map(Move::Pawn);
    };
    let files = width - 1;
    let walls = files * (size.height() - 1);
    if wall >= 2 * walls {
        return (wall == 2 * walls).then_some(Move::Pass);
    }
    let way = usize::from(wall >= walls);
    let place = wall - way * walls;
    Some(Move::Wall(Wall::new(Square::new(place % files, place / files)?, WAYS[way])))
}

impl Encoded for Position {
    #[inline]
    fn actions(&self) -> usize {
        number(Move::Pass, self.rules().size()) + 1
    }

    #[inline]
    fn action(&self, m: Move, version: Version) -> usize {
        let size = self.rules().size();
        number(View::of_mover(self, version).turn(m, size), size)
    }

    #[inline(always)]
    fn move_of(&self, action: usize, version: Version) -> Option<Move> {
        let size = self.rules().size();
        match View::of_mover(self, version) {
            // A constant size turns the divisions into multiplications.
            View::Upright if size == Size::STANDARD => numbered(action, Size::STANDARD),
            view => Some(view.inverse().turn(numbered(action, size)?, size)),
        }
    }

    #[inline(always)]
    fn legal_actions(&self, version: Version) -> ActionSet {
        let size = self.rules().size();
        match View::of_mover(self, version) {
            View::Upright if size == Size::STANDARD => legal_by_ranks(self, Size::STANDARD, false),
            View::Flipped if size == Size::STANDARD => legal_by_ranks(self, Size::STANDARD, true),
            view => legal_in_any_view(self, view),
        }
    }

    #[inline]
    fn shape(&self) -> [usize; 3] {
        let size = self.rules().size();
        [size.height(), size.width(), 3 + 2 * usize::from(self.seats())]
    }

    #[inline]
    fn observe(&self, seat: Seat, version: Version, out: &mut [u8]) {
        let size = self.rules().size();
        match View::of(self, seat, version) {
            view if self.seats() > 2 => observe::<11>(self, seat, view, size, out),
            View::Upright if size == Size::STANDARD => {
                observe::<7>(self, seat, View::Upright, Size::STANDARD, out);
            }
            View::Flipped if size == Size::STANDARD => {
                observe::<7>(self, seat, View::Flipped, Size::STANDARD, out);
            }
            view => observe::<7>(self, seat, view, size, out),
        }
    }

    #[inline]
    fn play_legal(&mut self, m: Move) {
        self.play_unchecked(m);
    }

    /// Among four, a mirror would reverse the order of play.
    fn mirror(&self) -> Option<Mirror> {
        if self.seats() > 2 {
            return None;
        }
        let size = self.rules().size();
        let last = size.width() - 1;
        // A wall is drawn on the left of the two files that it touches, so never on the last.
        let source = |file: usize, plane: usize| match plane {
            0 | 1 if file == last => last,
            0 | 1 => last - 1 - file,
            _ => last - file,
        };
        let moves = (0..self.actions()).filter_map(|action| numbered(action, size));
        Some(Mirror {
            observation: column_permutation(self.shape(), source),
            actions: moves.map(|m| number(m.mirrored(size), size)).collect(),
        })
    }
}

#[inline(never)]
fn legal_in_any_view(position: &Position, view: View) -> ActionSet {
    let size = position.rules().size();
    let by_ranks = legal_by_ranks(position, size, view == View::Flipped);
    let View::Rotated(_) = view else { return by_ranks };
    let moves = by_ranks.iter().filter_map(|action| numbered(action, size));
    moves.map(|m| number(view.turn(m, size), size)).collect()
}

/// Copies the legal moves from their bitboards a rank at a time. It is always inlined, so that a
/// constant `size` unrolls it.
#[inline(always)]
fn legal_by_ranks(position: &Position, size: Size, is_flipped: bool) -> ActionSet {
    let moves = position.move_set();
    let row_of = |rank: usize, ranks: usize| if is_flipped { ranks - 1 - rank } else { rank };
    let mut legal = ActionSet::default();
    for rank in 0..size.height() {
        let first = size.width() * row_of(rank, size.height());
        legal.insert_bits(first, moves.pawn_files(rank).into());
    }
    if moves.has_walls() {
        let files = size.width() - 1;
        let ranks = size.height() - 1;
        for (index, way) in WAYS.into_iter().enumerate() {
            let mut walls = 0;
            for rank in 0..ranks {
                walls |= u64::from(moves.wall_files(way, rank)) << (files * row_of(rank, ranks));
            }
            legal.insert_bits(size.width() * size.height() + index * files * ranks, walls);
        }
    }
    if moves.has_pass() {
        legal.insert(number(Move::Pass, size));
    }
    legal
}

/// Fills `out` with copies of the first `PLANES` bytes of `cell`, sixteen bytes at a time.
#[inline(always)]
fn fill_cells<const PLANES: usize>(out: &mut [u8], cell: u128) {
    let two_cells = (cell | cell << (8 * PLANES)).to_le_bytes();
    let mut start = 0;
    while let Some(wide) = out[start..].first_chunk_mut() {
        *wide = two_cells;
        start += 16 / PLANES * PLANES;
    }
    for rest in out[start..].chunks_exact_mut(PLANES) {
        rest.copy_from_slice(&two_cells[..PLANES]);
    }
}

/// It is always inlined, so that a constant `view` and `size` leave little arithmetic.
#[inline(always)]
fn observe<const PLANES: usize>(
    position: &Position,
    viewer: Seat,
    view: View,
    size: Size,
    out: &mut [u8],
) {
    let in_turn = std::iter::successors(Some(viewer), |seat| Some(seat.next(position.seats())));
    let pawn_planes = (3..PLANES).step_by(2).zip(in_turn);

    let mut everywhere = 0;
    for (plane, seat) in pawn_planes.clone() {
        everywhere |= u128::from(position.walls_left(seat).min(i8::MAX as u8)) << (8 * (plane + 1));
    }
    let out = &mut out[..size.width() * size.height() * PLANES];
    fill_cells::<PLANES>(out, everywhere);

    let (cells, _) = out.as_chunks_mut::<PLANES>();
    let at = |seen: Square| size.width() * seen.rank() + seen.file();
    for wall in position.walls() {
        let seen = view.wall(wall, size);
        cells[at(seen.square())][usize::from(seen.orientation() == WAYS[1])] = 1;
    }
    for square in position.rules().goal_line(viewer) {
        cells[at(view.place(square, size.height()))][2] = 1;
    }
    for (plane, seat) in pawn_planes {
        if let Some(square) = position.pawn(seat) {
            cells[at(view.place(square, size.height()))][plane] = 1;
        }
    }
}

impl Concrete for Position {
    fn wrap(self) -> AnyPosition {
        AnyPosition::Quoridor(self)
    }

    fn unwrap(position: AnyPosition) -> Option<Position> {
        if let AnyPosition::Quoridor(own) = position { Some(own) } else { None }
    }
}
