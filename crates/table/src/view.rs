use starboard_pictures::TextFigure;

/// What a front end paints. Every text in it is safe to print.
#[derive(Clone, Debug)]
pub struct View {
    /// The game's name, with whatever is unusual in its rules.
    pub title: String,
    /// Each seat's colour and player.
    pub players: Vec<String>,
    /// How to play and to write moves.
    pub instructions: String,
    /// The board.
    pub board: TextFigure,
    /// The seed of the engines' play, if any seat has an engine.
    pub seed: Option<u64>,
    /// What happens next.
    pub phase: Phase,
    /// A command line that goes on with the game, if it has moves that are not saved.
    pub resume_with: Option<String>,
}

/// What the table is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    /// A person's move.
    Turn {
        /// Whose it is, and what they are bound to do.
        prompt: String,
    },
    /// The engine, for a move or a hint.
    Thinking,
    /// Nothing: the game has ended.
    Over {
        /// Who won, and how.
        result: String,
    },
}

/// Something that has just happened, with a sentence that tells of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A game has begun, or has been loaded.
    Began,
    /// The board has changed.
    Changed(String),
    /// There is something to say, and the board is as it was.
    Said(String),
}
