//! Finds the scores that the book lacks, and writes them to a journal.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use starboard_connect4::Solver;

use super::journal::{self, Entry, Journal, Scores};
use super::tree::{self, Opening};
use super::{JOURNALS, SEARCHED};

#[derive(clap::Args)]
pub(crate) struct Share {
    /// Which part of the work to take, from 0
    #[arg(long, default_value_t = 0)]
    shard: usize,
    /// How many parts there are
    #[arg(long, default_value_t = 1)]
    shards: usize,
    /// The table, in MiB
    #[arg(long, default_value_t = 4096)]
    hash: usize,
}

impl Share {
    /// Neighbours in the tree share much of their work, so a shard is one stretch of a ply.
    fn of(&self, ply: u32) -> Result<Vec<Opening>> {
        ensure!(self.shard < self.shards, "shards count from 0");
        let mut all = tree::level(ply);
        let [start, end] = [self.shard, self.shard + 1].map(|it| all.len() * it / self.shards);
        Ok(all.drain(start..end).collect())
    }
}

struct Clerk {
    known: HashMap<u64, Entry>,
    journal: Journal,
    solver: Solver,
    began: Instant,
    solved: usize,
}

impl Clerk {
    fn new(task: &str, Share { shard, shards, hash }: &Share) -> Result<Clerk> {
        let folder = Path::new(JOURNALS);
        Ok(Clerk {
            known: journal::read_all(folder)?,
            journal: Journal::open(&folder.join(format!("{task}-{shard}-of-{shards}")))?,
            solver: Solver::new().with_hash(*hash).without_book(),
            began: Instant::now(),
            solved: 0,
        })
    }

    /// The nodes that `opening` took, now or in an earlier run.
    fn solve(&mut self, opening: &Opening) -> Result<u64> {
        if let Some(entry) = self.known.get(&opening.key) {
            return Ok(entry.nodes);
        }
        let solution = self.solver.solve(&opening.position);
        let score = solution.bounds.score().and_then(|score| opening.position.numeric_score(score));
        let entry = Entry { score: score.context("the solver gave up")?, nodes: solution.nodes };
        self.journal.add(opening.key, entry)?;
        self.known.insert(opening.key, entry);
        self.solved += 1;
        if self.solved.is_multiple_of(1000) {
            eprintln!("{} solved in {:.0?}", self.solved, self.began.elapsed());
        }
        Ok(entry.nodes)
    }
}

pub(super) fn whole_ply(book: &Scores, ply: u32, share: &Share) -> Result<()> {
    let mut clerk = Clerk::new(&ply.to_string(), share)?;
    let mut missing = share.of(ply)?.into_iter().filter(|it| !book.contains_key(&it.key));
    missing.try_for_each(|opening| clerk.solve(&opening).map(drop))
}

/// A costly position has costly children, so this solves those of the costliest first.
pub(super) fn deepen(least_nodes: u64, share: &Share) -> Result<()> {
    let mut clerk = Clerk::new("deeper", share)?;
    let with_cost = |it: Opening| Some(((clerk.known.get(&it.key)?.nodes, it.key), it));
    let mut queue: BTreeMap<_, _> = share.of(SEARCHED)?.into_iter().filter_map(with_cost).collect();
    ensure!(
        !queue.is_empty(),
        "the journals of ply {SEARCHED} are needed, to tell what was costly"
    );
    while let Some((_, parent)) = queue.pop_last().filter(|((nodes, _), _)| *nodes >= least_nodes) {
        for child in parent.children() {
            queue.insert((clerk.solve(&child)?, child.key), child);
        }
    }
    Ok(())
}
