//! What every kind of picture is made of: colours, points, pixels and their encoders.

mod colour;
pub(crate) mod gif;
mod image;
mod point;

pub use colour::Colour;
pub use image::{Image, MAX_SIDE};
pub(crate) use image::{Pixels, check_size};
pub use point::{Point, Rect, point};
