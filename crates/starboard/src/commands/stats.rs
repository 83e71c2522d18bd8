use anyhow::Result;
use clap::Args;
use starboard_game::internal::printable;
use starboard_library::{Library, usual_folder};

use crate::output;

#[derive(Args)]
pub(crate) struct Stats {
    /// All of this person's games, in place of the games against engines
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Stats {
    pub(crate) fn run(self) -> Result<()> {
        let stats = Library::open_to_read(&usual_folder()?)?.stats(self.player.as_deref())?;
        if self.json {
            return Ok(output::json(&stats)?);
        }
        let groups = starboard_table::view::headed(&stats);
        let mut lines = match &self.player {
            Some(name) => {
                starboard_terminal::stats_lines(&printable(name), stats.overall, &groups[..2])
            }
            None => starboard_terminal::stats_lines("Against engines", stats.overall, &groups),
        };
        lines.extend(stats.imported.iter().map(ToString::to_string));
        Ok(output::line(lines.join("\n"))?)
    }
}
