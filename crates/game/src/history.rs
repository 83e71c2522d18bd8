use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Game, MoveError, Outcome, Reason, Status};

/// The most plies that one game may have.
pub const MAX_PLIES: usize = 100_000;

/// The draws that depend on a game's past rather than on its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrawRules {
    /// Whether a third occurrence is a draw, in games that have that rule. On by default.
    pub repetition: bool,
    /// The game is a draw once it has this many plies.
    pub max_plies: Option<usize>,
}

impl Default for DrawRules {
    fn default() -> DrawRules {
        DrawRules { repetition: true, max_plies: None }
    }
}

/// A starting position and the moves played from it, with undo and [`DrawRules`].
#[derive(Clone, Debug)]
pub struct History<G: Game> {
    /// The start, and the position after each move.
    positions: Vec<G>,
    moves: Vec<G::Move>,
    /// Left empty where repetition does not count.
    occurrences: FxHashMap<G, u32>,
    draw_rules: DrawRules,
}

impl<G: Game> History<G> {
    /// A game that begins at `start`, under the default draw rules.
    pub fn new(start: G) -> History<G> {
        let mut history = History {
            positions: Vec::new(),
            moves: Vec::new(),
            occurrences: FxHashMap::default(),
            draw_rules: DrawRules::default(),
        };
        history.arrive_at(start);
        history
    }

    /// The same game under other draw rules.
    #[must_use]
    pub fn with_draw_rules(mut self, draw_rules: DrawRules) -> History<G> {
        if std::mem::replace(&mut self.draw_rules, draw_rules).repetition != draw_rules.repetition {
            self.occurrences.clear();
            std::mem::take(&mut self.positions).into_iter().for_each(|it| self.arrive_at(it));
        }
        self
    }

    /// The draw rules in force.
    pub fn draw_rules(&self) -> DrawRules {
        self.draw_rules
    }

    /// The position before the first move.
    pub fn start(&self) -> &G {
        &self.positions[0]
    }

    /// The position now.
    pub fn position(&self) -> &G {
        &self.positions[self.moves.len()]
    }

    /// The start, then the position after each move.
    pub fn positions(&self) -> &[G] {
        &self.positions
    }

    /// The number that a list of these moves gives to the next one. It is 1 at the start, and grows
    /// each time that the turn comes round to an earlier seat.
    pub fn round(&self) -> usize {
        let seats: Vec<_> = self.positions.iter().filter_map(|it| it.status().to_move()).collect();
        1 + seats.windows(2).filter(|pair| pair[1] < pair[0]).count()
    }

    /// The moves so far.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// The position's own status, unless a draw rule has ended the game.
    pub fn status(&self) -> Status {
        let status = self.position().status();
        match status {
            Status::ToMove(_) if self.repetitions(self.position()) >= 3 => {
                Status::Over(Outcome::draw(Reason::Repetition))
            }
            Status::ToMove(_) if self.plies_left() == 0 => {
                Status::Over(Outcome::draw(Reason::PlyLimit))
            }
            _ => status,
        }
    }

    /// The plies that may still be played before the game is drawn by its length.
    pub fn plies_left(&self) -> usize {
        let limit = self.draw_rules.max_plies.map_or(MAX_PLIES, |plies| plies.min(MAX_PLIES));
        limit.saturating_sub(self.moves.len())
    }

    /// How often `position` has occurred, or 0 where repetition does not count.
    pub fn repetitions(&self, position: &G) -> u32 {
        self.occurrences.get(position).copied().unwrap_or(0)
    }

    /// The legal moves, of which there are none once a draw rule has ended the game.
    pub fn legal_moves(&self) -> Vec<G::Move> {
        let mut moves = Vec::new();
        if self.status().to_move().is_some() {
            self.position().legal_moves(&mut moves);
        }
        moves
    }

    /// Plays a move in a live game, which a draw rule ends.
    pub fn play(&mut self, m: G::Move) -> Result<(), MoveError> {
        match self.status() {
            Status::ToMove(_) => self.replay(m),
            Status::Over(_) => Err(MoveError::game_over()),
        }
    }

    /// Plays a move from a record, whose players may have gone on past a draw rule.
    pub fn replay(&mut self, m: G::Move) -> Result<(), MoveError> {
        if self.moves.len() >= MAX_PLIES {
            return Err(MoveError::illegal("a game may have at most 100,000 plies"));
        }
        let mut next = self.position().clone();
        next.play(m)?;
        self.moves.push(m);
        self.arrive_at(next);
        Ok(())
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<G::Move> {
        let m = self.moves.pop()?;
        let left = self.positions.pop()?;
        if let Some(count) = self.occurrences.get_mut(&left) {
            *count -= 1;
            if *count == 0 {
                self.occurrences.remove(&left);
            }
        }
        Some(m)
    }

    /// Takes back moves until at most `plies` are left.
    pub fn truncate(&mut self, plies: usize) {
        while self.moves.len() > plies {
            self.undo();
        }
    }

    fn arrive_at(&mut self, position: G) {
        if self.draw_rules.repetition && position.draws_by_repetition() {
            *self.occurrences.entry(position.clone()).or_insert(0) += 1;
        }
        self.positions.push(position);
    }
}

/// A history as it is serialised. Its moves are replayed on reading, so they are checked again.
#[derive(Serialize, Deserialize)]
struct Serialised<Position, Moves> {
    start: Position,
    moves: Moves,
    draw_rules: DrawRules,
}

impl<G: Game<Move: Serialize> + Serialize> Serialize for History<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Serialised { start: self.start(), moves: self.moves(), draw_rules: self.draw_rules }
            .serialize(serializer)
    }
}

impl<'de, G: Game<Move: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for History<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<History<G>, D::Error> {
        let read = Serialised::<G, Vec<G::Move>>::deserialize(deserializer)?;
        let mut history = History::new(read.start).with_draw_rules(read.draw_rules);
        for m in read.moves {
            history.replay(m).map_err(serde::de::Error::custom)?;
        }
        Ok(history)
    }
}
