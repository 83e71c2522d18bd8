use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use clap::{Args, ValueEnum};
use starboard_arena::{Entrant, Player, Terms};
use starboard_catalog::{GameKind, TimeControl};
use starboard_files::{LINE_LIMIT, Lines};
use starboard_game::Stop;
use starboard_game::internal::quoted;
use starboard_table::{Command, GameKey, Preset, Refusal, Setup, Table, Who};
use starboard_terminal::{Console, Wiring};

use crate::arguments::{Notations, Origin, Rules, fresh_seed, not_a_flag};
use crate::output::{self, Exit};
use crate::window;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Interface {
    /// A window, where there is a display
    Window,
    /// The whole terminal, with keys and mouse
    Terminal,
    /// One move or word a line
    Plain,
}

#[derive(Args, Default)]
pub(crate) struct Play {
    /// The game to start at once [default: show the menu]
    game: Option<GameKind>,
    /// The interface [default: the first that can run]
    #[arg(long, ignore_case = true)]
    ui: Option<Interface>,
    /// Seat 1: human, human:NAME, level:1 to level:8, or a bot such as ugi:COMMAND [default: human]
    #[arg(long, value_name = "WHO", value_parser = who)]
    p1: Option<Seated>,
    /// Seat 2 [default: level:4, or human if no other seat is]
    #[arg(long, value_name = "WHO", value_parser = who)]
    p2: Option<Seated>,
    /// Seat 3, in Quoridor for four
    #[arg(long, value_name = "WHO", value_parser = who)]
    p3: Option<Seated>,
    /// Seat 4
    #[arg(long, value_name = "WHO", value_parser = who)]
    p4: Option<Seated>,
    /// Minutes or M:SS, plus seconds a move, or none; once for all, or once a seat
    #[arg(long, value_name = "5+3", value_parser = time, value_delimiter = ',', allow_hyphen_values = true)]
    time: Vec<Time>,
    /// Go on with the latest unfinished game, of GAME if that is given
    #[arg(long, conflicts_with_all = ["p1", "p2", "p3", "p4", "time", "position", "file", "stored", "ply"])]
    resume: bool,
    /// Start from this position
    #[arg(long = "from", value_name = "POSITION", requires = "game", allow_hyphen_values = true, value_parser = not_a_flag)]
    position: Option<String>,
    #[command(flatten)]
    notations: Notations,
    #[command(flatten)]
    origin: Origin,
    #[command(flatten)]
    rules: Rules,
}

#[derive(Clone)]
struct Time(Option<TimeControl>);

fn time(text: &str) -> Result<Time, starboard_catalog::Error> {
    (!text.eq_ignore_ascii_case("none")).then(|| text.parse()).transpose().map(Time)
}

#[derive(Clone)]
enum Seated {
    Builtin(Who),
    Bot(Box<Entrant>),
}

fn who(text: &str) -> Result<Seated, String> {
    match (text.parse(), text.parse::<Entrant>()) {
        (Ok(Who::Human(name)), _) => {
            Ok(Seated::Builtin(Who::Human(name.map(|name| name.trim().into()))))
        }
        (Ok(level @ Who::Level(_)), _) => Ok(Seated::Builtin(level)),
        (_, Ok(bot)) => Ok(Seated::Bot(Box::new(bot))),
        (_, Err(fault)) if text.contains(':') => Err(fault),
        _ => Err("give human, human:NAME, level:1 to level:8, or a bot such as ugi:COMMAND".into()),
    }
}

impl Play {
    pub(crate) fn run(self, seed: Option<u64>) -> Result<()> {
        let interfaces = self.interfaces()?;
        let preset = self.preset(seed.unwrap_or_else(fresh_seed))?;
        let first = self.first_command(&preset)?;
        let mut table = Table::open(None, preset.clone(), Instant::now())?;
        table.time_storing_with(Instant::now);
        table.note_source(self.origin.file());
        match first.map_or(Ok(()), |command| table.apply(command, Instant::now())) {
            Err(refusal @ (Refusal::NoSuchSeat(..) | Refusal::SharedName(_))) => {
                bail!(Exit::WrongCall(refusal.to_string()))
            }
            Err(refusal) => bail!("{}", table.warning().unwrap_or(refusal.to_string())),
            Ok(()) => {}
        }
        let result = show(&mut table, &interfaces, preset.seed);
        table.close(Instant::now());
        result
    }

