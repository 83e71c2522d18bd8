use super::font;
use crate::canvas::{Colour, Point, Rect, point};

/// Shapes in the order in which they are painted.
#[derive(Clone, Debug, PartialEq)]
pub struct Sketch {
    /// The width and height, in the shapes' own units.
    pub size: Point,
    /// What lies behind the shapes.
    pub background: Colour,
    /// What it shows, for those who cannot see it.
    pub title: String,
    /// Each has one flat colour, so that any painter can draw it.
    pub shapes: Vec<(Shape, Colour)>,
}

/// One thing to paint.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the fields are plain geometry")]
pub enum Shape {
    /// A rectangle with rounded corners.
    Box { rect: Rect, radius: f32 },
    /// A filled circle.
    Disc { centre: Point, radius: f32 },
    /// A circle's outline, with `radius` to the middle of the stroke.
    Ring { centre: Point, radius: f32, width: f32 },
    /// A stroke with round ends and corners.
    Line { points: Vec<Point>, width: f32 },
    /// A convex polygon.
    Polygon { points: Vec<Point> },
    /// One line of printable text. `at` is level with the middle of a capital.
    Text { at: Point, text: String, size: f32, anchor: Anchor, face: Face },
}

/// The part of a text that is at its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "as in SVG")]
pub enum Anchor {
    Start,
    Middle,
}

/// A kind of lettering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the usual names")]
pub enum Face {
    Plain,
    Bold,
    Monospace,
}

impl Shape {
    /// A rectangle that it does not leave.
    pub(super) fn bounds(&self) -> Rect {
        let spot = |at: Point| Rect { min: at, max: at };
        let around = |points: &[Point]| points.iter().copied().map(spot).reduce(Rect::union);
        match self {
            Shape::Box { rect, .. } => *rect,
            Shape::Disc { centre, radius } => spot(*centre).grown(*radius),
            Shape::Ring { centre, radius, width } => spot(*centre).grown(radius + width / 2.0),
            Shape::Line { points, width } => around(points).unwrap_or_default().grown(width / 2.0),
            Shape::Polygon { points } => around(points).unwrap_or_default(),
            Shape::Text { at, text, size, anchor, face } => {
                let width = font::width(text, *face) * size;
                let left = if *anchor == Anchor::Middle { at.x - width / 2.0 } else { at.x };
                Rect::new(point(left, at.y - size / 2.0), point(width, *size)).grown(0.3 * size)
            }
        }
    }
}

impl Sketch {
    pub(crate) fn new(size: Point, background: Colour, title: String) -> Sketch {
        Sketch { size, background, title, shapes: Vec::new() }
    }

    pub(crate) fn block(&mut self, rect: Rect, radius: f32, colour: Colour) {
        self.shapes.push((Shape::Box { rect, radius }, colour));
    }

    pub(crate) fn disc(&mut self, centre: Point, radius: f32, colour: Colour) {
        self.shapes.push((Shape::Disc { centre, radius }, colour));
    }

    pub(crate) fn ring(&mut self, centre: Point, radius: f32, width: f32, colour: Colour) {
        self.shapes.push((Shape::Ring { centre, radius, width }, colour));
    }

    pub(crate) fn line(&mut self, points: impl Into<Vec<Point>>, width: f32, colour: Colour) {
        self.shapes.push((Shape::Line { points: points.into(), width }, colour));
    }

    pub(crate) fn polygon(&mut self, points: impl Into<Vec<Point>>, colour: Colour) {
        self.shapes.push((Shape::Polygon { points: points.into() }, colour));
    }

    pub(crate) fn cross(&mut self, centre: Point, reach: f32, width: f32, colour: Colour) {
        for arm in [point(reach, reach), point(reach, -reach)] {
            self.line([centre - arm, centre + arm], width, colour);
        }
    }

    /// Text that is centred on `at`.
    pub(crate) fn label(&mut self, at: Point, text: &str, size: f32, face: Face, colour: Colour) {
        let (text, anchor) = (text.into(), Anchor::Middle);
        self.shapes.push((Shape::Text { at, text, size, anchor, face }, colour));
    }

    /// Text that starts from `at`.
    pub(crate) fn write(&mut self, at: Point, text: &str, size: f32, face: Face, colour: Colour) {
        let (text, anchor) = (text.into(), Anchor::Start);
        self.shapes.push((Shape::Text { at, text, size, anchor, face }, colour));
    }
}
