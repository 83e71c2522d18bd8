//! The search for four players.
//!
//! With three rivals, whoever leads draws the walls, so a lead a few plies ahead says little. Each
//! likely move is judged instead by playing games out from it, with players who run for their goals
//! and hinder whoever is about to beat them. The better moves get more of the games.

use starboard_game::internal::Rng;
use starboard_game::{History, Line, Report, Score, Seat};

use super::deepen::Plan;
use crate::board::{Walls, squares};
use crate::{Move, Position, Wall};

/// The walls tried against each rival.
const WALLS_A_RIVAL: usize = 2;
/// The moves that stay in the running to the end.
const FINALISTS: usize = 3;
/// The worth of a won game. One that is won sooner, or lost more narrowly, is worth a little more.
const WIN: i64 = 1000;
/// Luck makes some move look best, so the natural one is given this many tenths of a win for each
/// square root of its games. That is about three standard errors.
const HABIT: i64 = 18;
/// How likely a player is to wall the leader, in percent, by the leader's distance. A wall spent
/// early helps the other two as much as its owner.
const URGES: [u8; 3] = [100, 100, 50];
const LONGEST_PLAYOUT: i64 = 200;

struct Candidate {
    m: Move,
    is_habit: bool,
    points: i64,
    games: i64,
}

impl Candidate {
    /// The points a game, in hundredths.
    fn chance(&self) -> i64 {
        let trust = HABIT * WIN / 10 * self.games.isqrt() * i64::from(self.is_habit);
        100 * (self.points + trust) / self.games.max(1)
    }
}

pub(super) fn think(
    game: &History<Position>,
    plan: &Plan,
    progress: &mut dyn FnMut(&Report<Move>),
) -> Report<Move> {
    let (position, seed) = (game.position(), plan.haze.1);
    let habit = natural_move(position, &mut Rng::new(seed));
    if position.after(habit).winner.is_some() {
        let report = Report::new(vec![Line::new(vec![habit], Score::Win(1))], 1, 1);
        progress(&report);
        return report;
    }
    let mut moves = likely_moves(position, habit);
    if moves.len() < plan.lines {
        moves.extend(
            game.legal_moves().into_iter().filter(|m| !moves.contains(m)).collect::<Vec<_>>(),
        );
        moves.truncate(plan.lines);
    }
    // Going back to an earlier position gets nowhere, and leads to a draw.
    moves.retain(|&m| m == habit || game.repetitions(&position.after(m)) == 0);
    let candidate = |m| Candidate { m, is_habit: m == habit, points: 0, games: 0 };
    let mut candidates: Vec<_> = moves.into_iter().map(candidate).collect();
    let (mut nodes, mut round, mut running) = (0, 0, candidates.len());
    let mut report = Report::new(Vec::new(), 0, 0);
    for depth in plan.depths() {
        // Every move meets the same luck in a round, so that fewer games tell them apart.
        while round < 1 << depth && (round == 0 || !plan.budget.is_spent(nodes)) {
            for candidate in &mut candidates[..running] {
                let mut rng = Rng::new(Rng::derive(seed, round));
                candidate.points +=
                    play_out(position.after(candidate.m), position.mover, &mut rng, &mut nodes);
                candidate.games += 1;
            }
            round += 1;
        }
        candidates[..running].sort_by_key(|candidate| -candidate.chance());
        let line = |c: &Candidate| {
            Line::new(vec![c.m], Score::Estimate((c.chance() / 100 - WIN / 4) as i32))
        };
        report = Report::new(candidates.iter().take(plan.lines).map(line).collect(), depth, nodes);
        progress(&report);
        if plan.budget.is_spent(nodes) || plan.budget.is_late() || candidates.len() == 1 {
            break;
        } else if depth >= 5 {
            running = (running * 2 / 3).max(FINALISTS.max(plan.lines)).min(running);
        }
    }
    report
}

