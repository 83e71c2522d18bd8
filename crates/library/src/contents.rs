//! Finding out what a file of games holds.

use std::fmt;
use std::path::Path;

use serde_json::value::RawValue;
use starboard_catalog::{GameKind, Options, Reading, Source, pgn};
use starboard_files::{FILE_LIMIT, Lines};
use starboard_game::internal::printable;

use crate::Error;
use crate::memory::Memory;

/// Enough for the results of over a million games.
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
pub struct Collection(pub(crate) Holding);

pub(crate) enum Holding {
    Memory(Box<Memory<Box<RawValue>>>),
    Pgn(Box<dyn Iterator<Item = Result<Reading, starboard_catalog::Error>> + Send>),
}

/// Finds what the file at `path` holds, whatever its name. A game that does not say which it is is
/// tried as `likely` first.
pub fn examine(
    path: &Path,
    likely: Option<GameKind>,
    options: &Options,
) -> Result<Contents, Error> {
    let lines = Lines::open(path, MEMORY_LIMIT)?.past_binary_lines();
    let name = lines.name().to_owned();
    let refuse = |fault: &dyn fmt::Display| Error::Refused(format!("{name}: {fault}"));
    let (first, lines) = pgn::first_line(lines);
    let (is_pgn, is_json) = (pgn::resembles(&first), first.trim_start().starts_with('{'));
    if is_pgn {
        let mut games = pgn::games(lines).peekable();
        let first = games.next();
        return match (first, games.peek()) {
            (Some(only), None) => Ok(Contents::One(vec![only.map_err(|fault| refuse(&fault))?])),
            (first, _) => Ok(Contents::Many(Collection(Holding::Pgn(Box::new(
                first.into_iter().chain(games),
            ))))),
        };
    }
    let (mut text, limit) = (String::new(), if is_json { MEMORY_LIMIT } else { FILE_LIMIT });
    for line in lines {
        text.extend([&line?, "\n"]);
        if text.len() > limit {
            return Err(refuse(&format_args!(
                "it is larger than the limit of {} MiB",
                limit >> 20
            )));
        }
    }
    if text.trim().is_empty() {
        return Ok(Contents::Nothing);
    } else if is_json && (text.contains("\"games\"") || !text.contains("\"board\"")) {
        let unfit = |fault: serde_json::Error| {
            refuse(&format_args!("it is not a memory.json: {}", printable(&fault.to_string())))
        };
        return Ok(Contents::Many(Collection(Holding::Memory(
            serde_json::from_str(&text).map_err(unfit)?,
        ))));
    }
    let likely = GameKind::guess(&name, &text).or(likely).unwrap_or(GameKind::Connect4);
    let readings = starboard_catalog::read_any(&text, Source::File(&name), likely, options);
    readings.map(Contents::One).map_err(|fault| refuse(&fault))
}
