//! A board, in play or in a replay, with its players and its moves beside it.

use std::time::Duration;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use starboard_catalog::clock_face;
use starboard_table::view::{Board, Game, Notice, Played, Player, Replay, Stage};
use starboard_table::{Command, Seek};

use super::app::Action;
use super::canvas::{
    ACCENT, CHOSEN, Canvas, FAINT, STRONG, WARY, WRONG, below, centred, lines_for, row,
};

const SHORT_OF_TIME: Duration = Duration::from_secs(10);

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
    let (width, height) = (
        (figure.width() as u16).max(if is_wordy { 0 } else { 46 }).min(room.0),
        (figure.height() as u16).max(20),
    );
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
    match game.stage {
        Stage::Over => side = paragraph(canvas, side, "Save this game? (y/n)", CHOSEN),
        Stage::ReadyToStart | Stage::Paused => {
            side = paragraph(canvas, side, "Press Enter to play", CHOSEN)
        }
        _ => {}
    }
    if game.is_victory {
        canvas.scene(below(side, 1));
    } else {
        side = game.opening.map_or(side, |name| paragraph(canvas, side, name, FAINT));
        let events = if side.height >= 18 { side.height / 3 } else { 0 };
        let [moves, log] = Layout::vertical([Fill(1), Length(events)]).areas(side);
        paint_moves(canvas, moves, &game.moves, game.moves.len(), false);
        let skipped = game.recent.len().saturating_sub(below(log, 1).height.into());
        for (line, text) in below(log, 1).rows().zip(&game.recent[skipped..]) {
            canvas.line(line, Line::styled(text, FAINT));
        }
    }
    game.remark().map(styled)
}

pub(super) fn styled(remark: Notice) -> (String, Style) {
    (remark.text, if remark.is_error { WARY } else { Style::new() })
}

fn paint_player(canvas: &mut Canvas, area: Rect, player: &Player) -> Rect {
    let (mark, style) = if player.is_to_move { ("▶ ", STRONG) } else { ("  ", Style::new()) };
    let name = player.name.as_deref().unwrap_or_default();
    canvas.line(
        row(area, 0),
        vec![
            Span::styled(mark, ACCENT),
            Span::styled(format!("{} {name}", player.marked_colour), style),
        ],
    );
    if let Some(left) = player.clock {
        let style = if left < SHORT_OF_TIME { WRONG } else { STRONG };
        let face = Span::styled(
            format!(" {} ", clock_face(left)),
            if player.is_to_move { style.reversed() } else { style },
        );
        canvas.line(row(area, 0), Line::from(face).right_aligned());
    }
    if let Some(stock) = &player.stock {
        canvas.line(row(area, 1), Line::styled(format!("  {stock}"), FAINT));
    }
    below(area, 1 + u16::from(player.stock.is_some()))
}

/// A round to a line, scrolled so that move `ply` is in view.
fn paint_moves(canvas: &mut Canvas, area: Rect, moves: &[Played], ply: usize, can_seek: bool) {
    let mut places = Vec::new();
    let (mut x, mut line, mut round) = (0, 0, 0);
    for played in moves {
        let width = (played.text.len() as u16 + 1).max(5);
        let is_new = std::mem::replace(&mut round, played.round) != played.round;
        if is_new || x + width > area.width {
            (x, line) = (5, line + 1);
        }
        places.push((x, line - 1, width, is_new));
        x += width;
    }
    let current = ply.checked_sub(1).map_or(0, |last| places[last].1);
    let first =
        (current + 1 + usize::from(area.height / 2)).min(line).saturating_sub(area.height.into());
    for (number, (played, &(x, line, width, is_new))) in (1..).zip(moves.iter().zip(&places)) {
        let line = line.checked_sub(first).map(|down| row(area, down)).unwrap_or_default();
        if is_new {
            canvas.line(line, Line::styled(format!("{:>3}.", played.round), FAINT));
        }
        let place = Rect { x: line.x + x, width, ..line }.intersection(line);
        let marked = if can_seek { CHOSEN } else { STRONG };
        canvas.line(
            place,
            Span::styled(&played.text, if number == ply { marked } else { Style::new() }),
        );
        if can_seek {
            canvas.spot(place, Action::Send(Command::Seek(Seek::Ply(number))));
        }
    }
}

pub(super) fn replay(canvas: &mut Canvas, body: Rect, replay: &Replay) -> Option<(String, Style)> {
    let mut side = board_and_side(canvas, body, &replay.board, false);
    side = paragraph(canvas, side, &replay.card.pairing, ACCENT);
    side = paragraph(canvas, side, &replay.card.date, FAINT);
    side = paragraph(
        canvas,
        below(side, 1),
        &format!("Move {} of {}", replay.ply, replay.card.plies),
        STRONG,
    );
    side = replay.opening.map_or(side, |name| paragraph(canvas, side, name, FAINT));
    paint_moves(canvas, below(side, 1), &replay.moves, replay.ply, true);
    Some((replay.headline.clone(), Style::new()))
}
