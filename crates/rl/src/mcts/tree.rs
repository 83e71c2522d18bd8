//! One game's search tree, in two arenas that are reused from move to move.
//!
//! A thousand trees take turns, so each is out of the cache by its next simulation, and its size
//! decides the speed. A node therefore holds no position, which is replayed from the root. An action
//! has a node only once it is tried, and the untried ones are taken in the order of their priors.

use starboard_game::{Seat, prefetch};

use super::greater;
use crate::state::Value;
use crate::{ActionSet, Encoded, State, Version};

/// No legal action's logit counts as further than this below the best, so no prior is 0.
const LOGIT_RANGE: f32 = 50.0;
/// The root is no node's child or sibling, so its index can mean none.
const ROOT: u32 = 0;
/// What a node has for the sum of its priors while they are still logits.
const NOT_NORMALISED: f32 = -1.0;
/// The most nodes for which a tree takes its memory at once.
const MOST_RESERVED: usize = 1024;
/// How much of the start of each arena is prefetched.
const NODE_BYTES_AHEAD: usize = 2560;
const UNTRIED_BYTES_AHEAD: usize = 768;
const CACHE_LINE: usize = 64;

/// A legal action that has not been tried.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(super) struct Untried {
    /// Its logit, until its node is first chosen from. Most nodes never are.
    pub(super) prior: f32,
    pub(super) action: u8,
}

/// A position, and the action that leads to it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) action: u8,
    pub(super) prior: f32,
    /// The simulations that have come here, of which the first evaluated it.
    pub(super) visits: u32,
    /// The mean of their values, for the seat that plays the action.
    pub(super) q: f32,
    mover: Seat,
    /// The evaluator's value for the mover.
    value: f32,
    parent: u32,
    first_child: u32,
    next_sibling: u32,
    first_untried: u32,
    untried_count: u8,
    /// The sum of the untried actions' priors, or `NOT_NORMALISED`.
    untried_prior: f32,
}

impl Node {
    fn new(mover: Seat) -> Node {
        Node {
            action: 0,
            prior: 1.0,
            visits: 0,
            q: 0.0,
            mover,
            value: 0.0,
            parent: ROOT,
            first_child: ROOT,
            next_sibling: ROOT,
            first_untried: 0,
            untried_count: 0,
            untried_prior: NOT_NORMALISED,
        }
    }

    /// The sum of its simulations' values.
    #[inline]
    pub(super) fn total(&self) -> f32 {
        self.q * self.visits as f32
    }

    #[inline]
    fn untried(&self) -> std::ops::Range<usize> {
        let first = self.first_untried as usize;
        first..first + usize::from(self.untried_count)
    }
}

/// Where a simulation goes from a node.
#[derive(Clone, Copy)]
pub(super) enum Next {
    Child(u32),
    /// A place in [`Choice::untried`].
    Untried(usize),
}

/// What a method sees of a node that has been evaluated.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    nodes: &'a [Node],
    first_child: u32,
    /// The one with the greatest prior is first.
    pub(super) untried: &'a [Untried],
    /// The sum of their priors.
    pub(super) untried_prior: f32,
    /// The evaluator's value for the mover.
    pub(super) value: f32,
    /// The simulations through its children.
    pub(super) visits: u32,
}

impl<'a> Choice<'a> {
    /// The actions that have been tried, the newest first, each with its node's index.
    #[inline]
    pub(super) fn children(self) -> impl Iterator<Item = (u32, &'a Node)> {
        let mut next = self.first_child;
        std::iter::from_fn(move || {
            let index = next;
            let child = (index != ROOT).then(|| self.node(index))?;
            next = child.next_sibling;
            Some((index, child))
        })
    }

    #[inline]
    pub(super) fn node(self, index: u32) -> &'a Node {
        &self.nodes[index as usize]
    }

    /// The index that the next action to be tried will have.
    pub(super) fn next_index(self) -> u32 {
        self.nodes.len() as u32
    }
}

/// Begins to load the first `bytes` of `arena`, and the place where it will grow.
#[inline]
fn prefetch_ends<T>(arena: &mut Vec<T>, bytes: usize) {
    let per_line = CACHE_LINE / size_of::<T>();
    let first = &arena[..arena.len().min(bytes / size_of::<T>())];
    first.iter().step_by(per_line).for_each(prefetch);
    arena.spare_capacity_mut().iter().step_by(per_line).take(2).for_each(prefetch);
}

pub(super) struct Tree<G> {
    root: State<G>,
    /// Where the last descent ended. If that needs evaluating, it is the newest node.
    leaf: State<G>,
    nodes: Vec<Node>,
    untried: Vec<Untried>,
    version: Version,
}

impl<G: Encoded> Tree<G> {
    /// A tree whose root is the leaf.
    pub(super) fn new(root: State<G>, version: Version, simulations: u32) -> Tree<G> {
        let reserved = (1 + simulations as usize).min(MOST_RESERVED);
        let nodes = Vec::with_capacity(reserved);
        let untried = Vec::with_capacity(reserved * root.position.actions());
        let mut tree = Tree { root, leaf: root, nodes, untried, version };
        tree.restart(root);
        tree
    }

    /// The most memory that a simulation adds to a tree.
    pub(super) fn bytes_a_simulation(position: &G) -> usize {
        size_of::<Node>() + position.actions() * size_of::<Untried>()
    }

    pub(super) fn restart(&mut self, root: State<G>) {
        self.root = root;
        self.leaf = root;
        self.nodes.clear();
        self.untried.clear();
        self.nodes.push(Node::new(root.seat));
    }

