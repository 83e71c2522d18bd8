//! Fields of stars, and the dust among them.

use std::f32::consts::TAU;

use super::brush::Brush;
use super::canvas::{BRIGHTEST, Canvas, Hue};
use super::sky::Stream;
use super::sprites::{BIG, MEDIUM, SMALL};

/// Stamps small, medium and big stars: so many of each on a square of 250 pixels. Each size has
/// dice of its own, so a larger or denser picture keeps every star of a smaller one.
pub(super) fn scatter(canvas: &mut Canvas, [small, medium, big]: [f32; 3]) {
    let sky = canvas.sky;
    for (stream, sprites, usual) in [
        (Stream::SmallStars, SMALL, small),
        (Stream::MediumStars, MEDIUM, medium),
        (Stream::BigStars, BIG, big),
    ] {
        let mut dice = sky.dice(stream);
        let crowding = sky.noise(&mut dice, 2.0);
        let favourites = [(); 3].map(|()| dice.pick(sprites));
        for _ in 0..sky.scattered(usual) {
            // The likelier of two places gathers the stars into drifts.
            let [a, b] = [(); 2].map(|()| sky.anywhere(&mut dice));
            let at = if crowding.fractal(a, 1) + dice.signed(0.5) > crowding.fractal(b, 1) {
                a
            } else {
                b
            };
            let (any, favourite) = (dice.pick(sprites), dice.pick(&favourites));
            let sprite = if dice.chance(50) { any } else { favourite };
            let twinkle = libm::sinf(TAU * (sky.phase + dice.between(0.0, 1.0)));
            let level = BRIGHTEST - i32::from(twinkle > 0.3) - i32::from(twinkle > 0.9);
            let hue = dice.pick(&[Hue::Main, Hue::Main, Hue::Accent]);
            Brush { level, ..Brush::new(hue, at) }.stamp(canvas, sprite);
        }
    }
}

/// Sprays a band of faint specks across the picture, with a few clusters.
pub(super) fn dust(canvas: &mut Canvas, specks: f32, level: i32) {
    let sky = canvas.sky;
    let mut dice = sky.dice(Stream::Dust);
    let (middle, way) = (sky.anywhere(&mut dice) * 0.4, dice.direction());
    let length = sky.extent().length();
    let brush = Brush { level, density: specks, ..Brush::new(Hue::Main, middle) };
    brush.spray(canvas, &mut dice, way * (1.3 * length), 0.3);
    Brush { density: 0.5 * specks, ..brush }.spray(canvas, &mut dice, way * (1.5 * length), length);
    for _ in 0..5 {
        let at = middle + way * dice.signed(0.5 * length) + dice.direction() * 0.07;
        let (hue, radius) = (dice.pick(&Hue::BOTH), dice.between(0.05, 0.16));
        let cluster = Brush { hue, at, level: level + 1, density: specks * 0.5 * radius };
        cluster.spray(canvas, &mut dice, way * (1.5 * radius), radius);
    }
}
