use starboard_catalog::AnyPosition;
use starboard_connect4::{Column, Move, Position, Side, Size, Special, Variant};
use starboard_game::{Game, Seat};

use super::{Concrete, Encoded, Mirror, Version, column_permutation};
use crate::ActionSet;

fn index(special: Special) -> usize {
    Special::ALL.iter().position(|&other| other == special).unwrap_or(0)
}

impl Encoded for Position {
    #[inline]
    fn actions(&self) -> usize {
        let width = self.rules().size().width();
        match self.rules().variant() {
            Variant::PopOut => 2 * width + 1,
            Variant::PowerUp => 6 * width,
            Variant::Classic => width,
        }
    }

    #[inline]
    fn action(&self, m: Move, _: Version) -> usize {
        let width = self.rules().size().width();
        match m {
            Move::Drop(column) => column.index(),
            Move::Pop(column) => width + column.index(),
            Move::Special(special, column) => (2 + index(special)) * width + column.index(),
            Move::ClaimDraw => 2 * width,
        }
    }

    #[inline(always)]
    fn move_of(&self, action: usize, _: Version) -> Option<Move> {
        let width = self.rules().size().width();
        if action < width {
            return Column::from_index(action).map(Move::Drop);
        }
        if action >= self.actions() {
            return None;
        }
        let column = Column::from_index(action % width)?;
        Some(match action / width {
            1 => Move::Pop(column),
            _ if self.rules().variant() == Variant::PopOut => Move::ClaimDraw,
            kind => Move::Special(Special::ALL[kind - 2], column),
        })
    }

    #[inline(always)]
    fn legal_actions(&self, _: Version) -> ActionSet {
        let rules = self.rules();
        ActionSet::from_bits(if self.status().to_move().is_none() {
            0
        } else if rules.variant() != Variant::Classic {
            legal_by_moves(self)
        } else if rules.size() == Size::STANDARD {
            open_columns(self, Size::STANDARD)
        } else {
            open_columns(self, rules.size())
        })
    }

    #[inline]
    fn shape(&self) -> [usize; 3] {
        let size = self.rules().size();
        let planes = if self.rules().variant() == Variant::PowerUp { 13 } else { 2 };
        [size.height(), size.width(), planes]
    }

    #[inline(always)]
    fn observe(&self, seat: Seat, _: Version, out: &mut [u8]) {
        let own = Side::from_seat(seat).unwrap_or(Side::Red);
        let size = self.rules().size();
        if size == Size::STANDARD && self.rules().variant() != Variant::PowerUp {
            observe_by_rows(self, own, Size::STANDARD, out);
        } else {
            observe_any_board(self, own, out);
        }
    }

    fn mirror(&self) -> Option<Mirror> {
        let width = self.rules().size().width();
        // The actions come in runs of one for each column, and PopOut's claim follows them alone.
        let in_runs = self.actions() / width * width;
        let reflected = |action: usize| action - action % width + (width - 1 - action % width);
        Some(Mirror {
            observation: column_permutation(self.shape(), |column, _| width - 1 - column),
            actions: (0..in_runs).map(reflected).chain(in_runs..self.actions()).collect(),
        })
    }
}

/// A bit for each legal action. No board has more than 54.
#[inline(never)]
fn legal_by_moves(position: &Position) -> u64 {
    let mut moves = Vec::with_capacity(position.actions());
    position.legal_moves(&mut moves);
    moves.into_iter().fold(0, |all, m| all | 1 << position.action(m, Version::V1))
}

/// A bit for each column that is not full. It is always inlined, for the sake of a constant `size`.
#[inline(always)]
fn open_columns(position: &Position, size: Size) -> u64 {
    let top = size.height() - 1;
    let full = position.row_of(Side::Red, top) | position.row_of(Side::Yellow, top);
    !u64::from(full) & ((1 << size.width()) - 1)
}

#[inline(never)]
fn observe_any_board(position: &Position, own: Side, out: &mut [u8]) {
    let size = position.rules().size();
    if position.rules().variant() == Variant::PowerUp || size.width() > 8 {
        observe_by_cells(position, own, out);
    } else {
        observe_by_rows(position, own, size, out);
    }
}

/// Two planes of up to eight columns. Each column of each side is put in the byte where a row has
/// its cell, and a row is then one bit of every byte. It is always inlined, so that a constant `size`
/// unrolls it.
#[inline(always)]
fn observe_by_rows(position: &Position, own: Side, size: Size, out: &mut [u8]) {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    let mut halves = [0_u64; 2];
    for index in 0..size.width() {
        for (plane, side) in [own, own.other()].into_iter().enumerate() {
            let discs = Column::from_index(index).map_or(0, |it| position.column_of(side, it));
            halves[index / 4] |= u64::from(discs) << (16 * (index % 4) + 8 * plane);
        }
    }
    let row_len = 2 * size.width();
    let out = &mut out[..row_len * size.height()];
    for from_top in 0..size.height() {
        let row = size.height() - 1 - from_top;
        let cells = halves.map(|half| (half >> row & LOW_BITS).to_le_bytes());
        out[from_top * row_len..][..row_len].copy_from_slice(&cells.as_flattened()[..row_len]);
    }
}

fn observe_by_cells(position: &Position, own: Side, out: &mut [u8]) {
    let [rows, columns, planes] = position.shape();
    let sides = [own, own.other()];
    let mut everywhere = [0; 13];
    for (rival, side) in sides.into_iter().enumerate() {
        for special in position.specials(side) {
            everywhere[2 + 4 * rival + index(special)] = 1;
        }
    }
    // An anvil is followed by nothing, so it has no plane here.
    if let Some(special) = position.follow_up() {
        everywhere[9 + index(special)] = 1;
    }
    if planes == everywhere.len() {
        out.as_chunks_mut().0.fill(everywhere);
    } else {
        out.fill(0);
    }
    for (plane, side) in sides.into_iter().enumerate() {
        for cell in position.cells_of(side) {
            out[((rows - 1 - cell.row()) * columns + cell.column().index()) * planes + plane] = 1;
        }
    }
}

impl Concrete for Position {
    fn wrap(self) -> AnyPosition {
        AnyPosition::Connect4(self)
    }

    fn unwrap(position: AnyPosition) -> Option<Position> {
        if let AnyPosition::Connect4(own) = position { Some(own) } else { None }
    }
}
