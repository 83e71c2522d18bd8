//! One room and its rules: who may do what, and when. It sends and stores nothing itself.

mod attendance;
mod game;
mod offers;
mod playing;
mod saving;
mod seating;
mod timers;

use std::time::Duration;

use starboard_game::Seat;
use starboard_play::{Error, Moment};
use starboard_protocol::{
    OfferKind, Presence, Refusal, RefusalCode, Reply, Request, Room, RoomId, Secret, millis,
};

use self::attendance::Attendance;
pub(crate) use self::attendance::Key;
use self::game::LiveGame;
use self::saving::Unsaved;
pub(crate) use self::seating::{Entrant, new_state};
use crate::store::{RoomState, hash_of};
use crate::{ConnectionId, Limits, names};

/// The least time between one seat's greetings.
const GREETING_INTERVAL: Duration = Duration::from_secs(2);

/// What those in a room must be told.
#[derive(Debug)]
pub(crate) enum News {
    /// Nothing has changed.
    None,
    /// This, which is the same for everyone.
    Reply(Reply),
    /// The whole room.
    Room,
}

#[derive(Debug)]
pub(crate) struct HostedRoom {
    state: RoomState,
    /// What the database has, to go back to if a commit fails.
    saved: Option<RoomState>,
    unsaved: Unsaved,
    /// The round, from when every seat is taken until it ends.
    game: Option<LiveGame>,
    attendance: Attendance,
    /// The offers that have been made since the last move, which cannot be made again.
    offered: Vec<(Seat, OfferKind)>,
    /// When each seat may next send a greeting.
    next_greetings: [Moment; 4],
    /// When to tell everyone that the number of watchers has changed.
    presence_due: Option<Moment>,
    /// When this server first had it.
    opened: Moment,
}

impl HostedRoom {
    pub(crate) fn id(&self) -> RoomId {
        self.room().id
    }

    pub(crate) fn room(&self) -> &Room {
        &self.state.room
    }

    pub(crate) fn attendance(&self) -> &Attendance {
        &self.attendance
    }

    /// The key of `secret`, if it is one of this room's. Hashes are compared, so that the time taken
    /// reveals nothing of a secret.
    pub(crate) fn key_for(&self, secret: &Secret) -> Option<Key> {
        let hash = hash_of(secret);
        self.state.secret_hashes.iter().position(|known| *known == hash)
    }

    /// The seat that `key` plays in this round. If a level has been given it, the key only watches.
    pub(crate) fn seat_of(&self, key: Option<Key>) -> Option<Seat> {
        let room = self.room();
        let seat = room.seats().find(|&seat| Some(room.first_round_index(seat)) == key)?;
        room.strength_at(seat).is_none().then_some(seat)
    }

    /// Since when the device that moves for `seat` has not been connected.
    fn away_since(&self, seat: Seat) -> Option<Moment> {
        let room = self.room();
        self.attendance.away_since(room.first_round_index(room.device_of(seat)))
    }

    /// Lets a connection in, in place of any earlier stay. That may start a clock that was held.
    pub(crate) fn enter(
        &mut self,
        connection: ConnectionId,
        key: Option<Key>,
        now: Moment,
    ) -> News {
        self.attendance.remove(connection, now);
        self.attendance.add(connection, key);
        if self.release_if_mover_is_here(now) { News::Room } else { News::None }
    }

    pub(crate) fn leave(&mut self, connection: ConnectionId, now: Moment) {
        self.attendance.remove(connection, now);
    }

    fn release_if_mover_is_here(&mut self, now: Moment) -> bool {
        let is_here = self.mover().is_some_and(|mover| self.away_since(mover).is_none());
        is_here && self.game.as_mut().is_some_and(|game| game.release(now))
    }

    fn mover(&self) -> Option<Seat> {
        self.game.as_ref()?.mover()
    }

    /// Carries out a request from one of its connections. A refused one changes nothing.
    pub(crate) fn act(
        &mut self,
        connection: ConnectionId,
        request: Request,
        limits: &Limits,
        now: Moment,
    ) -> Result<News, Refusal> {
        let seat = self.seat_of(self.attendance.key_of(connection));
        let seat = seat.ok_or_else(|| not_allowed("you are only watching"))?;
        match request {
            Request::Sit { name, is_bot } => {
                let name = names::checked(name.as_deref(), limits.name_length)?;
                self.sit(seat, Entrant { name, is_bot }, now)
            }
            Request::Abort => self.abort(now),
            _ if self.room().player(seat).is_none() => Err(not_allowed("take your seat first")),
            Request::Fill { level } => self.fill(seat, level, now),
            Request::Move { round, ply, text, spent } => {
                if round == self.room().round && ply == self.room().moves.len() + 1 {
                    self.play(seat, &text, spent.map(Duration::from_millis), now)
                } else {
                    self.check_repeat(round, ply, &text)
                }
            }
            Request::Resign => self.resign(seat, now),
            Request::Claim => self.claim(seat, now),
            Request::Offer { kind } => self.offer(seat, kind, now),
            Request::Accept { kind } => self.accept(seat, kind, now),
            Request::Decline => Ok(self.decline(seat, now)),
            Request::Greet { greeting } => {
                let next = &mut self.next_greetings[seat.index()];
                if now < *next {
                    return Err(not_allowed("wait a moment before you say more"));
                }
                *next = now + GREETING_INTERVAL;
                Ok(News::Reply(Reply::Greeted { seat, greeting }))
            }
            _ => Err(not_allowed("that is not done in a room")),
        }
    }

    /// The round that is being played, or why there is none.
    fn live_game(&mut self) -> Result<&mut LiveGame, Refusal> {
        let is_over = self.state.room.ending.is_some();
        let fault = if is_over { Error::GameOver } else { Error::NotBegun };
        self.game.as_mut().ok_or_else(|| not_allowed(fault))
    }

    /// The whole room, as it is told to whoever has `seat`.
    pub(crate) fn view(&self, seat: Option<Seat>, now: Moment) -> Reply {
        let mut room = Box::new(self.room().clone());
        if let Some(game) = &self.game {
            copy_clocks(game, &mut room, now);
        }
        Reply::Room { room, seat, is_ticking: self.game.as_ref().is_some_and(LiveGame::is_ticking) }
    }

    /// The seats that are taken, and whose devices are not connected.
    pub(crate) fn away(&self) -> Vec<Seat> {
        let is_away =
            |&seat: &Seat| self.room().player(seat).is_some() && self.away_since(seat).is_some();
        self.room().seats().filter(is_away).collect()
    }

    pub(crate) fn presence(&self, now: Moment) -> Reply {
        Reply::Presence(Presence {
            away: self.away(),
            claim_in: self.claimable_at().map(|moment| millis(moment.saturating_sub(now))),
            watchers: self.attendance.watchers(),
        })
    }
}

fn copy_clocks(game: &LiveGame, room: &mut Room, now: Moment) {
    let clock = game.clock(now);
    room.clocks = room.seats().filter_map(|seat| clock.left(seat)).map(millis).collect();
}

pub(crate) fn not_allowed(reason: impl std::fmt::Display) -> Refusal {
    RefusalCode::NotAllowed.because(reason)
}
