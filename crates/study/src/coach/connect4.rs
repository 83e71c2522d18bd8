use starboard_catalog::{AnyEngine, AnyMove, AnyPosition, GameKind, Options};
use starboard_connect4::internal::quiet_game;
use starboard_connect4::{Cell, Column, Move, Position, Rules, Side, Variant};
use starboard_game::internal::Rng;
use starboard_game::{Engine, Game as _, History, Level, Limits, Score, Stop};
use starboard_pictures::internal::Target;

use crate::puzzle::Prover;
use crate::{Game, Reason};

/// The drill's replies are this level's, or this often any that does not lose at once.
const DRILL_LEVEL: u8 = 5;
const DRILL_WHIM_PERCENT: u8 = 40;

pub(super) fn is_solvable(position: &Position) -> bool {
    let (rules, size) = (position.rules(), position.rules().size());
    rules == Rules::default()
        || (rules.variant() == Variant::Classic && size.width() * size.height() <= 36)
}

/// The estimate at which the odds are e to 1, as `examples/calibrate.rs` fits it.
pub(super) fn per_logit(position: &Position) -> f32 {
    match position.rules().variant() {
        Variant::PopOut => 20.0,
        Variant::PowerUp => 80.0,
        _ => 30.0,
    }
}

pub(super) fn target(m: Move) -> Option<Target> {
    match m {
        Move::Drop(column) => Some(Target::Column(column.index())),
        Move::Pop(column) => Some(Target::Square(column.index(), 0)),
        _ => None,
    }
}

/// The empty cells that would give `side` a four.
fn threats(position: &Position, side: Side) -> Vec<Cell> {
    let size = position.rules().size();
    let run = |from: Cell, (across, up): (isize, isize)| {
        let at = |far: isize| {
            Cell::new(
                from.column().index().checked_add_signed(far * across)?,
                from.row().checked_add_signed(far * up)?,
            )
        };
        (1..4).take_while(|&far| at(far).and_then(|cell| position.disc(cell)) == Some(side)).count()
    };
    let completes = |cell: Cell| {
        [(1, 0), (0, 1), (1, 1), (1, -1)]
            .into_iter()
            .any(|(x, y)| run(cell, (x, y)) + run(cell, (-x, -y)) >= 3)
    };
    let cells = (0..size.height())
        .flat_map(|row| (0..size.width()).filter_map(move |column| Cell::new(column, row)));
    cells.filter(|&cell| position.disc(cell).is_none() && completes(cell)).collect()
}

fn is_playable(position: &Position, cell: Cell) -> bool {
    position.height(cell.column()) == cell.row()
}

/// Whether `side`, who has just moved, has two threats to play, or one with another on top of it,
/// and the rival has none.
fn has_two_threats(position: &Position, side: Side) -> bool {
    let own = threats(position, side);
    let is_stacked = |cell: Cell| {
        Cell::new(cell.column().index(), cell.row() + 1).is_some_and(|above| own.contains(&above))
    };
    let strength: usize = own
        .iter()
        .filter(|&&cell| is_playable(position, cell))
        .map(|&cell| 1 + usize::from(is_stacked(cell)))
        .sum();
    strength >= 2
        && !threats(position, side.other()).into_iter().any(|cell| is_playable(position, cell))
}

/// For a move after which the rival cannot win at once. Threats mean less once discs can be removed.
pub(super) fn reasons(before: &Position, m: Move, after: &Position) -> Option<Vec<Reason>> {
    let (Move::Drop(column), Variant::Classic) = (m, before.rules().variant()) else { return None };
    let side = Side::from_seat(before.status().to_move()?)?;
    let (rival, landing) = (side.other(), Cell::new(column.index(), before.height(column))?);
    let mut reasons = Vec::from_iter(
        threats(before, rival).contains(&landing).then_some(Reason::Blocks(rival.seat())),
    );
    if has_two_threats(after, side) {
        reasons.push(Reason::TwoThreats);
        return Some(reasons);
    }
    let mut replies = Vec::new();
    after.legal_moves(&mut replies);
    let doubles = |&reply: &Move| {
        let mut next = *after;
        next.play(reply).is_ok() && has_two_threats(&next, rival)
    };
    reasons.extend(
        replies
            .into_iter()
            .find(doubles)
            .map(|reply| Reason::AllowsTwoThreats(rival.seat(), AnyMove::Connect4(reply))),
    );
    let old = threats(before, side);
    for cell in threats(after, side) {
        reasons.extend(match (old.contains(&cell), is_playable(after, cell)) {
            (true, true) => (cell.column() == column).then_some(Reason::GivesUpThreat(cell)),
            (true, false) => None,
            (false, true) => Some(Reason::Threatens(cell)),
            (false, false) => Some(Reason::MakesThreat(cell)),
        });
    }
    Some(reasons)
}

/// The three columns round a move, which is not always the middle one.
pub(super) fn whereabouts(position: &Position, m: Move, options: &Options) -> String {
    let Some(column) = m.column() else { return "no disc needs to move".into() };
    let first = column
        .index()
        .saturating_sub(position.disc_count() as usize % 3)
        .min(position.rules().size().width() - 3);
    let first = first + usize::from(!options.zero_based);
    let deed = match m {
        Move::Pop(_) => "pop a disc in",
        Move::Special(..) => "use a special disc in",
        _ => "look at",
    };
    format!("{deed} columns {first} to {}", first + 2)
}

/// A random game until someone has a win, and then best play until that is `moves` away.
pub(super) fn sketch(
    rules: Rules,
    moves: u32,
    rng: &mut Rng,
    prover: &mut Prover,
) -> Option<AnyPosition> {
    let (cells, wanted) = (rules.size().width() * rules.size().height(), 2 * moves - 1);
    // The solver is quick only with at most about 30 cells empty.
    let fewest = cells.saturating_sub(29);
    let spare = (cells - fewest).saturating_sub(wanted as usize).clamp(1, 12);
    let mut position = AnyPosition::Connect4(
        *quiet_game(rules, fewest + rng.below(spare), rng.next_u64()).position(),
    );
    loop {
        match prover.best(&position, wanted)? {
            (_, Score::Win(plies)) if plies == wanted => return Some(position),
            (m, Score::Win(plies) | Score::Loss(plies)) if plies > wanted => {
                position.play(m).ok()?
            }
            _ => return None,
        }
    }
}

/// The empty board, or one where Red has begun off the centre, so that Yellow has a result to keep.
pub(crate) fn drill_start(rng: &mut Rng) -> Game {
    let mut game = History::new(GameKind::Connect4.start());
    let first =
        rng.pick(&[0, 1, 2, 2, 4, 4, 5, 6]).filter(|_| rng.chance(50)).and_then(Column::from_index);
    first.map(|column| game.play(AnyMove::Connect4(Move::Drop(column))));
    game
}

pub(crate) fn drill_reply(game: &Game, rng: &mut Rng) -> Option<AnyMove> {
    let mut safe = game.legal_moves();
    safe.retain(|&m| {
        !super::reasons(game.position(), m)
            .iter()
            .any(|it| matches!(it, Reason::LetsWin(..) | Reason::AllowsTwoThreats(..)))
    });
    rng.pick(&safe).filter(|_| rng.chance(DRILL_WHIM_PERCENT)).or_else(|| {
        let mut engine = AnyEngine::new(GameKind::Connect4, Level::new(DRILL_LEVEL), 16);
        engine.new_game(rng.next_u64());
        engine.go(game, &Limits::default(), &Stop::new(), &mut |_| {}).best()
    })
}
