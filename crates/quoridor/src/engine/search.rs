//! Alpha-beta for two players, with a table, reductions and pruning of unpromising walls.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use starboard_game::internal::{Budget, Rng};

use super::duel::{Duel, Step};
use super::evaluate::{RACE_WON, evaluate};
use super::order::{Experience, MoveList, relevant_walls};
use super::table::{Bound, Entry, Table};
use crate::board::Walls;

/// The value of a game already won. Each ply to wait takes 1 off.
pub(super) const WON: i32 = 30_000;
/// Values beyond this are results that the search has seen to the end.
pub(super) const FORCED: i32 = 29_000;
pub(super) const INFINITE: i32 = WON + 1;
const MAX_PLY: usize = 200;
const POLL_INTERVAL: u64 = 256;

// These, and the numbers in the reductions, were chosen by self-play.
/// The most that a ply is expected to change the value.
const SWING_A_PLY: i32 = 130;
/// Near the horizon, a wall that costs nobody a step is tried only from this far above alpha.
const IDLE_WALL: i32 = 40;
/// The depth from which walls that only guard one's own path are tried.
const DEFENSIVE_FROM: i32 = 6;

/// What the threads of one search share.
pub(super) struct Shared<'a> {
    pub(super) table: &'a Table,
    pub(super) budget: Budget<'a>,
    pub(super) size: usize,
    /// The hashes of the game's positions since the last wall, the root's last.
    pub(super) past: Vec<u64>,
    /// The most by which a position is misjudged, and the seed that decides how.
    pub(super) haze: (i32, u64),
    pub(super) nodes: AtomicU64,
    pub(super) finished: AtomicBool,
}

/// One thread's search.
pub(super) struct Searcher<'a> {
    shared: &'a Shared<'a>,
    experience: Experience,
    /// `past`, and then the positions on the way to the current one.
    trail: Vec<u64>,
    /// The nodes not yet added to the shared count.
    pub(super) nodes: u64,
    /// Until this is set, the budget is ignored, so that there is always a move to play.
    pub(super) may_stop: bool,
}

/// Where a node is in the tree.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) depth: i32,
    pub(super) ply: usize,
    /// The move that led here.
    pub(super) last: Step,
    /// The plies since the last wall, which no repetition can reach past.
    pub(super) reversible: usize,
}

impl Place {
    pub(super) fn after(self, step: Step, reduction: i32) -> Place {
        let reversible = if step.is_wall() { 0 } else { self.reversible + 1 };
        Place { depth: self.depth - 1 - reduction, ply: self.ply + 1, last: step, reversible }
    }
}

