//! The commands that read and write files, from any screen.

use std::path::PathBuf;

use starboard_catalog::{GameKind, Options, Reading, Record, Source};
use starboard_game::Stop;
use starboard_library::Summary;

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

    pub(crate) fn import(&mut self, path: PathBuf) -> Result<(), Refusal> {
        let library = self.keeper.library.clone();
        self.work(move |stop| {
            let contents = starboard_library::examine(
                storage::not_standard_input(&path),
                None,
                &Options::default(),
            )?;
            Ok(Done::Imported(library.import(
                &starboard_files::display_path(&path),
                contents,
                stop,
            )?))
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
                    _ => self.question = Some(which_reading(readings)),
                }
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

fn which_reading(readings: Vec<Reading>) -> Question {
    let choice = |(index, Reading { record, .. }): (usize, Reading)| Choice {
        label: ["The likeliest", "The second", "The third"][index.min(2)].into(),
        board: Some(Board::still(record.history(), Options::default().diagram())),
        commands: vec![Command::Open(Box::new(record))],
    };
    let text = "Programs disagree on where White starts. Which board is meant?".into();
    Question {
        topic: Topic::Reading,
        text,
        choices: readings.into_iter().enumerate().map(choice).collect(),
    }
}
