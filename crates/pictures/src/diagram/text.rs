use std::fmt::{self, Write};

use starboard_quoridor::notation::WhiteStarts;

/// How to draw a board as text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextOptions {
    /// Draw a large board in colour. Otherwise it is compact ASCII, which suits pipes and screen
    /// readers.
    pub colour: bool,
    /// Number Connect Four's columns from 0.
    pub zero_based: bool,
    /// How to label Quoridor's files and ranks.
    pub white_starts: WhiteStarts,
}

/// How a cell is painted. Colours are indices into the 256 that every modern terminal has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ink {
    pub(super) front: Option<u8>,
    pub(super) back: Option<u8>,
    pub(super) bold: bool,
}

impl Ink {
    pub(super) const NONE: Ink = Ink { front: None, back: None, bold: false };

    pub(super) const fn of(front: u8) -> Ink {
        Ink { front: Some(front), ..Ink::NONE }
    }

    pub(super) const fn on(self, back: u8) -> Ink {
        Ink { back: Some(back), ..self }
    }

    pub(super) const fn bold(self) -> Ink {
        Ink { bold: true, ..self }
    }
}

/// A board as rows of character cells. It displays as lines, with ANSI codes for any colours.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextFigure {
    rows: Vec<Vec<(char, Ink)>>,
}

impl TextFigure {
    /// Writes `text` rightwards from a cell, growing the figure to hold it.
    pub(super) fn put(&mut self, (x, y): (usize, usize), text: &str, ink: Ink) {
        if self.rows.len() <= y {
            self.rows.resize(y + 1, Vec::new());
        }
        let row = &mut self.rows[y];
        row.resize(row.len().max(x + text.chars().count()), (' ', Ink::NONE));
        for (cell, c) in row[x..].iter_mut().zip(text.chars()) {
            *cell = (c, ink);
        }
    }

    pub(super) fn height(&self) -> usize {
        self.rows.len()
    }
}

impl fmt::Display for TextFigure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, row) in self.rows.iter().enumerate() {
            if index > 0 {
                f.write_char('\n')?;
            }
            let end = row.iter().rposition(|&cell| cell != (' ', Ink::NONE)).map_or(0, |x| x + 1);
            for run in row[..end].chunk_by(|a, b| a.1 == b.1) {
                write_run(f, run)?;
            }
        }
        Ok(())
    }
}

fn write_run(f: &mut fmt::Formatter<'_>, run: &[(char, Ink)]) -> fmt::Result {
    let text: String = run.iter().map(|&(c, _)| c).collect();
    let Ink { front, back, bold } = run[0].1;
    let codes = [
        bold.then(|| "1".into()),
        front.map(|colour| format!("38;5;{colour}")),
        back.map(|colour| format!("48;5;{colour}")),
    ];
    let codes: Vec<String> = codes.into_iter().flatten().collect();
    if codes.is_empty() {
        f.write_str(&text)
    } else {
        write!(f, "\x1b[{}m{text}\x1b[0m", codes.join(";"))
    }
}
