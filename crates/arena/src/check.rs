//! Walking a bot through all that a match will ask of it.

use std::time::Duration;

use serde::Serialize;
use starboard_catalog::{AnyPosition, Clock, GameKind, Options, TimeControl};
use starboard_game::{Game, History, Level, Stop};

use crate::client::ugi;
use crate::entrant::Protocol;
use crate::player::USUAL_MOVETIME_MS;
use crate::{Entrant, Error, Fault, Forfeit, Pace, Player, Terms, play_out};

/// A whole game asks for moves this quickly, but allows a match's usual time for each.
const BRISK_MS: u64 = 50;
const SHORT_MS: u64 = 300;
const LINES_SHOWN: usize = 6;

/// How one step went. Its keys are a contract, and all is safe to print.
#[derive(Debug, Serialize)]
pub struct Finding {
    /// What was tried.
    pub step: String,
    /// `ok`, `failed`, `skipped`, or `warning` for what no match here needs.
    pub result: &'static str,
    /// What went wrong.
    pub detail: Option<String>,
    /// What to mend.
    pub advice: Option<&'static str>,
    /// The last of what the bot was told (`>`), said (`<`), and wrote to standard error (`!`).
    pub dialogue: Vec<String>,
}

/// Tries `entrant` at `kind` under the rules of `options`, and says whether it passed.
pub fn check(
    entrant: &Entrant,
    kind: GameKind,
    options: &Options,
    tell: &mut dyn FnMut(Finding),
) -> Result<bool, Error> {
    let start = starboard_catalog::read(kind, "", options)?.record.history();
    let mut walk = Walk { entrant, tell, has_passed: true };
    let mut bot = walk.player(&start);
    let greeting = bot.greet(&Stop::new());
    if !walk.report("The handshake", &mut bot, greeting, "failed") {
        return Ok(false);
    }
    walk.positions(kind, options, *start.start());
    walk.clock_and_game(&start, &mut bot);
    if entrant.speaks(Protocol::Ugi) {
        let stopped = stop_promptly(&mut bot, &start);
        walk.report("stop ends go infinite", &mut bot, stopped, "warning");
    }
    if let Some(has_left) =
        bot.new_game(0, &Stop::new()).ok().and(bot.process()).map(|it| it.take_leave("quit"))
    {
        let stayed = Fault::Deaf.because("it did not end within half a second of quit");
        walk.report(
            "quit ends it",
            &mut bot,
            if has_left { Ok(()) } else { Err(stayed) },
            "warning",
        );
    }
    Ok(walk.has_passed)
}

struct Walk<'a> {
    entrant: &'a Entrant,
    tell: &'a mut dyn FnMut(Finding),
    has_passed: bool,
}

