//! The commands of a game in play. Every change is stored before it is shown.

use std::time::{Duration, Instant};

use starboard_catalog::{Assistance, GameKind, Who};
use starboard_game::internal::Rng;
use starboard_game::{History, Level, Reason};
use starboard_library::{Shelf, Summary};

use super::playing::{Playing, Thought};
use crate::session::Session;
use crate::table::State;
use crate::view::Stage;
use crate::{Event, GameKey, Gesture, Preset, Refusal, Setup, Table};

/// A running clock is stored this often, so a killed program gives back no more time than this.
const CLOCK_STORING: Duration = Duration::from_millis(900);

impl Table {
    /// The game, while it is on show.
    pub(crate) fn on_table(&mut self) -> Result<&mut Playing, Refusal> {
        match (&self.state, &mut self.playing) {
            (State::Game, Some(playing)) => Ok(playing),
            (State::Form(_), _) => Err(Refusal::NotBegun),
            _ => Err(Refusal::NoGame),
        }
    }

    /// Puts a game on the table, in place of any other.
    pub(crate) fn bring(&mut self, session: Session) {
        self.leave_game();
        self.preset.seed = session.setup.preset.seed;
        self.renew_seed();
        self.playing = Some(Playing::new(session, self.now));
        (self.state, self.trail) = (State::Game, Vec::new());
        self.tell(Event::Began);
    }

    /// Moves on from a seed that has been used.
    pub(crate) fn renew_seed(&mut self) {
        self.preset.seed = Rng::new(self.preset.seed).next_u64() >> 32;
    }

    /// Sets a game that has just come to the table going, unless a clock would take someone unawares.
    pub(crate) fn begin_unless_timed(&mut self) {
        if self.on_table().is_ok_and(|playing| !playing.session.clock.is_timed()) {
            // A game that is over stays so.
            self.begin().ok();
        }
    }

    pub(crate) fn start(&mut self, setup: Setup) -> Result<(), Refusal> {
        self.bring(Session::new(setup)?);
        if self.on_table()?.session.stage == Stage::ReadyToStart { self.begin() } else { Ok(()) }
    }

    pub(crate) fn quick_start(&mut self, kind: GameKind) -> Result<(), Refusal> {
        let library = &self.keeper.library;
        let last = library.latest(Some(kind), &Shelf::WITH_MOVES);
        let players = last.ok().flatten().map(|game| game.record.players()).unwrap_or_default();
        let level = players.iter().find(|who| matches!(who, Who::Level(_))).cloned();
        let person = players.into_iter().find(Who::is_human).filter(|_| level.is_some());
        self.start_between(kind, person, level)
    }

    /// Starts a game for someone who has only just learned the rules.
    pub(crate) fn start_gently(&mut self, kind: GameKind) -> Result<(), Refusal> {
        self.start_between(kind, None, Level::new(2).map(Who::Level))
    }

    fn start_between(
        &mut self,
        kind: GameKind,
        first: Option<Who>,
        second: Option<Who>,
    ) -> Result<(), Refusal> {
        let preset = Preset {
            seats: [first, second, None, None],
            seed: self.preset.seed,
            ..Preset::default()
        };
        self.start(Setup { game: History::new(kind.start()), preset })
    }

    pub(crate) fn play_again(&mut self) -> Result<(), Refusal> {
        let session = &self.on_table()?.session;
        let mut setup = session.result().map(|_| session.setup.clone()).ok_or(Refusal::NotOver)?;
        setup.preset.seed = self.preset.seed;
        self.start(setup)
    }

    pub(crate) fn continue_game(&mut self, key: GameKey) -> Result<(), Refusal> {
        self.leave_game();
        let library = &self.keeper.library;
        let entry = match key {
            GameKey::Stored(id) => Some(library.game(id)?),
            GameKey::Latest(kind) => library.latest(kind, &[Shelf::Unfinished])?,
            GameKey::OfThisRun(_) | GameKey::Unstored => None,
        };
        match entry.filter(|entry| Shelf::OPEN.contains(&entry.shelf)) {
            Some(entry) => self.bring(Session::resumed(entry)),
            None if key == GameKey::Unstored && self.playing.is_some() => {
                (self.state, self.trail) = (State::Game, Vec::new());
                self.tell(Event::Began);
            }
            None => return Err(Refusal::because("there is no unfinished game to continue")),
        }
        self.begin_unless_timed();
        Ok(())
    }

    pub(crate) fn begin(&mut self) -> Result<(), Refusal> {
        let now = self.now;
        let playing = self.on_table()?;
        let is_new = match playing.session.stage {
            Stage::Running => return Err(Refusal::Running),
            Stage::Over | Stage::PutAway => return Err(Refusal::GameOver),
            stage => stage == Stage::ReadyToStart,
        };
        playing.session.run(now);
        playing.prompt_engine();
        if is_new {
            let Summary { title, pairing, .. } = Summary::of(&playing.session.record);
            self.store(None, &[format!("Started {title}: {pairing}.")]);
        }
        Ok(())
    }

    pub(crate) fn pause(&mut self) -> Result<(), Refusal> {
        self.on_table()?.session.mover()?;
        self.leave_game();
        Ok(())
    }

