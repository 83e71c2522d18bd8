//! Monte Carlo tree search over many games at once, guided by an evaluator that it does not call.
//!
//! Each game has a tree of its own, and waits at one leaf. The caller takes the leaves'
//! observations, and gives back their logits and values, until no game is waiting. A game's random
//! numbers depend on the seed and its number alone, so the width and the threads change no result.

mod gumbel;
mod lane;
mod noise;
mod puct;
mod runner;
mod tree;

pub use gumbel::Gumbel;
pub use puct::Puct;

use crate::encoding::with_position;
use crate::{Error, State, Threads, Version};

/// How a search shares out its simulations, and what it makes of them.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each has its type's name")]
pub enum Method {
    Puct(Puct),
    Gumbel(Gumbel),
}

/// What to search, and how.
#[derive(Clone)]
pub struct Options {
    /// The layout of the actions and the planes.
    pub version: Version,
    /// The method.
    pub method: Method,
    /// The simulations for each move. The root's own evaluation is not one.
    pub simulations: u32,
    /// Whether the method adds its noise. Without it a search is the same for any seed.
    pub explores: bool,
    /// Whether each game is played to its end. Otherwise only its first position is searched.
    pub plays_out: bool,
    /// The most games in progress at once, which is the most rows in an evaluation.
    pub width: usize,
    /// The seed.
    pub seed: u64,
    /// The number of the first game, where these are a part of a longer list.
    pub first_game: u64,
    /// The threads that walk the trees.
    pub threads: Threads,
}

/// A row for each position that was searched, game by game and then move by move.
#[derive(Debug, Default, PartialEq)]
pub struct Decisions {
    /// The action chosen.
    pub actions: Vec<i64>,
    /// The improved policy, with a share for each action.
    pub policies: Vec<f32>,
    /// The search's value for the mover.
    pub values: Vec<f32>,
    /// Each action's simulations. It is empty if the games were played out, as is `q_values`.
    pub visits: Vec<u32>,
    /// Each action's mean value for the mover, or NaN if it had no simulation.
    pub q_values: Vec<f32>,
    /// What the mover saw. It is empty unless the games were played out, as are those below.
    pub observations: Vec<u8>,
    /// Which actions were legal.
    pub masks: Vec<u8>,
    /// The mover's number.
    pub to_move: Vec<u8>,
    /// What the game brought the mover in the end.
    pub outcomes: Vec<f32>,
    /// The game's number.
    pub games: Vec<i64>,
}

/// A search in progress.
pub trait Search: Send + Sync {
    /// How many leaves wait to be evaluated. The search is over when there are none.
    fn waiting(&self) -> usize;

    /// Writes a row for each leaf that waits.
    fn observe(&self, observations: &mut [u8], masks: &mut [u8]);

    /// Takes each leaf's logits and its value for the mover, and goes on to the next leaves.
    fn advance(&mut self, logits: &[f32], values: &[f32]) -> Result<(), Error>;

    /// Hands over what the finished games have found.
    fn take_decisions(&mut self) -> Decisions;
}

/// Starts a search of `roots`, of which none may be over.
pub fn start(roots: &[State], options: Options) -> Result<Box<dyn Search>, Error> {
    let first = roots.first().ok_or_else(|| Error("there is no position to search".into()))?;
    with_position!(first.position, model => {
        Ok(Box::new(runner::Runner::new(State::all_like(model, roots)?, options)?))
    })
}

/// `f32::max` for numbers that are not NaN, which makes it one instruction.
#[inline]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The same for `f32::min`.
#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