    /// Begins to load the oldest nodes, which are those nearest the root. These loads overlap, where
    /// those of a walk would each wait for the last.
    #[inline]
    pub(super) fn prefetch(&mut self) {
        prefetch_ends(&mut self.nodes, NODE_BYTES_AHEAD);
        prefetch_ends(&mut self.untried, UNTRIED_BYTES_AHEAD);
    }

    pub(super) fn root_state(&self) -> &State<G> {
        &self.root
    }

    pub(super) fn leaf_state(&self) -> &State<G> {
        &self.leaf
    }

    /// The root, once [`Tree::normalise_root`] has been called.
    #[inline]
    pub(super) fn root(&self) -> Choice<'_> {
        self.choice(ROOT)
    }

    /// Turns the root's logits into priors, which `adjust` may then change.
    pub(super) fn normalise_root(&mut self, adjust: impl FnOnce(&mut [Untried])) {
        self.normalise(ROOT);
        adjust(&mut self.untried[self.nodes[0].untried()]);
        self.rank_untried(ROOT);
    }

    #[inline]
    fn choice(&self, index: u32) -> Choice<'_> {
        let node = &self.nodes[index as usize];
        Choice {
            nodes: &self.nodes,
            first_child: node.first_child,
            untried: &self.untried[node.untried()],
            untried_prior: node.untried_prior,
            value: node.value,
            visits: node.visits - 1,
        }
    }

    /// Selection: goes from the root to `first`, and then where `select` says, down to a new leaf.
    /// Returns whether that needs evaluating. The end of a game is backed up at once instead.
    #[inline]
    pub(super) fn descend(&mut self, first: Next, mut select: impl FnMut(Choice) -> Next) -> bool {
        self.leaf = self.root;
        let mut index = ROOT;
        let mut next = first;
        loop {
            index = match next {
                Next::Child(child) => child,
                Next::Untried(place) => self.add_child(index, place),
            };
            let node = &mut self.nodes[index as usize];
            self.leaf.play(node.action.into(), self.version);
            node.mover = self.leaf.seat;
            if !self.leaf.is_playing() {
                self.back_up(index, self.leaf.reward());
                return false;
            } else if node.visits == 0 {
                return true;
            } else if node.untried_prior == NOT_NORMALISED {
                self.normalise(index);
                self.rank_untried(index);
            }
            next = select(self.choice(index));
        }
    }

    /// Gives the untried action at `place` a node, and returns its index.
    #[inline]
    fn add_child(&mut self, parent: u32, place: usize) -> u32 {
        let index = self.nodes.len() as u32;
        let node = &mut self.nodes[parent as usize];
        let untried = &mut self.untried[node.untried()];
        let Untried { prior, action } = untried[place];
        untried[place] = untried[0];
        node.first_untried += 1;
        node.untried_count -= 1;
        let next_sibling = std::mem::replace(&mut node.first_child, index);
        self.nodes.push(Node { action, prior, parent, next_sibling, ..Node::new(Seat::FIRST) });
        self.rank_untried(parent);
        index
    }

    /// The softmax of a node's logits.
    fn normalise(&mut self, index: u32) {
        let untried = &mut self.untried[self.nodes[index as usize].untried()];
        // The floor keeps a logit of -inf from being subtracted from itself.
        let most = untried.iter().map(|it| it.prior).fold(f32::MIN, greater);
        let mut sum = 0.0_f32;
        for it in untried.iter_mut() {
            it.prior = greater(it.prior - most, -LOGIT_RANGE).exp();
            sum += it.prior;
        }
        let scale = sum.recip();
        untried.iter_mut().for_each(|it| it.prior *= scale);
    }

    /// One step of a selection sort: brings the greatest untried prior to the front, and sums them.
    #[inline]
    fn rank_untried(&mut self, index: u32) {
        let node = &mut self.nodes[index as usize];
        let untried = &mut self.untried[node.untried()];
        let mut sum = 0.0;
        let mut best = 0;
        let mut best_prior = 0.0;
        for (place, &Untried { prior, .. }) in untried.iter().enumerate() {
            sum += prior;
            if prior > best_prior {
                best = place;
                best_prior = prior;
            }
        }
        node.untried_prior = sum;
        if best != 0 {
            untried.swap(0, best);
        }
    }

    /// Expansion: gives the leaf its legal actions, and backs its value up.
    #[inline]
    pub(super) fn expand(&mut self, legal: &ActionSet, logits: &[f32], value: f32) {
        let first = self.untried.len();
        let with_logit = |action: usize| Untried { prior: logits[action], action: action as u8 };
        self.untried.extend(legal.iter().map(with_logit));
        let index = self.nodes.len() - 1;
        let leaf = &mut self.nodes[index];
        leaf.first_untried = first as u32;
        leaf.untried_count = (self.untried.len() - first) as u8;
        leaf.value = value;
        self.back_up(index as u32, Value { seat: self.leaf.seat, value });
    }

    /// Backpropagation. Seats need not alternate, so each action takes the value for its own player.
    #[inline]
    fn back_up(&mut self, mut index: u32, value: Value) {
        let seats = self.root.position.seats();
        while index != ROOT {
            let parent = self.nodes[index as usize].parent;
            let gain = value.to(self.nodes[parent as usize].mover, seats);
            let node = &mut self.nodes[index as usize];
            node.visits += 1;
            node.q += (gain - node.q) / node.visits as f32;
            index = parent;
        }
        self.nodes[0].visits += 1;
    }
}
