//! What the study screens show.

use std::sync::Arc;

use starboard_catalog::Options;
use starboard_game::{Game, Seat};

use super::{Board, Hand};
use crate::gestures::holdings;
use crate::{Command, Deed};

/// One game's part of the study menu.
#[derive(Clone, Debug)]
pub struct Subject {
    /// The game's name.
    pub title: &'static str,
    /// A position to stand for it.
    pub board: Option<Board>,
    /// What can be done.
    pub offers: Vec<Offer>,
}

/// One item of the study menu.
#[derive(Clone, Debug)]
pub struct Offer {
    /// Its name.
    pub label: &'static str,
    /// A sentence about it.
    pub about: String,
    /// What opens it.
    pub command: Command,
}

/// A board to study on: an analysis, a position being set up, or an exercise.
#[derive(Clone, Debug)]
pub struct Study {
    /// What it is, and of which game.
    pub title: String,
    /// Whose turn it is, or what is asked, with no full stop.
    pub headline: String,
    /// The paragraphs below that.
    pub remarks: Vec<Remark>,
    /// The board.
    pub board: Board,
    /// What each player has yet to play, where the game has stocks: "White: 7 walls".
    pub stocks: Vec<String>,
    /// What the mover holds.
    pub hand: Hand,
    /// Whether a move may be made now.
    pub awaits_person: bool,
    /// How to play, and to type moves.
    pub instructions: String,
    /// The engine's best lines.
    pub lines: Vec<Line>,
    /// The moves, where they can be stepped through.
    pub tree: Option<Tree>,
    /// A review's graph.
    pub graph: Option<Graph>,
    /// The moves that a review has done, and how many there are.
    pub progress: Option<[usize; 2]>,
    /// What can be done now besides moving, the likeliest first.
    pub deeds: Vec<Deed>,
    /// What saving would write.
    pub saving: Option<Saving>,
}

impl Study {
    /// With nothing but its board.
    pub(crate) fn of(board: Board, hand: Hand, awaits_person: bool, options: &Options) -> Study {
        let position = board.position();
        let stock = |seat| {
            Some(format!(
                "{}: {}",
                position.seat_name(seat),
                holdings(&board.game, seat, options).0?
            ))
        };
        Study {
            stocks: Seat::all(position.seats()).filter_map(stock).collect(),
            title: String::new(),
            headline: String::new(),
            remarks: Vec::new(),
            instructions: board.position().instructions(options),
            board,
            hand,
            awaits_person,
            lines: Vec::new(),
            tree: None,
            graph: None,
            progress: None,
            deeds: Vec::new(),
            saving: None,
        }
    }

    /// Whether the arrow keys should step through the moves, and not aim.
    pub fn steps(&self) -> bool {
        self.tree.is_some()
            && !self.hand.actions.iter().any(|(it, _)| *it == crate::Gesture::Rotate)
    }
}

/// What a study screen saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saving {
    /// The variations as PGN, the review as HTML, or the position in any other format.
    Analysis,
    /// Puzzles to print.
    Sheet,
}

/// A paragraph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// Its words.
    pub text: String,
    /// How it should look.
    pub tone: Tone,
}

/// What a colour would say. The words always say it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "plain words")]
pub enum Tone {
    Plain,
    Faint,
    Good,
    Wary,
    Bad,
}

/// One of the engine's lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// What its first move does: "wins in 7" or "about 62%".
    pub worth: String,
    /// Whether that is proved.
    pub is_exact: bool,
    /// Its moves.
    pub moves: Vec<String>,
}

/// The moves with their variations.
#[derive(Clone, Debug)]
pub struct Tree {
    /// In reading order.
    pub strands: Arc<[Strand]>,
    /// The node on show. The start is 0, and has no token.
    pub current: usize,
    /// The name of the opening.
    pub opening: Option<&'static str>,
}

impl Tree {
    /// The index of the strand that has the node on show.
    pub fn current_strand(&self) -> usize {
        let has_it = |strand: &Strand| strand.tokens.iter().any(|token| token.node == self.current);
        self.strands.iter().position(has_it).unwrap_or(0)
    }
}

/// Moves that follow one another, and begin a line of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strand {
    /// 0 for the main line, and one more for each variation that it is within.
    pub depth: usize,
    /// The moves.
    pub tokens: Vec<Token>,
}

/// One move of a tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// How to seek it.
    pub node: usize,
    /// The round, where that is written before it.
    pub number: Option<String>,
    /// The move, with any sign such as `??`.
    pub text: String,
    /// What that sign says.
    pub tone: Tone,
}

/// The first seat's chances through a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    /// From -1 to 1, at the start and after each move, with what is said of that move.
    pub points: Vec<(f32, Tone)>,
    /// Who is ahead at the top, and at the bottom.
    pub poles: [&'static str; 2],
    /// The ply on which the game turned.
    pub turning_point: Option<usize>,
    /// The ply on show, if it is one of the game's.
    pub current: Option<usize>,
}
