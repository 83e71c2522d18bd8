use eframe::egui::{
    Button, Color32, ColorImage, Context, Rect, RichText, TextureHandle, TextureOptions, Ui,
    UiBuilder, ViewportCommand, pos2, vec2,
};
use starboard_catalog::GameKind;
use starboard_pictures::galaxy;
use starboard_table::view::{Board, Card};
use starboard_table::{Command, Place};

use crate::app::Desk;
use crate::files::Errand;
use crate::widgets;

const MENU: [f32; 2] = [330.0, 476.0];

pub(super) fn paint(ui: &mut Ui, desk: &mut Desk, latest: Option<&Card>) {
    let area = ui.max_rect();
    desk.backdrop = desk.backdrop.take().or_else(|| backdrop(ui.ctx(), desk.seed));
    let left = area.left() + (area.width() - 700.0).clamp(100.0, 800.0) / 5.0;
    if let Some(texture) = &desk.backdrop {
        // It is moved aside, so that the menu does not hide its subject.
        let shift = (left - area.left() + MENU[0]) / 2.0;
        let scale =
            ((area.size() + vec2(2.0 * shift, 0.0)) / texture.resolution_vec2()).max_elem().ceil();
        let place = Rect::from_center_size(
            area.center() + vec2(shift, 0.0),
            texture.resolution_vec2() * scale,
        );
        ui.painter_at(area).image(
            texture.id(),
            place,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }
    let place = Rect::from_min_size(pos2(left, area.center().y - MENU[1] / 2.0), MENU.into());
    ui.scope_builder(UiBuilder::new().max_rect(place), |ui| {
        desk.colours
            .card()
            .fill(desk.colours.page.gamma_multiply(0.94))
            .show(ui, |ui| menu(ui, desk, latest));
    });
}

fn menu(ui: &mut Ui, desk: &mut Desk, latest: Option<&Card>) {
    ui.label(RichText::new("Starboard").size(38.0));
    ui.horizontal(|ui| {
        let size = vec2((ui.available_width() - 8.0) / 2.0, 160.0);
        for kind in GameKind::ALL {
            let label = format!("Play {}", kind.title());
            if Board::sample(kind)
                .is_some_and(|board| desk.tile(ui, size, &board, &[&label]).clicked())
            {
                desk.send(Command::QuickStart(kind));
            }
        }
    });
    ui.vertical_centered_justified(|ui| {
        ui.spacing_mut().interact_size.y = 36.0;
        if ui.add(widgets::primary("Start Game", desk.colours)).clicked() {
            desk.send(Command::Show(Place::NewGame));
        }
        let button = ui.add_enabled(latest.is_some(), Button::new("Continue"));
        if latest.is_some_and(|card| {
            button.on_hover_text(format!("Latest: {}, {}", card.title, card.pairing)).clicked()
        }) {
            desk.send(Command::Show(Place::Continue));
        }
        if ui.button("Load").clicked() {
            desk.ask_for_file(Errand::Load);
        }
    });
    desk.commands(
        ui,
        [
            ("Study", Command::Show(Place::Study), true),
            ("Stats", Command::Show(Place::Stats), true),
            ("Pictures", Command::Show(Place::Galaxy), true),
        ],
    );
    if widgets::button_row(ui, vec![(Button::new("Quit"), true)]).is_some() {
        ui.ctx().send_viewport_cmd(ViewportCommand::Close);
    }
}

/// It is small enough to draw within a frame, and is enlarged in whole pixels.
fn backdrop(context: &Context, seed: u64) -> Option<TextureHandle> {
    let mut options = galaxy::Options::new(seed);
    (options.width, options.height, options.pixel) = (560, 260, Some(1));
    let image =
        ColorImage::from_rgba_unmultiplied([560, 260], &galaxy::draw(&options).ok()?.to_rgba());
    Some(context.load_texture("backdrop", image, TextureOptions::NEAREST))
}
