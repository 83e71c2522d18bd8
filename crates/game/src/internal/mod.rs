//! What Starboard's own crates and tests share. None of it is promised to stay.

mod budget;
pub mod conformance;
pub mod movetext;
mod rng;
mod text;

pub use budget::Budget;
pub use rng::Rng;
pub use text::{capitalised, counted, grouped, printable, quoted, reorders_text};
