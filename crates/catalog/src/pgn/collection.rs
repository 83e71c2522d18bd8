//! A file of many games, streamed.

use std::fmt::Display;

use super::Splitter;
use crate::reading::GAME_LIMIT;
use crate::{Error, GameKind, Options, Reading, Wanted};

/// No board has more rows than this, or more characters in a row.
const BOARD_EXTENT: usize = 32;

/// Peeks at the start of the first line that is not blank, to detect a file's format, and gives all
/// the lines back. PGN reserves lines that start with `%`, so leading ones become blank.
pub fn first_line<E>(
    mut lines: impl Iterator<Item = Result<String, E>>,
) -> (String, impl Iterator<Item = Result<String, E>>) {
    let is_filler = |line: &String| line.trim().is_empty() || line.starts_with('%');
    let mut fillers = 0;
    // Lines of spaces may be a board's empty rows, so the first few are kept. The rest are counted.
    let mut kept = Vec::new();
    let mut first = lines.next();
    while let Some(Ok(line)) = &first
        && is_filler(line)
        && fillers < GAME_LIMIT
    {
        if fillers < BOARD_EXTENT {
            let may_be_row = line.len() <= BOARD_EXTENT && !line.starts_with('%');
            kept.push(if may_be_row { line.clone() } else { String::new() });
        }
        fillers += 1;
        first = lines.next();
    }
    let text =
        first.iter().flatten().flat_map(|line| line.trim_start().chars()).take(256).collect();
    let blanks = kept.into_iter().chain(std::iter::repeat(String::new())).take(fillers);
    (text, blanks.map(Ok).chain(first).chain(lines))
}

/// The text of each game among `lines`.
pub fn texts<E: Display>(
    lines: impl Iterator<Item = Result<String, E>>,
) -> impl Iterator<Item = Result<String, Error>> {
    Splitter::new(lines).map(|game| game.text)
}

/// Each game among `lines`, or why it cannot be read. A bad game does not end the rest.
pub fn games<E: Display>(
    lines: impl Iterator<Item = Result<String, E>>,
) -> impl Iterator<Item = Result<Reading, Error>> {
    Splitter::new(lines).map(|game| {
        let text = game.text?;
        let likely = GameKind::guess("", &text).unwrap_or(GameKind::Connect4);
        super::read(&text, game.first_line, Wanted::Likely(likely), &Options::default())
    })
}

/// Like [`games`], but the file called `name` may instead hold one game in another notation.
pub fn games_in_any_notation<E: Display>(
    lines: impl Iterator<Item = Result<String, E>>,
    name: String,
    wanted: Wanted,
    options: &Options,
) -> impl Iterator<Item = Result<Reading, Error>> {
    let (first, mut lines) = first_line(lines);
    let is_pgn = super::resembles(&first);
    let only = (!is_pgn).then(|| crate::read_lines(lines.by_ref(), &name, None, wanted, options));
    let games = (1_u64..).zip(Splitter::new(lines.take_while(move |_| is_pgn)));
    only.into_iter().chain(games.map(move |(number, game)| {
        let reading =
            game.text.and_then(|text| super::read(&text, game.first_line, wanted, options));
        reading.map_err(|error| Error::new(format!("{name}: game {number}: {error}")))
    }))
}
