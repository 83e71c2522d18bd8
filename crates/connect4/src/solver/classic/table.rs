//! A transposition table, which threads may share.
//!
//! It starts at a few pages, and grows toward its budget with the work done.
//! An easy position therefore pays for no set-up, and a middling one stays in the CPU's cache.
#![allow(unsafe_code)]

use std::marker::PhantomData;

use super::geometry::Geometry;
use super::memory::Memory;
use super::slot::{MIN_INDEX_BITS, Slot, TtEntry, has_tag, pack, unpack};
use super::word::Word;

/// Two-tier replacement: the first slot keeps the entry that took most work, and the second the
/// latest.
type Bucket<G> = [<G as Geometry>::Slot; 2];
pub(super) type Packed<G> = <<G as Geometry>::Slot as Slot<<G as Geometry>::Word>>::Packed;

/// Each step of growth multiplies the size by 2 to this power.
const GROWTH_BITS: u32 = 2;
/// The table grows after this much work. Most nodes store nothing here, so it is not yet crowded.
const NODES_PER_BUCKET: u64 = 32;

pub(super) struct TranspositionTable<G> {
    /// Owns the buckets, which are read and written only through `base`.
    memory: Memory,
    base: *mut u8,
    index_bits: u32,
    min_index_bits: u32,
    max_index_bits: u32,
    /// The nodes searched since the table was last empty.
    nodes: u64,
    geometry: PhantomData<G>,
}

// SAFETY: `base` points into memory that the table owns, and which holds only atomics.
unsafe impl<G: Geometry> Send for TranspositionTable<G> {}

impl<G: Geometry> TranspositionTable<G> {
    /// A table of at most `bytes`, or less if the system will not reserve so much.
    pub(super) fn new(bytes: usize) -> TranspositionTable<G> {
        let mut max_index_bits = (bytes / size_of::<Bucket<G>>()).max(1 << MIN_INDEX_BITS).ilog2();
        let mut memory = loop {
            match Memory::new(size_of::<Bucket<G>>() << max_index_bits) {
                Some(memory) => break memory,
                None if max_index_bits > MIN_INDEX_BITS => max_index_bits -= 1,
                None => std::alloc::handle_alloc_error(std::alloc::Layout::new::<Bucket<G>>()),
            }
        };
        let base =
            memory.extend_to(size_of::<Bucket<G>>() << MIN_INDEX_BITS).expect("out of memory");
        TranspositionTable {
            base,
            memory,
            index_bits: MIN_INDEX_BITS,
            min_index_bits: MIN_INDEX_BITS,
            max_index_bits,
            nodes: 0,
            geometry: PhantomData,
        }
    }

    /// A table that has its whole size from the start.
    pub(super) fn fixed(bytes: usize) -> TranspositionTable<G> {
        let mut table = TranspositionTable::new(bytes);
        table.extend_to(table.max_index_bits);
        table.min_index_bits = table.index_bits;
        table
    }

    pub(super) fn view(&self) -> View<'_, G> {
        // SAFETY: the memory is aligned for buckets, and has room for `index_bits`. Any bytes are
        // valid atomic integers, and all access while `self` is borrowed goes through those.
        let buckets = unsafe { std::slice::from_raw_parts(self.base.cast(), 1 << self.index_bits) };
        View { buckets, shift: 64 - self.index_bits }
    }

    /// Forgets everything, and returns to the smallest size.
    pub(super) fn clear(&mut self) {
        // SAFETY: these bytes lie inside the memory, and `&mut self` rules out any view.
        unsafe { self.base.write_bytes(0, size_of::<Bucket<G>>() << self.index_bits) };
        self.index_bits = self.min_index_bits;
        self.nodes = 0;
    }

    /// How many more nodes may be searched before the table should grow.
    pub(super) fn room(&self) -> u64 {
        if self.index_bits == self.max_index_bits {
            return u64::MAX;
        }
        (NODES_PER_BUCKET << self.index_bits).saturating_sub(self.nodes)
    }

    /// Counts `nodes` of work, and grows if they have used up the room.
    pub(super) fn account_for(&mut self, nodes: u64) {
        self.nodes += nodes;
        if self.room() == 0 {
            self.grow();
        }
    }

    /// Adds empty buckets. If there is no memory for them, the table stays at its size for good.
    fn extend_to(&mut self, index_bits: u32) {
        match self.memory.extend_to(size_of::<Bucket<G>>() << index_bits) {
            Some(base) => {
                self.base = base;
                self.index_bits = index_bits;
            }
            None => self.max_index_bits = self.index_bits,
        }
    }

    /// Enlarges the table, and rehashes its entries in place.
    fn grow(&mut self) {
        let old_bits = self.index_bits;
        self.extend_to((old_bits + GROWTH_BITS).min(self.max_index_bits));
        let added_bits = self.index_bits - old_bits;
        if added_bits == 0 {
            return;
        }
        let buckets = self.view().buckets;
        // A bucket's entries move to higher indices, so going downwards overwrites none.
        for index in (0..1 << old_bits).rev() {
            let packed_entries = buckets[index].each_ref().map(Slot::get);
            buckets[index].iter().for_each(|slot| slot.set(Word::ZERO));
            for (way, packed) in packed_entries.into_iter().enumerate() {
                let part = G::Slot::hash_of(packed) << old_bits >> (64 - added_bits);
                buckets[index << added_bits | part as usize][way].set(packed);
            }
        }
    }
}

/// A borrowed view of the table at its current size, through which threads probe and store.
#[derive(Clone, Copy)]
pub(super) struct View<'a, G: Geometry> {
    buckets: &'a [Bucket<G>],
    shift: u32,
}

impl<G: Geometry> View<'_, G> {
    #[inline(always)]
    pub(super) fn bucket(&self, key: G::Word) -> &Bucket<G> {
        // SAFETY: the shift leaves `index_bits` bits, and there are 2 to that power buckets.
        unsafe { self.buckets.get_unchecked((G::Slot::hash(key) >> self.shift) as usize) }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: G::Word) {
        starboard_game::prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(super) fn get(&self, key: G::Word) -> TtEntry {
        let [costliest, latest] = self.bucket(key);
        let tag = G::Slot::tag(key);
        let if_tagged = |packed: Packed<G>, otherwise| {
            std::hint::select_unpredictable(has_tag(packed, tag), packed, otherwise)
        };
        unpack(if_tagged(costliest.get(), if_tagged(latest.get(), Word::ZERO)))
    }

    #[inline(always)]
    pub(super) fn put(&self, key: G::Word, entry: TtEntry) {
        let [costliest, latest] = self.bucket(key);
        let tag = G::Slot::tag(key);
        let first = costliest.get();
        let second = latest.get();
        let entry = entry.and(self.get(key));
        let packed = pack(tag, entry);
        let pick = std::hint::select_unpredictable;
        let promoted = entry.work() >= unpack(first).work();
        costliest.set(pick(promoted, packed, first));
        latest.set(pick(has_tag(first, tag), second, pick(promoted, first, packed)));
    }
}
