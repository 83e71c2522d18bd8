//! The `starboard` command: arguments in, output and an exit status out.

mod arguments;
mod commands;
mod interrupt;
mod output;
mod progress;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{analyze, bench, convert, engine, perft, play, show, solve};

const EXAMPLES: &str = "Examples:
  starboard                                choose a game and play
  starboard play connect4 --p2 level:6     play Red against level 6
  starboard play quoridor --players 4      play White against three engines
  starboard solve connect4 4453 --all      who wins after each move
  starboard show connect4 --file game.pgn  check and draw a saved game";

/// Play, solve and study Connect Four and Quoridor
#[derive(Parser)]
#[command(name = "starboard", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Make whatever is left to chance repeatable
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Subcommand)]
enum Command {
    /// Play against the engine or a friend
    Play(play::Play),
    /// Check a position, and show its board and whose turn it is
    Show(show::Show),
    /// Write a position or a game in another notation
    Convert(convert::Convert),
    /// Prove who wins, how soon, and by which move
    Solve(solve::Solve),
    /// Show the engine's best lines as they deepen
    Analyze(analyze::Analyze),
    /// Run the engine as a bot, speaking UGI or QTP
    Engine(engine::Engine),
    /// Count the move sequences of a given length
    Perft(perft::Perft),
    /// Measure speed on fixed work
    Bench(bench::Bench),
}

fn main() -> ExitCode {
    let Cli { command, seed } = Cli::parse();
    let result = match command.unwrap_or_else(|| Command::Play(play::Play::default())) {
        Command::Play(command) => command.run(seed),
        Command::Show(command) => command.run(),
        Command::Convert(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Analyze(command) => command.run(),
        Command::Engine(command) => command.run(seed),
        Command::Perft(command) => command.run(),
        Command::Bench(command) => command.run(),
    };
    result.map_or_else(|error| output::fail(&error), |()| ExitCode::SUCCESS)
}
