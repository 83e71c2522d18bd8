//! Whether an imported game is in the library already, and what is then kept of both copies.

use std::collections::HashMap;

use rusqlite::{Connection, Row, params};
use sha2::{Digest, Sha256};
use starboard_catalog::{Assistance, GameKind, Options, Record, pgn};

use crate::database::{now, rows};
use crate::entry::{ID_TAG, Scoreline, new_uid};
use crate::games::{self, Draft};
use crate::{Entry, Progress, Shelf};

pub(crate) type Fingerprint = [u8; 16];

/// The tags that a review or an export may add to a game.
const ADDED_TAGS: [&str; 3] = [ID_TAG, "Annotator", "PlyCount"];

/// The first half of a text's SHA-256.
pub(crate) fn digest(text: &str) -> u128 {
    Sha256::digest(text)[..16].iter().fold(0, |sum, &byte| sum << 8 | u128::from(byte))
}

/// A hash of the game that stays the same when it is annotated.
pub(crate) fn fingerprint(record: &Record) -> Fingerprint {
    let mut plain = record.without_annotations();
    ADDED_TAGS.iter().for_each(|name| plain.set_tag(name, None));
    plain.clear_assistance();
    digest(&pgn::write(&plain)).to_be_bytes()
}

/// Gives up to `most` games from before there were fingerprints theirs. Returns how many.
pub(crate) fn fill_fingerprints(db: &Connection, most: usize) -> rusqlite::Result<usize> {
    let query = "SELECT id FROM games WHERE fingerprint IS NULL AND pgn IS NOT NULL
                 AND shelf != 'analysis' LIMIT ?1";
    let ids: Vec<i64> = rows(db, query, [most as i64], |row| row.get(0))?;
    for &id in &ids {
        let hash = games::find(db, id)?.map(|entry| fingerprint(&entry.record));
        db.execute("UPDATE games SET fingerprint = ?2 WHERE id = ?1", params![id, hash])?;
    }
    Ok(ids.len())
}

/// A game from a file.
pub(crate) struct Arrival {
    pub(crate) record: Record,
    pub(crate) shelf: Shelf,
    /// Whether its file says which games were assisted. Otherwise a set-up position shows that.
    pub(crate) is_labelled: bool,
}

/// What became of an [`Arrival`].
pub(crate) enum Fate {
    /// It is new, or has moves that the library lacked.
    Added,
    /// It brought new comments, variations or tags to a stored game.
    Updated,
    Known,
    /// It and the stored game together would be past a game's limits, so neither was changed.
    TooLarge,
}

/// A row that may be the same game.
struct Candidate {
    scoreline: Scoreline,
    id: i64,
    uid: String,
}

fn candidate(
    db: &Connection,
    condition: &str,
    parameters: impl rusqlite::Params,
) -> rusqlite::Result<Option<Candidate>> {
    let query =
        format!("SELECT kind, players, result, assisted, id, uid FROM games WHERE {condition}");
    let read = |row: &Row| {
        Ok(Candidate { scoreline: games::read_scoreline(row)?, id: row.get(4)?, uid: row.get(5)? })
    };
    Ok(rows(db, &query, parameters, read)?.pop())
}

/// Matches the games of one file with those in the library.
#[derive(Default)]
pub(crate) struct Matcher {
    /// How often each text has come in this file.
    occurrences: HashMap<u128, u32>,
    /// The last row that each fingerprint led to. Equal games in one file are as many games, so
    /// the next must find a later row.
    last_rows: HashMap<Fingerprint, i64>,
}

