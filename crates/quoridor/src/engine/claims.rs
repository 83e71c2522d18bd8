//! The moves that threads are searching now, so that another can take a sibling first.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::duel::Step;

const SLOTS: usize = 1 << 10;
/// A shallower search ends too soon for a claim to pay.
const LEAST_DEPTH: i32 = 3;

/// A clash of hashes only changes the order of some moves.
pub(super) struct Claims(Box<[AtomicU64]>);

/// Ends when it is dropped.
pub(super) struct Claim<'a>(Option<&'a AtomicU64>);

impl Claims {
    pub(super) fn new(threads: usize) -> Claims {
        Claims((0..if threads > 1 { SLOTS } else { 0 }).map(|_| AtomicU64::new(0)).collect())
    }

    /// `None` means that another thread has `step` from the position with this hash.
    #[inline]
    pub(super) fn claim(&self, hash: u64, step: Step, depth: i32) -> Option<Claim<'_>> {
        let key = hash.wrapping_add(step.0.into());
        match self.0.get(key as usize % SLOTS).filter(|_| depth >= LEAST_DEPTH) {
            Some(slot) => (slot.swap(key, Relaxed) != key).then(|| Claim(Some(slot))),
            None => Some(Claim(None)),
        }
    }
}

impl Drop for Claim<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.inspect(|slot| slot.store(0, Relaxed));
    }
}
