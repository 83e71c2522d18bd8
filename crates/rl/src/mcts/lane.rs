//! One game's search, as a state machine that stops whenever it needs an evaluation.

use starboard_game::Rng;

use super::gumbel::Halving;
use super::tree::Tree;
use super::{Decisions, Method, Options, puct};
use crate::{ActionSet, Encoded, MOST_ACTIONS, State, Version};

/// After this many simulations in a row that need no evaluation, a lane asks for one anyway. That
/// bounds the time between two calls of the evaluator, where the caller can be interrupted.
const MOST_IN_A_ROW: usize = 1024;

/// What a lane waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wait {
    Root,
    Leaf,
    /// An evaluation of the root that it will ignore.
    Pause,
    /// Its game is done.
    Nothing,
}

/// What one game has found.
pub(super) struct Episode<G> {
    /// Its place among the roots.
    pub(super) index: usize,
    /// Each position searched and, if the game was played out, its end.
    pub(super) states: Vec<State<G>>,
    /// The rows that are known as soon as a move is chosen.
    pub(super) decisions: Decisions,
}

impl<G> Episode<G> {
    fn new(index: usize) -> Episode<G> {
        Episode { index, states: Vec::new(), decisions: Decisions::default() }
    }
}

pub(super) struct Lane<G> {
    tree: Tree<G>,
    wait: Wait,
    /// The legal actions of the position that waits.
    legal: ActionSet,
    halving: Halving,
    rng: Rng,
    /// It is boxed, as it is touched only once a move.
    episode: Box<Episode<G>>,
}

fn rng_of(index: usize, options: &Options) -> Rng {
    Rng::new(Rng::derive(options.seed, options.first_game + index as u64))
}

impl<G: Encoded> Lane<G> {
    pub(super) fn new(index: usize, root: State<G>, options: &Options) -> Lane<G> {
        Lane {
            tree: Tree::new(root, options.version, options.simulations),
            wait: Wait::Root,
            legal: root.legal_actions(options.version),
            halving: Halving::default(),
            rng: rng_of(index, options),
            episode: Box::new(Episode::new(index)),
        }
    }

    /// Takes on another game, and keeps the tree's memory.
    pub(super) fn begin_game(&mut self, index: usize, root: State<G>, options: &Options) {
        self.rng = rng_of(index, options);
        *self.episode = Episode::new(index);
        self.begin_move(root, options.version);
    }

    fn begin_move(&mut self, root: State<G>, version: Version) {
        self.tree.restart(root);
        self.legal = root.legal_actions(version);
        self.wait = Wait::Root;
    }

    /// Its game, once that is done.
    pub(super) fn take_finished(&mut self) -> Option<Episode<G>> {
        (self.wait == Wait::Nothing).then(|| std::mem::replace(&mut *self.episode, Episode::new(0)))
    }

    /// Writes the position that waits.
    #[inline]
    pub(super) fn observe(&self, version: Version, observation: &mut [u8], mask: &mut [u8]) {
        let state =
            if self.wait == Wait::Leaf { self.tree.leaf_state() } else { self.tree.root_state() };
        state.position.observe(state.seat, version, observation);
        self.legal.write_mask(mask);
    }

    /// Begins to load what [`Lane::advance`] will read.
    #[inline]
    pub(super) fn prefetch(&mut self) {
        self.tree.prefetch();
        self.halving.prefetch();
    }

    /// Takes the evaluation that it waited for, and simulates until it needs another. The lanes of
    /// one thread share `scratch`.
    #[inline]
    pub(super) fn advance(
        &mut self,
        logits: &[f32],
        value: f32,
        options: &Options,
        scratch: &mut [f32; MOST_ACTIONS],
    ) {
        if self.wait != Wait::Pause {
            self.tree.expand(&self.legal, logits, value);
        }
        if self.wait == Wait::Root {
            self.prepare_root(options);
        }
        for _ in 0..MOST_IN_A_ROW {
            if self.tree.root().visits >= options.simulations {
                return self.decide(options);
            }
            if self.simulate(options.method, scratch) {
                self.legal = self.tree.leaf_state().legal_actions(options.version);
                self.wait = Wait::Leaf;
                return;
            }
        }
        self.legal = self.tree.root_state().legal_actions(options.version);
        self.wait = Wait::Pause;
    }

    fn prepare_root(&mut self, options: &Options) {
        match options.method {
            Method::Puct(puct) if options.explores => {
                self.tree.normalise_root(|actions| puct.add_noise(actions, &mut self.rng));
            }
            Method::Puct(_) => self.tree.normalise_root(|_| {}),
            Method::Gumbel(gumbel) => {
                self.tree.normalise_root(|_| {});
                let rng = options.explores.then_some(&mut self.rng);
                self.halving.start(&gumbel, self.tree.root(), options.simulations as usize, rng);
            }
        }
    }

    /// Returns whether the simulation has come to a leaf that needs evaluating.
    #[inline]
    fn simulate(&mut self, method: Method, scratch: &mut [f32; MOST_ACTIONS]) -> bool {
        match method {
            Method::Puct(puct) => {
                let first = puct.select(self.tree.root());
                self.tree.descend(first, |node| puct.select(node))
            }
            Method::Gumbel(gumbel) => {
                let first = self.halving.next(&gumbel, self.tree.root());
                self.tree.descend(first, |node| gumbel.select(node, scratch))
            }
        }
    }

    /// Chooses an action, records the search, and goes on to the next move if there is one.
    fn decide(&mut self, options: &Options) {
        let root = self.tree.root();
        let action = match options.method {
            Method::Puct(it)
                if options.explores && self.episode.states.len() < it.sampled_plies =>
            {
                puct::sample(root, &mut self.rng)
            }
            Method::Puct(_) => puct::most_visited(root),
            Method::Gumbel(gumbel) => self.halving.winner(&gumbel, root),
        };
        self.record(action, options);

        self.wait = Wait::Nothing;
        if options.plays_out {
            let mut next = *self.tree.root_state();
            next.play(action.into(), options.version);
            if next.is_playing() {
                self.begin_move(next, options.version);
            } else {
                self.episode.states.push(next);
            }
        }
    }

    fn record(&mut self, action: u8, options: &Options) {
        let root = self.tree.root();
        let state = *self.tree.root_state();
        let rows = &mut self.episode.decisions;
        let first = rows.policies.len();
        let actions = state.position.actions();
        rows.policies.resize(first + actions, 0.0);
        let policy = &mut rows.policies[first..];
        rows.values.push(match options.method {
            Method::Puct(_) => puct::write_policy(root, policy),
            Method::Gumbel(gumbel) => gumbel.write_policy(root, policy),
        });
        rows.actions.push(action.into());
        if !options.plays_out {
            rows.visits = vec![0; actions];
            rows.q_values = vec![f32::NAN; actions];
            for (_, child) in root.children() {
                rows.visits[usize::from(child.action)] = child.visits;
                rows.q_values[usize::from(child.action)] = child.q;
            }
        }
        self.episode.states.push(state);
    }
}
