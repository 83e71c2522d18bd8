use anyhow::Result;
use clap::Args;
use starboard_catalog::{Format, GameKind};

use crate::arguments::{GAME_HELP, Input};
use crate::output;

#[derive(Args)]
pub(crate) struct Convert {
    #[arg(help = GAME_HELP)]
    game: GameKind,
    /// moves, fen or pgn; grid or kaggle for Connect Four; mov or dat for Quoridor
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

impl Convert {
    pub(crate) fn run(self) -> Result<()> {
        let (record, options) = self.input.read(self.game)?;
        let mut notes = Vec::new();
        let text = starboard_catalog::write(&record, self.to, &options, &mut notes)?;
        output::notes(&notes);
        if self.json {
            output::json(&serde_json::json!({"format": self.to.to_string(), "text": text}));
        } else {
            output::line(text);
        }
        Ok(())
    }
}
