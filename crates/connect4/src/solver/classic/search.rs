//! The null-window search: is the score at least `beta`?

use std::hint::select_unpredictable;

use super::child::EARLIER_SUCCESS;
use super::children::{Children, columns};
use super::geometry::Geometry;
use super::lanes::Lanes;
use super::node::{Node, win_in};
use super::slot::{Fact, Slot};
use super::table::View;
use super::team::Team;
use super::trials::Trials;

/// What a search returns in place of a score when it has been cut short.
pub(super) const ABORTED: i32 = i32::MAX;

/// The nodes between looks at the clock and at the other threads.
const POLL_INTERVAL: u64 = 256;

/// A node no higher than this is near the leaves. It uses its thread's own small table, threads do
/// not divide its work, and the net is not asked about it.
const NEAR_LEAVES: i32 = 18;

/// The search compiled for one instruction set.
pub(super) trait Kernel<G: Geometry>: Copy + Send + Sync {
    /// A lower bound on the score if that is at least `beta`, and otherwise an upper bound.
    fn search(self, worker: &mut Worker<G>, node: &Node<G::Word>, beta: i32) -> i32;
}

/// A column at a time, on any CPU.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl<G: Geometry> Kernel<G> for Portable {
    fn search(self, worker: &mut Worker<G>, node: &Node<G::Word>, beta: i32) -> i32 {
        worker.visit::<G::Word>(self, node, beta)
    }
}

/// A search that this thread has open, and which another thread may finish first.
struct Question<W> {
    key: W,
    beta: i32,
}

/// One thread's share of a search.
pub(super) struct Worker<'a, G: Geometry> {
    pub(super) geometry: G,
    /// The shared table, and this thread's own for the nodes near the leaves.
    pub(super) tables: [View<'a, G>; 2],
    team: &'a Team<'a>,
    progress: &'a mut dyn FnMut(u64),
    pub(super) nodes: u64,
    /// The column that caused the latest cut-off. The root's is the last.
    pub(super) best_column: usize,
    /// Whether the node about to be visited will probably need all its moves refuted, in which
    /// case their order hardly matters.
    pub(super) expects_failure: bool,
    /// Only while the guide is being trained.
    pub(super) trials: Option<Box<Trials<G>>>,
    /// Outermost first.
    open: Vec<Question<G::Word>>,
    /// While a search unwinds: which open question has been answered, and its answer.
    answered: Option<(usize, i32)>,
}

impl<'a, G: Geometry> Worker<'a, G> {
    pub(super) fn new(
        geometry: G,
        tables: [View<'a, G>; 2],
        team: &'a Team<'a>,
        progress: &'a mut dyn FnMut(u64),
    ) -> Worker<'a, G> {
        let open = Vec::new();
        Worker {
            geometry,
            tables,
            team,
            progress,
            nodes: 0,
            best_column: 0,
            expects_failure: false,
            trials: None,
            open,
            answered: None,
        }
    }

    /// The body of [`Kernel::search`]. `beta` is above the worst score that `node` can have, a loss
    /// in 4 plies, and no more than the best, a win in 3.
    #[inline(always)]
    pub(super) fn visit<L: Lanes<Word = G::Word>>(
        &mut self,
        kernel: impl Kernel<G>,
        node: &Node<G::Word>,
        beta: i32,
    ) -> i32 {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) && self.must_unwind() {
            return ABORTED;
        }
        let mut children = Children::<G, L>::of(self.geometry, node);

        // 1. A move that leaves no safe reply wins as soon as is possible.
        if let Some(column) = children.unanswerable() {
            return self.cut(column, win_in(3, node.empties));
        } else if win_in(5, node.empties) < beta {
            return win_in(5, node.empties);
        }

        // 2. A pairing strategy may secure enough with no search.
        if let Some((column, score)) = children.secured_by_pairing(beta) {
            return self.cut(column, score);
        }

        // 3. A forced move is not worth an entry in a table.
        if let Some(column) = children.only_column() {
            self.expects_failure ^= true;
            let score = kernel.search(self, &children.node(column), 1 - beta);
            return if score == ABORTED { ABORTED } else { self.cut(column, -score) };
        }

