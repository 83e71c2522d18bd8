//! A host with no thread, no files and no clock. Whatever it passes on goes through JSON, as it
//! would on its way to a worker.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;
use serde::de::DeserializeOwned;
use starboard_app::tasks::{Files, LibraryTask, Output, Resources, Runner, Task, TaskId};
use starboard_app::view::{Board, Card, Form, Game, Row, Screen, Stats};
use starboard_app::{
    App, Command, Config, Effect, Error, Input, Moment, Now, Preset, SaveFailure, SaveMode,
    SocketOrder, View,
};
use starboard_game::Stop;
use starboard_library::Library;
use tempfile::TempDir;

const MEMORY_MIB: usize = 32;

/// An app with a library of its own. Time passes, and a search runs, only when a step says so.
#[derive(cucumber::World)]
#[world(init = Studio::new)]
pub(crate) struct Studio {
    pub(crate) app: App,
    runner: Runner,
    /// The tasks that have been asked for, and neither run nor cancelled.
    tasks: BTreeMap<TaskId, Task>,
    pub(crate) preset: Preset,
    pub(crate) now: Moment,
    pub(crate) refusal: Option<String>,
    pub(crate) library: TempDir,
    pub(crate) files: HashMap<PathBuf, Arc<[u8]>>,
    /// What the socket has yet to do.
    pub(crate) orders: Vec<SocketOrder>,
}

impl fmt::Debug for Studio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().notice.fmt(f)
    }
}

impl Resources for Studio {
    fn files(&self) -> &dyn Files {
        &self.files
    }

    fn use_library(&self, task: LibraryTask, stop: &Stop) -> Result<Output, Error> {
        task.run(self.app.library(), &self.files, at(self.now).wall.timestamp(), stop)
    }
}

fn at(moment: Moment) -> Now {
    let wall = "2026-03-02T12:00Z".parse::<Timestamp>().unwrap() + moment;
    Now { moment, wall: wall.to_zoned(TimeZone::UTC) }
}

fn open_app(library: &TempDir, now: Moment) -> App {
    let folder = library.path().to_owned();
    App::new(Config::default(), Box::new(move |_| Library::open(&folder)), at(now)).unwrap()
}

fn through_json<T: Serialize + DeserializeOwned>(value: T) -> T {
    serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap()
}

impl Studio {
    pub(crate) fn new() -> Studio {
        let library = TempDir::new().unwrap();
        Studio {
            app: open_app(&library, Moment::ZERO),
            runner: Runner::new(MEMORY_MIB),
            tasks: BTreeMap::new(),
            preset: Preset::default(),
            now: Moment::ZERO,
            refusal: None,
            library,
            files: HashMap::new(),
            orders: Vec::new(),
        }
    }

    /// The old app gets no chance to store anything.
    pub(crate) fn restart(&mut self) {
        self.app = open_app(&self.library, self.now);
        self.tasks.clear();
    }

    /// Gives the app an input, and carries out its effects. Returns any refusal.
    pub(crate) fn update(&mut self, input: Input) -> Option<String> {
        let update = self.app.update(through_json(input), at(self.now));
        for effect in through_json(update.effects) {
            match effect {
                Effect::Run(id, task) => _ = self.tasks.insert(id, *task),
                Effect::Cancel(id) => _ = self.tasks.remove(&id),
                Effect::Release(engines) => self.runner.release(engines),
                Effect::Save(file)
                    if file.mode == SaveMode::Keep && self.files.contains_key(&file.path) =>
                {
                    self.update(Input::Saved(Err(SaveFailure::Exists(
                        file.path.display().to_string(),
                    ))));
                }
                Effect::Save(file) => {
                    self.files.insert(file.path.clone(), file.bytes.into());
                    self.update(Input::Saved(Ok(file.path)));
                }
                Effect::Socket(order) => self.orders.push(order),
                Effect::Announce(_) | Effect::WakeAfter(_) | Effect::Host(_) => {}
            }
        }
        update.refusal.map(|refusal| refusal.to_string())
    }

    /// Sends a command, and sees any file through.
    pub(crate) fn send(&mut self, command: Command) {
        self.refusal = self.update(Input::Command(command));
        if self.app.is_working() {
            self.run_latest_task();
        }
    }

    /// Runs tasks until the app waits for none.
    pub(crate) fn settle(&mut self) {
        while self.app.is_busy() {
            self.run_latest_task();
        }
    }

    pub(crate) fn has_tasks(&self) -> bool {
        !self.tasks.is_empty()
    }

    pub(crate) fn take_latest_task(&mut self) -> (TaskId, Task) {
        self.tasks.pop_last().expect("a busy app has asked for a task")
    }

    pub(crate) fn run_latest_task(&mut self) {
        let (id, task) = self.take_latest_task();
        let result = self.runner.run(task, self, &Stop::new(), &mut |_| {});
        self.update(Input::Done(id, result));
    }

    /// Every view that a step looks at is checked to be fit for a front end.
    pub(crate) fn view(&self) -> View {
        let view = self.app.view(self.now);
        serde_json::to_string(&view).unwrap();
        for (index, action) in view.actions.iter().enumerate() {
            for other in &view.actions[..index] {
                // Escape puts a wall back before it leaves the screen.
                let shares_key = action.shortcut.is_some()
                    && action.shortcut == other.shortcut
                    && action.id != "back";
                assert!(action.id != other.id && !shares_key, "{action:?} and {other:?}");
            }
        }
        view
    }

    pub(crate) fn board(&self) -> Board {
        if let Screen::Study(study) = self.view().screen { study.board } else { self.game().board }
    }

    pub(crate) fn game(&self) -> Game {
        let Screen::Game(game) = self.view().screen else { panic!("no game is on show") };
        *game
    }

    pub(crate) fn stats(&self) -> Stats {
        let Screen::Stats(stats) = self.view().screen else { panic!("Stats is not on show") };
        *stats
    }

    pub(crate) fn cards(&self) -> Vec<Card> {
        match self.view().screen {
            Screen::Continue(page) => page.cards,
            _ => self.stats().saved.cards,
        }
    }

    pub(crate) fn form(&self) -> Form {
        let Screen::NewGame(form) = self.view().screen else { panic!("no form is on show") };
        *form
    }

    pub(crate) fn row(&self, label: &str) -> Row {
        self.form().rows.into_iter().find(|row| row.label == label).unwrap()
    }
}
