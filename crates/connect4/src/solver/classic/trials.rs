//! For training the guide: what each move of a node would cost if it were tried first.
//!
//! Every move is searched from the table as the real search has it, which is then put back. Costs
//! from an empty table would mislead, since a good move is often one that transposes.

use starboard_game::internal::Rng;

use super::children::{Children, columns};
use super::coach::{Costs, Discs};
use super::geometry::Geometry;
use super::node::Node;
use super::search::{ABORTED, Kernel, Worker};
use super::table::Saved;

pub(super) struct Trials<G: Geometry> {
    rng: Rng,
    /// For a node's height: one in how many is tried.
    rarity: fn(i32) -> usize,
    pub(super) found: Vec<Costs>,
    /// While a move is on trial: the count of nodes at which it is given up.
    pub(super) limit: Option<u64>,
    /// The buckets that the trial has changed, and whether each is of the leaf table.
    pub(super) undo: Vec<(bool, Saved<G>)>,
}

impl<G: Geometry> Trials<G> {
    pub(super) fn new(rarity: fn(i32) -> usize, seed: u64) -> Box<Trials<G>> {
        let (found, undo) = (Vec::new(), Vec::new());
        Box::new(Trials { rng: Rng::new(seed), rarity, found, limit: None, undo })
    }
}

/// The nodes after which a move is given up, when another is known to take `cheapest`.
fn patience(cheapest: u64) -> u64 {
    3 * cheapest + 200
}

impl<G: Geometry> Worker<'_, G> {
    /// Now and then, tries each of the `open` moves, beginning with `first`.
    #[cold]
    pub(super) fn hold_trials(
        &mut self,
        kernel: impl Kernel<G>,
        (node, beta): (&Node<G::Word>, i32),
        (open, first): (u32, usize),
    ) -> Option<()> {
        let trials = self.trials.as_mut().filter(|trials| trials.limit.is_none())?;
        (trials.rng.below((trials.rarity)(node.height(beta))) == 0).then_some(())?;
        let children = Children::<G, G::Word>::of(self.geometry, node);
        let (began, mut spent, mut cheapest) = (self.nodes, [(0, true); 7], None);
        for column in [first].into_iter().chain(columns(open ^ 1 << first)) {
            self.trials.as_mut()?.limit =
                Some(cheapest.map_or(u64::MAX, |it| began + patience(it)));
            self.expects_failure = true;
            let score = kernel.search(self, &children.node(column), 1 - beta);
            let nodes = std::mem::replace(&mut self.nodes, began) - began;
            spent[column] = (nodes, score != ABORTED && -score >= beta);
            if spent[column].1 {
                cheapest = Some(nodes.min(cheapest.unwrap_or(nodes)));
            }
            let trials = self.trials.as_mut()?;
            trials.limit = None;
            for (near_leaves, saved) in trials.undo.drain(..).rev() {
                self.tables[usize::from(near_leaves)].restore(saved);
            }
        }
        let cheapest = cheapest?;
        let nodes = spent.map(|(nodes, succeeded)| {
            (nodes.min(patience(cheapest)) + if succeeded { 0 } else { cheapest }) as u32
        });
        self.trials.as_mut()?.found.push(Costs { discs: Discs::of(node), beta, nodes });
        Some(())
    }
}
