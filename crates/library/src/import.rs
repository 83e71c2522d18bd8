//! Games from files into the library.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;

use rusqlite::params;
use serde::Serialize;
use serde_json::value::RawValue;
use starboard_catalog::{Reading, WhiteStarts, pgn};
use starboard_game::Stop;
use starboard_game::internal::{counted, printable};

use crate::contents::{Collection, Contents, Holding};
use crate::database::{now, rows};
use crate::entry::{ID_TAG, Scoreline, new_uid};
use crate::games::{self, Draft};
use crate::matching::{Arrival, Fate, Matcher, digest, fill_fingerprints};
use crate::memory::{Counted, Memory};
use crate::{Error, Library, Shelf, Tally};

/// The games in one transaction. Between two, a game in play can be stored.
const BATCH: usize = 500;
/// Past this many warnings, games are reported by their numbers alone.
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
    /// Those among them that brought new comments, variations or tags.
    pub updated: u64,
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
            (self.updated, "of those updated"),
            (self.skipped, "skipped"),
        ];
        for (count, what) in others.into_iter().filter(|&(count, _)| count > 0) {
            write!(f, "; {count} {what}")?;
        }
        f.write_str(".")
    }
}

impl Library {
    /// Adds the games of the file called `name` that are not here yet, and whatever is new in the
    /// others. Stopped or failed part way, it can be run again.
    pub fn import(&self, name: &str, contents: Contents, stop: &Stop) -> Result<Imported, Error> {
        if let Contents::One(readings) = &contents
            && readings.len() > 1
        {
            let ways: Vec<_> = readings.iter().flat_map(|reading| reading.ways.clone()).collect();
            return Err(ambiguity(name, &ways));
        }
        while self.write(|db| fill_fingerprints(db, BATCH))? == BATCH {}
        let mut intake = Intake {
            library: self,
            report: Imported { file: name.into(), ..Imported::default() },
            batch: Vec::new(),
            matcher: Matcher::default(),
            is_labelled: false,
            also_skipped: Numbers::default(),
            also_warned: Numbers::default(),
        };
        match contents {
            Contents::One(mut readings) => {
                intake.offer(Place::Whole, Shelf::Saved, Ok(readings.swap_remove(0)))?
            }
            Contents::Nothing => {}
            Contents::Many(Collection(Holding::Memory(memory))) => intake.take_memory(*memory)?,
            Contents::Many(Collection(Holding::Pgn(games))) => {
                for (number, game) in (1..).zip(games).take_while(|_| !stop.is_requested()) {
                    intake.report.has_unreadable |= game.is_err();
                    let game = game.map_err(|fault| fault.to_string());
                    intake.offer(Place::Game(number), Shelf::Saved, game)?;
                }
            }
        }
        let report = intake.finish()?;
        self.log(&[report.to_string()])?;
        Ok(report)
    }
}

fn ambiguity(name: &str, ways: &[WhiteStarts]) -> Error {
    let flags: Vec<_> = ways.iter().map(|way| format!("--white-starts {way}")).collect();
    Error::Refused(format!(
        "{name} reads more than one way, so nothing of it is stored; choose {}. \
         Starboard itself writes a .mov or a .dat with White on e9",
        flags.join(" or ")
    ))
}

/// Where in its file a game is.
#[derive(Clone, Copy)]
enum Place {
    Whole,
    /// Counted from 1.
    Game(u64),
    Current,
}

/// Ascending numbers, written as `3, 7-12`.
#[derive(Default)]
struct Numbers(Vec<RangeInclusive<u64>>);

impl Numbers {
    fn push(&mut self, number: u64) {
        match self.0.last_mut() {
            Some(last) if (*last.end()..=last.end() + 1).contains(&number) => {
                *last = *last.start()..=number;
            }
            _ => self.0.push(number..=number),
        }
    }

    fn written(&self) -> Option<String> {
        let write = |range: &RangeInclusive<u64>| match range.end() - range.start() {
            0 => range.start().to_string(),
            _ => format!("{}-{}", range.start(), range.end()),
        };
        (!self.0.is_empty()).then(|| self.0.iter().map(write).collect::<Vec<_>>().join(", "))
    }
}

struct Intake<'a> {
    library: &'a Library,
    report: Imported,
    batch: Vec<(Place, Arrival)>,
    matcher: Matcher,
    /// Whether the file says which games were assisted.
    is_labelled: bool,
    also_skipped: Numbers,
    also_warned: Numbers,
}

