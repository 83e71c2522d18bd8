use std::fmt::Display;
use std::hash::Hash;

use crate::{MoveError, Status};

/// A position, with its rules and size inside. `Eq` is sameness for repetition.
///
/// Seats need not alternate: ask [`status`](Game::status) after each move.
pub trait Game: Clone + Eq + Hash + Send + Sync + 'static {
    /// A move, which displays in the game's native notation.
    type Move: Copy + Eq + Hash + Display + Send + Sync;

    /// The number of players.
    fn seats(&self) -> u8;

    /// Whose turn it is, or how the game ended.
    fn status(&self) -> Status;

    /// Replaces the contents of `out` with the legal moves. There are none just when the game
    /// is over.
    fn legal_moves(&self, out: &mut Vec<Self::Move>);

    /// Plays a move. A refused move leaves the position as it was.
    fn play(&mut self, m: Self::Move) -> Result<(), MoveError>;

    /// Reads one move, and checks that it is legal here.
    fn parse_move(&self, text: &str) -> Result<Self::Move, MoveError>;

    /// The position as one line of text.
    fn fen(&self) -> String;

    /// Whether the third occurrence of a position is a draw under these rules.
    fn draws_by_repetition(&self) -> bool;

    /// Counts the sequences of `depth` legal moves from here. Repetition does not end one.
    fn perft(&self, depth: u32) -> u64 {
        count_sequences(self, &mut vec![Vec::new(); depth as usize])
    }
}

/// `buffers` holds a move list for each ply still to go.
fn count_sequences<G: Game>(position: &G, buffers: &mut [Vec<G::Move>]) -> u64 {
    let Some((moves, deeper)) = buffers.split_first_mut() else { return 1 };
    position.legal_moves(moves);
    if deeper.is_empty() {
        return moves.len() as u64;
    }
    let after = |&m: &G::Move| {
        let mut next = position.clone();
        next.play(m).map_or(0, |()| count_sequences(&next, deeper))
    };
    moves.iter().map(after).sum()
}
