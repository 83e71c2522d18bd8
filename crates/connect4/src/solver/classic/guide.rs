//! The net that orders the moves of 7×6 and guesses at scores. It never affects what is proved.

use starboard_net::{Indices, Net, OUTPUT_SCALE, Thought};

use crate::bitboard::{Cells, completions, starts};

const BOARD: u64 = 0x3F_3F3F_3F3F_3F3F;
const BOTTOM: u64 = 0x01_0101_0101_0101;
/// The places in a set of cells.
const CELLS: usize = 56;

// Where each kind of feature begins.
const COLUMN: usize = 0;
const THREAT: usize = COLUMN + 7 * 128;
const HALF_LINE: usize = THREAT + 2 * CELLS;
const QUESTION: usize = HALF_LINE + 2 * 3 * CELLS;
const PLIES_LEFT: usize = QUESTION + 43;
const INPUTS: usize = PLIES_LEFT + 2 * 43;

// Where each kind of output begins.
const LANDING: usize = 0;
const NEW_THREAT: usize = LANDING + CELLS;
const REPLIES: usize = NEW_THREAT + CELLS;
/// The outputs from here on are for each score, from the lowest, as a choice among them.
pub const SCORE: usize = REPLIES + 8;
const OUTPUTS: usize = SCORE + 43;

/// A logit of 1 on the scale of a move's promise.
pub const PROMISE_PER_LOGIT: i32 = 16;

/// The shape of the net.
pub type GuideNet = Net<INPUTS, OUTPUTS>;

/// The net that is built in.
pub static GUIDE: GuideNet = Net::embedded(include_bytes!("guide.bin"));

/// A 7×6 position as the net sees it, with a byte for each column.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    own: u64,
    occupied: u64,
    threats: u64,
}

impl Sight {
    /// `own` has the mover's discs.
    #[inline(always)]
    pub fn new(own: u64, occupied: u64) -> Sight {
        Sight { own, occupied, threats: completions(own) & (BOARD ^ occupied) }
    }

    /// The features for asking whether the score is at least `beta`, or for guessing it.
    #[inline(always)]
    pub fn features(&self, beta: Option<i32>) -> Indices<64> {
        let mut features = Indices::default();
        let (other, empty) = (self.own ^ self.occupied, BOARD ^ self.occupied);
        let states = (self.own | (self.occupied + BOTTOM)).to_le_bytes();
        for (column, &state) in states[..7].iter().enumerate() {
            features.push(COLUMN + 128 * column + usize::from(state));
        }
        if let Some(beta) = beta {
            let plies = empty.count_ones() as i32 - 2 * (beta - 1).max(-beta);
            features.push(QUESTION + (beta + 21) as usize);
            features.push(PLIES_LEFT + 2 * plies.max(0) as usize + usize::from(beta > 0));
        }
        features.push_set(THREAT, self.threats);
        features.push_set(THREAT + CELLS, completions(other) & empty);
        for (side, discs) in [self.own, other].into_iter().enumerate() {
            for (direction, &step) in u64::DIRECTIONS[1..].iter().enumerate() {
                let lines = starts(discs | empty, step) & two_of_four(discs, step);
                features.push_set(HALF_LINE + (3 * side + direction) * CELLS, lines);
            }
        }
        features
    }

    /// The outputs for the move to the cell `played`, after which the mover has `threats` and the
    /// opponent the safe `replies`.
    #[inline(always)]
    pub fn outputs(&self, played: u64, threats: u64, replies: u64) -> Indices<8> {
        let mut outputs = Indices::default();
        outputs.push(LANDING + played.trailing_zeros() as usize);
        outputs.push(REPLIES + replies.count_ones() as usize);
        outputs.push_set(NEW_THREAT, threats & !self.threats);
        outputs
    }

    #[inline(always)]
    pub(super) fn think(&self, net: &GuideNet, beta: Option<i32>) -> Thought {
        net.think(&net.biases, &self.features(beta))
    }

    /// The likeliest score from `lowest` to `highest`.
    pub(super) fn guess(&self, net: &GuideNet, lowest: i32, highest: i32) -> Option<i32> {
        let thought = self.think(net, None);
        let logit = |score: &i32| net.read(&thought, &[(SCORE as i32 + score + 21) as u16]);
        (lowest..=highest).max_by_key(logit)
    }
}

/// What the net adds to a move's promise.
#[inline(always)]
pub(super) fn correction(net: &GuideNet, thought: &Thought, outputs: &[u16]) -> i32 {
    (net.read(thought, outputs) / (OUTPUT_SCALE / PROMISE_PER_LOGIT)).clamp(-2000, 2000)
}

/// The first cells of the fours along `step` that have at least two of `discs`.
#[inline(always)]
fn two_of_four(discs: u64, step: u32) -> u64 {
    let (both, either) = (discs & discs.back(step), discs | discs.back(step));
    both | both.back(2 * step) | (either & either.back(2 * step))
}
