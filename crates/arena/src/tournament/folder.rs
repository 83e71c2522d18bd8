//! A match's folder. `games.pgn` is the one account of what has been played.

use std::fs::{File, OpenOptions};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Serialize;
use sha2::{Digest, Sha256};
use starboard_catalog::{Options, Record, pgn};
use starboard_files::{Existing, FILE_LIMIT, Lines, display_path};

use super::manifest::{MANIFEST, Manifest, ManifestEntry};
use super::ownership::{GAMES, LOGS, PAGES, PUBLISHED, REPLACED, logs_of, page_of, page_of_games};
use super::{Finished, Fixture, GameId, Plan, Settings, Verdict, ownership};
use crate::{Entrant, Error};

/// The size past which a bot's log takes only the games that it forfeits, up to as much again.
const LONGEST_LOG: u64 = 32 << 20;

/// What to do about a match that is in the folder already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Refuse to start.
    Fresh,
    /// Throw it away.
    Replace,
    /// Go on with it.
    Resume,
}

/// Where a match is kept.
#[derive(Clone, Copy)]
pub struct Out<'a> {
    /// The folder.
    pub path: &'a Path,
    /// What to do about a match that is there.
    pub start: Start,
    /// The files that the match was read from, which must not be among those that it writes.
    pub inputs: &'a [PathBuf],
}

/// A game of `games.pgn`.
pub(super) struct OnFile<'a> {
    pub(super) id: GameId,
    pub(super) verdict: Verdict,
    pub(super) record: Record,
    pub(super) text: &'a str,
}

pub(super) struct Folder {
    pub(super) path: PathBuf,
    /// What `match.json` holds, if it is there.
    pub(super) manifest: Option<Manifest>,
    games: Option<File>,
    _lock: File,
}

