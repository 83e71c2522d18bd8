//! The messages. Each is one JSON object in one text frame, and `type` says which it is.

use std::fmt;

use serde::{Deserialize, Serialize};
use starboard_game::Seat;

use crate::{ClockTerms, OfferKind, Ply, Room, RoomId, Secret, ServerUrl, Strength, Terms};

/// From a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Request {
    /// Comes first, and keeps this shape in every version.
    Hello { version: u32 },
    /// Asks for [`Reply::Pong`], which follows the replies to all that was sent before.
    Ping,
    /// Makes a room with empty seats.
    Create { terms: Terms },
    /// Enters a room: as the player who has `secret`, or else to watch. It changes nothing there.
    Join { room: RoomId, secret: Option<Secret> },

    /// Takes the seat.
    Sit {
        name: Option<String>,
        #[serde(default)]
        is_bot: bool,
    },
    /// Gives the empty seats of a game for four to a level, which the sender's device will run.
    Fill { level: Strength },
    /// Plays move number `ply` of `round`, both counted from 1, after `spent` milliseconds of thought.
    Move {
        round: u32,
        ply: usize,
        #[serde(rename = "move")]
        text: String,
        spent: Option<u64>,
    },
    /// Calls off a game in which somebody has yet to move.
    Abort,
    /// Gives up.
    Resign,
    /// Wins a game whose mover has left.
    Claim,
    /// Makes an offer.
    Offer { kind: OfferKind },
    /// Agrees to the offer that stands, if it is of this kind.
    Accept { kind: OfferKind },
    /// Turns the offer down, or takes one's own back.
    Decline,
    /// Says one of the fixed greetings.
    Greet { greeting: Greeting },

    /// Enters the lobby.
    Lobby,
    /// Joins a person's challenge that has the same terms, or else posts one. A bot always posts.
    Seek {
        terms: Terms,
        name: Option<String>,
        #[serde(default)]
        is_bot: bool,
    },
    /// Joins a challenge. `clock` is used against a bot that has asked for none.
    Take { challenge: u64, name: Option<String>, clock: Option<ClockTerms> },
    /// Leaves one's challenge.
    Withdraw,
}

/// From a server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Reply {
    /// Answers a hello. Links should use `url`, or else the address that the client used.
    Welcome { url: Option<ServerUrl>, has_site: bool },
    /// Answers a ping.
    Pong,
    /// A request has changed nothing.
    Refused(Refusal),
    /// A room has been made, with a secret for each seat in order.
    Created { room: RoomId, secrets: Vec<Secret> },
    /// The whole room, with the receiver's `seat`, and whether the mover's clock runs.
    Room { room: Box<Room>, seat: Option<Seat>, is_ticking: bool },
    /// Move number `ply` has been played, and nothing else has changed.
    Moved {
        ply: usize,
        #[serde(flatten)]
        played: Ply,
        is_ticking: bool,
    },
    /// Who is there.
    Presence(Presence),
    /// A player has said something.
    Greeted { seat: Seat, greeting: Greeting },
    /// The open challenges, the oldest first.
    Lobby { challenges: Vec<Challenge> },
    /// The challenge that the receiver is now waiting in.
    Seeking { challenge: Option<u64> },
    /// That challenge has become a game.
    Paired { room: RoomId, secret: Secret },
    /// A kind of message that was added later, and is ignored.
    #[serde(other)]
    Unknown,
}

/// Who is connected to a room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presence {
    /// The seats that are taken, and whose players are not connected.
    pub away: Vec<Seat>,
    /// If the mover is away, the milliseconds until the game can be claimed.
    pub claim_in: Option<u64>,
    /// How many are watching.
    pub watchers: usize,
}

/// A game in the lobby that is waiting for players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    /// Its number.
    pub id: u64,
    /// The game and its clock.
    pub terms: Terms,
    /// The names of those who are waiting.
    pub names: Vec<Option<String>>,
    /// Whether the first of them is a bot.
    pub is_bot: bool,
}

/// All that players can say to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "each is named by its words")]
pub enum Greeting {
    Hello,
    GoodLuck,
    WellPlayed,
    Oops,
    GoodGame,
    Thanks,
}

impl Greeting {
    /// Each, with its words.
    pub const ALL: [(Greeting, &str); 6] = [
        (Greeting::Hello, "Hello"),
        (Greeting::GoodLuck, "Good luck"),
        (Greeting::WellPlayed, "Well played"),
        (Greeting::Oops, "Oops"),
        (Greeting::GoodGame, "Good game"),
        (Greeting::Thanks, "Thanks"),
    ];

    /// Its words.
    pub fn words(self) -> &'static str {
        Greeting::ALL[self as usize].1
    }
}

/// Why a request has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    /// For a program.
    pub code: RefusalCode,
    /// For a person, with no capital and no full stop.
    pub message: String,
}

/// The kinds of refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RefusalCode {
    /// The client speaks another version.
    Version,
    /// The text is no request.
    Malformed,
    /// There is no such room, or no such seat in it.
    NotFound,
    /// The move was for another ply than the next. The room follows.
    Stale,
    /// One of the server's limits has been reached.
    Limit,
    /// The server could not store the change. It may be tried again.
    Storage,
    /// The rules, or the sender's seat, do not allow it.
    #[serde(other)]
    NotAllowed,
}

impl RefusalCode {
    /// A refusal of this kind.
    pub fn because(self, message: impl fmt::Display) -> Refusal {
        Refusal { code: self, message: message.to_string() }
    }
}
