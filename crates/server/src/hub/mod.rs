//! The server's whole state, with no thread, socket or clock.

mod admission;
mod commit;
mod directory;
mod lobby;
mod outbox;
mod pairing;
mod rooms;
mod terms;
#[cfg(test)]
mod tests;

use std::net::IpAddr;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;
use starboard_game::text::printable;
use starboard_play::Moment;
use starboard_protocol::{Refusal, RefusalCode, Reply, Request, RoomId, ServerUrl, VERSION};

use self::admission::Admission;
use self::commit::Outage;
use self::directory::Directory;
use self::lobby::Lobby;
use self::outbox::{Outbox, encode};
use crate::address::Address;
use crate::room::HostedRoom;
use crate::store::Store;
use crate::{Error, Limits};

/// A short reply takes about as much work as one of this many bytes.
const LEAST_REPLY_COST: usize = 256;

/// One client's socket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(u64);

impl ConnectionId {
    /// One that has not been used. A socket takes its own, and need not wait for the hub.
    pub(crate) fn fresh() -> ConnectionId {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        ConnectionId(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What a socket should do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Send this text.
    Text(Arc<str>),
    /// Close. The hub has forgotten it.
    Close,
}

#[derive(Debug)]
struct Client {
    address: Address,
    has_said_hello: bool,
    room: Option<RoomId>,
}

/// What has happened since it was last asked for, for the log.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Activity {
    pub(crate) connects: u64,
    pub(crate) new_rooms: u64,
    pub(crate) moves: u64,
    pub(crate) over_limit: u64,
}

/// The rooms, the lobby and their database.
///
/// Give it any number of events, then call [`Hub::commit`], which stores their changes together and
/// only then gives what is to be sent. Each `now` is the time since 1970, and never goes back.
#[derive(Debug)]
pub struct Hub {
    limits: Limits,
    store: Store,
    welcome: Arc<str>,
    admission: Admission,
    clients: FxHashMap<ConnectionId, Client>,
    rooms: Directory,
    lobby: Lobby,
    outbox: Outbox,
    outage: Option<Outage>,
    activity: Activity,
}

impl Hub {
    /// A hub whose database is in memory.
    pub fn in_memory() -> Hub {
        Hub::in_memory_with(Limits::default())
    }

    /// The same, with other limits.
    pub fn in_memory_with(limits: Limits) -> Hub {
        Hub::new(Store::in_memory().expect("a database in memory needs only memory"), limits)
    }

    /// A hub that goes on with the games stored in `folder`, which is made if it is missing.
    pub fn open(folder: &Path, limits: Limits, now: Moment) -> Result<Hub, Error> {
        let (store, states) = Store::open(folder)?;
        let mut hub = Hub::new(store, limits);
        for state in states {
            let id = state.room.id;
            match HostedRoom::restore(state, now) {
                Ok(room) => hub.rooms.insert(room, None, &hub.limits),
                Err(fault) => hub.store.give_up(id, &fault),
            }
        }
        Ok(hub)
    }

    fn new(store: Store, limits: Limits) -> Hub {
        Hub {
            limits,
            store,
            welcome: encode(&Reply::Welcome { url: None, has_site: false }),
            admission: Admission::default(),
            clients: FxHashMap::default(),
            rooms: Directory::default(),
            lobby: Lobby::default(),
            outbox: Outbox::default(),
            outage: None,
            activity: Activity::default(),
        }
    }

    /// Sets what clients are told of the server.
    pub(crate) fn set_welcome(&mut self, url: Option<ServerUrl>, has_site: bool) {
        self.welcome = encode(&Reply::Welcome { url, has_site });
    }

    /// Takes a new socket from `ip`.
    pub fn connect(&mut self, ip: IpAddr, now: Moment) -> ConnectionId {
        let id = ConnectionId::fresh();
        self.admit(id, ip, now);
        id
    }

    pub(crate) fn admit(&mut self, id: ConnectionId, ip: IpAddr, now: Moment) {
        let address = Address::from(ip);
        match self.admission.admit(address, &self.limits, now) {
            Ok(()) => {
                self.activity.connects += 1;
                self.clients.insert(id, Client { address, has_said_hello: false, room: None });
            }
            Err(reason) => {
                self.refuse(id, RefusalCode::Limit.because(reason));
                self.outbox.close(id);
            }
        }
    }

