//! The referee's side of the protocols.

pub(crate) mod once;
pub(crate) mod qtp;
pub(crate) mod ugi;

use std::time::Duration;

use starboard_catalog::{AnyMove, AnyPosition};
use starboard_game::internal::quoted;
use starboard_game::{Game, History, Limits};

use crate::process::Deadline;
use crate::{Fault, Forfeit};

/// A request for a move.
pub(crate) struct Request<'a> {
    pub(crate) game: &'a History<AnyPosition>,
    pub(crate) limits: Limits,
    /// Each seat's time and increment, if the mover has a clock.
    pub(crate) clocks: Vec<(Duration, Duration)>,
    pub(crate) seed: u64,
    pub(crate) deadline: Deadline<'a>,
}

impl Request<'_> {
    /// The legal move that `text` names.
    fn read_move(&self, text: &str) -> Result<AnyMove, Forfeit> {
        let fault =
            |error| Fault::Illegal.because(format!("it played {}, but {error}", quoted(text)));
        self.game.position().parse_move(text).map_err(fault)
    }
}
