//! Pictures of Starboard's boards. This crate parses no arguments and opens no files.

pub mod diagram;
