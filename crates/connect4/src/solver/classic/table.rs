//! A transposition table, which threads may share.
//!
//! It reserves its whole size but starts at a few pages, and grows in place with the work done.
//! An easy position therefore pays for no set-up, and a middling one stays in the CPU's cache.
#![allow(unsafe_code)]

use std::marker::PhantomData;

use memmap2::MmapMut;

use super::geometry::Geometry;
use super::lanes::Word;
use super::slot::{Fact, MIN_INDEX_BITS, Slot, entry_of, fact_of, has_tag};

/// The first slot keeps the costliest fact, and the second the latest.
type Bucket<G> = [<G as Geometry>::Slot; 2];
type Entry<G> = <<G as Geometry>::Slot as Slot<<G as Geometry>::Word>>::Entry;

/// Each step of growth multiplies the size by 2 to this power.
const GROWTH_BITS: u32 = 2;
/// The table grows after this much work. Most nodes store nothing here, so it is not yet crowded.
const NODES_PER_BUCKET: u64 = 32;

pub(super) struct Table<G> {
    /// Owns what `base` points to. It is never read through this field.
    _memory: MmapMut,
    base: *mut u8,
    index_bits: u32,
    min_index_bits: u32,
    max_index_bits: u32,
    /// The nodes searched since the table was last empty.
    nodes: u64,
    geometry: PhantomData<G>,
}

// SAFETY: `base` points into memory that the table owns, and which holds only atomics.
unsafe impl<G: Geometry> Send for Table<G> {}

impl<G: Geometry> Table<G> {
    /// A table of at most `bytes`, or less if the system will not reserve so much.
    pub(super) fn new(bytes: usize) -> Table<G> {
        let mut max_index_bits = (bytes / size_of::<Bucket<G>>()).max(1 << MIN_INDEX_BITS).ilog2();
        let mut memory = loop {
            match MmapMut::map_anon(size_of::<Bucket<G>>() << max_index_bits) {
                Ok(memory) => break memory,
                Err(_) if max_index_bits > MIN_INDEX_BITS => max_index_bits -= 1,
                Err(_) => std::alloc::handle_alloc_error(std::alloc::Layout::new::<Bucket<G>>()),
            }
        };
        ask_for_huge_pages(&memory);
        Table {
            base: memory.as_mut_ptr(),
            _memory: memory,
            index_bits: MIN_INDEX_BITS,
            min_index_bits: MIN_INDEX_BITS,
            max_index_bits,
            nodes: 0,
            geometry: PhantomData,
        }
    }

    /// A table that has its whole size from the start.
    pub(super) fn fixed(bytes: usize) -> Table<G> {
        let table = Table::new(bytes);
        Table { index_bits: table.max_index_bits, min_index_bits: table.max_index_bits, ..table }
    }

    pub(super) fn view(&self) -> View<'_, G> {
        // SAFETY: the mapping is page-aligned and has room for `max_index_bits`. Any bytes are
        // valid atomic integers, and all access while `self` is borrowed goes through those.
        let buckets = unsafe { std::slice::from_raw_parts(self.base.cast(), 1 << self.index_bits) };
        View { buckets, shift: 64 - self.index_bits }
    }

    /// Forgets everything, and returns to the smallest size.
    pub(super) fn clear(&mut self) {
        // SAFETY: these bytes lie inside the mapping, and `&mut self` rules out any view.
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

    fn grow(&mut self) {
        let old_bits = self.index_bits;
        let added_bits = GROWTH_BITS.min(self.max_index_bits - old_bits);
        self.index_bits += added_bits;
        let buckets = self.view().buckets;
        // A bucket's entries move to higher indices, so going downwards overwrites none.
        for index in (0..1 << old_bits).rev() {
            let entries = buckets[index].each_ref().map(Slot::get);
            buckets[index].iter().for_each(|slot| slot.set(Word::ZERO));
            for (way, entry) in entries.into_iter().enumerate() {
                let part = G::Slot::hash_of(entry) << old_bits >> (64 - added_bits);
                buckets[index << added_bits | part as usize][way].set(entry);
            }
        }
    }
}

/// Huge pages spare a large table most of its TLB misses. The start stays on small pages, since
/// zeroing a huge one takes longer than solving an endgame.
fn ask_for_huge_pages(memory: &MmapMut) {
    const SMALL_PAGES: usize = 1 << 20;
    #[cfg(target_os = "linux")]
    if let Some(length) = memory.len().checked_sub(SMALL_PAGES) {
        // This is only advice; the table works the same without it.
        let _ = memory.advise_range(memmap2::Advice::HugePage, SMALL_PAGES, length);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = (memory, SMALL_PAGES);
}

pub(super) struct Saved<G: Geometry>(G::Word, [Entry<G>; 2]);

/// The table at one size.
#[derive(Clone, Copy)]
pub(super) struct View<'a, G: Geometry> {
    buckets: &'a [Bucket<G>],
    shift: u32,
}

impl<G: Geometry> View<'_, G> {
    #[inline(always)]
    fn bucket(&self, key: G::Word) -> &Bucket<G> {
        // SAFETY: the shift leaves `index_bits` bits, and there are 2 to that power buckets.
        unsafe { self.buckets.get_unchecked((G::Slot::hash(key) >> self.shift) as usize) }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: G::Word) {
        let address = std::ptr::from_ref(self.bucket(key));
        // SAFETY: a prefetch has no effect but on the cache, and every x86-64 CPU has it.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = address;
    }

    #[inline(always)]
    pub(super) fn get(&self, key: G::Word) -> Fact {
        let [costliest, latest] = self.bucket(key);
        let tag = G::Slot::tag(key);
        let if_tagged = |entry: Entry<G>, otherwise| {
            std::hint::select_unpredictable(has_tag(entry, tag), entry, otherwise)
        };
        fact_of(if_tagged(costliest.get(), if_tagged(latest.get(), Word::ZERO)))
    }

    /// The bucket of `key` as it is now.
    pub(super) fn save(&self, key: G::Word) -> Saved<G> {
        Saved(key, self.bucket(key).each_ref().map(Slot::get))
    }

    pub(super) fn restore(&self, Saved(key, entries): Saved<G>) {
        self.bucket(key).iter().zip(entries).for_each(|(slot, entry)| slot.set(entry));
    }

    #[inline(always)]
    pub(super) fn put(&self, key: G::Word, fact: Fact) {
        let [costliest, latest] = self.bucket(key);
        let (tag, first, second) = (G::Slot::tag(key), costliest.get(), latest.get());
        let fact = fact.and(self.get(key));
        let entry = entry_of(tag, fact);
        let pick = std::hint::select_unpredictable;
        let promoted = fact.work() >= fact_of(first).work();
        costliest.set(pick(promoted, entry, first));
        latest.set(pick(has_tag(first, tag), second, pick(promoted, first, entry)));
    }
}
