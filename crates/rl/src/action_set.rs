//! A set of actions, as a bitset.

/// Every action of either game is below this, so it fits a byte.
pub const MOST_ACTIONS: usize = 256;

/// What is looked up about a byte. Baseline x86-64 has no instruction to count or to spread bits.
#[derive(Clone, Copy)]
struct Bits {
    /// Each bit, as 0 or 1.
    spread: [u8; 8],
    /// The places of the bits that are set, and how many there are.
    places: [u8; 8],
    count: u8,
}

static BYTES: [Bits; 256] = {
    let mut table = [Bits { spread: [0; 8], places: [0; 8], count: 0 }; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let byte = index / 8;
        let bit = index % 8;
        if byte >> bit & 1 == 1 {
            let bits = &mut table[byte];
            bits.spread[bit] = 1;
            bits.places[bits.count as usize] = bit as u8;
            bits.count += 1;
        }
        index += 1;
    }
    table
};

/// A set of actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActionSet([u64; 4]);

impl ActionSet {
    /// The action `n` for each bit `n` of `bits`.
    #[inline]
    pub(crate) fn from_bits(bits: u64) -> ActionSet {
        ActionSet([bits, 0, 0, 0])
    }

    /// Adds `action`.
    #[inline]
    pub fn insert(&mut self, action: usize) {
        self.0[action / 64] |= 1 << (action % 64);
    }

    /// Adds the action `first + n` for each bit `n` of `bits`. `first` is below 192.
    #[inline]
    pub(crate) fn insert_bits(&mut self, first: usize, bits: u64) {
        let shifted = u128::from(bits) << (first % 64);
        self.0[first / 64] |= shifted as u64;
        self.0[first / 64 + 1] |= (shifted >> 64) as u64;
    }

    /// Whether it has `action`, which may be any number.
    #[inline]
    pub fn contains(&self, action: usize) -> bool {
        self.0.get(action / 64).is_some_and(|word| word >> (action % 64) & 1 == 1)
    }

    /// The actions, in rising order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        let words = self.0;
        let mut index = 0;
        let count = match words {
            [word @ 0..256, 0, 0, 0] => BYTES[word as usize].count.into(),
            _ => words.iter().map(|word| word.count_ones()).sum::<u32>(),
        };
        let mut word = words[0];
        (0..count).map(move |_| {
            while word == 0 {
                index += 1;
                word = words[index];
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            64 * index + bit
        })
    }

    /// The action whose rank `pick` gives, from how many there are. All are below `actions`.
    #[inline]
    pub(crate) fn select(
        &self,
        actions: usize,
        pick: impl FnOnce(usize) -> usize,
    ) -> Option<usize> {
        if actions <= 8 {
            let bits = &BYTES[usize::from(self.0[0] as u8)];
            let rank = pick(bits.count.into());
            return (bits.count > 0).then(|| bits.places[rank % 8].into());
        }
        let counts = self.0.map(|word| word.count_ones() as usize);
        let mut rank = pick(counts.iter().sum());
        let mut word = 0;
        while rank >= *counts.get(word)? {
            rank -= counts[word];
            word += 1;
        }
        for (index, byte) in self.0[word].to_le_bytes().into_iter().enumerate() {
            let bits = &BYTES[usize::from(byte)];
            if rank < bits.count.into() {
                return Some(64 * word + 8 * index + usize::from(bits.places[rank]));
            }
            rank -= usize::from(bits.count);
        }
        None
    }

    /// Sets each byte of `mask` to whether its action is in the set.
    #[inline]
    pub fn write_mask(&self, mask: &mut [u8]) {
        let spread = |byte: u8| &BYTES[usize::from(byte)].spread;
        // The standard Connect Four board, for which a copy of unknown length would be a call.
        if let Ok(mask) = <&mut [u8; 7]>::try_from(&mut *mask) {
            return mask.copy_from_slice(&spread(self.0[0] as u8)[..7]);
        }
        let words = self.0.map(u64::to_le_bytes);
        let bytes = words.as_flattened();
        let (whole, rest) = mask.as_chunks_mut::<8>();
        for (chunk, &byte) in whole.iter_mut().zip(bytes) {
            *chunk = *spread(byte);
        }
        if let Some(&byte) = bytes.get(whole.len()) {
            rest.copy_from_slice(&spread(byte)[..rest.len()]);
        }
    }
}

impl FromIterator<usize> for ActionSet {
    fn from_iter<I: IntoIterator<Item = usize>>(actions: I) -> ActionSet {
        let mut set = ActionSet::default();
        actions.into_iter().for_each(|action| set.insert(action));
        set
    }
}

#[cfg(test)]
mod tests {
    use starboard_game::Rng;

    use super::ActionSet;

    #[test]
    fn a_set_lists_selects_and_masks_its_own_actions() {
        let mut rng = Rng::new(1);
        for actions in [4, 7, 8, 9, 64, 65, 210, 256] {
            for percent in [0, 3, 60, 100] {
                let listed: Vec<_> = (0..actions).filter(|_| rng.chance(percent)).collect();
                let set: ActionSet = listed.iter().copied().collect();
                assert_eq!(set.iter().collect::<Vec<_>>(), listed);
                for rank in 0..listed.len().max(1) {
                    assert_eq!(set.select(actions, |_| rank), listed.get(rank).copied());
                }
                let mut mask = vec![9; actions];
                set.write_mask(&mut mask);
                assert!((0..actions).all(|it| mask[it] == u8::from(listed.contains(&it))));
            }
        }
    }
}
