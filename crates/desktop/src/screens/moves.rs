//! A list of moves, and the replay that steps through one.

use eframe::egui::{
    Button, Frame, Key, Label, Modifiers, Panel, RichText, ScrollArea, Sense, Ui, vec2,
};
use starboard_table::view::{Played, Replay};
use starboard_table::{Command, Deed, Seek};

use super::{game, middle, side_panel};
use crate::app::Desk;
use crate::files::Errand;
use crate::{board, widgets};

/// A longer game shows this many rounds at a time.
const MOST_ROUNDS: usize = 300;
pub(super) const STEPS: [(&str, Key, Seek); 4] = [
    ("Start", Key::Home, Seek::Start),
    ("Previous", Key::ArrowLeft, Seek::Previous),
    ("Next", Key::ArrowRight, Seek::Next),
    ("End", Key::End, Seek::End),
];

/// With the moves `shown`, each is a button that goes there.
pub(super) fn list(ui: &mut Ui, desk: &mut Desk, moves: &[Played], shown: Option<usize>) {
    let focus = shown.unwrap_or(moves.len()).checked_sub(1).map_or(0, |last| moves[last].round);
    let spacing = ui.spacing_mut();
    (spacing.item_spacing, spacing.interact_size.y, spacing.button_padding) =
        (vec2(2.0, 1.0), 24.0, vec2(6.0, 2.0));
    let numbered: Vec<_> =
        (1..).zip(moves).filter(|(_, played)| played.round.abs_diff(focus) < MOST_ROUNDS).collect();
    for round in numbered.chunk_by(|a, b| a.1.round == b.1.round) {
        ui.horizontal_wrapped(|ui| {
            ui.add_sized(
                [36.0, 24.0],
                Label::new(RichText::new(format!("{}.", round[0].1.round)).weak()),
            );
            for &(ply, played) in round {
                if shown.is_none() {
                    ui.add_sized([56.0, 24.0], Label::new(&played.text));
                    continue;
                }
                let button = ui
                    .add_sized([56.0, 24.0], Button::selectable(shown == Some(ply), &played.text));
                if shown == Some(ply) && std::mem::replace(&mut desk.scrolled_to, ply) != ply {
                    button.scroll_to_me(None);
                }
                if button.clicked() {
                    desk.send(Command::Seek(Seek::Ply(ply)));
                }
            }
        });
    }
}

pub(super) fn replay(ui: &mut Ui, desk: &mut Desk, replay: &Replay) {
    let (has_earlier, has_later) = (replay.ply > 0, replay.ply < replay.card.plies);
    let steps = STEPS.map(|(label, key, to)| {
        (
            label,
            key,
            to,
            if matches!(to, Seek::Start | Seek::Previous) { has_earlier } else { has_later },
        )
    });
    for (_, key, to, is_possible) in steps {
        if desk.pressed(ui, Modifiers::NONE, key) && is_possible {
            desk.send(Command::Seek(to));
        }
    }
    side_panel(ui, desk, 310.0, |ui, desk| {
        ui.label(RichText::new(&replay.card.pairing).size(18.0));
        ui.weak(format!("{}, move {} of {}", replay.card.date, replay.ply, replay.card.plies));
        ui.scope(|ui| {
            ui.set_min_height(38.0);
            widgets::announce(ui, RichText::new(&replay.headline));
        });
        desk.commands(
            ui,
            steps.map(|(label, _, to, is_possible)| (label, Command::Seek(to), is_possible)),
        );
        if widgets::button_row(
            ui,
            vec![(widgets::primary("Play on from here", desk.colours), true)],
        )
        .is_some()
        {
            desk.send(Command::PlayOn);
        }
        desk.commands(
            ui,
            [Deed::Review, Deed::Analyse].map(|deed| (deed.label().0, Command::Do(deed), true)),
        );
        Panel::bottom("files")
            .frame(Frame::new())
            .show_separator_line(false)
            .show(ui, |ui| game::files(ui, desk, &replay.board, (Errand::Save, false)));
        replay.opening.into_iter().for_each(|name| _ = ui.weak(name));
        let area =
            ScrollArea::vertical().auto_shrink(false).max_height(ui.available_height() - 8.0);
        area.show(ui, |ui| list(ui, desk, &replay.moves, Some(replay.ply)));
    });
    middle(ui, |ui| _ = board::show(ui, desk, &replay.board, Sense::hover()));
}