impl<'a> Searcher<'a> {
    pub(super) fn new(shared: &'a Shared<'a>) -> Searcher<'a> {
        let mut trail = Vec::with_capacity(shared.past.len() + MAX_PLY + 1);
        trail.extend(&shared.past);
        Searcher { shared, experience: Experience::new(), trail, nodes: 0, may_stop: false }
    }

    /// The value of `duel` to its mover, or `None` if the search must end.
    pub(super) fn search(
        &mut self,
        duel: &Duel,
        place: Place,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        self.nodes += 1;
        if self.nodes == POLL_INTERVAL {
            let nodes = self.shared.nodes.fetch_add(std::mem::take(&mut self.nodes), Relaxed);
            if self.may_stop
                && (self.shared.finished.load(Relaxed) || self.shared.budget.is_spent(nodes))
            {
                return None;
            }
        }
        let ply = place.ply as i32;
        if duel.other.distance == 0 {
            return Some(ply - WON);
        } else if self.trail.iter().rev().take(place.reversible).any(|&seen| seen == duel.hash) {
            // If coming back was best once it will be again, so this counts as the draw already.
            return Some(0);
        } else if duel.mover.distance <= 2 && duel.pawn_targets() & duel.mover.goal != 0 {
            return Some(WON - ply - 1);
        } else if alpha >= WON - ply - 3 {
            return Some(WON - ply - 3);
        } else if place.depth <= 0 || place.ply >= MAX_PLY {
            return Some(self.judge(duel, ply));
        }
        self.trail.push(duel.hash);
        let value = self.expand(duel, place, alpha, beta);
        self.trail.pop();
        value
    }

    /// A race is worth more the sooner it ends, counting from the root.
    fn judge(&self, duel: &Duel, ply: i32) -> i32 {
        let (haze, seed) = self.shared.haze;
        match evaluate(duel) {
            value if value.abs() > RACE_WON / 2 => from_root(value, ply),
            value if haze == 0 => value,
            value => value + Rng::new(duel.hash ^ seed).below(2 * haze as usize + 1) as i32 - haze,
        }
    }

    fn expand(&mut self, duel: &Duel, place: Place, alpha: i32, beta: i32) -> Option<i32> {
        let (depth, ply) = (place.depth, place.ply as i32);
        let is_principal = beta - alpha > 1;

        // 1. The table may have the answer.
        let known = self.shared.table.get(duel.hash);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth && !is_principal) {
            let value = from_root(entry.value, ply);
            if entry.bound != if value >= beta { Bound::Upper } else { Bound::Lower } {
                return Some(value);
            }
        }

        // 2. A position far above beta needs no moves.
        let guess = self.judge(duel, ply);
        let is_quiet = !is_principal && beta.abs() < FORCED && duel.other.distance > 2;
        if is_quiet && depth <= 5 && guess - SWING_A_PLY * depth >= beta {
            return Some(guess);
        }

        // 3. Try the moves.
        let hint = known.map_or(Step::NONE, |entry| entry.best);
        let place = Place { depth: depth - i32::from(known.is_none() && depth >= 4), ..place };
        let (value, best) = self.try_moves(duel, place, (hint, guess), alpha, beta)?;
        let bound = match value {
            _ if value >= beta => Bound::Lower,
            _ if value > alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        let best = if bound == Bound::Upper && hint != Step::NONE { hint } else { best };
        self.shared.table.put(
            duel.hash,
            Entry { value: from_root(value, -ply), depth: place.depth, bound, best },
        );
        Some(value)
    }

    fn try_moves(
        &mut self,
        duel: &Duel,
        place: Place,
        (hint, guess): (Step, i32),
        mut alpha: i32,
        beta: i32,
    ) -> Option<(i32, Step)> {
        let (depth, is_principal) = (place.depth, beta - alpha > 1);
        let routes = duel.routes();
        let fitting = if duel.mover.stock > 0 {
            duel.board.fitting(self.shared.size)
        } else {
            Walls::default()
        };
        let likely =
            fitting & relevant_walls(duel, &routes, self.shared.size, depth >= DEFENSIVE_FROM);
        let mut moves = MoveList::new();
        moves.fill((duel, &routes), likely, &self.experience, (hint, place.last, place.ply));

        let (mut best, mut tried, mut unlikely) =
            ((-INFINITE, Step::NONE), 0, fitting.without(likely).iter());
        let mut failures = [Step::NONE; 16];
        // A loss is reported only once every wall has been tried against it.
        while let Some(step) = moves.take().or_else(|| {
            (best.0 <= -FORCED)
                .then(|| unlikely.next())?
                .map(|wall| Step::of(crate::Move::Wall(wall)))
        }) {
            let may_skip = best.0 > -FORCED && step.is_wall();
            if may_skip && !is_principal && tried >= 8 + 3 * depth * depth {
                continue;
            }
            let Some(next) = duel.after(step, &routes) else { continue };
            let gain = next.mover.distance
                - duel.other.distance
                - (next.other.distance - duel.mover.distance);
            if may_skip && gain <= 0 && depth <= 2 && guess <= alpha + IDLE_WALL {
                continue;
            }
            let reduction = if tried >= 2 && depth >= 2 {
                self.reduction(duel, step, (depth, tried, gain), is_principal)
            } else {
                0
            };
            let value = self.value_of(&next, place, (step, reduction), tried == 0, alpha, beta)?;
            if value > best.0 {
                best = (value, step);
                alpha = alpha.max(value);
            }
            if value >= beta {
                self.learn(duel, place, step, &failures[..failures.len().min(tried as usize)]);
                break;
            }
            failures[failures.len().min(tried as usize + 1) - 1] = step;
            tried += 1;
        }
        if best.1 == Step::NONE {
            best = (
                self.value_of(&duel.passed(), place, (Step::PASS, 0), true, alpha, beta)?,
                Step::PASS,
            );
        }
        Some(best)
    }

    /// How many plies less to search a move that comes late and `gain`s so many steps.
    fn reduction(
        &self,
        duel: &Duel,
        step: Step,
        (depth, tried, gain): (i32, i32, i32),
        is_principal: bool,
    ) -> i32 {
        let lateness = (depth.ilog2() * 2 + 1) as i32 * (tried.ilog2() * 2 + 1) as i32 / 12;
        let promise = gain.clamp(-1, 2)
            + i32::from(is_principal)
            + self.experience.history(duel.side, step) / 6000;
        (lateness - promise).clamp(0, depth - 1)
    }

    /// The value of `step`, which leads to `next`. Any but the first move need only be shown to be
    /// no better, which a reduced search with a null window does cheaply.
    pub(super) fn value_of(
        &mut self,
        next: &Duel,
        place: Place,
        (step, reduction): (Step, i32),
        is_first: bool,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        if !is_first {
            let mut value = -self.search(next, place.after(step, reduction), -alpha - 1, -alpha)?;
            if value > alpha && reduction > 0 {
                value = -self.search(next, place.after(step, 0), -alpha - 1, -alpha)?;
            }
            if value <= alpha || value >= beta {
                return Some(value);
            }
        }
        Some(-self.search(next, place.after(step, 0), -beta, -alpha)?)
    }

    fn learn(&mut self, duel: &Duel, place: Place, success: Step, failures: &[Step]) {
        let bonus = (32 * place.depth * place.depth).min(2048);
        self.experience.credit(duel.side, success, bonus);
        failures.iter().for_each(|&step| self.experience.credit(duel.side, step, -bonus / 2));
        if success.is_wall() {
            self.experience.remember_refutation(duel.side, place.ply, place.last, success);
        }
    }
}

/// Counts the length of a decided game from `ply` plies earlier.
fn from_root(value: i32, ply: i32) -> i32 {
    match value.abs() {
        FORCED.. => value - value.signum() * ply,
        size if size > RACE_WON * 3 / 5 && size < RACE_WON * 3 / 2 => {
            value - value.signum() * 10 * ply
        }
        _ => value,
    }
}
