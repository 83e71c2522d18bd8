//! The crate's integration tests, in one binary.

mod collections;
mod files;
mod pasted;
mod pgn;
mod stack;

use proptest::test_runner::{Config, RngSeed};
use starboard_catalog::{GameKind, Options, Reading, Wanted};

/// Seeded, so that a failure repeats. `PROPTEST_CASES` overrides the count.
fn cases(count: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(count, |text| text.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

fn read_file(
    game: GameKind,
    text: &str,
    index: Option<usize>,
    options: &Options,
) -> Result<Reading, String> {
    let lines = text.lines().map(|line| Ok::<_, String>(line.into()));
    starboard_catalog::read_lines(
        lines,
        "file",
        index.map(starboard_catalog::Index::Number).as_ref(),
        Wanted::Only(game),
        options,
    )
    .map_err(|error| error.to_string())
}
