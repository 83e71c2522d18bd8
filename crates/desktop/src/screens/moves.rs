//! A list of moves, and the replay that steps through one.

use eframe::egui::{
    Button, Frame, Key, Label, Modifiers, Panel, RichText, ScrollArea, Sense, Ui, vec2,
};
use starboard_app::view::{Action, Group, Played, Replay};
use starboard_app::{Command, Seek, View};
use starboard_catalog::AnyPosition;
use starboard_game::{Game, Seat};

use super::{game, middle, side_panel};
use crate::app::UiState;
use crate::{board, widgets};

/// A longer game shows this many rounds at a time.
const MOST_ROUNDS: usize = 300;
/// The width of the column of numbers, and the height of a round.
const NUMBERS: f32 = 36.0;
const LINE: f32 = 24.0;
/// The keys of the four actions in [`Group::Steps`].
const STEP_KEYS: [Key; 4] = [Key::Home, Key::ArrowLeft, Key::ArrowRight, Key::End];

/// Each key that steps through moves, with its action.
pub(super) fn step_keys(view: &View) -> impl Iterator<Item = (Key, &Action)> {
    STEP_KEYS.into_iter().zip(view.actions_in(Group::Steps))
}

/// Lists the moves of a game at `position`, in a column for each colour. Each is a button that goes
/// there, and the one at ply `shown` is marked.
pub(super) fn list(
    ui: &mut Ui,
    state: &mut UiState,
    position: &AnyPosition,
    moves: &[Played],
    shown: usize,
) {
    let Some(focus) = moves.get(shown.saturating_sub(1)).map(|played| played.round) else { return };
    let mut turns = Played::turns(moves);
    turns.retain(|turn| turn[0].1.round.abs_diff(focus) < MOST_ROUNDS);
    let width = (ui.available_width() - NUMBERS - 8.0) / f32::from(position.seats());
    ui.scope(|ui| {
        let spacing = ui.spacing_mut();
        spacing.item_spacing = vec2(0.0, 1.0);
        spacing.interact_size.y = LINE;
        spacing.button_padding = vec2(6.0, 2.0);
        row(ui, "", position, width, |ui, seat| {
            ui.add_space(6.0);
            ui.label(RichText::new(position.seat_name(seat)).small().weak());
        });
        for round in turns.chunk_by(|one, next| one[0].1.round == next[0].1.round) {
            row(ui, &format!("{}.", round[0][0].1.round), position, width, |ui, seat| {
                let own = round.iter().flatten().filter(|(_, played)| played.seat == seat);
                for &(ply, played) in own {
                    let button = ui.add(Button::selectable(shown == ply, &played.text));
                    if shown == ply && std::mem::replace(&mut state.scrolled_to, ply) != ply {
                        button.scroll_to_me(None);
                    }
                    if button.clicked() {
                        state.send(Command::Seek(Seek::Ply(ply)));
                    }
                }
            });
        }
    });
}

/// A round's `number`, and then a cell of `width` for each seat.
fn row(
    ui: &mut Ui,
    number: &str,
    position: &AnyPosition,
    width: f32,
    mut fill: impl FnMut(&mut Ui, Seat),
) {
    ui.horizontal(|ui| {
        ui.add_sized([NUMBERS, LINE], Label::new(RichText::new(number).weak()));
        for seat in Seat::all(position.seats()) {
            ui.horizontal(|ui| {
                ui.set_min_width(width);
                fill(ui, seat);
            });
        }
    });
}

pub(super) fn replay(ui: &mut Ui, state: &mut UiState, view: &View, replay: &Replay) {
    for (key, action) in step_keys(view) {
        if state.pressed(ui, Modifiers::NONE, key) && action.is_enabled {
            state.trigger(ui.ctx(), action);
        }
    }
    side_panel(ui, state, 310.0, |ui, state| {
        ui.label(RichText::new(&replay.card.pairing).size(18.0));
        ui.weak(format!("{}, move {}", replay.card.date, replay.progress()));
        ui.scope(|ui| {
            ui.set_min_height(38.0);
            widgets::announce(ui, RichText::new(&replay.headline));
        });
        for group in [Group::Steps, Group::Main, Group::Secondary] {
            state.buttons(ui, &view.actions_in(group));
        }
        Panel::bottom("files")
            .frame(Frame::new())
            .show_separator_line(false)
            .show(ui, |ui| game::files(ui, state, view));
        if let Some(name) = replay.opening {
            ui.weak(name);
        }
        let area =
            ScrollArea::vertical().auto_shrink(false).max_height(ui.available_height() - 8.0);
        area.show(ui, |ui| list(ui, state, replay.board.position(), &replay.moves, replay.ply));
    });
    middle(ui, |ui| _ = board::show(ui, state, &replay.board, Sense::hover()));
}