impl Intake<'_> {
    fn note(&mut self, note: String) {
        self.report.notes.push(format!("{}: {note}", self.report.file));
    }

    fn warn(&mut self, place: Place, note: &str) {
        match place {
            Place::Whole => self.note(note.into()),
            Place::Current => self.note(format!("the current game: {note}")),
            Place::Game(number) if self.is_brief() => self.also_warned.push(number),
            Place::Game(number) => self.note(format!("game {number}: {note}")),
        }
    }

    fn skip(&mut self, place: Place, fault: &str) {
        self.report.skipped += 1;
        match place {
            Place::Game(number) if self.is_brief() => self.also_skipped.push(number),
            _ => self.warn(place, &format!("skipped, since {fault}")),
        }
    }

    fn is_brief(&self) -> bool {
        self.report.notes.len() >= MOST_NOTES
    }

    fn offer(
        &mut self,
        place: Place,
        shelf: Shelf,
        game: Result<Reading, String>,
    ) -> Result<(), Error> {
        match game {
            Ok(Reading { record, notes, .. }) => {
                notes.iter().for_each(|note| self.warn(place, note));
                self.batch.push((place, Arrival { record, shelf, is_labelled: self.is_labelled }));
            }
            Err(fault) => self.skip(place, &fault),
        }
        if self.batch.len() == BATCH { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Error> {
        let (places, batch): (Vec<_>, Vec<_>) = self.batch.drain(..).unzip();
        let fates: Vec<Fate> = self
            .library
            .write(|db| batch.into_iter().map(|one| self.matcher.take(db, one)).collect())?;
        for (place, fate) in places.into_iter().zip(fates) {
            match fate {
                Fate::Added => self.report.added += 1,
                Fate::Known => self.report.known += 1,
                Fate::Updated => {
                    self.report.known += 1;
                    self.report.updated += 1;
                }
                Fate::TooLarge => {
                    self.report.has_unreadable = true;
                    self.skip(place, "with its stored copy it would be past a game's limits");
                }
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Imported, Error> {
        self.flush()?;
        if let Some(numbers) = self.also_skipped.written() {
            self.note(format!("these games were skipped too: {numbers}"));
        }
        if let Some(numbers) = self.also_warned.written() {
            self.note(format!("these games have warnings too: {numbers}"));
        }
        Ok(self.report)
    }

    fn take_memory(&mut self, mut memory: Memory<Box<RawValue>>) -> Result<(), Error> {
        self.is_labelled = memory.results.is_some();
        let saved = (1..).map(Place::Game).zip(memory.take_saved());
        let current = memory.take_current().into_iter().map(|game| (Place::Current, game));
        let mut points = Vec::new();
        for (place, game) in saved.chain(current) {
            let reading = game.read();
            let scoreline = reading.as_ref().ok().map(|reading| Scoreline::of(&reading.record));
            let is_over = scoreline.as_ref().is_some_and(|line| line.outcome.is_some());
            points.extend(scoreline.and_then(|line| line.overall_points()));
            let is_in_play = matches!(place, Place::Current) && !is_over;
            self.offer(place, if is_in_play { Shelf::Unfinished } else { Shelf::Saved }, reading)?;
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
            for Counted { id, game, players, result, assisted } in results {
                let scoreline = Scoreline::read(game, players, result, *assisted);
                let Some(scoreline) = scoreline.filter(|line| line.outcome.is_some()) else {
                    self.report.skipped += 1;
                    if !self.is_brief() {
                        let id = printable(id);
                        self.note(format!("the result {id} is skipped, as it cannot be read"));
                    }
                    continue;
                };
                let query = "SELECT result != '*', id FROM games WHERE uid = ?1";
                match rows(db, query, [id], |row| row.try_into())?.pop() {
                    Some((true, _)) => continue,
                    Some((false, number)) => set_aside(db, number)?,
                    None => {}
                }
                let draft = Draft {
                    uid: id,
                    shelf: Shelf::Counted,
                    updated: now(),
                    scoreline: &scoreline,
                    record: None,
                    progress: None,
                    fingerprint: None,
                };
                games::put(db, &draft)?;
                self.report.results += 1;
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

/// Gives a new id to an unfinished game that has ended elsewhere, so that its moves are kept.
fn set_aside(db: &rusqlite::Connection, number: i64) -> rusqlite::Result<()> {
    let Some(mut entry) = games::find(db, number)? else { return Ok(()) };
    let uid = new_uid();
    entry.record.set_tag(ID_TAG, Some(&uid));
    let query = "UPDATE games SET uid = ?2, pgn = ?3, revision = revision + 1 WHERE id = ?1";
    db.execute(query, params![number, uid, pgn::write(&entry.record)]).map(drop)
}
