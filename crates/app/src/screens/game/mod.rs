//! A game in play. Every change is stored before it is shown.

mod autosave;
mod launch;
mod news;
mod search;
mod sequel;
mod view;

use std::time::Duration;

use starboard_catalog::{AnyMove, Assistance, GameKind, Options};
use starboard_game::Seat;
use starboard_library::{GameRevision, GameStatus};
use starboard_play::{Action as SeatAction, Error as PlayError, Moment, Phase, Session};
use starboard_study::Hint;

pub(crate) use self::autosave::StoredGame;
use self::launch::Launch;
pub(super) use self::launch::usual_pairing;
use super::analysis::AnalysisScreen;
use super::lookback::Lookback;
use super::remaining;
use crate::address::Address;
use crate::context::Context;
use crate::controller::{Controller, Next};
use crate::files::{self, Destination};
use crate::gestures::Pointer;
use crate::tasks::{Engines, TaskHandle};
use crate::view::{Action, Question, RatingChange, Screen};
use crate::{Command, Effect, Error, Event, Gesture, Setup, StudyAction};

/// A running clock is stored this often, so a killed program gives back no more time than this.
const CLOCK_STORE_INTERVAL: Duration = Duration::from_millis(900);

pub(crate) struct GameScreen {
    session: Session,
    /// How another game like it would begin.
    setup: Setup,
    launch: Launch,
    /// Whether it has ended, and there is no question left of saving it.
    is_put_away: bool,
    /// Whether it is the last entry of [`Context::this_run`].
    is_listed: bool,
    /// Whether the clocks have yet to start, and a person's first move will start them.
    starts_on_move: bool,
    /// If it is a rematch, each seat's points from the games before it.
    earlier_points: Option<[u32; 4]>,
    /// What its result did to the person's rating.
    rating: Option<RatingChange>,
    pointer: Pointer,
    lookback: Lookback,
    shows_threats: bool,
    /// The search for an engine's move, or for a hint.
    search: Option<TaskHandle>,
    /// The hint for this position, once one has been found.
    hint: Option<Hint>,
    /// When the piece that is on its way set off.
    moved_at: Option<Moment>,
    /// Its version in the library, once it is there.
    revision: Option<GameRevision>,
    /// When the clocks were last stored.
    stored_at: Moment,
}

impl GameScreen {
    fn options(&self) -> &Options {
        &self.setup.preset.options
    }

    /// The seat on whose behalf the game is started or paused: the one whose turn it is.
    fn acting_seat(&self) -> Seat {
        self.session.status().to_move().unwrap_or(Seat::FIRST)
    }

    /// The seat whose move an undo takes back. Where no person has moved, there is only a result
    /// to take back, which any seat may do.
    fn undoing_seat(&self) -> Result<Seat, PlayError> {
        if self.is_put_away {
            return Err(PlayError::GameOver);
        }
        let seat = match self.session.last_person_to_move() {
            Some(seat) => seat,
            None if self.session.record().declared().is_some() => Seat::FIRST,
            None => return self.session.mover().and(Err(PlayError::NothingToUndo)),
        };
        self.session.undo_point(seat).map(|_| seat)
    }

    /// The person to move. A lone person may also resign while an engine thinks.
    fn resigning_seat(&self) -> Result<Seat, PlayError> {
        let mut people = Seat::all(4).zip(self.session.players()).filter(|(_, who)| who.is_human());
        match (self.session.person_to_move(), people.next(), people.next()) {
            (Err(PlayError::NotYourTurn(_)), Some((seat, _)), None) => Ok(seat),
            (mover, ..) => mover,
        }
    }

    /// The person who may move now, whether or not the clocks are running yet.
    fn moving_seat(&self) -> Result<Seat, PlayError> {
        let seat = self.acting_seat();
        if self.starts_on_move && self.session.players()[seat.index()].is_human() {
            return Ok(seat);
        }
        self.session.person_to_move()
    }