    /// Takes a socket's message. Its size and its rate are for the socket to limit.
    pub fn receive(&mut self, id: ConnectionId, text: &str, now: Moment) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        let address = client.address;
        let request = match serde_json::from_str(text) {
            Ok(Request::Hello { version: VERSION }) => {
                client.has_said_hello = true;
                return self.outbox.send_text(id, self.welcome.clone(), None);
            }
            Ok(Request::Hello { version }) => return self.expel(id, wrong_version(version), now),
            _ if !client.has_said_hello => {
                return self.expel(id, RefusalCode::Malformed.because("say hello first"), now);
            }
            Ok(request) => request,
            Err(fault) => {
                let reason = printable(&format!("that is not a request: {fault}"));
                return self.refuse(id, RefusalCode::Malformed.because(reason));
            }
        };
        let first_reply = self.outbox.held.len();
        if let Err(refusal) = self.dispatch(id, address, request, now) {
            self.refuse(id, refusal);
        }
        if !self.admission.charge(address, self.cost_since(first_reply, address), now) {
            let reason = "too much is being asked for from your address";
            self.expel(id, RefusalCode::Limit.because(reason), now);
        }
    }

    /// What the replies from number `first` on cost `address`, in bytes. This limits
    /// amplification: a small request can have a large answer, or be broadcast to many sockets that
    /// its sender has opened. Replies to other addresses are free, so an audience costs nothing.
    fn cost_since(&self, first: usize, address: Address) -> usize {
        let mut cost = 0;
        for held in &self.outbox.held[first..] {
            if let Output::Text(text) = &held.output
                && self.clients.get(&held.to).is_some_and(|client| client.address == address)
            {
                cost += text.len().max(LEAST_REPLY_COST);
            }
        }
        cost
    }

    fn dispatch(
        &mut self,
        id: ConnectionId,
        address: Address,
        request: Request,
        now: Moment,
    ) -> Result<(), Refusal> {
        match request {
            Request::Ping => self.outbox.send(id, &Reply::Pong),
            Request::Create { terms } => self.create(id, address, &terms, now)?,
            Request::Join { room, secret } => self.join(id, room, secret, now)?,
            Request::Lobby => self.enter_lobby(id, now),
            Request::Seek { terms, name, is_bot } => {
                let seeker = self.seeker(id, address, name.as_deref(), is_bot)?;
                self.seek(seeker, &terms, now)?;
            }
            Request::Take { challenge, name, clock } => {
                let seeker = self.seeker(id, address, name.as_deref(), false)?;
                self.take(seeker, challenge, clock, now)?;
            }
            Request::Withdraw => {
                self.lobby.withdraw(id);
                self.outbox.send(id, &Reply::Seeking { challenge: None });
            }
            request => self.act(id, request, now)?,
        }
        Ok(())
    }

    /// Forgets a socket that has closed.
    pub fn disconnect(&mut self, id: ConnectionId, now: Moment) {
        self.leave_room(id, now);
        self.lobby.leave(id);
        if let Some(client) = self.clients.remove(&id) {
            self.admission.release(client.address);
        }
    }

    /// Refuses a socket, and closes it.
    pub(crate) fn expel(&mut self, id: ConnectionId, refusal: Refusal, now: Moment) {
        self.refuse(id, refusal);
        self.outbox.close(id);
        self.disconnect(id, now);
    }

    fn refuse(&mut self, id: ConnectionId, refusal: Refusal) {
        self.activity.over_limit += u64::from(refusal.code == RefusalCode::Limit);
        self.outbox.send(id, &Reply::Refused(refusal));
    }

    /// Lets time pass. While nothing can be stored, no flag falls and no room expires.
    pub fn tick(&mut self, now: Moment) {
        if self.outage.is_none() {
            self.tick_rooms(now);
        }
    }

    /// When it next needs a tick and a commit, if nothing else happens.
    pub fn deadline(&self) -> Option<Moment> {
        let of_rooms = match &self.outage {
            Some(outage) => Some(outage.next_probe),
            None => self.rooms.next_deadline().map(|(moment, _)| moment),
        };
        of_rooms.into_iter().chain(self.lobby.deadline()).min()
    }

    /// The sockets that are open.
    pub fn sockets(&self) -> usize {
        self.clients.len()
    }

    /// The rooms that it holds.
    pub fn rooms(&self) -> usize {
        self.rooms.len()
    }

    pub(crate) fn take_activity(&mut self) -> Activity {
        std::mem::take(&mut self.activity)
    }
}

fn wrong_version(version: u32) -> Refusal {
    RefusalCode::Version.because(if version < VERSION {
        "this Starboard is older than the server; reload the page, or update the program"
    } else {
        "this Starboard is newer than the server; reload the page, or ask its host to update"
    })
}
