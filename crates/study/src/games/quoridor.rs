use starboard_catalog::{AnyMove, AnyPosition, Options};
use starboard_figures::Target;
use starboard_game::{Game as _, Seat};
use starboard_quoridor::{Move, Position, Size, Square, Wall};

use crate::Reason;
use crate::reason::{Cause, ReasonKind};

/// The fewest steps that a wall must add to be worth a remark.
const NOTABLE_DETOUR: u32 = 3;
/// The fewest for a wall that best play really places, or that a move guards against.
const FELT_DETOUR: u32 = 2;
/// How far into an engine's line its walls are trusted.
const TRUSTED_PLIES: usize = 5;
/// The nodes of the search for each seat's chances among four.
const NODES_FOR_CHANCES: u64 = 2000;

/// The estimate at which the odds are e to 1, as `examples/calibrate.rs` fits it.
pub(super) fn logistic_scale(position: &Position) -> f32 {
    let is_standard = position.rules().size() == Size::STANDARD && position.rules().walls() <= 10;
    if is_standard { 150.0 } else { 205.0 }
}

pub(super) fn chances_of_four(position: &Position) -> [f32; 4] {
    starboard_quoridor::chances_of_four(position, NODES_FOR_CHANCES).map(|it| 2.0 * it - 1.0)
}

pub(super) fn target(m: Move) -> Option<Target> {
    match m {
        Move::Pawn(square) => Some(Target::Square(square.file(), square.rank())),
        Move::Wall(wall) => Some(Target::Groove(wall)),
        Move::Pass => None,
    }
}

fn added(before: &Position, after: &Position, seat: Seat) -> u32 {
    after.distance(seat).unwrap_or(0).saturating_sub(before.distance(seat).unwrap_or(0))
}

/// One side of a race.
#[derive(Clone, Copy)]
pub(crate) struct Runner {
    /// Along its shortest path.
    pub(crate) steps: u32,
    /// Those that it has left.
    pub(crate) walls: u8,
}

pub(super) fn race(position: &Position, seat: Seat) -> Option<[Runner; 2]> {
    if position.seats() != 2 {
        return None;
    }
    let runner =
        |seat| Some(Runner { steps: position.distance(seat)?, walls: position.walls_left(seat) });
    Some([runner(seat)?, runner(seat.next(2))?])
}

/// Each side's first wall after the first move of `line` that makes a real detour. Among four, an
/// engine's line says too little.
pub(super) fn causes(position: &Position, line: &[AnyMove]) -> Vec<Cause> {
    let mut causes: Vec<Cause> = Vec::new();
    if position.seats() != 2 {
        return causes;
    }
    let mut after = *position;
    for (ply, &m) in (1..=TRUSTED_PLIES).zip(line) {
        let before = after;
        let (AnyMove::Quoridor(m), Some(seat)) = (m, before.status().to_move()) else { break };
        if after.play(m).is_err() {
            break;
        }
        let Move::Wall(wall) = m else { continue };
        let is_felt =
            added(&before, &after, seat.next(2)) >= FELT_DETOUR + added(&before, &after, seat);
        if ply > 1 && is_felt && causes.iter().all(|cause| cause.seat != seat) {
            causes.push(Cause::new(ReasonKind::Detour, seat, ply, vec![Target::Groove(wall)]));
        }
    }
    causes
}

/// The mover's wall that adds most to the path of `victim`, if that is `least` more than it adds to
/// its owner's.
fn most_damaging_wall(position: &Position, victim: Seat, least: u32) -> Option<(Wall, u32)> {
    let owner = position.status().to_move()?;
    let mut moves = Vec::new();
    position.legal_moves(&mut moves);
    let harm = |m| {
        let mut next = *position;
        let (Move::Wall(wall), Ok(())) = (m, next.play(m)) else { return None };
        let steps = added(position, &next, victim);
        (steps >= least + added(position, &next, owner)).then_some((wall, steps))
    };
    moves.into_iter().filter_map(harm).max_by_key(|&(_, steps)| steps)
}

pub(super) fn reasons(before: &Position, m: Move, after: &Position) -> Option<Vec<Reason>> {
    let mover = before.status().to_move()?;
    let next = after.status().to_move()?;
    let rivals = Seat::all(before.seats()).filter(|&seat| seat != mover);
    let mut reasons = Vec::new();
    if let Move::Wall(_) = m {
        let victim = rivals.clone().max_by_key(|&seat| added(before, after, seat))?;
        reasons.push(Reason::Lengthens(
            victim,
            [victim, mover].map(|seat| added(before, after, seat)),
        ));
        let leader = rivals.filter_map(|seat| after.distance(seat)).min()?;
        let behind = after.distance(mover)?.saturating_sub(leader);
        if after.walls_left(mover) == 0 && behind > 0 {
            reasons.push(Reason::SpendsLastWall(behind));
        }
    } else if let Move::Pawn(_) = m {
        reasons.push(Reason::Steps([before.distance(mover)?, after.distance(mover)?]));
    }
    let allowed = most_damaging_wall(after, mover, NOTABLE_DETOUR);
    reasons.extend(guard(&before.with_mover(next), m, after, mover));
    reasons.extend(allowed.map(|(wall, steps)| Reason::AllowsWall(any(wall), steps)));
    Some(reasons)
}

/// What `m` does about the worst wall that `victim` would have met by passing, if no other wall is
/// then as bad.
fn guard(passed: &Position, m: Move, after: &Position, victim: Seat) -> Option<Reason> {
    let (wall, feared) = most_damaging_wall(passed, victim, FELT_DETOUR)?;
    let worst = most_damaging_wall(after, victim, FELT_DETOUR).map_or(0, |(_, steps)| steps);
    if Move::Wall(wall) == m || worst >= feared {
        return None;
    }
    let mut walled = *after;
    if walled.play(Move::Wall(wall)).is_err() {
        return Some(Reason::KeepsOut(any(wall), feared));
    }
    let steps = added(after, &walled, victim);
    (steps < feared).then_some(Reason::Weakens(any(wall), [feared, steps]))
}

fn any(wall: Wall) -> AnyMove {
    AnyMove::Quoridor(Move::Wall(wall))
}

/// Names one of the four squares that a wall touches, or says that the move is no wall.
pub(super) fn location_hint(position: &AnyPosition, m: Move, options: &Options) -> String {
    let Move::Wall(wall) = m else { return "this is no time for a wall".into() };
    let file = wall.square().file();
    let rank = wall.square().rank();
    let beside = Square::new(file + rank % 2, rank + file % 2).unwrap_or(wall.square());
    format!(
        "place a wall beside {}",
        position.write_move(AnyMove::Quoridor(Move::Pawn(beside)), options)
    )
}
