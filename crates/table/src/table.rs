use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use starboard_catalog::Record;

use crate::job::Job;
use crate::keeper::Keeper;
use crate::screens::{Analysing, Arranging, Easel, Form, Playing, Practising, Replaying};
use crate::storage::Done;
use crate::view::{self, Notice, Question, Screen, Topic};
use crate::{Command, Event, Field, Gesture, Place, Preset, Refusal, Settings, View};

/// How often to look in on a job, and to draw a moving piece.
pub(crate) const FRAME: Duration = Duration::from_millis(15);
/// How often to look in on a search that is only being watched.
const GLANCE: Duration = Duration::from_millis(80);

/// A screen, with its state.
pub(crate) enum State {
    Form(Box<Form>),
    Game,
    Easel(Box<Easel>),
    Replay(Box<Replaying>),
    Analysis(Box<Analysing>),
    Arranging(Box<Arranging>),
    Practice(Box<Practising>),
    /// One that shows what was read from the library on coming to it.
    List(Place, Screen),
}

/// The controller. Engines and files work in the background, and [`Table::tick`] takes their results.
pub struct Table {
    pub(crate) keeper: Keeper,
    pub(crate) preset: Preset,
    pub(crate) settings: Settings,
    pub(crate) state: State,
    /// The screens that `Back` returns to.
    pub(crate) trail: Vec<State>,
    /// The game on the table, which stays there behind other screens.
    pub(crate) playing: Option<Playing>,
    pub(crate) this_run: Vec<Record>,
    pub(crate) question: Option<Question>,
    pub(crate) file_job: Option<Job<Result<Done, Refusal>>>,
    /// The file that a game was last loaded from.
    pub(crate) loaded: Option<PathBuf>,
    pub(crate) is_animated: bool,
    pub(crate) now: Instant,
    notice: Option<Notice>,
    events: Vec<Event>,
}

impl Table {
    /// A table at the start menu, with its library in `folder` or else in the usual place. If that
    /// cannot be used, play goes on without it, and the view says so.
    pub fn open(folder: Option<&Path>, preset: Preset, now: Instant) -> Result<Table, Refusal> {
        let folder =
            folder.map_or_else(starboard_library::usual_folder, |folder| Ok(folder.into()));
        let keeper = Keeper::open(folder)?;
        let mut table = Table {
            settings: Settings::read(&keeper.library.settings().unwrap_or_default()),
            keeper,
            preset,
            state: State::List(Place::Home, Screen::Home(None)),
            trail: Vec::new(),
            playing: None,
            this_run: Vec::new(),
            question: None,
            file_job: None,
            loaded: None,
            is_animated: false,
            now,
            notice: None,
            events: Vec::new(),
        };
        table.refresh();
        Ok(table)
    }

    /// For a front end that shows pieces on their way: an engine's reply then waits for them.
    pub fn animate(&mut self) {
        self.is_animated = true;
        self.events.clear();
    }

    /// Lets the table time its writes to the library, so that no player's clock is charged for them.
    pub fn time_storing_with(&mut self, stopwatch: fn() -> Instant) {
        self.keeper.stopwatch = Some(stopwatch);
    }

    /// Names the file that the first game comes from, so that no analysis is saved over it.
    pub fn note_source(&mut self, file: Option<&Path>) {
        self.loaded = file.map(Path::to_path_buf);
    }

    /// Carries out `command`, or says why not, both here and in the view.
    pub fn apply(&mut self, command: Command, now: Instant) -> Result<(), Refusal> {
        self.now = now;
        let is_hover = matches!(command, Command::Gesture(Gesture::Hover(_)));
        if !is_hover {
            self.notice = None;
        }
        self.watch_clock();
        let result = self.carry_out(command).and_then(|()| self.tick_study());
        if let Some(refusal) = result.as_ref().err().filter(|_| !is_hover) {
            self.notice = Some(apology(refusal));
        }
        self.excuse_storing();
        result
    }

