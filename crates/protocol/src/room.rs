//! What everyone in a room may know of it. The server stores this too.

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use starboard_catalog::{Assistance, PlayerKind, Record, pgn};
use starboard_game::{Game, Outcome, Seat};

use crate::{RoomId, Strength, Terms};

/// The same players' games, one round after another. Its lists are by seat in this round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    /// Its name.
    pub id: RoomId,
    /// The game and its clock.
    pub terms: Terms,
    /// Who has sat down. Play begins when every seat is taken.
    pub players: Vec<Option<Player>>,
    /// Counted from 1. A rematch adds one, and moves each player to the next seat.
    pub round: u32,
    /// When this round began, in Unix milliseconds.
    pub began: u64,
    /// This round's moves.
    pub moves: Vec<Ply>,
    /// The milliseconds that each seat has left. With no clock it is empty.
    pub clocks: Vec<u64>,
    /// Whether a move has been taken back in this round.
    pub had_takeback: bool,
    /// What is waiting for an answer.
    pub offer: Option<Offer>,
    /// How this round has ended.
    pub ending: Option<Ending>,
}

/// Whoever has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// The name that they gave.
    pub name: Option<String>,
    /// What they are.
    pub role: PlayerRole,
    /// Their score in this room: 2 for each win, and 1 for each draw.
    pub points: u32,
}

/// What a player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayerRole {
    /// Someone who has not said that they are a bot.
    Person,
    /// A program.
    Bot,
    /// A built-in level, which another player's device runs.
    Level {
        /// How well it plays.
        level: Strength,
        /// That player's seat.
        device: Seat,
    },
}

/// One move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ply {
    /// The move, in the game's own notation.
    #[serde(rename = "move")]
    pub text: String,
    /// The milliseconds that its player had left after it.
    pub left: Option<u64>,
}

/// Something that happens once every player has agreed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// What it is.
    pub kind: OfferKind,
    /// The seats that have agreed, of which the first has asked.
    pub agreed: Vec<Seat>,
}

/// What can be offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OfferKind {
    /// To end the game in a draw.
    Draw,
    /// To go back to before the asker's last move.
    Takeback,
    /// To play another round.
    Rematch,
}

/// How a round has ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// As in PGN. It is `*` for a game that was aborted.
    pub result: String,
    /// As in PGN's `Termination`, or `aborted`.
    pub reason: String,
}

impl Ending {
    /// The ending of a game for `seats` players. With no outcome, it was aborted.
    pub fn new(outcome: Option<Outcome>, seats: u8) -> Ending {
        let reason = outcome.map_or("aborted", |outcome| outcome.reason().name());
        Ending { result: pgn::write_result(outcome, seats), reason: reason.into() }
    }

    /// Whether the game was called off, and has no result.
    pub fn is_aborted(&self) -> bool {
        self.result == "*"
    }
}

impl Player {
    /// The player as a game's record describes them.
    pub fn kind(&self) -> PlayerKind {
        match self.role {
            PlayerRole::Person => PlayerKind::Human(self.name.clone()),
            PlayerRole::Bot => PlayerKind::Program(self.name.clone().unwrap_or("Bot".into())),
            PlayerRole::Level { level, .. } => level.kind(),
        }
    }
}

impl Room {
    /// Its seats, in order of play.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.players.len() as u8)
    }

    /// Whoever has taken `seat`.
    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.players.get(seat.index())?.as_ref()
    }

    /// Whether every seat is taken.
    pub fn is_full(&self) -> bool {
        self.players.iter().all(Option::is_some)
    }

    /// Whether a game is being played.
    pub fn is_playing(&self) -> bool {
        self.is_full() && self.ending.is_none()
    }

    /// The seat whose device moves for `seat`. That is `seat` itself, unless a level has it.
    pub fn device_of(&self, seat: Seat) -> Seat {
        match self.player(seat).map(|player| player.role) {
            Some(PlayerRole::Level { device, .. }) => device,
            _ => seat,
        }
    }

    /// The strength of the built-in engine in `seat`, if the seat has been filled with one.
    pub fn strength_at(&self, seat: Seat) -> Option<Strength> {
        match self.player(seat)?.role {
            PlayerRole::Level { level, .. } => Some(level),
            PlayerRole::Person | PlayerRole::Bot => None,
        }
    }

    /// The index of the seat that the player in `seat` had in the first round. Each rematch moves
    /// the players on, so this is what identifies a player and their secret.
    pub fn first_round_index(&self, seat: Seat) -> usize {
        let seats = self.players.len();
        let rotations = self.round.saturating_sub(1) as usize % seats;
        (seat.index() + seats - rotations) % seats
    }

    /// This round as a record, with every move checked. Each client makes the very same one.
    pub fn record(&self) -> Result<Record, String> {
        let mut game = self.terms.start()?;
        let seats = game.start().seats();
        let clocks = if self.terms.clock.is_some() { self.players.len() } else { 0 };
        let offered = self.offer.as_ref().map(|offer| &offer.agreed[..]);
        let is_a_seat = |seat: &Seat| seat.number() <= seats;
        if self.players.len() != usize::from(seats)
            || self.clocks.len() != clocks
            || offered.is_some_and(|agreed| agreed.is_empty() || !agreed.iter().all(is_a_seat))
            || !self.seats().all(|seat| is_a_seat(&self.device_of(seat)))
        {
            return Err("its seats do not fit its game".into());
        }

        let mut record = Record::of(&game);
        let began = Timestamp::from_millisecond(self.began as i64).unwrap_or_default();
        record.set_tag("Date", Some(&began.strftime("%Y.%m.%d").to_string()));
        record
            .set_tag("GameId", Some(&format!("{}{:08x}{:012x}", self.id, self.round, self.began)));
        let kind =
            |player: &Option<Player>| player.as_ref().map_or(PlayerKind::Human(None), Player::kind);
        record.set_players(&self.players.iter().map(kind).collect::<Vec<_>>());
        record.set_time_controls([self.terms.time(); 4]);
        if self.had_takeback {
            record.assist(Assistance::Undo);
        }
        for ply in &self.moves {
            let m = game.position().parse_move(&ply.text).map_err(|fault| fault.to_string())?;
            game.play(m).map_err(|fault| fault.to_string())?;
            record.push(m, ply.left.map(Duration::from_millis));
        }
        if let Some(ending) = &self.ending
            && game.status().to_move().is_some()
            && let Some(outcome) = pgn::read_result(&ending.result, Some(&ending.reason), seats)
        {
            record.declare(outcome);
        }
        Ok(record)
    }
}
