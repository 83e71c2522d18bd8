//! A game as the library holds it.

use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};
use starboard_catalog::{GameKind, Record, Who, pgn, words};
use starboard_game::internal::printable;
use starboard_game::{Game, Outcome, Seat};

use crate::database::{local, now};

/// The tag by which a game is known again in any file.
pub(crate) const ID_TAG: &str = "GameId";

/// Where a game stands in the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    /// It is waiting to be continued.
    Unfinished,
    /// It has ended, and nobody has yet said whether to save it.
    Unanswered,
    /// It is kept.
    Saved,
    /// Only its result is kept.
    Counted,
    /// It is an analysis board, and has no part in the statistics.
    Analysis,
}

impl Shelf {
    const ALL: [Shelf; 5] =
        [Shelf::Unfinished, Shelf::Unanswered, Shelf::Saved, Shelf::Counted, Shelf::Analysis];
    /// The shelves of the games whose moves are kept.
    pub const WITH_MOVES: [Shelf; 3] = [Shelf::Saved, Shelf::Unanswered, Shelf::Unfinished];
    /// The shelves of the games that Continue offers.
    pub const OPEN: [Shelf; 2] = [Shelf::Unfinished, Shelf::Unanswered];

    pub(crate) fn name(self) -> &'static str {
        ["unfinished", "unanswered", "saved", "counted", "analysis"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Shelf> {
        Shelf::ALL.into_iter().find(|shelf| shelf.name() == name)
    }
}

/// What it takes to go on with a game, besides its record.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The seed of the engines' play.
    pub seed: u64,
    /// `--zero-based`
    pub zero_based: bool,
    /// `--white-starts`
    pub white_starts: Option<String>,
    /// How to run the programs that play in it. No imported file can set this.
    pub bots: Vec<serde_json::Value>,
    /// By seat, the milliseconds left on each clock.
    pub clocks: Vec<Option<u64>>,
}

/// A stored game.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its number in this library.
    pub id: i64,
    /// Where it stands.
    pub shelf: Shelf,
    /// The game.
    pub record: Record,
    /// It is there while the game is open.
    pub progress: Option<Progress>,
    pub(crate) updated: i64,
    pub(crate) revision: i64,
}

/// A line of `games list`. Its keys are a contract.
#[derive(Debug, Serialize)]
pub struct Summary {
    /// The game's number.
    pub id: i64,
    /// `connect4` or `quoridor`.
    pub game: &'static str,
    /// As in PGN.
    pub result: String,
    winner: Option<u8>,
    reason: Option<&'static str>,
    players: Vec<Option<String>>,
    /// The moves recorded.
    pub plies: usize,
    /// The local date and time at which it was last changed.
    pub time: String,
    /// Its name, with whatever is unusual in its rules.
    pub title: String,
    /// Who played, safe to print.
    #[serde(skip)]
    pub pairing: String,
    /// How it stands or ended, safe to print.
    #[serde(skip)]
    pub standing: String,
}

impl std::fmt::Display for Summary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Summary { time, title, pairing, result, standing, .. } = self;
        write!(f, "{time}  {result:<7}  {title}, {pairing}: {standing}")
    }
}

impl Summary {
    /// A game that is in no library, as it stands now.
    pub fn of(record: &Record) -> Summary {
        Summary::new(0, record, now())
    }

    fn new(id: i64, record: &Record, updated: i64) -> Summary {
        let (start, players, status) = (record.start(), record.players(), record.status());
        let name = |seat: Seat| {
            players[seat.index()].name().map_or(start.seat_name(seat).into(), |n| printable(&n))
        };
        let standing = match (status.outcome(), status.to_move()) {
            (Some(outcome), _) => words::outcome(outcome, name),
            (_, seat) => format!("{} to move", seat.map(name).unwrap_or_default()),
        };
        Summary {
            id,
            game: start.kind().name(),
            result: pgn::write_result(status.outcome(), start.seats()),
            winner: status.outcome().and_then(Outcome::winner).map(Seat::number),
            reason: status.outcome().map(|outcome| outcome.reason().name()),
            players: players.iter().map(Who::name).collect(),
            plies: record.moves(),
            time: local(updated).strftime("%Y-%m-%d %H:%M").to_string(),
            title: start.title(),
            pairing: Seat::all(start.seats()).map(name).collect::<Vec<_>>().join(" v "),
            standing,
        }
    }
}

impl Entry {
    /// What a list says of it.
    pub fn summary(&self) -> Summary {
        Summary::new(self.id, &self.record, self.updated)
    }
}

/// All that the statistics know of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scoreline {
    pub(crate) kind: GameKind,
    pub(crate) players: Vec<Who>,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) is_assisted: bool,
}

impl Scoreline {
    pub(crate) fn of(record: &Record) -> Scoreline {
        let (kind, outcome) = (record.start().kind(), record.status().outcome());
        Scoreline { kind, players: record.players(), outcome, is_assisted: record.is_assisted() }
    }

    /// From the forms that are stored and exported.
    pub(crate) fn read(
        kind: &str,
        players: &[String],
        result: &str,
        is_assisted: bool,
    ) -> Option<Scoreline> {
        let seats = u8::try_from(players.len()).ok().filter(|seats| matches!(seats, 2 | 4))?;
        let outcome = pgn::read_result(result, None, seats);
        let players = players.iter().map(|who| who.parse().ok()).collect::<Option<_>>()?;
        (outcome.is_some() || result == "*").then_some(Scoreline {
            kind: kind.parse().ok()?,
            players,
            outcome,
            is_assisted,
        })
    }

    pub(crate) fn result(&self) -> String {
        pgn::write_result(self.outcome, self.players.len() as u8)
    }

    pub(crate) fn written_players(&self) -> Vec<String> {
        self.players.iter().map(Who::to_string).collect()
    }

    /// The seat of the one person who faces nothing but engines.
    pub(crate) fn lone_person(&self) -> Option<Seat> {
        let mut people = Seat::all(4).zip(&self.players).filter(|(_, who)| who.is_human());
        people.next().map(|(seat, _)| seat).filter(|_| people.next().is_none())
    }

    /// The lone person's points, if the game counts in the overall figure.
    pub(crate) fn overall_points(&self) -> Option<u8> {
        if self.is_assisted {
            return None;
        }
        self.points(self.lone_person()?)
    }

    /// 2 for a win, 1 for a draw and 0 for a loss.
    pub(crate) fn points(&self, seat: Seat) -> Option<u8> {
        self.outcome
            .map(|outcome| outcome.winner().map_or(1, |winner| 2 * u8::from(winner == seat)))
    }
}

pub(crate) fn new_uid() -> String {
    let half = || RandomState::new().hash_one(std::time::SystemTime::now());
    format!("{:016x}{:016x}", half(), half())
}

/// Marks `record` as a game of its own, begun today.
pub fn new_record_tags(record: &mut Record) {
    record.set_tag("Date", Some(&local(now()).strftime("%Y.%m.%d").to_string()));
    record.set_tag(ID_TAG, Some(&new_uid()));
}
