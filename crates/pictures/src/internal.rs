//! What Starboard's own front ends need to paint pictures. None of it is promised to stay.

pub use crate::canvas::{Colour, Point, Rect, point};
pub use crate::diagram::live::{Held, Overlay, Target, Targets, sketch, text, thumbnail};
pub use crate::figure::{Anchor, Face, Shape, Sketch};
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
