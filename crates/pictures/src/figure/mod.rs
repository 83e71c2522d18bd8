//! A picture as shapes, and the writers that turn it into SVG, pixels or a film.

pub(crate) mod film;
mod font;
mod raster;
mod shape;
pub(crate) mod svg;

use std::sync::Arc;

pub(crate) use self::font::shortened;
pub use self::shape::{Anchor, Face, Shape, Sketch};
use crate::canvas::{Pixels, check_size};
use crate::{Error, Image};

/// A picture made of shapes, with the size at which it is to be drawn.
#[derive(Clone, Debug)]
pub struct Figure {
    pub(crate) sketch: Sketch,
    width: u32,
    height: u32,
    /// It has the figure's size, and takes the place of the sketch's background.
    pub(crate) backdrop: Option<Arc<Image>>,
}

impl Figure {
    /// `sketch` at `width` pixels across.
    pub(crate) fn new(sketch: Sketch, width: u32) -> Result<Figure, Error> {
        let height = f64::from(width) * f64::from(sketch.size.y) / f64::from(sketch.size.x);
        let height = (height.round() as u64).max(1);
        check_size(width.into(), height)?;
        Ok(Figure { sketch, width, height: height as u32, backdrop: None })
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// A whole SVG document, which needs no other file.
    pub fn to_svg(&self) -> String {
        svg::Document(self).to_string()
    }

    /// Its pixels.
    pub fn to_image(&self) -> Image {
        let (width, height) = (self.width, self.height);
        let pixels = Pixels::Rgba(raster::paint(self, [0, 0, width, height]));
        Image { width, height, pixels, note: None }
    }

    /// Another sketch of the same size, on the same backdrop.
    pub(crate) fn with_sketch(&self, sketch: Sketch) -> Figure {
        Figure { sketch, backdrop: self.backdrop.clone(), ..*self }
    }

    /// The pixels in a length of 1.
    fn scale(&self) -> f32 {
        self.width as f32 / self.sketch.size.x
    }
}
