//! The eight opponents. The first two do not search. The others differ in how far they look, and
//! in how often they make the mistakes that people make.

use starboard_game::{Level, Line, Report, Rng, Score};

use super::evaluate::RACE_WON;
use super::evaluator::Evaluation;
use super::node::Node;
use super::perspective::surroundings;
use super::plan::Plan;
use crate::board::squares;
use crate::packed_move::PackedMove;
use crate::{Move, Position};

/// How far a level looks, and the mistakes that it makes.
#[derive(Clone, Copy)]
struct Strength {
    /// The most plies that it looks ahead.
    depth: u32,
    /// The most nodes for a move.
    nodes: u64,
    /// The percentage of moves that it plays on impulse, as level 2 does.
    haste: u8,
    /// The percentage of walls that it overlooks. Near a pawn it overlooks half as many.
    blindness: u8,
    /// The percentage of its judgement that comes from counting steps and walls, with no thought
    /// for how easily a path is blocked.
    naivety: u8,
    /// The most by which it misjudges a set of walls.
    noise: u16,
}

/// Levels 3 to 8 for two players.
const STRENGTHS: [Strength; 6] = [
    Strength { depth: 1, nodes: 1_000, haste: 28, blindness: 30, naivety: 35, noise: 230 },
    Strength { depth: 2, nodes: 2_000, haste: 12, blindness: 25, naivety: 29, noise: 42 },
    Strength { depth: 4, nodes: 4_000, haste: 6, blindness: 24, naivety: 28, noise: 37 },
    Strength { depth: 8, nodes: 6_000, haste: 0, blindness: 18, naivety: 21, noise: 27 },
    Strength { depth: 14, nodes: 16_000, haste: 0, blindness: 10, naivety: 14, noise: 20 },
    Strength { depth: 30, nodes: 75_000, haste: 0, blindness: 0, naivety: 0, noise: 8 },
];

/// Levels 3 to 8 for four players: the nodes, and the haste.
const STRENGTHS_AMONG_FOUR: [(u64, u8); 6] =
    [(8, 35), (16, 0), (48, 0), (144, 0), (560, 0), (3_000, 0)];

/// Even a hasty level thinks when a rival is within so many steps of winning.
const ALARM: u32 = 2;

/// The mistakes that a level makes in one search. The default makes none.
#[derive(Clone, Copy, Default)]
pub(super) struct Handicap {
    /// Chooses the walls that are overlooked, and the noise. Only a level has one.
    pub(super) seed: Option<u64>,
    /// Whether every move costs a whole ply, so that it sees no further than its depth.
    pub(super) counts_plies: bool,
    blindness: u8,
    naivety: u8,
    noise: u16,
}

impl Handicap {
    /// Whether it fails to think of `mv` in `node`. A blind spot stays where it is for a whole
    /// search, whichever side would place the wall.
    #[inline(always)]
    pub(super) fn overlooks(&self, node: &Node, mv: PackedMove) -> bool {
        if self.blindness == 0 {
            return false;
        }
        let Move::Wall(wall) = mv.to_move() else { return false };
        let is_near = node.pawns.iter().any(|&pawn| surroundings(pawn) & wall.square.bit() != 0);
        let percent = if is_near { self.blindness / 2 } else { self.blindness };
        Rng::new(Rng::derive(self.seed.unwrap_or_default(), mv.0.into())).chance(percent)
    }

    /// The value that it sees in an undecided position.
    #[inline(always)]
    pub(super) fn judge(&self, node: &Node, evaluation: Evaluation) -> i32 {
        let value = i32::from(evaluation.value);
        if self.naivety == 0 && self.noise == 0 {
            return value;
        }
        let bias = (i32::from(evaluation.naive_value) - value) * i32::from(self.naivety) / 100;
        // The noise goes with the walls, so a pawn never strays from its path because of it.
        let reach = usize::from(self.noise);
        let noise = Rng::new(node.walls_hash ^ self.seed.unwrap_or_default()).below(2 * reach + 1)
            as i32
            - reach as i32;
        let noise = if node.side == 0 { noise } else { -noise };
        (value + bias + noise).clamp(-RACE_WON / 2, RACE_WON / 2)
    }
}

