use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use starboard_catalog::{GameKind, Record};
use starboard_game::{Game, Seat};
use starboard_pictures::diagram::{Annotation, Options, Theme};
use starboard_pictures::galaxy::Style;
use starboard_pictures::{FileKind, MOVE_DELAY, galaxy};

use crate::arguments::{GAME_HELP, Input, fresh_seed, refuse_idle_flags};
use crate::saving::Destination;
use crate::{output, saving};

#[derive(Args)]
pub(crate) struct Draw {
    #[arg(help = GAME_HELP)]
    game: GameKind,
    /// A .png, .svg, .pdf, .txt or .ans of the position, or a .gif of the game [default: the terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace a file that Starboard did not make, or that has been changed since
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    appearance: Appearance,
}

#[derive(Args)]
#[command(next_help_heading = "Look")]
struct Appearance {
    /// The picture's width; its height follows, and a PDF has 96 to the inch [default: 640]
    #[arg(long, value_name = "PIXELS")]
    width: Option<u32>,
    /// light, dark, colour-blind or print [default: light, or dark on a galaxy]
    #[arg(long)]
    theme: Option<Theme>,
    /// Put a galaxy behind the board; --seed picks which
    #[arg(long, value_name = "STYLE", num_args = 0..=1, require_equals = true, default_missing_value = "nebula")]
    galaxy: Option<Style>,
    /// Show the board from the other side
    #[arg(long)]
    flip: bool,
    /// Number the pieces in the order in which they were played
    #[arg(long)]
    move_numbers: bool,
    /// Quoridor: show a shortest path for each pawn
    #[arg(long)]
    paths: bool,
    /// A player's name, once for each seat in order [default: the record's]
    #[arg(long, value_name = "NAME")]
    name: Vec<String>,
    /// An arrow between two places, such as d1:g4
    #[arg(long, value_name = "FROM:TO", value_parser = Annotation::read_arrow)]
    arrow: Vec<Annotation>,
    /// Mark a cell, a column, a square or a wall, such as d3, 4 or e3h
    #[arg(long, value_name = "PLACE", value_delimiter = ',')]
    mark: Vec<String>,
    /// Write a few characters on a place, such as d3=A
    #[arg(long, value_name = "PLACE=TEXT", value_parser = Annotation::read_label)]
    label: Vec<Annotation>,
    /// Write this below the board
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,
    /// Say below the board whose turn it is, or who has won
    #[arg(long)]
    side_to_move: bool,
    /// Connect Four: number the rows
    #[arg(long, conflicts_with = "no_coordinates")]
    row_labels: bool,
    /// Connect Four: give the columns letters
    #[arg(long, conflicts_with = "no_coordinates")]
    column_letters: bool,
    /// Leave out the coordinates
    #[arg(long)]
    no_coordinates: bool,
    /// Leave the last move unmarked
    #[arg(long)]
    no_last_move: bool,
    /// Leave the winning line or path unmarked
    #[arg(long)]
    no_winning_line: bool,
    /// Leave out the walls and the special discs in hand
    #[arg(long)]
    no_stocks: bool,
    /// Leave out the record's names
    #[arg(long, conflicts_with = "name")]
    no_names: bool,
    /// How long a GIF shows each move [default: 700]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(20..=600_000))]
    delay: Option<u64>,
}

impl Appearance {
    /// Refuses a flag that can have no effect on this game, or on this kind of file.
    fn check_flags(&self, game: GameKind, kind: FileKind) -> Result<()> {
        if kind != FileKind::Gif {
            refuse_idle_flags(&[("--delay", self.delay.is_some())], "except on a .gif")?;
        }
        if !FileKind::OF_BOARD.contains(&kind) {
            let flags = [
                ("--width", self.width.is_some()),
                ("--theme", self.theme.is_some()),
                ("--galaxy", self.galaxy.is_some()),
            ];
            refuse_idle_flags(&flags, "on text; give -o a .png, .svg, .pdf or .gif")?;
        }
        let labels = [("--row-labels", self.row_labels), ("--column-letters", self.column_letters)];
        match game {
            GameKind::Connect4 => refuse_idle_flags(&[("--paths", self.paths)], "in Connect Four"),
            GameKind::Quoridor => refuse_idle_flags(&labels, "in Quoridor, which always has both"),
        }
    }

    fn apply(self, options: &mut Options, record: &Record) {
        options.width = self.width.unwrap_or(options.width);
        options.caption = self.caption.unwrap_or_default();
        options.side_to_move = self.side_to_move;
        options.row_labels = self.row_labels;
        options.column_letters = self.column_letters;
        options.flip = self.flip;
        options.move_numbers = self.move_numbers;
        options.paths = self.paths;
        options.coordinates = !self.no_coordinates;
        options.last_move = !self.no_last_move;
        options.winning_line = !self.no_winning_line;
        options.stocks = !self.no_stocks;
        options.theme = self.theme.or(self.galaxy.map(|_| Theme::Dark)).unwrap_or_default();
        let marks = self.mark.iter().map(|place| Annotation::mark(place));
        options.annotations = marks.chain(self.arrow).chain(self.label).collect();
        options.names = self.name;
        if options.names.is_empty() && !self.no_names {
            let seats = Seat::all(record.history().start().seats());
            options.names =
                seats.map(|seat| record.player(seat).unwrap_or_default().into()).collect();
        }
    }

    /// The galaxy to draw the board on, if one was asked for.
    fn backdrop(&self, seed: Option<u64>) -> Option<galaxy::Options> {
        let style = self.galaxy?;
        let backdrop = galaxy::Options::new(seed.unwrap_or_else(fresh_seed));
        if seed.is_none() {
            output::report_seed(backdrop.seed);
        }
        Some(galaxy::Options { style, darken: 20, ..backdrop })
    }
}

impl Draw {
    pub(crate) fn run(self, seed: Option<u64>) -> Result<()> {
        let kinds = [&FileKind::OF_BOARD[..], &[FileKind::Text, FileKind::Ansi]].concat();
        let kind = self.output.as_deref().map(|path| saving::kind_of(path, &kinds)).transpose()?;
        self.appearance.check_flags(self.game, kind.unwrap_or(FileKind::Text))?;
        let (record, notation) = self.input.read(self.game)?;
        let game = record.history();
        let delay = self.appearance.delay.map_or(MOVE_DELAY, Duration::from_millis);
        let mut options = Options::in_notation(&notation);
        let backdrop = self.appearance.backdrop(seed);
        self.appearance.apply(&mut options, &record);
        let (Some(path), Some(kind)) = (self.output, kind) else {
            output::line(output::board(&game, &options)?);
            return Ok(());
        };
        starboard_files::check_folder(&path)?;
        let destination = Destination::claim(&path, self.input.file(), self.force)?;
        destination.write(&kind.of_game(&game, &options, backdrop.as_ref(), delay)?)
    }
}
