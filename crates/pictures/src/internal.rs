//! What Starboard's own front ends need to paint pictures. None of it is promised to stay.

pub use crate::canvas::{Colour, Point, Rect, point};
pub use crate::diagram::advice::{Advice, Prospect};
pub use crate::diagram::live::{Held, Overlay, Target, Targets, sketch, text, thumbnail};
pub use crate::figure::{Anchor, Face, Shape, Sketch};
pub use crate::file::{FileKind, MOVE_DELAY};
pub use crate::page::{Page, Step};
pub use crate::request::{check_name, read_seed, read_size};
pub use crate::text::{Ink, Paint, Run};
use crate::{Figure, TextFigure};

/// The shapes of `figure`.
pub fn sketch_of(figure: &Figure) -> &Sketch {
    &figure.sketch
}

/// The stretches of `text` that have something to show, row by row.
pub fn runs(text: &TextFigure) -> impl Iterator<Item = Run> {
    text.runs()
}

/// `figure` without any backdrop, made smaller if a side of it is longer than `most`.
pub fn within(figure: &Figure, most: u32) -> Figure {
    let longer = figure.width().max(figure.height()).max(most);
    let width = (figure.width() * most / longer).max(1);
    Figure::new(figure.sketch.clone(), width).unwrap_or_else(|_| figure.clone())
}
