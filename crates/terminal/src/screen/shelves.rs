//! The screens that show what the library holds.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Sparkline, Widget};
use starboard_table::view::{Card, Logged, Stats};
use starboard_table::{Command, GameKey};

use super::app::{Action, Ui};
use super::canvas::{ACCENT, CHOSEN, Canvas, FAINT, STRONG, below, centred, row};
use crate::stats_lines;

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
    (top, body): (Rect, Rect),
    stats: &Stats,
    ui: &mut Ui,
) -> Option<(String, Style)> {
    for (index, name) in TABS.into_iter().enumerate() {
        let place = Rect { x: 21 + 15 * index as u16, width: 15, ..top };
        let tab =
            if index == ui.tab { Span::styled(format!("[{name}]"), CHOSEN) } else { name.into() };
        canvas.button(place, Line::from(tab).centered(), Action::Tab(index));
    }
    match cards_of(stats, ui.tab) {
        Some(games) => {
            cards(canvas, body, games, ui, ("There is no game here yet.", Command::Replay))
        }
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
        Line::styled(format!("{} won of {} played", tally.won, tally.played), FAINT),
    );
    let recent = &stats.trend[stats.trend.len().saturating_sub(chart.width.into())..];
    Sparkline::default()
        .data(recent.iter().map(|&percent| percent as u64))
        .max(100)
        .style(ACCENT)
        .render(chart, canvas.buffer);

    let (area, lines) = (below(area, 4), stats_lines("Against engines", tally, &stats.groups));
    let lines = [lines, stats.imported.clone()].concat();
    ui.focus = ui.focus.min(lines.len().saturating_sub(area.height.into()));
    for (place, text) in area.rows().zip(&lines[ui.focus..]) {
        canvas.line(
            place,
            Line::styled(text, if text.starts_with(' ') { Style::new() } else { STRONG }),
        );
    }
}

pub(super) fn cards(
    canvas: &mut Canvas,
    body: Rect,
    cards: &[Card],
    ui: &mut Ui,
    (when_empty, open): (&str, fn(GameKey) -> Command),
) -> Option<(String, Style)> {
    ui.focus = ui.focus.min(cards.len().saturating_sub(1));
    let Some(chosen) = cards.get(ui.focus) else {
        canvas.line(centred(body, body.width, 1), Line::styled(when_empty, FAINT).centered());
        return None;
    };
    let (width, height) = ((body.width / ACROSS as u16).min(28), (body.height / 2).min(12));
    let grid = centred(body, width * ACROSS as u16, 2 * height);
    for (index, card) in cards.iter().enumerate().skip(ui.focus / SHOWN * SHOWN).take(SHOWN) {
        let (across, down) = ((index % ACROSS) as u16, (index % SHOWN / ACROSS) as u16);
        let place = Rect::new(grid.x + across * width, grid.y + down * height, width - 1, height);
        let board = card.board.thumbnail(canvas.colour);
        let lines = board.height() as u16;
        canvas.figure(Rect { y: place.y + 8 - lines, height: lines, ..place }, &board);
        let style = if index == ui.focus { CHOSEN } else { STRONG };
        let (mark, day) =
            (if index == ui.focus { "▶ " } else { "" }, card.date.get(5..10).unwrap_or_default());
        let state = if card.result == "*" {
            format!("move {}", card.plies + 1)
        } else {
            card.result.replace("1/2", "½")
        };
        canvas.line(
            row(place, 8),
            Line::from(Span::styled(format!("{mark}{day} {state}"), style)).centered(),
        );
        let pairing = Line::styled(&card.pairing, FAINT);
        canvas.line(
            row(place, 9),
            if pairing.width() < width.into() { pairing.centered() } else { pairing },
        );
        canvas.spot(place, Action::Send(open(card.key)));
    }
    Some((format!("{}, {}: {}.", chosen.title, chosen.pairing, chosen.standing), Style::new()))
}

/// The focus counts lines back from the latest.
pub(super) fn log(
    canvas: &mut Canvas,
    body: Rect,
    events: &[Logged],
    ui: &mut Ui,
) -> Option<(String, Style)> {
    let hidden = events.len().saturating_sub(body.height.into());
    ui.focus = ui.focus.min(hidden);
    for (line, Logged { time, text }) in body.rows().zip(&events[hidden - ui.focus..]) {
        canvas.line(line, vec![Span::styled(format!(" {time}  "), FAINT), text.into()]);
    }
    events.is_empty().then(|| ("Nothing has happened yet.".into(), FAINT))
}
