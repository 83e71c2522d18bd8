//! A run of figures as a GIF, in which each frame redraws only what has changed.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use rayon::prelude::*;
use starboard_figures::{Colour, Rect, Shape};

use super::{Figure, raster};
use crate::canvas::gif::{self, GifFrame};

/// The palette is made from about this many frames, and from each that brings a new colour.
const SAMPLES: usize = 6;

/// A part of a frame, as its left, top, width and height, and its pixels.
struct Patch([u32; 4], Vec<u8>);

impl Patch {
    fn colours(&self) -> &[[u8; 4]] {
        self.1.as_chunks().0
    }
}

/// Encodes `count` frames of one size, which `figure` gives. The last is held for longer.
///
/// It is not generic, so that it is compiled in this crate, which is optimised.
pub(crate) fn encode(
    count: usize,
    figure: &(dyn Fn(usize) -> Figure + Sync),
    delay: Duration,
) -> Vec<u8> {
    let last_delay = delay.saturating_mul(2).max(Duration::from_secs(3));
    let changed = |before: usize, now: &Figure| changes(&figure(before), now);
    encode_areas(count, figure, changed, [delay, last_delay])
}

/// Encodes a steady loop in which most shapes move, so that each frame is drawn whole.
pub(crate) fn encode_loop(
    count: usize,
    figure: impl Fn(usize) -> Figure + Sync,
    delay: Duration,
) -> Vec<u8> {
    encode_areas(count, figure, |_, now| vec![[0, 0, now.width, now.height]], [delay; 2])
}

/// `changed` gives the areas of a figure to draw over the frame before, whose number it is told.
fn encode_areas(
    count: usize,
    figure: impl Fn(usize) -> Figure + Sync,
    changed: impl Fn(usize, &Figure) -> Vec<[u32; 4]> + Sync,
    [delay, last_delay]: [Duration; 2],
) -> Vec<u8> {
    let patches = |frame: usize| {
        let now = figure(frame);
        let areas = match frame.checked_sub(1) {
            None => vec![[0, 0, now.width, now.height]],
            Some(before) => changed(before, &now),
        };
        areas.into_iter().map(|area| Patch(area, raster::paint(&now, area))).collect::<Vec<_>>()
    };
    let samples: HashMap<usize, _> =
        samples(count, &figure).into_par_iter().map(|at| (at, patches(at))).collect();
    let palette = palette(samples.values().flatten());
    let gif_frames = (0..count).into_par_iter().map_init(HashMap::new, |known, frame| {
        let delay = if frame + 1 == count { last_delay } else { delay };
        let index = |colour| *known.entry(colour).or_insert_with(|| nearest(&palette, colour));
        match samples.get(&frame) {
            Some(patches) => gif_frame(patches, index, delay),
            None => gif_frame(&patches(frame), index, delay),
        }
    });
    let first = figure(0);
    gif::encode(first.width, first.height, &palette, &gif_frames.collect::<Vec<_>>())
}

fn samples(count: usize, figure: impl Fn(usize) -> Figure) -> Vec<usize> {
    let mut seen = HashSet::new();
    let is_sample = |&frame: &usize| {
        let known = seen.len();
        seen.extend(figure(frame).sketch.shapes.iter().map(|&(_, colour)| colour));
        seen.len() > known || frame.is_multiple_of(count / SAMPLES + 1) || frame + 3 > count
    };
    (0..count).filter(is_sample).collect()
}

/// The areas that hold every shape which only one of the two figures has.
fn changes(before: &Figure, now: &Figure) -> Vec<[u32; 4]> {
    let mut areas: Vec<Rect> = Vec::new();
    for shape in differences(&before.sketch.shapes, &now.sketch.shapes) {
        let mut area = super::bounds(shape).grown(2.0 / now.scale());
        while let Some(index) = areas.iter().position(|other| other.meets(area)) {
            area = area.union(areas.swap_remove(index));
        }
        areas.push(area);
    }
    let span = |from: f32, to: f32, most: u32| {
        let from = ((from * now.scale()) as u32).min(most - 1);
        (from, ((to * now.scale()) as u32 + 1).clamp(from + 1, most) - from)
    };
    let in_pixels = |area: Rect| {
        let (left, width) = span(area.min.x, area.max.x, now.width);
        let (top, height) = span(area.min.y, area.max.y, now.height);
        [left, top, width, height]
    };
    areas.into_iter().map(in_pixels).collect()
}

/// The shapes that the two lists do not share, by a greedy diff that keeps their order.
fn differences<'a>(mut old: &'a [(Shape, Colour)], new: &'a [(Shape, Colour)]) -> Vec<&'a Shape> {
    let mut changed = Vec::new();
    for entry in new {
        match old.iter().position(|other| other == entry) {
            Some(index) => {
                changed.extend(&old[..index]);
                old = &old[index + 1..];
            }
            None => changed.push(entry),
        }
    }
    changed.into_iter().chain(old).map(|(shape, _)| shape).collect()
}

/// Quantises by popularity: the commonest colours, less the rare ones that are close to another.
fn palette<'a>(patches: impl Iterator<Item = &'a Patch>) -> Vec<Colour> {
    let mut counts: HashMap<Colour, usize> = HashMap::new();
    for run in patches.flat_map(|patch| patch.colours().chunk_by(|a, b| a == b)) {
        *counts.entry(Colour(run[0])).or_default() += run.len();
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));
    let (flat, edges) = counts.split_at(counts.len().min(48));
    let mut palette = vec![Colour::BLACK];
    palette.extend(flat.iter().map(|&(colour, _)| colour));
    for apart in [4000, 600, 0] {
        for &(colour, _) in edges {
            if palette.len() < 256 && palette[1..].iter().all(|c| c.distance(colour) > apart) {
                palette.push(colour);
            }
        }
    }
    palette
}

fn nearest(palette: &[Colour], colour: Colour) -> u8 {
    (1..palette.len()).min_by_key(|&index| palette[index].distance(colour)).unwrap_or(0) as u8
}

fn gif_frame(patches: &[Patch], mut index: impl FnMut(Colour) -> u8, delay: Duration) -> GifFrame {
    let span = |axis: usize| {
        let from = patches.iter().map(|patch| patch.0[axis]).min().unwrap_or(0);
        let to = patches.iter().map(|patch| patch.0[axis] + patch.0[axis + 2]).max().unwrap_or(1);
        (from, to - from)
    };
    let (left, width) = span(0);
    let (top, height) = span(1);
    let mut indices = vec![gif::CLEAR; width as usize * height as usize];
    for patch in patches {
        let [x, y, across, _] = patch.0;
        for (y, row) in (y - top..).zip(patch.colours().chunks(across as usize)) {
            let mut at = (y * width + x - left) as usize;
            for run in row.chunk_by(|a, b| a == b) {
                indices[at..at + run.len()].fill(index(Colour(run[0])));
                at += run.len();
            }
        }
    }
    GifFrame::new([left, top, width, height], indices, delay)
}
