//! The app: it hands each input to the screen on show, and moves between screens.

use std::any::Any;

use starboard_library::Library;
use starboard_play::Moment;
use starboard_protocol::{Link, ServerUrl};

use crate::address::Address;
use crate::context::Context;
use crate::controller::{Controller, Next};
use crate::screens::{self, GameScreen, HomeScreen, ReplayScreen, RoomScreen};
use crate::store::Store;
use crate::view::{Card, Notice};
use crate::{
    Command, Config, Effect, Error, Event, Gesture, Input, Location, Now, OnlineAction,
    OpenLibrary, Route, StudyAction, View, files,
};

/// The controller behind every front end.
pub struct App {
    context: Context,
    screen: Box<dyn Controller>,
    /// The screens that `Back` returns to, the latest last.
    back_stack: Vec<Box<dyn Controller>>,
    /// How often the screen has changed.
    visits: u32,
}

/// What comes of an input.
#[derive(Debug)]
#[must_use]
pub struct Update {
    /// What the host should do, in order.
    pub effects: Vec<Effect>,
    /// Why a command was not carried out. The view says so too.
    pub refusal: Option<Error>,
}

impl App {
    /// An app at the start menu. If the library cannot be opened, play goes on without it, and the
    /// view says so.
    pub fn new(config: Config, open_library: OpenLibrary, now: Now) -> Result<App, Error> {
        let context = Context::new(config, Store::open(open_library)?, now);
        Ok(App {
            screen: Box::new(HomeScreen::new(&context)),
            context,
            back_stack: Vec::new(),
            visits: 0,
        })
    }

    /// Takes one input.
    pub fn update(&mut self, input: Input, now: Now) -> Update {
        self.context.now = now;
        let mut refusal = None;
        match input {
            Input::Attach(front_end) => self.context.front_end = front_end,
            Input::Command(command) => refusal = self.take_command(command).err(),
            Input::Page { url, is_server } => self.context.network.set_page(url, is_server),
            Input::Socket(event) => {
                let next = self.screen.receive(event, &mut self.context);
                let result = next.and_then(|next| self.follow(next));
                self.report(result);
            }
            Input::Hosting(server) => {
                let result = self.take_hosting(server);
                self.report(result);
            }
            Input::Tick => {}
            Input::Stalled(time) => self.screen.excuse(time),
            Input::Progress(id, output) => self.context.tasks.report_progress(id, output),
            Input::Done(id, result) => self.context.tasks.report_result(id, result),
            Input::Saved(result) => files::finish_saving(result, &mut self.context),
            Input::Close => {
                self.context.network.is_closed = true;
                self.screen.leave(&mut self.context);
                files::cancel_loading(&mut self.context);
            }
        }
        self.tick();

        let mut effects = std::mem::take(&mut self.context.effects);
        effects.extend(self.context.tasks.take_abandoned().map(Effect::Cancel));
        effects.extend(self.screen.wake_after(&self.context).map(Effect::WakeAfter));
        Update { effects, refusal }
    }

    /// What is on show at `now`, which is no earlier than the last update. Only clocks and moving
    /// pieces change between updates.
    pub fn view(&self, now: Moment) -> View {
        let context = &self.context;
        let screen = self.screen.view(context, now);
        View {
            title: screen.title().into(),
            repaint_after: screen.repaint_after(),
            screen,
            actions: self.screen.actions(context),
            question: context.question.clone(),
            notice: context.notice.clone(),
            warning: self.warning(),
            trouble: self.screen.trouble(now),
            is_working: self.is_working(),
            settings: context.settings,
        }
    }

    /// The address of the screen on show.
    pub fn location(&self) -> Location {
        Location {
            address: self.screen.address(&self.context).to_string(),
            link: self.screen.link(&self.context).map(|link| link.to_string()),
            visit: self.visits,
        }
    }

