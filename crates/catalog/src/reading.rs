//! Reading a game in whichever notation it comes.

use std::fmt::Display;

use starboard_game::History;
use starboard_game::internal::counted;

use crate::games::{Listed, with_game};
use crate::{AnyPosition, Error, GameKind, Options, Record, WhiteStarts, pgn};

/// The most bytes in a position's file, or in one game of a collection.
pub(crate) const GAME_LIMIT: usize = 16 << 20;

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
    match pgn::is_record(text) {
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
    let (first, lines) = pgn::first_line(lines);
    let (mut text, mut first_line, is_pgn) = (String::new(), 1, pgn::resembles(&first));
    let (mut number, target) = (1, index.unwrap_or(1));
    for (line_number, line) in (1..).zip(lines) {
        let line = line.map_err(Error::new)?;
        let line = if is_pgn && line.starts_with('%') { "" } else { &line };
        if is_pgn && splitter.begins_game(line) {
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
    let reading = match text.trim() {
        "" => Err(Error::new("it is empty")),
        _ if number < target => {
            let games = counted(number as u64, "game");
            Err(Error::new(format!("it holds {games}, so there is no game {target}")))
        }
        _ if pgn::is_record(&text) => pgn::read(&text, first_line, wanted, options),
        _ => with_game!(game, G => G::read(&text, Source::File(name), options)),
    };
    let mut reading = reading.map_err(in_file)?;
    if index.is_none() && number > 1 {
        reading.notes.push(format!("this is the first game in {name}; --index N picks another"));
    }
    Ok(reading)
}

/// Each different way to read one game of either kind, the likeliest first. There is at least one.
/// Rules in `options` that the text does not fit give way to its own.
pub fn read_any(
    text: &str,
    source: Source,
    likely: GameKind,
    options: &Options,
) -> Result<Vec<Reading>, Error> {
    let attempt = |game: GameKind, options: &Options| match pgn::is_record(text) {
        true => pgn::read(text, 1, Wanted::Likely(game), options),
        false => with_game!(game, G => G::read(text, source, options)),
    };
    let looser = [options.clone(), options.notation_only(), Options::default()];
    let games = std::iter::once(likely).chain(GameKind::ALL.into_iter().filter(|&g| g != likely));
    let mut ways = games.flat_map(|game| looser.iter().map(move |options| (game, options)));
    let found =
        ways.find_map(|(game, options)| Some((game, options, attempt(game, options).ok()?)));
    let Some((game, options, first)) = found else {
        let fitting = looser.iter().find(|options| options.check(likely).is_ok());
        return attempt(likely, fitting.unwrap_or(options)).map(|reading| vec![reading]);
    };
    let is_in_doubt = first.notes.iter().any(|note| note.contains("--white-starts"));
    let mut readings = vec![first];
    for way in [WhiteStarts::E9, WhiteStarts::E1, WhiteStarts::A5] {
        let other = attempt(game, &Options { white_starts: Some(way), ..options.clone() }).ok();
        let is_new = |other: &Reading| readings.iter().all(|known| known.record != other.record);
        readings.extend(other.filter(|other| is_in_doubt && is_new(other)));
    }
    Ok(readings)
}