        // 4. The table may settle a child, and with it this node, before any is searched.
        let near_leaves = node.height(beta) <= NEAR_LEAVES;
        let table = self.tables[usize::from(near_leaves)];
        children.prefetch_and_rank(table);
        let (mut best, mut secured, mut open, mut pick) = (-Fact::UNBOUNDED, i32::MIN, 0, 0);
        for column in columns(children.columns) {
            let fact = table.get(children.key(column));
            let refuted = -fact.lower() < beta;
            let bonus = EARLIER_SUCCESS * u32::from(fact.upper() < Fact::UNBOUNDED);
            let rank = (children.rank(column) + bonus) << 4 | column as u32;
            children.set_rank(column, rank);
            // The column rides in the low bits, so that finding the greatest needs no branch.
            secured = secured.max(-fact.upper() << 4 | column as i32);
            pick = pick.max(select_unpredictable(refuted, 0, rank));
            best = best.max(select_unpredictable(refuted, -fact.lower(), best));
            open |= u32::from(!refuted) << column;
        }
        if secured >> 4 >= beta {
            return self.cut(secured as usize & 15, secured >> 4);
        }

        // 5. Where the subtree is large enough to repay it, the net has its say on the order.
        let expects_cutoff = !self.expects_failure;
        if let Some(net) = self.geometry.guide()
            && !near_leaves
            && expects_cutoff
            && open & open.wrapping_sub(1) != 0
        {
            pick = children.consult(net, beta, open);
            if self.trials.is_some() {
                self.hold_trials(kernel, (node, beta), (open, pick as usize & 15));
            }
        }

        // 6. Search the rest, most promising first. A child that another thread is in goes last.
        let shared = self.team.is_parallel() && !near_leaves;
        let mut eldest = true;
        while open != 0 {
            if !eldest {
                pick = columns(open).fold(0, |pick, column| pick.max(children.rank(column)));
            }
            let column = (pick & 15).min(8) as usize;
            let (key, nodes_before) = (children.key(column), self.nodes);
            self.expects_failure = expects_cutoff && eldest;
            let score = if !shared {
                kernel.search(self, &children.node(column), 1 - beta)
            } else if eldest || pick == column as u32 || !self.team.is_busy(G::Slot::hash(key)) {
                self.search_shared(kernel, &children.node(column), key, 1 - beta)
            } else {
                children.set_rank(column, column as u32);
                continue;
            };
            if score == ABORTED {
                return ABORTED;
            }
            if let Some(trials) = self.trials.as_mut().filter(|trials| trials.limit.is_some()) {
                trials.undo.push((near_leaves, table.save(key)));
            }
            let work = (self.nodes - nodes_before + 1).ilog2();
            if -score >= beta {
                table.put(key, Fact::new(-Fact::UNBOUNDED, score, work));
                return self.cut(column, -score);
            }
            table.put(key, Fact::new(score, Fact::UNBOUNDED, work));
            (best, open, eldest) = (best.max(-score), open ^ 1 << column, false);
        }
        best
    }

    #[inline(always)]
    fn cut(&mut self, column: usize, score: i32) -> i32 {
        self.best_column = column;
        score
    }

    /// Searches `node` in sight of the other threads, and takes their answer if it comes first.
    #[inline(never)]
    fn search_shared(
        &mut self,
        kernel: impl Kernel<G>,
        node: &Node<G::Word>,
        key: G::Word,
        beta: i32,
    ) -> i32 {
        let question = Question { key, beta };
        if let Some(score) = self.answer(&question) {
            return score;
        }
        self.open.push(question);
        self.team.enter(G::Slot::hash(key));
        let score = kernel.search(self, node, beta);
        self.team.leave(G::Slot::hash(key));
        self.open.pop();
        let depth = self.open.len();
        self.answered.take_if(|(at, _)| *at == depth).map_or(score, |(_, answer)| answer)
    }

    fn answer(&self, question: &Question<G::Word>) -> Option<i32> {
        let fact = self.tables[0].get(question.key);
        let at_least = (fact.lower() >= question.beta).then_some(fact.lower());
        at_least.or((fact.upper() < question.beta).then_some(fact.upper()))
    }

    #[cold]
    fn must_unwind(&mut self) -> bool {
        if let Some(limit) = self.trials.as_ref().and_then(|trials| trials.limit) {
            return self.nodes > limit;
        }
        let nodes = self.team.count(POLL_INTERVAL);
        (self.progress)(nodes);
        if self.team.is_done(nodes) {
            return true;
        }
        let mut open = self.open.iter().enumerate();
        self.answered = open.find_map(|(depth, question)| Some((depth, self.answer(question)?)));
        self.answered.is_some()
    }
}

impl<G: Geometry> Drop for Worker<'_, G> {
    fn drop(&mut self) {
        self.team.count(self.nodes % POLL_INTERVAL);
    }
}
