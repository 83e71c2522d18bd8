//! A buffer to paint on, which remembers what can be clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget, Wrap};
use starboard_pictures::TextFigure;
use starboard_pictures::internal::{Target, Targets, point};
use starboard_pictures::scene::{self, Scene, Theme};
use starboard_table::view::Board;

use super::app::Action;
use crate::cells;

// These are the terminal's own colours, so they suit a light background too.
pub(super) const ACCENT: Style = Style::new().fg(Color::Cyan).bold();
pub(super) const FAINT: Style = Style::new().dim();
pub(super) const STRONG: Style = Style::new().bold();
pub(super) const CHOSEN: Style = Style::new().fg(Color::Cyan).reversed().bold();
pub(super) const WRONG: Style = Style::new().fg(Color::LightRed).bold();
pub(super) const RIGHT: Style = Style::new().fg(Color::Green).bold();
pub(super) const WARY: Style = Style::new().fg(Color::Yellow);

/// What lies under each cell.
#[derive(Default)]
pub(super) struct Spots {
    actions: Vec<(Rect, Action)>,
    board: Option<(Position, Targets)>,
}

impl Spots {
    pub(super) fn action_at(&self, at: Position) -> Option<Action> {
        self.actions.iter().rfind(|(area, _)| area.contains(at)).map(|(_, action)| action.clone())
    }

    pub(super) fn target_at(&self, at: Position) -> Option<Target> {
        let (corner, targets) = self.board.as_ref()?;
        let within = |at: u16, corner: u16| f32::from(at) - f32::from(corner) + 0.5;
        targets.at(point(within(at.x, corner.x), within(at.y, corner.y)))
    }
}

pub(super) struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) colour: bool,
    spots: Spots,
    seed: u64,
    /// How far scenes have drifted, if they do.
    ticks: Option<u64>,
    is_drifting: bool,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(
        buffer: &'a mut Buffer,
        colour: bool,
        seed: u64,
        ticks: Option<u64>,
    ) -> Canvas<'a> {
        Canvas { buffer, colour, spots: Spots::default(), seed, ticks, is_drifting: false }
    }

    /// What can be clicked, and whether anything moves.
    pub(super) fn finish(self) -> (Spots, bool) {
        for cell in self.buffer.content.iter_mut().filter(|_| !self.colour) {
            cell.set_fg(Color::Reset).set_bg(Color::Reset);
        }
        (self.spots, self.is_drifting)
    }

    pub(super) fn line<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>) {
        line.into().render(area, self.buffer);
    }

    pub(super) fn text<'t>(&mut self, area: Rect, text: impl Into<Text<'t>>) {
        Paragraph::new(text).wrap(Wrap { trim: false }).render(area, self.buffer);
    }

    pub(super) fn button<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>, action: Action) {
        self.line(area, line);
        self.spot(area, action);
    }

    pub(super) fn spot(&mut self, area: Rect, action: Action) {
        self.spots.actions.push((area, action));
    }

    /// Paints `figure` in the middle of `area`, and returns its corner.
    pub(super) fn figure(&mut self, area: Rect, figure: &TextFigure) -> Position {
        let place = centred(area, figure.width() as u16, figure.height() as u16);
        cells::paint(figure, place, self.buffer);
        place.as_position()
    }

    pub(super) fn board(&mut self, area: Rect, board: &Board) {
        let (figure, targets) =
            board.cells(self.colour.then_some((area.width.into(), area.height.into())));
        self.spots.board = Some((self.figure(area, &figure), targets));
    }

    /// Fills `area` with a scene, if it has room for one.
    pub(super) fn scene(&mut self, area: Rect) {
        let mut options = scene::Options::new(self.seed);
        (options.columns, options.rows) = (area.width.into(), area.height.into());
        let mut sprites = Theme::for_seed(self.seed).sprites(options.columns, options.rows);
        sprites.truncate((options.columns * options.rows / 200).max(1));
        (options.copies, options.barnacles) = (if area.width < 60 { 1 } else { 3 }, 8);
        if let Ok(scene) = Scene::compose(sprites, &options) {
            self.figure(
                area,
                &self.ticks.map_or_else(|| scene.text(), |ticks| scene.drifted(ticks)),
            );
            self.is_drifting = self.ticks.is_some();
        }
    }

    /// Clears a framed box with this much room inside, and returns that room.
    pub(super) fn panel(&mut self, within: Rect, (width, height): (u16, u16), title: &str) -> Rect {
        let area = centred(within, width + 4, height + 2);
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(ACCENT);
        let block =
            block.title(if title.is_empty() { String::new() } else { format!(" {title} ") });
        let block = block.padding(Padding::horizontal(1));
        let inside = block.inner(area);
        Clear.render(area, self.buffer);
        block.render(area, self.buffer);
        inside
    }

    /// A panel that nothing behind can be clicked through.
    pub(super) fn dialog(&mut self, within: Rect, size: (u16, u16), title: &str) -> Rect {
        self.spots = Spots::default();
        self.panel(within, size, title)
    }
}

pub(super) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    area.centered(Constraint::Length(width), Constraint::Length(height))
}

/// The line of `area` that is `down` from its top, or an empty one past its end.
pub(super) fn row(area: Rect, down: usize) -> Rect {
    area.rows().nth(down).unwrap_or_default()
}

/// `area` without its first `lines`.
pub(super) fn below(area: Rect, lines: u16) -> Rect {
    Rect { y: area.y + lines.min(area.height), height: area.height.saturating_sub(lines), ..area }
}

/// The lines that `text` takes when it is wrapped at its spaces.
pub(super) fn lines_for(text: &str, width: u16) -> u16 {
    let (width, mut lines, mut used) = (usize::from(width.max(1)), 1, 0);
    for length in text.split(' ').map(|word| Line::from(word).width()) {
        if used > 0 && used + length > width {
            (lines, used) = (lines + 1, 0);
        }
        lines += length.saturating_sub(1) / width;
        used += length.saturating_sub(1) % width + 2;
    }
    lines.min(99) as u16
}
