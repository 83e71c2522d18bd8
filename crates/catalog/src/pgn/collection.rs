//! A file of many games, streamed.

use std::fmt::Display;

use super::Splitter;
use crate::reading::GAME_LIMIT;
use crate::{Error, GameKind, Options, Reading, Wanted};

/// Each game among `lines`, or why it cannot be read. A bad game does not end the rest.
pub fn games<E: Display>(
    lines: impl Iterator<Item = Result<String, E>>,
) -> impl Iterator<Item = Result<Reading, Error>> {
    let (mut lines, mut splitter) = ((1..).zip(lines), Splitter::default());
    let (mut text, mut first_line) = (String::new(), 1);
    let read = |text: String, first_line| match text.len() {
        ..=GAME_LIMIT => super::read(
            &text,
            first_line,
            Wanted::Likely(GameKind::guess("", &text).unwrap_or(GameKind::Connect4)),
            &Options::default(),
        ),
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
