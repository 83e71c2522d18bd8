use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use starboard_catalog::GameKind;
use starboard_files::{LINE_LIMIT, Lines};
use starboard_table::{Refusal, Setup, Who};
use starboard_terminal::{Dialogue, Failure, Preset};

use crate::arguments::{Origin, Rules, fresh_seed, not_a_flag};
use crate::interrupt;
use crate::output::{self, Exit};

#[derive(Clone, Copy, ValueEnum)]
enum Interface {
    /// One move or word a line
    Plain,
}

#[derive(Args, Default)]
pub(crate) struct Play {
    /// The game to start at once [default: ask]
    game: Option<GameKind>,
    /// The interface
    #[arg(long)]
    ui: Option<Interface>,
    /// Seat 1: human, human:NAME, or level:1 to level:8 [default: human]
    #[arg(long, value_name = "WHO")]
    p1: Option<Who>,
    /// Seat 2 [default: level:4, or human if no other seat is]
    #[arg(long, value_name = "WHO")]
    p2: Option<Who>,
    /// Seat 3, in Quoridor for four
    #[arg(long, value_name = "WHO")]
    p3: Option<Who>,
    /// Seat 4
    #[arg(long, value_name = "WHO")]
    p4: Option<Who>,
    /// Start from this position
    #[arg(long = "from", value_name = "POSITION", allow_hyphen_values = true, value_parser = not_a_flag)]
    position: Option<String>,
    #[command(flatten)]
    origin: Origin,
    #[command(flatten)]
    rules: Rules,
}

impl Play {
    pub(crate) fn run(self, seed: Option<u64>) -> Result<()> {
        let games = self.game.map_or(GameKind::ALL.into(), |game| vec![game]);
        let mut preset = Preset {
            options: self.rules.options(&games)?,
            seats: [self.p1, self.p2, self.p3, self.p4],
        };
        let mut lines = Lines::open(Path::new("-"), LINE_LIMIT)?
            .past_binary_lines()
            .map(|line| line.map_err(|e| e.to_string()));
        let mut dialogue = Dialogue {
            input: &mut lines,
            output: &mut anstream::stdout(),
            interactive: io::stdin().is_terminal() && io::stdout().is_terminal(),
            colour: output::wants_colour(),
            on_last_words: &interrupt::last_words(),
        };
        let chosen = match self.game {
            Some(game) => Some(game),
            None => starboard_terminal::choose_game(&mut dialogue, &mut preset)?,
        };
        let Some(game) = chosen else { return Ok(()) };
        let Preset { options, seats } = preset;
        let game = self.origin.read(game, self.position.as_deref(), &options)?.history();
        let seed = seed.unwrap_or_else(fresh_seed);
        match starboard_terminal::play(&mut dialogue, Setup { game, seats, seed, options }) {
            Ok(()) => Ok(()),
            Err(Failure::Output(error)) => Err(error.into()),
            Err(Failure::Table(refusal @ Refusal::NoSuchSeat(..))) => {
                bail!(Exit::WrongCall(refusal.to_string()))
            }
            Err(Failure::Table(refusal)) => bail!("{refusal}"),
        }
    }
}
