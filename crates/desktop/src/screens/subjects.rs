//! The study menu.

use eframe::egui::{Button, Label, RichText, Sense, Ui, vec2};
use starboard_table::view::Subject;

use super::shelves::page;
use crate::app::Desk;
use crate::shapes;

pub(super) fn paint(ui: &mut Ui, desk: &mut Desk, subjects: &[Subject]) {
    page(ui, |ui| {
        ui.columns(subjects.len(), |columns| {
            for (ui, subject) in columns.iter_mut().zip(subjects) {
                desk.colours.card().show(ui, |ui| card(ui, desk, subject));
            }
        });
    });
}

fn card(ui: &mut Ui, desk: &mut Desk, subject: &Subject) {
    let height = (ui.ctx().content_rect().height() - 520.0).clamp(90.0, 240.0);
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    subject.board.iter().for_each(|board| {
        shapes::paint(ui.painter(), &board.shapes(desk.colours.board, true).0, area)
    });
    ui.vertical_centered(|ui| ui.heading(subject.title));
    for offer in &subject.offers {
        ui.horizontal(|ui| {
            let button = ui.add_sized([142.0, 36.0], Button::new(offer.label));
            if button.accessible_name(format!("{}: {}", subject.title, offer.label)).clicked() {
                desk.send(offer.command.clone());
            }
            ui.add(Label::new(RichText::new(&offer.about).weak().size(13.5)).wrap());
        });
    }
}
