use starboard_game::MoveError;

/// Why a command was not carried out. Every text in it is safe to print.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each variant means")]
pub enum Refusal {
    #[error("no game has been started")]
    NoGame,
    #[error("the game has not begun")]
    NotBegun,
    #[error("the game is paused")]
    Paused,
    #[error("the game is already running")]
    Running,
    #[error("the game is over")]
    GameOver,
    #[error("the game is not over yet")]
    NotOver,
    #[error("it is {0}'s turn")]
    NotYourTurn(String),
    #[error("this game has {0} seats, so nobody can take seat {1}")]
    NoSuchSeat(u8, usize),
    #[error("two seats cannot share the name {0}")]
    SharedName(String),
    #[error("{0}")]
    Because(String),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Text(#[from] starboard_catalog::Error),
    #[error(transparent)]
    Picture(#[from] starboard_pictures::Error),
    #[error(transparent)]
    Study(#[from] starboard_study::Error),
    #[error(transparent)]
    Library(#[from] starboard_library::Error),
}

impl Refusal {
    pub(crate) fn because(reason: impl Into<String>) -> Refusal {
        Refusal::Because(reason.into())
    }
}

impl From<starboard_files::Error> for Refusal {
    fn from(error: starboard_files::Error) -> Refusal {
        Refusal::Library(error.into())
    }
}
