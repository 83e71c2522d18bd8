//! Internal to Starboard: the one way to read users' text, and to write a file safely.
//!
//! It knows limits and encodings, and no format.

mod error;
mod lines;
mod write;

pub use error::{Error, display_path};
pub use lines::{FILE_LIMIT, LINE_LIMIT, Lines};
pub use write::{Existing, write};