    /// Those to try, in order.
    fn interfaces(&self) -> Result<Vec<Interface>> {
        let is_capable =
            is_interactive() && std::env::var_os("TERM").is_none_or(|kind| kind != "dumb");
        let in_text = if is_capable { Interface::Terminal } else { Interface::Plain };
        Ok(match self.ui {
            Some(Interface::Terminal) if !is_capable => {
                bail!("--ui terminal needs a terminal; --ui plain works anywhere")
            }
            Some(Interface::Window) => window::check().map(|()| vec![Interface::Window])?,
            Some(interface) => vec![interface],
            None if cfg!(feature = "desktop") => vec![Interface::Window, in_text],
            None => vec![in_text],
        })
    }

    fn preset(&self, seed: u64) -> Result<Preset> {
        let options =
            self.rules.options(&self.game.map_or(GameKind::ALL.into(), |game| vec![game]))?;
        let times = std::array::from_fn(|seat| match &self.time[..] {
            [all] => all.0,
            each => each.get(seat).and_then(|time| time.0),
        });
        let given = [&self.p1, &self.p2, &self.p3, &self.p4];
        let bot = |seated: &Seated| {
            if let Seated::Bot(bot) = seated { Some(Entrant::clone(bot)) } else { None }
        };
        let mut bots: Vec<_> = given.into_iter().flatten().filter_map(bot).collect();
        Entrant::tell_apart(&mut bots).map_err(Exit::WrongCall)?;
        self.notations.apply(&mut bots)?;
        let mut names = bots.iter().map(|bot| Who::Program(bot.name.clone()));
        let seats = given.map(|seated| match seated.as_ref()? {
            Seated::Builtin(who) => Some(who.clone()),
            Seated::Bot(_) => names.next(),
        });
        Ok(Preset { seats, bots, times, seed, options })
    }

    fn first_command(&self, preset: &Preset) -> Result<Option<Command>> {
        let kind = match self.game {
            kind if self.resume => return Ok(Some(Command::Continue(GameKey::Latest(kind)))),
            None if self.origin.is_given() => {
                bail!(Exit::WrongCall("name the game, as in: starboard play connect4 ...".into()))
            }
            None => return Ok(None),
            Some(kind) => kind,
        };
        let game = self.origin.read(kind, self.position.as_deref(), &preset.options)?.history();
        let (given, seats) = (self.time.len(), starboard_game::Game::seats(game.start()));
        if given > 1 && given != usize::from(seats) {
            bail!(Exit::WrongCall(format!(
                "give --time once, or once for each of the {seats} seats"
            )));
        }
        for bot in &preset.bots {
            let greeting = Player::new(bot, game.start(), &Terms::default()).greet(&Stop::new());
            greeting.map_err(|forfeit| anyhow!("{} cannot play: {forfeit}", quoted(&bot.name)))?;
        }
        Ok(Some(Command::Start(Box::new(Setup { game, preset: preset.clone() }))))
    }
}

fn show(table: &mut Table, interfaces: &[Interface], seed: u64) -> Result<()> {
    match interfaces {
        [Interface::Window] => window::play(table, seed),
        [Interface::Window, others @ ..] => window::play(table, seed).or_else(|advice| {
            output::notes(&[advice.to_string()]);
            show(table, others, seed)
        }),
        [Interface::Terminal] => Ok(starboard_terminal::play(table, seed, output::wants_colour())?),
        _ => Ok(console(table)?),
    }
}

fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Lines are read on a thread of their own, so that a clock can run out meanwhile.
pub(crate) fn console(table: &mut Table) -> io::Result<()> {
    let lines =
        Lines::open(Path::new("-"), LINE_LIMIT).map_err(io::Error::other)?.past_binary_lines();
    let (sender, input) = std::sync::mpsc::sync_channel::<Result<String, String>>(0);
    std::thread::spawn(move || {
        lines.map(|line| line.map_err(|e| e.to_string())).try_for_each(|line| sender.send(line))
    });
    let (interactive, colour) = (is_interactive(), output::wants_colour());
    Console::run(table, Wiring { input, output: &mut anstream::stdout(), interactive, colour })
}
