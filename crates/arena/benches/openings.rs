//! The time to find a balanced opening of Quoridor, beside judging each candidate by a full search.
//! It fails above a fifth of that, or if the full search finds the openings lopsided.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use starboard_arena::tournament::{Plan, Schedule, Settings};
use starboard_catalog::{AnyEngine, AnyPosition, GameKind};
use starboard_game::{Engine, History, Level, Limits, Score, Stop};

const OPENINGS: u64 = 200;
const PLIES: usize = 4;
const FULL_NODES: u64 = 4000;
const TRIES: usize = 16;
/// Leads, in the engine's units.
const BALANCED: u32 = 50;
const CLEAR_EDGE: u32 = 100;

/// The lead of whoever is ahead, by a full search.
fn lead(judge: &mut AnyEngine, game: &History<AnyPosition>) -> u32 {
    let mut limits = Limits::default();
    limits.nodes = Some(FULL_NODES);
    judge.new_game(0);
    let found = judge.go(game, &limits, &Stop::new(), &mut |_| {});
    match found.lines.first().map(|line| line.score) {
        Some(Score::Estimate(value)) => value.unsigned_abs(),
        _ => u32::MAX,
    }
}

/// Tries random openings until a full search calls one balanced.
fn find_slowly(judge: &mut AnyEngine, player: &mut AnyEngine) -> Result<()> {
    for _ in 0..TRIES {
        let mut game = History::new(GameKind::Quoridor.start());
        for _ in 0..PLIES {
            let found = player.go(&game, &Limits::default(), &Stop::new(), &mut |_| {});
            game.play(found.best().context("no move")?)?;
        }
        if lead(judge, &game) <= BALANCED {
            break;
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    let settings = Settings {
        game: "quoridor".into(),
        games: Some(2 * OPENINGS),
        seed: Some(1),
        ..Settings::default()
    };
    let plan = Plan::new(settings, vec!["level:1".parse().map_err(anyhow::Error::msg)?; 2])?;
    let began = Instant::now();
    let fixtures: Vec<_> = Schedule::new(&plan).step_by(2).collect::<Result<_, _>>()?;
    let quick = began.elapsed().as_secs_f64() * 1e3 / OPENINGS as f64;

    let mut judge = AnyEngine::new(GameKind::Quoridor, None, 1);
    let mut player = AnyEngine::new(GameKind::Quoridor, Level::new(1), 1);
    let began = Instant::now();
    for seed in 0..OPENINGS {
        player.new_game(seed);
        find_slowly(&mut judge, &mut player)?;
    }
    let slow = began.elapsed().as_secs_f64() * 1e3 / OPENINGS as f64;

    let leads: Vec<_> = fixtures.iter().map(|fixture| lead(&mut judge, &fixture.opening)).collect();
    let within = |most| leads.iter().filter(|&&lead| lead <= most).count();
    println!(
        "an opening takes {quick:.1} ms, and {slow:.1} ms with full searches ({:.2}x); of {OPENINGS}, \
         a full search calls {} balanced, and finds no clear edge in {}",
        quick / slow,
        within(BALANCED),
        within(CLEAR_EDGE)
    );
    ensure!(5.0 * quick <= slow, "the target is a fifth");
    ensure!(10 * within(CLEAR_EDGE) >= 9 * leads.len(), "too many openings are lopsided");
    Ok(())
}
