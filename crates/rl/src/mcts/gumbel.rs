//! Gumbel AlphaZero, by Danihelka, Guez, Schrittwieser and Silver. The root samples actions without
//! replacement by the Gumbel-top-k trick, and sequential halving finds the best of them. The policy
//! is the prior, improved by the completed Q-values.

use starboard_game::{Rng, prefetch};

use super::tree::{Choice, Next};
use super::{greater, lesser, noise};
use crate::MOST_ACTIONS;

/// Q-values that differ by less than this are not stretched to the full range.
const LEAST_RANGE: f32 = 1e-6;

/// The settings of a Gumbel search.
#[derive(Clone, Copy, Debug)]
pub struct Gumbel {
    /// The most actions that the root tries.
    pub considered: usize,
    /// The best Q-value adds `(c_visit + most visits) * c_scale` more to a logit than the worst.
    pub c_visit: f32,
    /// See `c_visit`.
    pub c_scale: f32,
}

/// The monotonic transform σ of a node's completed Q-values. It is 0 for the best.
struct Sigma {
    /// The mixed value, which stands in for the Q-value of an action with no visit.
    unvisited: f32,
    best: f32,
    slope: f32,
}

impl Sigma {
    #[inline]
    fn of(&self, q: f32) -> f32 {
        (q - self.best) * self.slope
    }

    /// What the improved policy multiplies a prior by, before it is normalised.
    #[inline]
    fn gain(&self, q: f32) -> f32 {
        // Every node has a best action, and `exp` is a call.
        if q >= self.best { 1.0 } else { self.of(q).exp() }
    }
}

impl Gumbel {
    #[inline(always)]
    fn sigma(&self, node: Choice) -> Sigma {
        let mut prior = 0.0;
        let mut weighted = 0.0;
        let mut most_visits = 0;
        let mut worst = f32::INFINITY;
        let mut best = f32::NEG_INFINITY;
        for (_, child) in node.children() {
            let q = child.q;
            prior += child.prior;
            weighted += child.prior * q;
            most_visits = most_visits.max(child.visits);
            worst = lesser(worst, q);
            best = greater(best, q);
        }
        let mut unvisited = node.value;
        if node.visits > 0 {
            let visits = node.visits as f32;
            unvisited = (node.value * prior + visits * weighted) / (prior * (1.0 + visits));
        }
        if !node.untried.is_empty() {
            worst = lesser(worst, unvisited);
            best = greater(best, unvisited);
        }
        let scale = (self.c_visit + most_visits as f32) * self.c_scale;
        Sigma { unvisited, best, slope: scale / greater(best - worst, LEAST_RANGE) }
    }

    /// Writes the improved policy, which is the softmax of the logits plus σ, and returns its value.
    pub(super) fn write_policy(&self, root: Choice, policy: &mut [f32]) -> f32 {
        let sigma = self.sigma(root);
        let unvisited_gain = sigma.gain(sigma.unvisited);
        for untried in root.untried {
            policy[usize::from(untried.action)] = untried.prior * unvisited_gain;
        }
        let mut weighted = root.untried_prior * unvisited_gain * sigma.unvisited;
        for (_, child) in root.children() {
            let weight = child.prior * sigma.gain(child.q);
            policy[usize::from(child.action)] = weight;
            weighted += weight * child.q;
        }
        let total: f32 = policy.iter().sum();
        policy.iter_mut().for_each(|share| *share /= total);
        weighted / total
    }

