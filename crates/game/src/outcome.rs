use serde::{Deserialize, Serialize};

use crate::Seat;

/// Whose turn it is, or how the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Status {
    /// The game goes on, and this seat moves.
    ToMove(Seat),
    /// The game has ended.
    Over(Outcome),
}

impl Status {
    /// The seat to move, unless the game is over.
    pub const fn to_move(self) -> Option<Seat> {
        match self {
            Status::ToMove(seat) => Some(seat),
            Status::Over(_) => None,
        }
    }

    /// How the game ended, if it has.
    pub const fn outcome(self) -> Option<Outcome> {
        match self {
            Status::ToMove(_) => None,
            Status::Over(outcome) => Some(outcome),
        }
    }
}

/// Who won a finished game, and why it ended.
///
/// ```
/// use starboard_game::{Outcome, Reason, Seat};
///
/// assert_eq!(Outcome::win(Seat::FIRST, Reason::Line).winner(), Some(Seat::FIRST));
/// assert_eq!(Outcome::draw(Reason::Repetition).reason().name(), "repetition");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Outcome {
    winner: Option<Seat>,
    reason: Reason,
}

impl Outcome {
    /// A win for `winner`.
    pub const fn win(winner: Seat, reason: Reason) -> Outcome {
        Outcome { winner: Some(winner), reason }
    }

    /// A draw.
    pub const fn draw(reason: Reason) -> Outcome {
        Outcome { winner: None, reason }
    }

    /// The winner, or `None` for a draw.
    pub const fn winner(self) -> Option<Seat> {
        self.winner
    }

    /// The points of `seat`: 2 for a win, 1 for a draw and 0 for a loss.
    pub fn points(self, seat: Seat) -> u8 {
        match self.winner {
            Some(winner) if winner == seat => 2,
            Some(_) => 0,
            None => 1,
        }
    }

    /// Why the game ended.
    pub const fn reason(self) -> Reason {
        self.reason
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Reason {
    /// The winner completed a line.
    Line,
    /// The winner's pawn reached its goal.
    Goal,
    /// No room is left on the board.
    FullBoard,
    /// The mover claimed a draw that the rules offered.
    Claim,
    /// A position occurred for the third time.
    Repetition,
    /// The game reached the agreed number of plies.
    PlyLimit,
    /// The loser resigned.
    Resignation,
    /// The loser's time ran out.
    Time,
    /// The loser, a program, failed to give a legal move.
    Forfeit,
    /// A record gives the result, and the moves do not show why.
    Adjudication,
    /// The players agreed to a draw.
    Agreement,
    /// The loser left, and the winner claimed the game.
    Abandonment,
}

impl Reason {
    /// The stable name used in JSON and PGN.
    pub const fn name(self) -> &'static str {
        match self {
            Reason::Line => "line",
            Reason::Goal => "goal",
            Reason::FullBoard => "full-board",
            Reason::Claim => "claim",
            Reason::Repetition => "repetition",
            Reason::PlyLimit => "ply-limit",
            Reason::Resignation => "resignation",
            Reason::Time => "time",
            Reason::Forfeit => "forfeit",
            Reason::Adjudication => "adjudication",
            Reason::Agreement => "agreement",
            Reason::Abandonment => "abandoned",
        }
    }
}
