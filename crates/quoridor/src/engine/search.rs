//! Alpha-beta for two players, with a table, reductions and pruning of unpromising walls.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use starboard_game::internal::{Budget, Rng};

use super::claims::Claims;
use super::duel::{Duel, Step};
use super::evaluate::RACE_WON;
use super::judge::Judge;
use super::network::DuelNet;
use super::order::{Experience, LOGIT, MoveList};
use super::table::{Bound, Entry, Table};
use super::tuning::Tuning;
use crate::Move;

/// The value of a game already won. Each ply to wait takes 1 off.
pub(super) const WON: i32 = 30_000;
/// Values beyond this are results that the search has seen to the end.
pub(super) const FORCED: i32 = 29_000;
pub(super) const INFINITE: i32 = WON + 1;
pub(super) const MAX_PLY: usize = 200;
const POLL_INTERVAL: u64 = 64;

/// A ply, in the units of a reduction.
const PLY: i32 = 64;

/// What the threads of one search share.
pub(super) struct Shared<'a> {
    pub(super) table: &'a Table,
    pub(super) budget: Budget<'a>,
    pub(super) size: usize,
    pub(super) net: Option<&'static DuelNet>,
    pub(super) tuning: Tuning,
    /// The hashes of the game's positions since the last wall, the root's last.
    pub(super) past: Vec<u64>,
    /// The most by which a position is misjudged, and the seed that decides how.
    pub(super) haze: (i32, u64),
    pub(super) claims: Claims,
    pub(super) nodes: AtomicU64,
    pub(super) finished: AtomicBool,
}

/// One thread's search.
pub(super) struct Searcher<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) judge: Judge,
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
    /// Whether the depth has been reduced for the move that led here, and may be further.
    pub(super) is_doubted: bool,
}

impl Place {
    pub(super) fn after(self, step: Step, reduction: Option<i32>) -> Place {
        Place {
            depth: self.depth - 1 - reduction.unwrap_or(0),
            ply: self.ply + 1,
            last: step,
            reversible: if step.is_wall() { 0 } else { self.reversible + 1 },
            is_doubted: reduction.is_some(),
        }
    }
}

/// The state of a node while its moves are tried.
struct Attempt {
    alpha: i32,
    beta: i32,
    best: (i32, Step),
    tried: usize,
    failures: [Step; 16],
}

