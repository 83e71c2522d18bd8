//! What each game is given to draw, and what it must be able to do.

use starboard_game::internal::printable;
use starboard_game::{Game, History, Seat};

use super::annotation::Note;
use super::live::{Overlay, Target, Targets};
use super::theme::Colours;
use super::{Options, Theme};
use crate::figure::Sketch;
use crate::{Error, TextFigure};

/// It cannot be named outside this crate, which seals [`super::Board`].
pub trait Drawn: Game {
    /// How this game's places are written.
    const PLACES: &str;

    /// The place with this name, in lower case.
    fn target(&self, name: &str, options: &Options) -> Option<Target>;
    /// The board as shapes. One square or cell is one unit across.
    fn sketch(stage: &Stage<Self>) -> (Sketch, Targets);
    /// The board in colour, to suit the columns and lines of `room`; or without that, in ASCII.
    fn text(stage: &Stage<Self>, room: Option<(usize, usize)>) -> (TextFigure, Targets);
    /// The board within 15 columns and 8 lines.
    fn thumbnail(&self, colour: bool) -> TextFigure;
}

/// One moment of a game, with all that decides how it looks.
pub struct Stage<'a, G: Game> {
    /// From the start to the one shown.
    pub(super) positions: &'a [G],
    pub(super) moves: &'a [G::Move],
    pub(super) options: &'a Options,
    pub(super) overlay: &'a Overlay,
    pub(super) colours: Colours,
    /// An earlier frame of a film keeps room for them, but does not show them.
    pub(super) notes: Vec<Note<Target>>,
    pub(super) shows_notes: bool,
}

impl<'a, G: Drawn> Stage<'a, G> {
    pub(super) fn new(
        game: &'a History<G>,
        options: &'a Options,
        overlay: &'a Overlay,
    ) -> Result<Self, Error> {
        let (names, seats) = (options.names.len(), game.start().seats());
        if names > seats.into() {
            return Err(Error::new(format!("there are {names} names, but only {seats} seats")));
        }
        let notes = options.annotations.iter().map(|one| one.resolve(game.position(), options));
        Ok(Stage { notes: notes.collect::<Result<_, _>>()?, ..Stage::bare(game, options, overlay) })
    }

    /// Without the annotations, which alone can be wrong.
    pub(super) fn bare(game: &'a History<G>, options: &'a Options, overlay: &'a Overlay) -> Self {
        let mut colours = options.theme.colours();
        if options.backdrop.is_some() {
            let night = Theme::Dark.colours();
            (colours.ink, colours.plate) = (night.ink, night.plate);
        }
        let (positions, moves) = (game.positions(), game.moves());
        Stage { positions, moves, options, overlay, colours, notes: Vec::new(), shows_notes: true }
    }

    /// The same game after `ply` moves.
    pub(super) fn at(&self, ply: usize) -> Self {
        Stage {
            positions: &self.positions[..=ply],
            moves: &self.moves[..ply],
            notes: self.notes.clone(),
            shows_notes: ply == self.moves.len(),
            ..*self
        }
    }

    pub(super) fn position(&self) -> &'a G {
        &self.positions[self.moves.len()]
    }

    /// The last move, if it is to be marked.
    pub(super) fn marked_move(&self) -> Option<G::Move> {
        self.moves.last().copied().filter(|_| self.options.last_move)
    }

    pub(super) fn name(&self, seat: Seat) -> Option<String> {
        let name = self.options.names.get(seat.index())?.trim();
        (!name.is_empty()).then(|| printable(name))
    }

    pub(super) fn has_names(&self) -> bool {
        self.options.names.iter().any(|name| !name.trim().is_empty())
    }

    /// The space round the board, which is wider when there is a galaxy to see.
    pub(super) fn margin(&self) -> f32 {
        if self.options.backdrop.is_some() { 1.0 } else { 0.25 }
    }
}
