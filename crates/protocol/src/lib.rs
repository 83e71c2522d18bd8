//! Internal to Starboard: the messages between a server and its clients, and a client's side of them.
//!
//! `docs/protocol.md` describes the messages. This crate opens no socket and reads no clock: a
//! [`Channel`] takes what a socket did, and says what the socket should do next.

mod channel;
mod ids;
mod link;
mod message;
mod replica;
mod room;
mod room_client;
mod strength;
mod terms;

pub use channel::{Channel, ServerInfo, SocketEvent, SocketOrder};
pub use ids::{RoomId, Secret};
pub use link::{Link, ServerUrl};
pub use message::{Challenge, Greeting, Presence, Refusal, RefusalCode, Reply, Request};
pub use replica::Replica;
pub use room::{Ending, Offer, OfferKind, Player, PlayerRole, Ply, Room};
pub use room_client::{RoomClient, RoomEvent};
pub use strength::Strength;
pub use terms::{ClockTerms, Terms};

/// The version of the messages. A client with another is told to reload.
pub const VERSION: u32 = 1;

/// A time in whole milliseconds, as every message gives it.
pub fn millis(time: std::time::Duration) -> u64 {
    u64::try_from(time.as_millis()).unwrap_or(u64::MAX)
}
