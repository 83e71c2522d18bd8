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
            output::json(&stats);
            return Ok(());
        }
        let mut groups = starboard_table::view::headed(&stats);
        let title = self.player.as_deref().map_or("Against engines".into(), printable);
        if self.player.is_some() {
            groups.retain(|(heading, _)| *heading != "By player");
        }
        let mut lines = starboard_terminal::stats_lines(&title, stats.overall, &groups);
        lines.extend(stats.imported.iter().map(ToString::to_string));
        output::line(lines.join("\n"));
        Ok(())
    }
}
