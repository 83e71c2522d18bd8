use std::fmt;
use std::str::FromStr;

use starboard_game::Level;
use starboard_game::internal::{printable, quoted};

/// Who sits in a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Who {
    /// A person, who may have given a name.
    Human(Option<String>),
    /// The built-in opponent.
    Level(Level),
    /// Any other program, by name.
    Program(String),
}

impl Who {
    /// The opponent that a person meets without asking for another.
    pub const USUAL_LEVEL: Level = Level::new(4).unwrap();

    /// Whether this is a person.
    pub fn is_human(&self) -> bool {
        matches!(self, Who::Human(_))
    }

    /// The name for a record, as it was given.
    pub fn name(&self) -> Option<String> {
        match self {
            Who::Human(name) => name.clone(),
            Who::Level(level) => Some(format!("Level {level}")),
            Who::Program(name) => Some(name.clone()),
        }
    }

    /// The name for a screen, beside the seat's `colour`.
    pub fn label(&self, colour: &str) -> String {
        self.name().map_or(colour.into(), |name| format!("{colour} ({})", printable(&name)))
    }

    /// Whoever a record means by `name`, given its word on whether that is a program.
    pub(crate) fn named(name: Option<&str>, is_program: Option<bool>) -> Who {
        let level = name.and_then(|name| name.strip_prefix("Level ")?.parse().ok());
        match (level, is_program) {
            (Some(level), None | Some(true)) => Who::Level(level),
            (_, Some(true)) => Who::Program(name.unwrap_or("Computer").into()),
            _ => Who::Human(name.map(String::from)),
        }
    }
}

/// The library stores this form, so it must stay readable.
impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Who::Human(None) => f.write_str("human"),
            Who::Human(Some(name)) => write!(f, "human:{name}"),
            Who::Level(level) => write!(f, "level:{level}"),
            Who::Program(name) => write!(f, "program:{name}"),
        }
    }
}

impl FromStr for Who {
    type Err = String;

    fn from_str(text: &str) -> Result<Who, String> {
        let (kind, detail) = text.split_once(':').unwrap_or((text, ""));
        match (kind.to_ascii_lowercase().as_str(), detail) {
            ("human", name) if name.trim().is_empty() => Ok(Who::Human(None)),
            ("human", name) => Ok(Who::Human(Some(name.into()))),
            ("level", number) => number.trim().parse().map(Who::Level).map_err(|e| e.to_string()),
            ("program", name) => Ok(Who::Program(name.into())),
            _ => Err(format!(
                "{} is not a player; give human, human:NAME, or level:1 to level:8",
                quoted(text)
            )),
        }
    }
}
