mod best_play;
mod causes;
mod grid;
mod pairing;

use starboard_catalog::{AnyMove, Options};
use starboard_connect4::{Cell, Move, Position, Rules, Side, Variant};
use starboard_figures::{Target, Threat};
use starboard_game::{Game as _, Outcome};

pub(crate) use self::best_play::{forcing_move, obvious_move};
pub(super) use self::causes::{causes, has_threats_of};
use self::grid::{Grid, bit, cells, drop_at, each};
use crate::Reason;

pub(super) fn is_solvable(position: &Position) -> bool {
    let rules = position.rules();
    let size = position.rules().size();
    rules == Rules::default()
        || (rules.variant() == Variant::Classic && size.width() * size.height() <= 36)
}

/// PopOut has more, since its search for proofs takes a share, and a hint should see the first
/// player's win from the start.
pub(super) fn nodes(position: &Position) -> u64 {
    if position.rules().variant() == Variant::PopOut { 500_000 } else { 200_000 }
}

/// The estimate at which the odds are e to 1, as `examples/calibrate.rs` fits it.
pub(super) fn logistic_scale(position: &Position) -> f32 {
    match position.rules().variant() {
        Variant::PopOut => 30.0,
        Variant::PowerUp => 80.0,
        Variant::Classic => 25.0,
    }
}

pub(super) fn target(m: Move) -> Option<Target> {
    match m {
        Move::Drop(column) => Some(Target::Column(column.index())),
        Move::Pop(column) => Some(Target::Square(column.index(), 0)),
        Move::Special(..) | Move::ClaimDraw => None,
    }
}

/// The cell that `m` fills or pops.
pub(super) fn place_of(position: &Position, m: Move) -> Option<Target> {
    let column = m.column()?;
    let row = match m {
        Move::Pop(_) | Move::Special(starboard_connect4::Special::Anvil, _) => 0,
        _ => position.height(column),
    };
    Some(Target::Square(column.index(), row))
}

/// "odd" or "even", by the row counted from 1.
pub(crate) fn parity(cell: Cell) -> &'static str {
    if cell.row().is_multiple_of(2) { "odd" } else { "even" }
}

/// A finished game has none.
pub(super) fn threats(position: &Position) -> Vec<Threat> {
    if position.status().to_move().is_none() {
        return Vec::new();
    }
    let grid = Grid::of(position);
    let of_side = |side: Side| {
        cells(grid.threats(side)).map(move |cell| Threat {
            at: [cell.column().index(), cell.row()],
            seat: side.seat(),
            parity: parity(cell),
        })
    };
    [Side::Red, Side::Yellow].into_iter().flat_map(of_side).collect()
}

/// The position after each legal move.
fn successors(position: &Position) -> impl Iterator<Item = (Move, Position)> + use<> {
    let mut moves = Vec::new();
    position.legal_moves(&mut moves);
    let position = *position;
    moves.into_iter().filter_map(move |m| {
        let mut next = position;
        next.play(m).is_ok().then_some((m, next))
    })
}

/// Whether `side`, who has just moved, has two open threats and wins next whatever the reply. It
/// plays the replies, since under these rules one move may spoil both.
fn wins_by_two_threats(position: &Position, side: Side) -> bool {
    let seat = side.seat();
    let can_win = |next: Position| {
        let is_won = |end: Position| end.status().outcome().and_then(Outcome::winner) == Some(seat);
        next.status().to_move() == Some(seat) && successors(&next).any(|(_, end)| is_won(end))
    };
    position.status().to_move() == Some(side.other().seat())
        && Grid::of(position).open_threats(side).count_ones() >= 2
        && successors(position).all(|(_, next)| can_win(next))
}

/// Once discs can be removed, a threat means little unless it wins at once.
fn reasons_in_variant(after: &Position, side: Side) -> Option<Reason> {
    if wins_by_two_threats(after, side) {
        return Some(Reason::TwoThreats);
    }
    let rival = side.other();
    let (reply, _) = successors(after).find(|(_, next)| wins_by_two_threats(next, rival))?;
    Some(Reason::AllowsTwoThreats(rival.seat(), AnyMove::Connect4(reply)))
}

/// The facts about a move that leads to `next`, in which the rival cannot win at once.
pub(super) fn reasons(position: &Position, m: Move, next: &Position) -> Vec<Reason> {
    let before = Grid::of(position);
    let side = before.mover;
    if position.rules().variant() != Variant::Classic {
        return reasons_in_variant(next, side).into_iter().collect();
    }
    let mut reasons = Vec::new();
    let rival = side.other();
    let landing = before.landing(AnyMove::Connect4(m));
    let after = before.after(landing);
    if before.threats(rival) & landing != 0 {
        reasons.push(Reason::Blocks(rival.seat()));
    }
    if after.unstoppable_threats().is_some() {
        reasons.push(Reason::TwoThreats);
        return reasons;
    }
    let doubling =
        each(after.playable()).find(|&reply| after.after(reply).unstoppable_threats().is_some());
    if let Some(reply) = doubling.and_then(drop_at) {
        reasons.push(Reason::AllowsTwoThreats(rival.seat(), reply));
    }
    for cell in cells(after.threats(side)) {
        let is_old = before.threats(side) & bit(cell) != 0;
        let is_open = after.playable() & bit(cell) != 0;
        reasons.extend(match (is_old, is_open) {
            (true, true) => (bit(cell) == landing << 1).then_some(Reason::GivesUpThreat(cell)),
            (true, false) => None,
            (false, true) => Some(Reason::Threatens(cell)),
            (false, false) => Some(Reason::MakesThreat(cell)),
        });
    }
    reasons
}

/// Names three adjacent columns that include the move's, and not always in the middle.
pub(super) fn location_hint(position: &Position, m: Move, options: &Options) -> String {
    let Some(column) = m.column() else { return "no disc needs to move".into() };
    let first = column
        .index()
        .saturating_sub(position.disc_count() as usize % 3)
        .min(position.rules().size().width() - 3);
    let first = first + usize::from(!options.zero_based);
    let verb = match m {
        Move::Pop(_) => "pop a disc in",
        Move::Special(..) => "use a special disc in",
        _ => "look at",
    };
    format!("{verb} columns {first} to {}", first + 2)
}
