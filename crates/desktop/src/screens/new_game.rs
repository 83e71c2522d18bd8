use eframe::egui::{Key, Modifiers, ScrollArea, Sense, Ui};
use starboard_table::view::Form;
use starboard_table::{Command, Field};

use super::{middle, side_panel};
use crate::app::Desk;
use crate::{board, fields, widgets};

pub(super) fn paint(ui: &mut Ui, desk: &mut Desk, form: &Form) {
    side_panel(ui, desk, 400.0, |ui, desk| {
        ScrollArea::vertical().max_height(ui.available_height() - 48.0).show(ui, |ui| {
            for row in &form.rows {
                if let Field::Player(_) = row.field {
                    ui.separator();
                }
                fields::row(ui, desk, row, (&row.label, 104.0));
            }
            ui.small("A time is minutes or M:SS; 5+3 adds 3 seconds a move.");
        });
        let is_valid = form.rows.iter().all(|row| row.error.is_none());
        let start = vec![(widgets::primary("Start", desk.colours), is_valid)];
        if widgets::button_row(ui, start).is_some() || desk.pressed(ui, Modifiers::NONE, Key::Enter)
        {
            desk.send(Command::Ready);
        }
    });
    middle(ui, |ui| _ = board::show(ui, desk, &form.board, Sense::hover()));
}
