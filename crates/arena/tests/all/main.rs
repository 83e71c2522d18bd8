//! The crate's integration tests, in one binary.

mod levels;
mod protocols;
mod statistics;
