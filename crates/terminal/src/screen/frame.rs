//! What is round and over every screen: the title, the status line, the hints and the dialogs.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Clear, Widget};
use starboard_game::internal::printable;
use starboard_table::view::{Question, Screen};
use starboard_table::{Command, View};

use super::app::{Action, Purpose, Ui};
use super::canvas::{
    ACCENT, CHOSEN, Canvas, FAINT, STRONG, WARY, WRONG, below, centred, lines_for, row,
};
use super::{game, keys, menus, shelves, study};

const LEAST: (u16, u16) = (80, 24);

pub(super) fn paint(canvas: &mut Canvas, view: &View, ui: &mut Ui) {
    let area = canvas.buffer.area;
    if area.width < LEAST.0 || area.height < LEAST.1 {
        let text = format!(
            "The terminal is {}x{}.\nStarboard needs {}x{}.\nq quits.",
            area.width, area.height, LEAST.0, LEAST.1
        );
        return canvas.text(centred(area, area.width, 4), Text::from(text).centered());
    }
    let [top, body, status, hints] =
        Layout::vertical([Length(1), Fill(1), Length(1), Length(2)]).areas(area);
    let title = view.title();
    if !title.is_empty() {
        canvas.line(top, vec![Span::styled(" Starboard  ", ACCENT), Span::styled(title, STRONG)]);
    }
    let detail = match &view.screen {
        Screen::Home(latest) => menus::home(canvas, top.union(body), latest.as_deref(), ui),
        Screen::NewGame(form) => menus::form(canvas, body, form, ui),
        Screen::Continue(page) => shelves::cards(
            canvas,
            body,
            &page.cards,
            ui,
            ("No game is unfinished.", Command::Continue),
        ),
        Screen::Analyses(page) => shelves::cards(
            canvas,
            body,
            &page.cards,
            ui,
            ("There is no analysis.", Command::open_analysis),
        ),
        Screen::Game(shown) => game::game(canvas, body, shown),
        Screen::Stats(stats) => shelves::stats(canvas, (top, body), stats, ui),
        Screen::Replay(replay) => game::replay(canvas, body, replay),
        Screen::Subjects(subjects) => study::menu(canvas, body, subjects, ui),
        Screen::Study(shown) => study::board(canvas, body, shown),
        Screen::Picture(_) => None,
        Screen::Log(events) => shelves::log(canvas, body, events, ui),
    };
    if view.warning.is_some() {
        canvas.line(top, Line::styled("NOT SAVING ", WRONG).right_aligned());
    }
    paint_status(canvas, status, view, detail);
    match (&ui.prompt, &view.question) {
        (Some((purpose, text)), _) => paint_prompt(canvas, body, *purpose, text),
        (None, Some(question)) => paint_question(canvas, body, question, ui.choice),
        (None, None) if ui.shows_help => paint_help(canvas, top.union(status), view, ui),
        (None, None) => {}
    }
    paint_hints(canvas, hints, view, ui);
}

/// A long text grows upwards.
fn paint_status(canvas: &mut Canvas, line: Rect, view: &View, detail: Option<(String, Style)>) {
    let notice =
        view.notice.as_ref().map(|it| (it.text.clone(), if it.is_error { WRONG } else { WARY }));
    let working = view.is_working.then(|| ("Working…".into(), FAINT));
    let warning = view.warning.clone().map(|warning| (warning, WRONG));
    let Some((text, style)) = notice.or(working).or(detail).or(warning) else { return };
    let height = lines_for(&text, line.width - 2).min(6);
    let area = Rect { y: line.y + 1 - height, height, ..line };
    Clear.render(area, canvas.buffer);
    canvas.text(Rect { x: 1, width: area.width - 2, ..area }, Line::styled(text, style));
}

fn paint_hints(canvas: &mut Canvas, area: Rect, view: &View, ui: &Ui) {
    let (mut x, mut down) = (1, 0);
    for binding in
        keys::bindings(view, ui).into_iter().filter(|it| !it.shown.is_empty() && !it.is_minor)
    {
        let is_one_action = binding.shown.is_ascii() && !binding.shown.contains('/');
        let hint =
            Line::from(vec![Span::styled(binding.shown, ACCENT), " ".into(), binding.label.into()]);
        let width = hint.width() as u16;
        if x + width > area.width {
            (x, down) = (1, down + 1);
        }
        let place = Rect { x, width, ..row(area, down) }.intersection(area);
        match binding.keys.into_iter().next().filter(|_| is_one_action) {
            Some((_, action)) => canvas.button(place, hint, action),
            None => canvas.line(place, hint),
        }
        x += width + 2;
    }
}

