//! The arguments that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use starboard_catalog::{GameKind, Options, Record, Wanted, WhiteStarts};
use starboard_files::{FILE_LIMIT, Lines};
use starboard_game::internal::counted;
use starboard_game::{Limits, MAX_PLIES, Seat};
use starboard_library::{Entry, Library, Shelf, usual_folder};

use crate::output::{self, Exit};

pub(crate) const GAME_HELP: &str = "connect4 or quoridor";

/// Reads a count from 1 to `most`.
pub(crate) fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

/// A short seed is easier to copy, and 32 bits give variety enough.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Switch {
    On,
    Off,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Rules and notation")]
pub(crate) struct Rules {
    /// The board's width and height [default: 7x6, or 9x9 for Quoridor]
    #[arg(long, value_name = "WxH")]
    size: Option<String>,
    /// Connect Four: classic, popout or powerup [default: classic]
    #[arg(long)]
    variant: Option<String>,
    /// Quoridor: each player's walls [default: 10, or 5 for four players]
    #[arg(long, value_name = "N")]
    walls: Option<u8>,
    /// Quoridor: the number of players [default: 2]
    #[arg(long, value_name = "2|4")]
    players: Option<u8>,
    /// Whether the third occurrence of a position is a draw [default: on]
    #[arg(long, value_name = "on|off", hide_possible_values = true, ignore_case = true)]
    repetition: Option<Switch>,
    /// End the game as a draw after this many plies
    #[arg(long, value_name = "N", value_parser = up_to(MAX_PLIES as u64))]
    max_plies: Option<usize>,
    /// Connect Four: count columns from 0
    #[arg(long)]
    zero_based: bool,
    /// Whose turn it is, where the position does not say
    #[arg(long, value_name = "SEAT", value_parser = seat)]
    to_move: Option<Seat>,
    /// Quoridor: where White starts in the coordinates read and written
    #[arg(long, value_name = "e9|e1|a5")]
    white_starts: Option<WhiteStarts>,
}

fn seat(text: &str) -> Result<Seat, &'static str> {
    text.parse().ok().and_then(Seat::from_number).ok_or("seats count from 1, in order of play")
}

/// A position may begin with a hyphen, as a Quoridor FEN with no walls does.
pub(crate) fn not_a_flag(text: &str) -> Result<String, &'static str> {
    match text.starts_with('-')
        && text.trim_start_matches('-').starts_with(char::is_alphabetic)
        && !text.contains('\n')
    {
        true => Err("there is no such flag"),
        false => Ok(text.into()),
    }
}

impl Rules {
    /// The options, once they are known to suit one of `games`.
    pub(crate) fn options(&self, games: &[GameKind]) -> Result<Options> {
        let options = Options {
            size: self.size.clone(),
            variant: self.variant.clone(),
            repetition: self.repetition.map(|switch| switch == Switch::On),
            max_plies: self.max_plies,
            zero_based: self.zero_based,
            to_move: self.to_move,
            walls: self.walls,
            players: self.players,
            white_starts: self.white_starts,
        };
        let faults: Vec<_> = games.iter().filter_map(|&game| options.check(game).err()).collect();
        match faults.first() {
            Some(fault) if faults.len() == games.len() => bail!(Exit::WrongCall(fault.to_string())),
            _ => Ok(options),
        }
    }
}

/// A game in the library.
#[derive(Clone, Copy)]
pub(crate) enum Stored {
    Number(i64),
    Last,
}

impl FromStr for Stored {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Stored, &'static str> {
        let last = text.eq_ignore_ascii_case("last").then_some(Stored::Last);
        last.or(text.parse().ok().map(Stored::Number))
            .ok_or("give a number from `starboard games list`, or last")
    }
}

impl Stored {
    /// The last game is the one of `kind` that was last played or imported, finished or not.
    pub(crate) fn find(self, library: &Library, kind: Option<GameKind>) -> Result<Entry> {
        let Stored::Number(id) = self else {
            let last = library.latest(kind, &Shelf::WITH_MOVES)?;
            let of_kind = kind.map(|kind| format!(" of {}", kind.title())).unwrap_or_default();
            return last.with_context(|| format!("there is no stored game{of_kind}"));
        };
        Ok(library.game(id)?)
    }

    /// Going by way of its text holds it to the flags, as a file is.
    fn read(self, game: GameKind, options: &Options) -> Result<starboard_catalog::Reading> {
        let entry = self.find(&Library::open_to_read(&usual_folder()?)?, Some(game))?;
        Ok(starboard_catalog::read(game, &starboard_catalog::pgn::write(&entry.record), options)?)
    }
}

