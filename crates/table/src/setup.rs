use std::str::FromStr;

use starboard_catalog::{AnyPosition, Options};
use starboard_game::internal::{printable, quoted};
use starboard_game::{History, Level};

/// Who sits in a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Who {
    /// A person, who may have given a name.
    Human(Option<String>),
    /// The built-in opponent.
    Level(Level),
}

impl Who {
    /// The opponent that a person meets without asking for another.
    pub const USUAL_LEVEL: Level = Level::new(4).unwrap();

    pub(crate) fn is_human(&self) -> bool {
        matches!(self, Who::Human(_))
    }

    /// The name for a record, as it was given.
    pub(crate) fn name(&self) -> Option<String> {
        match self {
            Who::Human(name) => name.clone(),
            Who::Level(level) => Some(format!("Level {level}")),
        }
    }

    /// The name for a screen, beside the seat's `colour`.
    pub(crate) fn label(&self, colour: &str) -> String {
        self.name().map_or(colour.into(), |name| format!("{colour} ({})", printable(&name)))
    }
}

impl FromStr for Who {
    type Err = String;

    fn from_str(text: &str) -> Result<Who, String> {
        let (kind, detail) = text.split_once(':').unwrap_or((text, ""));
        match (kind.to_ascii_lowercase().as_str(), detail.trim()) {
            ("human", "") => Ok(Who::Human(None)),
            ("human", name) => Ok(Who::Human(Some(name.into()))),
            ("level", number) => number.parse().map(Who::Level).map_err(|error| error.to_string()),
            _ => Err(format!(
                "{} is not a player; give human, human:NAME, or level:1 to level:8",
                quoted(text)
            )),
        }
    }
}

/// Everything that a new game needs.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The game so far.
    pub game: History<AnyPosition>,
    /// Who is in each seat. An open seat 1 is a person's, and so is the first open seat if no
    /// person is seated. Any other goes to the usual level.
    pub seats: [Option<Who>; 4],
    /// The seed of the engines' play.
    pub seed: u64,
    /// The rules that files are assumed to have, and the notation.
    pub options: Options,
}
