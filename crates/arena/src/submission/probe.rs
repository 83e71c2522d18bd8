//! Finding which protocol a submission speaks, by trying each.

use starboard_catalog::{AnyPosition, Clock, GameKind};
use starboard_game::{History, Stop};

use super::Installed;
use super::recipe::Recipe;
use crate::confine::Purpose;
use crate::entrant::Protocol;
use crate::process::{Deadline, Launcher, Transcript};
use crate::{Entrant, Fault, Forfeit, MatchLimits, Player};

/// Finds the bot's protocol and sets its spec. An error means that it hung, so is not tried again.
pub(super) fn settle_protocol(
    installed: &mut Installed,
    recipe: &Recipe,
    start: &AnyPosition,
    match_limits: &MatchLimits,
    stop: &Stop,
) -> Result<(), Forfeit> {
    let spec = |protocol: Protocol| format!("{}:{}", protocol.name(), recipe.run);
    if let Some(protocol) = recipe.protocol {
        installed.entrant.spec = spec(protocol);
        return Ok(());
    }
    let candidates = likely_order(recipe, start);
    for &protocol in &candidates {
        installed.entrant.spec = spec(protocol);
        let (result, mut transcript) =
            try_out(&installed.entrant, protocol, start, match_limits, stop);
        match result {
            Ok(()) => return Ok(()),
            Err(forfeit) if forfeit.fault == Fault::Time => {
                installed.transcript.take_from(&mut transcript);
                return Err(Fault::NoStart.because(forfeit.detail));
            }
            Err(_) => {}
        }
    }
    // If it speaks none, the greeting tells its author what is wrong under the likeliest.
    installed.entrant.spec = spec(candidates[0]);
    Ok(())
}

/// The protocols that it could speak. Its source decides the order, since a wrong try can hang.
fn likely_order(recipe: &Recipe, start: &AnyPosition) -> Vec<Protocol> {
    let text = recipe.entry.as_deref().and_then(|entry| starboard_files::read_text(entry).ok());
    let mentions =
        |words: &[&str]| text.iter().any(|text| words.iter().any(|it| text.contains(it)));
    let is_python = recipe.run.trim_end_matches(['\'', '"']).ends_with(".py");
    let mut order = vec![Protocol::Ugi, Protocol::Once];
    let is_ugi = mentions(&["ugiok", "starboard.bots"]);
    if !is_ugi && mentions(&["legal", "json", "JSON"]) {
        order.reverse();
    }
    if is_python && start.kind() == GameKind::Connect4 {
        let defines_an_agent = mentions(&["def ", "lambda"]) && !mentions(&["stdin", "input("]);
        order.insert(if defines_an_agent && !is_ugi { 0 } else { 2 }, Protocol::Kaggle);
    }
    order
}

fn try_out(
    entrant: &Entrant,
    protocol: Protocol,
    start: &AnyPosition,
    match_limits: &MatchLimits,
    stop: &Stop,
) -> (Result<(), Forfeit>, Transcript) {
    if protocol != Protocol::Ugi {
        let mut player = Player::new(entrant, start, match_limits);
        let result = player.choose(&History::new(*start), &Clock::new([player.control(); 4]), stop);
        return (result.map(drop), player.take_transcript());
    }
    let mut launcher = Launcher::new(entrant.clone(), match_limits.memory, Purpose::Play);
    let mut process = match launcher.start(&entrant.words()) {
        Ok(process) => process,
        Err(forfeit) => return (Err(forfeit), Transcript::default()),
    };
    // The end of its input keeps a bot that is run for each move from waiting for more.
    process.send("ugi");
    process.end_input();
    let deadline = Deadline::after(match_limits.startup, stop);
    let result = loop {
        match process.line(deadline, "ugiok") {
            Ok(line) if !line.eq_ignore_ascii_case("ugiok") => {}
            other => break other.map(drop),
        }
    };
    (result, std::mem::take(&mut process.transcript))
}