    /// Whether an engine, a file or a picture is being waited for.
    pub fn is_busy(&self) -> bool {
        self.is_working() || self.screen.is_busy(&self.context)
    }

    /// Whether a file is being read or written.
    pub fn is_working(&self) -> bool {
        self.context.file_job.is_some()
    }

    /// Why games are not being saved, for as long as they are not.
    pub fn warning(&self) -> Option<String> {
        self.context.store.warning()
    }

    /// The library, for the tasks that import into it or export from it.
    pub fn library(&self) -> &Library {
        &self.context.store.library
    }

    /// The latest saved games, for a front end that offers them beside files to load.
    pub fn saved_games(&self, most: usize) -> Vec<Card> {
        screens::saved_page(0, most, &self.context).map(|page| page.cards).unwrap_or_default()
    }

    /// Acts on the time and on whatever tasks have ended.
    fn tick(&mut self) {
        let from_file = match files::tick(&mut self.context) {
            Ok(Some(command)) => self.dispatch(command),
            Ok(None) => Ok(()),
            Err(error) => Err(error),
        };
        let from_screen = self.screen.tick(&mut self.context);
        self.report(from_file);
        self.report(from_screen);
    }

    /// Tells of a failure that no command has caused.
    fn report(&mut self, result: Result<(), Error>) {
        if let Err(error) = result {
            self.context.announce(Event::Failed(error.to_string()));
        }
    }

    /// Notes the server that the host has started, and tells the screen to connect to it.
    fn take_hosting(&mut self, server: Result<ServerUrl, String>) -> Result<(), Error> {
        self.context.network.hosted = Some(server.map_err(Error::Because)?);
        self.dispatch(Command::Online(OnlineAction::Connect))
    }

    fn take_command(&mut self, command: Command) -> Result<(), Error> {
        // Hovering is no request, so it leaves a question and a notice as they are.
        if let Command::Gesture(Gesture::Hover(_)) = command {
            return if self.context.question.is_none() { self.dispatch(command) } else { Ok(()) };
        }
        self.context.notice = None;
        // A flag may have fallen since the last input.
        self.tick();
        // Any command dismisses an open question.
        let result = match (command, self.context.question.take()) {
            (Command::Answer(index), Some(question)) if index < question.choices.len() => {
                let mut commands = question.choices[index].commands.iter().cloned();
                commands.try_for_each(|command| self.dispatch(command))
            }
            (Command::Back, Some(_)) => Ok(()),
            (command, _) => self.dispatch(command),
        };
        if let Err(error) = &result {
            self.context.notice = Some(Notice::apology(error));
        }
        result
    }

    /// Offers `command` to the screen on show, and then takes it as one for the whole app.
    fn dispatch(&mut self, command: Command) -> Result<(), Error> {
        let mut next = self.screen.update(command, &mut self.context)?;
        if let Next::Pass(command) = next {
            next = self.global(command)?;
        }
        self.follow(next)
    }

    fn follow(&mut self, next: Next) -> Result<(), Error> {
        match next {
            Next::Stay => {}
            Next::Push(screen) => self.push(screen),
            Next::Root(screen) => {
                self.push(screen);
                self.back_stack.clear();
            }
            Next::BackWith(command) => {
                self.go_back();
                self.dispatch(command)?;
            }
            Next::Pass(command) => self.dispatch(command)?,
        }
        Ok(())
    }