    /// Lets time pass: watches the clock, and acts on any work that has ended.
    pub fn tick(&mut self, now: Instant) {
        self.now = now;
        self.watch_clock();
        self.easel().map(Easel::tick).ok();
        let from_file =
            Job::finished(&mut self.file_job).map_or(Ok(()), |done| self.take_file(done?));
        for refusal in
            [from_file, self.take_thought(), self.tick_study()].into_iter().filter_map(Result::err)
        {
            self.tell(Event::Failed(refusal.to_string()));
        }
        self.excuse_storing();
    }

    /// Whether an engine, a file or a picture is being waited for.
    pub fn is_busy(&self) -> bool {
        let for_screen = match &self.state {
            State::Easel(easel) => easel.is_drawing(),
            State::Practice(practice) => practice.is_waiting(),
            State::Analysis(board) => {
                board.is_reviewing() || (board.is_evaluating() && !self.is_animated)
            }
            _ => false,
        };
        for_screen
            || self.file_job.is_some()
            || self.playing.as_ref().is_some_and(Playing::is_thinking)
    }

    /// How soon to tick and paint again. With nothing moving, there is no need until a command.
    pub fn next_tick(&self) -> Option<Duration> {
        let for_game = self.playing.as_ref().and_then(|playing| playing.next_tick(self.now));
        let for_study = match &self.state {
            State::Practice(practice) => practice.is_moving(self.now).then_some(FRAME),
            State::Analysis(board) => board.is_evaluating().then_some(GLANCE),
            _ => None,
        };
        [self.is_busy().then_some(FRAME), for_game, for_study].into_iter().flatten().min()
    }

    /// Why games are not being saved, for as long as they are not.
    pub fn warning(&self) -> Option<String> {
        self.keeper.warning()
    }

    /// Whether there are events to take.
    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    /// What has happened since the last call, oldest first.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// What is on show, as of the last command or tick.
    pub fn view(&self) -> View {
        let screen = match (&self.state, &self.playing) {
            (State::Form(form), _) => Screen::NewGame(Box::new(form.view())),
            (State::Game, Some(playing)) => Screen::Game(Box::new(playing.view(self.now))),
            (State::Game, None) => Screen::Home(None),
            (State::Easel(easel), _) => Screen::Picture(easel.view()),
            (State::Replay(replay), _) => Screen::Replay(Box::new(replay.view())),
            (State::Analysis(board), _) => Screen::Study(Box::new(board.view())),
            (State::Arranging(board), _) => Screen::Study(Box::new(board.view())),
            (State::Practice(practice), _) => Screen::Study(Box::new(practice.view(self.now))),
            (State::List(_, screen), _) => screen.clone(),
        };
        View {
            screen,
            question: self.question.clone(),
            notice: self.notice.clone(),
            warning: self.keeper.warning(),
            is_working: self.file_job.is_some(),
            settings: self.settings,
        }
    }

    /// Stops the clock and stores it, and lets a file that is being written be finished.
    pub fn close(&mut self, now: Instant) {
        self.now = now;
        self.watch_clock();
        self.leave_game();
        if let Some(job) = self.file_job.take() {
            job.wind_up();
        }
    }

    pub(crate) fn carry_out(&mut self, command: Command) -> Result<(), Refusal> {
        if let Command::Gesture(Gesture::Hover(_)) = command
            && self.question.is_some()
        {
            return Ok(());
        }
        // Any other command dismisses an open question.
        match (command, self.question.take()) {
            (Command::Answer(index), question) => self.answer(question, index),
            (Command::Back, Some(_)) => Ok(()),
            (command, _) => self.dispatch(command),
        }
    }

