//! How a book is laid out.
//!
//! It has the number of its blocks in four bytes; then for each block its first key in eight and
//! where its entries end in four; then the entries, in order. An entry is one LEB128 number: the
//! step from the last key, times [`SCORES`], plus the score above the lowest. All is little-endian.

const BLOCK: usize = 128;
const HEADING: usize = 12;
/// On 7×6 a score is within ±21.
const SCORES: u64 = 43;
const LOWEST: i32 = -21;

/// Scores by key.
#[derive(Clone, Copy)]
pub struct Book<'a>(&'a [u8]);

impl<'a> Book<'a> {
    /// The book that [`pack`] made these bytes of. No bytes are an empty one.
    pub const fn new(bytes: &'a [u8]) -> Book<'a> {
        Book(bytes)
    }

    fn parts(self) -> (&'a [[u8; HEADING]], &'a [u8]) {
        let parts = self.0.split_first_chunk().and_then(|(&count, rest)| {
            rest.split_at_checked(HEADING * u32::from_le_bytes(count) as usize)
        });
        parts.map(|(headings, entries)| (headings.as_chunks().0, entries)).unwrap_or_default()
    }

    fn block(self, index: usize) -> impl Iterator<Item = (u64, i32)> + use<'a> {
        let (headings, entries) = self.parts();
        let start = index.checked_sub(1).map_or(0, |before| read_heading(&headings[before]).1);
        let (first, end) = read_heading(&headings[index]);
        let numbers =
            entries.get(start..end).unwrap_or_default().split_inclusive(|&byte| byte < 0x80);
        numbers.scan(first, |key, bytes| {
            let number =
                bytes.iter().rev().fold(0, |number, &byte| number << 7 | u64::from(byte & 0x7F));
            *key += number / SCORES;
            Some((*key, (number % SCORES) as i32 + LOWEST))
        })
    }

    /// The score that it has for `key`.
    pub fn get(self, key: u64) -> Option<i32> {
        let index = self
            .parts()
            .0
            .partition_point(|heading| read_heading(heading).0 <= key)
            .checked_sub(1)?;
        self.block(index)
            .find(|&(other, _)| other >= key)
            .filter(|&(other, _)| other == key)
            .map(|(_, score)| score)
    }

    /// Every key with its score, in order.
    pub fn entries(self) -> impl Iterator<Item = (u64, i32)> + use<'a> {
        (0..self.parts().0.len()).flat_map(move |index| self.block(index))
    }
}

fn read_heading(heading: &[u8; HEADING]) -> (u64, usize) {
    let number =
        |bytes: &[u8]| bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte));
    (number(&heading[..8]), number(&heading[8..]) as usize)
}

/// The bytes of a book of `entries`, which are in order of key.
pub fn pack(entries: &[(u64, i32)]) -> Vec<u8> {
    let (mut bytes, mut body) =
        (Vec::from((entries.len().div_ceil(BLOCK) as u32).to_le_bytes()), Vec::new());
    for block in entries.chunks(BLOCK) {
        let mut last = block[0].0;
        for &(key, score) in block {
            let mut number =
                (key - std::mem::replace(&mut last, key)) * SCORES + (score - LOWEST) as u64;
            while number >= 0x80 {
                body.push(number as u8 | 0x80);
                number >>= 7;
            }
            body.push(number as u8);
        }
        bytes.extend(block[0].0.to_le_bytes().into_iter().chain((body.len() as u32).to_le_bytes()));
    }
    [bytes, body].concat()
}
