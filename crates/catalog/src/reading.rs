//! Reading a game in whichever notation it comes.

use std::fmt::Display;

use starboard_game::History;
use starboard_game::text::{counted, quoted};

use crate::games::{GameAdapter, with_game};
use crate::{AnyPosition, Error, GameKind, Options, Record, WhiteStarts, json_record, pasted, pgn};

/// The most bytes in a position's file, or in one game of a collection.
pub(crate) const GAME_LIMIT: usize = 16 << 20;

/// A game that has been read, and anything that the user should be told about it.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The game.
    pub record: Record,
    /// Warnings, and assumptions that were made.
    pub notes: Vec<String>,
    /// Where White may have started, if the text leaves that open. It was read the first way.
    pub ways: Vec<WhiteStarts>,
}

impl Reading {
    /// A reading of `record` with no notes.
    pub fn plain(record: Record) -> Reading {
        Reading { record, notes: Vec::new(), ways: Vec::new() }
    }

    pub(crate) fn of(game: History<AnyPosition>, options: &Options) -> Reading {
        Reading::plain(Record::of(&game.with_draw_rules(options.draw_rules())))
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

/// Which game of a collection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Index {
    /// Counted from 1.
    Number(usize),
    /// The first with this `Round`, which is what a match calls a game: `22.2`.
    Round(String),
}

impl std::str::FromStr for Index {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Index, &'static str> {
        let is_number = |part: &str| part.parse::<u32>().is_ok_and(|number| number > 0);
        match text.split_once('.') {
            None if is_number(text) => Ok(Index::Number(text.parse().unwrap_or(1))),
            Some((pairing, game)) if is_number(pairing) && is_number(game) => {
                Ok(Index::Round(text.into()))
            }
            _ => Err("give a number from 1, or a match's name for a game, such as 22.2"),
        }
    }
}

/// Reads a position or a game in any notation of `game`. An empty text is the start.
pub fn read(game: GameKind, text: &str, options: &Options) -> Result<Reading, Error> {
    read_text(text, Source::Argument, Wanted::Only(game), options)
}

fn read_text(
    text: &str,
    source: Source,
    wanted: Wanted,
    options: &Options,
) -> Result<Reading, Error> {
    let text = pasted::without_fences(text);
    let text = &*pasted::with_square_brackets(&text);
    let (Wanted::Only(game) | Wanted::Likely(game)) = wanted;
    if pgn::is_record(text) {
        return pgn::read(text, 1, wanted, options);
    } else if json_record::resembles(text) {
        return json_record::read(game, text, options);
    }
    let mut reading = with_game!(game, G => G::read(text, source, options))?;
    pasted::keep_annotations(&mut reading.record, text);
    Ok(reading)
}

/// Whether a text in braces is a position or one game, in a form that [`read`] knows.
pub fn is_game_in_braces(text: &str) -> bool {
    json_record::resembles(text)
        || pasted::is_c_array(text)
        || text.contains("\"board\"")
        || text.contains("'board'")
}

/// Reads the file called `name`. `index` picks a game of a collection, and no more of the
/// file is read than it takes to find that game.
pub fn read_lines<E: Display>(
    lines: impl Iterator<Item = Result<String, E>>,
    name: &str,
    index: Option<&Index>,
    wanted: Wanted,
    options: &Options,
) -> Result<Reading, Error> {
    let (first, lines) = pgn::first_line(lines);
    let reading = if pgn::resembles(&first) {
        pick_game(lines, name, index, wanted, options)
    } else {
        read_whole(lines, name, index, wanted, options)
    };
    reading.map_err(|error| Error::new(format!("{name}: {error}")))
}

fn pick_game<E: Display>(
    lines: impl Iterator<Item = Result<String, E>>,
    name: &str,
    index: Option<&Index>,
    wanted: Wanted,
    options: &Options,
) -> Result<Reading, Error> {
    let mut games = pgn::Splitter::new(lines);
    let target = match index {
        None => 1,
        Some(Index::Number(number)) => *number,
        Some(Index::Round(round)) => {
            for game in games {
                let text = game.text?;
                if pgn::round_of(&text).as_ref() == Some(round) {
                    return pgn::read(&text, game.first_line, wanted, options);
                }
            }
            return Err(no_such_round(round));
        }
    };
    // A bad game is passed over. One that is too long or not text may have no end, so it is not.
    let mut passed = 0;
    for game in games.by_ref().take(target - 1) {
        game.text?;
        passed += 1;
    }
    let game = games.next().ok_or_else(|| no_such_game(passed, target))?;
    let mut reading = pgn::read(&game.text?, game.first_line, wanted, options)?;
    if index.is_none() && games.next().is_some() {
        reading.notes.push(format!("this is the first game in {name}; --index N picks another"));
    }
    Ok(reading)
}

