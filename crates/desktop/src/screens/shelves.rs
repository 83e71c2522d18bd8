//! The screens that show what the library holds.

use eframe::egui::accesskit::Role;
use eframe::egui::{
    self, Align, Align2, Button, FontId, Grid, Layout, Rect, RichText, ScrollArea, Sense, Stroke,
    Ui, WidgetInfo, vec2,
};
use starboard_table::view::{Card, Logged, Page, Stats, Tally};
use starboard_table::{Command, GameKey, Place};

use super::middle;
use crate::app::Desk;
use crate::files::Errand;
use crate::widgets;

const ACROSS: usize = 5;
const MOST_ROWS: usize = 20;

pub(super) fn page(ui: &mut Ui, fill: impl FnOnce(&mut Ui)) {
    middle(ui, |ui| {
        _ = ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| widgets::column(ui, 1000.0, fill))
    });
}

pub(super) fn unfinished(ui: &mut Ui, desk: &mut Desk, games: &Page) {
    page(ui, |ui| {
        pager(ui, desk, "Pick a game to go on with", games);
        cards(ui, desk, &games.cards, Command::Continue);
    });
}

pub(super) fn analyses(ui: &mut Ui, desk: &mut Desk, boards: &Page) {
    page(ui, |ui| {
        pager(ui, desk, "Pick an analysis to open", boards);
        cards(ui, desk, &boards.cards, Command::open_analysis);
    });
}

pub(super) fn stats(ui: &mut Ui, desk: &mut Desk, stats: &Stats) {
    page(ui, |ui| {
        desk.colours.card().show(ui, |ui| ui.horizontal_top(|ui| summary(ui, desk, stats)));
        ui.add_space(4.0);
        pager(ui, desk, "Saved games", &stats.saved);
        cards(ui, desk, &stats.saved.cards, Command::Replay);
        if !stats.this_run.is_empty() {
            ui.heading("This run");
            cards(ui, desk, &stats.this_run, Command::Replay);
        }
        ui.add_space(4.0);
        tallies(ui, desk, stats);
        stats.imported.iter().for_each(|record| _ = ui.weak(record));
    });
}

fn summary(ui: &mut Ui, desk: &mut Desk, stats: &Stats) {
    let Tally { played, won, drawn, lost, win_percent } = stats.overall;
    ui.vertical(|ui| {
        ui.set_width(250.0);
        ui.weak("Win percentage against engines");
        ui.label(
            RichText::new(format!("{win_percent:.1}%")).size(44.0).color(desk.colours.highlight),
        );
        ui.label(format!("{played} played: {won} won, {drawn} drawn, {lost} lost"));
        match widgets::button_row(
            ui,
            ["Import", "Export", "Log"].map(|label| (Button::new(label), true)).into(),
        ) {
            Some(0) => desk.ask_for_file(Errand::Import),
            Some(1) => desk.ask_for_file(Errand::Export),
            Some(_) => desk.send(Command::Show(Place::Log)),
            None => {}
        }
    });
    chart(ui, desk, &stats.trend);
}

fn chart(ui: &mut Ui, desk: &Desk, trend: &[f64]) {
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 146.0), Sense::hover());
    let caption = match trend.len() {
        0 => "A chart appears after your first game against an engine".into(),
        count => {
            format!("Over your last {}", starboard_game::internal::counted(count as u64, "game"))
        }
    };
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &caption));
    let (plot, painter, colours) = (
        Rect::from_min_max(area.min + vec2(56.0, 8.0), area.max - vec2(6.0, 24.0)),
        ui.painter(),
        desk.colours,
    );
    let (font, at) = (FontId::proportional(13.0), |along: f32, percent: f32| {
        plot.lerp_inside(vec2(along, 1.0 - percent / 100.0))
    });
    for percent in [0.0, 50.0, 100.0] {
        painter.line_segment([at(0.0, percent), at(1.0, percent)], Stroke::new(1.0, colours.edge));
        painter.text(
            at(0.0, percent) - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            format!("{percent}%"),
            font.clone(),
            colours.faint,
        );
    }
    painter.text(
        egui::pos2(plot.center().x, area.bottom()),
        Align2::CENTER_BOTTOM,
        caption,
        font,
        colours.faint,
    );
    let points = trend.iter().enumerate().map(|(index, &percent)| {
        at(index as f32 / (trend.len().max(2) - 1) as f32, percent as f32)
    });
    let points: Vec<_> = points.collect();
    points.last().map(|&last| painter.circle_filled(last, 4.0, colours.highlight));
    painter.line(points, Stroke::new(2.0, colours.highlight));
}