/// The search that `level` makes within `limits`, or else the move that it plays without one.
pub(super) fn decide<'a>(
    level: Level,
    position: &Position,
    limits: Plan<'a>,
    rng: &mut Rng,
) -> Result<Plan<'a>, Report<Move>> {
    let unsearched = |m| Err(Report::new(vec![Line::new(vec![m], Score::Estimate(0))], 0, 0));
    let index = match level.number() {
        1 => return unsearched(wander(position, rng)),
        // Among four, steady running is hard to beat, as the others' walls hold the leader back.
        2 if position.rules.players() > 2 && rng.chance(30) => {
            return unsearched(wander(position, rng));
        }
        2 => return unsearched(hurry(position, rng)),
        number => usize::from(number) - 3,
    };
    let strength = if position.rules.players() > 2 {
        let (nodes, haste) = STRENGTHS_AMONG_FOUR[index];
        Strength { depth: u32::MAX, nodes, haste, blindness: 0, naivety: 0, noise: 0 }
    } else {
        STRENGTHS[index]
    };
    let Strength { depth, nodes, haste, blindness, naivety, noise } = strength;
    let mut rivals = position.all_seats().filter(|&seat| seat != position.mover);
    if rng.chance(haste) && rivals.all(|seat| position.distance(seat) > Some(ALARM)) {
        return unsearched(hurry(position, rng));
    }
    let seed = Some(rng.next_u64());
    Ok(Plan {
        budget: limits.budget.at_most(nodes),
        // A table's size must not depend on the clock, or a level's moves would not repeat.
        expected_nodes: nodes,
        depth: Some(limits.depth.map_or(depth, |limit| limit.min(depth))),
        lines: 1,
        threads: 1,
        handicap: Handicap { seed, counts_plies: depth <= 4, blindness, naivety, noise },
        ..limits
    })
}

/// Level 1 mostly heads for its goal, but strays, and drops walls anywhere.
fn wander(position: &Position, rng: &mut Rng) -> Move {
    let any = match rng.below(10) {
        0 | 1 => squares(position.pawn_targets()).map(Move::Pawn).collect(),
        2 => position.legal_walls().iter().map(Move::Wall).collect(),
        _ => Vec::new(),
    };
    rng.pick(&any).unwrap_or_else(|| advance(position, rng))
}

/// Level 2 runs for its goal. When it is behind, it sometimes puts some wall in the leader's way.
fn hurry(position: &Position, rng: &mut Rng) -> Move {
    let own = position.distance(position.mover);
    let leader = position.all_seats().min_by_key(|&seat| position.distance(seat));
    let leader = leader.filter(|&seat| position.distance(seat) < own && rng.chance(35));
    let hinders = |m: &Move| {
        let next = position.after(*m);
        leader.is_some_and(|seat| next.distance(seat) > position.distance(seat))
            && next.distance(position.mover) == own
    };
    let walls: Vec<_> = position.legal_walls().iter().map(Move::Wall).filter(hinders).collect();
    rng.pick(&walls).unwrap_or_else(|| advance(position, rng))
}

/// A pawn move that gets nearest the goal, or any move if the pawn has none.
fn advance(position: &Position, rng: &mut Rng) -> Move {
    let mut moves: Vec<_> = squares(position.pawn_targets()).map(Move::Pawn).collect();
    if moves.is_empty() {
        position.for_each_move(|m| moves.push(m));
    }
    rng.shuffle(&mut moves);
    moves
        .into_iter()
        .min_by_key(|&m| position.after(m).distance(position.mover))
        .unwrap_or(Move::Pass)
}
