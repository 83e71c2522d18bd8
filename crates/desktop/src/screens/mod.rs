//! A module for each screen.

mod game;
mod hand;
mod home;
mod moves;
mod new_game;
mod picture;
mod shelves;
mod study;
mod subjects;

use eframe::egui::{Frame, Panel, Ui};
use starboard_table::View;
use starboard_table::view::{Notice, Screen};

use crate::app::Desk;

pub(crate) fn paint(ui: &mut Ui, desk: &mut Desk, view: &View) {
    match &view.screen {
        Screen::Home(latest) => home::paint(ui, desk, latest.as_deref()),
        Screen::NewGame(form) => new_game::paint(ui, desk, form),
        Screen::Continue(page) => shelves::unfinished(ui, desk, page),
        Screen::Analyses(page) => shelves::analyses(ui, desk, page),
        Screen::Game(shown) => game::paint(ui, desk, shown),
        Screen::Stats(stats) => shelves::stats(ui, desk, stats),
        Screen::Replay(replay) => moves::replay(ui, desk, replay),
        Screen::Subjects(all) => subjects::paint(ui, desk, all),
        Screen::Study(shown) => study::paint(ui, desk, shown),
        Screen::Log(events) => shelves::log(ui, events),
        Screen::Picture(shown) => picture::paint(ui, desk, shown),
    }
}

/// What a screen has for the status line.
pub(crate) fn remark(view: &View) -> Option<Notice> {
    match &view.screen {
        Screen::Game(game) => game.remark(),
        Screen::Study(study) => study.hand.remark(),
        Screen::Picture(picture) => picture.remark.clone(),
        _ => None,
    }
}

/// The panel beside a board or a picture.
fn side_panel(ui: &mut Ui, desk: &mut Desk, width: f32, fill: impl FnOnce(&mut Ui, &mut Desk)) {
    let frame = Frame::new().fill(desk.colours.panel).inner_margin(14);
    Panel::right("side")
        .frame(frame)
        .resizable(false)
        .exact_size(width)
        .show(ui, |ui| fill(ui, desk));
}

/// The room that the panels leave, less a margin.
fn middle(ui: &mut Ui, fill: impl FnOnce(&mut Ui)) {
    eframe::egui::CentralPanel::default().frame(Frame::new().inner_margin(14)).show(ui, fill);
}
