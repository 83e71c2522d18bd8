//! A game in play, and a replay.

use std::time::Duration;

use serde::Serialize;
use starboard_game::Seat;
use starboard_game::text::capitalised;

use super::{Board, Card, Notice, Opponent, RatingChange, Remote};

/// With less than this left, a clock shows tenths, and an engine waits for no piece to land.
pub const SHORT_OF_TIME: Duration = Duration::from_secs(10);

/// The life of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Stage {
    /// Its form is being filled in.
    Initializing,
    /// The board is set up, and no clock runs.
    ReadyToStart,
    /// It is being played.
    Running,
    /// It waits, with the clocks stopped.
    Paused,
    /// It has ended, and nobody has said whether to save it.
    Over,
    /// It has ended, and that is settled.
    PutAway,
}

/// A game in play.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Game {
    /// Its name, with whatever is unusual in its rules.
    pub title: String,
    /// How far it has got.
    pub stage: Stage,
    /// Whose turn it is, or who won and how, with no full stop.
    pub headline: String,
    /// Whether a person may move now.
    pub awaits_person: bool,
    /// Whether a person has won.
    pub is_victory: bool,
    /// A word or two on the result, once there is one.
    pub verdict: Option<&'static str>,
    /// What that result did to the person's rating, if it was rated.
    pub rating: Option<RatingChange>,
    /// Whether a hint is being looked for.
    pub is_hinting: bool,
    /// The board.
    pub board: Board,
    /// By seat.
    pub seats: Vec<Player>,
    /// What the mover holds.
    pub hand: Hand,
    /// The moves so far.
    pub moves: Vec<Played>,
    /// How many of them are on the board, while the person is looking back.
    pub ply: Option<usize>,
    /// Something to know about the board as it is shown.
    pub note: Option<String>,
    /// The name of the opening.
    pub opening: Option<&'static str>,
    /// The question that its main actions answer, if they answer one.
    pub prompt: Option<String>,
    /// How to play, and to type moves.
    pub instructions: String,
    /// The seed of the engines' play, if there are any.
    pub seed: Option<u64>,
    /// Its number in the library, once it is there.
    pub id: Option<i64>,
    /// Its latest events, oldest first.
    pub recent: Vec<String>,
    /// What it has because it is on a server, if it is.
    pub remote: Option<Remote>,
}

impl Game {
    /// The time until the face of the running clock changes.
    pub(super) fn next_clock_change(&self) -> Option<Duration> {
        let is_held = self.remote.as_ref().is_some_and(|remote| !remote.is_ticking);
        if self.stage != Stage::Running || is_held {
            return None;
        }
        let left = self.seats.iter().find(|seat| seat.is_to_move)?.clock?;
        let step = if left <= SHORT_OF_TIME { 100 } else { 1000 };
        Some(Duration::from_millis((left.as_millis() % step) as u64 + 1))
    }

    /// The headline, with a capital.
    pub fn heading(&self) -> String {
        capitalised(&self.headline)
    }

    /// What is in hand and whether it could be played, that a hint is on its way, news of an
    /// opponent, or else the note.
    pub fn remark(&self) -> Option<Notice> {
        let waiting = || Notice::info("Looking for a hint…");
        self.is_hinting
            .then(waiting)
            .or_else(|| self.hand.remark())
            .or_else(|| self.remote.as_ref()?.remark.clone())
            .or_else(|| self.note.as_ref().map(Notice::info))
    }
}

/// The verdict on a game that has ended. `is_alone` says that only one person plays here.
pub(crate) fn verdict(is_victory: bool, is_alone: bool) -> &'static str {
    match (is_victory, is_alone) {
        (true, true) => "You win!",
        (true, false) => "Victory!",
        (false, _) => "Game over",
    }
}

/// One seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Player {
    /// Which it is.
    #[cfg_attr(test, ts(type = "number"))]
    pub seat: Seat,
    /// The colour of its pieces.
    pub colour: &'static str,
    /// The colour, with the letter on its pieces: "Red (X)".
    pub marked_colour: String,
    /// Its player's name, if there is one.
    pub name: Option<String>,
    /// Whether that is a person.
    pub is_person: bool,
    /// The level, if it is one.
    pub opponent: Option<Opponent>,
    /// The time left, if there is a limit.
    #[cfg_attr(test, ts(type = "{ secs: number, nanos: number } | null"))]
    pub clock: Option<Duration>,
    /// Whether it is this seat's turn.
    pub is_to_move: bool,
    /// The pieces that it has yet to play, in words: "10 walls".
    pub stock: Option<String>,
    /// The walls that it has placed.
    pub placed: Vec<String>,
    /// Whether its player has lost touch with the server.
    pub is_away: bool,
    /// Its player's score over the rematches, once there has been one: "1½".
    pub score: Option<String>,
}

/// What the mover is about to do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hand {
    /// The piece in hand, as the move that dropping it would be.
    pub held: Option<String>,
    /// Why it could not be dropped.
    pub fault: Option<String>,
    /// The squares that the pawn may go to.
    pub squares: Vec<String>,
    /// Whether a digit alone is a move.
    pub takes_digits: bool,
    /// Whether a wall has been grabbed, so that the arrow keys carry it.
    pub carries_wall: bool,
    /// What the special disc in hand or under the pointer does, or that a wall has been put back.
    pub note: Option<&'static str>,
}

impl Hand {
    /// What is in hand, and whether it could be played.
    pub fn remark(&self) -> Option<Notice> {
        let Some(held) = &self.held else { return self.note.map(Notice::info) };
        Some(match (&self.fault, self.note) {
            (Some(fault), _) => {
                Notice { text: format!("In hand: {held}, but {fault}."), is_error: true }
            }
            (None, Some(note)) => Notice::info(format_args!("In hand: {held}. {note}")),
            (None, None) => Notice::info(format_args!("In hand: {held}.")),
        })
    }
}

/// One move of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Played {
    /// Who made it.
    #[cfg_attr(test, ts(type = "number"))]
    pub seat: Seat,
    /// The round, from 1.
    pub round: usize,
    /// The move.
    pub text: String,
}

impl Played {
    /// Splits `moves` into turns, each of which is one seat's: a move, and any follow-up. Each move
    /// comes with its ply, counted from 1.
    pub fn turns(moves: &[Played]) -> Vec<Vec<(usize, &Played)>> {
        let numbered: Vec<_> = (1..).zip(moves).collect();
        numbered.chunk_by(|(_, one), (_, next)| one.seat == next.seat).map(Vec::from).collect()
    }
}

/// A game, a move at a time.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Replay {
    /// The whole game.
    pub card: Card,
    /// The position reached.
    pub board: Board,
    /// The moves played on that board.
    pub ply: usize,
    /// All the moves.
    pub moves: Vec<Played>,
    /// The name of the opening.
    pub opening: Option<&'static str>,
    /// Whose turn it is there, or the result, as a sentence.
    pub headline: String,
}

impl Replay {
    /// How far it has got, in the numbers of its list of moves: "2 of 4".
    pub fn progress(&self) -> String {
        let last_round = |moves: &[Played]| moves.last().map_or(0, |played| played.round);
        format!("{} of {}", last_round(&self.moves[..self.ply]), last_round(&self.moves))
    }
}
