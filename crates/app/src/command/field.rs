//! The parts of forms that a command can change.

use serde::{Deserialize, Serialize};
use starboard_game::Seat;

/// A part of a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Field {
    /// The game and its variant.
    Game,
    /// The board's size.
    Size,
    /// Every seat's thinking time at once.
    Clock,
    /// Who sits where.
    Side,
    /// A person or a level.
    Player(#[cfg_attr(test, ts(type = "number"))] Seat),
    /// A person's name.
    Name(#[cfg_attr(test, ts(type = "number"))] Seat),
    /// A seat's thinking time.
    Time(#[cfg_attr(test, ts(type = "number"))] Seat),
    /// Something about a picture.
    Picture(PictureField),
    /// Something about a game on a server.
    Online(OnlineField),
}

/// A part of the forms for a game on a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is named as its row is")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum OnlineField {
    Clock,
    Side,
    Name,
    Server,
    Level,
}

/// A part of the form for a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "as in the flags of the commands that draw, and the JSON of `grid`")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum PictureField {
    Style,
    Palette,
    Sprites,
    Seed,
    Size,
    Copies,
    Barnacles,
    Name,
    Format,
    Folder,
    Disks,
    Colours,
    Pixel,
    Density,
    Darken,
    Layer,
    Tile,
    Transparent,
    NoFocus,
    Frames,
    Delay,
    Kind,
    Light,
    Tilt,
    Columns,
    Game,
    Position,
    Theme,
    Caption,
    Marks,
    Labels,
    Arrows,
    SideToMove,
    MoveNumbers,
    RowLabels,
    ColumnLetters,
    Paths,
    Flip,
    Width,
}
