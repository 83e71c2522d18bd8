//! The arithmetic in plain integers, which defines the results.

use crate::weights::{Dense, Output};
use crate::{HIDDEN, ROW_SHIFT, Sums, Thought, UNIT_SCALE, UNITS, WEIGHT_SHIFT};

pub(crate) fn add(rows: &[Sums], sums: &Sums, features: &[u16]) -> Sums {
    let mut sums = *sums;
    for &feature in features {
        for (sum, &weight) in sums.0.iter_mut().zip(&rows[usize::from(feature)].0) {
            *sum = sum.wrapping_add(weight);
        }
    }
    sums
}

pub(crate) fn think(rows: &[Sums], dense: &Dense, sums: &Sums, features: &[u16]) -> Thought {
    let clip = |sum: i32| sum.clamp(0, UNIT_SCALE) as u8;
    let hidden = add(rows, sums, features).0.map(|sum| clip(i32::from(sum >> ROW_SHIFT)));
    let mut totals = dense.biases;
    for (four, weights) in hidden.as_chunks::<4>().0.iter().zip(&dense.weights) {
        for (total, weights) in totals.iter_mut().zip(weights) {
            *total = total.wrapping_add(dot(four, weights));
        }
    }
    let mut units = [0; UNITS];
    units[..HIDDEN].copy_from_slice(&hidden);
    units[HIDDEN..].copy_from_slice(&totals.map(|total| clip(total >> WEIGHT_SHIFT)));
    Thought(units)
}

pub(crate) fn read(weights: &[Output], thought: &Thought, outputs: &[u16]) -> i32 {
    outputs.iter().map(|&output| dot(&thought.0, &weights[usize::from(output)])).sum()
}

#[inline(always)]
fn dot<const N: usize>(units: &[u8; N], weights: &[i8; N]) -> i32 {
    let product = |(&unit, &weight)| i32::from(i16::from(unit) * i16::from(weight));
    units.iter().zip(weights).map(product).sum()
}