impl Matcher {
    pub(crate) fn take(&mut self, db: &Connection, arrival: Arrival) -> rusqlite::Result<Fate> {
        let hash = fingerprint(&arrival.record);

        // 1. By its id, unless another game has the same one.
        if let Some(uid) = arrival.record.tag(ID_TAG).map(String::from) {
            let Some(stored) = candidate(db, "uid = ?1", [&uid])? else {
                return insert(db, arrival, &uid, hash).map(|_| Fate::Added);
            };
            if let Some(fate) = merge(db, &stored, &arrival)? {
                return Ok(fate);
            }
        }

        // 2. By its fingerprint, or else by the id that the same text was given before. That finds
        // a game whose names have been mended since.
        let text = digest(&pgn::write(&arrival.record));
        let occurrence = self.occurrences.entry(text).and_modify(|count| *count += 1).or_insert(1);
        let uid = format!("{text:032x}-{occurrence}");
        let after = self.last_rows.get(&hash).copied().unwrap_or(0);
        let by_hash = "fingerprint = ?1 AND id > ?2 ORDER BY id LIMIT 1";
        let by_uid = "uid = ?1 AND fingerprint IS NOT ?2";
        let found = match candidate(db, by_hash, params![hash, after])? {
            None => candidate(db, by_uid, params![uid, hash])?,
            found => found,
        };
        if let Some(stored) = found
            && let Some(fate) = merge(db, &stored, &arrival)?
        {
            self.last_rows.insert(hash, stored.id);
            return Ok(fate);
        }

        // 3. It is new. An id made from its text is the same in every library.
        let is_free = candidate(db, "uid = ?1", [&uid])?.is_none();
        let uid = if is_free { uid } else { new_uid() };
        self.last_rows.insert(hash, insert(db, arrival, &uid, hash)?);
        Ok(Fate::Added)
    }
}

/// Stores a game as it came, and returns its number.
fn insert(
    db: &Connection,
    arrival: Arrival,
    uid: &str,
    hash: Fingerprint,
) -> rusqlite::Result<i64> {
    let Arrival { mut record, shelf, is_labelled } = arrival;
    record.set_tag(ID_TAG, Some(uid));
    // A record of a last position alone says nothing about where play began.
    if !is_labelled && record.is_set_up() && record.moves() > 0 {
        record.assist(Assistance::SetUp);
    }
    let draft = Draft {
        uid,
        shelf,
        updated: now(),
        scoreline: &Scoreline::of(&record),
        record: Some(&record),
        progress: None,
        fingerprint: Some(hash),
    };
    Ok(games::put(db, &draft)?.id)
}

/// Merges the arrival into the stored game, or gives `None` if they are different games.
fn merge(db: &Connection, stored: &Candidate, arrival: &Arrival) -> rusqlite::Result<Option<Fate>> {
    let mut incoming = arrival.record.clone();
    incoming.set_tag(ID_TAG, Some(&stored.uid));
    let Some(entry) = games::find(db, stored.id)? else {
        return restore(db, stored, Arrival { record: incoming, ..*arrival });
    };
    let is_longer = !incoming.is_within(&entry.record);
    if is_longer && !entry.record.is_within(&incoming) {
        return Ok(None);
    }
    let mut merged = entry.record.clone();
    merged.merge_moves(&incoming);
    merged.merge_tags(&incoming);
    if merged == entry.record {
        return Ok(Some(Fate::Known));
    } else if !reads_back(&merged, stored.scoreline.kind) {
        return Ok(Some(Fate::TooLarge));
    }
    let Entry { mut shelf, mut updated, mut progress, .. } = entry;
    if is_longer {
        updated = now();
        // The stored clocks are of an earlier move.
        progress = progress.map(|progress| Progress { clocks: Vec::new(), ..progress });
        if merged.status().outcome().is_some() {
            shelf = Shelf::Saved;
            progress = None;
        }
    }
    let draft = Draft {
        uid: &stored.uid,
        shelf,
        updated,
        scoreline: &Scoreline::of(&merged),
        record: Some(&merged),
        progress: progress.as_ref(),
        fingerprint: Some(fingerprint(&merged)),
    };
    games::put(db, &draft)?;
    Ok(Some(if is_longer { Fate::Added } else { Fate::Updated }))
}

/// Gives its moves back to a game of which only the result is kept. It counts as it did.
fn restore(
    db: &Connection,
    stored: &Candidate,
    mut arrival: Arrival,
) -> rusqlite::Result<Option<Fate>> {
    let counted = &stored.scoreline;
    if counted.outcome.is_some() {
        if counted.result() != Scoreline::of(&arrival.record).result() {
            return Ok(None);
        } else if counted.is_assisted && !arrival.record.is_assisted() {
            arrival.record.assist(Assistance::Unspecified);
        }
        arrival.is_labelled = true;
    }
    let hash = fingerprint(&arrival.record);
    insert(db, arrival, &stored.uid, hash).map(|_| Some(Fate::Added))
}

fn reads_back(record: &Record, kind: GameKind) -> bool {
    let text = pgn::write(record);
    text.len() <= starboard_files::FILE_LIMIT
        && starboard_catalog::read(kind, &text, &Options::default()).is_ok()
}
