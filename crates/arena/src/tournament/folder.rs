//! A match's folder. `games.pgn` is the one account of what has been played.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use starboard_catalog::{Options, Record};
use starboard_files::{Existing, display_path};
use starboard_game::internal::printable;

use super::{Finished, Fixture, Plan, Settings, Standings, Verdict, report};
use crate::{Entrant, Error};

const VERSION: u32 = 1;
const GAMES: &str = "games.pgn";
pub(super) const SHEET: &str = "match.json";
const REPLACED: &str = "replaced.pgn";
/// The files that are written anew from the games, each time that a run ends.
const PUBLISHED: [&str; 3] = ["standings.json", "standings.csv", "report.html"];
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

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Sheet {
    version: u32,
    pub(super) settings: Settings,
    pub(super) bots: Vec<Entered>,
    /// The SHA-256 of each published file as it was written, which shows a later change to it.
    #[serde(default)]
    published: BTreeMap<String, String>,
}

#[derive(Clone, Serialize, Deserialize)]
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
    /// What `match.json` holds, if it is there.
    sheet: Option<Sheet>,
    games: Option<File>,
    _lock: File,
}

impl Folder {
    /// Opens the folder for a match of `entrants`. It returns the sheet of one that is to be
    /// resumed. A folder in which the match would change a file that is not its own is refused.
    pub(super) fn open(out: Out, entrants: &[Entrant]) -> Result<(Folder, Option<Sheet>), Error> {
        let Out { path, start, inputs } = out;
        let name = display_path(path);
        check_ownership(path, read_sheet(path)?.as_ref(), entrants, inputs)?;
        let lock = fs::create_dir_all(path.join("logs"))
            .and_then(|()| File::options().create(true).append(true).open(path.join("logs/.lock")));
        let lock =
            lock.map_err(|cause| starboard_files::Error::Folder { name: name.clone(), cause })?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::Input(format!("another match is running in {name}")));
        }
        let sheet = read_sheet(path)?;
        let resumed = match start {
            Start::Fresh if sheet.is_some() => return Err(Error::Occupied(name)),
            Start::Resume => sheet.clone(),
            _ => None,
        };
        Ok((Folder { path: path.into(), sheet, games: None, _lock: lock }, resumed))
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

    /// Removes an earlier match's games, logs and standings.
    pub(super) fn clear(&self) -> Result<(), Error> {
        let Some(sheet) = &self.sheet else { return Ok(()) };
        self.keep_edited_files()?;
        let logs = log_files(sheet.bots.iter().map(|bot| &bot.entrant));
        let files = PUBLISHED.into_iter().chain([GAMES]).map(String::from).chain(logs);
        for file in files.filter(|file| self.path.join(file).exists()) {
            fs::remove_file(self.path.join(&file)).map_err(self.failure(&file))?;
        }
        Ok(())
    }

    /// Renames each published file that someone has changed, as in `standings-edited-1.csv`.
    fn keep_edited_files(&self) -> Result<(), Error> {
        for (file, hash) in self.sheet.iter().flat_map(|sheet| &sheet.published) {
            let path = self.path.join(file);
            if !PUBLISHED.contains(&file.as_str()) || hash_of(&path).is_none_or(|now| now == *hash)
            {
                continue;
            }
            let (stem, ending) = file.split_once('.').unwrap_or_default();
            let mut names =
                (1_u64..).map(|n| self.path.join(format!("{stem}-edited-{n}.{ending}")));
            let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
            fs::rename(path, free).map_err(self.failure(file))?;
        }
        Ok(())
    }

    pub(super) fn write_sheet(
        &mut self,
        settings: &Settings,
        bots: Vec<Entered>,
    ) -> Result<(), Error> {
        let published = self.sheet.take().map(|sheet| sheet.published).unwrap_or_default();
        self.sheet = Some(Sheet { version: VERSION, settings: settings.clone(), bots, published });
        self.write_json(SHEET, &self.sheet)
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
        let draft = self.path.join("logs/.games");
        let mut kept = BufWriter::new(File::create(&draft).map_err(&failure)?);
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
                return self.append(REPLACED)?.write_all(text.as_bytes()).map_err(&failure);
            }
            known.insert(key, verdict);
            kept.write_all(text.as_bytes()).map_err(&failure)
        })?;
        kept.flush().and_then(|()| kept.get_ref().sync_all()).map_err(&failure)?;
        fs::rename(draft, self.path.join(GAMES)).map_err(&failure)?;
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
        let paths = logs_of(bot, &plan.entrants[bot]);
        for (path, text) in paths.into_iter().zip(texts).filter(|(_, text)| !text.is_empty()) {
            let mut file = self.append(&path)?;
            if file.metadata().is_ok_and(|it| it.len() < LONGEST_LOG << u8::from(is_telling)) {
                file.write_all(format!("## {heading}\n{text}").as_bytes())
                    .map_err(self.failure(&path))?;
            }
        }
        Ok(())
    }

    /// Writes the standings, and the report with games from all through the match.
    pub(super) fn publish(&mut self, plan: &Plan, standings: &Standings) -> Result<(), Error> {
        self.keep_edited_files()?;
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
        self.write("report.html", &report::html(plan, standings, &games))?;
        if let Some(sheet) = &mut self.sheet {
            let hashed = |file: &str| Some((file.into(), hash_of(&self.path.join(file))?));
            sheet.published = PUBLISHED.into_iter().filter_map(hashed).collect();
        }
        self.write_json(SHEET, &self.sheet)
    }
}

