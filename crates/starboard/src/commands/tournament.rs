//! `match`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use starboard_arena::tournament::{Match, Out, Settings, Start, read_openings};
use starboard_arena::{Entrant, Error, SearchLimits, read_roster, read_submissions};
use starboard_catalog::{GameKind, Options, TimeControl};
use starboard_files::display_path;
use starboard_game::text::counted;

use super::scoreboard::{Scoreboard, table};
use crate::arguments::{GAME_HELP, Notations, Rules, fresh_seed, up_to};
use crate::interrupt::Interrupt;
use crate::output::{self, Exit};
use crate::saving::confirm_replacing;

#[derive(Args)]
pub(crate) struct Tournament {
    #[arg(help = GAME_HELP)]
    game: GameKind,
    /// A bot: level:N, level:full, ugi:COMMAND, qtp:COMMAND, once:COMMAND or kaggle:FILE, perhaps after NAME=
    #[arg(long, value_name = "SPEC", allow_hyphen_values = true)]
    engine: Vec<Entrant>,
    /// A TOML file of more bots, which are confined
    #[arg(long, value_name = "FILE")]
    engines: Vec<PathBuf>,
    /// A folder in which each subfolder or zip is a bot, which is confined
    #[arg(long, value_name = "DIR")]
    submissions: Vec<PathBuf>,
    /// Confine no bot: each runs as you, with your files and your network
    #[arg(long)]
    trust: bool,
    #[command(flatten)]
    notations: Notations,
    /// The games of each pairing [default: 2; 4 where four bots meet; with --sprt, until a verdict]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Only the first bot meets the others
    #[arg(long)]
    gauntlet: bool,
    /// Play until the first of two bots is shown to lead by ELO1, or by only ELO0
    #[arg(long, value_name = "ELO0,ELO1", value_parser = bounds, allow_hyphen_values = true)]
    sprt: Option<[f64; 2]>,
    /// Start games from these: a PGN, or a position a line [default: balanced random ones]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The length of a random opening; 0 is the start [default: 4, and more as those run out]
    #[arg(long, value_name = "N", conflicts_with = "openings", value_parser = value_parser!(u8))]
    opening_plies: Option<u8>,
    /// The games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(256))]
    concurrency: usize,
    /// A folder for the games, the logs, the standings and a report
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on with the match in that folder, with any late or mended bot
    #[arg(long, requires = "out")]
    resume: bool,
    /// Play this bot's games again, though its command and its files are the same
    #[arg(long, value_name = "NAME", requires = "resume")]
    redo: Vec<String>,
    /// Replace the match in that folder
    #[arg(long, requires = "out", conflicts_with = "resume")]
    force: bool,
    /// Agree to the commands of someone else's match; they are still confined
    #[arg(long)]
    yes: bool,
    /// Measure Elo from this bot, such as level:4 or level:4=1500 [default: the field's average]
    #[arg(long, value_name = "NAME[=ELO]")]
    anchor: Option<String>,
    /// Call the bots Bot 1, Bot 2 and so on in the report, except on each one's own page
    #[arg(long, requires = "out")]
    hide_names: bool,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    rules: Rules,
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
struct Limits {
    /// The time for each move [default: 1000]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// A clock instead: seconds, plus seconds a move
    #[arg(long, value_name = "10+0.1", conflicts_with = "movetime", value_parser = TimeControl::from_seconds)]
    tc: Option<TimeControl>,
    /// The positions that a bot is asked to search
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The plies that a bot is asked to look ahead
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// How late a move may be [default: 200]
    #[arg(long, value_name = "MS")]
    margin: Option<u64>,
    /// The time to start, and to get ready for a game [default: 10000]
    #[arg(long, value_name = "MS")]
    startup: Option<u64>,
    /// The time for a move that only --nodes or --depth limits [default: 60000]
    #[arg(long, value_name = "MS")]
    timeout: Option<u64>,
    /// The most memory for a bot and its children (Linux) [default: 1024 for a confined bot]
    #[arg(long, value_name = "MIB")]
    memory: Option<u64>,
}

fn bounds(text: &str) -> Result<[f64; 2], &'static str> {
    let pair = text
        .split_once(',')
        .and_then(|(low, high)| Some([low.trim().parse().ok()?, high.trim().parse().ok()?]));
    pair.ok_or("give two differences in Elo, such as 0,10")
}

