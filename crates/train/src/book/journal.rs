//! Scores as they are found, a line each, so that the work can stop at any moment.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::path::Path;

use anyhow::Result;

pub(super) type Scores = BTreeMap<u64, i32>;

pub(super) struct Journal(File);

impl Journal {
    pub(super) fn open(path: &Path) -> Result<Journal> {
        path.parent().map(fs::create_dir_all).transpose()?;
        let mut file = OpenOptions::new().create(true).append(true).open(path)?;
        // The last line may have been cut short.
        file.write_all(b"\n")?;
        Ok(Journal(file))
    }

    pub(super) fn add(&mut self, key: u64, score: i32, is_kept: bool) -> Result<()> {
        Ok(self.0.write_all(format!("{key} {score} {is_kept}\n").as_bytes())?)
    }
}

/// By key, the score and whether the book should keep it.
pub(super) fn read_all(folder: &Path) -> Result<HashMap<u64, (i32, bool)>> {
    let read = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [key, score, is_kept] => {
            Some((key.parse().ok()?, (score.parse().ok()?, is_kept.parse().ok()?)))
        }
        _ => None,
    };
    let mut all = HashMap::new();
    for entry in fs::read_dir(folder).into_iter().flatten() {
        all.extend(fs::read_to_string(entry?.path())?.lines().filter_map(read));
    }
    Ok(all)
}
