use starboard_quoridor::notation::WhiteStarts;

use super::{Annotation, Theme};
use crate::galaxy;

/// How to draw a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// In pixels. The height follows from the board.
    pub width: u32,
    /// The colours. Text has its own.
    pub theme: Theme,
    /// Show the board from the other side.
    pub flip: bool,
    /// Label the columns, or the files and ranks.
    pub coordinates: bool,
    /// Mark the piece that moved last.
    pub last_move: bool,
    /// Show the winner's four, or the way that the winning pawn came.
    pub winning_line: bool,
    /// Number the pieces in the order in which they were played.
    pub move_numbers: bool,
    /// Show a shortest path for each pawn.
    pub paths: bool,
    /// Show the walls or the special discs that each player has left.
    pub stocks: bool,
    /// The players, by seat. An empty name is left out.
    pub names: Vec<String>,
    /// Arrows, marks and labels. Text lists them below the board.
    pub annotations: Vec<Annotation>,
    /// A galaxy to put behind the board. It is drawn at the diagram's size.
    pub backdrop: Option<galaxy::Options>,
    /// Number Connect Four's columns from 0.
    pub zero_based: bool,
    /// How Quoridor's squares are named.
    pub white_starts: WhiteStarts,
}

impl Default for Options {
    /// A light diagram 640 pixels wide, with coordinates, the last move, any win, and the stocks.
    fn default() -> Options {
        Options {
            width: 640,
            theme: Theme::Light,
            flip: false,
            coordinates: true,
            last_move: true,
            winning_line: true,
            move_numbers: false,
            paths: false,
            stocks: true,
            names: Vec::new(),
            annotations: Vec::new(),
            backdrop: None,
            zero_based: false,
            white_starts: WhiteStarts::E1,
        }
    }
}
