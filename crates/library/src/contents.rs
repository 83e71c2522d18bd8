//! Finding out what a file of games holds.

use std::fmt;
use std::io::{BufRead, Cursor, Read};

use serde_json::value::RawValue;
use starboard_catalog::{GameKind, Options, Reading, pgn};
use starboard_files::{FILE_LIMIT, Lines, read_up_to};
use starboard_game::text::printable;

use crate::image::MAGIC;
use crate::memory::Memory;
use crate::{Error, Library};

/// The most bytes in a library or a memory.json, which may be all on one line. It is enough for the
/// results of over a million games.
const MEMORY_LIMIT: usize = 256 << 20;

/// What a file holds.
pub enum Contents {
    /// Only blank lines.
    Nothing,
    /// One game, in each way that it can be read, with the way that Starboard writes first.
    One(Vec<Reading>),
    /// Any number of games.
    Many(Collection),
}

/// A file of games that is ready to be imported.
pub struct Collection(pub(crate) CollectionFormat);

pub(crate) enum CollectionFormat {
    Library(Library),
    Memory(Box<Memory<Box<RawValue>>>),
    Pgn(Box<dyn Iterator<Item = Result<Reading, starboard_catalog::Error>> + Send>),
}

/// Finds what the file called `name` holds, whatever its extension. A game that does not say which
/// it is is tried as `likely` first.
pub fn examine(
    name: &str,
    mut reader: impl BufRead + Send + 'static,
    likely: Option<GameKind>,
    options: &Options,
) -> Result<Contents, Error> {
    let start = read_up_to(name, &mut reader, MAGIC.len())?;
    let is_database = start == MAGIC;
    let reader = Cursor::new(start).chain(reader);
    if is_database {
        return read_database(name, reader);
    }
    let lines = Lines::new(name, reader, MEMORY_LIMIT).past_binary_lines();
    let (first, lines) = pgn::first_line(lines);
    if pgn::resembles(&first) {
        let mut games = pgn::games(lines).peekable();
        return match (games.next(), games.peek()) {
            (Some(only), None) => {
                let game = only.map_err(|fault| refusal(name, fault))?;
                Ok(Contents::One(vec![game]))
            }
            (first, _) => Ok(many(CollectionFormat::Pgn(Box::new(first.into_iter().chain(games))))),
        };
    }

    let is_json = first.trim_start().starts_with('{');
    let limit = if is_json { MEMORY_LIMIT } else { FILE_LIMIT };
    let mut text = String::new();
    for line in lines {
        text.extend([&line?, "\n"]);
        if text.len() > limit {
            return Err(too_large(name, limit));
        }
    }
    if text.trim().is_empty() {
        return Ok(Contents::Nothing);
    }
    if is_json && (text.contains("\"games\"") || !starboard_catalog::is_game_in_braces(&text)) {
        return read_memory(name, &text);
    }
    let readings = starboard_catalog::read_unknown(&text, name, likely, options);
    readings.map(Contents::One).map_err(|fault| refusal(name, fault))
}

/// Reads a file that begins as an SQLite database does.
fn read_database(name: &str, reader: impl Read) -> Result<Contents, Error> {
    let image = read_up_to(name, reader, MEMORY_LIMIT + 1)?;
    if image.len() > MEMORY_LIMIT {
        return Err(too_large(name, MEMORY_LIMIT));
    }
    match Library::from_image(&image, name) {
        Ok(library) => Ok(many(CollectionFormat::Library(library))),
        Err(Error::Damaged(_)) => {
            Err(refusal(name, "it is damaged, or is another program's database"))
        }
        Err(error) => Err(error),
    }
}

fn read_memory(name: &str, text: &str) -> Result<Contents, Error> {
    match serde_json::from_str(text) {
        Ok(memory) => Ok(many(CollectionFormat::Memory(memory))),
        Err(fault) => {
            let cause = printable(&fault.to_string());
            Err(refusal(name, format_args!("it is not a memory.json: {cause}")))
        }
    }
}

fn many(format: CollectionFormat) -> Contents {
    Contents::Many(Collection(format))
}

fn too_large(name: &str, limit: usize) -> Error {
    refusal(name, format_args!("it is larger than the limit of {} MiB", limit >> 20))
}

fn refusal(name: &str, fault: impl fmt::Display) -> Error {
    Error::Refused(format!("{name}: {fault}"))
}
