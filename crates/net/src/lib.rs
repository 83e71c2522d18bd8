//! Internal to Starboard: the small quantised network that guides its searches. Nothing here is
//! promised to stay.
//!
//! The rows of a position's features are summed into a hidden layer, which feeds a dense one. Both
//! layers together are a [`Thought`], and an output is one dot product with it, so a search pays
//! only for the outputs that it reads. All is integer arithmetic, and the same on every CPU.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
#[cfg(test)]
mod tests;
mod weights;

pub use weights::{Net, Sums, Thought};

/// The units of the first layer.
pub const HIDDEN: usize = 128;
/// The units of the second layer.
pub const DENSE: usize = 32;
/// The units that an output reads.
pub const UNITS: usize = HIDDEN + DENSE;

/// A unit that is fully on.
pub const UNIT_SCALE: i32 = 127;
/// A feature's row holds this many more bits than a unit.
pub const ROW_SHIFT: i32 = 3;
/// A weight of 1 in the dense layer or an output is 2 to this power.
pub const WEIGHT_SHIFT: i32 = 6;
/// An output of 1.
pub const OUTPUT_SCALE: i32 = UNIT_SCALE << WEIGHT_SHIFT;

/// Calls the AVX2 version of a function if the CPU can run it, and else the portable one.
macro_rules! fastest {
    ($function:ident($($argument:expr),*)) => {{
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = avx2::Avx2::detect() {
            return cpu.$function($($argument),*);
        }
        portable::$function($($argument),*)
    }};
}

impl<const INPUTS: usize, const OUTPUTS: usize> Net<INPUTS, OUTPUTS> {
    /// `sums` with the rows of `features` added, for features that change seldom.
    pub fn add(&self, sums: &Sums, features: &[u16]) -> Sums {
        fastest!(add(&self.rows, sums, features))
    }

    /// The units for a position that has `features` besides those already in `sums`.
    pub fn think(&self, sums: &Sums, features: &[u16]) -> Thought {
        fastest!(think(&self.rows, &self.dense, sums, features))
    }

    /// The sum of some outputs, in units of [`OUTPUT_SCALE`].
    pub fn read(&self, thought: &Thought, outputs: &[u16]) -> i32 {
        fastest!(read(&self.outputs, thought, outputs))
    }
}

/// A short list of features or outputs, on the stack.
#[derive(Clone, Copy, Debug)]
pub struct Indices<const MOST: usize> {
    list: [u16; MOST],
    length: usize,
}

impl<const MOST: usize> Default for Indices<MOST> {
    fn default() -> Self {
        Indices { list: [0; MOST], length: 0 }
    }
}

impl<const MOST: usize> Indices<MOST> {
    /// Adds an index, unless the list is full.
    #[inline(always)]
    pub fn push(&mut self, index: usize) {
        if let Some(slot) = self.list.get_mut(self.length) {
            *slot = index as u16;
            self.length += 1;
        }
    }

    /// Adds `first` plus the place of each bit of `set`.
    #[inline(always)]
    pub fn push_set(&mut self, first: usize, mut set: u64) {
        while set != 0 {
            self.push(first + set.trailing_zeros() as usize);
            set &= set - 1;
        }
    }
}

impl<const MOST: usize> std::ops::Deref for Indices<MOST> {
    type Target = [u16];

    #[inline(always)]
    fn deref(&self) -> &[u16] {
        &self.list[..self.length]
    }
}
