//! The questions that set up a game.

use std::io;

use starboard_catalog::{GameKind, Options};
use starboard_game::{Level, Seat};
use starboard_table::Who;

use crate::Dialogue;

/// What the command line has settled, and what the menu adds to it.
#[derive(Clone, Debug, Default)]
pub struct Preset {
    /// The rules and the notation.
    pub options: Options,
    /// Who is in each seat.
    pub seats: [Option<Who>; 4],
}

/// Asks which game to play, and whatever `preset` leaves open. `None` means that the person left.
pub fn choose_game(dialogue: &mut Dialogue, preset: &mut Preset) -> io::Result<Option<GameKind>> {
    dialogue.say("Starboard. Press Enter to take the answer in brackets, or type quit.\n")?;
    let games = offers(&preset.options);
    for (number, (_, _, title)) in (1..).zip(&games) {
        dialogue.say(format_args!("  {number}  {title}"))?;
    }
    let read_game = |answer: &str| {
        let number = if answer.is_empty() { Some(1) } else { answer.parse::<usize>().ok() };
        let game = number.and_then(|number| games.get(number.checked_sub(1)?));
        game.cloned().ok_or_else(|| format!("the games are 1 to {}", games.len()))
    };
    let Some((game, options, _)) = dialogue.ask_until("\nWhich game? [1]", read_game)? else {
        return Ok(None);
    };
    preset.options = options;
    let seated =
        preset.seats.iter().any(Option::is_some) || choose_seats(dialogue, preset)?.is_some();
    Ok(seated.then_some(game))
}

/// Each game and variant that fits the options already given, with its title.
fn offers(given: &Options) -> Vec<(GameKind, Options, String)> {
    let mut offers = Vec::new();
    for game in GameKind::ALL {
        for options in game.rule_sets(given) {
            if let Ok(start) = starboard_catalog::read(game, "", &options) {
                offers.push((game, options, start.record.history().start().title()));
            }
        }
    }
    offers
}

fn choose_seats(dialogue: &mut Dialogue, preset: &mut Preset) -> io::Result<Option<()>> {
    let read_opponent = |answer: &str| match answer {
        "" => Ok(Who::Level(Who::USUAL_LEVEL)),
        "f" | "friend" | "human" => Ok(Who::Human(None)),
        _ => answer.parse::<Level>().map(Who::Level).map_err(|error| error.to_string()),
    };
    let prompt =
        format!("Against level 1 (easiest) to 8, or f for a friend? [{}]", Who::USUAL_LEVEL);
    let Some(opponent) = dialogue.ask_until(&prompt, read_opponent)? else { return Ok(None) };
    let first = match opponent {
        Who::Human(_) => Some(true),
        _ => dialogue.ask_until("Will you move first? [y]", |answer| match answer {
            "" => Ok(true),
            _ => crate::dialogue::yes_or_no(answer),
        })?,
    };
    Ok(first.map(|first| {
        let own = if first { Seat::FIRST } else { Seat::SECOND };
        preset.seats[..preset.options.players.unwrap_or(2).into()].fill(Some(opponent));
        preset.seats[own.index()] = Some(Who::Human(None));
    }))
}