/// `habit`, the pawn's other ways forward, and the best walls against each rival. A wall must cost
/// a rival more than the move costs its owner, unless that rival is nearly home.
fn likely_moves(position: &Position, habit: Move) -> Vec<Move> {
    let (mover, mut moves) = (position.mover, vec![habit]);
    let advances =
        |&m: &Move| m != habit && distance(&position.after(m), mover) < distance(position, mover);
    moves.extend(squares(position.pawn_targets()).map(Move::Pawn).filter(advances));
    for rival in position.all_seats().filter(|&seat| seat != mover) {
        let least = if distance(position, rival) <= 3 { 1 } else { 2 };
        let mut walls: Vec<_> =
            (position.legal_walls() & obstacles(position, rival)).iter().collect();
        walls.retain(|&wall| {
            setback(position, rival, wall) >= least && !moves.contains(&Move::Wall(wall))
        });
        walls.sort_by_cached_key(|&wall| -setback(position, rival, wall));
        moves.extend(walls.into_iter().take(WALLS_A_RIVAL).map(Move::Wall));
    }
    moves
}

/// By seat, how many of so many games from here it wins.
pub fn wins_in_playouts(position: &Position, games: u64) -> [u32; 4] {
    let mut wins = [0; 4];
    for seed in 0..games {
        let (end, _) = finish(*position, &mut Rng::new(seed));
        end.winner.into_iter().for_each(|seat| wins[seat.index()] += 1);
    }
    wins
}

/// The end of one game, and its plies.
fn finish(mut position: Position, rng: &mut Rng) -> (Position, i64) {
    let mut plies = 0;
    while position.winner.is_none() && plies < LONGEST_PLAYOUT {
        position = position.after(natural_move(&position, rng));
        plies += 1;
    }
    (position, plies)
}

/// The points that `seat` gets from one game.
fn play_out(position: Position, seat: Seat, rng: &mut Rng, nodes: &mut u64) -> i64 {
    let (position, plies) = finish(position, rng);
    *nodes += plies as u64 + 1;
    match position.winner == Some(seat) {
        true => WIN - plies / 2,
        false => (WIN / 20 - 2 * distance(&position, seat)).max(0),
    }
}

/// A step towards the goal, or a wall against the leader, which is likelier the nearer they are.
fn natural_move(position: &Position, rng: &mut Rng) -> Move {
    let mover = position.mover;
    let targets = position.pawn_targets();
    if let Some(square) = squares(targets & position.rules.goal_squares(mover.index())).next() {
        return Move::Pawn(square);
    }
    if position.walls_left(mover) > 0 {
        let in_turn = std::iter::successors(Some(mover), |seat| Some(seat.next(4))).take(4);
        let (leader, steps) = in_turn
            .map(|seat| (seat, distance(position, seat)))
            .min_by_key(|&(_, steps)| steps)
            .unwrap_or((mover, 0));
        let urge = URGES.get(steps as usize).copied().unwrap_or(0);
        if let Some(wall) = (leader != mover && rng.chance(urge))
            .then(|| hindrance(position, leader, rng))
            .flatten()
        {
            return Move::Wall(wall);
        }
    }
    let step = squares(targets)
        .map(Move::Pawn)
        .min_by_key(|&m| (distance(&position.after(m), mover), rng.next_u64()));
    step.or_else(|| position.legal_walls().iter().next().map(Move::Wall)).unwrap_or(Move::Pass)
}

/// The best of a few legal walls across the leader's path, if any sets them back.
fn hindrance(position: &Position, leader: Seat, rng: &mut Rng) -> Option<Wall> {
    let walls = position.board.fitting(position.rules.size()) & obstacles(position, leader);
    let share = (600 / walls.count().max(6)) as u8;
    let tried = walls
        .iter()
        .filter(|_| rng.chance(share))
        .map(|wall| (setback(position, leader, wall), wall));
    let useful =
        tried.filter(|&(setback, wall)| setback > 0 && position.cut_off_by(wall).is_none());
    useful.max_by_key(|&(setback, _)| setback).map(|(_, wall)| wall)
}

fn distance(position: &Position, seat: Seat) -> i64 {
    position.distance(seat).map_or(0, i64::from)
}

fn obstacles(position: &Position, seat: Seat) -> Walls {
    let (pawn, goal) = (position.pawns[seat.index()], position.rules.goal_squares(seat.index()));
    position.board.maze.obstacles(pawn.bit(), goal)
}

/// How many more steps `wall` costs `rival` than it costs the mover.
fn setback(position: &Position, rival: Seat, wall: Wall) -> i64 {
    let next = position.after(Move::Wall(wall));
    let cost = |seat| distance(&next, seat) - distance(position, seat);
    cost(rival) - cost(position.mover)
}
