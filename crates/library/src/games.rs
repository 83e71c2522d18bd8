//! Storing games, and finding them again.

use rusqlite::{Connection, OptionalExtension, Row, params};
use starboard_catalog::{GameKind, Options, Record, Source, pgn};

use crate::database::{now, rows};
use crate::entry::{ID_TAG, Scoreline, new_uid};
use crate::error::damage;
use crate::matching::{Fingerprint, fingerprint};
use crate::{Entry, Error, Library, Progress, Shelf, journal, stats};

/// The version of a stored game that a table last saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    /// The game's number.
    pub id: i64,
    pub(crate) revision: i64,
}

impl Entry {
    /// The right to go on from this version of the game.
    pub fn ticket(&self) -> Ticket {
        Ticket { id: self.id, revision: self.revision }
    }
}

/// A row as it is to be written.
pub(crate) struct Draft<'a> {
    pub(crate) uid: &'a str,
    pub(crate) shelf: Shelf,
    /// Unix milliseconds, by which lists are ordered.
    pub(crate) updated: i64,
    pub(crate) scoreline: &'a Scoreline,
    pub(crate) record: Option<&'a Record>,
    pub(crate) progress: Option<&'a Progress>,
    pub(crate) fingerprint: Option<Fingerprint>,
}

impl Library {
    /// Stores a game in play, with `news` for the log. If another copy of the program has changed it
    /// since `ticket`, this one goes on as a new game, and so both are kept.
    pub fn store(
        &self,
        ticket: Option<Ticket>,
        (record, progress): (&mut Record, &Progress),
        shelf: Shelf,
        news: &[String],
    ) -> Result<Ticket, Error> {
        self.write(|db| {
            let query = "SELECT id, revision FROM games WHERE uid = ?1";
            let found = rows(db, query, [record.tag(ID_TAG)], read_ticket)?.pop();
            let own = found.filter(|&found| Some(found) == ticket);
            let uid =
                record.tag(ID_TAG).filter(|_| own == found).map_or_else(new_uid, String::from);
            record.set_tag(ID_TAG, Some(&uid));
            journal::append(db, news)?;
            let draft = Draft {
                uid: &uid,
                shelf,
                updated: now(),
                scoreline: &Scoreline::of(record),
                record: (shelf != Shelf::Counted).then_some(record),
                progress: Shelf::OPEN.contains(&shelf).then_some(progress),
                fingerprint: Some(fingerprint(record)),
            };
            put(db, &draft)
        })
    }

    /// Brings a stored game's clocks up to date.
    pub fn store_progress(&self, ticket: Ticket, progress: &Progress) -> Result<(), Error> {
        let query = "UPDATE games SET progress = ?3 WHERE id = ?1 AND revision = ?2";
        self.write(|db| db.execute(query, params![ticket.id, ticket.revision, json(progress)?]))
            .map(drop)
    }

    /// The numbers of up to `most` games on `shelves`, latest first, after the first `skip`.
    pub fn ids(&self, shelves: &[Shelf], skip: usize, most: usize) -> Result<Vec<i64>, Error> {
        self.ids_of(None, shelves, skip, most)
    }

    fn ids_of(
        &self,
        kind: Option<GameKind>,
        shelves: &[Shelf],
        skip: usize,
        most: usize,
    ) -> Result<Vec<i64>, Error> {
        self.soundness()?;
        // One shelf at a time comes off the index in order, with no sort of all its games.
        let query = "SELECT updated, id FROM games WHERE shelf = ?1 AND (?2 IS NULL OR kind = ?2)
                     ORDER BY updated DESC, id DESC LIMIT ?3";
        let limit = i64::try_from(skip.saturating_add(most)).unwrap_or(i64::MAX);
        let mut found: Vec<(i64, i64)> = Vec::new();
        for shelf in shelves {
            let wanted = params![shelf.name(), kind.map(GameKind::name), limit];
            found.append(&mut self.read(|db| rows(db, query, wanted, |row| row.try_into()))?);
        }
        found.sort_unstable_by(|a, b| b.cmp(a));
        Ok(found.into_iter().skip(skip).take(most).map(|(_, id)| id).collect())
    }

