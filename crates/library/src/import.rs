//! Games from files into the library.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use rusqlite::{Connection, params};
use serde::Serialize;
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};
use starboard_catalog::{Reading, Record, pgn};
use starboard_game::Stop;
use starboard_game::internal::{counted, printable};

use crate::contents::{Collection, Contents, Holding};
use crate::database::rows;
use crate::entry::{ID_TAG, Scoreline};
use crate::games::{self, Draft};
use crate::memory::{Board, Counted, Memory};
use crate::{Error, Library, Shelf, Tally};

/// The games in one transaction. Between two, a game in play can be stored.
const BATCH: usize = 500;
const MOST_NOTES: usize = 20;

/// What an import did. Its keys are a contract.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Imported {
    /// The file.
    pub file: String,
    /// The games that were new.
    pub added: u64,
    /// The games that were there already.
    pub known: u64,
    /// The games that could not be read.
    pub skipped: u64,
    /// The new results of games whose moves the file does not have.
    pub results: u64,
    /// Whether a game of a PGN was among those. An impossible board only gets a warning.
    #[serde(skip)]
    pub has_unreadable: bool,
    /// Warnings, safe to print.
    #[serde(skip)]
    pub notes: Vec<String>,
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Imported {} from {}", counted(self.added, "game"), self.file)?;
        let others = [
            (self.results, "more counted"),
            (self.known, "already here"),
            (self.skipped, "skipped"),
        ];
        for (count, what) in others.into_iter().filter(|&(count, _)| count > 0) {
            write!(f, "; {count} {what}")?;
        }
        f.write_str(".")
    }
}

impl Library {
    /// Adds the games of the file called `name` that are not here yet. Stopped or failed part way, it
    /// can be run again.
    pub fn import(&self, name: &str, contents: Contents, stop: &Stop) -> Result<Imported, Error> {
        let report = Imported { file: name.into(), ..Imported::default() };
        let mut intake = Intake { library: self, report, batch: Vec::new(), seen: HashMap::new() };
        match contents {
            Contents::One(mut readings) => {
                intake.offer("", Shelf::Saved, Ok(readings.swap_remove(0)))?
            }
            Contents::Nothing => {}
            Contents::Many(Collection(Holding::Memory(memory))) => intake.take_memory(memory)?,
            Contents::Many(Collection(Holding::Pgn(games))) => {
                for (number, game) in (1..).zip(games).take_while(|_| !stop.is_requested()) {
                    intake.report.has_unreadable |= game.is_err();
                    let game = game.map_err(|fault| fault.to_string());
                    intake.offer(&format!("game {number}: "), Shelf::Saved, game)?;
                }
            }
        }
        intake.flush()?;
        self.log(&[intake.report.to_string()])?;
        Ok(intake.report)
    }
}

struct Intake<'a> {
    library: &'a Library,
    report: Imported,
    batch: Vec<Arrival>,
    /// How often each content has come in this file.
    seen: HashMap<u128, u32>,
}

struct Arrival {
    record: Record,
    shelf: Shelf,
    /// What it is known by, if it has no id or another game has the same one.
    by_content: String,
}

