use starboard_catalog::{AnyEngine, AnyMove, AnyPosition, GameKind};
use starboard_game::{Engine, History, Level, Limits, Stop};

/// A level's node budget fills no more than this, and four seats may each have a table.
const LEVEL_HASH_MIB: usize = 32;

/// Whoever plays a seat that is not a person's.
pub struct Player {
    engine: AnyEngine,
}

impl Player {
    /// The built-in opponent for `game` at `level`.
    pub fn level(game: GameKind, level: Level) -> Player {
        Player { engine: AnyEngine::new(game, Some(level), LEVEL_HASH_MIB) }
    }

    /// Forgets the last game. The same seed gives the same play.
    pub fn new_game(&mut self, seed: u64) {
        self.engine.new_game(seed);
    }

    /// Its move in the current position, or `None` if the game is over.
    pub fn choose(
        &mut self,
        game: &History<AnyPosition>,
        limits: &Limits,
        stop: &Stop,
    ) -> Option<AnyMove> {
        self.engine.go(game, limits, stop, &mut |_| {}).best()
    }
}