impl<'a> Searcher<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, root: &Duel) -> Searcher<'a> {
        let mut trail = Vec::with_capacity(shared.past.len() + MAX_PLY + 1);
        trail.extend(&shared.past);
        let judge = Judge::new(shared.net, shared.size, root);
        Searcher { shared, judge, experience: Experience::new(), trail, nodes: 0, may_stop: false }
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
                && (self.shared.finished.load(Relaxed)
                    || self.shared.budget.is_spent(nodes + POLL_INTERVAL))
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
            return Some(self.guess(duel, place));
        }
        self.trail.push(duel.hash);
        let value = self.expand(duel, place, alpha, beta);
        self.trail.pop();
        value
    }

    /// A race is worth more the sooner it ends, counting from the root.
    fn guess(&mut self, duel: &Duel, place: Place) -> i32 {
        let ((haze, seed), ply) = (self.shared.haze, place.ply as i32);
        match self.judge.assess(duel, place.ply, place.last) {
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

        // 2. A race that is proved needs no moves, nor does a position far above beta.
        let (guess, tuning) = (self.guess(duel, place), &self.shared.tuning);
        let is_quiet = !is_principal && beta.abs() < FORCED && duel.other.distance > 2;
        if guess >= FORCED.max(beta)
            || guess <= alpha.min(-FORCED)
            || (is_quiet && depth <= 8 && guess - tuning.swing - tuning.swing_a_ply * depth >= beta)
        {
            return Some(guess);
        }

        // 3. Try the moves, less deeply where the table has none or the last one looks bad.
        let hint = known.map_or(Step::NONE, |entry| entry.best);
        let surplus = (guess - beta).clamp(0, 400) * i32::from(place.is_doubted);
        let doubt = surplus * tuning.reduction_when_behind / (100 * PLY);
        let depth = (depth - doubt - i32::from(known.is_none() && depth >= 4)).max(1);
        let place = Place { depth, ..place };
        self.judge.open(place.ply, place.last);
        let best = (-INFINITE, Step::NONE);
        let mut attempt = Attempt { alpha, beta, best, tried: 0, failures: [Step::NONE; 16] };
        self.try_moves(duel, place, (hint, guess), &mut attempt)?;
        let (value, best) = attempt.best;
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
        attempt: &mut Attempt,
    ) -> Option<()> {
        let (tuning, scene) = (&self.shared.tuning, self.judge.scene(place.ply));
        let walls = scene.walls_to_try(duel);
        // At the horizon, only a wall in the rival's way can show its worth.
        let likely = if place.depth > 1 { walls } else { walls & scene.other.paths.obstacles };
        let is_possible = match hint.to_move() {
            Move::Pawn(square) => duel.pawn_targets() & square.bit() != 0,
            Move::Wall(wall) => walls.contains(wall),
            Move::Pass => false,
        };
        if is_possible && self.try_move(duel, place, (hint, 0), attempt)? {
            return Some(());
        }

        let mut moves = MoveList::new();
        let bonus = self.experience.bonus((duel.side, place.ply, place.last), tuning);
        let mut add = |step, promise| moves.push(step, promise + bonus(step));
        self.judge.for_each_promise(duel, place.ply, likely, &mut add);
        drop(bonus);
        let best_rank = moves.best_rank();
        let behind = (attempt.alpha - guess).clamp(0, 400);
        let widest = self.widest_gap(place.depth) - behind * tuning.gap_when_behind / 100;
        let (claims, mut put_off) = (&self.shared.claims, Vec::new());
        while let Some((step, rank)) = moves.take() {
            // A loss is reported only once every move has been tried against it.
            if step.is_wall() && best_rank - rank > widest && attempt.best.0 > -FORCED {
                moves.keep_pawn_moves();
            } else if step != hint {
                // The first move is likely to end the node, so every thread helps with it.
                let claim = claims.claim(duel.hash, step, place.depth);
                if claim.is_none() && attempt.tried > 0 {
                    put_off.push((step, best_rank - rank));
                } else if self.try_move(duel, place, (step, best_rank - rank), attempt)? {
                    return Some(());
                }
            }
        }
        for later in put_off {
            if self.try_move(duel, place, later, attempt)? {
                return Some(());
            }
        }
        for step in walls.without(likely).iter().map(|wall| Step::of(Move::Wall(wall))) {
            if attempt.best.0 > -FORCED || self.try_move(duel, place, (step, 0), attempt)? {
                break;
            }
        }
        if attempt.tried == 0 {
            self.try_move(duel, place, (Step::PASS, 0), attempt)?;
        }
        Some(())
    }

    /// Whether `step`, which ranks `gap` below the best, ends the node's search.
    fn try_move(
        &mut self,
        duel: &Duel,
        place: Place,
        (step, gap): (Step, i32),
        attempt: &mut Attempt,
    ) -> Option<bool> {
        let Some(next) = self.judge.scene(place.ply).after(duel, step) else { return Some(false) };
        let Attempt { alpha, beta, tried, .. } = *attempt;
        let reduction =
            (tried > 0).then(|| self.reduction(place.depth, gap, tried, beta - alpha > 1));
        let value = self.value_of(&next, place, (step, reduction), alpha, beta)?;
        if value > attempt.best.0 {
            (attempt.best, attempt.alpha) = ((value, step), alpha.max(value));
        }
        let noted = tried.min(attempt.failures.len() - 1);
        if value >= beta {
            self.learn(duel, place, step, &attempt.failures[..noted]);
        }
        (attempt.failures[noted], attempt.tried) = (step, tried + 1);
        Some(value >= beta)
    }

    /// The gap beyond which a wall is not worth a search of `depth`.
    pub(super) fn widest_gap(&self, depth: i32) -> i32 {
        self.shared.tuning.widest_gap + self.shared.tuning.gap_a_ply * depth
    }

    /// How many plies less to search a move that ranks `gap` below the best, after `tried` others.
    pub(super) fn reduction(&self, depth: i32, gap: i32, tried: usize, is_principal: bool) -> i32 {
        let tuning = &self.shared.tuning;
        let a_logit = tuning.reduction_a_logit + tuning.reduction_by_depth * depth.ilog2() as i32;
        let reduction = tuning.reduction
            + a_logit * gap / LOGIT
            + tuning.reduction_when_late * tried.ilog2() as i32
            - tuning.principal_relief * i32::from(is_principal);
        (reduction / PLY).clamp(0, depth - 1)
    }

    /// The value of `step`, which leads to `next`. Any but the first move has a reduction, and need
    /// only be shown to be no better, which a search with a null window does cheaply.
    pub(super) fn value_of(
        &mut self,
        next: &Duel,
        place: Place,
        (step, reduction): (Step, Option<i32>),
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        if reduction.is_some() {
            let mut value = -self.search(next, place.after(step, reduction), -alpha - 1, -alpha)?;
            if value > alpha && place.depth > 1 {
                value = -self.search(next, place.after(step, None), -alpha - 1, -alpha)?;
            }
            if value <= alpha || value >= beta {
                return Some(value);
            }
        }
        Some(-self.search(next, place.after(step, None), -beta, -alpha)?)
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
