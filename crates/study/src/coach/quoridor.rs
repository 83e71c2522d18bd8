use starboard_catalog::{AnyMove, AnyPosition, Options};
use starboard_game::internal::Rng;
use starboard_game::{Engine, Game as _, Level, Limits, Seat, Stop};
use starboard_pictures::internal::Target;
use starboard_quoridor::internal::{random_game, rearranged, wins_in_playouts, with_mover};
use starboard_quoridor::{Move, Position, QuoridorEngine, Rules, Square, Wall};

use crate::Reason;

/// A wall is worth a remark from this many steps.
const HARSH: u32 = 3;
const PLAYOUTS: u64 = 600;
/// The level whose games give puzzles their walls, and the placings of the pawns tried among them.
const BUILDER: u8 = 3;
const PLACINGS: usize = 40;

/// The estimate at which the odds are e to 1, as `examples/calibrate.rs` fits it.
pub(super) fn per_logit(position: &Position) -> f32 {
    let has_net = position.rules().size() == 9 && position.rules().walls() <= 10;
    if has_net { 250.0 } else { 400.0 }
}

pub(super) fn chances_of_four(position: &Position) -> [f32; 4] {
    wins_in_playouts(position, PLAYOUTS).map(|wins| 2.0 * wins as f32 / PLAYOUTS as f32 - 1.0)
}

pub(super) fn target(m: Move) -> Option<Target> {
    match m {
        Move::Pawn(square) => Some(Target::Square(square.file(), square.rank())),
        Move::Wall(wall) => Some(Target::Groove(wall)),
        _ => None,
    }
}

fn added(before: &Position, after: &Position, seat: Seat) -> u32 {
    after.distance(seat).unwrap_or(0).saturating_sub(before.distance(seat).unwrap_or(0))
}

/// The mover's wall that adds most to the path of `victim`, if it is harsh and costs its owner less.
fn harshest_wall(position: &Position, victim: Seat) -> Option<(Wall, u32)> {
    let (owner, mut moves) = (position.status().to_move()?, Vec::new());
    position.legal_moves(&mut moves);
    let harm = |m| {
        let mut next = *position;
        let (Move::Wall(wall), Ok(())) = (m, next.play(m)) else { return None };
        let steps = added(position, &next, victim);
        (steps >= HARSH + added(position, &next, owner)).then_some((wall, steps))
    };
    moves.into_iter().filter_map(harm).max_by_key(|&(_, steps)| steps)
}

pub(super) fn reasons(before: &Position, m: Move, after: &Position) -> Option<Vec<Reason>> {
    let (mover, next) = (before.status().to_move()?, after.status().to_move()?);
    let (rivals, mut reasons) =
        (Seat::all(before.seats()).filter(|&seat| seat != mover), Vec::new());
    let any = |wall| AnyMove::Quoridor(Move::Wall(wall));
    if let Move::Wall(_) = m {
        let victim = rivals.clone().max_by_key(|&seat| added(before, after, seat))?;
        reasons.push(Reason::Lengthens(
            victim,
            [victim, mover].map(|seat| added(before, after, seat)),
        ));
        let leader = rivals.filter_map(|seat| after.distance(seat)).min()?;
        let behind = after.distance(mover)?.saturating_sub(leader);
        reasons.extend(
            (after.walls_left(mover) == 0 && behind > 0).then_some(Reason::SpendsLastWall(behind)),
        );
        let feared = harshest_wall(&with_mover(before, next), mover);
        let kept_out = feared.filter(|&(wall, _)| {
            Move::Wall(wall) != m && { *after }.play(Move::Wall(wall)).is_err()
        });
        reasons.extend(kept_out.map(|(wall, steps)| Reason::KeepsOut(any(wall), steps)));
    } else if let Move::Pawn(_) = m {
        reasons.push(Reason::Steps([before.distance(mover)?, after.distance(mover)?]));
    }
    reasons.extend(
        harshest_wall(after, mover).map(|(wall, steps)| Reason::AllowsWall(any(wall), steps)),
    );
    Some(reasons)
}

/// For a wall, one of the four squares that it touches.
pub(super) fn whereabouts(position: &AnyPosition, m: Move, options: &Options) -> String {
    let Move::Wall(wall) = m else { return "this is no time for a wall".into() };
    let (file, rank) = (wall.square().file(), wall.square().rank());
    let beside = Square::new(file + rank % 2, rank + file % 2).unwrap_or(wall.square());
    format!(
        "place a wall beside {}",
        position.write_move(AnyMove::Quoridor(Move::Pawn(beside)), options)
    )
}

/// A quick game's walls, as they stood when one player had at most one left and the other some.
fn late_walls(rules: Rules, rng: &mut Rng) -> Option<(Position, Seat)> {
    let mut game = random_game(rules, 4 + rng.below(6), 35, rng.next_u64());
    let (mut engine, spare) =
        (QuoridorEngine::at_level(Level::new(BUILDER)?), u8::from(rng.chance(35)));
    engine.new_game(rng.next_u64());
    loop {
        let (position, mover) = (*game.position(), game.status().to_move()?);
        if position.walls_left(mover.next(2)) <= spare {
            return Some((position, mover));
        }
        game.play(engine.go(&game, &Limits::default(), &Stop::new(), &mut |_| {}).best()?).ok()?;
    }
}

/// The pawns put among such walls so that the mover has a move or two to spare, and needs them.
/// A rival one step from home would make the first move plain.
pub(super) fn sketches(rules: Rules, moves: u32, rng: &mut Rng) -> Vec<Position> {
    let Some((walls, mover)) = late_walls(rules, rng) else { return Vec::new() };
    let place = |position: &Position, seat, steps: std::ops::RangeInclusive<u32>, rng: &mut Rng| {
        let (size, position) = (rules.size(), with_mover(position, seat));
        let put = |index| {
            rearranged(&position, Move::Pawn(Square::new(index % size, index / size)?)).ok()
        };
        let mut squares: Vec<_> = (0..size * size).collect();
        rng.shuffle(&mut squares);
        squares
            .into_iter()
            .filter_map(put)
            .find(|it| it.distance(seat).is_some_and(|far| steps.contains(&far)))
    };
    let placing = |_| {
        let spare = if moves < 3 { 0 } else { 1 + u32::from(moves > 4 && rng.chance(30)) };
        let position = place(&walls, mover.next(2), 2..=moves + u32::from(moves < 3), rng)?;
        place(&position, mover, moves - spare..=moves - spare + u32::from(moves < 3), rng)
    };
    (0..PLACINGS).filter_map(placing).collect()
}
