//! The screens that show what the library holds.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Sparkline, Widget};
use starboard_app::view::{Card, Logged, Stats};

use super::canvas::{ACCENT, BOLD, Canvas, DIM, SELECTED, below, centred, row};
use super::interface::{Response, Ui};
use crate::tallies::{standing_lines, stats_lines};

pub(super) const TABS: [&str; 3] = ["Figures", "Saved games", "This run"];
pub(super) const SAVED: usize = 1;
pub(super) const ACROSS: usize = 5;
const SHOWN: usize = 2 * ACROSS;

/// The games on a tab, unless it is that of the figures.
pub(super) fn cards_of(stats: &Stats, tab: usize) -> Option<&[Card]> {
    (tab > 0).then_some(if tab == SAVED { &stats.saved.cards } else { &stats.this_run })
}

pub(super) fn stats(
    canvas: &mut Canvas,
    top: Rect,
    body: Rect,
    stats: &Stats,
    ui: &mut Ui,
) -> Option<(String, Style)> {
    for (index, name) in TABS.into_iter().enumerate() {
        let place = Rect { x: 21 + 15 * index as u16, width: 15, ..top };
        let tab =
            if index == ui.tab { Span::styled(format!("[{name}]"), SELECTED) } else { name.into() };
        canvas.button(place, Line::from(tab).centered(), Response::Tab(index));
    }
    match cards_of(stats, ui.tab) {
        Some(games) => cards(canvas, body, games, ui, "There is no game here yet."),
        None => {
            figures(canvas, below(centred(body, 74, body.height), 1), stats, ui);
            None
        }
    }
}

fn figures(canvas: &mut Canvas, area: Rect, stats: &Stats, ui: &mut Ui) {
    let [headline, chart] =
        Layout::horizontal([Length(30), Fill(1)]).areas(Rect { height: 3, ..area });
    let tally = stats.overall;
    canvas.line(
        row(headline, 1),
        vec!["Win percentage ".into(), Span::styled(format!("{:.1}%", tally.win_percent), ACCENT)],
    );
    canvas.line(
        row(headline, 2),
        Line::styled(format!("{} won of {} played", tally.won, tally.played), DIM),
    );
    let recent = &stats.trend[stats.trend.len().saturating_sub(chart.width.into())..];
    Sparkline::default()
        .data(recent.iter().map(|&percent| percent as u64))
        .max(100)
        .style(ACCENT)
        .render(chart, canvas.buffer);

    let area = below(area, 4);
    let lines = stats_lines("Against engines", tally, &stats.groups);
    let lines = [lines, stats.imported.clone(), standing_lines(&stats.standings)].concat();
    ui.focus = ui.focus.min(lines.len().saturating_sub(area.height.into()));
    for (place, text) in area.rows().zip(&lines[ui.focus..]) {
        canvas.line(
            place,
            Line::styled(text, if text.starts_with(' ') { Style::new() } else { BOLD }),
        );
    }
}

pub(super) fn cards(
    canvas: &mut Canvas,
    body: Rect,
    cards: &[Card],
    ui: &mut Ui,
    when_empty: &str,
) -> Option<(String, Style)> {
    ui.focus = ui.focus.min(cards.len().saturating_sub(1));
    let Some(chosen) = cards.get(ui.focus) else {
        canvas.line(centred(body, body.width, 1), Line::styled(when_empty, DIM).centered());
        return None;
    };
    let width = (body.width / ACROSS as u16).min(28);
    let height = (body.height / 2).min(12);
    let grid = centred(body, width * ACROSS as u16, 2 * height);
    for (index, card) in cards.iter().enumerate().skip(ui.focus / SHOWN * SHOWN).take(SHOWN) {
        let across = (index % ACROSS) as u16;
        let down = (index % SHOWN / ACROSS) as u16;
        let place = Rect::new(grid.x + across * width, grid.y + down * height, width - 1, height);
        let board = card.board.thumbnail(canvas.colour);
        let lines = board.height() as u16;
        canvas.figure(Rect { y: place.y + 8 - lines, height: lines, ..place }, &board);
        let style = if index == ui.focus { SELECTED } else { BOLD };
        let mark = if index == ui.focus { "▶ " } else { "" };
        let day = card.date.get(5..10).unwrap_or_default();
        let state = if card.result == "*" {
            format!("move {}", card.round())
        } else {
            card.result.replace("1/2", "½")
        };
        canvas.line(
            row(place, 8),
            Line::from(Span::styled(format!("{mark}{day} {state}"), style)).centered(),
        );
        let pairing = Line::styled(&card.pairing, DIM);
        canvas.line(
            row(place, 9),
            if pairing.width() < width.into() { pairing.centered() } else { pairing },
        );
        if let Some(response) = Response::to(&card.open) {
            canvas.clickable(place, response);
        }
    }
    Some((format!("{}, {}: {}.", chosen.title, chosen.pairing, chosen.standing), Style::new()))
}

/// Paints the event log. The focus counts lines back from the latest.
pub(super) fn log(
    canvas: &mut Canvas,
    body: Rect,
    events: &[Logged],
    ui: &mut Ui,
) -> Option<(String, Style)> {
    let hidden = events.len().saturating_sub(body.height.into());
    ui.focus = ui.focus.min(hidden);
    for (line, Logged { time, text }) in body.rows().zip(&events[hidden - ui.focus..]) {
        canvas.line(line, vec![Span::styled(format!(" {time}  "), DIM), text.into()]);
    }
    events.is_empty().then(|| ("Nothing has happened yet.".into(), DIM))
}
