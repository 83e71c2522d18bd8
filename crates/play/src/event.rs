//! What a seat may do, and what comes of it.

use std::time::Duration;

use starboard_catalog::AnyMove;
use starboard_game::{Outcome, Reason, Seat};

/// Something that a seat does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Starts a game that is ready, or goes on with a paused one.
    Start,
    /// Stops the clocks.
    Pause,
    /// Plays a move.
    Move(AnyMove),
    /// Goes back to before the seat's last move, or takes back a resignation or a forfeit.
    Undo,
    /// Plays again what was undone, up to the next turn of a person's.
    Redo,
    /// Takes a hint, which makes the game count as assisted.
    Hint,
    /// Gives up, whoever is to move.
    Resign,
}

/// Something that has happened in a session.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Event {
    /// Play has begun.
    Started,
    /// The clocks have stopped.
    Paused,
    /// Play goes on after a pause.
    Resumed,
    /// `seat` has played `m`, and has `left` on its clock.
    Moved { seat: Seat, m: AnyMove, left: Option<Duration> },
    /// So many `plies` have been taken back.
    Undone { plies: usize },
    /// These `moves` have been played again.
    Redone { moves: Vec<AnyMove> },
    /// A result that the moves did not show has been taken back.
    Reopened,
    /// `seat` has taken a hint.
    HintTaken { seat: Seat },
    /// `seat` has lost off the board: by resigning, on time or by forfeit.
    Lost { seat: Seat, reason: Reason },
    /// The game has ended.
    Ended(Outcome),
}
