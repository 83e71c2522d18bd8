//! What study needs to know about each game. Each has a module, and this one chooses between them.

mod connect4;
mod lessons;
mod openings;
mod quoridor;

use starboard_catalog::AnyMove;
use starboard_catalog::AnyPosition::{self, Connect4, Quoridor};
use starboard_catalog::Options;
use starboard_game::internal::Rng;
use starboard_game::{Game as _, Outcome};
use starboard_pictures::internal::Target;

pub(crate) use self::connect4::{drill_reply, drill_start};
pub(crate) use self::lessons::{Step, lesson};
pub use self::openings::opening;
use crate::Reason;
use crate::puzzle::Prover;

/// Whether every position under these rules is solved within seconds.
pub fn is_solvable(position: &AnyPosition) -> bool {
    matches!(position, Connect4(own) if connect4::is_solvable(own))
}

/// What a review spends on a position that it cannot solve.
pub(crate) fn nodes(position: &AnyPosition) -> u64 {
    match position {
        Connect4(_) => 200_000,
        Quoridor(own) if own.seats() > 2 => 15_000,
        Quoridor(_) => 40_000,
    }
}

/// The mover's chances by an engine's estimate, from -1 to 1.
pub(crate) fn chances(position: &AnyPosition, value: i32) -> f32 {
    let per_logit = match position {
        Connect4(own) => connect4::per_logit(own),
        // Among four, an estimate is the thousandths of a win beyond a fair share.
        Quoridor(own) if own.seats() > 2 => {
            return ((value + 250) as f32 / 500.0 - 1.0).clamp(-1.0, 1.0);
        }
        Quoridor(own) => quoridor::per_logit(own),
    };
    libm::tanhf(value as f32 / per_logit / 2.0)
}

/// Each seat's chances, where one seat's score says nothing of the others'.
pub(crate) fn chances_of_four(position: &AnyPosition) -> [f32; 4] {
    if let Quoridor(own) = position { quoridor::chances_of_four(own) } else { [0.0; 4] }
}

pub(crate) fn lines(position: &AnyPosition) -> usize {
    match position {
        Connect4(_) => usize::MAX,
        Quoridor(_) => 3,
    }
}

pub(crate) fn target(m: AnyMove) -> Option<Target> {
    match m {
        AnyMove::Connect4(m) => connect4::target(m),
        AnyMove::Quoridor(m) => quoridor::target(m),
    }
}

fn winning_move(position: &AnyPosition) -> Option<AnyMove> {
    let (mover, mut moves) = (position.status().to_move()?, Vec::new());
    position.legal_moves(&mut moves);
    moves.into_iter().find(|&m| {
        let mut next = *position;
        next.play(m).is_ok() && next.status().outcome().and_then(Outcome::winner) == Some(mover)
    })
}

/// What is true of a legal move, the most telling first.
pub fn reasons(position: &AnyPosition, m: AnyMove) -> Vec<Reason> {
    let mut next = *position;
    let (Some(mover), Ok(())) = (position.status().to_move(), next.play(m)) else {
        return Vec::new();
    };
    if next.status().outcome().and_then(Outcome::winner) == Some(mover) {
        return vec![Reason::Wins];
    }
    let rival = next.status().to_move().filter(|&seat| seat != mover);
    let lets_win = rival.and_then(|seat| Some(Reason::LetsWin(seat, winning_move(&next)?)));
    let mut reasons: Vec<_> =
        winning_move(position).map(Reason::MissesWin).into_iter().chain(lets_win).collect();
    match (position, m, &next) {
        _ if lets_win.is_some() || rival.is_none() => {}
        (Connect4(before), AnyMove::Connect4(m), Connect4(after)) => {
            reasons.extend(connect4::reasons(before, m, after).into_iter().flatten())
        }
        (Quoridor(before), AnyMove::Quoridor(m), Quoridor(after)) => {
            reasons.extend(quoridor::reasons(before, m, after).into_iter().flatten())
        }
        _ => {}
    }
    reasons
}

/// A move as a noun: "column 4" or "e3h".
pub(crate) fn move_name(position: &AnyPosition, m: AnyMove, options: &Options) -> String {
    let is_drop = matches!(m, AnyMove::Connect4(starboard_connect4::Move::Drop(_)));
    format!("{}{}", if is_drop { "column " } else { "" }, position.write_move(m, options))
}

/// The same at the start of a sentence, where a square keeps its small letter.
pub(crate) fn move_as_subject(position: &AnyPosition, m: AnyMove, options: &Options) -> String {
    move_name(position, m, options).replace("column", "Column")
}

/// A move as a means: "in column 4" or "with e3h".
pub(crate) fn by_move(position: &AnyPosition, m: AnyMove, options: &Options) -> String {
    let name = move_name(position, m, options);
    format!("{} {name}", if name.contains(' ') { "in" } else { "with" })
}

/// Roughly where a move is, as advice.
pub(crate) fn whereabouts(position: &AnyPosition, m: AnyMove, options: &Options) -> String {
    match (position, m) {
        (Connect4(own), AnyMove::Connect4(m)) => connect4::whereabouts(own, m, options),
        (_, AnyMove::Quoridor(m)) => quoridor::whereabouts(position, m, options),
        _ => String::new(),
    }
}

/// How to read a diagram in black and white.
pub(crate) fn on_paper(position: &AnyPosition) -> &'static str {
    match position {
        Connect4(_) => "Red has the dark discs, and Yellow the light ones.",
        Quoridor(_) => "White runs up the board, and Black down.",
    }
}

pub(crate) fn has_puzzles(position: &AnyPosition) -> bool {
    match position {
        Connect4(own) => own.rules().variant() == starboard_connect4::Variant::Classic,
        Quoridor(own) => own.seats() == 2,
    }
}

/// What one proof for a puzzle may take, which is a few hundredths of a second.
pub(crate) fn puzzle_nodes(position: &AnyPosition) -> u64 {
    match position {
        Connect4(_) => 150_000,
        Quoridor(_) => 20_000,
    }
}

/// Some positions that may well be wins in `moves`.
pub(crate) fn sketches(
    start: &AnyPosition,
    moves: u32,
    rng: &mut Rng,
    prover: &mut Prover,
) -> Vec<AnyPosition> {
    match start {
        Connect4(own) => connect4::sketch(own.rules(), moves, rng, prover).into_iter().collect(),
        Quoridor(own) => {
            quoridor::sketches(own.rules(), moves, rng).into_iter().map(Quoridor).collect()
        }
    }
}

/// Whether anyone would play `first` without seeing the win in `moves`.
pub(crate) fn is_obvious(position: &AnyPosition, first: AnyMove, moves: u32) -> bool {
    reasons(position, first).into_iter().any(|reason| match reason {
        Reason::Blocks(_) => moves > 1,
        Reason::Steps([before, after]) => moves > 2 && after < before,
        _ => false,
    })
}

/// The rating of a win in `moves`. Quoridor's are partly a walk, so they grow harder more slowly.
pub(crate) fn difficulty(position: &AnyPosition, moves: u32) -> i32 {
    match position {
        Connect4(_) => 550 + 200 * moves as i32,
        Quoridor(_) => 400 + 160 * moves as i32,
    }
}
