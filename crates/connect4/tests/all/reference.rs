//! Plain minimax through the public rules, with nothing of the solver's in it.

use std::collections::HashMap;

use starboard_connect4::{Move, Position};
use starboard_game::{Game, Score, Status};

/// Stands for any result that lies beyond the horizon.
const UNDECIDED: Score = Score::Estimate(0);

#[derive(Default)]
pub(crate) struct Minimax(HashMap<(Position, u32), Score>);

impl Minimax {
    /// The score of an unfinished position, looking `depth` plies ahead.
    pub(crate) fn score(&mut self, position: &Position, depth: u32) -> Score {
        if depth == 0 {
            return UNDECIDED;
        }
        if let Some(&score) = self.0.get(&(*position, depth)) {
            return score;
        }
        let mut moves = Vec::new();
        position.legal_moves(&mut moves);
        let best = moves.into_iter().map(|m| self.score_of(position, m, depth)).max().unwrap();
        self.0.insert((*position, depth), best);
        best
    }

    pub(crate) fn score_of(&mut self, position: &Position, m: Move, depth: u32) -> Score {
        let mover = position.status().to_move();
        let mut next = *position;
        next.play(m).unwrap();
        match next.status() {
            Status::ToMove(seat) => self.score(&next, depth - 1).before_move(Some(seat) != mover),
            Status::Over(outcome) if outcome.winner().is_none() => Score::Draw,
            Status::Over(outcome) if outcome.winner() == mover => Score::Win(1),
            Status::Over(_) => Score::Loss(1),
        }
    }
}