    /// Below the root: the action whose share of the visits lags furthest behind the improved
    /// policy. Of the untried ones, that can only be the one with the greatest prior.
    #[inline(always)]
    pub(super) fn select(&self, node: Choice, weights: &mut [f32; MOST_ACTIONS]) -> Next {
        if node.visits == 0 {
            return Next::Untried(0);
        }
        let sigma = self.sigma(node);
        let unvisited_gain = sigma.gain(sigma.unvisited);
        let mut total = node.untried_prior * unvisited_gain;
        for (_, child) in node.children() {
            let weight = child.prior * sigma.gain(child.q);
            weights[usize::from(child.action)] = weight;
            total += weight;
        }

        // Each lag is multiplied by `total` and by `turns`, which saves two divisions.
        let turns = (1 + node.visits) as f32;
        let mut best = Next::Untried(0);
        let mut best_lag =
            node.untried.first().map_or(f32::NEG_INFINITY, |it| it.prior * unvisited_gain * turns);
        for (index, child) in node.children() {
            let lag = weights[usize::from(child.action)] * turns - child.visits as f32 * total;
            if lag > best_lag {
                best = Next::Child(index);
                best_lag = lag;
            }
        }
        best
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    action: u8,
    /// Its node, once it has been tried. All have by the end of the first phase.
    child: Option<u32>,
    /// Its logit plus its Gumbel noise.
    perturbed: f32,
}

/// Sequential halving at the root. Each phase visits the candidates equally, and drops the worse half.
#[derive(Default)]
pub(super) struct Halving {
    /// The best first, as of the last phase.
    candidates: Vec<Candidate>,
    /// The simulations that a phase may spend.
    budget: usize,
    /// The rounds that this phase has still to begin. A round visits each candidate once.
    rounds_left: usize,
    /// The candidate that is next in this round.
    turn: usize,
}

impl Halving {
    /// Picks the candidates, with noise if there is an `rng`.
    pub(super) fn start(
        &mut self,
        settings: &Gumbel,
        root: Choice,
        simulations: usize,
        mut rng: Option<&mut Rng>,
    ) {
        self.candidates.clear();
        for untried in root.untried {
            let noise = rng.as_deref_mut().map_or(0.0, noise::gumbel);
            let perturbed = f32::ln(untried.prior) + noise;
            self.candidates.push(Candidate { action: untried.action, child: None, perturbed });
        }
        self.candidates.sort_by(|a, b| b.perturbed.total_cmp(&a.perturbed));
        self.candidates.truncate(settings.considered.min(simulations).max(1));
        let phases = self.candidates.len().next_power_of_two().ilog2().max(1);
        self.budget = simulations / phases as usize;
        self.begin_phase();
    }

    fn begin_phase(&mut self) {
        self.rounds_left = (self.budget / self.candidates.len()).max(1) - 1;
        self.turn = 0;
    }

    #[inline]
    pub(super) fn prefetch(&self) {
        if let Some(first) = self.candidates.first() {
            prefetch(first);
        }
    }

    /// Where the next simulation goes.
    #[inline]
    pub(super) fn next(&mut self, settings: &Gumbel, root: Choice) -> Next {
        if self.turn == self.candidates.len() && self.rounds_left > 0 {
            self.rounds_left -= 1;
            self.turn = 0;
        } else if self.turn == self.candidates.len() {
            self.rank(settings, root);
            self.candidates.truncate((self.candidates.len() / 2).max(2));
            self.begin_phase();
        }
        let candidate = &mut self.candidates[self.turn];
        self.turn += 1;
        if let Some(child) = candidate.child {
            return Next::Child(child);
        }
        candidate.child = Some(root.next_index());
        let place = root.untried.iter().position(|untried| untried.action == candidate.action);
        Next::Untried(place.expect("a candidate with no node is untried"))
    }

    /// The action to play, once the simulations are spent.
    pub(super) fn winner(&mut self, settings: &Gumbel, root: Choice) -> u8 {
        self.rank(settings, root);
        self.candidates[0].action
    }

    fn rank(&mut self, settings: &Gumbel, root: Choice) {
        let sigma = settings.sigma(root);
        let score = |candidate: &Candidate| {
            let q = candidate.child.map_or(sigma.unvisited, |child| root.node(child).q);
            candidate.perturbed + sigma.of(q)
        };
        self.candidates.sort_by(|a, b| score(b).total_cmp(&score(a)));
    }
}
