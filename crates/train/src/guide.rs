//! The net that orders the moves of Connect Four's solver and guesses at scores.
//!
//! It solves random openings by the hand-written order, tries every move at a sample of the nodes,
//! and learns how to correct that order.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;
use starboard_connect4::Rules;
use starboard_connect4::internal::{
    Costs, Discs, GuideNet, PROMISE_PER_LOGIT, SCORE, coach, quiet_game,
};
use starboard_game::internal::Rng;
use starboard_net::Indices;

use crate::net::{self, Choice, Example, Lesson, Schedule, Weights};
use crate::records::{self, Record};

const OPENINGS: u64 = 20_000;
const FEWEST_DISCS: usize = 10;
/// The openings that one thread takes at a time.
const SHARE: u64 = 100;

#[derive(clap::Args)]
pub(crate) struct Options {
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where the lessons are kept, so that they need not be found again
    #[arg(long, default_value = "training/guide")]
    folder: PathBuf,
    #[arg(long, default_value = "crates/connect4/src/solver/classic/guide.bin")]
    output: PathBuf,
}

impl Options {
    pub(crate) fn run(self) -> Result<()> {
        let blank: &'static GuideNet = Box::leak(GuideNet::blank());
        let mut rng = Rng::new(Rng::derive(self.seed, 1));
        let (seed, began) = (rng.next_u64(), Instant::now());
        let file = self.folder.join(format!("{}.lessons", self.seed));
        let lessons = records::kept(&file, || gather(blank, seed))?;
        eprintln!("{} lessons in {:.0?}", lessons.len(), began.elapsed());
        let mut weights = Weights::random(blank, &mut rng);
        net::fit(&mut weights, &lessons, &Schedule { epochs: 5, rate: 0.004 }, &mut rng);
        let net: Box<GuideNet> = weights.quantised();
        net::save(&self.output, &net)
    }
}

#[derive(Clone, Copy)]
enum Finding {
    Score(Discs, i32),
    Costs(Costs),
}

fn gather(net: &'static GuideNet, seed: u64) -> Vec<Finding> {
    let share = |share| {
        let (mut coach, mut rng, mut found) =
            (coach(net, rarity), Rng::new(Rng::derive(seed, share)), Vec::new());
        for _ in 0..SHARE {
            let plies = FEWEST_DISCS + rng.below(8);
            let game = quiet_game(Rules::default(), plies, rng.next_u64());
            if let Some(findings) = coach(game.position(), rng.next_u64()) {
                found.push(Finding::Score(findings.discs, findings.score));
                found.extend(findings.costs.into_iter().map(Finding::Costs));
            }
        }
        found
    };
    (0..OPENINGS / SHARE).into_par_iter().flat_map_iter(share).collect()
}

/// Cut-offs near the leaves are so many that a few of them are enough. The choice must not depend
/// on what they cost, or the net would learn that the order it corrects is always wrong.
fn rarity(height: i32) -> usize {
    if height > 21 { 1 } else { 2 }
}

impl Lesson for Finding {
    fn teach(&self, rng: &mut Rng, example: &mut Example) {
        let mirrored = rng.below(2) == 1;
        let turned = |discs: Discs| if mirrored { discs.mirrored() } else { discs };
        match *self {
            Finding::Score(discs, score) => teach_score(turned(discs), score, example),
            Finding::Costs(Costs { discs, beta, mut nodes }) => {
                if mirrored {
                    nodes.reverse();
                }
                teach_order(&Costs { discs: turned(discs), beta, nodes }, example);
            }
        }
    }
}

/// The scores next to the true one get a share, so that near misses count for something.
fn teach_score(discs: Discs, score: i32, example: &mut Example) {
    example.features.extend(&*discs.sight().features(None));
    for other in -21..=21_i32 {
        let mut outputs = Indices::default();
        outputs.push(SCORE + (other + 21) as usize);
        let share = [0.7, 0.15].get(other.abs_diff(score) as usize).copied().unwrap_or(0.0);
        example.choices.push(Choice { outputs, prior: 0.0, share, regret: 0.0 });
    }
}

/// Only regret is taught, so the net leaves alone the order that it has no reason to change. A steady
/// order finds more transpositions.
fn teach_order(costs: &Costs, example: &mut Example) {
    example.features.extend(&*costs.discs.sight().features(Some(costs.beta)));
    let mut candidates = costs.discs.candidates();
    candidates.retain(|it| costs.nodes[it.column] > 0);
    let cost = |column: usize| costs.nodes[column] as f32 + 30.0;
    let least = candidates.iter().map(|it| cost(it.column)).fold(f32::INFINITY, f32::min);
    example.choices.extend(candidates.into_iter().map(|it| Choice {
        outputs: it.outputs,
        prior: (it.promise as f32 - 4096.0) / PROMISE_PER_LOGIT as f32,
        share: 0.0,
        regret: 4.0 * libm::logf(cost(it.column) / least),
    }));
    example.weight = libm::powf(least / 100.0, 0.3);
}

impl Record for Finding {
    fn write(&self, bytes: &mut Vec<u8>) {
        let (discs, number, nodes) = match *self {
            Finding::Score(discs, score) => (discs, score, [0; 7]),
            Finding::Costs(Costs { discs, beta, nodes }) => (discs, beta, nodes),
        };
        bytes.extend([discs.own, discs.occupied].into_iter().flat_map(u64::to_le_bytes));
        bytes.push(number as u8);
        bytes.extend(nodes.into_iter().flat_map(u32::to_le_bytes));
    }

    fn read(bytes: &mut &[u8]) -> Option<Finding> {
        let mut word = || records::take(bytes).map(u64::from_le_bytes);
        let discs = Discs { own: word()?, occupied: word()? };
        let number = i32::from(i8::from_le_bytes(records::take(bytes)?));
        let mut nodes = [0; 7];
        for nodes in &mut nodes {
            *nodes = u32::from_le_bytes(records::take(bytes)?);
        }
        Some(match nodes {
            [0, 0, 0, 0, 0, 0, 0] => Finding::Score(discs, number),
            _ => Finding::Costs(Costs { discs, beta: number, nodes }),
        })
    }
}
