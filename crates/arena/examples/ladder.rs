//! Plays each level against the one below, and fails unless each scores at least 60%.

use std::time::Instant;

use clap::Parser;
use starboard_arena::level_match;
use starboard_catalog::{GameKind, Options};
use starboard_game::Level;

const TARGET_PERCENT: f64 = 60.0;

#[derive(Parser)]
struct Arguments {
    game: GameKind,
    /// The higher level of each match
    #[arg(default_values = ["2", "3", "4", "5", "6", "7", "8"])]
    levels: Vec<Level>,
    #[arg(long)]
    variant: Option<String>,
    #[arg(long, default_value_t = 200)]
    games: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> anyhow::Result<()> {
    let Arguments { game, levels, variant, games, seed } = Arguments::parse();
    let start = starboard_catalog::read(game, "", &Options { variant, ..Options::default() })?;
    let mut passed = true;
    for level in levels {
        let Some(below) = Level::new(level.number() - 1) else { continue };
        let began = Instant::now();
        let tally = level_match(&start.record.history(), [level, below], games, seed);
        println!(
            "level {level} against {below}: {:5.1}%  (+{} ={} -{}, {} repeats left out, {:.1} s)",
            tally.percent(),
            tally.won,
            tally.drawn,
            tally.lost,
            tally.repeats,
            began.elapsed().as_secs_f64()
        );
        passed &= tally.games() == games && tally.percent() >= TARGET_PERCENT;
    }
    anyhow::ensure!(passed, "a level fell short of {TARGET_PERCENT}% over {games} distinct games");
    Ok(())
}
