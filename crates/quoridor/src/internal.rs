//! What Starboard's own benchmarks, protocols and tests need. None of it is promised to stay.

use starboard_game::internal::Rng;
use starboard_game::{Game, History, MoveError, Seat};

use crate::board::{Board, squares};
pub use crate::engine::crowd::wins_in_playouts;
use crate::engine::duel::Step;
pub use crate::engine::evaluate::PER_LOGIT;
pub use crate::engine::lesson::{Candidate, Sight};
pub use crate::engine::network::{DuelNet, NET, VALUE};
pub use crate::engine::tuning::Tuning;
use crate::notation::{Frame, WhiteStarts};
use crate::rules::Goal;
use crate::{Move, Position, QuoridorEngine, Rules, Square};

/// An engine at full strength with another net, or none, and other numbers.
pub fn engine_with(net: Option<&'static DuelNet>, tuning: Tuning) -> QuoridorEngine {
    let mut engine = QuoridorEngine::new();
    (engine.net, engine.tuning) = (net, tuning);
    engine
}

/// A move as these coordinates name it.
pub fn move_name(m: Move, rules: Rules, white_starts: WhiteStarts) -> String {
    Frame::new(white_starts, rules).text(m)
}

/// The goal of `seat` as these coordinates name it: "rank 9" or "file a".
pub fn goal_name(seat: Seat, rules: Rules, white_starts: WhiteStarts) -> String {
    Frame::new(white_starts, rules).goal(seat)
}

/// A move in one byte.
pub fn byte_of(m: Move) -> u8 {
    Step::of(m).0
}

/// The move that [`byte_of`] made this of.
pub fn move_of(byte: u8) -> Move {
    Step(byte).to_move()
}

/// A position of two players from right to left.
pub fn mirrored(position: &Position) -> Position {
    let size = position.rules.size();
    let walls = position.walls().map(|wall| wall.mirrored(size));
    let board = walls.fold(Board::empty(size), |board, wall| board.with(wall));
    Position { board, pawns: position.pawns.map(|pawn| pawn.mirrored(size)), ..*position }
}

/// The move of [`mirrored`] that matches `m`.
pub fn mirrored_move(position: &Position, m: Move) -> Move {
    m.mirrored(position.rules.size())
}

/// The squares that `seat` is heading for.
#[inline]
pub fn goal(rules: Rules, seat: Seat) -> impl Iterator<Item = Square> {
    let (first, step) = match rules.goal(seat.index()) {
        Goal::Rank(rank) => (9 * rank, 1),
        Goal::File(file) => (file, 9),
    };
    (0..rules.size() as u8).map(move |along| Square(first + step * along))
}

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

/// The position with the mover's pawn put anywhere, or a wall added or taken back, and the same
/// seat to move.
pub fn rearranged(position: &Position, m: Move) -> Result<Position, MoveError> {
    let (mut next, mover, rules) = (*position, position.mover, position.rules);
    match m {
        Move::Pawn(square) => {
            next.pawns[mover.index()] = square;
            let is_taken = position.all_seats().any(|seat| position.pawn(seat) == Some(square));
            if is_taken || next.distance(mover).is_none_or(|steps| steps == 0) {
                return Err(MoveError::illegal(
                    "a pawn needs a free square, with a way still to go",
                ));
            }
        }
        Move::Wall(wall) if position.board.walls.contains(wall) => {
            let others = position.walls().filter(|&other| other != wall);
            next.board = others.fold(Board::empty(rules.size()), |board, wall| board.with(wall));
            let mut seats = std::iter::once(mover).chain(position.all_seats());
            let owner = seats.find(|&seat| position.walls_left(seat) < rules.walls());
            owner.into_iter().for_each(|seat| next.stocks[seat.index()] += 1);
        }
        _ => next.play(m)?,
    }
    Ok(Position { mover, ..next })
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
