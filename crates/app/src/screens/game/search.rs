//! The searches that a game waits for: an engine's move, or a hint.

use std::time::Duration;

use starboard_catalog::PlayerKind;
use starboard_game::{Reason, Rng};
use starboard_play::{Action as SeatAction, Moment};

use super::GameScreen;
use crate::Error;
use crate::context::Context;
use crate::screens::{MOTION, remaining};
use crate::tasks::{Output, Task, Turn};
use crate::view::SHORT_OF_TIME;

impl GameScreen {
    /// The task that chooses the next move, if that is an engine's.
    pub(super) fn engine_task(&self, now: Moment) -> Option<Task> {
        let seat = self.session.mover().ok()?;
        let preset = &self.setup.preset;
        let turn = || Turn {
            game: self.session.game().clone(),
            clock: self.session.clock(now),
            seed: Rng::derive(preset.seed, seat.index() as u64),
        };
        Some(match &self.session.players()[seat.index()] {
            PlayerKind::Human(_) => return None,
            PlayerKind::Level(level) => Task::LevelMove(*level, turn()),
            PlayerKind::FullStrength => Task::FullStrengthMove(turn()),
            PlayerKind::Program(name) => match preset.bot(name) {
                Some(bot) => Task::BotMove(bot.clone(), turn()),
                None => Task::LevelMove(PlayerKind::USUAL_LEVEL, turn()),
            },
        })
    }

    /// Gives the next step of the hint, or starts looking for one.
    pub(super) fn ask_for_hint(&mut self, context: &mut Context) -> Result<(), Error> {
        let seat = self.session.person_to_move()?;
        if self.hint.is_some() {
            self.tell_hint(context);
            return Ok(());
        }
        let task = Task::Hint {
            game: self.session.game().clone(),
            exercise: None,
            notation: self.options().clone(),
        };
        self.search = Some(context.start(task));
        self.act(seat, SeatAction::Hint, context)
    }

    /// Tells the hint's next step. The last step also points at the move.
    fn tell_hint(&mut self, context: &mut Context) {
        let Some(hint) = &mut self.hint else { return };
        let (text, m) = hint.tell();
        if let Some(m) = m {
            self.pointer.point_at(m);
        }
        context.say(text);
    }

    /// How long a search's result must still wait for the last piece to land.
    pub(super) fn time_to_landing(&self, now: Moment) -> Option<Duration> {
        let is_hurried =
            self.session.running_clock(now).is_some_and(|(_, left)| left < SHORT_OF_TIME);
        if is_hurried { None } else { remaining(MOTION, self.moved_at, now) }
    }

    fn is_bots_turn(&self) -> bool {
        let mover = self.session.mover().map(|seat| &self.session.players()[seat.index()]);
        matches!(mover, Ok(PlayerKind::Program(_)))
    }

    /// Acts on the result of the search, once it has come: a move, a hint, or a bot's fault.
    pub(super) fn take_search(&mut self, context: &mut Context) -> Result<(), Error> {
        if self.time_to_landing(context.now.moment).is_some() {
            return Ok(());
        }
        match context.tasks.take_result(&mut self.search) {
            Some(Ok(Output::Move(m))) => {
                self.act(self.session.mover()?, SeatAction::Move(m), context)?
            }
            Some(Ok(Output::Hint(hint))) => {
                self.hint = hint;
                self.tell_hint(context);
            }
            Some(Err(fault)) if self.is_bots_turn() => {
                let bot = self.session.mover()?;
                let events = self.session.forfeit(&[bot], Reason::Forfeit, context.now.moment);
                self.follow(&events, &fault, context);
            }
            Some(Err(reason)) => return Err(Error::Because(reason)),
            Some(Ok(_)) | None => {}
        }
        Ok(())
    }
}