    /// Pauses a running game.
    pub(crate) fn leave_game(&mut self) {
        let Some(playing) = self.playing.as_mut().filter(|p| p.session.stage == Stage::Running)
        else {
            return;
        };
        playing.session.pause(self.now);
        playing.prompt_engine();
        match playing.is_stored {
            true if playing.session.clock.is_timed() => self.store_clock(),
            true => {}
            false => self.store(None, &[]),
        }
    }

    pub(crate) fn play_typed(&mut self, text: &str) -> Result<(), Refusal> {
        self.change(|session, now| {
            session.person_to_move()?;
            session.play(session.game.position().read_move(text, session.options())?, now)
        })
    }

    pub(crate) fn gesture(&mut self, gesture: Gesture) -> Result<(), Refusal> {
        let session = &mut self.on_table()?.session;
        let position = *session.game.position();
        if session.pointer.adjust(&position, gesture) {
            return Ok(());
        }
        session.person_to_move()?;
        let options = session.options().clone();
        let m = session.pointer.complete(&position, gesture, &options)?;
        m.map_or(Ok(()), |m| self.change(|session, now| session.play(m, now)))
    }

    /// Does something that changes the game, and all that follows from that.
    pub(crate) fn change(
        &mut self,
        act: impl FnOnce(&mut Session, Instant) -> Result<String, Refusal>,
    ) -> Result<(), Refusal> {
        let (now, has_motion) = (self.now, self.is_animated && self.settings.motion);
        let playing = self.on_table()?;
        let plies = playing.session.game.moves().len();
        let told = act(&mut playing.session, now)?;
        let grown = playing.session.game.moves().len().checked_sub(plies);
        playing.moved_at = (has_motion && grown == Some(1)).then_some(now);
        playing.session.pointer.release();
        playing.session.run(now);
        playing.prompt_engine();

        let result = playing.session.result().map(|result| format!("Result: {result}."));
        let finished = result.as_ref().map(|_| playing.session.record.clone());
        if std::mem::replace(&mut playing.is_listed, finished.is_some()) {
            self.this_run.pop();
        }
        self.this_run.extend(finished);
        self.store(
            None,
            &[Some(told.clone()), result.clone()].into_iter().flatten().collect::<Vec<_>>(),
        );
        self.tell(if grown == Some(0) { Event::Said(told) } else { Event::Changed(told) });
        if result.is_some() {
            self.log_win_percentage();
        }
        Ok(())
    }

    pub(crate) fn keep(&mut self, keep: bool) -> Result<(), Refusal> {
        match self.on_table()?.session.stage {
            Stage::Over => {}
            Stage::PutAway => return Err(Refusal::because("this game has been put away already")),
            _ => return Err(Refusal::NotOver),
        }
        let news =
            if keep { "Saved the game." } else { "The game is not saved; its result counts." };
        self.store(Some(if keep { Shelf::Saved } else { Shelf::Counted }), &[news.into()]);
        let warning = self.keeper.warning();
        let session = &mut self.on_table()?.session;
        session.stage = Stage::PutAway;
        let told = match (session.ticket, warning) {
            (_, Some(_)) if keep => {
                "The library cannot take the game, but it can be saved to a file.".into()
            }
            (Some(ticket), _) if keep => format!("Saved as game {}.", ticket.id),
            _ => news.into(),
        };
        self.tell(Event::Said(told));
        Ok(())
    }

    /// Ends the game of a seat whose time has run out, and stores a running clock now and then.
    pub(crate) fn watch_clock(&mut self) {
        let Some(playing) = &self.playing else { return };
        match playing.session.clock.running(self.now) {
            Some((seat, Duration::ZERO)) => {
                self.question = None;
                // A clock runs only while its game is on show, so this cannot be refused.
                let _ = self.change(|session, _| {
                    session.lose(seat, Reason::Time);
                    Ok(format!("{} has run out of time.", session.label(seat)))
                });
            }
            Some(_) if playing.is_stored && self.now >= playing.stored_at + CLOCK_STORING => {
                self.store_clock()
            }
            _ => {}
        }
    }

    pub(crate) fn hint(&mut self) -> Result<(), Refusal> {
        let playing = self.on_table()?;
        playing.session.person_to_move()?;
        match playing.tell_hint() {
            Some(text) => self.tell(Event::Said(text)),
            None => {
                playing.start_hint();
                self.assist(Assistance::Hint);
            }
        }
        Ok(())
    }

    pub(crate) fn take_thought(&mut self) -> Result<(), Refusal> {
        let Some(playing) = &mut self.playing else { return Ok(()) };
        match playing.thought(self.now) {
            Some(Thought::Move(Ok(m))) => self.change(|session, now| session.play(m, now))?,
            Some(Thought::Move(Err(forfeit))) => self.change(|session, _| {
                let seat = session.mover()?;
                session.lose(seat, Reason::Forfeit);
                Ok(format!("{} forfeits: {forfeit}.", session.label(seat)))
            })?,
            Some(Thought::Hint(hint)) => {
                playing.hint = hint;
                playing.tell_hint().into_iter().for_each(|text| self.tell(Event::Said(text)));
            }
            None => {}
        }
        Ok(())
    }
}
