//! How one table entry is held. An entry is a single atomic word, so threads never see half of
//! one, and together with its index it identifies its position exactly.

use std::sync::atomic::Ordering::Relaxed;

use portable_atomic::{AtomicU64, AtomicU128};

use super::lanes::Word;

/// The bits of an entry that hold a [`Fact`].
const FACT_BITS: u32 = 20;
const FACT_MASK: u32 = (1 << FACT_BITS) - 1;

/// The fewest index bits with which a [`PackedSlot`] is exact: 12 + 44 cover a key of 56.
pub(super) const MIN_INDEX_BITS: u32 = 12;

/// An odd number, 2⁶⁴ over the golden ratio, which spreads keys over the high bits of a product.
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;

/// Bounds on a position's score, and the work that they took. Zero says nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Fact(u32);

impl Fact {
    /// Beyond any score: the largest board's are within ±36.
    pub(super) const UNBOUNDED: i32 = 63;

    #[inline(always)]
    pub(super) fn new(lower: i32, upper: i32, work: u32) -> Fact {
        Fact(
            (Fact::UNBOUNDED + lower) as u32 | ((Fact::UNBOUNDED - upper) as u32) << 7 | work << 14,
        )
    }

    #[inline(always)]
    pub(super) fn lower(self) -> i32 {
        (self.0 & 127) as i32 - Fact::UNBOUNDED
    }

    #[inline(always)]
    pub(super) fn upper(self) -> i32 {
        Fact::UNBOUNDED - (self.0 >> 7 & 127) as i32
    }

    /// The base-2 logarithm of the nodes searched.
    #[inline(always)]
    pub(super) fn work(self) -> u32 {
        self.0 >> 14
    }

    /// What two facts about one position say together.
    #[inline(always)]
    pub(super) fn and(self, other: Fact) -> Fact {
        let stronger = |field: u32| (self.0 & field).max(other.0 & field);
        Fact(stronger(127) | stronger(127 << 7) | stronger(63 << 14))
    }
}

/// An atomic entry for keys of type `K`.
///
/// The table relies on zeroed memory being a valid slot, which holds for atomic integers.
pub(super) trait Slot<K>: Sync {
    /// A tag with a fact in its low bits.
    type Entry: Word;

    /// A hash whose high bits are the index.
    fn hash(key: K) -> u64;
    /// The part of the key that an entry keeps, with no fact.
    fn tag(key: K) -> Self::Entry;
    /// The hash of an entry's key, but for the top [`MIN_INDEX_BITS`].
    fn hash_of(entry: Self::Entry) -> u64;
    fn get(&self) -> Self::Entry;
    fn set(&self, entry: Self::Entry);
}

#[inline(always)]
pub(super) fn fact_of<E: Word>(entry: E) -> Fact {
    Fact(entry.low() & FACT_MASK)
}

#[inline(always)]
pub(super) fn has_tag<E: Word>(entry: E, tag: E) -> bool {
    (entry ^ tag) <= E::from(FACT_MASK)
}

#[inline(always)]
pub(super) fn entry_of<E: Word>(tag: E, fact: Fact) -> E {
    tag | E::from(fact.0)
}

/// Eight bytes for a key of 56 bits. Multiplying by an odd number is a bijection modulo 2⁵⁶, so
/// the top bits of the product can live in the index, and the other 44 in the entry.
#[repr(transparent)]
pub(super) struct PackedSlot(AtomicU64);

impl Slot<u64> for PackedSlot {
    type Entry = u64;

    #[inline(always)]
    fn hash(key: u64) -> u64 {
        key.wrapping_mul(SPREAD & !0xFF | 0x100)
    }

    #[inline(always)]
    fn tag(key: u64) -> u64 {
        Self::hash(key) << MIN_INDEX_BITS
    }

    fn hash_of(entry: u64) -> u64 {
        entry >> FACT_BITS << (FACT_BITS - MIN_INDEX_BITS)
    }

    #[inline(always)]
    fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    #[inline(always)]
    fn set(&self, entry: u64) {
        self.0.store(entry, Relaxed);
    }
}

/// Sixteen bytes that keep the whole key, of up to 81 bits.
#[repr(transparent)]
pub(super) struct FullSlot(AtomicU128);

#[inline(always)]
fn spread(key: u128) -> u64 {
    (((key >> 64) as u64).wrapping_mul(SPREAD) ^ key as u64).wrapping_mul(SPREAD)
}

impl<K: Word> Slot<K> for FullSlot {
    type Entry = u128;

    #[inline(always)]
    fn hash(key: K) -> u64 {
        spread(key.into())
    }

    #[inline(always)]
    fn tag(key: K) -> u128 {
        key.into() << FACT_BITS
    }

    fn hash_of(entry: u128) -> u64 {
        spread(entry >> FACT_BITS)
    }

    #[inline(always)]
    fn get(&self) -> u128 {
        self.0.load(Relaxed)
    }

    #[inline(always)]
    fn set(&self, entry: u128) {
        self.0.store(entry, Relaxed);
    }
}
