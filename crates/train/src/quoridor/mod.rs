//! The net and the search of Quoridor's engine, from its own games alone.

mod gate;
mod lessons;
mod selfplay;
mod tune;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Subcommand;
use rayon::prelude::*;
use starboard_game::Limits;
use starboard_game::internal::Rng;
use starboard_quoridor::internal::{DuelNet, NET, Tuning};

use self::gate::Player;
use crate::net::{self, Schedule, Weights};
use crate::records;

/// For each generation: its shards of games, and the nodes for a move.
const GENERATIONS: [(u64, u64); 8] =
    [(5, 900), (10, 400), (15, 400), (20, 400), (20, 500), (20, 600), (20, 800), (20, 1000)];
const GAMES_A_SHARD: u64 = 1000;
/// A net learns from the games of so many generations.
const REMEMBERED: usize = 4;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Train the net: play, learn, quantise and gate, a generation at a time
    Net {
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// Stop after this many generations
        #[arg(long, default_value_t = GENERATIONS.len())]
        generations: usize,
        /// A net to go on from
        #[arg(long)]
        start: Option<PathBuf>,
        /// Where the games and each generation's net are kept, so that a run can be resumed
        #[arg(long, default_value = "training/quoridor")]
        folder: PathBuf,
        #[arg(long, default_value = "crates/quoridor/src/engine/network.bin")]
        output: PathBuf,
    },
    /// Test by SPRT whether one engine is stronger than another
    Gate {
        /// Changes to the built-in engine, such as `net=FILE,threads=2,window=50` or `net=none`
        challenger: Player,
        #[arg(default_value = "")]
        holder: Player,
        #[command(flatten)]
        terms: gate::Terms,
    },
    /// Improve the numbers of the search by SPSA, and print them
    Tune {
        /// The engine to start from, as for `gate`
        #[arg(default_value = "")]
        start: Player,
        #[command(flatten)]
        terms: tune::Terms,
    },
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Command::Net { seed, generations, start, folder, output } => {
                let start = start.as_deref().map(net::load).transpose()?;
                let plan = &GENERATIONS[..generations.min(GENERATIONS.len())];
                let net = train(seed, plan, start, &folder)?;
                net::save(&output, net.context("no net has passed the gate")?)
            }
            Command::Gate { challenger, holder, terms } => {
                println!("{}", gate::run([&challenger, &holder], &terms));
                Ok(())
            }
            Command::Tune { start, terms } => {
                tune::run(start, &terms);
                Ok(())
            }
        }
    }
}

fn train(
    seed: u64,
    plan: &[(u64, u64)],
    start: Option<&'static DuelNet>,
    folder: &Path,
) -> Result<Option<&'static DuelNet>> {
    let (mut best, mut latest) = (start, start);
    let mut games = Vec::new();
    for (generation, &(shards, nodes)) in (1..).zip(plan) {
        let (mut rng, began) = (Rng::new(Rng::derive(seed, generation)), Instant::now());
        let file = |name: &str| folder.join(format!("{seed}-{generation}.{name}"));
        let holder = Player { net: best, tuning: Tuning::CHOSEN, threads: 1, nodes: None };
        let games_seed = rng.next_u64();
        let shard = |shard| {
            let numbers = shard * GAMES_A_SHARD..(shard + 1) * GAMES_A_SHARD;
            let play = |number| selfplay::play(&holder, nodes, Rng::derive(games_seed, number));
            records::kept(&file(&format!("{shard}.games")), || {
                numbers.into_par_iter().map(play).collect()
            })
        };
        games.push((0..shards).map(shard).collect::<Result<Vec<_>>>()?.concat());
        eprintln!("generation {generation}: played in {:.0?}", began.elapsed());
        if !file("net").exists() {
            let remembered = games.iter().rev().take(REMEMBERED).rev().flatten();
            let lessons: Vec<_> = remembered.flat_map(lessons::of).collect();
            eprintln!("{} positions", lessons.len());
            let mut weights = latest.map_or_else(|| Weights::random(&NET, &mut rng), Weights::of);
            net::fit(&mut weights, &lessons, &Schedule { epochs: 3, rate: 0.002 }, &mut rng);
            let next: Box<DuelNet> = weights.quantised();
            net::save(&file("net"), &next)?;
        }
        latest = Some(net::load(&file("net"))?);
        if !file("gate").exists() {
            let terms = gate::Terms::between_generations(rng.next_u64());
            let result = gate::run([&Player { net: latest, ..holder }, &holder], &terms);
            std::fs::write(file("gate"), format!("{result}\n"))?;
        }
        let result = std::fs::read_to_string(file("gate"))?;
        eprint!("generation {generation}, after {:.0?}: {result}", began.elapsed());
        best = if result.starts_with(gate::PASSED) { latest } else { best };
    }
    Ok(best)
}

fn by_nodes(nodes: u64) -> Limits {
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    limits
}
