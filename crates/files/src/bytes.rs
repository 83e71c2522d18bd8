//! Small files, read whole.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use crate::{Error, FILE_LIMIT, Lines, display_path};

/// Up to `most` bytes of the file at `path`, or of standard input for `-`.
pub fn read_start(path: &Path, most: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let result = match path == Path::new("-") {
        true => io::stdin().take(most as u64).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes)),
    };
    result.map(|_| bytes).map_err(|cause| Error::Read { name: display_path(path), cause })
}

/// A file of up to [`FILE_LIMIT`] bytes.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = read_start(path, FILE_LIMIT + 1)?;
    if bytes.len() > FILE_LIMIT {
        Err(Error::Large { name: display_path(path) })
    } else {
        Ok(bytes)
    }
}

/// Such a file as text, in any form that [`Lines`] takes. Its lines end in line feeds.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let lines = Lines::new(&display_path(path), Cursor::new(read_bytes(path)?), usize::MAX);
    lines.map(|line| line.map(|line| line + "\n")).collect()
}
