//! The title screen, and the form for a new game.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use starboard_table::view::{Card, Form, Input, Row};
use starboard_table::{Command, Field, Place};

use super::app::{Action, Purpose, Ui};
use super::canvas::{ACCENT, CHOSEN, Canvas, FAINT, STRONG, WARY, WRONG, centred, row};
use super::keys::neighbour;

const NAME: [&str; 3] = [
    "▄▀▀ ▀█▀ ▄▀▄ █▀▄ █▀▄ ▄▀▄ ▄▀▄ █▀▄ █▀▄",
    " ▀▄  █  █▀█ █▀▄ █▀▄ █ █ █▀█ █▀▄ █ █",
    "▀▀   ▀  ▀ ▀ ▀ ▀ ▀▀   ▀  ▀ ▀ ▀ ▀ ▀▀ ",
];

/// The start menu: each item's key, name and action.
pub(super) fn items() -> [(char, &'static str, Action); 6] {
    let show = |place| Action::Send(Command::Show(place));
    [
        ('s', "Start", show(Place::NewGame)),
        ('c', "Continue", show(Place::Continue)),
        ('l', "Load", Action::Prompt(Purpose::Load)),
        ('t', "Stats", show(Place::Stats)),
        ('u', "Study", show(Place::Study)),
        ('q', "Quit", Action::Quit),
    ]
}

pub(super) fn home(
    canvas: &mut Canvas,
    area: Rect,
    latest: Option<&Card>,
    ui: &Ui,
) -> Option<(String, Style)> {
    canvas.scene(area);
    let inside = canvas.panel(area, (36, 11), "");
    for (down, line) in NAME.into_iter().enumerate() {
        canvas.line(row(inside, down), Line::styled(line, ACCENT).centered());
    }
    canvas.line(
        row(inside, 3),
        Line::styled("Starboard: Connect Four and Quoridor", FAINT).centered(),
    );
    for (index, (key, name, action)) in items().into_iter().enumerate() {
        let (mark, style) = if index == ui.focus { ('▶', CHOSEN) } else { (' ', Style::new()) };
        let item = Span::styled(format!(" {mark} {name:<12}{key}  "), style);
        canvas.button(row(inside, 5 + index), Line::from(item).centered(), action);
    }
    let card = latest.filter(|_| ui.focus == 1)?;
    Some((format!("Latest: {}, {}; {}.", card.title, card.pairing, card.standing), Style::new()))
}

pub(super) fn form(
    canvas: &mut Canvas,
    body: Rect,
    form: &Form,
    ui: &mut Ui,
) -> Option<(String, Style)> {
    ui.focus = ui.focus.min(form.rows.len() - 1);
    let is_first_of_seat = |row: &Row| matches!(row.field, Field::Player(_));
    let height = form.rows.len() + form.rows.iter().filter(|row| is_first_of_seat(row)).count() + 2;
    let area = centred(body, 72, height as u16);
    let [fields, preview] = Layout::horizontal([Fill(1), Length(17)]).areas(area);
    canvas.figure(preview, &form.board.thumbnail(canvas.colour));
    let mut down = 0;
    for (index, field) in form.rows.iter().enumerate() {
        down += usize::from(is_first_of_seat(field));
        canvas.spot(row(fields, down), Action::Focus(index));
        paint_field(canvas, row(fields, down), field, index == ui.focus);
        down += 1;
    }
    let button =
        Line::from(vec![" ".repeat(17).into(), Span::styled("[ Set up the board ]", ACCENT)]);
    canvas.button(row(fields, down + 1), button, Action::Send(Command::Ready));

    let focused = &form.rows[ui.focus];
    let error = |row: &Row| Some((format!("{}: {}.", row.label, row.error.as_ref()?), WRONG));
    let warning = || Some((format!("{}.", focused.warning.as_ref()?), WARY));
    let advice = match focused.field {
        Field::Time(_) => "Minutes, M:SS or none; 5+3 adds 3 seconds a move.",
        Field::Name(_) => "A name keeps a person's results apart in Stats.",
        Field::Player(_) => "A person, or a level from 1, the gentlest, to 8.",
        _ => "",
    };
    let advice = (!advice.is_empty()).then(|| (advice.into(), FAINT));
    error(focused).or_else(warning).or_else(|| form.rows.iter().find_map(error)).or(advice)
}

fn paint_field(canvas: &mut Canvas, line: Rect, field: &Row, has_focus: bool) {
    let [label, before, value, after, flag] =
        Layout::horizontal([Length(15), Length(2), Length(28), Length(2), Fill(1)]).areas(line);
    let (mark, style) = if has_focus { ("▶ ", STRONG) } else { ("  ", Style::new()) };
    canvas.line(label, vec![Span::styled(mark, ACCENT), Span::styled(&field.label, style)]);
    let caret = if has_focus { Span::styled(" ", CHOSEN) } else { Span::default() };
    let shown = match &field.input {
        Input::Choice { options, chosen } => {
            Line::from(Span::styled(&options[*chosen], if has_focus { CHOSEN } else { STRONG }))
        }
        Input::Text { text, placeholder, .. } if text.is_empty() => {
            vec![caret, Span::styled(placeholder, FAINT)].into()
        }
        Input::Text { text, .. } => vec![Span::styled(text, STRONG), caret].into(),
    };
    canvas.line(
        value,
        if shown.width() > value.width.into() { shown.right_aligned() } else { shown },
    );
    for (place, arrow, forward) in [(before, "◀", false), (after, " ▶", true)] {
        if let Some(action) = neighbour(field.field, &field.input, forward) {
            canvas.button(
                place,
                Span::styled(arrow, if has_focus { ACCENT } else { FAINT }),
                action,
            );
        }
    }
    match (&field.error, &field.warning) {
        (Some(_), _) => canvas.line(flag, Span::styled(" invalid", WRONG)),
        (None, Some(_)) => canvas.line(flag, Span::styled(" exists", WARY)),
        (None, None) => {}
    }
}
