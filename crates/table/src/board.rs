use starboard_catalog::{AnyPosition, GameKind, diagram};
use starboard_game::History;
use starboard_pictures::TextFigure;
use starboard_pictures::diagram::{Options, Theme};
use starboard_pictures::internal::{Overlay, Sketch, Targets};

/// A board, which can be drawn as cells or as shapes.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) game: History<AnyPosition>,
    pub(crate) options: Options,
    /// What is in hand, and where a piece may go.
    pub overlay: Overlay,
}

impl Board {
    pub(crate) fn still(game: History<AnyPosition>, options: Options) -> Board {
        Board { game, options, overlay: Overlay::default() }
    }

    /// A few moves into a game of `kind`, to stand for it.
    pub fn sample(kind: GameKind) -> Option<Board> {
        let game = starboard_catalog::read(kind, kind.sample(), &Default::default()).ok()?;
        let mut options = Options::default();
        options.last_move = false;
        Some(Board::still(game.record.history(), options))
    }

    /// The position shown.
    pub fn position(&self) -> &AnyPosition {
        self.game.position()
    }

    /// As a console prints it.
    pub fn printed(&self, colour: bool) -> TextFigure {
        diagram::text(&self.game, &self.options, colour).unwrap_or_default()
    }

    /// In colour, to suit the columns and lines of `room`; or without that, in ASCII.
    pub fn cells(&self, room: Option<(usize, usize)>) -> (TextFigure, Targets) {
        let overlay = Overlay { is_live: true, ..self.overlay.clone() };
        diagram::live_text(&self.game, &self.options, &overlay, room)
    }

    /// Within 15 columns and 8 lines.
    pub fn thumbnail(&self, colour: bool) -> TextFigure {
        diagram::thumbnail(self.position(), colour)
    }

    /// As shapes. A `small` one has no labels or stocks.
    pub fn shapes(&self, theme: Theme, small: bool) -> (Sketch, Targets) {
        let mut options = self.options.clone();
        (options.theme, options.coordinates, options.stocks) = (theme, !small, !small);
        diagram::live_sketch(&self.game, &options, &self.overlay)
    }
}