impl Intake<'_> {
    fn note(&mut self, note: String) {
        match self.report.notes.len() {
            ..MOST_NOTES => self.report.notes.push(format!("{}: {note}", self.report.file)),
            MOST_NOTES => self.report.notes.push("there are more warnings than these".into()),
            _ => {}
        }
    }

    fn offer(
        &mut self,
        place: &str,
        shelf: Shelf,
        game: Result<Reading, String>,
    ) -> Result<(), Error> {
        match game {
            Ok(Reading { record, notes }) => {
                notes.iter().for_each(|note| self.note(format!("{place}{note}")));
                let content = digest(&pgn::write(&record));
                let occurrence = self.seen.entry(content).and_modify(|n| *n += 1).or_insert(1);
                let by_content = format!("{content:032x}-{occurrence}");
                self.batch.push(Arrival { record, shelf, by_content });
            }
            Err(fault) => {
                self.report.skipped += 1;
                self.note(format!("{place}skipped, since {fault}"));
            }
        }
        if self.batch.len() == BATCH { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Error> {
        let batch = std::mem::take(&mut self.batch);
        let count = batch.len() as u64;
        let added: u64 = self
            .library
            .write(|db| batch.into_iter().map(|one| add(db, one).map(u64::from)).sum())?;
        self.report.added += added;
        self.report.known += count - added;
        Ok(())
    }

    fn take_memory(&mut self, memory: Memory<Box<RawValue>>) -> Result<(), Error> {
        let saved =
            (1..).zip(memory.games).map(|(n, game)| (format!("game {n}: "), Shelf::Saved, game));
        let current =
            memory.current.map(|game| ("the current game: ".into(), Shelf::Unfinished, game));
        let mut points = Vec::new();
        for (place, shelf, game) in saved.chain(current) {
            let mut notes = Vec::new();
            let board = Board::read(game.get());
            let record = board.and_then(|board| board.to_record(&mut notes));
            let scoreline = record.as_ref().ok().map(Scoreline::of);
            let is_over = scoreline.as_ref().is_some_and(|line| line.outcome.is_some());
            points.extend(scoreline.and_then(|line| line.points(line.lone_person()?)));
            let shelf = if is_over { Shelf::Saved } else { shelf };
            self.offer(&place, shelf, record.map(|record| Reading { record, notes }))?;
        }
        self.flush()?;
        match memory.results {
            Some(results) => results.chunks(BATCH).try_for_each(|batch| self.take_results(batch)),
            None => self.compare_claim(&points, memory.game_count, memory.win_rate),
        }
    }

    fn take_results(&mut self, results: &[Counted]) -> Result<(), Error> {
        let library = self.library;
        library.write(|db| {
            for Counted { id, game, players, result } in results {
                let Some(scoreline) = &Scoreline::read(game, players, result) else {
                    self.report.skipped += 1;
                    self.note(format!(
                        "the result {} is skipped, as it cannot be read",
                        printable(id)
                    ));
                    continue;
                };
                let is_counted = "SELECT 1 FROM games WHERE uid = ?1 AND result != '*'";
                if rows(db, is_counted, [id], |_| Ok(()))?.is_empty() {
                    let shelf = Shelf::Counted;
                    games::put(
                        db,
                        &Draft { uid: id, shelf, scoreline, record: None, progress: None },
                    )?;
                    self.report.results += 1;
                }
            }
            Ok(())
        })
    }

    fn compare_claim(
        &mut self,
        points: &[u8],
        count: Option<i64>,
        rate: Option<f64>,
    ) -> Result<(), Error> {
        let found =
            Tally::new(points.len() as i64, points.iter().filter(|&&p| p == 2).count() as i64, 0);
        let (count, rate) = (count.unwrap_or(found.played), rate.unwrap_or(found.win_percent));
        // Other programs cut the percentage to two decimal places.
        if count == found.played && (rate - found.win_percent).abs() < 0.011 {
            return Ok(());
        }
        self.note(format!(
            "it claims {count} played and {rate}% won, but its games show {} played and {:.1}% won; \
             the claim is kept as an imported record",
            found.played, found.win_percent
        ));
        let uid = format!("{:032x}", digest(&format!("{count} {rate} {points:?}")));
        let file = Path::new(&self.report.file).file_name().unwrap_or_default().to_string_lossy();
        let query = "INSERT OR IGNORE INTO imported_records VALUES (?1, ?2, ?3, ?4)";
        self.library.write(|db| db.execute(query, params![uid, file, count, rate])).map(drop)
    }
}

fn digest(text: &str) -> u128 {
    Sha256::digest(text)[..16].iter().fold(0, |sum, &byte| sum << 8 | u128::from(byte))
}

/// Stores a game unless it is known, and says whether it did.
fn add(
    db: &Connection,
    Arrival { mut record, shelf, by_content }: Arrival,
) -> rusqlite::Result<bool> {
    let scoreline = &Scoreline::of(&record);
    for uid in record.tag(ID_TAG).map(String::from).into_iter().chain([by_content]) {
        let query = "SELECT kind, players, result, id FROM games WHERE uid = ?1";
        let read = |row: &rusqlite::Row| Ok((games::read_scoreline(row)?, row.get(3)?));
        if let Some((counted, id)) = rows(db, query, [&uid], read)?.pop() {
            match games::find(db, id)? {
                Some(stored) if is_within(&record, &stored.record) => return Ok(false),
                Some(stored)
                    if stored.shelf == Shelf::Unfinished && is_within(&stored.record, &record) => {}
                None if counted.outcome.is_none() || counted.result() == scoreline.result() => {}
                _ => continue,
            }
        }
        record.set_tag(ID_TAG, Some(&uid));
        games::put(
            db,
            &Draft { uid: &uid, shelf, scoreline, record: Some(&record), progress: None },
        )?;
        return Ok(true);
    }
    Ok(false)
}

/// Whether `part` is the game `whole`, perhaps at an earlier stage.
fn is_within(part: &Record, whole: &Record) -> bool {
    part.start() == whole.start()
        && whole.history().moves().starts_with(part.history().moves())
        && (part.status().outcome().is_none() || part.status() == whole.status())
}
