//! Boards that a person plays on: what is in hand, and what lies under a pointer.

use starboard_connect4::Special;
use starboard_game::{History, Seat};
use starboard_quoridor::Wall;

use super::advice::Advice;
use super::stage::Stage;
use super::{Board, Options};
use crate::TextFigure;
use crate::canvas::{Point, Rect};
use crate::figure::Sketch;

/// Something that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// A Connect Four column, from the left.
    Column(usize),
    /// A cell or a square, as its column and its row from the bottom left.
    Square(usize, usize),
    /// The place for a wall.
    Groove(Wall),
    /// A player's walls.
    Stock(Seat),
    /// One of a player's special discs.
    Special(Seat, Special),
}

/// A piece that is about to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    /// Where it would go. A Connect Four square is a disc to pop.
    pub at: Target,
    /// Whether it may go there.
    pub is_legal: bool,
}

/// What a game in play adds to a diagram.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    /// Whether to keep room for a piece in hand.
    pub is_live: bool,
    /// The squares that the pawn may go to, or the discs that may be popped.
    pub offers: Vec<Target>,
    /// What the mover is about to play.
    pub held: Option<Held>,
    /// The special disc that the mover has picked.
    pub special: Option<Special>,
    /// How far the last move has got, from 0 to 1, while it is being shown.
    pub progress: Option<f32>,
    /// On an analysis board, what moves are worth, the best first.
    pub advice: Option<Vec<Advice>>,
}

/// Where each target lies in a sketch, or among the cells of a text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Targets(pub(super) Vec<(Rect, Target)>);

impl Targets {
    /// The topmost target at a point.
    pub fn at(&self, at: Point) -> Option<Target> {
        let spot = Rect { min: at, max: at };
        self.0.iter().rfind(|(area, _)| area.meets(spot)).map(|&(_, target)| target)
    }

    /// Each target with its area, from the lowest.
    pub fn all(&self) -> &[(Rect, Target)] {
        &self.0
    }
}

/// `game` as shapes. Annotations that do not fit the board are left out.
pub fn sketch<G: Board>(
    game: &History<G>,
    options: &Options,
    overlay: &Overlay,
) -> (Sketch, Targets) {
    let stage = Stage::new(game, options, overlay);
    G::sketch(&stage.unwrap_or_else(|_| Stage::bare(game, options, overlay)))
}

/// `game` in colour, as large as suits the columns and lines of `room`; or without that, in ASCII.
pub fn text<G: Board>(
    game: &History<G>,
    options: &Options,
    overlay: &Overlay,
    room: Option<(usize, usize)>,
) -> (TextFigure, Targets) {
    G::text(&Stage::bare(game, options, overlay), room)
}

/// `position` within 15 columns and 8 lines.
pub fn thumbnail<G: Board>(position: &G, colour: bool) -> TextFigure {
    position.thumbnail(colour)
}