fn tallies(ui: &mut Ui, desk: &Desk, stats: &Stats) {
    for (heading, groups) in stats.groups.iter().filter(|(_, groups)| !groups.is_empty()) {
        desk.colours.card().show(ui, |ui| {
            let width = ui.available_width() / 6.0 - 7.0;
            Grid::new(heading).min_col_width(width).max_col_width(width).min_row_height(20.0).show(
                ui,
                |ui| {
                    [heading, "Played", "Won", "Drawn", "Lost", "Win %"]
                        .into_iter()
                        .for_each(|title| _ = ui.weak(title));
                    ui.end_row();
                    for group in groups.iter().take(MOST_ROWS) {
                        let Tally { played, won, drawn, lost, win_percent } = group.tally;
                        ui.label(&group.name);
                        [played, won, drawn, lost]
                            .into_iter()
                            .for_each(|count| _ = ui.label(count.to_string()));
                        ui.label(format!("{win_percent:.1}"));
                        ui.end_row();
                    }
                },
            );
        });
    }
}

fn pager(ui: &mut Ui, desk: &mut Desk, heading: &str, page: &Page) {
    ui.horizontal(|ui| {
        ui.heading(heading);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if page.has_older {
                desk.button(ui, "Older", Command::Page(page.number + 1));
            }
            if let Some(number) = page.number.checked_sub(1) {
                desk.button(ui, "Newer", Command::Page(number));
            }
        });
    });
}

fn cards(ui: &mut Ui, desk: &mut Desk, cards: &[Card], open: fn(GameKey) -> Command) {
    if cards.is_empty() {
        ui.weak("There is no game here yet.");
    }
    let width = (ui.available_width() + 8.0) / ACROSS as f32 - 8.0;
    for row in cards.chunks(ACROSS) {
        ui.horizontal(|ui| {
            for card in row {
                let tile = desk.tile(
                    ui,
                    vec2(width, 0.8 * width + 66.0),
                    &card.board,
                    &[&card.pairing, &card.standing, &card.date],
                );
                let tile = tile.on_hover_text(format!("{}: {}", card.title, card.standing));
                if tile.clicked() {
                    desk.send(open(card.key));
                }
                let GameKey::Stored(id) = card.key else { continue };
                let corner =
                    Rect::from_min_size(tile.rect.right_top() + vec2(-26.0, 2.0), vec2(24.0, 24.0));
                let cross =
                    Button::new(RichText::new("×").weak()).small().frame_when_inactive(false);
                let mut over = ui.new_child(egui::UiBuilder::new().max_rect(corner));
                over.spacing_mut().button_padding.x = 0.0;
                if over
                    .put(corner, cross)
                    .accessible_name(format!("Delete game {id}"))
                    .on_hover_text("Delete")
                    .clicked()
                {
                    desk.send(Command::AskFirst(Box::new(Command::Delete(id))));
                }
            }
        });
    }
}

pub(super) fn log(ui: &mut Ui, events: &[Logged]) {
    middle(ui, |ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (22.0, 2.0);
        if events.is_empty() {
            ui.weak("Nothing has happened yet.");
        }
        ScrollArea::both().auto_shrink(false).stick_to_bottom(true).show_rows(
            ui,
            22.0,
            events.len(),
            |ui, rows| {
                for Logged { time, text } in &events[rows] {
                    ui.horizontal(|ui| {
                        (ui.label(RichText::new(time).monospace().weak()), ui.label(text))
                    });
                }
            },
        );
    });
}
