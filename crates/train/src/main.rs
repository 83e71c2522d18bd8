//! Internal to Starboard: the builders of the data that it embeds. None of them runs during a build.

mod book;

use clap::Parser;

/// Build the data that Starboard embeds
#[derive(Parser)]
enum Train {
    /// Connect Four's opening book
    #[command(subcommand)]
    Book(book::Command),
}

fn main() -> anyhow::Result<()> {
    match Train::parse() {
        Train::Book(command) => command.run(),
    }
}
