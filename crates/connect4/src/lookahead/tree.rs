//! The recursion of the lookahead.

use starboard_game::internal::Budget;
use starboard_game::{Game, History, Score};

use super::evaluate::{Insight, evaluate};
use super::table::{Bound, Entry, Table};
use crate::bitboard::{column_bits, completions};
use crate::{Move, Position, Special};

pub(super) const MAX_DEPTH: u32 = 100;
/// The value of a game already won. Each ply to wait takes 1 off.
const WON: i32 = 30_000;
/// Values beyond this are forced results, and no guess comes near it.
const FORCED: i32 = 20_000;
pub(super) const INFINITE: i32 = WON + 1;
/// The depth of an entry that owes nothing to a guess.
const TO_THE_END: u32 = 255;
/// A drop and four specials in each of nine columns.
const MOST_MOVES: usize = 45;

pub(super) fn to_score(value: i32, proved: bool) -> Score {
    match value {
        FORCED.. => Score::Win((WON - value) as u32),
        _ if value <= -FORCED => Score::Loss((WON + value) as u32),
        0 if proved => Score::Draw,
        _ => Score::Estimate(value),
    }
}

/// How likely a move is to be good, before any search: central drops come first.
pub(crate) fn plausibility(position: &Position, m: Move) -> i32 {
    let width = position.rules().size().width() as i32;
    let off_centre = m.column().map_or(0, |column| (2 * column.index() as i32 + 1 - width).abs());
    let kind = if matches!(m, Move::Drop(_)) { 16 } else { 0 };
    kind - off_centre
}

pub(super) struct Tree<'a> {
    game: &'a History<Position>,
    /// Whether a position of the game so far would be a draw if it came again.
    repetition_looms: bool,
    insight: Insight,
    table: Table,
    budget: Option<Budget<'a>>,
    /// The last move to cause a cut-off at each ply.
    killers: [Option<Move>; MAX_DEPTH as usize + 1],
    nodes: u64,
    guesses: u64,
}

impl<'a> Tree<'a> {
    pub(super) fn new(game: &'a History<Position>, insight: Insight, table_bytes: usize) -> Self {
        Tree {
            game,
            repetition_looms: game.positions().iter().any(|seen| game.repetitions(seen) >= 2),
            insight,
            table: Table::new(table_bytes),
            budget: None,
            killers: [None; MAX_DEPTH as usize + 1],
            nodes: 0,
            guesses: 0,
        }
    }

    /// Gets ready for a pass, which `budget` may cut short.
    pub(super) fn prepare(&mut self, budget: Option<Budget<'a>>) {
        self.budget = budget;
        self.table.grow_for(self.nodes);
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How often a value has rested on the horizon.
    pub(super) fn guesses(&self) -> u64 {
        self.guesses
    }

    /// The value of `m` to the mover of `position`, or `None` if the budget ran out. `ply` counts
    /// from the root to the position after the move.
    pub(super) fn value_of(
        &mut self,
        position: &Position,
        m: Move,
        depth: u32,
        ply: i32,
        (alpha, beta): (i32, i32),
    ) -> Option<i32> {
        let next = position.after(m);
        match next.ending.map(|outcome| outcome.winner()) {
            Some(Some(seat)) if seat == position.mover.seat() => Some(WON - ply),
            Some(Some(_)) => Some(ply - WON),
            Some(None) => Some(0),
            // A shortest win never repeats itself, so only the game's past can spoil one.
            None if self.repetition_looms && self.game.repetitions(&next) >= 2 => Some(0),
            None if next.mover == position.mover => self.search(&next, depth, ply, (alpha, beta)),
            None => Some(-self.search(&next, depth, ply, (-beta, -alpha))?),
        }
    }

    fn search(
        &mut self,
        position: &Position,
        depth: u32,
        ply: i32,
        window: (i32, i32),
    ) -> Option<i32> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(1024) && self.budget.is_some_and(|b| b.is_spent(self.nodes)) {
            return None;
        }
        let may_make_four = !matches!(position.owed, Some(Special::Wall | Special::Bomb));
        if may_make_four && completions(position.of(position.mover)) & position.landings() != 0 {
            return Some(WON - ply - 1);
        }
        let (alpha, beta) = window;
        if alpha >= WON - ply - 1 {
            return Some(WON - ply - 1);
        } else if beta <= ply + 1 - WON {
            return Some(ply + 1 - WON);
        } else if depth == 0 {
            self.guesses += 1;
            return Some(evaluate(position, self.insight));
        }
        let known = self.table.get(position);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth) {
            let value = shift_forced(entry.value, -ply);
            if entry.bound.settles(value, window) {
                self.guesses += u64::from(entry.depth != TO_THE_END);
                return Some(value);
            }
        }
        let guesses = self.guesses;
        let (value, best) =
            self.best_move(position, known.map(|entry| entry.best), depth, ply, window)?;
        let depth = if self.guesses == guesses { TO_THE_END } else { depth };
        let bound = Bound::of(value, window);
        self.table.put(position, Entry { value: shift_forced(value, ply), depth, bound, best });
        Some(value)
    }

    fn best_move(
        &mut self,
        position: &Position,
        hint: Option<Move>,
        depth: u32,
        ply: i32,
        (mut alpha, beta): (i32, i32),
    ) -> Option<(i32, Move)> {
        let must_block = completions(position.of(position.mover.other())) & position.landings();
        let (mut moves, mut count) = ([(0, Move::ClaimDraw); MOST_MOVES], 0);
        position.for_each_move(|m| {
            let blocks = m.column().is_some_and(|column| must_block & column_bits(column) != 0);
            let rank = 256 * i32::from(hint == Some(m))
                + 128 * i32::from(blocks)
                + 64 * i32::from(self.killers[ply as usize] == Some(m));
            moves[count] = (-rank - plausibility(position, m), m);
            count += 1;
        });
        moves[..count].sort_by_key(|&(rank, _)| rank);
        let mut best = (-INFINITE, moves[0].1);
        for (index, &(_, m)) in moves[..count].iter().enumerate() {
            // Later moves need only be shown to be no better, which a null window does cheaply.
            let narrow = if index == 0 { beta } else { alpha + 1 };
            let mut value = self.value_of(position, m, depth - 1, ply + 1, (alpha, narrow))?;
            if value >= narrow && value < beta {
                value = self.value_of(position, m, depth - 1, ply + 1, (alpha, beta))?;
            }
            if value > best.0 {
                best = (value, m);
                alpha = alpha.max(value);
            }
            if value >= beta {
                self.killers[ply as usize] = Some(m);
                break;
            }
        }
        Some(best)
    }

    /// `first`, and the best replies that the table remembers.
    pub(super) fn line(&self, root: &Position, first: Move, depth: u32) -> Vec<Move> {
        let (mut line, mut position) = (vec![first], root.after(first));
        let mut legal = Vec::new();
        while line.len() <= depth as usize && position.ending.is_none() {
            position.legal_moves(&mut legal);
            let winner = |m| position.after(m).ending.and_then(|outcome| outcome.winner());
            let win = legal.iter().copied().find(|&m| winner(m) == Some(position.mover.seat()));
            let Some(m) = win.or(self.table.get(&position).map(|entry| entry.best)) else { break };
            line.push(m);
            position = position.after(m);
        }
        line
    }
}

/// The table counts a forced result's plies from its own position rather than from the root.
fn shift_forced(value: i32, plies: i32) -> i32 {
    if value.abs() >= FORCED { value + value.signum() * plies } else { value }
}
