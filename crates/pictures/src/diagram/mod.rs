//! Boards of either game, as SVG, pixels, text or a film of the whole game.
//!
//! ```
//! use starboard_connect4::notation;
//! use starboard_pictures::diagram::{self, Annotation, Options, Theme};
//!
//! let game = notation::read("4453", &Default::default())?;
//! let mut options = Options::default();
//! assert!(diagram::text(&game, &options)?.to_string().contains("| .  . (O) X  X  .  . |"));
//!
//! options.theme = Theme::Dark;
//! options.annotations.push(Annotation::mark("f1"));
//! assert!(diagram::draw(&game, &options)?.to_svg().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod advice;
mod annotation;
mod connect4;
pub(crate) mod live;
mod options;
mod plate;
mod quoridor;
mod stage;
mod theme;

use std::sync::Arc;
use std::time::Duration;

use starboard_game::{Game, History};

pub use self::annotation::Annotation;
use self::live::Overlay;
pub use self::options::Options;
use self::stage::{Drawn, Stage};
pub use self::theme::Theme;
use crate::figure::{Sketch, film};
use crate::{Error, Figure, TextFigure, galaxy};

/// A position that can be drawn: Connect Four's or Quoridor's.
pub trait Board: Game + Drawn {}

impl Board for starboard_connect4::Position {}
impl Board for starboard_quoridor::Position {}

/// The current position of `game`.
pub fn draw<G: Board>(game: &History<G>, options: &Options) -> Result<Figure, Error> {
    let overlay = Overlay::default();
    let stage = Stage::new(game, options, &overlay)?;
    let mut figure = Figure::new(G::sketch(&stage).0, options.width)?;
    if let Some(backdrop) = &options.backdrop {
        let mut backdrop = backdrop.clone();
        (backdrop.width, backdrop.height) = (figure.width(), figure.height());
        (backdrop.frames, backdrop.transparent) = (1, false);
        figure.backdrop = Some(Arc::new(galaxy::draw(&backdrop)?));
    }
    Ok(figure)
}

/// The bytes of a GIF that shows each position of `game` for `delay`, and the last for longer.
/// Annotations are on the last alone.
pub fn animate<G: Board>(
    game: &History<G>,
    options: &Options,
    delay: Duration,
) -> Result<Vec<u8>, Error> {
    let (last, overlay) = (draw(game, options)?, Overlay::default());
    let stage = Stage::new(game, options, &overlay)?;
    let frame = |ply| last.with_sketch(G::sketch(&stage.at(ply)).0);
    Ok(film::encode(game.positions().len(), frame, delay))
}

/// Each position of `game` from ply `first`, without annotations.
pub(crate) fn sketches<G: Board>(
    game: &History<G>,
    options: &Options,
    first: usize,
) -> Vec<Sketch> {
    let overlay = Overlay::default();
    let stage = Stage::bare(game, options, &overlay);
    (first..game.positions().len()).map(|ply| G::sketch(&stage.at(ply)).0).collect()
}

/// The current position of `game` as compact ASCII, which suits pipes and screen readers.
///
/// A disc is `X` for Red or `O` for Yellow, and a pawn is its colour's initial. The piece that moved
/// last is in round brackets, and a winning line is in square ones.
pub fn text<G: Board>(game: &History<G>, options: &Options) -> Result<TextFigure, Error> {
    written(game, options, None)
}

/// The current position of `game` as a large board for a colour terminal.
pub fn coloured_text<G: Board>(game: &History<G>, options: &Options) -> Result<TextFigure, Error> {
    written(game, options, Some((0, 0)))
}

fn written<G: Board>(
    game: &History<G>,
    options: &Options,
    room: Option<(usize, usize)>,
) -> Result<TextFigure, Error> {
    let overlay = Overlay::default();
    let (mut figure, _) = G::text(&Stage::new(game, options, &overlay)?, room);
    for annotation in &options.annotations {
        figure.put((0, figure.height()), &annotation.in_words(), crate::text::Ink::NONE);
    }
    Ok(figure)
}
