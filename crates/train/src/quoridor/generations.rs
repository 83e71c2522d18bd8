//! Trains a net a generation at a time: play, learn, quantise and gate. Every step keeps its result
//! in a file, so that a run can be resumed.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use rayon::prelude::*;
use starboard_game::Rng;
use starboard_quoridor::training::{QuoridorNet, net_for};

use super::course::Course;
use super::gate::{self, Player, SprtOptions};
use super::samples;
use super::selfplay::{self, Played};
use crate::net::{self, Schedule, Weights};
use crate::records;

const GAMES_A_SHARD: u64 = 1000;
const NETS: &str = "crates/quoridor/src/engine/nets";

#[derive(clap::Args)]
pub(crate) struct Options {
    #[arg(value_enum, default_value_t = Course::Standard)]
    course: Course,
    /// Chooses the games. Give each run from a new start its own
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Stop after this many generations
    #[arg(long, default_value_t = 8)]
    generations: u64,
    /// The thousands of games in a generation
    #[arg(long, default_value_t = 20)]
    shards: u64,
    /// The nodes for a move [default: 300, or 64 among four]
    #[arg(long)]
    nodes: Option<u64>,
    /// A net learns from the games of so many generations
    #[arg(long, default_value_t = 5)]
    remembered: usize,
    #[arg(long, default_value_t = 2)]
    epochs: usize,
    /// The learning rate at the start of each generation
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// The weight decay. The more games are remembered, the less is needed
    #[arg(long, default_value_t = 0.15)]
    decay: f32,
    /// A net to go on from, or `none` [default: the one that is built in]
    #[arg(long)]
    start: Option<PathBuf>,
    /// Where the games and each generation's net are kept
    #[arg(long, default_value = "training/quoridor")]
    folder: PathBuf,
    /// Where the last net that passed the gate goes [default: over the one that is built in]
    #[arg(long)]
    output: Option<PathBuf>,
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let built_in = Path::new(NETS).join(self.course.name()).with_extension("bin");
        let output = self.output.as_ref().unwrap_or(&built_in);
        // The start is kept too, since a resumed run may have been built with a later net.
        if !self.file(0, "net").exists() {
            std::fs::create_dir_all(self.folder.join(self.course.name()))?;
            net::save(&self.file(0, "net"), self.first_net()?)?;
        }
        let mut best = net::load(&self.file(0, "net"))?;
        let mut latest = best;
        let mut samples = Vec::new();
        let mut counts = Vec::new();
        for generation in 1..=self.generations {
            let began = Instant::now();
            let mut rng = Rng::new(Rng::derive(self.seed, generation));
            let holder = Player::with_net(Some(best));
            let gate = SprtOptions::between_generations(self.course, rng.next_u64());
            let games = self.games(generation, &holder, rng.next_u64())?;
            let before = samples.len();
            samples.extend(games.iter().flat_map(samples::of));
            counts.push(samples.len() - before);
            if counts.len() > self.remembered {
                samples.drain(..counts.remove(0));
            }
            eprintln!(
                "generation {generation}: {} positions in {:.0?}",
                samples.len(),
                began.elapsed()
            );

            let net_file = self.file(generation, "net");
            if !net_file.exists() {
                let mut weights = Weights::of(latest);
                let schedule = Schedule { epochs: self.epochs, rate: self.rate, decay: self.decay };
                net::fit(&mut weights, &samples, &schedule, &mut rng);
                let next: Box<QuoridorNet> = weights.quantised();
                net::save(&net_file, &next)?;
            }
            latest = net::load(&net_file)?;

            let gate_file = self.file(generation, "gate");
            if !gate_file.exists() {
                let result = gate::run([&Player::with_net(Some(latest)), &holder], &gate);
                std::fs::write(&gate_file, format!("{result}\n"))?;
            }
            let result = std::fs::read_to_string(&gate_file)?;
            eprint!("generation {generation}, after {:.0?}: {result}", began.elapsed());
            if result.starts_with(gate::PASSED) {
                best = latest;
                net::save(output, best).context("run this from the repository's root")?;
            }
        }
        Ok(())
    }

    fn file(&self, generation: u64, extension: &str) -> PathBuf {
        let name = format!("{}-{generation}.{extension}", self.seed);
        self.folder.join(self.course.name()).join(name)
    }

    fn first_net(&self) -> Result<&'static QuoridorNet> {
        let mut rng = Rng::new(self.seed);
        let built_in = net_for(self.course.rules(&mut rng));
        match &self.start {
            None => Ok(built_in),
            // Its outputs are all 0, so it plays by the hand-written scores.
            Some(path) if path == Path::new("none") => {
                Ok(Box::leak(Weights::random(built_in, &mut rng).quantised()))
            }
            Some(path) => net::load(path),
        }
    }

    fn games(&self, generation: u64, player: &Player, seed: u64) -> Result<Vec<Played>> {
        let nodes = self.nodes.unwrap_or(self.course.training_nodes());
        let play = |number| selfplay::play(self.course, player, nodes, Rng::derive(seed, number));
        let mut games = Vec::new();
        for shard in 0..self.shards {
            let numbers = shard * GAMES_A_SHARD..(shard + 1) * GAMES_A_SHARD;
            let file = self.file(generation, &format!("{shard}.games"));
            games.extend(records::kept(&file, || numbers.into_par_iter().map(play).collect())?);
        }
        Ok(games)
    }
}
