//! What study leaves behind: ratings, and positions to ask again.

use rusqlite::{OptionalExtension, params};
use starboard_catalog::{GameKind, Options, Record, pgn};

use crate::database::{local, now, rows};
use crate::{Error, Library};

/// Something that the player practises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// One game's puzzles.
    Puzzles(GameKind),
    /// Connect Four's openings.
    Drill,
}

impl Topic {
    /// The game that it belongs to.
    pub const fn game(self) -> GameKind {
        match self {
            Topic::Puzzles(game) => game,
            Topic::Drill => GameKind::Connect4,
        }
    }

    /// As it is stored.
    fn name(self) -> String {
        format!("{} {}", self.game(), if self == Topic::Drill { "drill" } else { "puzzles" })
    }
}

/// How the player has done in one topic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// The rating, once there is one.
    pub rating: Option<i32>,
    /// The exercises done at the first try.
    pub solved: u32,
    /// All the exercises.
    pub tried: u32,
}

/// A position to ask again.
#[derive(Clone, Debug)]
pub struct Missed {
    /// The game that leads to it.
    pub record: Record,
    /// The right answers in a row since it was missed.
    pub streak: u32,
}

/// The local year, month and day, and the weekday from 0 for Monday.
pub fn today() -> [u32; 4] {
    let day = local(now());
    [day.year(), day.month().into(), day.day().into(), day.weekday().to_monday_zero_offset().into()]
        .map(|part| part as u32)
}

fn read(kind: GameKind, text: &str) -> Option<Record> {
    starboard_catalog::read(kind, text, &Options::default()).ok().map(|reading| reading.record)
}

impl Library {
    /// The standing in `topic`.
    pub fn standing(&self, topic: Topic) -> Result<Standing, Error> {
        let query = "SELECT rating, solved, tried FROM standings WHERE topic = ?1";
        let read = |row: &rusqlite::Row| {
            Ok(Standing { rating: row.get(0)?, solved: row.get(1)?, tried: row.get(2)? })
        };
        Ok(self
            .read(|db| db.query_row(query, [topic.name()], read).optional())?
            .unwrap_or_default())
    }

    /// Counts one exercise, and sets the rating if one is given.
    pub fn count_exercise(
        &self,
        topic: Topic,
        is_solved: bool,
        rating: Option<i32>,
    ) -> Result<(), Error> {
        let query = "INSERT INTO standings VALUES (?1, ?2, ?3, 1) ON CONFLICT DO UPDATE
                     SET rating = coalesce(?2, rating), solved = solved + ?3, tried = tried + 1";
        self.write(|db| db.execute(query, params![topic.name(), rating, is_solved])).map(drop)
    }

    /// Adds a position that is due at once, unless it is there already.
    pub fn add_missed(&self, topic: Topic, record: &Record) -> Result<(), Error> {
        let query = "INSERT OR IGNORE INTO missed VALUES (?1, ?2, 0, 0)";
        self.write(|db| db.execute(query, [topic.name(), pgn::write(record)])).map(drop)
    }

    /// Has a position asked again once `due` exercises have been tried, or else never.
    pub fn put_off(&self, topic: Topic, missed: &Missed, due: Option<u32>) -> Result<(), Error> {
        let row = params![topic.name(), pgn::write(&missed.record), due, missed.streak];
        self.write(|db| db.execute("REPLACE INTO missed VALUES (?1, ?2, ?3, ?4)", row)).map(drop)
    }

    /// The position that has been due for longest, once `tried` exercises have been.
    pub fn due(&self, topic: Topic, tried: u32) -> Result<Option<Missed>, Error> {
        let query = "SELECT pgn, streak FROM missed WHERE topic = ?1 AND due <= ?2 ORDER BY due, rowid LIMIT 8";
        let due: Vec<(String, u32)> =
            self.read(|db| rows(db, query, params![topic.name(), tried], |row| row.try_into()))?;
        Ok(due
            .into_iter()
            .find_map(|(text, streak)| Some(Missed { record: read(topic.game(), &text)?, streak })))
    }

    /// How many positions are still to be learned.
    pub fn missed(&self, topic: Topic) -> Result<u32, Error> {
        let query = "SELECT count(due) FROM missed WHERE topic = ?1";
        self.read(|db| db.query_row(query, [topic.name()], |row| row.get(0)))
    }
}
