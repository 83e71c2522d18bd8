//! The positions of the opening.

use std::collections::HashSet;

use starboard_connect4::internal::book_key;
use starboard_connect4::{Move, Position};
use starboard_game::Game;

/// An unfinished position, which stands for its mirror image too.
pub(super) struct Opening {
    pub(super) position: Position,
    pub(super) key: u64,
    /// One way to reach it.
    pub(super) moves: String,
}

impl Opening {
    fn new(position: Position, moves: String) -> Option<Opening> {
        Some(Opening { key: book_key(&position)?, position, moves })
    }

    pub(super) fn children(&self) -> impl Iterator<Item = Opening> {
        let opening = |(m, child)| Opening::new(child, format!("{}{m}", self.moves));
        children(&self.position).filter_map(opening)
    }
}

/// Each position after `ply` moves, with those that share their first moves together.
pub(super) fn level(ply: u32) -> Vec<Opening> {
    let start = Vec::from_iter(Opening::new(Position::default(), String::new()));
    (0..ply).fold(start, |level, _| next_level(&level))
}

pub(super) fn next_level(parents: &[Opening]) -> Vec<Opening> {
    let mut seen = HashSet::new();
    parents.iter().flat_map(Opening::children).filter(|child| seen.insert(child.key)).collect()
}

pub(super) fn children(position: &Position) -> impl Iterator<Item = (Move, Position)> {
    let mut moves = Vec::new();
    position.legal_moves(&mut moves);
    moves.into_iter().filter_map(|m| {
        let mut child = *position;
        child.play(m).ok().map(|()| (m, child))
    })
}

/// A key has a leading 1, six bits between columns, and two for each disc.
pub(super) fn ply_of(key: u64) -> u32 {
    (key.ilog2() - 6) / 2
}