fn paint_prompt(canvas: &mut Canvas, body: Rect, purpose: Purpose, text: &str) {
    let (title, advice) = match purpose {
        Purpose::Move => ("Move", "Type a move."),
        Purpose::Save => (
            "Save",
            ".pgn or .mov for the game, .fen or .dat for the position, .png, .svg or .gif for a picture. No name picks a free one.",
        ),
        Purpose::SaveAnalysis => (
            "Save",
            ".pgn for every variation, .html for the review, .fen, .png or .svg for the position. No name picks a free one.",
        ),
        Purpose::SaveSheet => (
            "Sheet",
            "A page of puzzles to print, with the answers. Its name ends in .html. No name picks a free one.",
        ),
        Purpose::Load => ("Load", "A game, a position, a PGN collection or a memory.json."),
        Purpose::Export => (
            "Export",
            ".json for the current game, the last 10 saved and the win percentage; .pgn for every saved game.",
        ),
    };
    let lines = lines_for(advice, 64);
    let inside = canvas.dialog(body, (64, lines + 2), title);
    canvas.text(inside, Line::styled(advice, FAINT));
    let typed = Line::from(vec![
        Span::styled("> ", ACCENT),
        printable(text).into(),
        Span::styled(" ", CHOSEN),
    ]);
    let is_long = typed.width() > inside.width.into();
    canvas.line(
        row(inside, usize::from(lines) + 1),
        if is_long { typed.right_aligned() } else { typed },
    );
}

fn paint_question(canvas: &mut Canvas, body: Rect, question: &Question, chosen: usize) {
    let lines = lines_for(&question.text, 64);
    let boards = if question.choices[0].board.is_some() { 9 } else { 0 };
    let inside = canvas.dialog(body, (64, lines + 2 + boards), "");
    canvas.text(inside, Line::styled(&question.text, STRONG).centered());
    let places =
        Layout::horizontal(vec![Fill(1); question.choices.len()]).split(below(inside, lines + 1));
    for (index, (choice, &place)) in question.choices.iter().zip(places.iter()).enumerate() {
        if let Some(board) = &choice.board {
            canvas.figure(Rect { height: 8, ..place }, &board.thumbnail(canvas.colour));
        }
        let label = Span::styled(
            format!("[ {} ]", choice.label),
            if index == chosen { CHOSEN } else { Style::new() },
        );
        canvas.line(row(place, boards.into()), Line::from(label).centered());
        canvas.spot(place, Action::Send(Command::Answer(index)));
    }
}

fn paint_help(canvas: &mut Canvas, area: Rect, view: &View, ui: &Ui) {
    let shown = keys::bindings(view, ui).into_iter().filter(|binding| !binding.shown.is_empty());
    let mut keys: Vec<_> = shown.map(|binding| (binding.shown, binding.label)).collect();
    keys.push((
        "a".into(),
        format!("turn animation {}", if view.settings.motion { "off" } else { "on" }),
    ));
    let mut advice =
        "The mouse works too. Pasting a position or a file's name opens it.".to_string();
    if let Screen::Game(game) = &view.screen {
        keys.extend(
            [(":", "type a move"), ("e", "event log")]
                .map(|(key, label)| (key.into(), label.into())),
        );
        advice = format!("To type a move, press : first.\n{}\n{advice}", game.instructions);
    } else if let Screen::Study(study) = &view.screen {
        advice = format!("{}\n{advice}", study.instructions);
    }
    let (rows, lines) =
        (keys.len().div_ceil(3), advice.lines().map(|line| lines_for(line, 76)).sum::<u16>());
    let inside = canvas.dialog(area, (76, rows as u16 + 1 + lines), "Help: any key closes it");
    let columns: [Rect; 3] = Layout::horizontal([Fill(1); 3]).areas(inside);
    for (index, (key, label)) in keys.into_iter().enumerate() {
        canvas.line(
            row(columns[index / rows], index % rows),
            vec![Span::styled(format!("{key:>5} "), ACCENT), label.into()],
        );
    }
    canvas.text(below(inside, rows as u16 + 1), advice);
}
