mod field;
mod study;
mod study_action;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use starboard_catalog::{GameKind, Record, WhiteStarts};
use starboard_game::{Level, Seat};
use starboard_protocol::{Greeting, Link, OfferKind};

pub use self::field::{Field, OnlineField, PictureField};
pub use self::study::Study;
pub use self::study_action::StudyAction;
use crate::{Gesture, PictureKind, Settings, Setup};

/// Something that a person asks of the app.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Command {
    /// Goes to a screen. A game in play is paused, and kept.
    Show(Route),
    /// Goes to the screen at an [address](crate::Location).
    Visit(String),
    /// Returns to the screen before this one.
    Back,
    /// Clears the notice, and reads any list on show again.
    Refresh,
    /// Picks one of the open question's choices.
    Answer(usize),
    /// Changes the preferences, and remembers them.
    Set(Settings),

    /// Picks one of a field's options, on the form for a new game.
    Choose(Field, usize),
    /// Replaces a field's text.
    Type(Field, String),
    /// Seats a person who has played before.
    PickPlayer(#[cfg_attr(test, ts(type = "number"))] Seat, String),
    /// Checks the form, and sets the board up. See [`FrontEnd::starts_from_form`](crate::FrontEnd).
    Ready,
    /// Starts a game that is ready, or goes on with a paused one.
    Begin,
    /// Sets up a game and starts it, in one step.
    Start(#[cfg_attr(test, ts(type = "unknown"))] Box<Setup>),
    /// Starts a game of this kind with the usual rules, as a person against the last level met.
    QuickStart(#[cfg_attr(test, ts(type = "unknown"))] GameKind),
    /// Starts a game of this kind against this level. After a game, it keeps that game's rules,
    /// clocks and sides.
    Challenge(
        #[cfg_attr(test, ts(type = "unknown"))] GameKind,
        #[cfg_attr(test, ts(type = "number"))] Level,
    ),
    /// Starts another game with the same start and the same players, who change sides.
    PlayAgain,
    /// Goes on with an unfinished game.
    Continue(GameKey),

    /// Plays the move that this text names.
    Move(String),
    /// Does something on the board, which may amount to a move.
    Gesture(Gesture),
    /// Goes back to the last position in which a person was to move.
    Undo,
    /// Plays again what was undone.
    Redo,
    /// Asks for the next step of a hint.
    Hint,
    /// Gives up the game.
    Resign {
        /// Whether the person has agreed already. If not, they are asked.
        confirmed: bool,
    },
    /// Stops the clocks and the engines.
    Pause,
    /// Says whether to save a game that has ended. Its result counts either way.
    Keep(bool),

    /// Goes to a game on a server, and takes the link's seat at once if it has one.
    Join {
        /// The game, and perhaps a seat.
        #[cfg_attr(test, ts(type = "unknown"))]
        link: Box<Link>,
        /// The name to play under, in place of the last one used.
        name: Option<String>,
    },
    /// Does something that needs a server.
    Online(#[cfg_attr(test, ts(type = "unknown"))] OnlineAction),

    /// Writes the game on show to a file, in the format that the extension names.
    Save {
        /// Without a path, a free name is found.
        path: Option<PathBuf>,
        /// Whether a file that is already there is replaced without asking.
        replace: bool,
    },
    /// Opens the game in a file, or imports a file of many. On a scene's page, adds a sprite.
    Load(PathBuf),
    /// Adds a file's games to the library, however few.
    Import {
        /// The file.
        path: PathBuf,
        /// Where White starts in it, if it is of Quoridor and the person has said.
        #[serde(with = "starboard_catalog::as_text::optional")]
        #[cfg_attr(test, ts(type = "unknown"))]
        white_starts: Option<WhiteStarts>,
    },
    /// Shows the games that have just been imported, unless the person is busy with something else.
    ShowImported,
    /// Opens the game or the position in a text.
    Paste(String),
    /// Plays on from an unfinished record, or replays a finished one.
    Open(#[cfg_attr(test, ts(type = "unknown"))] Box<Record>),
    /// Writes the library's games to a file.
    Export {
        /// Its extension picks the format.
        path: PathBuf,
        /// Whether a file that is already there is replaced without asking.
        replace: bool,
    },

    /// Turns to this page of games, counted from 0.
    Page(usize),
    /// Steps through a game.
    Replay(GameKey),
    /// Moves within a replay or an analysis, or looks back in a game.
    Seek(Seek),
    /// Drops a stored game. Its result still counts.
    Delete {
        /// Its number.
        id: i64,
        /// Whether the person has agreed already. If not, they are asked.
        confirmed: bool,
    },

    /// Opens something to study.
    Study(#[cfg_attr(test, ts(type = "unknown"))] Study),
    /// Does something on a study screen, or takes the game on show to one.
    Do(StudyAction),

    /// Draws another seed for a picture.
    Shuffle,
    /// Writes the picture on show.
    Generate {
        /// Whether a file that is already there is replaced without asking.
        replace: bool,
    },
}

/// A screen that can be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "as in the menu")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Route {
    Home,
    NewGame,
    Continue,
    Stats,
    Log,
    Picture(PictureKind),
    Study,
    Analyses,
    Friend,
    Lobby,
}

/// Something to do on a server, besides moving and resigning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OnlineAction {
    /// Starts or stops a server for the local network.
    Host(bool),
    /// Goes on with the server that has been named or started.
    Connect,
    /// Looks for an opponent in the lobby.
    Seek,
    /// Joins the lobby's challenge with this number.
    Take(u64),
    /// Stops looking.
    Withdraw,
    /// Takes the seat that a link has led to.
    Sit,
    /// Gives the empty seats to a level.
    Fill,
    /// Asks whether to call off a game whose links may have been sent.
    CallOff,
    /// Calls the game off.
    Abort,
    /// Wins a game whose mover has left.
    Claim,
    /// Makes an offer, or agrees to it if it stands.
    Offer(OfferKind),
    /// Turns the offer down, or takes one's own back.
    Decline,
    /// Says something.
    Greet(Greeting),
}

/// Which game is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum GameKey {
    /// The one in the library with this number.
    Stored(i64),
    /// The unfinished one that was played last, of this kind if one is given.
    Latest(#[cfg_attr(test, ts(type = "unknown"))] Option<GameKind>),
    /// One of this run's, counted from its first.
    OfThisRun(usize),
    /// The last one played, which the library has failed to take.
    Unstored,
}

/// A place in a replay or an analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "as on any player")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Seek {
    Start,
    Previous,
    Next,
    End,
    Ply(usize),
    /// A move anywhere in an analysis.
    Node(usize),
    /// The next alternative to the move on show.
    Variation,
}
