//! The arguments that several commands share.

mod effort;
mod input;
mod notation;
mod rules;
mod stored;

use std::hash::{BuildHasher, RandomState};

use clap::builder::RangedU64ValueParser;

pub(crate) use self::effort::Effort;
pub(crate) use self::input::{Input, Origin, not_a_flag};
pub(crate) use self::notation::Notations;
pub(crate) use self::rules::Rules;
pub(crate) use self::stored::Stored;

pub(crate) const GAME_HELP: &str = "connect4 or quoridor";

/// Reads a count from 1 to `most`.
pub(crate) fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

/// A short seed is easier to copy, and 32 bits give variety enough.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}
