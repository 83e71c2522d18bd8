//! A guess at a position's worth. The weights are by judgement: 100 is a threat that should win.

use crate::bitboard::{self, Cells, completions, starts};
use crate::{Position, Side, Special, Variant};

/// How much a player understands of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Insight {
    /// Builds and blocks rows and columns, and gives diagonals no thought until they are three.
    Rows,
    /// Counts every line that is still open.
    Lines,
    /// Also knows whose threats will win when the board fills up.
    Parity,
}

const OPEN_LINE: i32 = 2;
const LINE_OF_TWO: i32 = 5;
const THREAT: i32 = 24;
const THREAT_ON_OWN_ROW: i32 = 70;
const THREAT_ON_THREAT: i32 = 120;

/// The worth of an unfinished position to its mover.
pub(super) fn evaluate(position: &Position, insight: Insight) -> i32 {
    let threats = [Side::Red, Side::Yellow].map(|side| completions(position.of(side)));
    let assets = |side: Side| {
        let (own, other) = (threats[side as usize], threats[side.other() as usize]);
        lines(position, side, insight)
            + waiting_threats(position, side, own & !(other << 1), insight)
            + position.specials(side).map(worth_in_hand).sum::<i32>()
    };
    assets(position.mover) - assets(position.mover.other())
}

fn lines(position: &Position, side: Side, insight: Insight) -> i32 {
    let own = position.of(side);
    let room = bitboard::whole_board(position.rules().size()) & !position.of(side.other());
    let along = |step: u32| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|cell| own >> (cell * step));
        let two = (a & b) | (c & d) | ((a | b) & (c | d));
        let open = starts(room, step);
        OPEN_LINE * open.count_ones() as i32 + LINE_OF_TWO * (open & two).count_ones() as i32
    };
    let [up, across, falling, rising] = u128::DIRECTIONS;
    match insight {
        Insight::Rows => along(up) + along(across),
        // A column is easily blocked.
        _ => along(up) / 2 + along(across) + along(falling) + along(rising),
    }
}

fn waiting_threats(position: &Position, side: Side, threats: u128, insight: Insight) -> i32 {
    let size = position.rules().size();
    let empty = bitboard::whole_board(size) & !position.occupied();
    let waiting = threats & empty & !position.landings();
    let count = |set: u128| set.count_ones() as i32;
    let mut worth = THREAT * count(waiting);
    if insight == Insight::Parity {
        worth += THREAT_ON_THREAT * count(waiting & (threats & empty) << 1);
        // If both sides only follow each other up the columns, the one who began gets the odd rows.
        if position.rules().variant() == Variant::Classic && size.height().is_multiple_of(2) {
            let began = (side == position.mover) == position.disc_count().is_multiple_of(2);
            let own_rows = bitboard::bottom_row(size) * if began { 0x55 } else { 0xAA };
            worth += THREAT_ON_OWN_ROW * count(waiting & own_rows);
        }
    }
    worth
}

fn worth_in_hand(special: Special) -> i32 {
    match special {
        Special::Double => 150,
        Special::Anvil | Special::Bomb => 60,
        Special::Wall => 50,
    }
}
