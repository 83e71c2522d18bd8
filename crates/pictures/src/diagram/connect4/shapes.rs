//! Connect Four as shapes.

use starboard_connect4::internal::SPECIALS;
use starboard_connect4::{Move, Position, Side};

use super::discs::{self, Emblem};
use super::{Place, SIDES, disc, places};
use crate::canvas::{Colour, Point, Rect, point};
use crate::diagram::live::{Held, Target, Targets};
use crate::diagram::plate;
use crate::diagram::stage::Stage;
use crate::diagram::theme::legible_on;
use crate::figure::{Face, Sketch};

const RADIUS: f32 = 0.4;
/// From the outermost cells to the frame's edge.
const RIM: f32 = 0.16;
const LABELS: f32 = 0.52;

pub(super) fn draw(stage: &Stage<Position>) -> (Sketch, Targets) {
    let is_above = |place: &Target| matches!(place, Target::Column(_));
    let needs_headroom =
        stage.overlay.is_live || stage.notes.iter().any(|note| note.places().iter().any(is_above));
    let margin = stage.margin();
    let cells = point(stage.columns() as f32, stage.rows() as f32);
    let corner = point(margin + RIM, margin + RIM + if needs_headroom { 0.9 } else { 0.0 });
    let frame = Rect::new(corner, cells).grown(RIM);
    let plates_top = frame.max.y + if stage.options.coordinates { LABELS } else { 0.0 };
    let plate_rows = if stage.has_trays() { 2 } else { u8::from(stage.has_names()) };
    let size = point(frame.max.x, plates_top + plate::PITCH * f32::from(plate_rows));
    let title =
        format!("Connect Four: {}", starboard_connect4::notation::write_fen(stage.position()));
    let sketch = Sketch::new(size + point(margin, margin), stage.colours.page, title);

    let mut board = Board { stage, frame, sketch, targets: Targets::default() };
    board.draw_frame();
    board.draw_discs();
    board.draw_marks();
    board.draw_advice();
    board.draw_hand();
    if plate_rows > 0 {
        SIDES.into_iter().for_each(|side| board.draw_plate(side, plates_top));
    }
    let Board { mut sketch, targets, .. } = board;
    for note in stage.notes.iter().filter(|_| stage.shows_notes) {
        note.paint(&mut sketch, |place| area(stage, frame, place), stage.colours.pointer);
    }
    (sketch, targets)
}

/// A cell, or the space above a column.
fn area(stage: &Stage<Position>, frame: Rect, place: Target) -> Rect {
    let (column, up) = match place {
        Target::Square(column, row) => (column, row as f32),
        Target::Column(column) => (column, stage.rows() as f32 + RIM),
        _ => return Rect::default(),
    };
    let x = frame.min.x + RIM + stage.across(column) as f32;
    Rect::new(point(x, frame.max.y - RIM - 1.0 - up), point(1.0, 1.0))
}

struct Board<'a> {
    stage: &'a Stage<'a, Position>,
    frame: Rect,
    sketch: Sketch,
    targets: Targets,
}

