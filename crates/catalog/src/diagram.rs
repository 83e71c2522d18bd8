//! The diagrams of `starboard_pictures`, for a game of any kind.

use std::time::Duration;

use starboard_game::History;
use starboard_pictures::diagram::{self, Options};
use starboard_pictures::internal::{self, FileKind, Overlay, Page, Sketch, Step, Targets};
use starboard_pictures::{Error, Figure, TextFigure};

use crate::AnyPosition;
use crate::games::{unwrap_history, with_game, with_position};

/// Evaluates `$body` with `$game` as a history of its own kind.
macro_rules! unwrapped {
    ($game:ident => $body:expr) => {
        with_game!($game.start().kind(), G => {
            let $game = &unwrap_history::<G>($game);
            $body
        })
    };
}

/// The current position as shapes.
pub fn draw(game: &History<AnyPosition>, options: &Options) -> Result<Figure, Error> {
    unwrapped!(game => diagram::draw(game, options))
}

/// A file of the current position, or a GIF of the whole game.
pub fn file(
    game: &History<AnyPosition>,
    options: &Options,
    kind: FileKind,
    delay: Duration,
) -> Result<Vec<u8>, Error> {
    unwrapped!(game => kind.of_game(game, options, delay))
}

/// The current position as text, large in colour or else compact ASCII.
pub fn text(
    game: &History<AnyPosition>,
    options: &Options,
    colour: bool,
) -> Result<TextFigure, Error> {
    unwrapped!(game => match colour {
        true => diagram::coloured_text(game, options),
        false => diagram::text(game, options),
    })
}

/// A board to play on, as shapes.
pub fn live_sketch(
    game: &History<AnyPosition>,
    options: &Options,
    overlay: &Overlay,
) -> (Sketch, Targets) {
    unwrapped!(game => internal::sketch(game, options, overlay))
}

/// A board to play on, in colour to suit the columns and lines of `room`, or else in ASCII.
pub fn live_text(
    game: &History<AnyPosition>,
    options: &Options,
    overlay: &Overlay,
    room: Option<(usize, usize)>,
) -> (TextFigure, Targets) {
    unwrapped!(game => internal::text(game, options, overlay, room))
}

/// A position within 15 columns and 8 lines.
pub fn thumbnail(position: &AnyPosition, colour: bool) -> TextFigure {
    with_position!(position, position => internal::thumbnail(position, colour))
}

/// Adds a game to step through.
pub fn add_to_page(
    page: &mut Page,
    title: &str,
    (game, options): (&History<AnyPosition>, &Options),
    steps: &[Step],
) {
    unwrapped!(game => page.game(title, (game, options), steps));
}
