//! What front ends paint. Every text in it is safe to print.

mod study;

use std::sync::Arc;
use std::time::Duration;

use starboard_game::Seat;
use starboard_game::internal::capitalised;
pub use starboard_library::{Group, Logged, Tally};

pub use self::study::*;
pub use crate::board::Board;
pub use crate::screens::headed;
use crate::{Command, Field, GameKey, Gesture, Settings};

/// All that is on show.
#[derive(Clone, Debug)]
pub struct View {
    /// The screen.
    pub screen: Screen,
    /// A question that lies over it.
    pub question: Option<Question>,
    /// What the last command or event had to say.
    pub notice: Option<Notice>,
    /// Why games are not being saved, for as long as they are not.
    pub warning: Option<String>,
    /// Whether a file is being read or written.
    pub is_working: bool,
    /// The preferences.
    pub settings: Settings,
}

/// One of the screens.
#[derive(Clone, Debug)]
pub enum Screen {
    /// The start menu, with the latest unfinished game.
    Home(Option<Box<Card>>),
    /// A new game's form.
    NewGame(Box<Form>),
    /// The unfinished games.
    Continue(Page),
    /// A game on the table.
    Game(Box<Game>),
    /// The figures and the saved games.
    Stats(Box<Stats>),
    /// A game, a move at a time.
    Replay(Box<Replay>),
    /// The events, oldest first.
    Log(Arc<[Logged]>),
    /// A galaxy or a scene in the making.
    Picture(Picture),
    /// The study menu.
    Subjects(Vec<Subject>),
    /// The stored analyses.
    Analyses(Page),
    /// An analysis or an exercise.
    Study(Box<Study>),
}

impl View {
    /// The screen's name, which the start menu does not need.
    pub fn title(&self) -> &str {
        match &self.screen {
            Screen::Home(_) => "",
            Screen::NewGame(_) => "New game",
            Screen::Continue(_) => "Unfinished games",
            Screen::Game(game) => &game.title,
            Screen::Stats(_) => "Stats",
            Screen::Replay(replay) => &replay.card.title,
            Screen::Log(_) => "Event log",
            Screen::Picture(_) => "Pictures",
            Screen::Subjects(_) => "Study",
            Screen::Analyses(_) => "Analyses",
            Screen::Study(study) => &study.title,
        }
    }

    /// How far the game on show has got.
    pub fn stage(&self) -> Option<Stage> {
        match &self.screen {
            Screen::NewGame(_) => Some(Stage::Initializing),
            Screen::Game(game) => Some(game.stage),
            _ => None,
        }
    }
}

/// The life of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Its form is being filled in.
    Initializing,
    /// The board is set up, and no clock runs.
    ReadyToStart,
    /// It is being played.
    Running,
    /// It waits, with the clocks stopped.
    Paused,
    /// It has ended, and nobody has said whether to save it.
    Over,
    /// It has ended, and that is settled.
    PutAway,
}

/// A sentence for the status line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// The sentence.
    pub text: String,
    /// Whether it tells of something that was not done.
    pub is_error: bool,
}

/// Something that must be answered or dismissed first.
#[derive(Clone, Debug)]
pub struct Question {
    /// What it is about.
    pub topic: Topic,
    /// The question.
    pub text: String,
    /// The answers. A question of yes or no has the yes first.
    pub choices: Vec<Choice>,
}

/// What a question is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Replacing the file with this name.
    Replace(String),
    /// Which way to read a file.
    Reading,
    /// Anything else.
    Other,
}

/// One answer.
#[derive(Clone, Debug)]
pub struct Choice {
    /// Its words.
    pub label: String,
    /// The position that it stands for.
    pub board: Option<Board>,
    pub(crate) commands: Vec<Command>,
}

impl Question {
    pub(crate) fn yes_or_no(
        topic: Topic,
        text: String,
        labels: [&str; 2],
        yes: Vec<Command>,
    ) -> Question {
        let choice = |label: &str, commands| Choice { label: label.into(), board: None, commands };
        Question {
            topic,
            text,
            choices: vec![choice(labels[0], yes), choice(labels[1], Vec::new())],
        }
    }
}

/// The form for a new game.
#[derive(Clone, Debug)]
pub struct Form {
    /// In order.
    pub rows: Vec<Row>,
    /// The starting position.
    pub board: Board,
}

/// One field of a form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Which it is.
    pub field: Field,
    /// Its name, such as "Red's time".
    pub label: String,
    /// What it holds.
    pub input: Input,
    /// Why it cannot stay as it is.
    pub error: Option<String>,
    /// That the name is an earlier player's.
    pub warning: Option<String>,
}

/// What a field holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the usual parts of a form")]
pub enum Input {
    Choice { options: Vec<String>, chosen: usize },
    Text { text: String, placeholder: String, earlier: Vec<String> },
}

