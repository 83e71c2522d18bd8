//! What Starboard's own benchmarks, protocols and tests need. None of it is promised to stay.

use starboard_game::internal::Rng;
use starboard_game::{History, Seat};

use crate::board::squares;
use crate::{Move, Position, Rules, Square};

/// The squares from the pawn of `seat` to its goal, as if no other pawn were in the way.
pub fn shortest_path(position: &Position, seat: Seat) -> Vec<Square> {
    let (maze, goal) = (position.board.maze, position.rules.goal_squares(seat.index()));
    let next = |from: &Square| {
        let steps = squares(maze.pawn_targets(from.bit(), 0)).filter(|_| from.bit() & goal == 0);
        steps.min_by_key(|step| maze.distance(step.bit(), goal))
    };
    std::iter::successors(position.pawn(seat), next).collect()
}

/// The position with `seat` to move, for a protocol that lets a player move out of turn.
pub fn with_mover(position: &Position, seat: Seat) -> Position {
    Position { mover: if position.winner.is_some() { position.mover } else { seat }, ..*position }
}

/// A random game of up to `plies` moves, of which about `wall_percent` in a hundred are walls. Its
/// pawns mostly head for their goals, so they meet and jump.
pub fn random_game(rules: Rules, plies: usize, wall_percent: u8, seed: u64) -> History<Position> {
    let (mut game, mut rng) = (History::new(Position::new(rules)), Rng::new(seed));
    while game.moves().len() < plies {
        let position = *game.position();
        let mut moves = game.legal_moves();
        rng.shuffle(&mut moves);
        let (wants_wall, hurries) = (rng.chance(wall_percent), rng.chance(70));
        let reluctance = |&m: &Move| match m {
            Move::Wall(_) => (!wants_wall, None),
            _ => (wants_wall, position.after(m).distance(position.mover).filter(|_| hurries)),
        };
        if moves.into_iter().min_by_key(reluctance).is_none_or(|m| game.play(m).is_err()) {
            break;
        }
    }
    game
}
