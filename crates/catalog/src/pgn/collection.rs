//! A file of many games, streamed.

use std::fmt::Display;

use super::Splitter;
use crate::reading::GAME_LIMIT;
use crate::{Error, GameKind, Options, Reading, Wanted};

/// The start of the first line that says anything, by which a file's format is told, and then all the lines
/// again. PGN reserves lines that start with `%` for other programs, so leading ones become blank.
pub fn first_line<E>(
    mut lines: impl Iterator<Item = Result<String, E>>,
) -> (String, impl Iterator<Item = Result<String, E>>) {
    let is_filler = |line: &String| line.trim().is_empty() || line.starts_with('%');
    let (mut fillers, mut first) = (0, lines.next());
    while fillers < GAME_LIMIT && matches!(&first, Some(Ok(line)) if is_filler(line)) {
        (fillers, first) = (fillers + 1, lines.next());
    }
    let text =
        first.iter().flatten().flat_map(|line| line.trim_start().chars()).take(256).collect();
    (text, std::iter::repeat_n(String::new(), fillers).map(Ok).chain(first).chain(lines))
}

/// Each game among `lines`, or why it cannot be read. A bad game does not end the rest.
pub fn games<E: Display>(
    lines: impl Iterator<Item = Result<String, E>>,
) -> impl Iterator<Item = Result<Reading, Error>> {
    each(lines, |text, first_line| {
        let likely = GameKind::guess("", text).unwrap_or(GameKind::Connect4);
        super::read(text, first_line, Wanted::Likely(likely), &Options::default())
    })
}

/// The same for the file called `name`, which may instead be one game in another notation.
pub fn games_in_any_notation<E: Display>(
    lines: impl Iterator<Item = Result<String, E>>,
    name: String,
    wanted: Wanted,
    options: &Options,
) -> impl Iterator<Item = Result<Reading, Error>> {
    let (first, mut lines) = first_line(lines);
    let is_pgn = super::resembles(&first);
    let only = (!is_pgn).then(|| crate::read_lines(lines.by_ref(), (&name, None), wanted, options));
    let many = each(lines.take_while(move |_| is_pgn), move |text, number| {
        super::read(text, number, wanted, options)
    });
    only.into_iter().chain(
        many.map(move |reading| reading.map_err(|error| Error::new(format!("{name}: {error}")))),
    )
}

fn each<E: Display>(
    lines: impl Iterator<Item = Result<String, E>>,
    read: impl Fn(&str, u64) -> Result<Reading, Error>,
) -> impl Iterator<Item = Result<Reading, Error>> {
    let (mut lines, mut splitter) = ((1..).zip(lines), Splitter::default());
    let (mut text, mut first_line) = (String::new(), 1);
    let read = move |text: String, first_line| match text.len() {
        ..=GAME_LIMIT => read(&text, first_line),
        _ => Err(Error::new("a game may take at most 16 MiB")),
    };
    std::iter::from_fn(move || {
        for (number, line) in lines.by_ref() {
            let line = match line {
                Ok(line) if line.starts_with('%') => String::new(),
                Ok(line) => line,
                Err(error) => {
                    text.clear();
                    return Some(Err(Error::new(error)));
                }
            };
            if splitter.begins_game(&line) {
                let whole = std::mem::replace(&mut text, line + "\n");
                return Some(read(whole, std::mem::replace(&mut first_line, number)));
            } else if text.len() <= GAME_LIMIT {
                text.extend([&line, "\n"]);
            }
        }
        (!text.trim().is_empty()).then(|| read(std::mem::take(&mut text), first_line))
    })
}
