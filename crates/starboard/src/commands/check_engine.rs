use anyhow::{Result, bail};
use clap::Args;
use starboard_arena::Entrant;
use starboard_arena::check::{Finding, check};
use starboard_catalog::GameKind;

use crate::arguments::{GAME_HELP, Rules};
use crate::output::{self, Exit};

#[derive(Args)]
pub(crate) struct CheckEngine {
    #[arg(help = GAME_HELP)]
    game: GameKind,
    /// ugi:COMMAND, qtp:COMMAND or once:COMMAND
    spec: Entrant,
    /// Print a JSON object for each step
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: Rules,
}

impl CheckEngine {
    pub(crate) fn run(self) -> Result<()> {
        let options = self.rules.options(&[self.game])?.rules_only();
        let has_passed = check(&self.spec, self.game, &options, &mut |finding| {
            if self.json { output::json(&finding) } else { output::line(in_words(&finding)) }
        })?;
        output::aside(if has_passed {
            "The bot is ready for a match."
        } else {
            "The bot is not ready: mend the first failure first."
        });
        if has_passed { Ok(()) } else { bail!(Exit::Reported) }
    }
}

fn in_words(Finding { step, result, detail, advice, dialogue }: &Finding) -> String {
    let colour = match *result {
        "ok" => "32",
        "failed" => "1;31",
        _ => "33",
    };
    let detail = detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default();
    let more = dialogue.iter().map(|line| format!("  {line}")).chain(advice.map(String::from));
    more.fold(format!("\x1b[{colour}m{result:<8}\x1b[0m{step}{detail}"), |text, line| {
        format!("{text}\n        {line}")
    })
}
