//! A board that is played on: the pointer's doings become gestures.

use eframe::egui::{CursorIcon, Event, Pos2, Response, Sense, Ui, WidgetInfo, accesskit::Role};
use starboard_catalog::AnyPosition;
use starboard_pictures::internal::{Target, point};
use starboard_table::view::Board;
use starboard_table::{Command, Gesture};

use crate::app::Desk;
use crate::shapes;

#[derive(Default)]
pub(crate) struct Pointing {
    /// What the table last heard is under the pointer, and in which position.
    hover: Option<(Option<Target>, AnyPosition)>,
    /// Whether keys have been used since the pointer last moved. A resting pointer then aims nothing.
    pub(crate) is_resting: bool,
    dragged: Option<Target>,
}

/// Fills the room that is left with `board`. The function says what lies at a point.
pub(crate) fn show(
    ui: &mut Ui,
    desk: &Desk,
    board: &Board,
    sense: Sense,
) -> (Response, impl Fn(Pos2) -> Option<Target> + use<>) {
    let (sketch, targets) = board.shapes(desk.colours.board, false);
    let response = ui.allocate_response(ui.available_size(), sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &sketch.title));
    shapes::paint(ui.painter(), &sketch, response.rect);
    let to_sketch = shapes::placing(&sketch, response.rect).inverse();
    (response, move |at: Pos2| targets.at(point((to_sketch * at).x, (to_sketch * at).y)))
}

pub(crate) fn play(ui: &mut Ui, desk: &mut Desk, board: &Board, awaits_person: bool) {
    let (response, target_at) = show(ui, desk, board, Sense::CLICK | Sense::DRAG);
    let (pointer, origin, has_moved) = ui.input(|input| {
        (
            input.pointer.latest_pos(),
            input.pointer.press_origin(),
            input.events.iter().any(|event| matches!(event, Event::PointerMoved(_))),
        )
    });
    let under = pointer.filter(|_| response.contains_pointer()).and_then(&target_at);
    let (pointing, mut gestures) = (&mut desk.pointing, Vec::new());
    pointing.is_resting &= !has_moved;
    let hover = awaits_person.then_some((under, *board.position()));
    if !pointing.is_resting
        && std::mem::replace(&mut pointing.hover, hover) != hover
        && hover.is_some()
    {
        gestures.push(Gesture::Hover(under));
    }
    let is_a_supply = |target: &Target| matches!(target, Target::Stock(_) | Target::Special(..));
    if response.drag_started() {
        pointing.dragged = origin.and_then(&target_at);
        gestures.extend(pointing.dragged.filter(is_a_supply).map(Gesture::Press));
    }
    // A piece that is let go over the wrong kind of place is not played.
    let suits = |from: Target, to: &Target| match from {
        Target::Stock(_) => matches!(to, Target::Groove(_)),
        Target::Special(..) => matches!(to, Target::Column(_)),
        _ => std::mem::discriminant(&from) == std::mem::discriminant(to),
    };
    if response.clicked() {
        gestures.extend(under.map(Gesture::Press));
    } else if let Some(from) = pointing.dragged.take_if(|_| response.drag_stopped()) {
        gestures.extend(under.filter(|to| suits(from, to)).map(Gesture::Press));
    }
    if awaits_person && under.is_some() {
        ui.ctx().set_cursor_icon(if response.dragged() {
            CursorIcon::Grabbing
        } else {
            CursorIcon::PointingHand
        });
    }
    gestures.into_iter().for_each(|gesture| desk.send(Command::Gesture(gesture)));
}
