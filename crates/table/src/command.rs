use std::path::PathBuf;

use starboard_game::MoveError;

use crate::Setup;

/// Something that a person asks of the table.
#[derive(Clone, Debug)]
pub enum Command {
    /// Begins a game, in place of any other.
    Start(Box<Setup>),
    /// Begins another game with the same start and the same players.
    PlayAgain,
    /// Plays the move that this text names.
    Move(String),
    /// Goes back to the last position in which a person was to move.
    Undo,
    /// Asks the engine what it would play.
    Hint,
    /// Gives up the game, for the person to move.
    Resign,
    /// Writes the game to a file.
    Save {
        /// Its extension picks the format. Without a path, a free name is found.
        path: Option<PathBuf>,
        /// Whether a file that is already there may be replaced.
        replace: bool,
    },
    /// Goes on from the game in a file, with the same players.
    Load(PathBuf),
}

/// Why a command was not carried out. The table is as it was.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each variant means")]
pub enum Refusal {
    #[error("no game has been started")]
    NoGame,
    #[error("the game is over")]
    GameOver,
    #[error("it is {0}'s turn")]
    NotYourTurn(String),
    #[error("there is no move of yours to take back")]
    NothingToUndo,
    #[error("this game has {0} seats, so nobody can take seat {1}")]
    NoSuchSeat(u8, usize),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Text(#[from] starboard_catalog::Error),
    #[error("{0} already exists")]
    FileExists(String),
    #[error(transparent)]
    File(starboard_files::Error),
}

impl From<starboard_files::Error> for Refusal {
    fn from(error: starboard_files::Error) -> Refusal {
        match error {
            starboard_files::Error::Exists { name } => Refusal::FileExists(name),
            other => Refusal::File(other),
        }
    }
}
