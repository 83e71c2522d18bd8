//! A client's stay in one room, through any number of connections.

use starboard_catalog::AnyMove;
use starboard_game::Seat;
use starboard_play::Moment;

use crate::{
    Channel, Greeting, Link, Refusal, RefusalCode, Replica, Reply, Request, SocketEvent, millis,
};

/// What has happened in a room.
#[derive(Debug)]
pub enum RoomEvent {
    /// The replica has changed, and was this before.
    Changed(Option<Box<Replica>>),
    /// A player has said something.
    Greeted(Seat, Greeting),
    /// A request has been refused.
    Refused(Refusal),
}

/// Keeps a [`Replica`] of a room, and sees that a move gets there.
#[derive(Debug)]
pub struct RoomClient {
    /// Its connection, which the owner must tick and take orders from.
    pub channel: Channel,
    link: Link,
    replica: Option<Replica>,
    /// Whether the server has sent the whole room on this connection.
    has_joined: bool,
    /// The move that has yet to come back. Each new connection sends it again, which does no harm.
    pending: Option<Request>,
    /// When this turn was first seen.
    turn_began: Moment,
}

impl RoomClient {
    /// It connects at its channel's first tick.
    pub fn new(link: Link) -> RoomClient {
        RoomClient {
            channel: Channel::new(link.server.clone()),
            link,
            replica: None,
            has_joined: false,
            pending: None,
            turn_began: Moment::ZERO,
        }
    }

    /// The link that it has followed.
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// The room, once the server has told it.
    pub fn replica(&self) -> Option<&Replica> {
        self.replica.as_ref()
    }

    /// Whether the replica is being kept up to date.
    pub fn is_live(&self) -> bool {
        self.has_joined && self.channel.is_open()
    }

    /// Whether a move has been played that the server has yet to confirm.
    pub fn has_pending_move(&self) -> bool {
        self.pending.is_some()
    }

    /// Whether the server has dealt with all that was asked of it.
    pub fn is_settled(&self) -> bool {
        self.pending.is_none() && !self.channel.awaits_pong()
    }

    /// Asks for the whole room again, as after a device has slept.
    pub fn refresh(&mut self, now: Moment) {
        let join = Request::Join { room: self.link.room, secret: self.link.secret };
        if !self.channel.send(&join, now) {
            // Closing skips the backoff, so the next tick connects.
            self.channel.close();
        }
    }

    /// Plays the next move. It is shown only when the server has stored it.
    pub fn play(&mut self, m: AnyMove, now: Moment) {
        let Some((round, played)) = self.replica.as_ref().map(Replica::turn) else { return };
        let spent = Some(millis(now.saturating_sub(self.turn_began)));
        let request = Request::Move { round, ply: played + 1, text: m.to_string(), spent };
        if self.is_live() {
            self.channel.send(&request, now);
        }
        self.pending = Some(request);
    }

    /// Sends any other request, and says whether there was a connection for it.
    pub fn ask(&mut self, request: &Request, now: Moment) -> bool {
        let is_sent = self.is_live() && self.channel.send(request, now);
        if is_sent {
            self.channel.ping(now);
        }
        is_sent
    }

    /// Takes what the socket has done.
    pub fn take(&mut self, event: SocketEvent, now: Moment) -> Option<RoomEvent> {
        let reply = self.channel.take(event, now)?;
        self.hear(reply, now).unwrap_or_else(|fault| {
            self.channel.fail(&format!("its game makes no sense, as {fault}"), now);
            None
        })
    }

    fn hear(&mut self, reply: Reply, now: Moment) -> Result<Option<RoomEvent>, String> {
        let before = self.replica.clone();
        let was_live = self.has_joined;
        match (reply, &mut self.replica) {
            (Reply::Welcome { .. }, _) => {
                self.has_joined = false;
                self.refresh(now);
                return Ok(None);
            }
            (Reply::Refused(refusal), _) => return Ok(self.take_refusal(refusal)),
            (Reply::Greeted { seat, greeting }, Some(replica)) => {
                return Ok(replica.room.player(seat).map(|_| RoomEvent::Greeted(seat, greeting)));
            }
            (Reply::Room { room, seat, is_ticking }, replica) => {
                let mut fresh = Replica::new(*room, seat, is_ticking, now)?;
                if let Some(old) = replica {
                    fresh.presence = old.presence.clone();
                    fresh.presence.claim_in = None;
                }
                *replica = Some(fresh);
                self.has_joined = true;
            }
            (Reply::Moved { ply, played, is_ticking }, Some(replica)) => {
                replica.push(ply, played, is_ticking, now)?
            }
            (Reply::Presence(presence), Some(replica)) => {
                replica.presence = presence;
                replica.presence_at = now;
            }
            _ => return Ok(None),
        }

        let stage = |replica: &Replica| (replica.turn(), replica.mover());
        if before.as_ref().map(stage) != self.replica.as_ref().map(stage) {
            self.turn_began = now;
            self.pending = None;
        }
        if let Some(request) = &self.pending
            && !was_live
        {
            self.channel.send(request, now);
        }
        Ok(Some(RoomEvent::Changed(before.map(Box::new))))
    }

    fn take_refusal(&mut self, refusal: Refusal) -> Option<RoomEvent> {
        match refusal.code {
            // The socket is closed for these, and the channel tells why if that lasts.
            RefusalCode::Limit if !self.has_joined || self.pending.is_some() => return None,
            RefusalCode::NotFound => self.channel.end(&refusal.message),
            _ => {}
        }
        self.pending = None;
        // Another device has moved for this seat, which the room will show.
        (refusal.code != RefusalCode::Stale).then_some(RoomEvent::Refused(refusal))
    }
}
