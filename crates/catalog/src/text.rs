//! Reading and writing a game in whichever notation it comes.

use std::fmt::{self, Display};
use std::str::FromStr;

use starboard_game::internal::{counted, quoted};
use starboard_game::{Game, History, Reason};

use crate::games::{Listed, unwrap_history, with_game, with_position};
use crate::{AnyPosition, Error, GameKind, Options, Record, pgn};

/// The most bytes in a position's file, or in one game of a collection.
const GAME_LIMIT: usize = 16 << 20;

/// A game that has been read, and anything that the user should be told about it.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The game.
    pub record: Record,
    /// Warnings, and assumptions that were made.
    pub notes: Vec<String>,
}

impl Reading {
    pub(crate) fn of(game: History<AnyPosition>, options: &Options) -> Reading {
        Reading {
            record: Record::of(&game.with_draw_rules(options.draw_rules())),
            notes: Vec::new(),
        }
    }
}

/// Where a text came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source<'a> {
    /// An argument, a line of a batch, or a tag.
    Argument,
    /// A file with this name.
    File(&'a str),
}

/// Which game a text should hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// This game, and a record of another is refused.
    Only(GameKind),
    /// This game, unless a record names another.
    Likely(GameKind),
}

/// Reads a position or a game in any notation of `game`. An empty text is the start.
pub fn read(game: GameKind, text: &str, options: &Options) -> Result<Reading, Error> {
    match pgn::resembles(text) {
        true => pgn::read(text, 1, Wanted::Only(game), options),
        false => with_game!(game, G => G::read(text, Source::Argument, options)),
    }
}

/// Reads the file called `name`. `index` counts a collection's games from 1, and no more of the
/// file is read than it takes to find that game.
pub fn read_lines<E: Display>(
    lines: impl Iterator<Item = Result<String, E>>,
    (name, index): (&str, Option<usize>),
    wanted: Wanted,
    options: &Options,
) -> Result<Reading, Error> {
    let in_file = |error: Error| Error::new(format!("{name}: {error}"));
    let mut splitter = pgn::Splitter::default();
    let (mut text, mut first_line, mut is_pgn) = (String::new(), 1, None);
    let (mut number, target) = (1, index.unwrap_or(1));
    for (line_number, line) in (1..).zip(lines) {
        let line = line.map_err(Error::new)?;
        // PGN reserves lines that start with a percent sign for other programs' use.
        let line = if line.starts_with('%') && is_pgn != Some(false) { "" } else { &line };
        is_pgn = is_pgn.or_else(|| (!line.trim().is_empty()).then(|| pgn::resembles(line)));
        if is_pgn == Some(true) && splitter.begins_game(line) {
            number += 1;
            if number > target {
                break;
            }
            (text, first_line) = (String::new(), line_number);
        }
        if text.len() + line.len() > GAME_LIMIT {
            return Err(in_file(Error::new("a game or a position may take at most 16 MiB")));
        }
        text.extend([line, "\n"]);
    }
    let (Wanted::Only(game) | Wanted::Likely(game)) = wanted;
    let reading = match is_pgn {
        None => Err(Error::new("it is empty")),
        Some(_) if number < target => {
            let games = counted(number as u64, "game");
            Err(Error::new(format!("it holds {games}, so there is no game {target}")))
        }
        Some(true) => pgn::read(&text, first_line, wanted, options),
        Some(false) => with_game!(game, G => G::read(&text, Source::File(name), options)),
    };
    let mut reading = reading.map_err(in_file)?;
    if index.is_none() && number > 1 {
        reading.notes.push(format!("this is the first game in {name}; --index N picks another"));
    }
    Ok(reading)
}

/// A notation to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The moves from the start.
    Moves,
    /// The position, as one line.
    Fen,
    /// The whole record.
    Pgn,
    /// A Connect Four board as rows of marks.
    Grid,
    /// A Connect Four board as Kaggle's JSON.
    Kaggle,
}

impl Format {
    /// Every format, with its name.
    pub const ALL: [(Format, &str); 5] = [
        (Format::Moves, "moves"),
        (Format::Fen, "fen"),
        (Format::Pgn, "pgn"),
        (Format::Grid, "grid"),
        (Format::Kaggle, "kaggle"),
    ];

    pub(crate) fn not_for(self, game: GameKind) -> Error {
        Error::new(format!("{} has no {self} format", game.title()))
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Format, Error> {
        let found = Format::ALL.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        found.map(|(format, _)| format).ok_or_else(|| {
            let names = Format::ALL.map(|(_, name)| name).join(", ");
            Error::new(format!("{} is not a format; choose from {names}", quoted(text)))
        })
    }
}

impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Format::ALL[*self as usize].1)
    }
}

/// Writes `record` in `format`, with no final line end. A format that would change the rules or
/// the position is refused, and anything else that the user should know goes in `notes`.
pub fn write(
    record: &Record,
    format: Format,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<String, Error> {
    let game = record.history();
    let claimed = game.status().outcome().is_some_and(|outcome| outcome.reason() == Reason::Claim);
    match format {
        Format::Pgn => Ok(pgn::write(record)),
        Format::Moves if record.start != record.start.initial() => Err(Error::new(
            "the moves that led to this position are not known; use fen, or pgn, which can start from one",
        )),
        Format::Fen | Format::Grid if claimed => Err(Error::new(format!(
            "a {format} cannot show that a draw was claimed; use moves or pgn"
        ))),
        Format::Fen => Ok(game.position().fen()),
        _ => {
            with_game!(record.start.kind(), G => G::write(&unwrap_history(&game), format, options, notes))
        }
    }
}

/// The arguments of `play` that lead to the end of the record's main line.
pub fn arguments(record: &Record) -> Vec<String> {
    let rules = |position: &AnyPosition| with_position!(position, position => position.rule_tags());
    let usual =
        read(record.start.kind(), "", &Options::default()).map(|start| rules(&start.record.start));
    let mut words: Vec<_> = rules(&record.start)
        .into_iter()
        .filter(|tag| !usual.as_ref().is_ok_and(|usual| usual.contains(tag)))
        .map(|(name, value)| format!("--{} {value}", name.to_ascii_lowercase()))
        .collect();
    words.extend((!record.draw_rules.repetition).then(|| "--repetition off".into()));
    words.extend(record.draw_rules.max_plies.map(|plies| format!("--max-plies {plies}")));
    let moves = write(record, Format::Moves, &Options::default(), &mut Vec::new());
    let from = moves.unwrap_or_else(|_| record.history().position().fen());
    words.push(format!("--from \"{from}\""));
    words
}