    /// The game that was last played or stored on one of `shelves`, of `kind` if that is given.
    pub fn latest(
        &self,
        kind: Option<GameKind>,
        shelves: &[Shelf],
    ) -> Result<Option<Entry>, Error> {
        self.ids_of(kind, shelves, 0, 1)?.pop().map(|id| self.game(id)).transpose()
    }

    /// The game with this number, if its moves are kept.
    pub fn game(&self, id: i64) -> Result<Entry, Error> {
        self.read(|db| find(db, id))?.ok_or(Error::NoSuchGame(id))
    }

    /// Drops a game's moves. Its result, if it has one, still counts.
    pub fn delete(&self, id: i64) -> Result<(), Error> {
        let query = "UPDATE games SET shelf = 'counted', pgn = NULL, progress = NULL,
                     revision = revision + 1 WHERE id = ?1 AND pgn IS NOT NULL";
        let was_there = self.write(|db| {
            let was_there = db.execute(query, [id])? > 0;
            journal::append(db, was_there.then(|| format!("Deleted game {id}.")).as_slice())?;
            Ok(was_there)
        })?;
        if was_there { Ok(()) } else { Err(Error::NoSuchGame(id)) }
    }
}

pub(crate) fn find(db: &Connection, id: i64) -> rusqlite::Result<Option<Entry>> {
    let query = "SELECT shelf, kind, pgn, progress, updated, revision FROM games
                 WHERE id = ?1 AND pgn IS NOT NULL";
    let read = |row: &Row| {
        let (shelf, kind, text, progress, updated, revision): (String, String, String, _, _, _) =
            row.try_into()?;
        let (kind, options) = (kind.parse().map_err(damage)?, Options::default());
        let readings = starboard_catalog::read_any(&text, Source::Argument, kind, &options);
        let read_progress = |text: String| serde_json::from_str(&text).map_err(damage);
        Ok(Entry {
            id,
            shelf: Shelf::named(&shelf).ok_or_else(|| damage(shelf))?,
            record: readings.map_err(damage)?.swap_remove(0).record,
            progress: Option::map(progress, read_progress).transpose()?,
            updated,
            revision,
        })
    };
    db.prepare_cached(query)?.query_row([id], read).optional()
}

/// Adds a row, or replaces the one with the same `uid`, and keeps the tallies true.
pub(crate) fn put(db: &Connection, draft: &Draft) -> rusqlite::Result<Ticket> {
    let Draft { uid, shelf, updated, scoreline, record, progress, fingerprint } = *draft;
    let old = "SELECT kind, players, result, assisted FROM games WHERE uid = ?1";
    let old = rows(db, old, [uid], read_scoreline)?.pop();
    old.as_ref().map(|old| stats::count(db, old, -1)).transpose()?;
    stats::count(db, scoreline, 1)?;
    // An upsert would use up a game number with every move.
    let query = match old {
        Some(_) => {
            "UPDATE games SET (shelf, updated, revision, kind, players, result, points, pgn, progress,
             assisted, fingerprint) = (?2, ?3, revision + 1, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
             WHERE uid = ?1 RETURNING id, revision"
        }
        None => {
            "INSERT INTO games (uid, shelf, updated, revision, kind, players, result, points, pgn,
             progress, assisted, fingerprint)
             VALUES (?1, ?2, ?3, 0, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) RETURNING id, revision"
        }
    };
    let values = params![
        uid,
        shelf.name(),
        updated,
        scoreline.kind.name(),
        json(&scoreline.written_players())?,
        scoreline.result(),
        scoreline.overall_points(),
        record.map(pgn::write),
        progress.map(json).transpose()?,
        scoreline.is_assisted,
        fingerprint,
    ];
    rows(db, query, values, read_ticket)?.pop().ok_or_else(|| damage("no row was written"))
}

/// From a row that begins with `kind`, `players`, `result` and `assisted`.
pub(crate) fn read_scoreline(row: &Row) -> rusqlite::Result<Scoreline> {
    let (kind, players, result, assisted): (String, String, String, bool) = row.try_into()?;
    let players: Vec<String> = serde_json::from_str(&players).map_err(damage)?;
    Scoreline::read(&kind, &players, &result, assisted).ok_or_else(|| damage(result))
}

fn read_ticket(row: &Row) -> rusqlite::Result<Ticket> {
    Ok(Ticket { id: row.get(0)?, revision: row.get(1)? })
}

fn json(value: &impl serde::Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(damage)
}
