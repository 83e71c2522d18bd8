//! A client's copy of a room, with its game replayed and its clocks running.

use std::time::Duration;

use starboard_catalog::{AnyPosition, Clock, Record, words};
use starboard_game::{Game, History, Seat};
use starboard_play::Moment;

use crate::{Player, Ply, Presence, Room};

/// A room as the server last told it. All of it has been checked, so no server can make it panic.
#[derive(Clone, Debug)]
pub struct Replica {
    /// The room.
    pub room: Room,
    /// This client's seat, unless it is watching.
    pub seat: Option<Seat>,
    /// This round as it would be stored.
    pub record: Record,
    /// This round's moves and positions.
    pub game: History<AnyPosition>,
    /// Who is there.
    pub presence: Presence,
    /// When `presence` came.
    pub(crate) presence_at: Moment,
    /// When the server last sent the clocks, if the mover's has been running since.
    ticking_since: Option<Moment>,
}

impl Replica {
    pub(crate) fn new(
        room: Room,
        seat: Option<Seat>,
        is_ticking: bool,
        now: Moment,
    ) -> Result<Replica, String> {
        let record = room.record()?;
        if seat.is_some_and(|seat| seat.index() >= room.players.len()) {
            return Err("it has no such seat".into());
        }
        Ok(Replica {
            game: record.history(),
            record,
            room,
            seat,
            presence: Presence::default(),
            presence_at: now,
            ticking_since: is_ticking.then_some(now),
        })
    }

    /// Adds move number `ply`.
    pub(crate) fn push(
        &mut self,
        ply: usize,
        played: Ply,
        is_ticking: bool,
        now: Moment,
    ) -> Result<(), String> {
        let mover = match self.mover() {
            Some(mover) if ply == self.room.moves.len() + 1 => mover,
            _ => return Err("a move has been missed".into()),
        };
        let m = self.game.position().parse_move(&played.text).map_err(|fault| fault.to_string())?;
        self.game.play(m).map_err(|fault| fault.to_string())?;
        self.record.push(m, played.left.map(Duration::from_millis));
        if let Some(clock) = self.room.clocks.get_mut(mover.index()) {
            *clock = played.left.unwrap_or(0);
        }
        self.room.moves.push(played);
        self.presence.claim_in = None;
        self.ticking_since = is_ticking.then_some(now);
        Ok(())
    }

    /// The seat to move, while a game is being played.
    pub fn mover(&self) -> Option<Seat> {
        if self.room.is_playing() { self.game.status().to_move() } else { None }
    }

    /// Whether the next move is for this client to send: its own, or that of a level that it runs.
    pub fn is_ours_to_move(&self) -> bool {
        self.mover().is_some_and(|mover| Some(self.room.device_of(mover)) == self.seat)
    }

    /// The round and the moves made in it, which tell one turn from another.
    pub fn turn(&self) -> (u32, usize) {
        (self.room.round, self.room.moves.len())
    }

    /// Whether the mover's clock runs.
    pub fn is_ticking(&self) -> bool {
        self.ticking_since.is_some() && self.mover().is_some()
    }

    /// Every seat's time at `now`. Only the server says when one has run out.
    pub fn clock(&self, now: Moment) -> Clock {
        let mut clock = Clock::new([self.room.terms.time(); 4]);
        for (seat, &left) in self.room.seats().zip(&self.room.clocks) {
            clock.set_left(seat, Duration::from_millis(left));
        }
        if let Some((mover, since)) = self.mover().zip(self.ticking_since) {
            clock.charge(mover, now.saturating_sub(since));
        }
        clock
    }

    /// How soon this client may claim the game, while an opponent who is to move is away.
    pub fn claim_in(&self, now: Moment) -> Option<Duration> {
        if self.seat.is_none() || self.mover().is_none() || self.is_ours_to_move() {
            return None;
        }
        let wait = Duration::from_millis(self.presence.claim_in?);
        Some(wait.saturating_sub(now.saturating_sub(self.presence_at)))
    }

    /// A seat's colour, with its player's name if there is one: "Red (Ada)". It is safe to print.
    pub fn label(&self, seat: Seat) -> String {
        let colour = self.game.start().seat_name(seat);
        self.room.player(seat).map(Player::kind).map_or(colour.into(), |kind| kind.label(colour))
    }

    /// How the round has ended, in words.
    pub fn result(&self) -> Option<String> {
        self.room.ending.as_ref()?;
        Some(match self.record.status().outcome() {
            Some(outcome) => words::outcome(outcome, |seat| self.label(seat)),
            None => "the game was called off".into(),
        })
    }
}
