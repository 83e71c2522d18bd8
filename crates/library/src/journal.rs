//! The log of recent events.

use rusqlite::{Connection, params};
use serde::Serialize;
use starboard_game::internal::printable;

use crate::database::{local, now, rows};
use crate::{Error, Library};

const MOST_EVENTS: i64 = 2000;
const LONGEST_EVENT: usize = 400;

/// One event. Its keys are a contract.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Logged {
    /// The local date and time.
    pub time: String,
    /// What happened, safe to print.
    pub text: String,
}

impl Library {
    /// Adds events to the log, and lets the oldest go.
    pub fn log(&self, news: &[String]) -> Result<(), Error> {
        self.write(|db| append(db, news))
    }

    /// The log, oldest first.
    pub fn events(&self) -> Result<Vec<Logged>, Error> {
        self.read(|db| {
            rows(db, "SELECT at, text FROM events ORDER BY id", [], |row| {
                let time = local(row.get(0)?).strftime("%Y-%m-%d %H:%M:%S").to_string();
                Ok(Logged { time, text: printable(&row.get::<_, String>(1)?) })
            })
        })
    }
}

pub(crate) fn append(db: &Connection, news: &[String]) -> rusqlite::Result<()> {
    for text in news {
        let text: String = text.chars().take(LONGEST_EVENT).collect();
        db.execute("INSERT INTO events (at, text) VALUES (?1, ?2)", params![now(), text])?;
        db.execute("DELETE FROM events WHERE id <= ?1", [db.last_insert_rowid() - MOST_EVENTS])?;
    }
    Ok(())
}
