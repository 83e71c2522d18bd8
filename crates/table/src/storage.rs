//! A game to and from a file of the person's choosing.

use std::path::{Path, PathBuf};

use starboard_catalog::{Format, Options, Reading, Record, Wanted};
use starboard_files::{Existing, FILE_LIMIT, Lines, display_path};

use crate::Refusal;

/// Writes `record` in the format that the extension names, or else as PGN.
pub(crate) fn save(
    record: &Record,
    path: &Path,
    existing: Existing,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<(), Refusal> {
    let named = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
    if named.is_none() {
        notes.push("the file is in PGN".into());
    }
    let text =
        starboard_catalog::write(record, named.unwrap_or(Format::Pgn), options, notes)? + "\n";
    Ok(starboard_files::write(path, text.as_bytes(), existing)?)
}

/// Writes `record` to the first free name such as `connect4-1.pgn` in the current folder.
pub(crate) fn save_anew(record: &Record, stem: &str) -> Result<PathBuf, Refusal> {
    let mut number = 0_u64;
    loop {
        number += 1;
        let path = PathBuf::from(format!("{stem}-{number}.pgn"));
        match save(record, &path, Existing::Keep, &Options::default(), &mut Vec::new()) {
            Err(Refusal::FileExists(_)) => {}
            other => return other.map(|()| path),
        }
    }
}

/// Reads a file under the table's rules, or failing that under its own.
pub(crate) fn load(path: &Path, wanted: Wanted, options: &Options) -> Result<Reading, Refusal> {
    // Standard input is where the person's commands come from.
    let path = if path == Path::new("-") { Path::new("./-") } else { path };
    let read = |options: &Options| {
        let lines = Lines::open(path, FILE_LIMIT)?;
        Ok(starboard_catalog::read_lines(lines, (&display_path(path), None), wanted, options)?)
    };
    read(options).or_else(|refusal: Refusal| {
        read(&options.notation_only()).or_else(|_| read(&Options::default())).map_err(|_| refusal)
    })
}
