//! Finds a score by narrowing its range with null-window searches.

use starboard_game::internal::Budget;

use super::geometry::Geometry;
use super::node::{Node, Root, first_column, win_in};
use super::search::Kernel;
use super::table::Table;
use super::team::{Answer, Tables, Team};
use super::trials::Trials;
use super::{Narrow, Range, Request};
use crate::Position;

/// A search that ends within this many nodes is over before a thread could start.
const SOLO_NODES: u64 = 4096;

/// This fits in a core's own cache. A miss in a large table costs more than searching a small
/// subtree again.
const LEAF_TABLE_BYTES: usize = 512 << 10;
/// Any further threads share these, which bounds the memory.
const MOST_LEAF_TABLES: usize = 32;

pub(super) struct Driver<G: Geometry, K> {
    geometry: G,
    kernel: K,
    table: Table<G>,
    /// A small table for each thread, for the positions near the leaves.
    leaf_tables: Vec<Table<G>>,
    pub(super) trials: Option<Box<Trials<G>>>,
}

impl<G: Geometry, K: Kernel<G>> Driver<G, K> {
    pub(super) fn new(geometry: G, kernel: K, table_bytes: usize) -> Driver<G, K> {
        let table = Table::new(table_bytes);
        Driver { geometry, kernel, table, leaf_tables: Vec::new(), trials: None }
    }

    /// Whether the score is at least `beta`. The search starts again whenever the table grows or
    /// threads join in, and the table takes it quickly back to where it was.
    fn ask(
        &mut self,
        question: (&Node<G::Word>, i32),
        request: &Request,
        range: &mut Range,
        progress: &mut dyn FnMut(&Range),
    ) -> Option<Answer> {
        while self.leaf_tables.len() < request.threads.clamp(1, MOST_LEAF_TABLES) {
            self.leaf_tables.push(Table::fixed(LEAF_TABLE_BYTES));
        }
        let mut solo = request.threads > 1;
        while !request.budget.is_spent(range.nodes) {
            let budget: Budget = request.budget.after(range.nodes).at_most(self.table.room());
            let team = match solo {
                true => Team::new(1, budget.at_most(SOLO_NODES)),
                false => Team::new(request.threads, budget),
            };
            let mut report = |nodes| progress(&Range { nodes: range.nodes + nodes, ..*range });
            let leaves = self.leaf_tables.iter().map(Table::view).collect();
            let tables = Tables { geometry: self.geometry, shared: self.table.view(), leaves };
            let (answer, nodes) =
                team.run(self.kernel, &tables, question, &mut self.trials, &mut report);
            range.nodes += nodes;
            self.table.account_for(nodes);
            if answer.is_some() {
                return answer;
            }
            solo = false;
        }
        None
    }
}

impl<G: Geometry, K: Kernel<G>> Narrow for Driver<G, K> {
    fn narrow(
        &mut self,
        position: &Position,
        request: &Request,
        progress: &mut dyn FnMut(&Range),
    ) -> Range {
        let empties = (self.geometry.size().cells() - position.disc_count()) as i32;
        let exact = |score, column| Range { lower: score, upper: score, column, nodes: 0 };
        let root = match Root::of(self.geometry, position) {
            Root::Won(column) => return exact(win_in(1, empties), column),
            Root::Lost(column) => return exact(-win_in(2, empties), column),
            Root::Open(node) => node,
        };
        let mut range = Range {
            lower: -win_in(4, empties),
            upper: win_in(3, empties),
            column: first_column(root.moves).unwrap_or_default(),
            nodes: 0,
        };
        let (floor, ceiling) = request.window;
        while range.lower.max(floor) < range.upper.min(ceiling) {
            let (lower, upper) = (range.lower.max(floor), range.upper.min(ceiling));
            let net = self.geometry.guide().filter(|_| range.nodes >= guess_after(empties));
            let beta = match net.and_then(|net| root.sight().guess(net, lower, upper)) {
                // Of the two questions that confirm a guess, the one nearer to 0 goes first.
                Some(guess) => (guess + i32::from(guess < 0)).clamp(lower + 1, upper),
                None => next_question(lower, upper),
            };
            match self.ask((&root, beta), request, &mut range, progress) {
                Some(Answer { bound, column }) if bound >= beta => {
                    range = Range { lower: bound, column, ..range };
                }
                Some(Answer { bound, .. }) => range.upper = bound,
                None => break,
            }
        }
        range
    }

    fn clear(&mut self) {
        self.table.clear();
        self.leaf_tables.iter_mut().for_each(Table::clear);
    }
}

/// The nodes for cheap questions, which find a quick win or loss where a wrong guess would cost far
/// more. After that the net guesses. The emptier the board, the more a wrong guess costs.
fn guess_after(empties: i32) -> u64 {
    2048 << (empties - 34).clamp(0, 8)
}

/// A `beta` above `lower` and at most `upper`.
///
/// A question about a quick win or loss needs only a shallow search, so those are asked first,
/// and the costly ones near 0 only when nothing else is left.
fn next_question(lower: i32, upper: i32) -> i32 {
    let middle = (lower + upper + 1) / 2;
    let beta = match upper >= -lower {
        true if lower > 0 => middle.max(upper / 2 + 1),
        true => upper / 2 + 1,
        false if upper < 0 => middle.min(lower / 2),
        false => lower / 2,
    };
    beta.clamp(lower + 1, upper)
}
