//! Engines and solvers that take a position of any game. Each is made for one kind of game, and
//! must be given no other.

use std::time::Duration;

use starboard_game::{Engine, History, Level, Limits, Report, Solution, SolveOptions, Stop};

use crate::games::{GameAdapter, Solve, unwrap_history, with_game};
use crate::{AnyMove, AnyPosition, GameKind};

/// The most memory, in MiB, that a transposition table takes unless the user says otherwise.
pub const DEFAULT_HASH_MIB: usize = 256;

/// The most memory, in MiB, for the table of an opponent at `level`, or at full strength. A level's
/// node budget fills only a small table, which matters where four seats each have one.
pub fn opponent_hash_mib(level: Option<Level>) -> usize {
    if level.is_some() { 32 } else { DEFAULT_HASH_MIB }
}

/// How long an analysis takes at most, unless the user gives a limit.
pub const ANALYSIS_TIME: Duration = Duration::from_secs(2);

/// The engine of some game.
pub struct AnyEngine(Box<dyn Engine<AnyPosition>>);

impl AnyEngine {
    /// The engine of `game` at `level`, or at full strength.
    pub fn new(game: GameKind, level: Option<Level>, hash_mib: usize) -> AnyEngine {
        with_game!(game, G => AnyEngine(Box::new(EngineAdapter(G::engine(level, hash_mib)))))
    }
}

impl Engine<AnyPosition> for AnyEngine {
    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }

    fn go(
        &mut self,
        game: &History<AnyPosition>,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report<AnyMove>),
    ) -> Report<AnyMove> {
        self.0.go(game, limits, stop, progress)
    }
}

struct EngineAdapter<G>(Box<dyn Engine<G>>);

impl<G: GameAdapter> Engine<AnyPosition> for EngineAdapter<G> {
    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }

    fn go(
        &mut self,
        game: &History<AnyPosition>,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report<AnyMove>),
    ) -> Report<AnyMove> {
        let mut relay = |report: &Report<G::Move>| progress(&report.map_moves(G::wrap_move));
        self.0.go(&unwrap_history(game), limits, stop, &mut relay).map_moves(G::wrap_move)
    }
}

/// The solver of some game.
pub struct AnySolver(Box<dyn Solve<AnyPosition>>);

impl AnySolver {
    /// The solver of `game`, which may look positions up if there is a book. Each game has its own
    /// usual amount of memory.
    pub fn new(game: GameKind, hash_mib: Option<usize>, uses_book: bool) -> AnySolver {
        with_game!(game, G => AnySolver(Box::new(SolverAdapter(G::solver(hash_mib, uses_book)))))
    }

    /// Clears the transposition table.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Proves as much about the current position as the limits and `stop` allow.
    pub fn solve(
        &mut self,
        game: &History<AnyPosition>,
        options: &SolveOptions,
        stop: &Stop,
        progress: &mut dyn FnMut(&Solution<AnyMove>),
    ) -> Solution<AnyMove> {
        self.0.solve(game, options, stop, progress)
    }
}

struct SolverAdapter<G>(Box<dyn Solve<G>>);

impl<G: GameAdapter> Solve<AnyPosition> for SolverAdapter<G> {
    fn clear(&mut self) {
        self.0.clear();
    }

    fn solve(
        &mut self,
        game: &History<AnyPosition>,
        options: &SolveOptions,
        stop: &Stop,
        progress: &mut dyn FnMut(&Solution<AnyMove>),
    ) -> Solution<AnyMove> {
        let wrap = |solution: &Solution<G::Move>| solution.map_moves(G::wrap_move);
        wrap(
            &self
                .0
                .solve(&unwrap_history(game), options, stop, &mut |so_far| progress(&wrap(so_far))),
        )
    }
}
