//! The strip beside a board that shows a player's name and what they have left.

use starboard_game::Seat;

use super::stage::{Drawn, Stage};
use crate::canvas::{Point, Rect, point};
use crate::figure::{Face, Sketch, shortened};

pub(super) const HEIGHT: f32 = 0.68;
/// With the gap between it and its neighbour.
pub(super) const PITCH: f32 = HEIGHT + 0.14;
pub(super) const TOKEN_RADIUS: f32 = 0.21;

/// One of `count` equal plates in a row of `width`, from `corner`.
pub(super) fn area(corner: Point, width: f32, (index, count): (usize, usize)) -> Rect {
    let pitch = (width + PITCH - HEIGHT) / count as f32;
    Rect::new(corner + point(pitch * index as f32, 0.0), point(pitch - (PITCH - HEIGHT), HEIGHT))
}

/// Draws a plate, leaving `stock` free at its right end. Returns where the player's piece goes.
pub(super) fn draw<G: Drawn>(
    sketch: &mut Sketch,
    stage: &Stage<G>,
    (seat, colour): (Seat, &str),
    (area, stock): (Rect, f32),
) -> Point {
    let is_to_move = stage.position().status().to_move() == Some(seat);
    let middle = point(area.min.x, area.centre().y);
    sketch.block(area, 0.14, stage.colours.plate);
    if is_to_move {
        let corners = [point(0.08, -0.1), point(0.2, 0.0), point(0.08, 0.1)];
        sketch.polygon(corners.map(|corner| middle + corner), stage.colours.ink);
    }
    let (name, size) = (stage.name(seat).unwrap_or_else(|| colour.into()), 0.3);
    let name = shortened(&name, (area.size().x - stock - 0.9) / size);
    sketch.write(middle + point(0.8, 0.0), &name, size, Face::Plain, stage.colours.ink);
    middle + point(0.47, 0.0)
}
