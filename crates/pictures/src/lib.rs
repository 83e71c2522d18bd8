//! Pictures from a seed or a file: pixel [`galaxy`]s, text-art [`scene`]s, disk [`grid`]s, and
//! [`diagram`]s of Connect Four and Quoridor. This crate parses no arguments and opens no files.

mod canvas;
pub mod diagram;
mod error;
mod figure;
mod file;
pub mod galaxy;
pub mod grid;
mod page;
mod request;
pub mod scene;
mod text;

#[doc(hidden)]
pub mod internal;

pub use canvas::{Image, MAX_SIDE};
pub use error::Error;
pub use figure::Figure;
pub use text::TextFigure;
