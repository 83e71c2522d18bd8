//! A board, in play or in a replay, with its players and its moves beside it.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use starboard_app::view::{Board, Game, Notice, Played, Player, Replay, SHORT_OF_TIME, Stage};
use starboard_app::{Command, Seek};
use starboard_catalog::clock_face;

use super::canvas::{
    ACCENT, BOLD, Canvas, DIM, ERROR, SELECTED, WARNING, below, centred, lines_for, row,
};
use super::interface::Response;

/// The width of the column of rounds' numbers, and the least of a seat's.
const NUMBERS: u16 = 5;

/// Paints the board as large as fits, and returns the room beside it.
pub(super) fn board_and_side(
    canvas: &mut Canvas,
    body: Rect,
    board: &Board,
    is_wordy: bool,
) -> Rect {
    let side = (body.width / 4).clamp(27, 40);
    let room = (body.width - side - 2, body.height);
    let (figure, _) = board.cells(canvas.colour.then_some((room.0.into(), room.1.into())));
    let width = (figure.width() as u16).max(if is_wordy { 0 } else { 46 }).min(room.0);
    let height = (figure.height() as u16).max(20);
    let side = if is_wordy { (body.width - width - 3).min(52).max(side) } else { side };
    let both = centred(body, width + 2 + side, height);
    let [left, right] = Layout::horizontal([Length(width), Fill(1)]).spacing(2).areas(both);
    canvas.board(left, board);
    right
}

/// Paints wrapped text, and returns the room below it.
pub(super) fn paragraph(canvas: &mut Canvas, area: Rect, text: &str, style: Style) -> Rect {
    canvas.text(area, Line::styled(text, style));
    below(area, lines_for(text, area.width))
}

pub(super) fn game(canvas: &mut Canvas, body: Rect, game: &Game) -> Option<(String, Style)> {
    let mut side = board_and_side(canvas, body, &game.board, false);
    canvas.text(Rect { height: 3, ..side }, Line::styled(game.heading(), ACCENT));
    side = below(side, 3);
    for player in &game.seats {
        side = paint_player(canvas, side, player);
    }
    side = below(side, 1);
    if let Some(rating) = &game.rating {
        side = paragraph(canvas, side, &rating.in_words(), BOLD);
    } else if game.moves.len() < game.seats.len()
        && let Some(opponent) = game.seats.iter().find_map(|seat| seat.opponent.as_ref())
    {
        side = paragraph(canvas, side, &opponent.introduction(), DIM);
    }
    if let Some(prompt) = &game.prompt {
        side = paragraph(canvas, side, &format!("{prompt} (y/n)"), SELECTED);
    } else if matches!(game.stage, Stage::ReadyToStart | Stage::Paused) {
        side = paragraph(canvas, side, "Press Enter to play", SELECTED);
    }
    if game.is_victory && game.ply.is_none() {
        canvas.scene(below(side, 1));
    } else {
        if let Some([threats, _]) = game.board.legend() {
            side = paragraph(canvas, side, &threats, Style::new());
        }
        side = game.opening.map_or(side, |name| paragraph(canvas, side, name, DIM));
        let events = if side.height >= 18 { side.height / 3 } else { 0 };
        let [moves, log] = Layout::vertical([Fill(1), Length(events)]).areas(side);
        paint_moves(canvas, moves, &game.moves, game.ply.unwrap_or(game.moves.len()));
        let skipped = game.recent.len().saturating_sub(below(log, 1).height.into());
        for (line, text) in below(log, 1).rows().zip(&game.recent[skipped..]) {
            canvas.line(line, Line::styled(text, DIM));
        }
    }
    let legend = || game.board.legend().map(|[_, meaning]| (meaning, DIM));
    game.remark().map(styled).or_else(legend)
}

pub(super) fn styled(remark: Notice) -> (String, Style) {
    (remark.text, if remark.is_error { WARNING } else { Style::new() })
}

fn paint_player(canvas: &mut Canvas, area: Rect, player: &Player) -> Rect {
    let (mark, style) = if player.is_to_move { ("▶ ", BOLD) } else { ("  ", Style::new()) };
    let mut name = player.name.clone().unwrap_or_default();
    if let Some(score) = &player.score {
        name.push_str(&format!(" [{score}]"));
    }
    if player.is_away {
        name.push_str(" (away)");
    }
    canvas.line(
        row(area, 0),
        vec![
            Span::styled(mark, ACCENT),
            Span::styled(format!("{} {name}", player.marked_colour), style),
        ],
    );
    if let Some(left) = player.clock {
        let style = if left < SHORT_OF_TIME { ERROR } else { BOLD };
        let face = Span::styled(
            format!(" {} ", clock_face(left)),
            if player.is_to_move { style.reversed() } else { style },
        );
        canvas.line(row(area, 0), Line::from(face).right_aligned());
    }
    if let Some(stock) = &player.stock {
        canvas.line(row(area, 1), Line::styled(format!("  {stock}"), DIM));
    }
    below(area, 1 + u16::from(player.stock.is_some()))
}

/// Paints the moves, a round to a line and a seat to a column, with move `ply` in view.
fn paint_moves(canvas: &mut Canvas, area: Rect, moves: &[Played], ply: usize) {
    let mut places = Vec::new();
    let mut line = 0;
    let mut round = 0;
    let turns = Played::turns(moves);
    let width_of = |played: &Played| played.text.len() as u16 + 1;
    let turn_widths =
        turns.iter().map(|turn| turn.iter().map(|(_, played)| width_of(played)).sum());
    let column = turn_widths.fold(NUMBERS, u16::max);
    for turn in &turns {
        let mut x = NUMBERS + column * turn[0].1.seat.index() as u16;
        for (_, played) in turn {
            let is_new = std::mem::replace(&mut round, played.round) != played.round;
            line += usize::from(is_new);
            places.push((x, line - 1, width_of(played), is_new));
            x += width_of(played);
        }
    }
    let current = ply.checked_sub(1).map_or(0, |last| places[last].1);
    let first =
        (current + 1 + usize::from(area.height / 2)).min(line).saturating_sub(area.height.into());
    for (number, (played, &(x, line, width, is_new))) in (1..).zip(moves.iter().zip(&places)) {
        let line = line.checked_sub(first).map(|down| row(area, down)).unwrap_or_default();
        if is_new {
            canvas.line(line, Line::styled(format!("{:>3}.", played.round), DIM));
        }
        let place = Rect { x: line.x + x, width, ..line }.intersection(line);
        canvas.line(
            place,
            Span::styled(&played.text, if number == ply { SELECTED } else { Style::new() }),
        );
        canvas.clickable(place, Response::Send(Command::Seek(Seek::Ply(number))));
    }
}

pub(super) fn replay(canvas: &mut Canvas, body: Rect, replay: &Replay) -> Option<(String, Style)> {
    let mut side = board_and_side(canvas, body, &replay.board, false);
    side = paragraph(canvas, side, &replay.card.pairing, ACCENT);
    side = paragraph(canvas, side, &replay.card.date, DIM);
    side = paragraph(canvas, below(side, 1), &format!("Move {}", replay.progress()), BOLD);
    side = replay.opening.map_or(side, |name| paragraph(canvas, side, name, DIM));
    paint_moves(canvas, below(side, 1), &replay.moves, replay.ply);
    Some((replay.headline.clone(), Style::new()))
}