    fn dispatch(&mut self, command: Command) -> Result<(), Refusal> {
        let Some(command) = self.in_study(command)? else { return Ok(()) };
        match command {
            Command::Study(study) => self.study(study)?,
            Command::Do(deed) => self.act(deed)?,
            Command::Show(place) => self.show(place)?,
            Command::Refresh => self.refresh(),
            Command::Import(path) => self.import(path, None)?,
            Command::ImportAs(path, way) => self.import(path, Some(way))?,
            Command::Back => self.go_back(),
            Command::Answer(index) => self.answer(None, index)?,
            Command::AskFirst(command) => self.ask_first(*command)?,
            Command::Set(settings) => self.set(settings),
            Command::Choose(Field::Picture(aspect), index) => {
                self.easel()?.choose(aspect, index)?
            }
            Command::Type(Field::Picture(aspect), text) => self.easel()?.type_in(aspect, text),
            Command::Shuffle => self.easel()?.shuffle(),
            Command::Generate { replace } => self.generate(replace)?,
            Command::Choose(field, index) => self.form()?.choose(field, index)?,
            Command::Type(field, text) => self.type_in(field, text)?,
            Command::PickPlayer(seat, name) => self.pick_player(seat, &name)?,
            Command::Ready => self.submit_form()?,
            Command::Begin => self.begin()?,
            Command::Start(setup) => self.start(*setup)?,
            Command::QuickStart(kind) => self.quick_start(kind)?,
            Command::PlayAgain => self.play_again()?,
            Command::Continue(key) => self.continue_game(key)?,
            Command::Move(text) => self.play_typed(&text)?,
            Command::Gesture(gesture) => self.gesture(gesture)?,
            Command::Undo => self.change(|session, _| session.undo())?,
            Command::Redo => self.change(|session, now| session.redo(now))?,
            Command::Resign => self.change(|session, _| session.resign())?,
            Command::Hint => self.hint()?,
            Command::Pause => self.pause()?,
            Command::Keep(keep) => self.keep(keep)?,
            Command::Save { path, replace } => self.save(path, replace)?,
            Command::Load(path) => self.load(path)?,
            Command::Paste(text) => self.paste(&text)?,
            Command::Open(record) => self.open_record(*record)?,
            Command::Export { path, replace } => self.export(path, replace)?,
            Command::Page(number) => self.turn_page(number)?,
            Command::Replay(key) => self.replay(key)?,
            Command::Seek(seek) => self.replaying()?.seek(seek)?,
            Command::PlayOn => self.play_on()?,
            Command::Delete(id) => self.delete(id)?,
        }
        Ok(())
    }

    fn answer(&mut self, question: Option<Question>, index: usize) -> Result<(), Refusal> {
        let choice = question.and_then(|question| question.choices.into_iter().nth(index));
        let choice = choice.ok_or_else(|| Refusal::because("that answers no question"))?;
        choice.commands.into_iter().try_for_each(|command| self.carry_out(command))
    }

    fn ask_first(&mut self, command: Command) -> Result<(), Refusal> {
        let (text, labels) = match &command {
            Command::Resign => {
                self.on_table()?.session.mover()?;
                ("Resign this game?".into(), ["Resign", "Play on"])
            }
            Command::Delete(id) => (
                format!("Delete game {id}? A result that it has still counts."),
                ["Delete", "Keep"],
            ),
            _ => return self.carry_out(command),
        };
        self.question = Some(view::Question::yes_or_no(Topic::Other, text, labels, vec![command]));
        Ok(())
    }

    fn set(&mut self, settings: Settings) {
        let old = std::mem::replace(&mut self.settings, settings).rows();
        for (name, value) in settings.rows().into_iter().filter(|row| !old.contains(row)) {
            self.keeper.write(|library| library.set(name, value));
        }
    }

    /// Adds to the events, and to the notice that is showing.
    pub(crate) fn tell(&mut self, event: Event) {
        match (&event, &mut self.notice) {
            (Event::Said(more), Some(Notice { text, is_error: false })) => {
                *text = format!("{text} {more}")
            }
            (Event::Said(text), notice) => {
                *notice = Some(Notice { text: text.clone(), is_error: false })
            }
            (Event::Changed(_), notice) => *notice = None,
            (Event::Failed(reason), notice) => *notice = Some(apology(reason)),
            (Event::Began, _) => {}
        }
        // A front end that paints the view has no use for them.
        if !self.is_animated {
            self.events.push(event);
        }
    }
}

fn apology(reason: impl std::fmt::Display) -> Notice {
    Notice { text: format!("Sorry, {reason}."), is_error: true }
}