impl Folder {
    /// Opens the folder for a match, which is of `entrants` unless it is resumed.
    pub(super) fn open(out: Out, entrants: &[Entrant]) -> Result<Folder, Error> {
        let Out { path, start, inputs } = out;
        let name = display_path(path);
        let manifest = Manifest::read(path)?;
        if start == Start::Resume && manifest.is_none() {
            return Err(Error::Input(format!("there is no match in {name} to resume")));
        }
        ownership::check(path, manifest.as_ref(), entrants, inputs)?;
        let lock = fs::create_dir_all(path.join(LOGS)).and_then(|()| {
            // Windows cannot lock a file that is open only for appending.
            File::options().create(true).append(true).read(true).open(path.join(LOGS).join(".lock"))
        });
        let lock =
            lock.map_err(|cause| starboard_files::Error::Folder { name: name.clone(), cause })?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::Input(format!("another match is running in {name}")));
        }
        // Another run may have ended since the first reading.
        let manifest = Manifest::read(path)?;
        if start == Start::Fresh && manifest.is_some() {
            return Err(Error::Occupied(name));
        }
        Ok(Folder { path: path.into(), manifest, games: None, _lock: lock })
    }

    fn failure(&self, file: &str) -> impl Fn(io::Error) -> Error + use<> {
        let name = display_path(&self.path.join(file));
        move |cause| starboard_files::Error::Write { name: name.clone(), cause }.into()
    }

    fn append(&self, file: &str) -> Result<File, Error> {
        let opened = OpenOptions::new().create(true).append(true).open(self.path.join(file));
        opened.map_err(self.failure(file))
    }

    /// Removes an earlier match's games, logs, standings and report.
    pub(super) fn clear(&self) -> Result<(), Error> {
        let Some(manifest) = &self.manifest else { return Ok(()) };
        self.keep_edited_standings()?;
        let bots = || manifest.bots.iter().map(|bot| &bot.entrant).enumerate();
        let of_games = (2..).map(page_of_games).take_while(|page| self.path.join(page).exists());
        let pages = bots().map(|(index, bot)| page_of(index, bot)).chain(of_games);
        let mut files: Vec<_> = PUBLISHED.into_iter().chain([GAMES]).map(String::from).collect();
        files.extend(bots().flat_map(|(index, bot)| logs_of(index, bot)));
        files.extend(pages.filter(|page| !starboard_files::is_in_the_way(&self.path.join(page))));
        for file in files.iter().filter(|file| self.path.join(file).exists()) {
            fs::remove_file(self.path.join(file)).map_err(self.failure(file))?;
        }
        Ok(())
    }

    /// Sets aside each of the standings and the report that someone has changed.
    pub(super) fn keep_edited_standings(&self) -> Result<(), Error> {
        let Some(manifest) = &self.manifest else { return Ok(()) };
        for file in PUBLISHED {
            let hashes = manifest.published.get(file).zip(self.hash_of(file));
            if hashes.is_some_and(|(written, now)| *written != now) {
                self.set_aside(file)?;
            }
        }
        Ok(())
    }

    /// Renames a file, as in `standings-edited-1.csv`.
    fn set_aside(&self, file: &str) -> Result<(), Error> {
        let (stem, ending) = file.rsplit_once('.').unwrap_or_default();
        let mut names = (1_u64..).map(|n| self.path.join(format!("{stem}-edited-{n}.{ending}")));
        let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        fs::rename(self.path.join(file), free).map_err(self.failure(file))
    }

    fn hash_of(&self, file: &str) -> Option<String> {
        fs::read(self.path.join(file)).ok().map(|bytes| format!("{:x}", Sha256::digest(bytes)))
    }

    pub(super) fn write_manifest(
        &mut self,
        settings: &Settings,
        bots: Vec<ManifestEntry>,
    ) -> Result<(), Error> {
        let mut manifest = Manifest::new(settings.clone(), bots);
        manifest.published = self.manifest.take().map(|old| old.published).unwrap_or_default();
        self.manifest = Some(manifest);
        self.write_json(MANIFEST, &self.manifest)
    }

    /// Stores the hashes of the standings and the report, so that a later edit to them shows.
    pub(super) fn seal(&mut self) -> Result<(), Error> {
        let hashed = |file: &str| Some((file.into(), self.hash_of(file)?));
        let published = PUBLISHED.into_iter().filter_map(hashed).collect();
        if let Some(manifest) = &mut self.manifest {
            manifest.published = published;
        }
        self.write_json(MANIFEST, &self.manifest)
    }

    pub(super) fn write_json(&self, file: &str, value: &impl Serialize) -> Result<(), Error> {
        let text = serde_json::to_string_pretty(value).map_err(io::Error::from);
        self.write(file, &(text.map_err(self.failure(file))? + "\n"))
    }

    pub(super) fn write(&self, file: &str, text: &str) -> Result<(), Error> {
        Ok(starboard_files::write(&self.path.join(file), text.as_bytes(), Existing::Replace)?)
    }

    /// Writes one of the report's further pages. One that someone has changed is set aside.
    pub(super) fn write_page(&self, file: &str, text: &str) -> Result<(), Error> {
        fs::create_dir_all(self.path.join(PAGES)).map_err(self.failure(PAGES))?;
        if starboard_files::is_in_the_way(&self.path.join(file)) {
            self.set_aside(file)?;
        }
        self.write(file, text)
    }

    /// Gives `take` each whole game. A last one that a kill cut short is left out.
    pub(super) fn each_game(
        &self,
        plan: &Plan,
        mut take: impl FnMut(OnFile) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let path = self.path.join(GAMES);
        if !path.exists() {
            return Ok(());
        }
        let mut texts = pgn::texts(Lines::open(&path, FILE_LIMIT)?).peekable();
        while let Some(text) = texts.next() {
            let text = text.map_err(|fault| fault.to_string());
            match text.as_deref().map_err(String::clone).and_then(|text| read_game(plan, text)) {
                Ok(game) => take(game)?,
                Err(_) if texts.peek().is_none() && !text.as_deref().is_ok_and(is_whole) => {}
                Err(fault) => {
                    let name = display_path(&path);
                    return Err(Error::Input(format!(
                        "{name} is damaged, and has been left as it is: {fault}"
                    )));
                }
            }
        }
        Ok(())
    }

    /// Moves the games of the `replayed` bots to `replaced.pgn`, and drops one that was cut short.
    pub(super) fn rewrite_games(&self, plan: &Plan, replayed: &[usize]) -> Result<(), Error> {
        let failure = self.failure(GAMES);
        let draft = self.path.join(LOGS).join(".games");
        let mut kept = BufWriter::new(File::create(&draft).map_err(&failure)?);
        self.each_game(plan, |game| {
            let text = format!("{}\n\n", game.text.trim());
            if plan.pairings[game.id.pairing].iter().any(|bot| replayed.contains(bot)) {
                return self.append(REPLACED)?.write_all(text.as_bytes()).map_err(&failure);
            }
            kept.write_all(text.as_bytes()).map_err(&failure)
        })?;
        kept.flush().and_then(|()| kept.get_ref().sync_all()).map_err(&failure)?;
        fs::rename(draft, self.path.join(GAMES)).map_err(&failure)
    }

    pub(super) fn record(
        &mut self,
        plan: &Plan,
        fixture: &Fixture,
        game: &Finished,
    ) -> Result<(), Error> {
        for (seat, (&bot, transcript)) in (1..).zip(fixture.seats.iter().zip(&game.transcripts)) {
            let has_forfeited = game.forfeits.iter().any(|(offender, _)| *offender == bot);
            let heading = game_heading(fixture.id, seat);
            self.log(plan, bot, &heading, transcript.texts(), has_forfeited)?;
        }
        let mut file = self.games.take().map_or_else(|| self.append(GAMES), Ok)?;
        file.write_all(format!("{}\n\n", game.pgn).as_bytes())
            .map_err(|cause| self.failure(GAMES)(cause))?;
        self.games = Some(file);
        Ok(())
    }

    /// Adds a bot's dialogue and standard error to its logs.
    pub(super) fn log(
        &self,
        plan: &Plan,
        bot: usize,
        heading: &str,
        texts: [String; 2],
        is_important: bool,
    ) -> Result<(), Error> {
        let paths = logs_of(bot, &plan.entrants[bot]);
        for (path, text) in paths.into_iter().zip(texts).filter(|(_, text)| !text.is_empty()) {
            let mut file = self.append(&path)?;
            if file.metadata().is_ok_and(|it| it.len() < LONGEST_LOG << u8::from(is_important)) {
                file.write_all(format!("## {heading}\n{text}").as_bytes())
                    .map_err(self.failure(&path))?;
            }
        }
        Ok(())
    }
}

/// The headings of a log's parts, each of which follows `## `.
pub(super) const GREETING_HEADING: &str = "greeting";

pub(super) fn game_heading(id: GameId, seat: usize) -> String {
    format!("game {id}, seat {seat}")
}

/// Whether a game's moves close with the result that its tag gives.
fn is_whole(text: &str) -> bool {
    let last = text.split_whitespace().next_back().unwrap_or_default();
    text.contains(&format!("[Result \"{last}\"]"))
}

fn read_game<'a>(plan: &Plan, text: &'a str) -> Result<OnFile<'a>, String> {
    let kind = plan.start.start().kind();
    let reading = starboard_catalog::read(kind, text, &Options::default());
    let record = reading.map_err(|fault| fault.to_string())?.record;
    match (GameId::of(&record, plan), Verdict::of(&record)) {
        (Some(id), Some(verdict)) if is_whole(text) => Ok(OnFile { id, verdict, record, text }),
        _ => Err("a game has no result, or no round of this match".into()),
    }
}
