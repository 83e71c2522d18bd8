//! A direct-mapped cache that threads share without locks. A slot's first word is its key XORed
//! with its other words, so a slot that two threads wrote at once matches neither key.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use starboard_game::prefetch;

/// Holds `WORDS` words for each key. The keys must be hashes.
#[derive(Default)]
pub(super) struct Cache<const WORDS: usize> {
    words: Box<[AtomicU64]>,
    /// A power of two, once there is any room.
    slots: usize,
}

impl<const WORDS: usize> Cache<WORDS> {
    /// Makes room for at least `slots`. If it must grow for that, it forgets everything.
    pub(super) fn reserve(&mut self, slots: usize) {
        if slots > self.slots {
            self.slots = slots.next_power_of_two();
            self.words = bytemuck::zeroed_slice_box(self.slots * (WORDS + 1));
        }
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &[AtomicU64] {
        let first = (key as usize & (self.slots - 1)) * (WORDS + 1);
        &self.words[first..first + WORDS + 1]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        let slot = self.slot(key);
        // A slot may lie across two cache lines.
        prefetch(&slot[0]);
        prefetch(&slot[WORDS]);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<[u64; WORDS]> {
        let slot = self.slot(key);
        let words: [u64; WORDS] = std::array::from_fn(|index| slot[index + 1].load(Relaxed));
        (slot[0].load(Relaxed) == checksum(key, words)).then_some(words)
    }

    #[inline(always)]
    pub(super) fn put(&self, key: u64, words: [u64; WORDS]) {
        let slot = self.slot(key);
        slot[0].store(checksum(key, words), Relaxed);
        for (place, word) in slot[1..].iter().zip(words) {
            place.store(word, Relaxed);
        }
    }
}

#[inline(always)]
fn checksum<const WORDS: usize>(key: u64, words: [u64; WORDS]) -> u64 {
    words.into_iter().fold(key, |sum, word| sum ^ word)
}
