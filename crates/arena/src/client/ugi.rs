use std::collections::BTreeMap;
use std::fmt::Write;

use starboard_catalog::{AnyMove, AnyPosition};
use starboard_game::Game;
use starboard_game::internal::quoted;

use super::Request;
use crate::process::{Deadline, Process};
use crate::{Fault, Forfeit};

/// Sets the rules and `options`, and returns the names of the bot's options in lower case.
pub(crate) fn greet(
    bot: &mut Process,
    start: &AnyPosition,
    options: &BTreeMap<String, String>,
    deadline: Deadline,
) -> Result<Vec<String>, Forfeit> {
    bot.send("ugi");
    let mut offered = Vec::new();
    loop {
        let line = bot.line(deadline, "ugiok")?.to_lowercase();
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["ugiok", ..] => break,
            ["option", "name", ref rest @ ..] => {
                offered.extend(rest.split(|&word| word == "type").next().map(|name| name.join(" ")))
            }
            _ => {}
        }
    }
    let rules = start.unusual_rules();
    if let Some((name, value)) =
        rules.iter().find(|(name, _)| !offered.contains(&name.to_lowercase()))
    {
        return Err(Fault::Rules.because(format!(
            "it lists no option {name}, and so cannot play with {name} {value}"
        )));
    }
    if let Some(name) = options.keys().find(|name| !offered.contains(&name.to_lowercase())) {
        bot.transcript.note("# ", &format!("the bot lists no option {}", quoted(name)));
    }
    let own = options.iter().map(|(name, value)| (name.as_str(), value.clone()));
    own.chain(rules)
        .for_each(|(name, value)| bot.send(&format!("setoption name {name} value {value}")));
    Ok(offered)
}

pub(crate) fn new_game(
    bot: &mut Process,
    seed: Option<u64>,
    deadline: Deadline,
) -> Result<(), Forfeit> {
    // This much fits any bot's integers.
    seed.into_iter()
        .for_each(|seed| bot.send(&format!("setoption name Seed value {}", seed >> 33)));
    bot.send("uginewgame\nisready");
    while bot.line(deadline, "readyok")? != "readyok" {}
    Ok(())
}

pub(crate) fn choose(bot: &mut Process, request: &Request) -> Result<AnyMove, Forfeit> {
    bot.skip_pending()?;
    bot.send(&commands(request).unwrap_or_default());
    await_move(bot, request)
}

pub(crate) fn await_move(bot: &mut Process, request: &Request) -> Result<AnyMove, Forfeit> {
    loop {
        let line = bot.line(request.deadline, "bestmove")?;
        let mut words = line.split_whitespace();
        if words.next() == Some("bestmove") {
            return request.read_move(words.next().unwrap_or_default());
        }
    }
}

fn commands(Request { game, limits, clocks, .. }: &Request) -> Result<String, std::fmt::Error> {
    let (start, mut text) = (game.start(), String::with_capacity(128 + 4 * game.moves().len()));
    match *start == start.initial() {
        true => text += "position startpos",
        false => write!(text, "position fen {}", start.fen())?,
    }
    text += if game.moves().is_empty() { "" } else { " moves" };
    game.moves().iter().try_for_each(|m| write!(text, " {m}"))?;
    text += "\ngo";
    (1..)
        .zip(clocks)
        .try_for_each(|(seat, (left, _))| write!(text, " p{seat}time {}", left.as_millis()))?;
    (1..)
        .zip(clocks)
        .try_for_each(|(seat, (_, more))| write!(text, " p{seat}inc {}", more.as_millis()))?;
    limits.movetime.iter().try_for_each(|time| write!(text, " movetime {}", time.as_millis()))?;
    limits.depth.iter().try_for_each(|depth| write!(text, " depth {depth}"))?;
    limits.nodes.iter().try_for_each(|nodes| write!(text, " nodes {nodes}"))?;
    Ok(text)
}
