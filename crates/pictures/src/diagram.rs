//! Boards of either game, as SVG, PDF, pixels, text or an animation of the whole game.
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

use std::sync::Arc;
use std::time::Duration;

use starboard_figures::Diagram;
pub use starboard_figures::{Annotation, Board, Options, Theme};
use starboard_game::History;

use crate::figure::{animation, shortened, wrapped};
use crate::{Error, Figure, TextFigure, galaxy};

/// The current position of `game`.
pub fn draw<G: Board>(game: &History<G>, options: &Options) -> Result<Figure, Error> {
    draw_on(None, game, options)
}

/// Like [`draw`], on a galaxy that is drawn at the diagram's size.
pub fn draw_on<G: Board>(
    backdrop: Option<&galaxy::Options>,
    game: &History<G>,
    options: &Options,
) -> Result<Figure, Error> {
    let diagram = checked_diagram(game, options, backdrop.is_some())?;
    let mut figure = Figure::new(diagram.sketch().0, options.width)?;
    if let Some(backdrop) = backdrop {
        let backdrop = galaxy::Options {
            width: figure.width(),
            height: figure.height(),
            frames: 1,
            transparent: false,
            ..backdrop.clone()
        };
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
    animate_on(None, game, options, delay)
}

/// Like [`animate`], on a galaxy.
pub fn animate_on<G: Board>(
    backdrop: Option<&galaxy::Options>,
    game: &History<G>,
    options: &Options,
    delay: Duration,
) -> Result<Vec<u8>, Error> {
    let last = draw_on(backdrop, game, options)?;
    let diagram = checked_diagram(game, options, backdrop.is_some())?;
    let frame = |ply| last.with_sketch(diagram.sketch_at(ply));
    Ok(animation::encode(game.positions().len(), &frame, delay))
}

/// The current position of `game` as compact ASCII, which suits pipes and screen readers.
///
/// A disc is `X` for Red or `O` for Yellow, and a pawn is its colour's initial. The piece that moved
/// last is in round brackets, and a winning line is in square ones.
pub fn text<G: Board>(game: &History<G>, options: &Options) -> Result<TextFigure, Error> {
    Ok(checked_diagram(game, options, false)?.text(None).0)
}

/// The current position of `game` as a large board for a colour terminal.
pub fn coloured_text<G: Board>(game: &History<G>, options: &Options) -> Result<TextFigure, Error> {
    Ok(checked_diagram(game, options, false)?.text(Some((0, 0))).0)
}

/// A checked diagram whose names and labels are cut to fit in the built-in font.
pub(crate) fn checked_diagram<'a, G: Board>(
    game: &History<G>,
    options: &'a Options,
    has_backdrop: bool,
) -> Result<Diagram<'a>, Error> {
    let mut diagram = Diagram::new(game, options);
    diagram.has_backdrop = has_backdrop;
    diagram.shorten = shortened;
    diagram.wrap = wrapped;
    diagram.check()?;
    Ok(diagram)
}
