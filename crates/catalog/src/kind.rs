use std::fmt;
use std::str::FromStr;

use starboard_game::internal::quoted;

use crate::{Error, Options};

/// One of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameKind {
    /// Connect Four and its variants.
    Connect4,
    /// Quoridor, for two or four.
    Quoridor,
}

impl GameKind {
    /// Every game.
    pub const ALL: [GameKind; 2] = [GameKind::Connect4, GameKind::Quoridor];

    /// Its name on the command line and in files.
    pub const fn name(self) -> &'static str {
        match self {
            GameKind::Connect4 => "connect4",
            GameKind::Quoridor => "quoridor",
        }
    }

    /// Its name for people.
    pub const fn title(self) -> &'static str {
        match self {
            GameKind::Connect4 => "Connect Four",
            GameKind::Quoridor => "Quoridor",
        }
    }

    /// The ways to play it that a menu offers, within what `given` has settled.
    pub fn rule_sets(self, given: &Options) -> Vec<Options> {
        match self {
            GameKind::Connect4 if given.variant.is_none() => ["classic", "popout", "powerup"]
                .map(|variant| Options { variant: Some(variant.into()), ..given.clone() })
                .into(),
            GameKind::Quoridor if given.players.is_none() => {
                [2, 4].map(|players| Options { players: Some(players), ..given.clone() }).into()
            }
            _ => vec![given.clone()],
        }
    }
}

impl FromStr for GameKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<GameKind, Error> {
        match text.to_ascii_lowercase().replace([' ', '-', '_'], "").as_str() {
            "connect4" | "connectfour" | "c4" => Ok(GameKind::Connect4),
            "quoridor" => Ok(GameKind::Quoridor),
            _ => {
                let names = GameKind::ALL.map(GameKind::name).join(" or ");
                Err(Error::new(format!("{} is not a game; choose {names}", quoted(text))))
            }
        }
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
