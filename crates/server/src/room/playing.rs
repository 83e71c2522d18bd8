//! Moves, and the ways that a round ends.

use std::time::Duration;

use starboard_game::{Reason, Seat};
use starboard_play::{Error, Moment};
use starboard_protocol::{Ending, Refusal, RefusalCode, Reply, millis};

use super::{HostedRoom, News, copy_clocks, not_allowed};
use crate::store::JournalEntry;

impl HostedRoom {
    /// Plays the next move, for `seat` or for a level that its device runs.
    pub(super) fn play(
        &mut self,
        seat: Seat,
        text: &str,
        spent: Option<Duration>,
        now: Moment,
    ) -> Result<News, Refusal> {
        let mover = self.live_game()?.session().mover().map_err(not_allowed)?;
        let is_own_turn = self.room().device_of(mover) == seat;
        let game = self.live_game()?;
        if !is_own_turn {
            let colour = game.session().game().start().seat_name(mover);
            return Err(not_allowed(Error::NotYourTurn(colour.into())));
        }
        let m = game.read_move(text).map_err(not_allowed)?;
        let Some(ply) = game.play(m, spent, now).map_err(not_allowed)? else {
            return Ok(self.conclude(now));
        };
        let is_over = game.outcome().is_some();
        let is_ticking = game.is_ticking();
        let had_offer = self.room().offer.is_some();

        let entry = JournalEntry { seat: mover, ply: ply.clone(), played: millis(now) };
        self.state.push(entry.clone());
        self.clear_offers();
        if is_over {
            return Ok(self.conclude(now));
        }
        if had_offer {
            return Ok(self.changed(now));
        }
        self.unsaved.moves.push(entry);
        Ok(News::Reply(Reply::Moved { ply: self.room().moves.len(), played: ply, is_ticking }))
    }

    /// Answers a move that is not for the next ply. It does no harm if it has been played already.
    pub(super) fn check_repeat(&self, round: u32, ply: usize, text: &str) -> Result<News, Refusal> {
        let room = self.room();
        let played = ply.checked_sub(1).and_then(|index| room.moves.get(index));
        if round == room.round && played.is_some_and(|played| played.text == text) {
            Ok(News::None)
        } else {
            Err(RefusalCode::Stale.because("that move is for another turn"))
        }
    }

    pub(super) fn abort(&mut self, now: Moment) -> Result<News, Refusal> {
        if self.room().ending.is_some() {
            return Err(not_allowed(Error::GameOver));
        }
        if self.game.as_ref().is_some_and(|game| game.has_everyone_moved()) {
            return Err(not_allowed("everyone has moved, so it is too late to abort"));
        }
        Ok(self.conclude(now))
    }

    pub(super) fn resign(&mut self, seat: Seat, now: Moment) -> Result<News, Refusal> {
        self.live_game()?.forfeit(&[seat], Reason::Resignation, now);
        Ok(self.conclude(now))
    }

    /// Ends the game against a mover who has left, and against any levels on the same device.
    pub(super) fn claim(&mut self, seat: Seat, now: Moment) -> Result<News, Refusal> {
        let mover = self.live_game()?.session().mover().map_err(not_allowed)?;
        let room = self.room();
        let device = room.device_of(mover);
        if device == seat || self.claimable_at().is_none_or(|moment| now < moment) {
            return Err(not_allowed("the player to move has not been away long enough"));
        }
        let losers: Vec<Seat> = room.seats().filter(|&it| room.device_of(it) == device).collect();
        self.live_game()?.forfeit(&losers, Reason::Abandonment, now);
        Ok(self.conclude(now))
    }

    /// Ends the round with its game's outcome. With none, it is aborted.
    pub(super) fn conclude(&mut self, now: Moment) -> News {
        let room = &mut self.state.room;
        let mut outcome = None;
        if let Some(game) = self.game.take() {
            copy_clocks(&game, room, now);
            outcome = game.outcome();
        }
        room.ending = Some(Ending::new(outcome, room.players.len() as u8));
        for (seat, player) in room.seats().zip(room.players.iter_mut().flatten()) {
            let points = outcome.map_or(0, |outcome| outcome.points(seat));
            player.points = player.points.saturating_add(points.into());
        }
        self.clear_offers();
        self.changed(now)
    }
}