    /// Plays a person's legal move, and starts the clocks if they were waiting.
    fn play(&mut self, m: AnyMove, context: &mut Context) -> Result<(), Error> {
        let seat = self.moving_seat()?;
        if self.starts_on_move {
            self.act(seat, SeatAction::Start, context)?;
        }
        self.act(seat, SeatAction::Move(m), context)
    }

    fn act(&mut self, seat: Seat, action: SeatAction, context: &mut Context) -> Result<(), Error> {
        let events = self.session.apply(seat, action, context.now.moment)?;
        self.follow(&events, "", context);
        Ok(())
    }

    fn gesture(&mut self, gesture: Gesture, context: &mut Context) -> Result<(), Error> {
        let position = *self.session.game().position();
        if self.pointer.adjust(&position, gesture) {
            return Ok(());
        }
        self.moving_seat()?;
        match self.pointer.complete(&position, gesture, &self.setup.preset.options)? {
            Some(m) => self.play(m, context),
            None => Ok(()),
        }
    }

    /// Shows or hides the threats. During a game they count as a hint, so it becomes assisted.
    fn switch_threats(&mut self, context: &mut Context) -> Result<(), Error> {
        if Action::threats(self.session.game().position(), self.shows_threats).is_none() {
            return Err(Error::NotHere);
        }
        self.shows_threats = !self.shows_threats;
        if self.session.phase() != Phase::Over && !self.session.record().is_assisted() {
            self.session.assist(Assistance::Hint);
            self.store(&[], context);
            context.say("With the threats on show, this game counts as assisted.");
        }
        Ok(())
    }

    /// Settles whether a finished game's moves are kept.
    fn put_away(&mut self, keep: bool, context: &mut Context) -> Result<(), Error> {
        if self.is_put_away {
            return Err(Error::because("this game has been put away already"));
        } else if self.session.phase() != Phase::Over {
            return Err(Error::NotOver);
        }
        let news =
            if keep { "Saved the game." } else { "The game is not saved; its result counts." };
        let status = if keep { GameStatus::Saved } else { GameStatus::Counted };
        self.store_as(status, &[news.into()], context);
        self.is_put_away = true;
        match (self.revision, context.store.warning()) {
            (_, Some(_)) if keep => {
                context.say("The library cannot take the game, but it can be saved to a file.")
            }
            (Some(revision), _) if keep => {
                context.say(format_args!("Saved as game {}.", revision.id))
            }
            _ => context.say(news),
        }
        Ok(())
    }

    /// Starts the game without being asked, if `launch` says to.
    fn begin(&mut self, launch: Launch, context: &mut Context) {
        if launch == Launch::AtOnce || (launch == Launch::UnlessTimed && !self.session.is_timed()) {
            // A game that is over stays so.
            self.act(self.acting_seat(), SeatAction::Start, context).ok();
        } else if launch == Launch::UnlessTimed && self.session.phase() != Phase::Over {
            self.starts_on_move = context.front_end.starts_from_form;
        }
    }
}

