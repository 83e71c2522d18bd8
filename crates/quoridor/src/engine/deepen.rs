//! The root of the search for two players: deepening, several lines, and threads.
//!
//! Extra threads search the same position over the same table, and each puts off a move that
//! another is searching. The one that gets deepest answers, since the system may hold up any.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;

use starboard_game::internal::Budget;
use starboard_game::{Game, History, Line, Report, Score};

use super::claims::Claims;
use super::duel::{Duel, Step};
use super::evaluate::RACE_WON;
use super::network::DuelNet;
use super::search::{FORCED, INFINITE, Place, Searcher, Shared, WON};
use super::table::Table;
use super::tuning::Tuning;
use crate::{Move, Position};

const MAX_DEPTH: u32 = 60;

/// What a search is to do.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub(super) budget: Budget<'a>,
    pub(super) depth: Option<u32>,
    pub(super) lines: usize,
    pub(super) threads: usize,
    /// The most by which a position is misjudged, and the seed that decides how.
    pub(super) haze: (i32, u64),
    pub(super) net: Option<&'static DuelNet>,
    pub(super) tuning: Tuning,
}

impl Plan<'_> {
    pub(super) fn depths(&self) -> std::ops::RangeInclusive<u32> {
        1..=self.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    step: Step,
    next: Duel,
    value: i32,
    /// How far its promise is below the best.
    gap: i32,
}

struct Root<'a> {
    searcher: Searcher<'a>,
    /// Best first. Beyond the lines asked for, the values are only upper bounds.
    candidates: Vec<Candidate>,
    lines: usize,
    reversible: usize,
    /// The depth of the last whole pass.
    reached: u32,
}

pub(super) fn think(
    game: &History<Position>,
    plan: &Plan,
    table: &Table,
    progress: &mut dyn FnMut(&Report<Move>),
) -> Report<Move> {
    let position = game.position();
    let since_wall =
        game.positions().iter().rev().take_while(|earlier| earlier.board == position.board);
    // Looking further back than this would slow every node of a game that shuffles for ever.
    let mut past: Vec<_> = since_wall.take(64).map(|earlier| Duel::of(earlier).hash).collect();
    past.reverse();
    let shared = Shared {
        table,
        budget: plan.budget,
        size: position.rules.size(),
        net: plan.net,
        tuning: plan.tuning,
        past,
        haze: plan.haze,
        claims: Claims::new(plan.threads),
        nodes: 0.into(),
        finished: false.into(),
    };
    std::thread::scope(|scope| {
        let help = || {
            let mut root = Root::new(position, &shared, plan.lines);
            root.searcher.may_stop = true;
            root.deepen(plan, &mut |_| {});
            root
        };
        // If the system refuses a thread, the search is only slower.
        let helpers: Vec<_> = (1..plan.threads)
            .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, help).ok())
            .collect();
        let mut first = Root::new(position, &shared, plan.lines);
        first.deepen(plan, &mut |root| progress(&root.report(position)));
        shared.finished.store(true, Relaxed);
        let helpers = helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        helpers
            .fold(first, |best, next| if next.reached > best.reached { next } else { best })
            .report(position)
    })
}

