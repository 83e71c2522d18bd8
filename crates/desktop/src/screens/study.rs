//! A board to study on, with what is said about it.

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Align2, Button, FontId, Frame, Key, Label, Panel, ProgressBar, RichText, ScrollArea, Sense,
    Shape, Stroke, Ui, WidgetInfo, pos2, vec2,
};
use starboard_table::view::{Graph, Line, Saving, Study, Tone, Tree};
use starboard_table::{Command, Deed, Gesture, Seek};

use super::moves::STEPS;
use super::{game, hand, middle, side_panel};
use crate::app::Desk;
use crate::files::Errand;
use crate::look::ROUNDING;
use crate::{board, widgets};

const DEEDS_ACROSS: usize = 3;
/// A larger tree shows this many strands on each side of the move on show.
const MOST_STRANDS: usize = 200;

pub(super) fn paint(ui: &mut Ui, desk: &mut Desk, study: &Study) {
    take_keys(ui, desk, study);
    let width = (ui.available_width() * 0.36).clamp(330.0, 420.0);
    side_panel(ui, desk, width, |ui, desk| {
        widgets::announce(ui, RichText::new(&study.headline).size(18.0));
        match &study.tree {
            Some(tree) => analysis(ui, desk, study, tree),
            None => exercise(ui, desk, study),
        }
    });
    hand::strip(ui, desk, &study.hand);
    if let Some(shown) = &study.graph {
        let frame = Frame::new().inner_margin(eframe::egui::Margin {
            left: 14,
            right: 14,
            top: 0,
            bottom: 8,
        });
        Panel::bottom("graph")
            .frame(frame)
            .show_separator_line(false)
            .show(ui, |ui| graph(ui, desk, shown));
    }
    middle(ui, |ui| board::play(ui, desk, &study.board, study.awaits_person));
}

fn take_keys(ui: &Ui, desk: &mut Desk, study: &Study) {
    let confirm = match study.deeds.first() {
        Some(&deed) if leads_on(deed) && !study.awaits_person => Command::Do(deed),
        _ => Command::Gesture(Gesture::Drop),
    };
    let mut keys = vec![(Key::Enter, confirm.clone()), (Key::Space, confirm)];
    if study.steps() {
        keys.extend(STEPS.map(|(_, key, to)| (key, Command::Seek(to))));
        keys.extend(
            [Key::ArrowUp, Key::ArrowDown].map(|key| (key, Command::Seek(Seek::Variation))),
        );
    }
    keys.extend(study.deeds.iter().filter_map(|&deed| {
        Some((Key::from_name(&deed.label().1.to_string())?, Command::Do(deed)))
    }));
    keys.extend(hand::keys(&study.hand));
    let undo = if study.tree.is_some() {
        Command::Seek(Seek::Previous)
    } else {
        Command::Do(Deed::TakeBack)
    };
    hand::take_keys(ui, desk, &keys, [undo, Command::Seek(Seek::Next)]);
}

/// Whether it is what is most likely wanted, when it comes first.
fn leads_on(deed: Deed) -> bool {
    matches!(deed, Deed::Next | Deed::PlayOn | Deed::Done | Deed::Review | Deed::NextMistake)
}

fn deeds(ui: &mut Ui, desk: &mut Desk, all: &[Deed]) {
    let across = if all.len() == DEEDS_ACROSS + 1 { 2 } else { DEEDS_ACROSS };
    for row in all.chunks(across) {
        let button = |&deed: &Deed| match leads_on(deed) && deed == all[0] {
            true => (widgets::primary(deed.label().0, desk.colours), true),
            false => (Button::new(deed.label().0), true),
        };
        if let Some(index) = widgets::button_row(ui, row.iter().map(button).collect()) {
            desk.send(Command::Do(row[index]));
        }
    }
}

fn remarks(ui: &mut Ui, desk: &Desk, study: &Study, size: f32) {
    for remark in &study.remarks {
        let size = if remark.tone == Tone::Faint { size - 1.5 } else { size };
        widgets::announce(
            ui,
            RichText::new(&remark.text).size(size).color(desk.colours.of_tone(remark.tone)),
        );
    }
}

fn exercise(ui: &mut Ui, desk: &mut Desk, study: &Study) {
    ui.scope(|ui| {
        ui.set_min_height(170.0);
        remarks(ui, desk, study, 16.0);
    });
    deeds(ui, desk, &study.deeds);
    if study.saving == Some(Saving::Sheet) {
        Panel::bottom("files").frame(Frame::new()).show_separator_line(false).show(ui, |ui| {
            if widgets::button_row(ui, vec![(Button::new("Save a sheet to print"), true)]).is_some()
            {
                desk.ask_for_file(Errand::Sheet);
            }
        });
    }
}

fn analysis(ui: &mut Ui, desk: &mut Desk, study: &Study, tree: &Tree) {
    ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
    ui.scope(|ui| {
        ui.set_min_height(70.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        study.lines.iter().for_each(|shown| line(ui, desk, shown));
        if let Some([done, all]) = study.progress {
            ui.add(
                ProgressBar::new(done as f32 / all as f32)
                    .text(format!("Reviewing: {done} of {all}")),
            );
        }
    });
    Panel::bottom("controls").frame(Frame::new()).show_separator_line(false).show(ui, |ui| {
        desk.commands(ui, STEPS.map(|(label, _, to)| (label, Command::Seek(to), true)));
        deeds(ui, desk, &study.deeds);
        game::files(ui, desk, &study.board, (Errand::Analysis, true));
    });
    if study.graph.is_some() || !study.remarks.is_empty() {
        ui.separator();
        let height = (ui.available_height() * 0.62).min(160.0);
        let area = ScrollArea::vertical()
            .id_salt("remarks")
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .max_height(height);
        area.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            remarks(ui, desk, study, 14.5);
        });
    }
    ui.separator();
    let area = ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .max_height(ui.available_height() - 6.0);
    area.show(ui, |ui| moves(ui, desk, tree));
}

