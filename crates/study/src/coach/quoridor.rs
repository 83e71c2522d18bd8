use std::ops::RangeInclusive;

use starboard_catalog::{AnyMove, AnyPosition, Options};
use starboard_game::internal::Rng;
use starboard_game::{Engine, Game as _, Level, Limits, Seat, Stop};
use starboard_pictures::internal::Target;
use starboard_quoridor::internal::{
    random_game, rearranged, shortest_path, wins_in_playouts, with_mover,
};
use starboard_quoridor::{Move, Position, QuoridorEngine, Rules, Square, Wall};

use crate::Reason;

/// A wall is worth a remark from this many steps.
const HARSH: u32 = 3;
const PLAYOUTS: u64 = 600;
/// The level whose games give puzzles their walls.
const BUILDER: u8 = 3;
/// The placings of the pawns among those walls that go to the solver.
const PLACINGS: usize = 4;

/// The estimate at which the odds are e to 1, as `examples/calibrate.rs` fits it.
pub(super) fn per_logit(position: &Position) -> f32 {
    let has_net = position.rules().size() == 9 && position.rules().walls() <= 10;
    if has_net { 225.0 } else { 135.0 }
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

/// A quick game's walls, as they stood when the mover's rival had only `spare` left.
fn late_walls(rules: Rules, spare: u8, rng: &mut Rng) -> Option<(Position, Seat)> {
    let mut game = random_game(rules, 4 + rng.below(6), 35, rng.next_u64());
    let mut engine = QuoridorEngine::at_level(Level::new(BUILDER)?);
    engine.new_game(rng.next_u64());
    loop {
        let (position, mover) = (*game.position(), game.status().to_move()?);
        if position.walls_left(mover.next(2)) <= spare {
            return Some((position, mover));
        }
        game.play(engine.go(&game, &Limits::default(), &Stop::new(), &mut |_| {}).best()?).ok()?;
    }
}

/// The pawns put among such walls. From a win in three, the mover has one move to spare for a wall.
pub(super) fn sketches(rules: Rules, moves: u32, rng: &mut Rng) -> Vec<Position> {
    // A rival with a wall left makes a long win too costly to prove.
    let spare = u8::from(moves <= 6 && rng.chance(25));
    let Some((walls, mover)) = late_walls(rules, spare, rng) else { return Vec::new() };
    let (rival, size) = (mover.next(2), rules.size());
    let placings = |position: Position, seat: Seat, steps: RangeInclusive<u32>| {
        let put = move |index| {
            rearranged(
                &with_mover(&position, seat),
                Move::Pawn(Square::new(index % size, index / size)?),
            )
            .ok()
        };
        (0..size * size)
            .filter_map(put)
            .filter(move |it| it.distance(seat).is_some_and(|far| steps.contains(&far)))
    };
    let is_race = moves >= 3 && walls.walls_left(rival) == 0;
    let (own, theirs) = match moves {
        ..3 => (moves..=moves + 1, 1..=moves + 1),
        // A rival one step from home would make the first move plain.
        _ if is_race => (moves - 1..=moves - 1, (moves - 2).min(2)..=moves - 2),
        _ => (moves - 1..=moves - 1, moves - 1..=moves + 1),
    };
    let mut all: Vec<_> =
        placings(walls, rival, theirs).flat_map(|it| placings(it, mover, own.clone())).collect();
    rng.shuffle(&mut all);
    all.into_iter().filter(|it| !is_race || needs_one_wall_now(it, mover)).take(PLACINGS).collect()
}

/// The walls that would turn the race for `mover`, if the pawns never met.
fn saving_walls(position: &Position, mover: Seat) -> usize {
    let (own, mut moves) = (position.distance(mover), Vec::new());
    position.legal_moves(&mut moves);
    let saves = |&m: &Move| {
        let mut next = *position;
        matches!(m, Move::Wall(_))
            && next.play(m).is_ok()
            && next.distance(mover.next(2)) > own
            && next.distance(mover) == own
    };
    moves.into_iter().filter(saves).count()
}

/// Whether just one wall does that, and none would once both had run on. It only spares the solver.
fn needs_one_wall_now(position: &Position, mover: Seat) -> bool {
    let run = |position: &Position| {
        let mut next = *position;
        for seat in [mover, mover.next(2)] {
            next.play(Move::Pawn(*shortest_path(&next, seat).get(1)?)).ok()?;
        }
        next.status().to_move().map(|_| next)
    };
    saving_walls(position, mover) == 1
        && std::iter::successors(run(position), run).all(|later| saving_walls(&later, mover) == 0)
}
