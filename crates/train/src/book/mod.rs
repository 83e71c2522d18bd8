//! Connect Four's opening book.
//!
//! `solve` and `deepen` add scores to journals. `pack` makes a book of the journals and of the book
//! so far, and works out each ply from the one below.

mod journal;
mod solving;
mod tree;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use starboard_connect4::Position;
use starboard_connect4::internal::{self, Book, book_key};
use starboard_files::Existing;
use starboard_game::internal::Rng;

use self::journal::{Entry, Scores};
use self::solving::Share;

const BOOK: &str = "crates/connect4/src/book/book.bin";
const JOURNALS: &str = "training/book";
/// The book has every position with no more discs than this.
const WHOLE: u32 = 10;
/// The ply that is searched. Those above it are worked out from it.
const SEARCHED: u32 = 12;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Solve the positions of one ply that neither the book nor a journal has
    Solve {
        ply: u32,
        #[command(flatten)]
        share: Share,
    },
    /// Solve the children of the positions that were costliest, and then of those children
    Deepen {
        /// Stop at the positions that took fewer nodes than this
        #[arg(long, default_value_t = 200_000)]
        nodes: u64,
        #[command(flatten)]
        share: Share,
    },
    /// Put the journals into the book
    Pack {
        /// Past the plies that are whole, leave out the positions that took fewer nodes than this
        #[arg(long, default_value_t = 70_000)]
        nodes: u64,
    },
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
            Command::Solve { ply, share } => solving::whole_ply(&book, ply, &share),
            Command::Deepen { nodes, share } => solving::deepen(nodes, &share),
            Command::Pack { nodes } => pack(book, nodes),
            Command::Sample { count, seed } => sample(&book, count, seed),
        }
    }
}

fn pack(book: Scores, least_nodes: u64) -> Result<()> {
    let mut scores = book.clone();
    let mut costs = HashMap::new();
    for (key, Entry { score, nodes }) in journal::read_all(Path::new(JOURNALS))? {
        ensure!(*scores.entry(key).or_insert(score) == score, "the key {key} has two scores");
        costs.insert(key, nodes);
    }
    for ply in (0..SEARCHED).rev() {
        for opening in tree::level(ply) {
            let Some(score) = from_children(&opening.position, &scores) else { continue };
            ensure!(
                *scores.entry(opening.key).or_insert(score) == score,
                "{} disagrees with its children",
                opening.moves
            );
            // Its own cost is not known, so that of its costliest child stands for it.
            let cost = opening.children().filter_map(|child| costs.get(&child.key)).max().copied();
            costs.insert(opening.key, cost.unwrap_or_default());
        }
    }
    scores.retain(|key, _| {
        let is_costly = costs.get(key).is_some_and(|&nodes| nodes >= least_nodes);
        tree::ply_of(*key) <= WHOLE || is_costly || book.contains_key(key)
    });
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
    let mut all = Vec::new();
    let mut level = tree::level(0);
    while !level.is_empty() {
        let next = tree::next_level(&level).into_iter().filter(|it| book.contains_key(&it.key));
        all.append(&mut std::mem::replace(&mut level, next.collect()));
    }
    Rng::new(seed).shuffle(&mut all);
    all.iter().take(count).for_each(|it| {
        println!("{} {}", if it.moves.is_empty() { "-" } else { &it.moves }, book[&it.key])
    });
    Ok(())
}
