//! The seats on servers that this library's owner has taken. They are kept so that no address needs
//! to hold a secret, and so that a game can be returned to days later.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use starboard_library::{Library, SECRET_PREFIX};
use starboard_protocol::{Link, RoomId, Secret};

use crate::address::Address;
use crate::context::Context;

/// How many seats of finished games are kept, for the sake of a rematch.
const FINISHED_SEATS: usize = 10;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TakenSeat {
    pub(crate) link: Link,
    /// The seat's number in the first round, which tells it from the room's other seats.
    pub(crate) number: u8,
    /// Every seat's secret in that order, if the room was made here.
    pub(crate) secrets: Vec<Secret>,
    /// The game and its clock.
    pub(crate) title: String,
    /// The names of the other players who have one.
    pub(crate) opponents: Vec<String>,
    /// When the round began, in Unix milliseconds.
    pub(crate) began: u64,
    pub(crate) is_over: bool,
}

fn prefix() -> String {
    format!("{SECRET_PREFIX}seat ")
}

impl TakenSeat {
    /// Every stored seat, the latest first.
    pub(crate) fn all(library: &Library) -> Vec<TakenSeat> {
        let settings = library.settings().unwrap_or_default();
        let stored = settings.iter().filter(|(name, _)| name.starts_with(&prefix()));
        let mut seats: Vec<TakenSeat> =
            stored.filter_map(|(_, json)| serde_json::from_str(json).ok()).collect();
        seats.sort_by_key(|seat| (Reverse(seat.began), seat.number));
        seats
    }

    /// The seats whose game had not ended when it was last seen.
    pub(crate) fn open(library: &Library) -> Vec<TakenSeat> {
        TakenSeat::all(library).into_iter().filter(|seat| !seat.is_over).collect()
    }

    pub(crate) fn find(room: RoomId, number: u8, library: &Library) -> Option<TakenSeat> {
        TakenSeat::all(library)
            .into_iter()
            .find(|seat| seat.link.room == room && seat.number == number)
    }

    fn setting(&self) -> String {
        format!("{}{}/{}", prefix(), self.link.room, self.number)
    }

    /// Stores it, and says whether that worked.
    pub(crate) fn remember(&self, context: &mut Context) -> bool {
        let json = serde_json::to_string(self).expect("a seat has only strings as keys");
        let stored = context.store.write(|library| {
            library.set(&self.setting(), &json)?;
            let finished = TakenSeat::all(library).into_iter().filter(|seat| seat.is_over);
            finished.skip(FINISHED_SEATS).try_for_each(|seat| library.unset(&seat.setting()))
        });
        stored.is_some()
    }

    pub(crate) fn forget(&self, context: &mut Context) {
        context.store.write(|library| library.unset(&self.setting()));
    }

    /// The seat's address, which holds no secret. It leads to the seat only where this library is,
    /// and anyone else who opens it is a watcher.
    pub(crate) fn address(&self, context: &Context) -> Address {
        let watch = Link { secret: None, ..self.link.clone() };
        Address::of_link(&watch, context).with("seat", self.number)
    }
}

impl Address {
    pub(crate) fn of_link(link: &Link, context: &Context) -> Address {
        let address = Address::new(&link.address());
        if context.network.page_server.as_ref() == Some(&link.server) {
            address
        } else {
            address.with("server", &link.server)
        }
    }
}