impl Tournament {
    pub(crate) fn run(self, seed: Option<u64>) -> Result<()> {
        let mut prepared = self.open(seed)?;
        for name in &self.redo {
            prepared.redo(name).map_err(with_exit_status)?;
        }
        self.seek_agreement(&mut prepared)?;
        if self.trust {
            for entrant in &mut prepared.plan.entrants {
                entrant.trust();
            }
        }
        let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
        if self.concurrency > cores {
            output::warn(format_args!(
                "--concurrency {} exceeds the {} here, so bots will think less, and may lose on time",
                self.concurrency,
                counted(cores as u64, "core")
            ));
        }
        let interrupt = Interrupt::default();
        interrupt.listen();
        let mut board = Scoreboard::new(self.concurrency);
        let summary = interrupt
            .during(|stop| prepared.run(self.concurrency, stop, &mut |update| board.take(update)));
        drop(board);
        let summary = summary.map_err(with_exit_status)?;
        if self.json {
            output::json(&summary);
        } else {
            output::line(table(&summary, usize::MAX));
        }
        match (&self.out, interrupt.has_happened()) {
            (Some(_), true) => output::aside("Stopped. The same command with --resume goes on."),
            (Some(out), false) => output::aside(format_args!(
                "The report is {}.",
                display_path(&out.join("report.html"))
            )),
            (None, _) => {}
        }
        if interrupt.has_happened() { bail!(Exit::Interrupted) } else { Ok(()) }
    }

    /// Asks the user to approve the commands from a match's folder that they have not given
    /// themselves.
    fn seek_agreement(&self, prepared: &mut Match) -> Result<()> {
        let commands = prepared.unseen_commands();
        if commands.is_empty() {
            return Ok(());
        }
        let how = if self.trust { "as you, with no confinement" } else { "confined" };
        output::aside(format_args!("You have not given these bots here. They would run {how}:"));
        for command in &commands {
            output::aside(format_args!("  {command}"));
        }
        if !self.yes && !output::confirm("Run them?")? {
            bail!("no command has been run; --yes agrees to these");
        }
        prepared.agree();
        Ok(())
    }

    fn open(&self, seed: Option<u64>) -> Result<Match> {
        let settings = self.settings(seed)?;
        let mut entrants = self.engine.clone();
        for file in &self.engines {
            entrants.extend(read_roster(file)?);
        }
        for folder in &self.submissions {
            let (found, notes) = read_submissions(folder, self.out.as_deref())?;
            output::notes(&notes);
            entrants.extend(found);
        }
        self.notations.apply(&mut entrants)?;
        let home = starboard_library::usual_folder().ok();
        let inputs: Vec<_> = self.engines.iter().chain(&self.openings).cloned().collect();
        let open = |start| {
            Match::open(
                settings.clone(),
                entrants.clone(),
                self.out.as_deref().map(|path| Out { path, start, inputs: &inputs }),
                home.as_deref(),
                fresh_seed(),
            )
        };
        match open(if self.resume {
            Start::Resume
        } else if self.force {
            Start::Replace
        } else {
            Start::Fresh
        }) {
            Err(Error::Occupied(name)) => {
                confirm_replacing(&format!("a match in {name}")).map_err(|refusal| {
                    anyhow::anyhow!("{refusal}, and --resume goes on with it")
                })?;
                open(Start::Replace)
            }
            other => other,
        }
        .map_err(with_exit_status)
    }

    fn settings(&self, seed: Option<u64>) -> Result<Settings> {
        let options = self.rules.options(&[self.game])?;
        let openings = self
            .openings
            .as_deref()
            .map(|file| read_openings(file, self.game, &options))
            .transpose()?;
        let Options { walls, players, repetition, max_plies, .. } = options;
        let Limits { movetime, tc, nodes, depth, margin, startup, timeout, memory } = self.limits;
        Ok(Settings {
            game: self.game.name().into(),
            games: self.games,
            gauntlet: self.gauntlet.then_some(true),
            sprt: self.sprt,
            pace: SearchLimits { movetime, tc: tc.map(TimeControl::in_seconds), nodes, depth },
            opening_plies: self.opening_plies.map(usize::from),
            size: self.rules.size.clone(),
            variant: self.rules.variant.clone(),
            walls,
            players,
            repetition,
            max_plies,
            seed,
            margin,
            startup,
            timeout,
            memory,
            openings,
            anchor: self.anchor.clone(),
            hide_names: self.hide_names.then_some(true),
            fixed_order: None,
        })
    }
}

pub(super) fn with_exit_status(error: Error) -> anyhow::Error {
    if let Error::WrongCall(reason) = error { Exit::WrongCall(reason).into() } else { error.into() }
}
