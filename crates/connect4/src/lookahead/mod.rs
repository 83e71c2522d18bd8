//! Iterative-deepening alpha-beta for every variant. It guesses at its horizon, and proves
//! whatever ends before that.

mod evaluate;
mod table;
mod tree;

use std::cmp::Reverse;

use starboard_game::internal::Budget;
use starboard_game::{Bounds, History, Line, Report, Score};

pub(crate) use self::evaluate::Insight;
pub(crate) use self::tree::plausibility;
use self::tree::{INFINITE, MAX_DEPTH, Tree, to_score};
use crate::{Move, Position};

/// A legal move of the root, as of the last finished pass.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    m: Move,
    /// Only an upper bound, for a move that is not among the lines asked for.
    value: i32,
    /// Whether the value owes nothing to a guess.
    proved: bool,
}

pub(crate) struct Lookahead<'a> {
    root: Position,
    tree: Tree<'a>,
    /// Best first.
    candidates: Vec<Candidate>,
    lines: usize,
    depth: u32,
}

impl<'a> Lookahead<'a> {
    /// A search of the current position that values the best `lines` moves exactly.
    pub(crate) fn new(
        game: &'a History<Position>,
        lines: usize,
        insight: Insight,
        table_bytes: usize,
    ) -> Lookahead<'a> {
        let root = *game.position();
        let mut moves = game.legal_moves();
        moves.sort_by_key(|&m| -plausibility(&root, m));
        let candidates = moves.into_iter().map(|m| Candidate { m, value: 0, proved: false });
        Lookahead {
            root,
            tree: Tree::new(game, insight, table_bytes),
            candidates: candidates.collect(),
            lines: lines.max(1),
            depth: 0,
        }
    }

    /// Deepens to at most `depth`, until the lines are certain or `budget` is spent. The first
    /// pass always finishes.
    pub(crate) fn run(
        &mut self,
        depth: Option<u32>,
        budget: Budget<'a>,
        progress: &mut dyn FnMut(&Self),
    ) {
        let depth = depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        while self.depth < depth && !self.is_certain() {
            self.tree.prepare((self.depth > 0).then_some(budget));
            let Some(candidates) = self.pass(self.depth + 1) else { return };
            self.candidates = candidates;
            self.depth += 1;
            progress(self);
        }
    }

    fn pass(&mut self, depth: u32) -> Option<Vec<Candidate>> {
        let mut valued: Vec<Candidate> = Vec::with_capacity(self.candidates.len());
        for &Candidate { m, .. } in &self.candidates {
            let to_beat = valued.get(self.lines - 1).map_or(-INFINITE, |last| last.value);
            let guesses = self.tree.guesses();
            let value = self.tree.value_of(&self.root, m, depth - 1, 1, (to_beat, INFINITE))?;
            let place = valued.partition_point(|other| other.value >= value);
            valued.insert(place, Candidate { m, value, proved: self.tree.guesses() == guesses });
        }
        Some(valued)
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.tree.nodes()
    }

    fn bounds_of(&self, candidate: &Candidate) -> Bounds {
        // A quicker end than the one found would have been seen, if it lay within the depth.
        let unseen = self.depth + 1;
        match to_score(candidate.value, candidate.proved) {
            Score::Win(plies) => Bounds::new(Score::Win(plies), Score::Win(plies.min(unseen))),
            Score::Loss(plies) => Bounds::new(Score::Loss(plies.min(unseen)), Score::Loss(plies)),
            Score::Draw => Bounds::exact(Score::Draw),
            _ => Bounds::new(Score::Loss(unseen), Score::Win(unseen)),
        }
    }

    /// The moves asked for, best first, with what is proved about each.
    pub(crate) fn proved_moves(&self) -> impl Iterator<Item = (Move, Bounds)> {
        self.candidates.iter().take(self.lines).map(|c| (c.m, self.bounds_of(c)))
    }

    /// The move with the best proved lower bound, and what is proved about the root.
    pub(crate) fn proof(&self) -> Option<(Move, Bounds)> {
        let (best, bounds) = self.proved_moves().min_by_key(|(_, b)| Reverse(b.at_least()))?;
        let at_most = self.candidates.iter().map(|c| self.bounds_of(c).at_most()).max()?;
        Some((best, Bounds::new(bounds.at_least(), at_most)))
    }

    /// Whether going deeper can change nothing.
    pub(crate) fn is_certain(&self) -> bool {
        self.proof().into_iter().chain(self.proved_moves()).all(|(_, b)| b.score().is_some())
    }

    pub(crate) fn report(&self) -> Report<Move> {
        let line = |c: &Candidate| {
            Line::new(self.tree.line(&self.root, c.m, self.depth), to_score(c.value, c.proved))
        };
        let lines = self.candidates.iter().take(self.lines).map(line).collect();
        Report::new(lines, self.depth, self.nodes())
    }
}