impl Board<'_> {
    fn centre(&self, (column, row): Place) -> Point {
        area(self.stage, self.frame, Target::Square(column, row)).centre()
    }

    fn draw_disc(&mut self, centre: Point, radius: f32, side: Side, emblem: Emblem) {
        discs::draw(&mut self.sketch, self.stage.options.theme, (centre, radius), (side, emblem));
    }

    fn draw_frame(&mut self) {
        let (stage, colours) = (self.stage, self.stage.colours);
        self.sketch.block(self.frame, 0.3, colours.frame.shade(22));
        self.sketch.block(self.frame.grown(-0.035), 0.27, colours.frame);
        for column in 0..stage.columns() {
            let above = area(stage, self.frame, Target::Column(column));
            let below = point(above.centre().x, self.frame.max.y + LABELS * 0.62);
            let whole = Rect { min: above.min, max: point(above.max.x, self.frame.max.y) };
            self.targets.0.push((whole, Target::Column(column)));
            if stage.options.coordinates {
                self.sketch.label(
                    below,
                    &stage.column_name(column),
                    0.32,
                    Face::Plain,
                    colours.ink,
                );
            }
        }
    }

    fn draw_discs(&mut self) {
        let (stage, colours) = (self.stage, self.stage.colours);
        let (numbers, falling) = (stage.numbers(), stage.falling());
        for place @ (column, row) in places(stage.position()) {
            let centre = self.centre(place);
            let has_landed = falling.is_none_or(|(goal, _)| goal != place);
            self.sketch.disc(centre, RADIUS + 0.025, colours.frame.shade(22));
            match disc(stage.position(), place).filter(|_| has_landed) {
                None => self.sketch.disc(centre, RADIUS, colours.hole),
                Some(side) => {
                    let number = numbers[column].get(row).copied().flatten();
                    self.draw_disc(
                        centre,
                        RADIUS,
                        side,
                        number.map_or(Emblem::Own, Emblem::Number),
                    );
                }
            }
        }
        if let Some((goal, row)) = falling {
            self.draw_falling(goal, row);
        }
    }

    /// The frame is painted again round the column's holes, so that the disc falls behind it.
    fn draw_falling(&mut self, goal @ (column, last_row): Place, row: f32) {
        let Some(side) = disc(self.stage.position(), goal) else { return };
        let frame = self.stage.colours.frame;
        self.draw_disc(self.centre((column, 0)) - point(0.0, row), RADIUS, side, Emblem::Own);
        for row in last_row..self.stage.rows() {
            let centre = self.centre((column, row));
            let is_top = row + 1 == self.stage.rows();
            let top =
                if is_top { self.frame.min.y + 0.035 } else { centre.y - 1.0 + RADIUS + 0.025 };
            let bar = Rect { min: point(centre.x - 0.41, top), max: centre + point(0.41, -0.39) };
            self.sketch.block(bar, 0.0, frame);
            self.sketch.ring(centre, RADIUS + 0.0875, 0.175, frame);
            self.sketch.ring(centre, RADIUS + 0.0125, 0.025, frame.shade(22));
        }
    }

    fn draw_marks(&mut self) {
        let (stage, colour) = (self.stage, self.stage.colours.on_frame);
        let winners = stage.winning_places();
        for (&(column, row), (across, up)) in winners
            .iter()
            .flat_map(|place| [(1, 0), (0, 1), (1, 1), (1, -1)].map(|way| (place, way)))
        {
            let four = [0, 1, 2, 3]
                .map(|n| (column + n * across, row.wrapping_add_signed(n as isize * up)));
            if four.iter().all(|place| winners.contains(place)) {
                for pair in four.map(|place| self.centre(place)).windows(2) {
                    let edge = (pair[1] - pair[0]).direction() * (RADIUS + 0.06);
                    self.sketch.line([pair[0] + edge, pair[1] - edge], 0.13, colour);
                }
            }
        }
        for &place in &winners {
            self.sketch.ring(self.centre(place), RADIUS + 0.035, 0.085, colour);
            self.sketch.ring(self.centre(place), RADIUS - 0.02, 0.03, legible_on(colour));
        }
        let Some(m) = stage.marked_move().filter(|_| stage.falling().is_none()) else { return };
        if let Some(place) = stage.landing(m).filter(|place| !winners.contains(place)) {
            self.sketch.ring(self.centre(place), RADIUS + 0.03, 0.06, colour);
            self.sketch.ring(self.centre(place), RADIUS - 0.012, 0.025, legible_on(colour));
        } else if let Move::Pop(column) = m {
            self.draw_way_out(column.index(), colour);
        }
    }

    /// A small arrowhead in the rim under a column.
    fn draw_way_out(&mut self, column: usize, colour: Colour) {
        let tip = self.centre((column, 0)) + point(0.0, 0.61);
        self.sketch.polygon([tip, tip + point(-0.16, -0.15), tip + point(0.16, -0.15)], colour);
    }

    fn draw_advice(&mut self) {
        let stage = self.stage;
        for advice in stage.overlay.advice.iter().flatten() {
            let size = if let Target::Column(_) = advice.at {
                point(0.92, 0.72)
            } else {
                point(0.66, 0.36)
            };
            let badge = Rect::around(area(stage, self.frame, advice.at).centre(), size);
            advice.paint(&mut self.sketch, badge, stage.colours);
        }
    }

    fn draw_hand(&mut self) {
        let (stage, colours) = (self.stage, self.stage.colours);
        for &offer in &stage.overlay.offers {
            if let Target::Square(column, _) = offer {
                self.draw_way_out(column, colours.pointer.tint(30));
                self.targets.0.push((area(stage, self.frame, offer), offer));
            }
        }
        let (Some(Held { at, is_legal }), Some(side)) = (stage.overlay.held, stage.mover()) else {
            return;
        };
        let below = stage.place_below_advice(at).map(|(column, row)| Target::Square(column, row));
        let centre = area(stage, self.frame, below.unwrap_or(at)).centre();
        if let Target::Column(_) = at {
            let emblem = stage.overlay.special.map_or(Emblem::Own, Emblem::Special);
            self.draw_disc(centre, below.map_or(RADIUS, |_| RADIUS / 2.0), side, emblem);
        } else {
            self.sketch.ring(centre, RADIUS + 0.03, 0.09, colours.pointer);
        }
        if !is_legal {
            self.sketch.disc(centre, RADIUS + 0.01, colours.page.with_opacity(70));
            self.sketch.cross(centre, 0.2, 0.09, colours.refusal);
        }
    }

    fn draw_plate(&mut self, side: Side, top: f32) {
        let (stage, seat) = (self.stage, side.seat());
        let (row, share) =
            if stage.has_trays() { (seat.index(), (0, 1)) } else { (0, (seat.index(), 2)) };
        let top = top + plate::PITCH * (row + 1) as f32 - plate::HEIGHT;
        let area = plate::area(point(self.frame.min.x, top), self.frame.size().x, share);
        let tray = if stage.has_trays() { 4.0 * 0.62 } else { 0.0 };
        let token = plate::draw(&mut self.sketch, stage, (seat, &side.to_string()), (area, tray));
        self.draw_disc(token, plate::TOKEN_RADIUS, side, Emblem::Own);
        for (slot, special) in (0..4_u8).zip(SPECIALS).filter(|_| stage.has_trays()) {
            let centre = point(area.max.x - tray + 0.24 + 0.62 * f32::from(slot), area.centre().y);
            if stage.position().specials(side).all(|left| left != special) {
                self.sketch.ring(
                    centre,
                    0.24,
                    0.025,
                    stage.colours.ink.mix(stage.colours.plate, 75),
                );
                continue;
            }
            if stage.mover() == Some(side) && stage.overlay.special == Some(special) {
                self.sketch.disc(centre, 0.335, stage.colours.pointer);
            }
            self.draw_disc(centre, 0.27, side, Emblem::Special(special));
            self.targets
                .0
                .push((Rect::around(centre, point(0.62, 0.62)), Target::Special(seat, special)));
        }
    }
}
