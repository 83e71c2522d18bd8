//! The JSON results. Their keys are a contract: add, and never change.

use serde::Serialize;
use starboard_catalog::Options;
use starboard_game::Game as _;

use crate::{Goal, Graded, Puzzle, Review};

/// What `review` prints for a game.
#[derive(Debug, Serialize)]
pub struct Reviewed {
    moves: Vec<Move>,
    /// By seat. One that has not moved has none.
    accuracy: Vec<Option<f64>>,
    /// A ply, counted from 1.
    turning_point: Option<usize>,
    opening: Option<&'static str>,
}

#[derive(Debug, Serialize)]
struct Move {
    #[serde(rename = "move")]
    played: String,
    seat: u8,
    grade: &'static str,
    best: String,
    exact: bool,
    /// The mover's, after the move.
    chances: f64,
    why: String,
}

fn rounded(number: f32, scale: f64) -> f64 {
    (f64::from(number) * scale).round() / scale + 0.0
}

impl Reviewed {
    /// With moves in the notation that `options` asks for.
    pub fn new(review: &Review, options: &Options) -> Reviewed {
        let one = |graded: &Graded| Move {
            played: graded.position.write_move(graded.m, options),
            seat: graded.seat.number(),
            grade: graded.grade.name(),
            best: graded.position.write_move(graded.best, options),
            exact: graded.is_exact(),
            chances: rounded(graded.chances[1], 1000.0),
            why: graded.why(options),
        };
        Reviewed {
            moves: review.moves.iter().map(one).collect(),
            accuracy: review
                .seats()
                .map(|seat| Some(rounded(review.accuracy(seat)?, 10.0)))
                .collect(),
            turning_point: review.turning_point().map(|index| index + 1),
            opening: crate::opening(&review.record.history()),
        }
    }
}

/// What `puzzle` prints.
#[derive(Debug, Serialize)]
pub struct Posed {
    position: String,
    solution: Vec<String>,
    to_move: Option<u8>,
    win_in: Option<u32>,
}

impl Posed {
    /// With moves in the notation that `options` asks for.
    pub fn new(puzzle: &Puzzle, options: &Options) -> Posed {
        let position = &puzzle.position;
        Posed {
            position: position.full_fen(),
            solution: puzzle.solution.iter().map(|&m| position.write_move(m, options)).collect(),
            to_move: position.status().to_move().map(|seat| seat.number()),
            win_in: if let Goal::WinIn(moves) = puzzle.goal { Some(moves) } else { None },
        }
    }
}
