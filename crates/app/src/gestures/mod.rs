//! Pointing, pressing and carrying pieces, made into moves. Each game has a module.

mod connect4;
mod quoridor;

use serde::{Deserialize, Serialize};
use starboard_catalog::{AnyMove, AnyPosition, Options};
use starboard_figures::{Overlay, Target};
use starboard_game::{Game, History, Seat};

use crate::Error;
use crate::view::{Action, BoardStyle, Hand};

/// Something done on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Gesture {
    /// The pointer is over this, or over nothing.
    Hover(Option<Target>),
    /// This has been clicked.
    Press(Target),
    /// Moves the cursor, or the piece in hand.
    Step(Direction),
    /// Plays what is in hand or under the cursor.
    Drop,
    /// Puts back what is in hand.
    PutBack,
    /// Takes a wall from the stock.
    Grab,
    /// Turns the wall in hand.
    Rotate,
    /// Changes between dropping a disc and popping one.
    Pop,
    /// Picks the next special disc.
    NextSpecial,
    /// Passes, or claims a draw.
    Pass,
    /// Turns the board round.
    Flip,
    /// Shows or hides the shortest paths.
    Paths,
}

/// A way on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "as on the keys")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// The state of pointing, for whichever game is on show.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pointer {
    connect4: connect4::Pointer,
    quoridor: quoridor::Pointer,
}

impl Pointer {
    /// A pointer with the board turned so that `near` plays upwards, in a game where that matters.
    pub(crate) fn facing(start: &AnyPosition, near: Seat) -> Pointer {
        let mut pointer = Pointer::default();
        if let AnyPosition::Quoridor(start) = start {
            pointer.quoridor.face(start, near);
        }
        pointer
    }

    /// A pointer with the shortest paths shown, in a game that has them.
    pub(crate) fn with_paths() -> Pointer {
        let mut pointer = Pointer::default();
        pointer.quoridor.paths = true;
        pointer
    }

    /// Takes any gesture, and gives the legal move that it completes.
    pub(crate) fn complete(
        &mut self,
        position: &AnyPosition,
        gesture: Gesture,
        options: &Options,
    ) -> Result<Option<AnyMove>, Error> {
        if self.adjust(position, gesture) {
            return Ok(None);
        }
        let m = self.take(position, gesture)?;
        if let (Gesture::Hover(_), AnyPosition::Quoridor(own)) = (gesture, position) {
            self.quoridor.overlook_placed_pieces(own);
        }
        if let Some(m) = m {
            position.check_move(m, options)?;
        }
        Ok(m)
    }

    /// The move that dropping would be.
    pub(crate) fn intent(&self, position: &AnyPosition) -> Option<AnyMove> {
        match position {
            AnyPosition::Connect4(own) => self.connect4.intent(own).map(AnyMove::Connect4),
            AnyPosition::Quoridor(_) => self.quoridor.intent().map(AnyMove::Quoridor),
        }
    }

    /// Takes a gesture that changes only how the board is shown, and says whether this was one.
    pub(crate) fn adjust(&mut self, position: &AnyPosition, gesture: Gesture) -> bool {
        matches!(position, AnyPosition::Quoridor(_)) && self.quoridor.adjust(gesture)
    }

    /// The move that `gesture` completes, if it does. That move may be illegal.
    pub(crate) fn take(
        &mut self,
        position: &AnyPosition,
        gesture: Gesture,
    ) -> Result<Option<AnyMove>, Error> {
        Ok(match position {
            AnyPosition::Connect4(own) => self.connect4.take(own, gesture)?.map(AnyMove::Connect4),
            AnyPosition::Quoridor(own) => self.quoridor.take(own, gesture)?.map(AnyMove::Quoridor),
        })
    }

    /// Empties the hand, as the position has changed.
    pub(crate) fn release(&mut self) {
        self.connect4.release();
        self.quoridor.release();
    }

    /// Gets ready to play `m`.
    pub(crate) fn point_at(&mut self, m: AnyMove) {
        self.release();
        match m {
            AnyMove::Connect4(m) => self.connect4.point_at(m),
            AnyMove::Quoridor(m) => self.quoridor.point_at(m),
        }
    }

    /// What to show. With `is_active`, a person may move.
    pub(crate) fn show(
        &self,
        position: &AnyPosition,
        options: &Options,
        is_active: bool,
    ) -> (Overlay, Hand) {
        let (overlay, hand) = match position {
            _ if !is_active => Default::default(),
            AnyPosition::Connect4(own) => self.connect4.show(own, options),
            AnyPosition::Quoridor(own) => self.quoridor.show(own, options),
        };
        (Overlay { is_live: true, ..overlay }, hand)
    }

    /// What can be done on the board besides pointing.
    pub(crate) fn actions(&self, position: &AnyPosition, is_active: bool) -> Vec<Action> {
        let mut actions = match position {
            _ if !is_active => Vec::new(),
            AnyPosition::Connect4(own) => self.connect4.actions(own),
            AnyPosition::Quoridor(own) => self.quoridor.actions(own),
        };
        if let AnyPosition::Quoridor(_) = position {
            actions.extend(self.quoridor.adjustments());
        }
        actions
    }

    /// How the board is shown, in the notation of `options`.
    pub(crate) fn style(&self, options: &Options) -> BoardStyle {
        BoardStyle {
            flip: self.quoridor.flip,
            paths: self.quoridor.paths,
            ..BoardStyle::in_notation(options)
        }
    }
}

/// What `seat` has yet to play, in words, and the walls that it has placed.
pub(crate) fn holdings(
    game: &History<AnyPosition>,
    seat: Seat,
    options: &Options,
) -> (Option<String>, Vec<String>) {
    match game.position() {
        AnyPosition::Connect4(own) => (connect4::stock(own, seat), Vec::new()),
        AnyPosition::Quoridor(own) => {
            (Some(quoridor::stock(own, seat)), quoridor::placed(game, seat, options))
        }
    }
}

/// `position` with a piece put where `m` points, and the same seat to move.
pub(crate) fn rearranged(position: &AnyPosition, m: AnyMove) -> Result<AnyPosition, Error> {
    Ok(match (position, m) {
        (AnyPosition::Connect4(own), AnyMove::Connect4(m)) => {
            AnyPosition::Connect4(own.with_disc(m.column().ok_or_else(not_here)?)?)
        }
        (AnyPosition::Quoridor(own), AnyMove::Quoridor(m)) => {
            AnyPosition::Quoridor(own.rearranged(m)?)
        }
        _ => return Err(not_here()),
    })
}

pub(crate) fn with_next_mover(position: &AnyPosition) -> AnyPosition {
    let next = position.status().to_move().unwrap_or(Seat::FIRST).next(position.seats());
    match position {
        AnyPosition::Connect4(own) => AnyPosition::Connect4(own.with_other_mover()),
        AnyPosition::Quoridor(own) => AnyPosition::Quoridor(own.with_mover(next)),
    }
}

pub(crate) fn how_to_arrange(position: &AnyPosition) -> &'static str {
    match position {
        AnyPosition::Connect4(_) => "Pick a column to add a disc.",
        AnyPosition::Quoridor(_) => {
            "Pick any square for the pawn, a groove for a wall, or a wall to take it back."
        }
    }
}

fn fault(position: &AnyPosition, m: AnyMove, options: &Options) -> Option<String> {
    position.check_move(m, options).err().map(|error| error.to_string())
}

fn not_here() -> Error {
    Error::because("that is no part of this game")
}
