//! Playing without the pointer: the keys, and the strip below a board.

use eframe::egui::{self, Align, Event, Frame, Key, Layout, Margin, Panel, TextEdit, Ui};
use starboard_table::view::Hand;
use starboard_table::{Command, Direction, Gesture};

use crate::app::Desk;

fn key_of(gesture: Gesture) -> Key {
    match gesture {
        Gesture::Grab => Key::W,
        Gesture::Rotate => Key::R,
        Gesture::Pop => Key::O,
        Gesture::NextSpecial => Key::D,
        Gesture::Pass => Key::C,
        Gesture::Flip => Key::F,
        Gesture::Paths => Key::T,
        _ => Key::Escape,
    }
}

/// The arrows, the digits, and a key for each of the hand's actions.
pub(super) fn keys(hand: &Hand) -> Vec<(Key, Command)> {
    let arrows = [
        (Key::ArrowLeft, Direction::Left),
        (Key::ArrowRight, Direction::Right),
        (Key::ArrowUp, Direction::Up),
        (Key::ArrowDown, Direction::Down),
    ];
    let gestures = arrows
        .map(|(key, way)| (key, Gesture::Step(way)))
        .into_iter()
        .chain(hand.actions.iter().map(|&(it, _)| (key_of(it), it)));
    let digits = (1..=9).map(|digit: u8| digit.to_string()).filter(|_| hand.takes_digits);
    let digits = digits.filter_map(|digit| Some((Key::from_name(&digit)?, Command::Move(digit))));
    gestures.map(|(key, gesture)| (key, Command::Gesture(gesture))).chain(digits).collect()
}

/// Sends the first command that each pressed key has.
pub(super) fn take_keys(
    ui: &Ui,
    desk: &mut Desk,
    keys: &[(Key, Command)],
    [undo, redo]: [Command; 2],
) {
    // Several keys may come in one frame, and their order matters.
    let events = ui.input(|input| input.events.clone());
    for event in events.into_iter().filter(|_| desk.has_keys).collect::<Vec<_>>() {
        let Event::Key { key, pressed: true, modifiers, .. } = event else { continue };
        let command = match (key, modifiers.command, modifiers.shift) {
            (Key::Z, true, false) => Some(undo.clone()),
            (Key::Z | Key::Y, true, _) => Some(redo.clone()),
            (_, true, _) => None,
            _ => keys.iter().find(|(other, _)| *other == key).map(|(_, command)| command.clone()),
        };
        if let Some(command) = command {
            ui.input_mut(|input| input.consume_key(modifiers, key));
            desk.pointing.is_resting = true;
            desk.send(command);
        }
    }
}

pub(super) fn strip(ui: &mut Ui, desk: &mut Desk, hand: &Hand) {
    let frame = Frame::new().inner_margin(Margin { left: 14, right: 14, top: 0, bottom: 10 });
    Panel::bottom("hand")
        .frame(frame)
        .show_separator_line(false)
        .show(ui, |ui| fill(ui, desk, hand));
}

fn fill(ui: &mut Ui, desk: &mut Desk, hand: &Hand) {
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 9.0;
        let editor = TextEdit::singleline(&mut desk.typed_move)
            .hint_text("Type a move")
            .margin(egui::vec2(8.0, 6.0));
        let field = ui.add_sized([104.0, 30.0], editor).accessible_name("Type a move");
        if field.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && !desk.typed_move.is_empty()
        {
            let text = std::mem::take(&mut desk.typed_move);
            desk.send(Command::Move(text));
            field.request_focus();
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (gesture, label) in hand.actions.iter().rev() {
                if ui
                    .button(label)
                    .on_hover_text(format!("Key: {}", key_of(*gesture).name()))
                    .clicked()
                {
                    desk.send(Command::Gesture(*gesture));
                }
            }
        });
    });
}