fn no_such_round(round: &str) -> Error {
    Error::new(format!("no game in it has the Round {}", quoted(round)))
}

fn no_such_game(count: u64, target: usize) -> Error {
    Error::new(format!("it holds {}, so there is no game {target}", counted(count, "game")))
}

/// Reads a file that does not begin with a tag, and so holds one game.
fn read_whole<E: Display>(
    lines: impl Iterator<Item = Result<String, E>>,
    name: &str,
    index: Option<&Index>,
    wanted: Wanted,
    options: &Options,
) -> Result<Reading, Error> {
    let mut text = String::new();
    for line in lines {
        let line = line.map_err(Error::new)?;
        if text.len() + line.len() > GAME_LIMIT {
            return Err(Error::new("a game or a position may take at most 16 MiB"));
        }
        text.extend([&line, "\n"]);
    }
    match index {
        _ if text.trim().is_empty() => Err(Error::new("it is empty")),
        Some(Index::Number(target @ 2..)) => Err(no_such_game(1, *target)),
        Some(Index::Round(round)) => Err(no_such_round(round)),
        _ => read_text(&text, Source::File(name), wanted, options),
    }
}

/// [`read_any`] for a file called `name`, or a paste with none. If there is a `usual` game, the rules
/// in `options` are that game's alone: Connect Four's 7×6 must not become a Quoridor board.
pub fn read_unknown(
    text: &str,
    name: &str,
    usual: Option<GameKind>,
    options: &Options,
) -> Result<Vec<Reading>, Error> {
    let likely = GameKind::guess(name, text).or(usual).unwrap_or(GameKind::Connect4);
    let readings = read_any(text, Source::File(name), likely, options)?;
    if usual.is_none_or(|usual| readings.iter().all(|it| it.record.start().kind() == usual)) {
        return Ok(readings);
    }
    read_any(text, Source::File(name), likely, &options.notation_only())
}

/// Each different way to read one game of either kind, with the way that Starboard writes first.
/// There is at least one. Rules in `options` that the text does not fit give way to its own.
pub fn read_any(
    text: &str,
    source: Source,
    likely: GameKind,
    options: &Options,
) -> Result<Vec<Reading>, Error> {
    let attempt =
        |game: GameKind, options: &Options| read_text(text, source, Wanted::Likely(game), options);
    let looser = [options.clone(), options.notation_only(), Options::default()];
    let games = std::iter::once(likely).chain(GameKind::ALL.into_iter().filter(|&g| g != likely));
    // The likely game is tried first, and each game under ever looser options.
    let mut guesses = games.flat_map(|game| looser.iter().map(move |options| (game, options)));
    let found =
        guesses.find_map(|(game, options)| Some((game, options, attempt(game, options).ok()?)));
    let Some((game, options, first)) = found else {
        // Nothing reads it, so the likeliest guess is tried again for its error.
        let fitting = looser.iter().find(|options| options.check(likely).is_ok());
        return attempt(likely, fitting.unwrap_or(options)).map(|reading| vec![reading]);
    };
    if first.ways.is_empty() {
        return Ok(vec![first]);
    }
    let read_as = |&way: &WhiteStarts| {
        let reading = attempt(game, &Options { white_starts: Some(way), ..options.clone() })?;
        Ok(Reading { ways: vec![way], ..reading })
    };
    let mut ways = first.ways;
    // The way that Starboard writes must come first. It does for a list of moves, but a bare
    // position may have had its ways ordered by where its pawns stand.
    if first.record.moves() == 0 {
        ways.sort_by_key(|&way| way != WhiteStarts::E9);
    }
    ways.iter().map(read_as).collect()
}
