//! How well the built-in engine plays in a seat that has been filled.

use serde::{Deserialize, Serialize};
use starboard_catalog::PlayerKind;
use starboard_game::Level;

/// A level or full strength. In JSON it is the level's number, or `"full"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", expecting = "a level is a number from 1 to 8, or \"full\"")]
pub enum Strength {
    /// The engine with no handicap.
    Full,
    /// One of the levels.
    #[serde(untagged)]
    Level(Level),
}

impl Strength {
    /// Every strength, the weakest first.
    pub fn all() -> impl Iterator<Item = Strength> {
        (1..).map_while(Level::new).map(Strength::Level).chain([Strength::Full])
    }

    /// The player that a record names for it.
    pub fn kind(self) -> PlayerKind {
        match self {
            Strength::Full => PlayerKind::FullStrength,
            Strength::Level(level) => PlayerKind::Level(level),
        }
    }
}