impl<'a> Root<'a> {
    fn new(position: &Position, shared: &'a Shared<'a>, lines: usize) -> Root<'a> {
        let duel = Duel::of(position);
        let searcher = Searcher::new(shared, &duel);
        let candidate = |step: Step, promise: i32| {
            let next = Duel::of(&position.after(step.to_move()));
            Candidate { step, next, value: 0, gap: -promise }
        };
        let mut candidates = Vec::new();
        searcher.judge.for_each_promise(&duel, 0, position.legal_walls(), |step, promise| {
            candidates.push(candidate(step, promise));
        });
        if candidates.is_empty() {
            candidates.push(candidate(Step::PASS, 0));
        }
        candidates.sort_by_key(|candidate| candidate.gap);
        let least = candidates[0].gap;
        candidates.iter_mut().for_each(|candidate| candidate.gap -= least);
        Root { searcher, candidates, lines, reversible: shared.past.len() - 1, reached: 0 }
    }

    fn deepen(&mut self, plan: &Plan, after_pass: &mut dyn FnMut(&Root)) {
        for depth in plan.depths() {
            if self.pass(depth).is_none() {
                break;
            }
            (self.reached, self.searcher.may_stop) = (depth, true);
            after_pass(self);
            // Reductions may hide a quicker end, so the search goes somewhat past the one that it sees.
            let is_settled = |line: &Candidate| 2 * (WON - line.value.abs()) - 1 <= depth as i32;
            if plan.budget.is_late() || self.candidates.iter().take(self.lines).all(is_settled) {
                break;
            }
        }
    }

    /// Searches to `depth`, at first expecting about the value of the pass before.
    fn pass(&mut self, depth: u32) -> Option<()> {
        let (last, reach) = (self.candidates[0].value, self.searcher.shared.tuning.window.max(1));
        let is_steady = self.lines == 1 && depth >= 4 && last.abs() < RACE_WON / 2;
        let mut window =
            if is_steady { [last - reach, last + reach] } else { [-INFINITE, INFINITE] };
        for widenings in 1.. {
            self.search_within(depth as i32, window)?;
            let value = self.candidates[0].value;
            let further = if widenings < 4 { reach << widenings } else { 2 * INFINITE };
            if value <= window[0] {
                window[0] = (value - further).max(-INFINITE);
            } else if value >= window[1] {
                window[1] = (value + further).min(INFINITE);
            } else {
                break;
            }
        }
        Some(())
    }

    /// A move that proves better takes its place at once, so a search that is cut short still
    /// counts for what it has found.
    fn search_within(&mut self, depth: i32, [alpha, beta]: [i32; 2]) -> Option<()> {
        let reversible = self.reversible;
        let place = Place { depth, ply: 0, last: Step::NONE, reversible, is_doubted: false };
        let (claims, hash) = (&self.searcher.shared.claims, self.searcher.shared.past[reversible]);
        // Each move, and whether it has been put off already.
        let mut waiting: VecDeque<_> = self.candidates.iter().map(|it| (it.step, false)).collect();
        while let Some((step, is_late)) = waiting.pop_front() {
            let index = self.candidates.iter().position(|it| it.step == step)?;
            let candidate @ Candidate { next, gap, .. } = self.candidates[index];
            let is_line = index < self.lines;
            let held = if is_line { -INFINITE } else { self.candidates[self.lines - 1].value };
            // The moves that have lately been best are doubted less.
            let gap = if index < self.lines + 2 { gap / 2 } else { gap };
            if !is_line
                && step.is_wall()
                && held > -FORCED
                && gap > self.searcher.widest_gap(depth + 3)
            {
                continue;
            }
            let claim = claims.claim(hash, step, depth);
            if claim.is_none() && !is_line && !is_late {
                waiting.push_back((step, true));
                continue;
            }
            let reduction = (!is_line).then(|| self.searcher.reduction(depth, gap, index, true));
            let to_beat = held.max(alpha);
            let value = self.searcher.value_of(&next, place, (step, reduction), to_beat, beta)?;
            self.candidates[index] = Candidate { value, ..candidate };
            if value > to_beat {
                let rank =
                    self.candidates[..index.min(self.lines)].partition_point(|c| c.value >= value);
                self.candidates[rank..=index].rotate_right(1);
            }
            if value >= beta {
                break;
            }
        }
        Some(())
    }

    fn report(&self, position: &Position) -> Report<Move> {
        let (shared, depth) = (self.searcher.shared, self.reached);
        let line = |candidate: &Candidate| {
            let score = match candidate.value {
                value @ FORCED.. => Score::Win((WON - value) as u32),
                value if value <= -FORCED => Score::Loss((WON + value) as u32),
                value => Score::Estimate(value),
            };
            Line::new(expected_play(position, candidate.step.to_move(), shared.table, depth), score)
        };
        let mut lines: Vec<_> = self.candidates.iter().take(self.lines).map(line).collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.score));
        Report::new(lines, depth, shared.nodes.load(Relaxed) + self.searcher.nodes)
    }
}

/// `first`, and the replies that the table remembers, as far as they are legal.
fn expected_play(root: &Position, first: Move, table: &Table, depth: u32) -> Vec<Move> {
    let (mut moves, mut position) = (vec![first], root.after(first));
    while moves.len() <= depth as usize {
        let winning = position.pawn_targets() & position.rules.goal_squares(position.mover.index());
        let remembered = || Some(table.get(Duel::of(&position).hash)?.best.to_move());
        match crate::board::squares(winning).next().map(Move::Pawn).or_else(remembered) {
            Some(m) if position.play(m).is_ok() => moves.push(m),
            _ => break,
        }
    }
    moves
}