/// A proof is on a solid button, and an estimate on a hollow one.
fn line(ui: &mut Ui, desk: &mut Desk, line: &Line) {
    ui.spacing_mut().interact_size.y = 22.0;
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = vec2(4.0, 1.0);
        let (text, colours) = (RichText::new(&line.worth).size(13.5), desk.colours);
        let button = match line.is_exact {
            true => Button::new(text).fill(colours.edge),
            false => Button::new(text.italics())
                .fill(colours.panel)
                .stroke(Stroke::new(1.0, colours.edge)),
        };
        let name = format!("{} {}", line.moves[0], line.worth);
        if ui.add_sized([92.0, 22.0], button).accessible_name(name).clicked() {
            desk.send(Command::Move(line.moves[0].clone()));
        }
        ui.label(&line.moves[0]);
        ui.add(Label::new(RichText::new(line.moves[1..].join(" ")).weak().size(13.5)).truncate());
    });
}

fn moves(ui: &mut Ui, desk: &mut Desk, tree: &Tree) {
    let spacing = ui.spacing_mut();
    (spacing.item_spacing, spacing.interact_size.y, spacing.button_padding) =
        (vec2(2.0, 1.0), 22.0, vec2(5.0, 1.0));
    tree.opening.into_iter().for_each(|name| _ = ui.weak(name));
    let first = tree.current_strand().saturating_sub(MOST_STRANDS);
    let shown = &tree.strands[first..tree.strands.len().min(first + 2 * MOST_STRANDS)];
    // The main line runs on from round to round.
    for strands in shown.chunk_by(|a, b| a.depth + b.depth == 0) {
        let (depth, size) = (strands[0].depth, if strands[0].depth == 0 { 15.0 } else { 13.5 });
        ui.horizontal_wrapped(|ui| {
            ui.add_space(16.0 * depth.min(8) as f32);
            for token in strands.iter().flat_map(|strand| &strand.tokens) {
                let is_current = token.node == tree.current;
                let tone =
                    if depth > 0 && token.tone == Tone::Plain { Tone::Faint } else { token.tone };
                let text = RichText::new(&token.text).size(size);
                let text = if is_current { text } else { text.color(desk.colours.of_tone(tone)) };
                let button = match &token.number {
                    Some(number) => Button::selectable(
                        is_current,
                        (RichText::new(number).size(12.0).weak(), text),
                    ),
                    None => Button::selectable(is_current, text),
                };
                let button = ui.add(button.wrap_mode(eframe::egui::TextWrapMode::Extend));
                if is_current && std::mem::replace(&mut desk.scrolled_to, token.node) != token.node
                {
                    button.scroll_to_me(Some(eframe::egui::Align::Center));
                }
                if button.clicked() {
                    desk.send(Command::Seek(Seek::Node(token.node)));
                }
            }
        });
    }
}

fn graph(ui: &mut Ui, desk: &mut Desk, graph: &Graph) {
    let height = (ui.ctx().content_rect().height() / 8.0).clamp(64.0, 120.0);
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The chances, move by move"));
    let (painter, colours, last) = (ui.painter(), desk.colours, graph.points.len().max(2) - 1);
    let plot = area.shrink2(vec2(8.0, 7.0)).with_min_x(area.left() + 54.0);
    let at = |ply: usize| {
        plot.lerp_inside(vec2(ply as f32 / last as f32, (1.0 - graph.points[ply].0) / 2.0))
    };
    painter.rect_filled(area, ROUNDING, colours.panel);
    for (name, corner, anchor) in [
        (graph.poles[0], area.left_top() + vec2(7.0, 4.0), Align2::LEFT_TOP),
        (graph.poles[1], area.left_bottom() + vec2(7.0, -4.0), Align2::LEFT_BOTTOM),
    ] {
        painter.text(corner, anchor, name, FontId::proportional(12.5), colours.faint);
    }
    painter.hline(plot.x_range(), plot.center().y, Stroke::new(1.0, colours.edge));
    if let Some(ply) = graph.turning_point {
        let ends = [plot.top(), plot.bottom()].map(|y| pos2(at(ply).x, y));
        painter.extend(Shape::dashed_line(&ends, Stroke::new(1.0, colours.wrong), 3.0, 3.0));
    }
    graph.current.into_iter().for_each(|ply| {
        _ = painter.vline(at(ply).x, area.y_range(), Stroke::new(1.5, colours.ink))
    });
    painter.line((0..graph.points.len()).map(at).collect(), Stroke::new(2.0, colours.highlight));
    for (ply, &(_, tone)) in
        graph.points.iter().enumerate().filter(|(_, point)| point.1 != Tone::Plain)
    {
        painter.circle_filled(
            at(ply),
            if tone == Tone::Bad { 4.5 } else { 3.0 },
            colours.of_tone(tone),
        );
    }
    if let Some(pointer) = response.interact_pointer_pos() {
        let ply = (((pointer.x - plot.left()) / plot.width()).clamp(0.0, 1.0) * last as f32).round()
            as usize;
        if graph.current != Some(ply) {
            desk.send(Command::Seek(Seek::Ply(ply)));
        }
    }
}
