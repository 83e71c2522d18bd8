//! Undo and redo. Neither gives back any time.

use starboard_catalog::{AnyPosition, Assistance};
use starboard_game::{Game, Outcome, Reason, Seat};

use crate::{Error, Event, Moment, Phase, Session};

impl Session {
    /// The number of moves that would be left if `seat` undid now.
    pub fn undo_point(&self, seat: Seat) -> Result<usize, Error> {
        if !self.policy.undo {
            return Err(Error::NotAllowed);
        }
        let played = self.game.moves().len();
        match (self.phase, self.record.declared().map(Outcome::reason)) {
            (Phase::Ready, _) => Err(Error::NotBegun),
            (Phase::Paused, _) => Err(Error::Paused),
            (Phase::Over, Some(Reason::Time)) => Err(Error::LostOnTime),
            (Phase::Over, Some(_)) => Ok(played),
            (Phase::Over | Phase::Running, _) => {
                let is_own_turn =
                    |position: &AnyPosition| position.status().to_move() == Some(seat);
                self.game.positions()[..played]
                    .iter()
                    .rposition(is_own_turn)
                    .ok_or(Error::NothingToUndo)
            }
        }
    }

    /// The seat of the person who has moved most recently.
    pub fn last_person_to_move(&self) -> Option<Seat> {
        let earlier = self.game.positions().iter().rev().skip(1);
        let mut movers = earlier.filter_map(|position| position.status().to_move());
        movers.find(|seat| self.players[seat.index()].is_human())
    }

    /// Whether there is a move to play again.
    pub fn can_redo(&self) -> bool {
        self.phase == Phase::Running && !self.undone.is_empty()
    }

    pub(crate) fn undo(&mut self, seat: Seat) -> Result<Event, Error> {
        let kept = self.undo_point(seat)?;
        self.assist(Assistance::Undo);
        if self.record.reopen() {
            return Ok(Event::Reopened);
        }
        let taken = &self.game.moves()[kept..];
        let plies = taken.len();
        self.undone.extend(taken.iter().rev());
        self.game.truncate(kept);
        self.record.truncate(kept);
        Ok(Event::Undone { plies })
    }

    pub(crate) fn redo(&mut self, now: Moment) -> Result<Event, Error> {
        self.mover()?;
        let clock = self.clock(now);
        let mut moves = Vec::new();
        while let Some(m) = self.undone.pop() {
            let left = clock.left(self.mover()?);
            self.game.play(m)?;
            self.record.push(m, left);
            moves.push(m);
            if self.person_to_move().is_ok() {
                break;
            }
        }
        if moves.is_empty() { Err(Error::NothingToRedo) } else { Ok(Event::Redone { moves }) }
    }
}