impl Walk<'_> {
    fn player(&self, game: &History<AnyPosition>) -> Player {
        Player::new(self.entrant, game.start(), &Terms::default())
    }

    /// Each gets a process of its own, so that one fault is not blamed on another step.
    fn positions(&mut self, kind: GameKind, options: &Options, start: AnyPosition) {
        let has_own_rules = !start.unusual_rules().is_empty();
        let general = ("A move from the start", options.clone(), "");
        let special = kind.probes().into_iter().filter(|_| !has_own_rules);
        for (step, options, text) in [general].into_iter().chain(special) {
            let Ok(game) =
                starboard_catalog::read(kind, text, &options).map(|it| it.record.history())
            else {
                continue;
            };
            let mut bot = self.player(&game);
            let result = bot.choose(&game, &Clock::default(), &Stop::new()).map(drop);
            let is_optional = game.start().initial() != start;
            let grade = match &result {
                Err(Forfeit { fault: Fault::Rules, .. }) => "skipped",
                _ if is_optional => "warning",
                _ => "failed",
            };
            self.report(step, &mut bot, result, grade);
        }
    }

    fn clock_and_game(&mut self, start: &History<AnyPosition>, bot: &mut Player) {
        if !self.entrant.speaks(Protocol::Qtp) {
            let mut hurried = Player::new(self.entrant, start.start(), &Terms::default());
            let clock = Clock::new(
                [Some(TimeControl { base: Duration::from_secs(1), increment: Duration::ZERO }); 4],
            );
            let result = hurried.choose(start, &clock, &Stop::new()).map(drop);
            self.report("A move with one second on the clock", &mut hurried, result, "failed");
        }
        if self.entrant.speaks(Protocol::Ugi) {
            let pace = Pace { movetime: Some(SHORT_MS), ..Pace::default() };
            let mut hurried =
                Player::new(self.entrant, start.start(), &Terms { pace, ..Terms::default() });
            let result = hurried.choose(start, &Clock::default(), &Stop::new()).map(drop);
            self.report(&format!("A move within {SHORT_MS} ms"), &mut hurried, result, "failed");
        }
        let count = usize::from(start.start().seats());
        for seat in [0, count - 1] {
            let pace = Pace { movetime: Some(BRISK_MS), ..Pace::default() };
            let terms = Terms {
                pace,
                margin: Duration::from_millis(USUAL_MOVETIME_MS) + Terms::default().margin,
                ..Terms::default()
            };
            *bot = Player::new(self.entrant, start.start(), &terms);
            let level = Level::new(2).unwrap_or(Level::MAX);
            let mut rivals: Vec<_> =
                (1..count).map(|_| Player::level(start.start(), level)).collect();
            let mut players: Vec<_> = rivals.iter_mut().collect();
            players.insert(seat, bot);
            let forfeit = play_out(start, &mut players, seat as u64, &Stop::new())
                .and_then(|played| played.forfeit);
            self.report(
                &format!("A whole game in seat {}", seat + 1),
                bot,
                forfeit.map_or(Ok(()), |it| Err(it.1)),
                "failed",
            );
        }
    }

    /// `grade` is the result of a step that went wrong. It returns whether this one went right.
    fn report(
        &mut self,
        step: &str,
        bot: &mut Player,
        result: Result<(), Forfeit>,
        grade: &'static str,
    ) -> bool {
        let [dialogue, errors] = bot.take_transcript().texts();
        let mut finding = Finding {
            step: step.into(),
            result: "ok",
            detail: None,
            advice: None,
            dialogue: Vec::new(),
        };
        if let Err(forfeit) = &result {
            (finding.result, finding.detail) = (grade, Some(forfeit.detail.clone()));
            self.has_passed &= grade != "failed";
        }
        if let Some(forfeit) = result.as_ref().err().filter(|_| grade != "skipped") {
            let last = |text: &str, mark: &str| {
                let lines: Vec<_> = text.lines().filter(|line| !line.starts_with("# ")).collect();
                let shown = lines[lines.len().saturating_sub(LINES_SHOWN)..].iter();
                shown
                    .map(|line| mark.chars().chain(line.chars().take(200)).collect())
                    .collect::<Vec<String>>()
            };
            (finding.advice, finding.dialogue) = (
                Some(advice(forfeit.fault, self.entrant)),
                [last(&dialogue, ""), last(&errors, "! ")].concat(),
            );
        }
        (self.tell)(finding);
        result.is_ok()
    }
}

fn stop_promptly(bot: &mut Player, start: &History<AnyPosition>) -> Result<(), Forfeit> {
    let stop = Stop::new();
    bot.new_game(0, &stop)?;
    bot.process().into_iter().for_each(|process| process.send("position startpos\ngo infinite"));
    std::thread::sleep(Duration::from_millis(100));
    let request = bot.request(start, &Clock::default(), &stop);
    let result = bot.process().map_or(Ok(()), |process| {
        process.send("stop");
        ugi::await_move(process, &request).map(drop)
    });
    bot.settle(result)
}

fn advice(fault: Fault, entrant: &Entrant) -> &'static str {
    let (is_once, is_qtp) = (entrant.speaks(Protocol::Once), entrant.speaks(Protocol::Qtp));
    match fault {
        Fault::NoStart if is_once => "Check the command; no shell reads it.",
        Fault::NoStart if is_qtp => {
            "Check the command. Answer each command with `=` and an empty line, and flush."
        }
        Fault::NoStart => {
            "Check the command. Answer `ugi` with `ugiok` and `isready` with `readyok`, and flush after each line."
        }
        Fault::Rules => "List the option in answer to `ugi`, or play under the usual rules.",
        Fault::Crash => "Run the bot yourself on the lines marked >, and see its standard error.",
        Fault::Time if is_once => {
            "Print a move and exit within `time` milliseconds, which include starting up."
        }
        Fault::Time => {
            "Keep within the time given, flush after the move, and go on reading while you think."
        }
        Fault::Illegal if is_once => "Print one of the strings in `legal`, as the last line.",
        Fault::Illegal if is_qtp => {
            "In QTP black moves first, from E9. Answer as in `= E8` or `= E7 horizontal`."
        }
        Fault::Illegal => {
            "Set up every `position` anew, from `startpos` or its FEN, and answer `bestmove M`. `starboard show` lists the legal moves."
        }
        Fault::Flood => "Print less, or print to standard error.",
        Fault::Deaf => "Read standard input line by line until `quit`, and then exit.",
        Fault::Encoding => "Write standard output as UTF-8.",
        Fault::Memory => "Use less memory.",
        Fault::Children => "Wait for every process that you start.",
    }
}