/// Asks a person at a terminal whether the file called `name` may be replaced.
pub(crate) fn confirm_replacing(name: &str) -> Result<()> {
    let mut answer = String::new();
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        eprint!("{name} already exists. Replace it? (y/n) ");
        io::stdin().read_line(&mut answer)?;
    }
    match answer.trim().to_lowercase().as_str() {
        "y" | "yes" => Ok(()),
        _ => bail!("{name} already exists; --force replaces it"),
    }
}

/// Where a position comes from, besides an argument.
#[derive(Args, Default)]
#[command(next_help_heading = "Position")]
pub(crate) struct Origin {
    /// Read the position from a file; - is standard input
    #[arg(long, value_name = "PATH", conflicts_with = "position")]
    file: Option<PathBuf>,
    /// Take this game of a PGN file, counted from 1
    #[arg(long, value_name = "N", requires = "file", conflicts_with = "position", value_parser = up_to(u32::MAX.into()))]
    index: Option<usize>,
    /// Take a stored game: its number, or last
    #[arg(long = "game", value_name = "ID|last", conflicts_with_all = ["position", "file"])]
    stored: Option<Stored>,
    /// Stop after this many of the moves
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
}

impl Origin {
    pub(crate) fn is_given(&self) -> bool {
        self.file.is_some() || self.stored.is_some() || self.ply.is_some()
    }

    /// Reads the file or the stored game, or else `text`, or else gives the start.
    pub(crate) fn read(
        &self,
        game: GameKind,
        text: Option<&str>,
        options: &Options,
    ) -> Result<Record> {
        let reading = match (&self.file, self.stored) {
            (_, Some(stored)) => stored.read(game, options)?,
            (Some(path), _) => {
                let lines = Lines::open(path, FILE_LIMIT)?;
                let name = lines.name().to_owned();
                starboard_catalog::read_lines(
                    lines,
                    (&name, self.index),
                    Wanted::Only(game),
                    options,
                )?
            }
            (None, None) => read_argument(game, text.unwrap_or_default(), options)?,
        };
        output::notes(&reading.notes);
        let mut record = reading.record;
        match self.ply {
            Some(ply) if ply > record.moves() => {
                let moves = counted(record.moves() as u64, "move");
                bail!("--ply {ply} is past the end: the game has {moves}")
            }
            Some(ply) => record.truncate(ply),
            None => {}
        }
        Ok(record)
    }
}

fn read_argument(
    game: GameKind,
    text: &str,
    options: &Options,
) -> Result<starboard_catalog::Reading> {
    match starboard_catalog::read(game, text, options) {
        Err(error) if Path::new(text).is_file() => {
            bail!("{error}; to read that file, use --file")
        }
        other => Ok(other?),
    }
}

/// A position, with its rules.
#[derive(Args)]
pub(crate) struct Input {
    /// Moves, a FEN or any other notation of the game, as one argument [default: the start]
    #[arg(allow_hyphen_values = true, value_parser = not_a_flag)]
    position: Option<String>,
    #[command(flatten)]
    origin: Origin,
    #[command(flatten)]
    pub(crate) rules: Rules,
}

impl Input {
    pub(crate) fn file(&self) -> Option<&Path> {
        self.origin.file.as_deref()
    }

    /// The file, if nothing picks a game or a move out of it.
    pub(crate) fn whole_file(&self) -> Option<&Path> {
        self.file().filter(|_| self.origin.index.is_none() && self.origin.ply.is_none())
    }

    pub(crate) fn read(&self, game: GameKind) -> Result<(Record, Options)> {
        let options = self.rules.options(&[game])?;
        Ok((self.origin.read(game, self.position.as_deref(), &options)?, options))
    }
}

/// What a search may spend.
#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct Effort {
    /// Stop after this many milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Look no more than this many plies ahead (the classic solver ignores it)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Stop after about this many positions
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(256))]
    threads: usize,
    /// The most memory for the table, in MiB [default: 256, or 1024 to solve Quoridor]
    #[arg(long, value_name = "MIB", value_parser = up_to(1 << 20))]
    pub(crate) hash: Option<usize>,
}

impl Effort {
    pub(crate) fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.movetime = self.movetime.map(Duration::from_millis);
        (limits.depth, limits.nodes, limits.threads) = (self.depth, self.nodes, self.threads);
        limits
    }
}
