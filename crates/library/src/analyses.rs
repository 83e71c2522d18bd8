//! The analysis boards that a person has changed. They are kept among the games.

use starboard_catalog::Record;

use crate::database::{now, rows};
use crate::entry::{Scoreline, new_uid};
use crate::games::{self, Draft};
use crate::{Error, Library, Shelf, Ticket};

impl Library {
    /// Stores an analysis in place of the version that `ticket` stands for. With no ticket, or if
    /// another copy of the program has changed that version, it is stored as a new one.
    pub fn store_analysis(&self, ticket: Option<Ticket>, record: &Record) -> Result<Ticket, Error> {
        self.write(|db| {
            let query = "SELECT uid FROM games WHERE id = ?1 AND revision = ?2";
            let version = (ticket.map(|it| it.id), ticket.map(|it| it.revision));
            let uid = rows(db, query, version, |row| row.get(0))?.pop().unwrap_or_else(new_uid);
            let draft = Draft {
                uid: &uid,
                shelf: Shelf::Analysis,
                updated: now(),
                scoreline: &Scoreline { outcome: None, ..Scoreline::of(record) },
                record: Some(record),
                progress: None,
                fingerprint: None,
            };
            games::put(db, &draft)
        })
    }
}
