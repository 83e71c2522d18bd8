//! The commands that read and write files, from any screen.

use std::path::PathBuf;

use starboard_catalog::{GameKind, Options, Reading, Record, Source, WhiteStarts};
use starboard_game::Stop;
use starboard_library::{Contents, Summary};

use super::Replaying;
use crate::job::Job;
use crate::session::Session;
use crate::storage::{self, Done};
use crate::table::State;
use crate::view::{Board, Choice, Question, Topic};
use crate::{Command, Event, GameKey, Place, Preset, Refusal, Table};

impl Table {
    /// The players and the notation of the last game, or else those that were asked for.
    pub(crate) fn usual(&self) -> Preset {
        let last = self.playing.as_ref().map(|playing| playing.session.setup.preset.clone());
        last.map_or(self.preset.clone(), |last| Preset { seed: self.preset.seed, ..last })
    }

    fn usual_game(&self) -> Option<GameKind> {
        match &self.state {
            State::Analysis(board) => Some(board.kind()),
            _ => self.playing.as_ref().map(|playing| playing.session.game.start().kind()),
        }
    }

    pub(crate) fn work(
        &mut self,
        work: impl FnOnce(&Stop) -> Result<Done, Refusal> + Send + 'static,
    ) -> Result<(), Refusal> {
        if self.file_job.is_some() {
            return Err(Refusal::because("another file is still being read or written"));
        }
        self.file_job = Some(Job::start(work));
        Ok(())
    }

    pub(crate) fn save(&mut self, path: Option<PathBuf>, replace: bool) -> Result<(), Refusal> {
        let (record, options, look) = match self.replaying().map(|replay| replay.shown()) {
            Ok(record) => (record, Options::default(), Options::default().diagram()),
            Err(_) => {
                let session = &self.on_table()?.session;
                (
                    session.record.clone(),
                    session.options().clone(),
                    session.pointer.diagram(session.options()),
                )
            }
        };
        self.work(move |_| {
            let path =
                path.unwrap_or_else(|| storage::free_name(record.start().kind().name(), "pgn"));
            let written =
                storage::save(&record, (&path, storage::existing(replace)), &options, look);
            storage::or_ask(written, Command::Save { path: Some(path), replace: true })
        })
    }

    pub(crate) fn export(&mut self, path: PathBuf, replace: bool) -> Result<(), Refusal> {
        let library = self.keeper.library.clone();
        self.work(move |_| {
            let written =
                library.export(&path, &[], storage::existing(replace), &Options::default());
            storage::or_ask(written.map_err(Refusal::from), Command::Export { path, replace: true })
        })
    }

    pub(crate) fn load(&mut self, path: PathBuf) -> Result<(), Refusal> {
        if self.easel().is_ok_and(|easel| easel.add_sprite(&path)) {
            return Ok(());
        }
        let (library, likely, options) =
            (self.keeper.library.clone(), self.usual_game(), self.usual().options);
        self.work(move |stop| storage::load(&path, (likely, &options), &library, stop))
    }

    pub(crate) fn import(
        &mut self,
        path: PathBuf,
        white_starts: Option<WhiteStarts>,
    ) -> Result<(), Refusal> {
        let library = self.keeper.library.clone();
        self.work(move |stop| {
            let options = Options { white_starts, ..Options::default() };
            match starboard_library::examine(storage::not_standard_input(&path), None, &options)? {
                Contents::One(readings) if readings.len() > 1 => {
                    Ok(Done::Ambiguous(path, readings))
                }
                contents => {
                    let name = starboard_files::display_path(&path);
                    Ok(Done::Imported(library.import(&name, contents, stop)?))
                }
            }
        })
    }

    pub(crate) fn paste(&mut self, text: &str) -> Result<(), Refusal> {
        if text.trim().is_empty() || text.len() > starboard_files::FILE_LIMIT {
            return Err(Refusal::because("that is not a position or a game"));
        }
        let likely =
            GameKind::guess("", text).unwrap_or(self.usual_game().unwrap_or(GameKind::ALL[0]));
        let readings =
            starboard_catalog::read_any(text, Source::File(""), likely, &self.usual().options)?;
        self.take_file(Done::Read(None, readings))
    }

    /// On an analysis board it is analysed. Elsewhere it is played on, or if finished replayed.
    pub(crate) fn open_record(&mut self, record: Record) -> Result<(), Refusal> {
        if let State::Arranging(_) = self.state {
            self.go_back();
        }
        if self.analysing().is_some() {
            self.analyse(record, self.loaded.clone())?;
        } else if record.status().to_move().is_some() {
            self.bring(Session::from_record(record, &self.usual()));
            self.begin_unless_timed();
        } else {
            let summary = Summary::of(&record);
            self.go_to(State::Replay(Box::new(Replaying::new(GameKey::Unstored, record, summary))));
        }
        Ok(())
    }

    pub(crate) fn take_file(&mut self, done: Done) -> Result<(), Refusal> {
        match done {
            Done::Blocked(question) => self.question = Some(question),
            Done::Written(mut words) => {
                self.log(&words[..1]);
                self.report(words.remove(0), words);
            }
            Done::Read(path, mut readings) => {
                let name = path.as_deref().map(starboard_files::display_path);
                let success = name.map_or("Pasted.".into(), |name| format!("Loaded {name}."));
                self.loaded = path.or(self.loaded.take());
                self.log(std::slice::from_ref(&success));
                self.report(success, std::mem::take(&mut readings[0].notes));
                match readings.len() {
                    1 => self.open_record(readings.remove(0).record)?,
                    _ => {
                        let open = |_, record| Command::Open(Box::new(record));
                        self.question = Some(which_reading(readings, open));
                    }
                }
            }
            Done::Ambiguous(path, readings) => {
                let import = |way, _| Command::ImportAs(path.clone(), way);
                self.question = Some(which_reading(readings, import));
            }
            Done::Imported(imported) => {
                self.report(imported.to_string(), imported.notes);
                if let State::List(..) = self.state {
                    self.show(Place::Stats)?;
                }
            }
        }
        Ok(())
    }

    fn report(&mut self, success: String, notes: Vec<String>) {
        self.tell(Event::Said(success));
        notes.into_iter().for_each(|note| self.tell(Event::Said(format!("Note: {note}."))));
    }
}

/// `take` gives the command that goes on with one way to read the file.
fn which_reading(
    readings: Vec<Reading>,
    take: impl Fn(WhiteStarts, Record) -> Command,
) -> Question {
    let choice = |Reading { record, ways, .. }| Choice {
        label: format!("White from {}", ways[0]),
        board: Some(Board::still(record.history(), Options::default().diagram())),
        commands: vec![take(ways[0], record)],
    };
    let text = "Programs disagree on where White starts. Starboard itself writes a .mov or a .dat \
                from e9, and other moves from e1. Which board is meant?";
    Question {
        topic: Topic::Reading,
        text: text.into(),
        choices: readings.into_iter().map(choice).collect(),
    }
}