/// A game on the table.
#[derive(Clone, Debug)]
pub struct Game {
    /// Its name, with whatever is unusual in its rules.
    pub title: String,
    /// How far it has got.
    pub stage: Stage,
    /// Whose turn it is, or who won and how, with no full stop.
    pub headline: String,
    /// Whether a person may move now.
    pub awaits_person: bool,
    /// Whether a person has won.
    pub is_victory: bool,
    /// Whether a hint is being looked for.
    pub is_hinting: bool,
    /// The board.
    pub board: Board,
    /// By seat.
    pub seats: Vec<Player>,
    /// What the mover holds.
    pub hand: Hand,
    /// The moves so far.
    pub moves: Vec<Played>,
    /// The name of the opening.
    pub opening: Option<&'static str>,
    /// Whether there is a move to take back.
    pub can_undo: bool,
    /// Whether there is a move to play again.
    pub can_redo: bool,
    /// How to play, and to type moves.
    pub instructions: String,
    /// The seed of the engines' play, if there are any.
    pub seed: Option<u64>,
    /// Its number in the library, once it is there.
    pub id: Option<i64>,
    /// Its latest events, oldest first.
    pub recent: Vec<String>,
}

impl Game {
    /// The headline, with a capital.
    pub fn heading(&self) -> String {
        capitalised(&self.headline)
    }

    /// What is in hand and whether it could be played, or that a hint is on its way.
    pub fn remark(&self) -> Option<Notice> {
        let waiting = || Notice { text: "Looking for a hint…".into(), is_error: false };
        self.is_hinting.then(waiting).or_else(|| self.hand.remark())
    }
}

/// One seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// Which it is.
    pub seat: Seat,
    /// The colour of its pieces.
    pub colour: &'static str,
    /// The colour, with the letter on its pieces: "Red (X)".
    pub marked_colour: String,
    /// Its player's name, if there is one.
    pub name: Option<String>,
    /// The time left, if there is a limit.
    pub clock: Option<Duration>,
    /// Whether it is this seat's turn.
    pub is_to_move: bool,
    /// The pieces that it has yet to play, in words: "10 walls".
    pub stock: Option<String>,
    /// The walls that it has placed.
    pub placed: Vec<String>,
}

/// What the mover is about to do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hand {
    /// The piece in hand, as the move that dropping it would be.
    pub held: Option<String>,
    /// Why it could not be dropped.
    pub fault: Option<String>,
    /// The squares that the pawn may go to.
    pub squares: Vec<String>,
    /// Whether a digit alone is a move.
    pub takes_digits: bool,
    /// What can be done now besides pointing, each with its name.
    pub actions: Vec<(Gesture, String)>,
}

impl Hand {
    /// What is in hand, and whether it could be played.
    pub fn remark(&self) -> Option<Notice> {
        let fault = self.fault.as_ref().map(|fault| format!(", but {fault}")).unwrap_or_default();
        Some(Notice {
            text: format!("In hand: {}{fault}.", self.held.as_ref()?),
            is_error: self.fault.is_some(),
        })
    }
}

/// One move of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// Who made it.
    pub seat: Seat,
    /// The round, from 1.
    pub round: usize,
    /// The move.
    pub text: String,
}

/// A game in a list.
#[derive(Clone, Debug)]
pub struct Card {
    /// How to ask for it.
    pub key: GameKey,
    /// Its last position.
    pub board: Board,
    /// Its name, with whatever is unusual in its rules.
    pub title: String,
    /// Who played.
    pub pairing: String,
    /// Whose turn it is, or who won and how.
    pub standing: String,
    /// The result, as in PGN.
    pub result: String,
    /// When it was last played.
    pub date: String,
    /// The moves recorded.
    pub plies: usize,
}

/// Up to ten games, the latest first.
#[derive(Clone, Debug, Default)]
pub struct Page {
    /// The games.
    pub cards: Vec<Card>,
    /// Counted from 0.
    pub number: usize,
    /// Whether there is another page.
    pub has_older: bool,
}

/// The figures and the saved games.
#[derive(Clone, Debug)]
pub struct Stats {
    /// The person's side of games against engines.
    pub overall: Tally,
    /// The tallies by game, by level and by player, and the assisted games, each under its heading.
    pub groups: Vec<(&'static str, Vec<Group>)>,
    /// What imported files claimed, a sentence each.
    pub imported: Vec<String>,
    /// The overall win percentage after each recent game.
    pub trend: Vec<f64>,
    /// The saved games.
    pub saved: Page,
    /// The games that have ended since the program began, saved or not, the latest first.
    pub this_run: Vec<Card>,
}

/// A game, a move at a time.
#[derive(Clone, Debug)]
pub struct Replay {
    /// The whole game.
    pub card: Card,
    /// The position reached.
    pub board: Board,
    /// The moves played on that board.
    pub ply: usize,
    /// All the moves.
    pub moves: Vec<Played>,
    /// The name of the opening.
    pub opening: Option<&'static str>,
    /// Whose turn it is there, or the result, as a sentence.
    pub headline: String,
}

/// A galaxy or a scene in the making.
#[derive(Clone, Debug)]
pub struct Picture {
    /// Which of the two it is.
    pub is_galaxy: bool,
    /// Its form.
    pub rows: Vec<Row>,
    /// The last that could be drawn.
    pub preview: Option<Arc<Preview>>,
    /// Why the form cannot be drawn, or a warning about it.
    pub remark: Option<Notice>,
}

/// A picture's pixels.
#[derive(Debug)]
pub struct Preview {
    /// The width and the height.
    pub size: [usize; 2],
    /// Four bytes a pixel.
    pub rgba: Vec<u8>,
    /// Whether it should be enlarged without smoothing.
    pub is_pixel_art: bool,
}

/// Something that has just happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A game has come to the table.
    Began,
    /// The board has changed, as this sentence tells.
    Changed(String),
    /// There is something to say.
    Said(String),
    /// Work in the background has failed, for this reason.
    Failed(String),
}
