//! The searches on Windows' main stack of 1 MiB, which is an eighth of Linux's.
//!
//! A search of the most plies would never end. So each goes as deep as is quick, on that share of
//! the stack. What it needs at any depth comes out of the share too, which leaves a margin.

use starboard_catalog::{AnyEngine, AnyPosition, AnySolver, BoardSize, GameKind, Options, Variant};
use starboard_game::{Engine, History, Limits, Score, SolveOptions, Stop};

const MAIN_STACK: usize = 1 << 20;
/// No search of either game recurses further.
const MOST_PLIES: usize = 200;
const HASH_MIB: usize = 16;

fn connect4(width: usize, height: usize, variant: Variant) -> AnyPosition {
    let size = Some(BoardSize::new(width, height));
    let options = Options { size, variant: Some(variant), ..Options::default() };
    GameKind::Connect4.start_with(&options).unwrap()
}

fn quoridor(width: usize, height: usize, walls: u8, players: u8) -> AnyPosition {
    let size = Some(BoardSize::new(width, height));
    let options =
        Options { size, walls: Some(walls), players: Some(players), ..Options::default() };
    GameKind::Quoridor.start_with(&options).unwrap()
}

/// Runs `search`, which returns how deep it went, on the stack that `plies` are due. An overflow
/// aborts the tests, with `name` in its message.
fn assert_fits(name: &str, plies: u32, search: impl FnOnce() -> u32 + Send + 'static) {
    let stack = MAIN_STACK * plies as usize / MOST_PLIES;
    let thread = std::thread::Builder::new().name(name.into()).stack_size(stack);
    let reached = thread.spawn(search).unwrap().join().unwrap();
    assert!(reached >= plies, "{name} went only {reached} plies deep");
}

#[test]
fn each_engine_fits() {
    for (name, start, plies, nodes) in [
        ("PopOut's engine", connect4(4, 4, Variant::PopOut), 20, None),
        ("Quoridor's engine", quoridor(3, 9, 2, 2), 16, None),
        ("the engine for four", quoridor(9, 9, 0, 4), 16, Some(20_000)),
    ] {
        assert_fits(name, plies, move || {
            let depth = nodes.is_none().then_some(plies);
            let limits = Limits { depth, nodes, ..Limits::default() };
            let mut engine = AnyEngine::new(start.kind(), None, HASH_MIB);
            let report = engine.go(&History::new(start), &limits, &Stop::new(), &mut |_| {});
            report.depth.max(report.lines[0].moves.len() as u32)
        });
    }
}

#[test]
fn each_solver_fits() {
    for (name, start, plies) in [
        ("Connect Four's solver", connect4(4, 8, Variant::Classic), 32),
        ("PopOut's solver", connect4(4, 4, Variant::PopOut), 20),
        ("Quoridor's solver", quoridor(3, 9, 1, 2), 20),
        ("the solver for four", quoridor(9, 9, 0, 4), 23),
    ] {
        assert_fits(name, plies, move || {
            let limits = Limits { depth: Some(plies), ..Limits::default() };
            let options = SolveOptions { limits, ..SolveOptions::default() };
            let mut solver = AnySolver::new(start.kind(), Some(HASH_MIB), false);
            let solution = solver.solve(&History::new(start), &options, &Stop::new(), &mut |_| {});
            match solution.bounds.at_least() {
                Score::Win(length) | Score::Loss(length) => length,
                // Only a search to the end of the game proves a draw.
                Score::Draw => plies,
                other => panic!("{name} gives {other:?}"),
            }
        });
    }
}
