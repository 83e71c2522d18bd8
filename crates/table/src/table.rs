use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use starboard_arena::Player;
use starboard_catalog::{AnyEngine, AnyMove, DEFAULT_HASH_MIB, Wanted, words};
use starboard_files::{Existing, display_path};
use starboard_game::internal::Rng;
use starboard_game::{Engine, Game, Limits, Report, Score, Seat, Status};

use crate::job::Job;
use crate::session::Session;
use crate::{Command, Event, Phase, Refusal, Setup, View, Who, storage};

/// A hint may take this long. Most are certain much sooner.
const HINT_TIME: std::time::Duration = std::time::Duration::from_secs(1);

enum Thought {
    Move(Option<AnyMove>),
    Hint(Report<AnyMove>),
}

/// The controller. Engines think in the background, and [`Table::wait`] takes their results.
#[derive(Default)]
pub struct Table {
    session: Option<Session>,
    /// By seat. A job holds its player's lock, and lets go soon after it is stopped.
    players: Vec<Option<Arc<Mutex<Player>>>>,
    job: Option<Job<Thought>>,
    events: Vec<Event>,
}

impl Table {
    /// Carries out `command`, or says why not.
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Start(setup) => self.begin(Session::new(*setup)?),
            Command::PlayAgain => {
                let last = self.session()?.setup();
                let setup = Setup { seed: Rng::new(last.seed).next_u64() >> 32, ..last.clone() };
                self.begin(Session::new(setup)?);
            }
            Command::Move(text) => self.change(|session| {
                session.person_to_move()?;
                session.play(session.game.position().read_move(&text, session.options())?)
            })?,
            Command::Undo => self.change(Session::undo)?,
            Command::Resign => {
                let told = self.session()?.resign()?;
                self.job = None;
                self.events.push(Event::Said(told));
            }
            Command::Hint => self.start_hint()?,
            Command::Save { path, replace } => self.save(path, replace)?,
            Command::Load(path) => self.load(&path)?,
        }
        Ok(())
    }

    /// Waits for the engine, if it is thinking, and acts on what it has found.
    pub fn wait(&mut self) -> Result<(), Refusal> {
        match self.job.take().and_then(Job::finish) {
            Some(Thought::Move(m)) => {
                self.change(|session| session.play(m.ok_or(Refusal::GameOver)?))?
            }
            Some(Thought::Hint(report)) => {
                let hint = tell_hint(self.session()?, &report);
                self.events.extend(hint.map(Event::Said));
            }
            None => {}
        }
        Ok(())
    }

    /// What has happened since the last call, oldest first.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The game as it stands, if one has been started.
    pub fn view(&self, colour: bool) -> Option<View> {
        let session = self.session.as_ref()?;
        let position = session.game.position();
        let phase = match session.status() {
            _ if self.job.is_some() => Phase::Thinking,
            Status::Over(outcome) => Phase::Over { result: session.result(outcome) },
            Status::ToMove(seat) => {
                let duty = position.duty().unwrap_or("to move");
                Phase::Turn { prompt: format!("{} {duty}", session.label(seat)) }
            }
        };
        let introduce = |seat| {
            let name = session.who(seat).name().unwrap_or_else(|| "a person".into());
            format!(
                "{} is {}",
                position.seat_label(seat),
                starboard_game::internal::printable(&name)
            )
        };
        let is_worth_keeping = session.unsaved && session.status().to_move().is_some();
        Some(View {
            title: position.title(),
            players: Seat::all(position.seats()).map(introduce).collect(),
            instructions: position.instructions(session.options()),
            board: starboard_catalog::diagram::text(
                &session.game,
                &session.options().diagram(),
                colour,
            )
            .unwrap_or_default(),
            seed: self.players.iter().any(Option::is_some).then_some(session.setup().seed),
            phase,
            resume_with: is_worth_keeping.then(|| session.resume_command()),
        })
    }

    fn session(&mut self) -> Result<&mut Session, Refusal> {
        self.session.as_mut().ok_or(Refusal::NoGame)
    }

    fn begin(&mut self, session: Session) {
        let start = session.game.start();
        let player = |seat: Seat| match session.who(seat) {
            Who::Human(_) => None,
            Who::Level(level) => {
                let mut player = Player::level(start.kind(), *level);
                player.new_game(Rng::derive(session.setup().seed, seat.index() as u64));
                Some(Arc::new(Mutex::new(player)))
            }
        };
        self.players = Seat::all(start.seats()).map(player).collect();
        self.session = Some(session);
        self.events.push(Event::Began);
        self.prompt_engine();
    }

    fn change(
        &mut self,
        act: impl FnOnce(&mut Session) -> Result<String, Refusal>,
    ) -> Result<(), Refusal> {
        let told = act(self.session()?)?;
        self.events.push(Event::Changed(told));
        self.prompt_engine();
        Ok(())
    }

    /// Drops whatever was being thought about the old position, and starts an engine that is to move.
    fn prompt_engine(&mut self) {
        self.job = None;
        let Some(session) = &self.session else { return };
        let to_move =
            session.status().to_move().and_then(|seat| self.players[seat.index()].clone());
        self.job = to_move.map(|player| {
            let game = session.game.clone();
            Job::start(move |stop| {
                let mut player = player.lock().unwrap_or_else(PoisonError::into_inner);
                Thought::Move(player.choose(&game, stop))
            })
        });
    }

    fn start_hint(&mut self) -> Result<(), Refusal> {
        let session = self.session()?;
        session.person_to_move()?;
        let game = session.game.clone();
        self.job = Some(Job::start(move |stop| {
            let mut limits = Limits::default();
            limits.movetime = Some(HINT_TIME);
            let mut engine = AnyEngine::new(game.start().kind(), None, DEFAULT_HASH_MIB);
            Thought::Hint(engine.go(&game, &limits, stop, &mut |_| {}))
        }));
        Ok(())
    }

    fn save(&mut self, path: Option<PathBuf>, replace: bool) -> Result<(), Refusal> {
        let session = self.session()?;
        let existing = if replace { Existing::Replace } else { Existing::Keep };
        let (record, mut notes) = (session.record(), Vec::new());
        let path = match path {
            Some(path) => storage::save(&record, &path, existing, session.options(), &mut notes)
                .map(|()| path),
            None => storage::save_anew(&record, session.game.start().kind().name()),
        }?;
        session.unsaved = false;
        self.report(format!("Saved {}.", display_path(&path)), notes);
        Ok(())
    }

    fn load(&mut self, path: &Path) -> Result<(), Refusal> {
        let session = self.session()?;
        let wanted = Wanted::Likely(session.game.start().kind());
        let reading = storage::load(path, wanted, session.options())?;
        let loaded = session.continuing(&reading.record)?;
        self.report(format!("Loaded {}.", display_path(path)), reading.notes);
        self.begin(loaded);
        Ok(())
    }

    fn report(&mut self, success: String, notes: Vec<String>) {
        self.events.push(Event::Said(success));
        self.events.extend(notes.into_iter().map(|note| Event::Said(format!("Note: {note}."))));
    }
}

fn tell_hint(session: &Session, report: &Report<AnyMove>) -> Option<String> {
    let m = session.game.position().write_move(report.best()?, session.options());
    Some(match report.lines.first()?.score {
        score @ Score::Win(_) => format!("Hint: {m}, which forces a {}.", words::score(score)),
        score @ Score::Loss(_) => {
            format!("Hint: {m} holds out longest, against a {}.", words::score(score))
        }
        Score::Draw => format!("Hint: {m}, which holds the draw."),
        _ => format!("Hint: {m} looks best."),
    })
}
