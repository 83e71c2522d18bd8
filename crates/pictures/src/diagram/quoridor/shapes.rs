//! Quoridor as shapes.

use starboard_game::{Game, Seat};
use starboard_quoridor::{Move, Position};

use super::layout::Layout;
use super::{side, squares};
use crate::canvas::{Colour, Point, Rect, point};
use crate::diagram::annotation::arrow;
use crate::diagram::live::{Held, Target, Targets};
use crate::diagram::stage::Stage;
use crate::diagram::theme::legible_on;
use crate::diagram::{Theme, plate};
use crate::figure::{Face, Sketch};

const GROOVE: f32 = 0.19;
/// From the outermost squares to the board's edge.
const RIM: f32 = 0.3;
const LABELS: f32 = 0.44;
const PAWN: f32 = 0.31;
/// A plate needs this much width.
const NARROWEST: f32 = 4.0;

pub(super) fn draw(stage: &Stage<Position>) -> (Sketch, Targets) {
    let (margin, options) = (stage.margin(), stage.options);
    let labels = if options.coordinates { LABELS } else { 0.0 };
    let edge = stage.size() as f32 - GROOVE + 2.0 * RIM;
    let per_side = usize::from(stage.position().seats() / 2);
    let abreast = if edge >= 2.0 * NARROWEST { per_side } else { 1 };
    let plate_rows = if options.stocks || stage.has_names() { per_side / abreast } else { 0 };
    let plates = plate::PITCH * plate_rows as f32;
    let frame = Rect::new(point(margin + labels, margin + plates), point(edge, edge));
    let layout = Layout {
        corner: frame.min + point(RIM, RIM),
        pitch: point(1.0, 1.0),
        groove: point(GROOVE, GROOVE),
        size: stage.size(),
        flip: options.flip,
    };
    let size = frame.max + point(margin + labels, margin + labels + plates);
    let title = format!("Quoridor: {}", starboard_quoridor::notation::write_fen(stage.position()));
    let sketch = Sketch::new(size, stage.colours.page, title);

    let mut board = Board { stage, layout, sketch, targets: layout.targets(0.07) };
    board.draw_squares(frame);
    board.draw_trails();
    board.draw_pieces();
    board.draw_numbers();
    board.draw_hand();
    board.draw_advice();
    for (seat, _) in stage.pawns().filter(|_| plate_rows > 0) {
        let side = (side(stage.position(), seat) + 2 * usize::from(options.flip)) % 4;
        // The players at the left and right share the bottom and the top.
        let (is_top, is_second) = (side >= 2, side % 2);
        let row = (is_second / abreast) as f32 * plate::PITCH;
        let y = match is_top {
            true => frame.min.y - plate::PITCH - row,
            false => frame.max.y + labels + plate::PITCH - plate::HEIGHT + row,
        };
        let slot = if is_top { is_second } else { per_side - 1 - is_second } % abreast;
        board.draw_plate(seat, plate::area(point(frame.min.x, y), edge, (slot, abreast)));
    }
    for note in stage.notes.iter().filter(|_| stage.shows_notes) {
        note.paint(&mut board.sketch, |place| layout.area(place), stage.colours.pointer);
    }
    (board.sketch, board.targets)
}

struct Board<'a> {
    stage: &'a Stage<'a, Position>,
    layout: Layout,
    sketch: Sketch,
    targets: Targets,
}