impl Controller for GameScreen {
    fn update(&mut self, command: Command, context: &mut Context) -> Result<Next, Error> {
        if self.lookback.take(&command, self.session.game().moves().len())? {
            return Ok(Next::Stay);
        }
        match command {
            Command::Begin => self.act(self.acting_seat(), SeatAction::Start, context)?,
            Command::Pause => self.act(self.acting_seat(), SeatAction::Pause, context)?,
            Command::Move(text) => {
                self.moving_seat()?;
                let m = self.session.game().position().read_move(&text, self.options())?;
                self.play(m, context)?;
            }
            Command::Gesture(gesture) => self.gesture(gesture, context)?,
            Command::Undo => self.act(self.undoing_seat()?, SeatAction::Undo, context)?,
            Command::Redo => self.act(self.acting_seat(), SeatAction::Redo, context)?,
            Command::Hint => self.ask_for_hint(context)?,
            Command::Resign { confirmed: true } => {
                self.act(self.resigning_seat()?, SeatAction::Resign, context)?
            }
            Command::Resign { confirmed: false } => {
                self.resigning_seat()?;
                context.question = Some(Question::resign());
            }
            Command::Keep(keep) => self.put_away(keep, context)?,
            Command::PlayAgain => return Ok(Next::root(self.rematch(context)?)),
            Command::Challenge(kind, level)
                if self.rating.is_some() && self.game_kind() == Some(kind) =>
            {
                return Ok(Next::root(self.against(level, context)?));
            }
            Command::Save { path, replace } => {
                let record = self.session.record().clone();
                let destination = Destination::of_game(path, replace, &record);
                files::save_game(record, self.pointer.style(self.options()), destination, context)?;
            }
            Command::Do(StudyAction::Threats) => self.switch_threats(context)?,
            Command::Do(action @ (StudyAction::Analyse | StudyAction::Review)) => {
                let record = self.session.record();
                let analysis =
                    AnalysisScreen::of_game(record.clone(), record.moves(), action, context)?;
                if self.session.phase() != Phase::Over {
                    self.session.assist(Assistance::Hint);
                    self.store(&[], context);
                }
                return Ok(Next::push(analysis));
            }
            other => return Ok(Next::Pass(other)),
        }
        Ok(Next::Stay)
    }

    fn address(&self, context: &Context) -> Address {
        match self.revision {
            Some(revision) if context.store.warning().is_none() => {
                Address::new("game").with("id", revision.id)
            }
            _ => Address::holding("game", self.session.record()),
        }
    }

    fn link(&self, _: &Context) -> Option<Address> {
        Some(Address::holding("replay", self.session.record()))
    }

    fn view(&self, context: &Context, now: Moment) -> Screen {
        Screen::Game(Box::new(self.game_view(context, now)))
    }

    fn actions(&self, context: &Context) -> Vec<Action> {
        self.game_actions(context)
    }

    fn enter(&mut self, context: &mut Context) {
        context.preset.seed = self.setup.preset.seed;
        context.renew_seed();
        // The form goes on offering the sides that were chosen, and not those of a rematch.
        if self.earlier_points.is_none() {
            context.last_setup = Some(self.setup.clone());
        }
        context.recent.clear();
        // The warning stays for as long as this very game is unstored.
        context.unstored.take_if(|game| game.record != *self.session.record());
        context.effects.extend([Engines::Players, Engines::Study].map(Effect::Release));
        context.announce(Event::Began);
        self.stored_at = context.now.moment;
        self.begin(self.launch, context);
    }

    fn leave(&mut self, context: &mut Context) {
        if self.session.phase() == Phase::Running {
            self.act(self.acting_seat(), SeatAction::Pause, context).ok();
        }
    }

    fn resume(&mut self, context: &mut Context) {
        if self.session.phase() == Phase::Paused {
            self.begin(Launch::UnlessTimed, context);
        }
    }

    fn tick(&mut self, context: &mut Context) -> Result<(), Error> {
        let now = context.now.moment;
        let flag_fall = self.session.tick(now);
        self.follow(&flag_fall, "", context);
        if self.session.running_clock(now).is_some()
            && context.unstored.is_none()
            && now >= self.stored_at + CLOCK_STORE_INTERVAL
        {
            self.store_clock(context);
        }
        self.take_search(context)
    }

    fn excuse(&mut self, time: Duration) {
        self.session.excuse(time);
        self.stored_at += time;
    }

    fn wake_after(&self, context: &Context) -> Option<Duration> {
        let now = context.now.moment;
        let until_storing = remaining(CLOCK_STORE_INTERVAL, Some(self.stored_at), now)
            .unwrap_or(CLOCK_STORE_INTERVAL);
        let for_clock = self.session.running_clock(now).map(|(_, left)| left.min(until_storing));
        let for_search = if self.search.is_some() { self.time_to_landing(now) } else { None };
        for_clock.into_iter().chain(for_search).min()
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.search.is_some()
    }

    fn game_kind(&self) -> Option<GameKind> {
        Some(self.session.game().start().kind())
    }
}