fn hash_of(path: &Path) -> Option<String> {
    fs::read(path).ok().map(|bytes| format!("{:x}", Sha256::digest(bytes)))
}

/// The files for the dialogue and the standard error of the bot with this index.
fn logs_of(index: usize, entrant: &Entrant) -> [String; 2] {
    let plain = |c: char| if c.is_alphanumeric() { c } else { '-' };
    let name: String = entrant.name.chars().take(40).map(plain).collect();
    ["log", "err"].map(|ending| format!("logs/{}-{name}.{ending}", index + 1))
}

fn log_files<'a>(entrants: impl IntoIterator<Item = &'a Entrant>) -> Vec<String> {
    entrants.into_iter().enumerate().flat_map(|(index, bot)| logs_of(index, bot)).collect()
}

/// The sheet in `folder`, if it has one.
fn read_sheet(folder: &Path) -> Result<Option<Sheet>, Error> {
    let path = folder.join(SHEET);
    if !path.exists() {
        return Ok(None);
    }
    let unfit = |fault: &str| Error::Input(format!("{} {fault}", display_path(&path)));
    let damaged = |fault: serde_json::Error| {
        unfit(&format!("is damaged, or is not Starboard's: {}", printable(&fault.to_string())))
    };
    let sheet: serde_json::Value = serde_json::from_slice(
        &fs::read(&path)
            .map_err(|cause| starboard_files::Error::Read { name: display_path(&path), cause })?,
    )
    .map_err(damaged)?;
    match sheet["version"].as_u64() {
        Some(version) if version > VERSION.into() => Err(unfit("is from a newer Starboard")),
        _ => serde_json::from_value(sheet).map(Some).map_err(damaged),
    }
}

/// Refuses a folder in which a match of `entrants` would change one of its own inputs, or a file
/// that the match of `sheet` did not make.
fn check_ownership(
    folder: &Path,
    sheet: Option<&Sheet>,
    entrants: &[Entrant],
    inputs: &[PathBuf],
) -> Result<(), Error> {
    let fixed = PUBLISHED.into_iter().chain([GAMES, SHEET, REPLACED]).map(String::from);
    let own: HashSet<_> = match sheet {
        Some(sheet) => {
            fixed.clone().chain(log_files(sheet.bots.iter().map(|bot| &bot.entrant))).collect()
        }
        None => HashSet::new(),
    };
    let mut foreign = Vec::new();
    for file in fixed.chain(log_files(entrants)) {
        let path = folder.join(&file);
        inputs.iter().try_for_each(|input| starboard_files::check_not_input(&path, input))?;
        if !own.contains(&file) && path.symlink_metadata().is_ok() {
            foreign.push(printable(&file));
        }
    }
    if foreign.is_empty() {
        return Ok(());
    }
    Err(Error::Input(format!(
        "{} has files that no match of Starboard's made there, and this one would change them: {}; \
         move them, or name another folder",
        display_path(folder),
        foreign.join(", ")
    )))
}
