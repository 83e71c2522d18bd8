use std::time::Duration;

use eframe::egui::{
    self, Align, Button, Event, Frame, Key, Label, Layout, Margin, Modifiers, Panel, RichText,
    ScrollArea, Stroke, Ui,
};
use starboard_catalog::clock_face;
use starboard_table::view::{Board, Game, Player, Stage};
use starboard_table::{Command, Deed, Gesture, Place};

use super::{hand, middle, moves, side_panel};
use crate::app::Desk;
use crate::dialogs::Dialog;
use crate::files::Errand;
use crate::look::ROUNDING;
use crate::{board, widgets};

const SHORT_OF_TIME: Duration = Duration::from_secs(10);

pub(super) fn paint(ui: &mut Ui, desk: &mut Desk, game: &Game) {
    if game.stage == Stage::ReadyToStart && game.seats.iter().all(|seat| seat.clock.is_none()) {
        desk.send(Command::Begin);
    }
    take_keys(ui, desk, game);
    side_panel(ui, desk, 310.0, |ui, desk| {
        ui.scope(|ui| {
            ui.set_min_height(44.0);
            widgets::announce(ui, RichText::new(game.heading()).size(18.0));
        });
        game.seats.iter().for_each(|player| seat(ui, desk, player));
        controls(ui, desk, game);
        Panel::bottom("files")
            .frame(Frame::new())
            .show_separator_line(false)
            .show(ui, |ui| files(ui, desk, &game.board, (Errand::Save, true)));
        history(ui, desk, game);
    });
    hand::strip(ui, desk, &game.hand);
    middle(ui, |ui| board::play(ui, desk, &game.board, game.awaits_person));
}

fn take_keys(ui: &Ui, desk: &mut Desk, game: &Game) {
    let (confirm, pause) = match game.stage {
        Stage::Running => (Command::Gesture(Gesture::Drop), Command::Pause),
        Stage::Over => (Command::Keep(true), Command::Pause),
        Stage::PutAway => (Command::PlayAgain, Command::Pause),
        _ => (Command::Begin, Command::Begin),
    };
    let mut keys = vec![
        (Key::Enter, confirm.clone()),
        (Key::Space, confirm),
        (Key::H, Command::Hint),
        (Key::P, pause),
        (Key::V, Command::Do(Deed::Review)),
    ];
    keys.extend(hand::keys(&game.hand));
    keys.push((Key::Escape, Command::Refresh));
    hand::take_keys(ui, desk, &keys, [Command::Undo, Command::Redo]);
}

fn seat(ui: &mut Ui, desk: &Desk, player: &Player) {
    let colours = desk.colours;
    let edge = Stroke::new(1.5, if player.is_to_move { colours.highlight } else { colours.raised });
    let frame = Frame::new()
        .fill(colours.page)
        .stroke(edge)
        .corner_radius(ROUNDING)
        .inner_margin(Margin::symmetric(10, 1));
    frame.show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some(left) = player.clock {
                    let ink = if left < SHORT_OF_TIME { colours.wrong } else { colours.ink };
                    ui.label(RichText::new(clock_face(left)).monospace().size(19.0).color(ink));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let (mark, _) =
                        ui.allocate_exact_size(egui::vec2(7.0, 10.0), egui::Sense::hover());
                    if player.is_to_move {
                        let corners =
                            vec![mark.left_top(), mark.right_center(), mark.left_bottom()];
                        ui.painter().add(egui::Shape::convex_polygon(
                            corners,
                            colours.ink,
                            Stroke::NONE,
                        ));
                    }
                    ui.weak(player.colour);
                    let name =
                        ui.add(Label::new(player.name.as_deref().unwrap_or("Person")).truncate());
                    if let Some(stock) = &player.stock {
                        name.on_hover_text(format!("Has {stock}. {}", player.placed.join(" ")));
                    }
                });
            });
        });
    });
}

fn controls(ui: &mut Ui, desk: &mut Desk, game: &Game) {
    let colours = desk.colours;
    let mut offer = |ui: &mut Ui, [first, second]: [(&str, Command); 2]| {
        let buttons =
            vec![(widgets::primary(first.0, colours), true), (Button::new(second.0), true)];
        widgets::button_row(ui, buttons)
            .into_iter()
            .for_each(|index| desk.send([&first, &second][index].1.clone()));
    };
    let another = ("New game", Command::Show(Place::NewGame));
    match game.stage {
        Stage::Running => {
            let resign = Command::AskFirst(Box::new(Command::Resign));
            desk.commands(
                ui,
                [
                    ("Hint", Command::Hint, game.awaits_person),
                    ("Pause", Command::Pause, true),
                    ("Resign", resign, true),
                ],
            );
        }
        Stage::Over => {
            ui.label("Save this game?");
            offer(ui, [("Save it", Command::Keep(true)), ("Don't save", Command::Keep(false))]);
        }
        Stage::PutAway => offer(ui, [("Rematch", Command::PlayAgain), another]),
        Stage::Paused => offer(ui, [("Resume", Command::Begin), another]),
        Stage::Initializing | Stage::ReadyToStart => {
            offer(ui, [("Start the clocks", Command::Begin), another])
        }
    }
    let undo = ("Undo", Command::Undo, game.can_undo);
    match game.stage {
        Stage::Over | Stage::PutAway => {
            desk.commands(ui, [("Review", Command::Do(Deed::Review), true), undo])
        }
        _ => desk.commands(ui, [undo, ("Redo", Command::Redo, game.can_redo)]),
    }
}

/// Saving, loading and the clipboard.
pub(super) fn files(
    ui: &mut Ui,
    desk: &mut Desk,
    board: &Board,
    (saving, can_open): (Errand, bool),
) {
    let labels = ["Save", "Picture", "Copy", "Load", "Paste"];
    let buttons = labels[..if can_open { 5 } else { 3 }]
        .iter()
        .map(|label| (Button::new(RichText::new(*label).size(13.5)), true));
    let is_copied = desk.has_keys && ui.input(|input| input.events.contains(&Event::Copy));
    let by_key =
        desk.pressed(ui, Modifiers::COMMAND, Key::S).then_some(0).or(is_copied.then_some(2));
    ui.spacing_mut().item_spacing.x = 5.0;
    match widgets::button_row(ui, buttons.collect()).or(by_key) {
        Some(0) => desk.ask_for_file(saving),
        Some(1) => desk.ask_for_file(Errand::Picture),
        Some(2) => {
            ui.ctx().copy_text(board.position().full_fen());
            desk.aside = Some("The position is copied.");
        }
        Some(3) => desk.ask_for_file(Errand::Load),
        Some(_) => desk.dialog = Some(Dialog::Paste(String::new())),
        None => {}
    }
}

fn history(ui: &mut Ui, desk: &mut Desk, game: &Game) {
    ui.horizontal(|ui| {
        ui.selectable_value(&mut desk.shows_events, false, "Moves");
        ui.selectable_value(&mut desk.shows_events, true, "Events");
        if desk.shows_events {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                desk.button(ui, "Whole log", Command::Show(Place::Log))
            });
        } else if let Some(name) = game.opening {
            ui.add(Label::new(RichText::new(name).weak()).truncate());
        }
    });
    let area = ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .max_height(ui.available_height() - 8.0)
        .stick_to_bottom(true);
    area.id_salt(desk.shows_events).show(ui, |ui| match desk.shows_events {
        true => game.recent.iter().for_each(|event| _ = ui.small(event)),
        false => moves::list(ui, desk, &game.moves, None),
    });
}
