//! The engine's transposition table, which threads share. It only guides a search that guesses
//! anyway, so an entry keeps 32 bits of a hash rather than its whole position.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::duel::Step;
use crate::Rules;

const FEWEST_BUCKETS: usize = 1 << 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) value: i32,
    pub(super) depth: i32,
    pub(super) bound: Bound,
    pub(super) best: Step,
}

pub(super) struct Table {
    /// The first slot of a bucket prefers deep entries, and the second takes any.
    buckets: Box<[[AtomicU64; 2]]>,
    most_buckets: usize,
    rules: Rules,
}

impl Table {
    pub(super) fn new(mib: usize) -> Table {
        let most_buckets =
            1 << (mib.max(1).saturating_mul(1 << 20) / size_of::<[AtomicU64; 2]>()).ilog2();
        Table { buckets: Box::default(), most_buckets, rules: Rules::STANDARD }
    }

    pub(super) fn clear(&mut self) {
        self.buckets = Box::default();
    }

    /// Makes room for a search of about `nodes`, keeping what is known if there is room already.
    pub(super) fn prepare(&mut self, rules: Rules, nodes: u64) {
        let wanted = (nodes / 4).clamp(FEWEST_BUCKETS as u64, self.most_buckets as u64) as usize;
        let mut count = wanted.next_power_of_two();
        if count > self.buckets.len() || rules != self.rules {
            self.clear();
            self.rules = rules;
            // Zeroed pages cost nothing until they are used.
            while self.buckets.is_empty() {
                self.buckets = bytemuck::try_zeroed_slice_box(count).unwrap_or_default();
                count = (count / 2).max(FEWEST_BUCKETS);
            }
        }
    }

    #[inline]
    fn bucket(&self, hash: u64) -> &[AtomicU64; 2] {
        &self.buckets[hash as usize & (self.buckets.len() - 1)]
    }

    #[inline]
    pub(super) fn get(&self, hash: u64) -> Option<Entry> {
        let word = self
            .bucket(hash)
            .iter()
            .map(|slot| slot.load(Relaxed))
            .find(|word| word >> 32 == hash >> 32)?;
        let bound = match word & 3 {
            0 => return None,
            1 => Bound::Lower,
            2 => Bound::Upper,
            _ => Bound::Exact,
        };
        let (depth, best, value) =
            ((word >> 2 & 63) as i32, Step((word >> 8) as u8), (word >> 16) as i16);
        Some(Entry { value: value.into(), depth, bound, best })
    }

    #[inline]
    pub(super) fn put(&self, hash: u64, entry: Entry) {
        let depth = entry.depth.clamp(0, 63) as u64;
        let word = hash >> 32 << 32
            | u64::from(entry.value as u16) << 16
            | u64::from(entry.best.0) << 8
            | depth << 2
            | entry.bound as u64;
        let [deep, any] = self.bucket(hash);
        let old = deep.load(Relaxed);
        if old >> 32 == hash >> 32 || depth >= old >> 2 & 63 {
            deep.store(word, Relaxed);
        } else {
            // Wearing a deep entry down now and then lets those of earlier moves die out.
            deep.store(old - (u64::from(hash >> 32 & 7 == 0) << 2), Relaxed);
            any.store(word, Relaxed);
        }
    }
}
