//! The engine: at full strength for analysis, or at a level as an opponent.

mod abdada;
mod cache;
mod detours;
mod duel;
pub(crate) mod evaluate;
mod evaluator;
pub(crate) mod four_player;
mod levels;
mod move_loop;
pub(crate) mod network;
mod node;
mod order;
mod path_info;
mod perspective;
mod plan;
pub(crate) mod policy;
pub(crate) mod race_proof;
mod root;
mod search;
mod table;
#[cfg(test)]
mod tests;
#[cfg(feature = "training")]
pub(crate) mod training_data;
pub(crate) mod tuning;

use std::fmt;

use starboard_game::{Budget, Engine, History, Level, Limits, Report, Rng, Stop};

use self::evaluator::Caches;
use self::levels::Handicap;
use self::network::{QuoridorNet, net_for};
use self::plan::Plan;
use self::table::TranspositionTable;
use self::tuning::Tuning;
use crate::solver::endgame::Endgame;
use crate::{Move, Position};

/// A generous guess at one thread's speed, for sizing the tables.
const NODES_PER_SECOND: u64 = 2_000_000;
const DEFAULT_HASH_MIB: usize = 256;

/// Plays and analyses Quoridor for two or four players.
///
/// ```
/// use starboard_quoridor::{Engine, Limits, QuoridorEngine, Stop, notation};
///
/// let game = notation::read("- / - / e8 a2 / 10 10 / 1", &Default::default())?.into_game();
/// let report = QuoridorEngine::new().go(&game, &Limits::default(), &Stop::new(), &mut |_| {});
/// assert_eq!(report.best().unwrap().to_string(), "e9");
/// # Ok::<(), starboard_quoridor::Error>(())
/// ```
pub struct QuoridorEngine {
    level: Option<Level>,
    hash_bytes: usize,
    table: TranspositionTable,
    caches: Caches,
    seed: u64,
    /// A net in place of the one that is built in.
    pub(crate) net: Option<&'static QuoridorNet>,
    pub(crate) tuning: Tuning,
}

impl QuoridorEngine {
    /// An engine at full strength. It searches until its limits end, or it is certain.
    pub fn new() -> QuoridorEngine {
        QuoridorEngine {
            level: None,
            hash_bytes: DEFAULT_HASH_MIB << 20,
            table: TranspositionTable::new(DEFAULT_HASH_MIB),
            caches: Caches::default(),
            seed: 0,
            net: None,
            tuning: Tuning::CHOSEN,
        }
    }

    /// An opponent that spends a fixed number of nodes on one thread; limits only cut it short.
    pub fn at_level(level: Level) -> QuoridorEngine {
        QuoridorEngine { level: Some(level), ..QuoridorEngine::new() }
    }

    /// The same engine, with a table that may grow to `mib` MiB.
    #[must_use]
    pub fn with_hash(self, mib: usize) -> QuoridorEngine {
        let hash_bytes = mib.max(1).saturating_mul(1 << 20);
        QuoridorEngine { hash_bytes, table: TranspositionTable::new(mib), ..self }
    }
}

impl fmt::Debug for QuoridorEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("QuoridorEngine").field("level", &self.level).finish_non_exhaustive()
    }
}

impl Default for QuoridorEngine {
    fn default() -> QuoridorEngine {
        QuoridorEngine::new()
    }
}

impl Engine<Position> for QuoridorEngine {
    fn new_game(&mut self, seed: u64) {
        self.seed = seed;
        self.table.clear();
    }

    fn go(
        &mut self,
        game: &History<Position>,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Report<Move> {
        if game.status().outcome().is_some() {
            return Report::new(Vec::new(), 0, 0);
        }
        let left = game.plies_left();
        self.search(game, limits, stop, &mut |report| progress(&report.within(left))).within(left)
    }
}

impl QuoridorEngine {
    fn search(
        &mut self,
        game: &History<Position>,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Report<Move> {
        let position = game.position();
        let budget = Budget::start(limits, stop);
        let threads = limits.threads.max(1);
        let mut plan = Plan {
            budget,
            expected_nodes: budget.expected_nodes(NODES_PER_SECOND * threads as u64),
            depth: limits.depth,
            lines: limits.lines.max(1),
            threads,
            handicap: Handicap::default(),
            net: self.net.unwrap_or_else(|| net_for(position.rules)),
            tuning: self.tuning,
        };
        if let Some(level) = self.level {
            // The seed depends on the ply, so that taking a move back does not change the reply.
            let mut rng = Rng::new(Rng::derive(self.seed, game.moves().len() as u64));
            match levels::decide(level, position, plan, &mut rng) {
                Ok(limited) => plan = limited,
                Err(unsearched) => return unsearched,
            }
            self.table.clear();
        }
        if position.rules.players() > 2 {
            return four_player::search(game, &plan, self.hash_bytes, progress);
        } else if let Some(race) = Endgame::race(position) {
            let moves = race.moves(position).into_iter().take(plan.lines);
            let lines: Vec<_> =
                moves.map(|(first, score)| race.line(position, first, score)).collect();
            let depth = lines[0].moves.len() as u32;
            let report = Report::new(lines, depth, 0);
            progress(&report);
            return report;
        }
        if let Some(depth) = plan.depth {
            let by_depth = 3_u64.saturating_pow(depth).saturating_mul(100);
            plan.expected_nodes = plan.expected_nodes.min(by_depth);
        }
        let cache_bytes = Caches::MOST_BYTES.min(self.hash_bytes / 2);
        self.caches.prepare(position.rules, plan.expected_nodes, cache_bytes);
        self.table.prepare(position.rules, plan.expected_nodes);
        root::search(game, &plan, &self.table, &self.caches, progress)
    }
}
