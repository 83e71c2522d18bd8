//! A match's folder. `games.pgn` is the one account of what has been played.

use std::collections::HashMap;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use starboard_catalog::{Options, Record};
use starboard_files::{Existing, display_path};
use starboard_game::internal::printable;

use super::{Finished, Fixture, Plan, Settings, Standings, Verdict, report};
use crate::{Entrant, Error};

const VERSION: u32 = 1;
const GAMES: &str = "games.pgn";
const SHEET: &str = "match.json";
const GAMES_IN_REPORT: u64 = 200;
/// Past this a bot's log takes only the games that it forfeits, up to as much again.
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

#[derive(Serialize, Deserialize)]
pub(super) struct Sheet {
    version: u32,
    pub(super) settings: Settings,
    pub(super) bots: Vec<Entered>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Entered {
    #[serde(flatten)]
    pub(super) entrant: Entrant,
    pub(super) fingerprint: String,
    /// Whether it answered the greeting.
    pub(super) started: bool,
}

/// The results on file, by pairing and round.
pub(super) type Known = HashMap<(usize, u64), Verdict>;

pub(super) struct Folder {
    path: PathBuf,
    games: Option<File>,
    _lock: File,
}

impl Folder {
    /// It returns the sheet of a match that is to be resumed.
    pub(super) fn open(path: &Path, start: Start) -> Result<(Folder, Option<Sheet>), Error> {
        let name = display_path(path);
        let lock = fs::create_dir_all(path.join("logs"))
            .and_then(|()| File::create(path.join("logs/.lock")));
        let lock =
            lock.map_err(|cause| starboard_files::Error::Folder { name: name.clone(), cause })?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::Input(format!("another match is running in {name}")));
        }
        let folder = Folder { path: path.into(), games: None, _lock: lock };
        let sheet = match (start, path.join(SHEET).exists(), path.join(GAMES).exists()) {
            (Start::Resume, true, _) => Some(folder.read_sheet()?),
            (Start::Resume, false, true) => {
                return Err(Error::Input(format!(
                    "{name} has no {SHEET}, so it cannot be resumed"
                )));
            }
            (Start::Fresh, true, _) | (Start::Fresh, _, true) => return Err(Error::Occupied(name)),
            _ => None,
        };
        Ok((folder, sheet))
    }

    fn read_sheet(&self) -> Result<Sheet, Error> {
        let path = self.path.join(SHEET);
        let unfit = |fault: &str| Error::Input(format!("{} {fault}", display_path(&path)));
        let damaged = |fault: serde_json::Error| {
            unfit(&format!("is damaged: {}", printable(&fault.to_string())))
        };
        let text = fs::read(&path)
            .map_err(|cause| starboard_files::Error::Read { name: display_path(&path), cause })?;
        let sheet: serde_json::Value = serde_json::from_slice(&text).map_err(damaged)?;
        match sheet["version"].as_u64() {
            Some(version) if version > VERSION.into() => Err(unfit("is from a newer Starboard")),
            _ => serde_json::from_value(sheet).map_err(damaged),
        }
    }

    fn failure(&self, file: &str) -> impl Fn(io::Error) -> Error + use<> {
        let name = display_path(&self.path.join(file));
        move |cause| starboard_files::Error::Write { name: name.clone(), cause }.into()
    }

    fn append(&self, file: &str) -> Result<File, Error> {
        OpenOptions::new()
            .create(true)
            .append(true)
            .open(self.path.join(file))
            .map_err(self.failure(file))
    }

    /// Removes an earlier match's games and logs.
    pub(super) fn clear(&self) -> Result<(), Error> {
        let is_ours = |path: &PathBuf| {
            path.extension().is_some_and(|it| it == "log" || it == "err")
                && path.file_name().is_some_and(|name| name.as_encoded_bytes()[0].is_ascii_digit())
        };
        let logs = fs::read_dir(self.path.join("logs"))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut old =
            logs.filter(is_ours).chain([self.path.join(GAMES)]).filter(|path| path.exists());
        old.try_for_each(fs::remove_file).map_err(self.failure(GAMES))
    }

    pub(super) fn write_sheet(&self, settings: &Settings, bots: Vec<Entered>) -> Result<(), Error> {
        self.write_json(SHEET, &Sheet { version: VERSION, settings: settings.clone(), bots })
    }

    fn write_json(&self, file: &str, value: &impl Serialize) -> Result<(), Error> {
        let text = serde_json::to_string_pretty(value)
            .map_err(io::Error::from)
            .map_err(self.failure(file))?;
        self.write(file, &(text + "\n"))
    }

    fn write(&self, file: &str, text: &str) -> Result<(), Error> {
        Ok(starboard_files::write(&self.path.join(file), text.as_bytes(), Existing::Replace)?)
    }

    /// Gives `take` the text of each whole game. One that a kill cut short is left out.
    fn each_game(&self, mut take: impl FnMut(&str) -> Result<(), Error>) -> Result<(), Error> {
        self.append(GAMES)?;
        let mut file =
            BufReader::new(File::open(self.path.join(GAMES)).map_err(self.failure(GAMES))?);
        let (mut game, mut blanks) = (Vec::new(), 0);
        // A blank line ends the tags, and another the moves.
        while let count @ 1.. = file.read_until(b'\n', &mut game).map_err(self.failure(GAMES))? {
            blanks += usize::from(matches!(&game[game.len() - count..], b"\n" | b"\r\n"));
            if blanks == 2 {
                take(&String::from_utf8_lossy(&std::mem::take(&mut game)))?;
                blanks = 0;
            }
        }
        Ok(())
    }

    fn read_game(&self, plan: &Plan, text: &str) -> Result<Record, Error> {
        let reading = starboard_catalog::read(plan.start.start().kind(), text, &Options::default());
        reading.map(|reading| reading.record).map_err(|fault| self.damage(&fault.to_string()))
    }

    fn damage(&self, fault: &str) -> Error {
        Error::Input(format!(
            "{} is damaged, and has been left as it is: {fault}",
            display_path(&self.path.join(GAMES))
        ))
    }

    /// The results so far. The games of the `mended` bots move to `replaced.pgn`.
    pub(super) fn recover(&self, plan: &Plan, mended: &[usize]) -> Result<Known, Error> {
        let (mut known, failure) = (Known::new(), self.failure(GAMES));
        let mut kept = BufWriter::new(File::create(self.path.join("games.new")).map_err(&failure)?);
        self.each_game(|text| {
            let record = self.read_game(plan, text)?;
            let round = record.tag("Round").and_then(|round| {
                let (pairing, round) = round.split_once('.')?;
                Some((
                    pairing.parse::<usize>().ok()?.checked_sub(1)?,
                    round.parse::<u64>().ok()?.checked_sub(1)?,
                ))
            });
            let found = round
                .filter(|(pairing, _)| *pairing < plan.pairings.len())
                .zip(Verdict::of(&record));
            let (key, verdict) = found
                .ok_or_else(|| self.damage("a game has no result, or no round of this match"))?;
            if plan.pairings[key.0].iter().any(|bot| mended.contains(bot)) {
                return self.append("replaced.pgn")?.write_all(text.as_bytes()).map_err(&failure);
            }
            known.insert(key, verdict);
            kept.write_all(text.as_bytes()).map_err(&failure)
        })?;
        kept.flush().and_then(|()| kept.get_ref().sync_all()).map_err(&failure)?;
        fs::rename(self.path.join("games.new"), self.path.join(GAMES)).map_err(&failure)?;
        Ok(known)
    }

    pub(super) fn record(
        &mut self,
        plan: &Plan,
        fixture: &Fixture,
        game: &Finished,
    ) -> Result<(), Error> {
        for (seat, (&bot, transcript)) in (1..).zip(fixture.seats.iter().zip(&game.transcripts)) {
            let heading =
                format!("game {}.{}, seat {seat}", fixture.pairing + 1, fixture.round + 1);
            let has_forfeited = game.forfeit.as_ref().is_some_and(|(offender, _)| *offender == bot);
            self.log(plan, bot, (&heading, transcript.texts()), has_forfeited)?;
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
        (heading, texts): (&str, [String; 2]),
        is_telling: bool,
    ) -> Result<(), Error> {
        let plain = |c: char| if c.is_alphanumeric() { c } else { '-' };
        let name: String = plan.entrants[bot].name.chars().take(40).map(plain).collect();
        for (ending, text) in
            ["log", "err"].into_iter().zip(texts).filter(|(_, text)| !text.is_empty())
        {
            let path = format!("logs/{}-{name}.{ending}", bot + 1);
            let mut file = self.append(&path)?;
            if file.metadata().is_ok_and(|it| it.len() < LONGEST_LOG << u8::from(is_telling)) {
                file.write_all(format!("## {heading}\n{text}").as_bytes())
                    .map_err(self.failure(&path))?;
            }
        }
        Ok(())
    }

    /// Writes the standings, and the report with games from all through the match.
    pub(super) fn publish(&self, plan: &Plan, standings: &Standings) -> Result<(), Error> {
        let summary = standings.summary();
        self.write_json("standings.json", &summary)?;
        self.write("standings.csv", &report::csv(&summary))?;
        let (mut games, mut seen) = (Vec::new(), 0);
        self.each_game(|text| {
            seen += 1;
            if (games.len() as u64)
                < (seen * GAMES_IN_REPORT).div_ceil(summary.games.max(1)).min(GAMES_IN_REPORT)
            {
                games.push(self.read_game(plan, text)?);
            }
            Ok(())
        })?;
        self.write("report.html", &report::html(plan, standings, &games))
    }
}
