use std::sync::Arc;

use eframe::egui::{ColorImage, Image, ScrollArea, TextureOptions, Ui};
use starboard_table::view::Picture;
use starboard_table::{Aspect, Command, Field, Place};

use super::{middle, side_panel};
use crate::app::Desk;
use crate::{fields, widgets};

pub(super) fn paint(ui: &mut Ui, desk: &mut Desk, picture: &Picture) {
    side_panel(ui, desk, 370.0, |ui, desk| {
        ui.horizontal(|ui| {
            for (label, place) in [("Galaxy", Place::Galaxy), ("Scene", Place::Scene)] {
                let is_open = picture.is_galaxy == (place == Place::Galaxy);
                if ui.selectable_label(is_open, label).clicked() && !is_open {
                    desk.send(Command::Show(place));
                }
            }
        });
        ScrollArea::vertical().max_height(ui.available_height() - 48.0).show(ui, |ui| {
            for row in &picture.rows {
                if row.field == Field::Picture(Aspect::Name) {
                    ui.separator();
                }
                fields::row(ui, desk, row, (&row.label, 70.0));
            }
        });
        if widgets::button_row(ui, vec![(widgets::primary("Generate", desk.colours), true)])
            .is_some()
        {
            desk.send(Command::Generate { replace: false });
        }
    });
    let Some(preview) = &picture.preview else { return };
    let known = desk.preview.take().filter(|(known, _)| Arc::ptr_eq(known, preview));
    let (_, texture) = desk.preview.insert(known.unwrap_or_else(|| {
        let mut options =
            TextureOptions::LINEAR.with_mipmap_mode(Some(eframe::egui::TextureFilter::Linear));
        options.magnification =
            if preview.is_pixel_art { TextureOptions::NEAREST } else { options }.magnification;
        let image = ColorImage::from_rgba_unmultiplied(preview.size, &preview.rgba);
        (preview.clone(), ui.ctx().load_texture("preview", image, options))
    }));
    middle(ui, |ui| {
        let image =
            Image::new(&*texture).fit_to_exact_size(ui.available_size()).alt_text("Preview");
        ui.centered_and_justified(|ui| ui.add(image));
    });
}
