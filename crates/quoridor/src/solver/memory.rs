//! What the prover for two players has found. An entry holds its whole position, so it is exact.

use crate::engine::duel::{Duel, Step};

const KEY_BITS: u32 = 38;
const WAYS: usize = 4;

/// About one position and one side's attempt to win it.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) holds_within: u8,
    pub(super) fails_within: u8,
    /// Whether the failure is only that of a search that cut corners.
    pub(super) gave_up: bool,
    /// The move that last settled the question.
    pub(super) best: Step,
}

impl Known {
    const NOTHING: Known =
        Known { holds_within: u8::MAX, fails_within: 0, gave_up: false, best: Step::NONE };

    fn of(word: u64) -> Known {
        let [holds_within, fails_within, best, gave_up, ..] = (word >> KEY_BITS).to_le_bytes();
        Known { holds_within, fails_within, gave_up: gave_up != 0, best: Step(best) }
    }

    fn bits(self) -> u64 {
        let bytes = [self.holds_within, self.fails_within, self.best.0, self.gave_up.into()];
        u64::from(u32::from_le_bytes(bytes)) << KEY_BITS
    }

    /// Deeper answers took longer to find.
    fn depth(self) -> u8 {
        if self.holds_within == u8::MAX { self.fails_within } else { self.holds_within }
    }
}

type Entry = [u64; 3];

pub(super) struct Key {
    words: Entry,
    hash: u64,
}

impl Key {
    pub(super) fn of(duel: &Duel, attacks: bool) -> Key {
        let (across, upright) = (duel.board.walls.horizontal, duel.board.walls.vertical);
        let sevens =
            [(across >> 64) as u8, (upright >> 64) as u8, duel.mover.pawn.0, duel.other.pawn.0];
        let rest = sevens.into_iter().fold(0, |rest, part| rest << 7 | u64::from(part));
        // The other player's stock follows from the rest.
        let rest = rest << 10 | u64::from(duel.mover.stock) << 2 | (duel.side as u64) << 1;
        let hash = duel.hash.rotate_left(attacks.into());
        Key { words: [across as u64, upright as u64, rest | u64::from(attacks)], hash }
    }

    fn matches(&self, entry: &Entry) -> bool {
        [entry[0], entry[1], entry[2] & ((1 << KEY_BITS) - 1)] == self.words
    }
}

pub(super) struct Memory(Box<[[Entry; WAYS]]>);

impl Memory {
    /// With room for what a search of `nodes` will store, within `mib` MiB and what the system has.
    pub(super) fn new(mib: usize, nodes: u64) -> Memory {
        let most = mib.max(1).saturating_mul(1 << 20) / size_of::<[Entry; WAYS]>();
        let mut count = (nodes / WAYS as u64).clamp(1, most as u64) as usize;
        loop {
            match bytemuck::try_zeroed_slice_box(count) {
                Ok(buckets) => return Memory(buckets),
                Err(()) => count = count.div_ceil(2),
            }
        }
    }

    fn index(&self, key: &Key) -> usize {
        ((u128::from(key.hash) * self.0.len() as u128) >> 64) as usize
    }

    pub(super) fn get(&self, key: &Key) -> Known {
        let entry = self.0[self.index(key)].iter().find(|entry| key.matches(entry));
        entry.map_or(Known::NOTHING, |entry| Known::of(entry[2]))
    }

    pub(super) fn put(&mut self, key: &Key, known: Known) {
        let bucket = &mut self.0[self.index(key)];
        let worth = |entry: &&mut Entry| (!key.matches(entry), Known::of(entry[2]).depth());
        if let Some(entry) = bucket.iter_mut().min_by_key(worth) {
            *entry = [key.words[0], key.words[1], key.words[2] | known.bits()];
        }
    }
}
