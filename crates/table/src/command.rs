use std::path::PathBuf;

use starboard_catalog::{GameKind, Record, WhiteStarts};
use starboard_game::Seat;
use starboard_study::Series;

use crate::{Gesture, Settings, Setup};

/// Something that a person asks of the table.
#[derive(Clone, Debug)]
pub enum Command {
    /// Goes to a screen. A game in play is paused, and kept.
    Show(Place),
    /// Returns to the screen before this one.
    Back,
    /// Clears the notice, and reads any list on show again.
    Refresh,
    /// Picks one of the open question's choices.
    Answer(usize),
    /// Asks whether a command is really meant, and then carries it out.
    AskFirst(Box<Command>),
    /// Changes the preferences, and remembers them.
    Set(Settings),

    /// Picks one of a field's options, on the form for a new game.
    Choose(Field, usize),
    /// Replaces a field's text.
    Type(Field, String),
    /// Seats a person who has played before.
    PickPlayer(Seat, String),
    /// Checks the form, and sets the board up.
    Ready,
    /// Starts a game that is ready, or goes on with a paused one.
    Begin,
    /// Sets up a game and starts it, in one step.
    Start(Box<Setup>),
    /// Starts a game of this kind with the usual rules, as a person against the last level met.
    QuickStart(GameKind),
    /// Starts another game with the same start and the same players.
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
    Resign,
    /// Stops the clocks and the engines.
    Pause,
    /// Says whether to save a game that has ended. Its result counts either way.
    Keep(bool),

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
    Import(PathBuf),
    /// The same, for a Quoridor file in which White starts there.
    ImportAs(PathBuf, WhiteStarts),
    /// Opens the game or the position in a text.
    Paste(String),
    /// Plays on from an unfinished record, or replays a finished one.
    Open(Box<Record>),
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
    /// Moves within a replay or an analysis.
    Seek(Seek),
    /// Starts a new game from the position that a replay shows.
    PlayOn,
    /// Drops a stored game. Its result still counts.
    Delete(i64),

    /// Opens something to study.
    Study(Study),
    /// Does something on a study screen, or takes the game on show to one.
    Do(Deed),

    /// Draws another seed for a picture.
    Shuffle,
    /// Writes the picture on show.
    Generate {
        /// Whether a file that is already there is replaced without asking.
        replace: bool,
    },
}

impl Command {
    /// The command that opens a stored analysis.
    pub fn open_analysis(key: GameKey) -> Command {
        Command::Study(Study::Analysis(key))
    }
}

/// A screen that can be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "as in the menu")]
pub enum Place {
    Home,
    NewGame,
    Continue,
    Stats,
    Log,
    Galaxy,
    Scene,
    Study,
    Analyses,
}

/// Something to study.
#[derive(Clone, Debug)]
pub enum Study {
    /// An analysis board at the start.
    Board(GameKind),
    /// A stored analysis, as it was left.
    Analysis(GameKey),
    /// A review of the game that was played last.
    LastGame(GameKind),
    /// Puzzles that follow the player's rating, with the player's own mistakes among them.
    Rated(GameKind),
    /// These puzzles, so many or without end.
    Puzzles(Box<Series>, Option<usize>),
    /// Today's puzzle.
    Daily(GameKind),
    /// Connect Four's openings.
    Drill,
    /// The rules.
    Lesson(GameKind),
}

/// Something to do in study, besides moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each has its label")]
pub enum Deed {
    Analyse,
    Review,
    NextMistake,
    Retry,
    Promote,
    Delete,
    Arrange,
    PlayOn,
    Done,
    SwitchSide,
    TakeBack,
    Clear,
    Next,
    Hint,
    Solution,
    Skip,
}

impl Deed {
    /// Its name on a button, and the letter that stands for it. No screen has two with one letter.
    pub const fn label(self) -> (&'static str, char) {
        match self {
            Deed::Analyse => ("Analyse", 'b'),
            Deed::Review => ("Review", 'v'),
            Deed::NextMistake => ("Next mistake", 'n'),
            Deed::Retry => ("Retry", 'y'),
            Deed::Promote => ("Make main", 'm'),
            Deed::Delete => ("Delete", 'x'),
            Deed::Arrange => ("Set up", 'e'),
            Deed::PlayOn => ("Play on", 'p'),
            Deed::Done => ("Done", 'e'),
            Deed::SwitchSide => ("Switch side", 'm'),
            Deed::TakeBack => ("Undo", 'u'),
            Deed::Clear => ("Clear", 'x'),
            Deed::Next => ("Next", 'n'),
            Deed::Hint => ("Hint", 'h'),
            Deed::Solution => ("Solution", 'y'),
            Deed::Skip => ("Skip", 'n'),
        }
    }
}

/// A part of a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    /// The game and its variant.
    Game,
    /// The board's size.
    Size,
    /// A person or a level.
    Player(Seat),
    /// A person's name.
    Name(Seat),
    /// A seat's thinking time.
    Time(Seat),
    /// Something about a picture.
    Picture(Aspect),
}

/// A part of the form for a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "as in the flags of `galaxy` and `scene`")]
pub enum Aspect {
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
}

/// Which game is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameKey {
    /// The one in the library with this number.
    Stored(i64),
    /// The unfinished one that was played last, of this kind if one is given.
    Latest(Option<GameKind>),
    /// One of this run's, counted from its first.
    OfThisRun(usize),
    /// The one on the table, which the library has failed to take.
    Unstored,
}

/// A place in a replay or an analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "as on any player")]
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
