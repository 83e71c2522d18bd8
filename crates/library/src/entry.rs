//! A game as the library holds it.

use jiff::Zoned;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use starboard_catalog::{GameKind, PlayerKind, Record, pgn, words};
use starboard_game::text::printable;
use starboard_game::{Game, Outcome, Seat};

use crate::database::local;

/// The tag by which a game is known again in any file.
pub const ID_TAG: &str = "GameId";

/// Where a game stands in the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameStatus {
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

impl GameStatus {
    const ALL: [GameStatus; 5] = [
        GameStatus::Unfinished,
        GameStatus::Unanswered,
        GameStatus::Saved,
        GameStatus::Counted,
        GameStatus::Analysis,
    ];
    /// The statuses of the games whose moves are kept.
    pub const WITH_MOVES: [GameStatus; 3] =
        [GameStatus::Saved, GameStatus::Unanswered, GameStatus::Unfinished];
    /// The statuses of the games that Continue offers.
    pub const OPEN: [GameStatus; 2] = [GameStatus::Unfinished, GameStatus::Unanswered];

    pub(crate) fn name(self) -> &'static str {
        ["unfinished", "unanswered", "saved", "counted", "analysis"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<GameStatus> {
        GameStatus::ALL.into_iter().find(|status| status.name() == name)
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
    pub status: GameStatus,
    /// The game.
    pub record: Record,
    /// What it takes to resume the game, while it is open.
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
    pub fn of(record: &Record, now: &Zoned) -> Summary {
        Summary::new(0, record, now)
    }

    fn new(id: i64, record: &Record, updated: &Zoned) -> Summary {
        let start = record.start();
        let players = record.players();
        let status = record.status();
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
            players: players.iter().map(PlayerKind::name).collect(),
            plies: record.moves(),
            time: updated.strftime("%Y-%m-%d %H:%M").to_string(),
            title: start.title(),
            pairing: Seat::all(start.seats()).map(name).collect::<Vec<_>>().join(" v "),
            standing,
        }
    }
}

impl Entry {
    /// What a list says of it, with its time in `zone`.
    pub fn summary(&self, zone: &TimeZone) -> Summary {
        Summary::new(self.id, &self.record, &local(self.updated, zone))
    }
}

/// All that the statistics know of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameResult {
    pub(crate) kind: GameKind,
    pub(crate) players: Vec<PlayerKind>,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) is_assisted: bool,
}

impl GameResult {
    pub(crate) fn of(record: &Record) -> GameResult {
        let kind = record.start().kind();
        let outcome = record.status().outcome();
        GameResult { kind, players: record.players(), outcome, is_assisted: record.is_assisted() }
    }

    /// Parses the forms that are stored and exported.
    pub(crate) fn read(
        kind: &str,
        players: &[String],
        result: &str,
        is_assisted: bool,
    ) -> Option<GameResult> {
        let seats = u8::try_from(players.len()).ok().filter(|seats| matches!(seats, 2 | 4))?;
        let outcome = pgn::read_result(result, None, seats);
        let players = players.iter().map(|player| player.parse().ok()).collect::<Option<_>>()?;
        (outcome.is_some() || result == "*").then_some(GameResult {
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
        self.players.iter().map(PlayerKind::to_string).collect()
    }

    /// The seat of the one person who faces nothing but engines.
    pub(crate) fn sole_human(&self) -> Option<Seat> {
        let mut people = Seat::all(4).zip(&self.players).filter(|(_, player)| player.is_human());
        let (seat, _) = people.next()?;
        people.next().is_none().then_some(seat)
    }

    /// The sole human's points, if the game counts in the overall figure.
    pub(crate) fn overall_points(&self) -> Option<u8> {
        if self.is_assisted {
            return None;
        }
        self.points(self.sole_human()?)
    }

    /// The points of `seat`: 2 for a win, 1 for a draw and 0 for a loss.
    pub(crate) fn points(&self, seat: Seat) -> Option<u8> {
        self.outcome.map(|outcome| outcome.points(seat))
    }
}

/// A random id of 32 hexadecimal digits.
pub(crate) fn new_uid() -> String {
    let half = || getrandom::u64().expect("the system gives random numbers");
    format!("{:016x}{:016x}", half(), half())
}

/// Marks `record` as a game of its own, begun today.
pub fn new_record_tags(record: &mut Record, now: &Zoned) {
    record.set_tag("Date", Some(&now.strftime("%Y.%m.%d").to_string()));
    record.set_tag(ID_TAG, Some(&new_uid()));
}
