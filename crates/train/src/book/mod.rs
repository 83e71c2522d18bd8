//! Connect Four's opening book.
//!
//! `solve` adds scores to journals, a ply at a time. `pack` makes a book of the journals and of the
//! book so far, and works out each ply from the one below.

mod journal;
mod tree;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use starboard_connect4::internal::{self, Book, book_key};
use starboard_connect4::{Position, Solver};
use starboard_files::Existing;
use starboard_game::internal::Rng;
use starboard_game::{History, SolveOptions, Stop};

use self::journal::{Journal, Scores};
use self::tree::Opening;

const BOOK: &str = "crates/connect4/src/book/book.bin";
const JOURNALS: &str = "training/book";
/// Every position with no more discs than this is kept, however easy.
const WHOLE: u32 = 8;
/// A deeper one is kept if it takes more nodes than this from an empty table.
const COSTLY: u64 = 1_000_000;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Solve the positions of one ply that neither the book nor a journal has
    Solve {
        ply: u32,
        /// Which part of them to take, from 0
        #[arg(long, default_value_t = 0)]
        shard: usize,
        /// How many parts there are
        #[arg(long, default_value_t = 1)]
        shards: usize,
        /// The table, in MiB
        #[arg(long, default_value_t = 4096)]
        hash: usize,
    },
    /// Put the journals into the book
    Pack,
    /// Print random entries as `MOVES SCORE`, for `starboard solve --batch` or a peer to check
    Sample {
        count: usize,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        let bytes = std::fs::read(BOOK).context("run this from the repository's root")?;
        let book: Scores = Book::new(&bytes).entries().collect();
        match self {
            Command::Solve { ply, shard, shards, hash } => solve(&book, ply, (shard, shards), hash),
            Command::Pack => pack(book),
            Command::Sample { count, seed } => sample(&book, count, seed),
        }
    }
}

fn solve(book: &Scores, ply: u32, (shard, shards): (usize, usize), hash: usize) -> Result<()> {
    ensure!(shard < shards, "shards count from 0");
    let folder = Path::new(JOURNALS);
    let (known, all) = (journal::read_all(folder)?, tree::level(ply));
    // Neighbours in the tree share much of their work, so a shard is one stretch of it.
    let own = &all[all.len() * shard / shards..all.len() * (shard + 1) / shards];
    let todo: Vec<_> = own
        .iter()
        .filter(|it| !book.contains_key(&it.key) && !known.contains_key(&it.key))
        .collect();
    let mut journal =
        Journal::open(&PathBuf::from(format!("{JOURNALS}/{ply}-{shard}-of-{shards}")))?;
    let (mut solver, began) = (Solver::with_hash(hash).without_book(), Instant::now());
    for (done, opening) in (1..).zip(&todo) {
        if ply > WHOLE {
            solver.clear();
        }
        let solution = solver.solve_with(
            &History::new(opening.position),
            &SolveOptions::default(),
            &Stop::new(),
            &mut |_| {},
        );
        let score = solution.bounds.score().and_then(|score| opening.position.numeric_score(score));
        journal.add(
            opening.key,
            score.context("the solver gave up")?,
            ply <= WHOLE || solution.nodes > COSTLY,
        )?;
        if done % 1000 == 0 || done == todo.len() {
            eprintln!("{done} of {} in {:.0?}", todo.len(), began.elapsed());
        }
    }
    Ok(())
}

fn pack(mut scores: Scores) -> Result<()> {
    for (key, (score, _)) in
        journal::read_all(Path::new(JOURNALS))?.into_iter().filter(|(_, (_, is_kept))| *is_kept)
    {
        ensure!(*scores.entry(key).or_insert(score) == score, "the key {key} has two scores");
    }
    for ply in (0..WHOLE).rev() {
        for Opening { position, key, moves } in tree::level(ply) {
            let Some(score) = from_children(&position, &scores) else { continue };
            ensure!(
                *scores.entry(key).or_insert(score) == score,
                "{moves} disagrees with its children"
            );
        }
    }
    let bytes = internal::pack(&Vec::from_iter(scores.clone()));
    starboard_files::write(Path::new(BOOK), &bytes, Existing::Replace)?;
    let mut by_ply = BTreeMap::<u32, usize>::new();
    scores.keys().for_each(|&key| *by_ply.entry(tree::ply_of(key)).or_default() += 1);
    println!("{} entries in {} bytes; by ply: {by_ply:?}", scores.len(), bytes.len());
    Ok(())
}

/// The score, if every move wins at once or leads to a known one.
fn from_children(position: &Position, scores: &Scores) -> Option<i32> {
    let worth = |(_, child): (_, Position)| match book_key(&child) {
        Some(key) => scores.get(&key).map(|score| -score),
        None => position.numeric_score(starboard_game::Score::Win(1)),
    };
    tree::children(position).map(worth).collect::<Option<Vec<_>>>()?.into_iter().max()
}

fn sample(book: &Scores, count: usize, seed: u64) -> Result<()> {
    let deepest = book.keys().last().map_or(0, |&key| tree::ply_of(key));
    let mut all: Vec<_> =
        (0..=deepest).flat_map(tree::level).filter(|it| book.contains_key(&it.key)).collect();
    Rng::new(seed).shuffle(&mut all);
    all.iter().take(count).for_each(|it| {
        println!("{} {}", if it.moves.is_empty() { "-" } else { &it.moves }, book[&it.key])
    });
    Ok(())
}
