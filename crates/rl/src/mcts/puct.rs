//! AlphaZero's search: PUCT selection, Dirichlet noise at the root, and a policy of visit counts.

use starboard_game::Rng;

use super::noise;
use super::tree::{Choice, Next, Untried};

/// With no alpha given, the root's alphas add up to this, as AlphaZero's roughly did in each game.
const TOTAL_ALPHA: f32 = 10.0;

/// The settings of a PUCT search.
#[derive(Clone, Copy, Debug)]
pub struct Puct {
    /// The weight of the prior against the values.
    pub c_puct: f32,
    /// The share of the root's prior that is noise, when exploring.
    pub noise_fraction: f32,
    /// The Dirichlet noise's concentration. By default it is 10 over the number of legal actions.
    pub dirichlet_alpha: Option<f32>,
    /// For so many plies of a game, exploring plays an action in proportion to its visits.
    pub sampled_plies: usize,
}

impl Puct {
    #[inline]
    pub(super) fn select(&self, node: Choice) -> Next {
        let weight = self.c_puct * ((1 + node.visits) as f32).sqrt();
        let mut best = Next::Untried(0);
        let mut best_score = f32::NEG_INFINITY;
        let mut total = node.value;
        for (index, child) in node.children() {
            total += child.total();
            let score = child.q + weight * child.prior / (1 + child.visits) as f32;
            if score >= best_score {
                best = Next::Child(index);
                best_score = score;
            }
        }
        // First play urgency: an action with no visit is taken to be as good as its node.
        let unvisited = total / (1 + node.visits) as f32;
        match node.untried.first() {
            Some(untried) if unvisited + weight * untried.prior > best_score => Next::Untried(0),
            _ => best,
        }
    }

    pub(super) fn add_noise(&self, actions: &mut [Untried], rng: &mut Rng) {
        let alpha = self.dirichlet_alpha.unwrap_or(TOTAL_ALPHA / actions.len() as f32);
        let shares = noise::dirichlet(rng, alpha, actions.len());
        for (action, share) in actions.iter_mut().zip(shares) {
            action.prior += self.noise_fraction * (share - action.prior);
        }
    }
}

/// Writes each tried action's share of the visits, and returns the mean value of those.
pub(super) fn write_policy(root: Choice, policy: &mut [f32]) -> f32 {
    for (_, child) in root.children() {
        policy[usize::from(child.action)] = child.visits as f32 / root.visits as f32;
    }
    root.children().map(|(_, child)| child.total()).sum::<f32>() / root.visits as f32
}

/// The action with the most visits, and of those the best.
pub(super) fn most_visited(root: Choice) -> u8 {
    let children = root.children().map(|(_, child)| child);
    let best = children.max_by(|a, b| a.visits.cmp(&b.visits).then(a.q.total_cmp(&b.q)));
    best.expect("a search has at least one simulation").action
}

/// An action, picked in proportion to its visits.
pub(super) fn sample(root: Choice, rng: &mut Rng) -> u8 {
    let ticket = rng.below(root.visits as usize) as u32;
    let mut passed = 0;
    for (_, child) in root.children() {
        passed += child.visits;
        if passed > ticket {
            return child.action;
        }
    }
    unreachable!("the children's visits add up to the root's")
}
