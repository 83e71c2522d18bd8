//! Acting on a change in the game: storing it, telling of it, and starting the next search.

use starboard_catalog::AnyMove;
use starboard_game::text::counted;
use starboard_game::{Reason, Seat};
use starboard_library::Summary;
use starboard_play::{Event as PlayEvent, Phase};

use super::GameScreen;
use crate::Event;
use crate::context::Context;
use crate::view::Topic;

/// What an event has changed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    /// One move has been added, which can be animated.
    OneMove,
    /// Moves have been taken back, or several have been added.
    Position,
    /// The board is as it was, and a result has been declared or taken back.
    Result,
}

impl GameScreen {
    /// Stores and tells what has happened in the session, and starts an engine that is to move.
    /// `fault` is what a bot did wrong, if the events are of its forfeit.
    pub(super) fn follow(&mut self, events: &[PlayEvent], fault: &str, context: &mut Context) {
        // Any later event only says that the game has ended, which the session shows too.
        let Some(event) = events.first() else { return };
        self.starts_on_move &= matches!(self.session.phase(), Phase::Ready | Phase::Paused);
        if !matches!(event, PlayEvent::HintTaken { .. }) {
            self.hint = None;
            self.search = self.engine_task(context.now.moment).map(|task| context.start(task));
        }
        match event {
            PlayEvent::Started => {
                let Summary { title, pairing, .. } =
                    Summary::of(self.session.record(), &context.now.wall);
                self.store(&[format!("Started {title}: {pairing}.")], context);
            }
            PlayEvent::Paused if context.unstored.is_none() => self.store_clock(context),
            PlayEvent::Paused | PlayEvent::HintTaken { .. } => self.store(&[], context),
            PlayEvent::Resumed | PlayEvent::Ended(_) => {}
            PlayEvent::Moved { seat, m, .. } => {
                self.publish(Change::OneMove, self.describe_move(*seat, *m), context);
            }
            PlayEvent::Undone { plies } => {
                let sentence = format!("Took back {}.", counted(*plies as u64, "move"));
                self.publish(Change::Position, sentence, context);
            }
            PlayEvent::Redone { moves } => {
                let change = if moves.len() == 1 { Change::OneMove } else { Change::Position };
                let sentence = format!("Played {} again.", counted(moves.len() as u64, "move"));
                self.publish(change, sentence, context);
            }
            PlayEvent::Reopened => {
                let sentence = "The result is taken back, and the game goes on.".into();
                self.publish(Change::Result, sentence, context);
            }
            PlayEvent::Lost { seat, reason } => {
                self.publish(Change::Result, self.describe_loss(*seat, *reason, fault), context);
            }
        }
    }

    /// Stores the changed game, and then announces the change with `sentence`.
    fn publish(&mut self, change: Change, sentence: String, context: &mut Context) {
        self.moved_at = if change == Change::OneMove { context.animation_start() } else { None };
        self.pointer.release();
        self.lookback.ply = None;

        // An undo can take a result back, so the list of this run's games drops the earlier one.
        if self.is_listed {
            context.this_run.pop();
        }
        let result = self.session.result();
        self.is_listed = result.is_some();
        let mut news = vec![sentence.clone()];
        if let Some(result) = &result {
            news.push(format!("Result: {result}."));
            context.this_run.push((self.session.record().clone(), context.now.wall.clone()));
            // A question about a game in play no longer stands.
            context.question.take_if(|question| question.topic == Topic::Resign);
        }
        self.store(&news, context);
        self.rating = self.rating_change(context);
        context.announce(match change {
            Change::OneMove | Change::Position => Event::Changed(sentence),
            Change::Result => Event::Said(sentence),
        });
        if result.is_some() {
            self.log_win_percentage(context);
        }
    }

    /// A sentence about the move `m`, which `seat` has just played.
    fn describe_move(&self, seat: Seat, m: AnyMove) -> String {
        let game = self.session.game();
        let before = &game.positions()[game.moves().len() - 1];
        format!("{} {}.", self.session.label(seat), before.narrate(m, self.options()))
    }

    fn describe_loss(&self, seat: Seat, reason: Reason, fault: &str) -> String {
        let loser = self.session.label(seat);
        match reason {
            Reason::Time => format!("{loser} has run out of time."),
            Reason::Forfeit => format!("{loser} forfeits: {fault}."),
            _ => format!("{loser} resigns."),
        }
    }
}
