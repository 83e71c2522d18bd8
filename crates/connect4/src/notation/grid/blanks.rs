//! Boards that are printed with a space for each empty cell, and nothing between the cells.
//!
//! Only a letter's place in its line shows its column. So the lines must be whole, as a program
//! prints them: one for each row, all of one length, with or without a bar at each end.

use std::borrow::Cow;

use super::tokens::is_bar;
use crate::Size;
use crate::notation::disc_of_letter;

/// `text` with a dot for each empty cell, if it holds such a board.
pub(super) fn dotted(text: &str, size: Size) -> Cow<'_, str> {
    let lines: Vec<&str> = text.lines().collect();
    let rows: Vec<_> = lines.iter().map(|line| dotted_row(line, size.width())).collect();
    let Some(first) = rows.iter().position(Option::is_some) else { return text.into() };
    let board = first..first + size.height();
    let is_whole = rows.iter().flatten().count() == size.height()
        && rows.get(board.clone()).is_some_and(|rows| rows.iter().all(Option::is_some))
        && lines[board].iter().all(|line| line.len() == lines[first].len());
    if !is_whole || text.trim().is_empty() {
        return text.into();
    }
    let respelled = lines.iter().zip(&rows).map(|(&line, row)| row.as_deref().unwrap_or(line));
    respelled.collect::<Vec<_>>().join("\n").into()
}

/// Whether `text` has several lines of such a board, which need not be whole.
pub(super) fn resembles(text: &str) -> bool {
    let is_row = |line: &&str| {
        !line.trim().is_empty() && line.chars().all(|c| c == ' ' || is_bar(c) || is_disc(c))
    };
    let rows: Vec<&str> = text.lines().filter(is_row).collect();
    rows.len() > 1 && rows.iter().any(|row| row.contains(is_disc))
}

fn is_disc(letter: char) -> bool {
    disc_of_letter(letter).is_some()
}

/// The `width` cells of `line`, if it has only discs and spaces, and each disc is in a cell's place.
fn dotted_row(line: &str, width: usize) -> Option<String> {
    let framed = line.trim().strip_prefix(is_bar).and_then(|rest| rest.strip_suffix(is_bar));
    let row = framed.unwrap_or(line);
    if !row.chars().all(|c| c == ' ' || is_disc(c)) {
        return None;
    }
    // The cells are side by side, or have a space between them and perhaps at either end.
    let (stride, margins) = match row.len() {
        length if length == width => (1, 0..=0),
        length if length == 2 * width - 1 => (2, 0..=0),
        length if length == 2 * width => (2, 0..=1),
        length if length == 2 * width + 1 => (2, 1..=1),
        _ => return None,
    };
    let discs = |cells: &str| cells.chars().filter(|&c| c != ' ').count();
    let cells_from = |margin| row.chars().skip(margin).step_by(stride).collect::<String>();
    let cells = margins.map(cells_from).find(|cells| discs(cells) == discs(row))?;
    Some(cells.replace(' ', "."))
}
