//! The start menu, and the screens that show what the library holds.

use serde::Serialize;
use starboard_catalog::GameKind;
use starboard_game::text::printable;
pub use starboard_library::{Group as TallyGroup, Logged, Tally};

use super::{Action, Board, Opponent, Standing};
use crate::GameKey;

/// The start menu.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Home {
    /// For each game, a position to stand for it, the action that starts it at once, and the level
    /// that it will be against.
    pub games: Vec<(Board, Action, Opponent)>,
    /// The latest unfinished game.
    pub latest: Option<Card>,
}

/// A game in a list.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Card {
    /// How to ask for it.
    pub key: GameKey,
    /// Its last position.
    pub board: Board,
    /// Its name, with whatever is unusual in its rules.
    pub title: String,
    /// Who played.
    pub pairing: String,
    /// Whose turn it is, or who won and how.
    pub standing: String,
    /// The result, as in PGN.
    pub result: String,
    /// When it was last played.
    pub date: String,
    /// The moves recorded.
    pub plies: usize,
    /// What picking it does.
    pub open: Action,
    /// Dropping it, if it is in the library.
    pub delete: Option<Action>,
}

impl Card {
    /// The number that its list of moves gives to the next one.
    pub fn round(&self) -> usize {
        self.board.game.round()
    }
}

/// Up to ten games, the latest first.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Page {
    /// The games.
    pub cards: Vec<Card>,
    /// Counted from 0.
    pub number: usize,
    /// Whether there is another page.
    pub(crate) has_older: bool,
}

/// The figures and the saved games.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stats {
    /// How the person is getting on, in each game.
    pub standings: Vec<Standing>,
    /// The person's side of games against engines.
    #[cfg_attr(test, ts(type = "Tally"))]
    pub overall: Tally,
    /// The tallies by game, by level and by player, and the assisted games, each under its heading.
    #[cfg_attr(test, ts(type = "Array<[string, Array<{ name: string } & Tally>]>"))]
    pub groups: Vec<(&'static str, Vec<TallyGroup>)>,
    /// What imported files claimed, a sentence each.
    pub imported: Vec<String>,
    /// The overall win percentage after each recent game.
    pub trend: Vec<f64>,
    /// The saved games.
    pub saved: Page,
    /// The games that have ended since the program began, saved or not, the latest first.
    pub this_run: Vec<Card>,
}

/// The tallies under their headings, with names for people to read.
pub fn headed(stats: &starboard_library::Stats) -> Vec<(&'static str, Vec<TallyGroup>)> {
    let named = |groups: &[TallyGroup], name: fn(&str) -> String| {
        groups
            .iter()
            .map(|group| TallyGroup { name: name(&group.name), tally: group.tally })
            .collect()
    };
    let assisted = TallyGroup { name: "Set-up, hints or undo".into(), tally: stats.assisted };
    vec![
        ("By game", named(&stats.by_game, |name| name.parse().map_or("?", GameKind::title).into())),
        ("By level", named(&stats.by_level, |name| format!("Level {}", printable(name)))),
        ("By player", named(&stats.by_player, printable)),
        ("Assisted", if stats.assisted.played > 0 { vec![assisted] } else { Vec::new() }),
    ]
}