impl Board<'_> {
    fn colour(&self, seat: Seat) -> Colour {
        self.stage.colours.pawns[side(self.stage.position(), seat)]
    }

    /// What sets a pawn's colour off from the board.
    fn outline(&self, seat: Seat) -> Colour {
        match (self.stage.options.theme, self.colour(seat)) {
            (Theme::Dark, colour) if colour.brightness() < 60 => Colour::hex(0xAAB4C8),
            (Theme::Print, _) => Colour::BLACK,
            (_, colour) => colour.mix(Colour::hex(0x15181F), 72),
        }
    }

    fn draw_stroke(&mut self, seat: Seat, points: &[Point], width: f32) {
        self.sketch.line(points, width + 0.035, self.outline(seat));
        self.sketch.line(points, width, self.colour(seat));
    }

    fn draw_squares(&mut self, frame: Rect) {
        let (stage, colours) = (self.stage, self.stage.colours);
        self.sketch.block(frame, 0.22, colours.groove.mix(colours.ink, 22));
        self.sketch.block(frame.grown(-0.03), 0.19, colours.groove);
        for square in squares(stage.size()) {
            self.sketch.block(self.layout.square(square), 0.08, colours.tile);
        }
        // A stripe in the rim shows each pawn's goal.
        for (seat, _) in stage.pawns() {
            let goal = squares(stage.size()).filter(|&s| stage.position().rules().is_goal(seat, s));
            let Some(goal) = goal.map(|s| self.layout.square(s)).reduce(Rect::union) else {
                continue;
            };
            let outward = (goal.centre() - frame.centre()).direction();
            let middle = goal.centre() + outward * ((1.0 - GROOVE + RIM) / 2.0 - 0.012);
            let along = point(outward.y, outward.x) * (self.layout.whole().size().x / 2.0 - 0.1);
            self.draw_stroke(seat, &[middle - along, middle + along], 0.06);
        }
        for (square, [file, rank]) in stage.labels() {
            let (centre, out) = (self.layout.square(square).centre(), 0.62 * LABELS);
            self.sketch.label(
                point(centre.x, frame.max.y + out),
                &file,
                0.32,
                Face::Plain,
                colours.ink,
            );
            self.sketch.label(
                point(frame.min.x - out, centre.y),
                &rank,
                0.32,
                Face::Plain,
                colours.ink,
            );
        }
    }

    fn draw_trails(&mut self) {
        let (stage, trails) = (self.stage, self.stage.trails());
        if let Some((_, left)) = stage.last_step().filter(|_| stage.options.last_move) {
            let tint = |share| stage.colours.tile.mix(stage.colours.latest, share);
            self.sketch.block(self.layout.square(left), 0.08, tint(20));
            if let Some(Move::Pawn(square)) = stage.marked_move() {
                self.sketch.block(self.layout.square(square), 0.08, tint(45));
            }
        }
        for (index, (seat, trail)) in trails.iter().enumerate() {
            // Paths that share squares run side by side.
            let shift = 0.15 * (index as f32 - (trails.len() - 1) as f32 / 2.0);
            let centres =
                trail.iter().map(|&s| self.layout.square(s).centre() + point(shift, shift));
            self.draw_stroke(*seat, &centres.collect::<Vec<_>>(), 0.07);
        }
    }

    fn draw_pawn(&mut self, seat: Seat, centre: Point, radius: f32) {
        let (stage, colour) = (self.stage, self.colour(seat));
        self.sketch.disc(centre, radius, self.outline(seat));
        self.sketch.disc(centre, radius * 0.89, colour);
        if stage.position().seats() > 2 || stage.options.theme == Theme::ColourBlind {
            let initial = &stage.position().rules().colour(seat)[..1];
            self.sketch.label(centre, initial, 1.05 * radius, Face::Bold, legible_on(colour));
        } else {
            self.sketch.ring(
                centre,
                0.5 * radius,
                0.08 * radius,
                colour.mix(legible_on(colour), 28),
            );
        }
    }

    fn draw_pieces(&mut self) {
        let (stage, colours) = (self.stage, self.stage.colours);
        for wall in stage.position().walls() {
            let area = self.layout.wall(wall);
            self.sketch.block(area, 0.06, colours.wall);
            if stage.marked_move() == Some(Move::Wall(wall)) {
                self.sketch.block(area.grown(-0.04), 0.03, colours.latest);
            }
        }
        for (seat, square) in stage.pawns() {
            let mut centre = self.layout.square(square).centre();
            if let (Some(progress), Some((mover, left))) =
                (stage.overlay.progress, stage.last_step())
                && mover == seat
            {
                let to_go = (1.0 - progress.clamp(0.0, 1.0)).powi(2);
                centre = centre + (self.layout.square(left).centre() - centre) * to_go;
            }
            self.sketch.disc(
                centre + point(0.0, 0.035),
                PAWN + 0.01,
                Colour::BLACK.with_opacity(22),
            );
            self.draw_pawn(seat, centre, PAWN);
        }
    }

    fn draw_numbers(&mut self) {
        let (stage, colours) = (self.stage, self.stage.colours);
        for (m, number) in stage.numbers() {
            let (centre, under) = match m {
                Move::Wall(wall) => (self.layout.wall(wall).centre(), colours.wall),
                Move::Pawn(square) => {
                    let pawn = stage.pawns().find(|&(_, own)| own == square);
                    let under = pawn.map_or(colours.tile, |(seat, _)| self.colour(seat));
                    (self.layout.square(square).centre(), under)
                }
                _ => continue,
            };
            let text = number.to_string();
            self.sketch.disc(centre, 0.215, under);
            let size = (0.54 / text.len() as f32).min(0.27);
            self.sketch.label(centre, &text, size, Face::Bold, legible_on(under));
        }
    }

    /// The best move is the boldest, and is painted last.
    fn draw_advice(&mut self) {
        let (stage, colours) = (self.stage, self.stage.colours);
        let mover =
            stage.position().status().to_move().and_then(|seat| stage.position().pawn(seat));
        let (Some(all), Some(pawn)) = (&stage.overlay.advice, mover) else { return };
        let mut badges: Vec<Rect> = Vec::new();
        for advice in all {
            let area = self.layout.area(advice.at);
            // Walls that cross have one middle, so a later badge moves along its wall.
            let along =
                if area.size().x > area.size().y { point(0.68, 0.0) } else { point(0.0, 0.5) };
            let places = [0.0, 1.0, -1.0]
                .map(|by| Rect::around(area.centre() + along * by, point(0.66, 0.36)));
            let is_free = |place: &Rect| badges.iter().all(|other| !other.meets(*place));
            badges.push(places.into_iter().find(is_free).unwrap_or(places[0]));
        }
        for advice in all.iter().rev() {
            let (area, from) = (self.layout.area(advice.at), self.layout.square(pawn).centre());
            let colour = colours.pointer.mix(colours.tile, if advice.is_best { 0 } else { 50 });
            let way = (area.centre() - from).direction();
            match advice.at {
                Target::Groove(_) => self.sketch.block(area, 0.06, colour.with_opacity(80)),
                _ => arrow(
                    &mut self.sketch,
                    [from + way * 0.2, area.centre() - way * (0.2 + 0.14 * way.x.abs())],
                    0.0,
                    colour,
                ),
            }
        }
        all.iter()
            .zip(badges)
            .rev()
            .for_each(|(advice, badge)| advice.paint(&mut self.sketch, badge, colours));
    }

    fn draw_hand(&mut self) {
        let colours = self.stage.colours;
        for &offer in &self.stage.overlay.offers {
            self.sketch.disc(self.layout.area(offer).centre(), 0.12, colours.pointer);
        }
        let Some(Held { at, is_legal }) = self.stage.overlay.held else { return };
        let (area, colour) =
            (self.layout.area(at), if is_legal { colours.pointer } else { colours.refusal });
        match at {
            Target::Groove(_) => {
                self.sketch.block(area.grown(0.015), 0.07, colour.with_opacity(88))
            }
            _ => self.sketch.ring(area.centre(), PAWN + 0.03, 0.06, colour),
        }
        if !is_legal && matches!(at, Target::Groove(_)) {
            self.sketch.disc(area.centre(), 0.21, colour);
            self.sketch.cross(area.centre(), 0.08, 0.055, legible_on(colour));
        }
    }

    fn draw_plate(&mut self, seat: Seat, area: Rect) {
        let (stage, rules) = (self.stage, self.stage.position().rules());
        let left = stage.position().walls_left(seat);
        // A stock too large for its plate is given by its number alone.
        let fits = 0.17 * f32::from(rules.walls()) + 2.9 <= area.size().x;
        let slots = if fits { rules.walls() } else { rules.walls().min(1) };
        let width = if stage.options.stocks { 0.75 + 0.17 * f32::from(slots) } else { 0.0 };
        let token = plate::draw(&mut self.sketch, stage, (seat, rules.colour(seat)), (area, width));
        self.draw_pawn(seat, token, plate::TOKEN_RADIUS);
        if !stage.options.stocks {
            return;
        }
        let is_on_dark = stage.colours.plate.brightness() < 128;
        let wall = if is_on_dark { Theme::Dark.colours().wall } else { stage.colours.wall };
        let end = point(area.max.x, area.centre().y);
        for slot in 0..slots {
            let centre = end - point(0.24 + 0.17 * f32::from(slot), 0.0);
            let colour = if slot < left { wall } else { wall.mix(stage.colours.plate, 86) };
            self.sketch.block(Rect::around(centre, point(0.1, 0.44)), 0.035, colour);
        }
        let count = end - point(width - 0.3, 0.0);
        self.sketch.label(count, &left.to_string(), 0.3, Face::Bold, stage.colours.ink);
        let stock = Rect { min: point(area.max.x - width, area.min.y), max: area.max };
        self.targets.0.push((stock, Target::Stock(seat)));
    }
}
