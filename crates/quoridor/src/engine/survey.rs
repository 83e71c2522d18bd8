//! One pawn's shortest paths, and how fragile they are.

use super::duel::Runner;
use crate::board::{Board, Maze, STRIDE, Walls};

/// The most walls whose detours are measured for one pawn.
const MEASURED: usize = 6;
/// A detour of this many steps is harsh.
const HARSH: u32 = 3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Paths {
    /// The squares on any shortest path, without the pawn's.
    pub(crate) squares: u128,
    /// The neighbouring squares that are nearer the goal.
    pub(crate) first_steps: u128,
    /// The walls that would cross one of the paths. No other can make the way longer.
    pub(crate) obstacles: Walls,
    /// The walls that would cross all of them at the same step.
    pub(crate) chokes: Walls,
}

impl Paths {
    /// There must be a path.
    #[inline]
    pub(crate) fn of(maze: Maze, runner: &Runner) -> Paths {
        // Neighbours are one step apart, so a square's distance modulo 3 is enough to walk back by.
        let mut reached = runner.pawn.bit();
        let mut rings = [0, 0, reached];
        for _ in 0..runner.distance {
            let next = maze.spread(reached);
            (rings, reached) = ([rings[1], rings[2], rings[0] | (next ^ reached)], next);
        }
        let (mut paths, mut on_path) = (Paths::default(), reached & runner.goal);
        let (mut all_north, mut all_east) = (0, 0);
        for _ in 0..runner.distance {
            rings = [rings[2], rings[0], rings[1]];
            let [up, right, down, left] = maze.steps(on_path).map(|step| step & rings[2]);
            let (north, east) = (up >> STRIDE | down, right >> 1 | left);
            if east == 0 {
                paths.chokes.horizontal |= covering(north, 1);
            } else if north == 0 {
                paths.chokes.vertical |= covering(east, STRIDE);
            }
            (all_north, all_east) = (all_north | north, all_east | east);
            (paths.squares, paths.first_steps) = (paths.squares | on_path, on_path);
            on_path = up | right | down | left;
        }
        Paths { obstacles: Walls::across(all_north, all_east), ..paths }
    }
}

/// The places of the walls that would cover all of `ways`, if a wall's halves are `apart` bits.
#[inline]
fn covering(ways: u128, apart: u32) -> u128 {
    let first = ways & ways.wrapping_neg();
    match ways ^ first {
        0 => first | first >> apart,
        rest if rest == first << apart => first,
        _ => 0,
    }
}

/// Where walls may still go.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Room {
    pub(super) fitting: Walls,
    /// Those that would meet another wall or the edge.
    pub(super) touching: Walls,
    /// Those that would do so twice, and thus close a gap.
    pub(super) closing: Walls,
}

impl Room {
    #[inline]
    pub(super) fn of(board: &Board, size: usize) -> Room {
        let (fitting, [touching, closing]) = (board.fitting(size), board.touching(size));
        Room { fitting, touching, closing }
    }
}

/// [`Paths`] with only the walls that the rival could really place.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Survey {
    pub(super) paths: Paths,
    /// The longest detour that a wall in a gap would force.
    pub(super) detour: u32,
    pub(super) harsh: Walls,
    /// Some of the walls that would cut the pawn off.
    pub(super) illegal: Walls,
}

impl Survey {
    #[inline]
    pub(super) fn of(board: &Board, room: &Room, runner: &Runner, rival: &Runner) -> Survey {
        let mut survey = Survey { paths: Paths::of(board.maze, runner), ..Survey::default() };
        let gaps = survey.paths.chokes & room.fitting & room.closing;
        for wall in gaps.iter().take(if rival.stock > 0 { MEASURED } else { 0 }) {
            let only = Walls::only(wall);
            let Some(distance) = board.maze.with(wall).distance(runner.pawn.bit(), runner.goal)
            else {
                survey.illegal = survey.illegal | only;
                continue;
            };
            let detour = distance - runner.distance as u32;
            survey.detour = survey.detour.max(detour);
            if detour >= HARSH {
                survey.harsh = survey.harsh | only;
            }
        }
        let possible = room.fitting.without(survey.illegal);
        survey.paths.obstacles = survey.paths.obstacles & possible;
        survey.paths.chokes = survey.paths.chokes & possible;
        survey
    }

    /// Whether a path passes an illegal wall twice. Once it has passed, that wall may be legal.
    pub(super) fn doubles_back(&self, runner: &Runner) -> bool {
        let squares = self.paths.squares | runner.pawn.bit();
        let pairs = squares & squares >> 1;
        (self.illegal.horizontal | self.illegal.vertical) & pairs & pairs >> STRIDE != 0
    }

    /// Whether no wall can lengthen the way. That lasts while the pawn keeps to it, unless it
    /// [doubles back](Survey::doubles_back).
    #[inline]
    pub(super) fn is_safe_from(&self, rival: &Runner) -> bool {
        rival.stock == 0 || self.paths.obstacles == Walls::default()
    }
}
