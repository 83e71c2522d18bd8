//! Runs one null-window search on any number of threads.
//!
//! Every thread searches the whole tree over one table. Beyond a node's first child, a thread puts
//! off any child that another is in (the scheme known as ABDADA), so they spread over the siblings
//! that all need refuting.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use starboard_game::internal::Budget;

use super::geometry::Geometry;
use super::node::Node;
use super::search::{ABORTED, Kernel, Worker};
use super::table::View;
use super::trials::Trials;

const BUSY_BITS: u32 = 12;

/// The result of a null-window search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Answer {
    pub(super) bound: i32,
    /// The move that secures the bound, where that is a lower bound.
    pub(super) column: usize,
}

/// The tables for a board.
pub(super) struct Tables<'a, G: Geometry> {
    pub(super) geometry: G,
    pub(super) shared: View<'a, G>,
    /// For the positions near the leaves, by thread.
    pub(super) leaves: Vec<View<'a, G>>,
}

/// What the threads of one search share, besides the table.
pub(super) struct Team<'a> {
    threads: usize,
    budget: Budget<'a>,
    answer: OnceLock<Answer>,
    /// The hashes of the nodes being searched. A collision only changes the order of the work.
    busy: Box<[AtomicU64]>,
    nodes: OwnCacheLine,
}

#[repr(align(128))]
struct OwnCacheLine(AtomicU64);

impl<'a> Team<'a> {
    pub(super) fn new(threads: usize, budget: Budget<'a>) -> Team<'a> {
        let slots = if threads > 1 { 1 << BUSY_BITS } else { 0 };
        let busy = (0..slots).map(|_| AtomicU64::new(0)).collect();
        Team {
            threads,
            budget,
            answer: OnceLock::new(),
            busy,
            nodes: OwnCacheLine(AtomicU64::new(0)),
        }
    }

    /// The answer, unless the budget ran out first, and the nodes searched.
    pub(super) fn run<G: Geometry>(
        self,
        kernel: impl Kernel<G>,
        tables: &Tables<G>,
        (root, beta): (&Node<G::Word>, i32),
        trials: &mut Option<Box<Trials<G>>>,
        progress: &mut dyn FnMut(u64),
    ) -> (Option<Answer>, u64) {
        let team = &self;
        let work = move |thread: usize, trials, progress: &mut dyn FnMut(u64)| {
            let own = [tables.shared, tables.leaves[thread % tables.leaves.len()]];
            let mut worker = Worker::new(tables.geometry, own, team, progress);
            worker.trials = trials;
            let bound = kernel.search(&mut worker, root, beta);
            if bound != ABORTED {
                team.answer.get_or_init(|| Answer { bound, column: worker.best_column });
            }
            worker.trials.take()
        };
        std::thread::scope(|scope| {
            for thread in 1..self.threads {
                // If the system refuses a thread, the others do its share.
                let _ = std::thread::Builder::new()
                    .spawn_scoped(scope, move || work(thread, None, &mut |_| {}));
            }
            *trials = work(0, trials.take(), progress);
        });
        (self.answer.get().copied(), self.count(0))
    }

    #[inline(always)]
    pub(super) fn is_parallel(&self) -> bool {
        self.threads > 1
    }

    /// Adds to the nodes searched, and returns their total.
    pub(super) fn count(&self, nodes: u64) -> u64 {
        self.nodes.0.fetch_add(nodes, Relaxed) + nodes
    }

    pub(super) fn is_done(&self, nodes: u64) -> bool {
        self.answer.get().is_some() || self.budget.is_spent(nodes)
    }

    fn busy_slot(&self, hash: u64) -> &AtomicU64 {
        &self.busy[(hash >> (64 - BUSY_BITS)) as usize]
    }

    pub(super) fn is_busy(&self, hash: u64) -> bool {
        self.busy_slot(hash).load(Relaxed) == hash
    }

    pub(super) fn enter(&self, hash: u64) {
        self.busy_slot(hash).store(hash, Relaxed);
    }

    pub(super) fn leave(&self, hash: u64) {
        if self.is_busy(hash) {
            self.busy_slot(hash).store(0, Relaxed);
        }
    }
}
