//! The engine's lockless transposition table, which threads share. The search proves nothing by it,
//! so an entry keeps 29 bits of a Zobrist hash rather than its whole position.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use crate::Rules;
use crate::packed_move::PackedMove;

const FEWEST_BUCKETS: usize = 1 << 8;
/// A search whose limits call for at most this many buckets, 32 MiB, gets them at its start.
const MOST_AT_ONCE: u64 = 1 << 21;
/// Any longer search starts with this many, 1 MiB, and doubles them as it goes.
const FIRST_BUCKETS: usize = 1 << 16;

/// An entry's depth is a multiple of this, which is an eighth of a ply.
pub(super) const DEPTH_GRAIN: i32 = 8;
/// The greatest depth that an entry holds, in those eighths.
const DEEPEST: u64 = 511;
/// The bits of an entry below those of its hash.
const CHECK_SHIFT: u32 = 35;

/// Two-tier replacement: the first slot is depth-preferred, and the second is always replaced.
type Bucket = [AtomicU64; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl Bound {
    /// Whether a `value` with this bound tells on which side of `threshold` the true one lies.
    #[inline]
    pub(super) fn settles(self, value: i32, threshold: i32) -> bool {
        self != if value >= threshold { Bound::Upper } else { Bound::Lower }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TtEntry {
    pub(super) value: i32,
    pub(super) depth: i32,
    pub(super) bound: Bound,
    pub(super) best: PackedMove,
}

#[derive(Default)]
pub(super) struct TranspositionTable {
    /// The buckets that the table started with, a power of two in number.
    first: Box<[Bucket]>,
    /// Segment `n` has the buckets from 2ⁿ to 2ⁿ⁺¹. Growth only adds a segment, so no bucket moves
    /// and other threads search on meanwhile.
    segments: [OnceLock<Box<[Bucket]>>; 32],
    /// The number of buckets, in `first` and the segments together.
    len: AtomicUsize,
    /// The buckets that the current search may grow to.
    target: usize,
    most_buckets: usize,
    rules: Rules,
}

impl TranspositionTable {
    pub(super) fn new(mib: usize) -> TranspositionTable {
        let most_buckets =
            1 << (mib.max(1).saturating_mul(1 << 20) / size_of::<Bucket>()).ilog2().min(31);
        TranspositionTable { most_buckets, ..Default::default() }
    }

    pub(super) fn clear(&mut self) {
        *self = TranspositionTable { most_buckets: self.most_buckets, ..Default::default() };
    }

    /// Makes room for a search of about `nodes`, keeping what is known if there is room already.
    pub(super) fn prepare(&mut self, rules: Rules, nodes: u64) {
        let wanted = (nodes / 4).clamp(FEWEST_BUCKETS as u64, self.most_buckets as u64) as usize;
        let target = wanted.next_power_of_two();
        let mut count = if nodes / 4 <= MOST_AT_ONCE { target } else { target.min(FIRST_BUCKETS) };
        if count > *self.len.get_mut() || rules != self.rules {
            self.clear();
            self.rules = rules;
            while self.first.is_empty() {
                self.first = bytemuck::try_zeroed_slice_box(count).unwrap_or_default();
                count = (count / 2).max(FEWEST_BUCKETS);
            }
            self.len = self.first.len().into();
        }
        self.target = target;
    }

    /// Doubles the table if a search that has visited `nodes` has outgrown it. An entry does not
    /// keep the bit of its hash that the new index adds, so it is copied to both of its places.
    pub(super) fn grow_for(&self, nodes: u64) {
        let len = self.len.load(Acquire);
        if len >= self.target || nodes / 2 < len as u64 {
            return;
        }
        let segment = self.segments[len.ilog2() as usize].get_or_init(|| {
            let mut segment: Box<[Bucket]> =
                bytemuck::try_zeroed_slice_box(len).unwrap_or_default();
            for (index, bucket) in segment.iter_mut().enumerate() {
                *bucket =
                    self.bucket(index as u64).each_ref().map(|slot| slot.load(Relaxed).into());
            }
            segment
        });
        // The segment is empty if there was no memory for it.
        self.len.fetch_max(len + segment.len(), Release);
    }

    #[inline]
    fn bucket(&self, hash: u64) -> &Bucket {
        let index = hash as usize & (self.len.load(Acquire) - 1);
        self.first.get(index).unwrap_or_else(|| {
            let bit = index.ilog2() as usize;
            &self.segments[bit].get().expect("`len` counts only segments that exist")
                [index ^ 1 << bit]
        })
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        starboard_game::prefetch(self.bucket(hash));
    }

    #[inline]
    pub(super) fn get(&self, hash: u64) -> Option<TtEntry> {
        let mut words = self.bucket(hash).iter().map(|slot| slot.load(Relaxed));
        let word = words.find(|word| word >> CHECK_SHIFT == hash >> CHECK_SHIFT)?;
        let bound = match word & 3 {
            0 => return None,
            1 => Bound::Lower,
            2 => Bound::Upper,
            _ => Bound::Exact,
        };
        let depth = (word >> 2 & DEEPEST) as i32 * DEPTH_GRAIN;
        let best = PackedMove((word >> 11) as u8);
        let value = (word >> 19) as i16;
        Some(TtEntry { value: value.into(), depth, bound, best })
    }

    #[inline]
    pub(super) fn put(&self, hash: u64, entry: TtEntry) {
        let depth = (entry.depth / DEPTH_GRAIN).clamp(0, DEEPEST as i32) as u64;
        let check = hash >> CHECK_SHIFT;
        let word = check << CHECK_SHIFT
            | u64::from(entry.value as u16) << 19
            | u64::from(entry.best.0) << 11
            | depth << 2
            | entry.bound as u64;
        let [deep, any] = self.bucket(hash);
        let old = deep.load(Relaxed);
        if old >> CHECK_SHIFT == check || depth >= old >> 2 & DEEPEST {
            deep.store(word, Relaxed);
        } else {
            // Aging: each such store lowers the deep entry's depth a little, so old entries die out.
            deep.store(old - (1 << 2), Relaxed);
            any.store(word, Relaxed);
        }
    }
}

#[test]
fn an_endless_search_grows_its_table_to_the_budget_and_keeps_its_entries() {
    let mut table = TranspositionTable::new(4);
    table.prepare(Rules::STANDARD, u64::MAX);
    assert_eq!(table.len.load(Relaxed), FIRST_BUCKETS);
    let hashes = (0..100).map(|index| starboard_game::Rng::derive(1, index));
    let entry =
        TtEntry { value: 5, depth: 3 * DEPTH_GRAIN, bound: Bound::Exact, best: PackedMove::PASS };
    hashes.clone().for_each(|hash| table.put(hash, entry));
    (0..5).for_each(|_| table.grow_for(u64::MAX));
    assert_eq!(table.len.load(Relaxed) * size_of::<Bucket>(), 4 << 20);
    assert!(hashes.map(|hash| table.get(hash)).all(|found| found == Some(entry)));
}
