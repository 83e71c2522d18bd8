//! The rows of a form.

use eframe::egui::{Align, ComboBox, Label, Layout, RichText, TextEdit, Ui, vec2};
use starboard_table::view::{Input, Row};
use starboard_table::{Aspect, Command, Field};

use crate::app::Desk;
use crate::files::Errand;

/// A row as `label` and its input, with any error below that.
pub(crate) fn row(ui: &mut Ui, desk: &mut Desk, row: &Row, (label, width): (&str, f32)) {
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(vec2(width, 30.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(vec2(width, 30.0));
            ui.weak(label);
        });
        ui.vertical(|ui| {
            ui.horizontal(|ui| input(ui, desk, row));
            let error = row.error.as_ref().map(|text| (text, desk.colours.wrong));
            if let Some((text, ink)) =
                error.or(row.warning.as_ref().map(|text| (text, desk.colours.wary)))
            {
                ui.add(Label::new(RichText::new(text).small().color(ink)).wrap());
            }
        });
    });
}

fn input(ui: &mut Ui, desk: &mut Desk, row: &Row) {
    match &row.input {
        Input::Choice { options, chosen } => {
            let mut picked = *chosen;
            let list = ComboBox::from_id_salt(row.field).width(ui.available_width()).truncate();
            list.show_index(ui, &mut picked, options.len(), |index| &options[index])
                .accessible_name(&row.label);
            if picked != *chosen {
                desk.send(Command::Choose(row.field, picked));
            }
        }
        Input::Text { text, placeholder, earlier } => {
            let helper = match row.field {
                Field::Name(_) if !earlier.is_empty() => "Pick",
                Field::Picture(Aspect::Seed) => "Shuffle",
                Field::Picture(Aspect::Folder) => "Choose…",
                Field::Picture(Aspect::Sprites) => "Add…",
                _ => "",
            };
            let spare =
                if helper.is_empty() { 0.0 } else { 42.0 + 8.0 * helper.chars().count() as f32 };
            let mut typed = text.clone();
            let editor = TextEdit::singleline(&mut typed)
                .id_salt(row.field)
                .hint_text(placeholder)
                .margin(vec2(8.0, 6.0));
            if ui
                .add_sized([ui.available_width() - spare, 30.0], editor)
                .accessible_name(&row.label)
                .changed()
            {
                desk.send(Command::Type(row.field, typed));
            }
            match row.field {
                _ if helper.is_empty() => {}
                Field::Name(seat) => {
                    let menu = ui.menu_button(helper, |ui| {
                        earlier.iter().take(15).for_each(|name| {
                            desk.button(ui, name, Command::PickPlayer(seat, name.clone()))
                        });
                    });
                    menu.response.accessible_name(format!("Pick {}", row.label));
                }
                _ if !ui
                    .add_sized(ui.available_size(), eframe::egui::Button::new(helper))
                    .clicked() => {}
                Field::Picture(Aspect::Folder) => desk.chooser.open(ui.ctx(), Errand::Folder),
                Field::Picture(Aspect::Sprites) => desk.chooser.open(ui.ctx(), Errand::Sprite),
                _ => desk.send(Command::Shuffle),
            }
        }
    }
}