    /// Carries out a command that any screen takes, and refuses one that belongs to another screen.
    fn global(&mut self, command: Command) -> Result<Next, Error> {
        let context = &mut self.context;
        match command {
            Command::Show(route) => {
                // A list must have the game that is being left, as it now stands.
                self.screen.leave(context);
                let screen = screens::open(route, context)?;
                return Ok(if route == Route::Home {
                    Next::Root(screen)
                } else {
                    Next::Push(screen)
                });
            }
            Command::Continue(key) => {
                self.screen.leave(context);
                return Ok(Next::root(GameScreen::continued(key, context)?));
            }
            Command::Start(setup) => return Ok(Next::root(GameScreen::started(*setup, context)?)),
            Command::QuickStart(kind) => {
                return Ok(Next::root(GameScreen::quick(kind, None, context)?));
            }
            Command::Challenge(kind, level) => {
                return Ok(Next::root(GameScreen::quick(kind, Some(level), context)?));
            }
            Command::Replay(key) => return Ok(Next::push(ReplayScreen::of_key(key, context)?)),
            Command::Study(study) => return screens::study(study, context),
            Command::Open(record) => return Ok(screens::open_record(*record, context)),
            Command::Join { link, name } => {
                if let Some(name) = name {
                    context.network.set_name(&name)?;
                }
                return Ok(Next::root(RoomScreen::seated(*link, Vec::new())));
            }
            Command::Online(OnlineAction::Host(is_on)) if context.network.can_host => {
                context.network.hosted = None;
                context.effects.push(Effect::Host(is_on));
            }
            Command::Paste(text) => {
                if let Some(link) = Link::find_in(&text) {
                    return Ok(Next::root(RoomScreen::new(link.parse().map_err(broken_link)?)));
                }
                let command = files::paste(&text, self.screen.game_kind(), context)?;
                return Ok(command.map_or(Next::Stay, Next::Pass));
            }
            Command::Visit(address) => return self.visit(&Address::parse(&address)),
            Command::Back => self.go_back(),
            Command::ShowImported if self.screen.is_list() => {
                return Ok(Next::Pass(Command::Show(Route::Stats)));
            }
            Command::Refresh | Command::ShowImported => {}
            Command::Set(settings) => context.set(settings),
            Command::Load(path) => files::load(path, self.screen.game_kind(), context)?,
            Command::Import { path, white_starts } => files::import(path, white_starts, context)?,
            Command::Export { path, replace } => files::export(path, replace, context)?,
            Command::Answer(_) => return Err(Error::because("that answers no question")),
            Command::Move(_)
            | Command::Gesture(_)
            | Command::Begin
            | Command::Pause
            | Command::Undo
            | Command::Redo
            | Command::Hint
            | Command::Resign { .. }
            | Command::Keep(_)
            | Command::PlayAgain
            | Command::Save { .. }
            | Command::Do(StudyAction::Analyse | StudyAction::Review) => return Err(Error::NoGame),
            _ => return Err(Error::NotHere),
        }
        Ok(Next::Stay)
    }

    /// Goes back to the screen at `address` if it is still open, and else opens it anew.
    fn visit(&mut self, address: &Address) -> Result<Next, Error> {
        let text = address.to_string();
        let is_there = |screen: &dyn Controller| screen.address(&self.context).to_string() == text;
        if is_there(&*self.screen) {
            return Ok(Next::Stay);
        }
        if let Some(index) = self.back_stack.iter().rposition(|screen| is_there(&**screen)) {
            self.back_stack.truncate(index + 1);
            self.go_back();
            return Ok(Next::Stay);
        }
        screens::visit(address, &mut self.context).map_err(broken_link)
    }

    fn push(&mut self, screen: Box<dyn Controller>) {
        self.screen.leave(&mut self.context);
        let type_of = |screen: &dyn Any| screen.type_id();
        let is_same_type = type_of(&*self.screen) == type_of(&*screen);
        let covered = std::mem::replace(&mut self.screen, screen);
        if !is_same_type {
            self.back_stack.push(covered);
        }
        self.visits += 1;
        self.screen.enter(&mut self.context);
    }

    fn go_back(&mut self) {
        self.screen.leave(&mut self.context);
        self.screen =
            self.back_stack.pop().unwrap_or_else(|| Box::new(HomeScreen::new(&self.context)));
        self.visits += 1;
        self.screen.resume(&mut self.context);
    }
}

fn broken_link(cause: impl std::fmt::Display) -> Error {
    Error::because(format!("that link does not work: {cause}"))
}
