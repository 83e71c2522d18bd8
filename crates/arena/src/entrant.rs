//! A bot as it is described: what to run, where, and at what pace.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use starboard_catalog::TimeControl;
use starboard_game::Level;
use starboard_game::internal::quoted;

const KINDS: [&str; 4] = ["level:", "ugi:", "qtp:", "once:"];
/// An argument with one of these endings is the bot itself, and the program only runs it.
const SCRIPTS: [&str; 10] = ["py", "js", "mjs", "ts", "sh", "jar", "java", "rb", "pl", "lua"];
/// A larger program is known by its size and its date.
const LARGEST_HASHED: u64 = 16 << 20;

/// One bot. Matches and unfinished games store it, so its keys must stay readable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// Its name, as it was given.
    pub name: String,
    /// `level:N`, or a protocol and a command.
    pub(crate) spec: String,
    /// Where it runs.
    pub(crate) folder: PathBuf,
    /// Its UGI options.
    pub(crate) options: BTreeMap<String, String>,
    /// Its own time, in place of the match's.
    pub(crate) pace: Pace,
    /// Its own limit on memory, in MiB.
    pub(crate) memory: Option<u64>,
    /// Whether the name was made up from the spec, and so may be changed.
    #[serde(skip)]
    pub(crate) is_unnamed: bool,
}

/// How long a bot may think.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pace {
    /// Milliseconds a move.
    pub movetime: Option<u64>,
    /// Seconds plus seconds a move.
    pub tc: Option<String>,
    /// Positions a move.
    pub nodes: Option<u64>,
    /// Plies ahead.
    pub depth: Option<u32>,
}

impl Pace {
    pub(crate) fn control(&self) -> Result<Option<TimeControl>, starboard_catalog::Error> {
        self.tc.as_deref().map(TimeControl::from_seconds).transpose()
    }

    pub(crate) fn is_set(&self) -> bool {
        *self != Pace::default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Level(Level),
    /// The command is never empty.
    Program(Protocol, Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Ugi,
    Qtp,
    Once,
}

fn kind_of(spec: &str) -> Result<Kind, String> {
    let (kind, rest) = spec.split_once(':').unwrap_or_default();
    let protocol = match kind.to_ascii_lowercase().as_str() {
        "level" => return rest.trim().parse().map(Kind::Level).map_err(|error| error.to_string()),
        "ugi" => Protocol::Ugi,
        "qtp" => Protocol::Qtp,
        "once" => Protocol::Once,
        _ => {
            return Err(format!(
                "{} is not a bot; give level:N, ugi:COMMAND, qtp:COMMAND or once:COMMAND",
                quoted(spec)
            ));
        }
    };
    // On Windows a backslash parts folders, and escapes nothing.
    match shell_words::split(&if cfg!(windows) { rest.replace('\\', "/") } else { rest.into() }) {
        Ok(words) if words.is_empty() => Err(format!("{kind}: needs a command after it")),
        Ok(words) => Ok(Kind::Program(protocol, words)),
        Err(_) => Err(format!("the command {} has a quote that is never closed", quoted(rest))),
    }
}

fn is_script(word: &str) -> bool {
    Path::new(word).extension().is_some_and(|ending| SCRIPTS.iter().any(|script| ending == *script))
}

/// `[NAME=]SPEC`, to be run in the current folder.
impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Entrant, String> {
        let is_spec = |text: &str| {
            KINDS
                .iter()
                .any(|kind| text.get(..kind.len()).is_some_and(|it| it.eq_ignore_ascii_case(kind)))
        };
        let split = text
            .match_indices('=')
            .map(|(at, _)| at)
            .find(|&at| !is_spec(text) && is_spec(&text[at + 1..]));
        let (name, spec) = split.map_or(("", text), |at| (text[..at].trim(), &text[at + 1..]));
        let made_up = match kind_of(spec)? {
            Kind::Level(level) => format!("Level {level}"),
            Kind::Program(_, words) => {
                let file =
                    Path::new(words.iter().find(|word| is_script(word)).unwrap_or(&words[0]));
                file.file_stem().map_or("bot".into(), |stem| stem.to_string_lossy().into())
            }
        };
        Ok(Entrant {
            name: if name.is_empty() { made_up } else { name.into() },
            spec: spec.into(),
            folder: std::env::current_dir().unwrap_or_default(),
            options: BTreeMap::new(),
            pace: Pace::default(),
            memory: None,
            is_unnamed: name.is_empty(),
        })
    }
}

impl Entrant {
    pub(crate) fn kind(&self) -> Result<Kind, String> {
        kind_of(&self.spec)
    }

    pub(crate) fn speaks(&self, protocol: Protocol) -> bool {
        matches!(self.kind(), Ok(Kind::Program(own, _)) if own == protocol)
    }

    /// Its level, if it is the built-in opponent.
    pub fn level(&self) -> Option<Level> {
        if let Ok(Kind::Level(level)) = self.kind() { Some(level) } else { None }
    }

    /// It changes when the bot's description, its program or its script does.
    pub(crate) fn fingerprint(&self) -> String {
        let mut hash = Sha256::new();
        hash.update(
            serde_json::json!([self.spec, self.options, self.pace, self.memory]).to_string(),
        );
        if let Ok(Kind::Program(_, words)) = self.kind() {
            let files =
                words.iter().enumerate().filter(|&(index, word)| index == 0 || is_script(word));
            for path in files.map(|(_, word)| self.folder.join(word)).filter(|path| path.is_file())
            {
                match path.metadata() {
                    Ok(file) if file.len() > LARGEST_HASHED => {
                        hash.update(format!("{} {:?}", file.len(), file.modified().ok()))
                    }
                    // One that cannot be read will not start either.
                    _ => hash.update(std::fs::read(path).unwrap_or_default()),
                }
            }
        }
        format!("{:x}", hash.finalize())
    }

    /// Numbers the made-up names that clash, and refuses given ones that do.
    pub fn tell_apart(entrants: &mut [Entrant]) -> Result<(), String> {
        for index in 0..entrants.len() {
            let is_taken = |name: &str| {
                let mut others = entrants
                    .iter()
                    .enumerate()
                    .filter(|&(at, other)| at < index || (at > index && !other.is_unnamed));
                others.any(|(_, other)| other.name == name)
            };
            let Entrant { name, is_unnamed, .. } = &entrants[index];
            if is_taken(name) && !is_unnamed {
                return Err(format!("two bots are called {}", quoted(name)));
            } else if is_taken(name) {
                let free = (2..=usize::MAX)
                    .map(|number| format!("{name} ({number})"))
                    .find(|name| !is_taken(name));
                entrants[index].name = free.unwrap_or_default();
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spec_gives_a_name_and_a_command() {
        let names = ["level:3", "a=b:c=ugi:x", "ugi:python3 bots/ada.py --x=level:1", "ONCE:./go"];
        assert_eq!(
            names.map(|spec| spec.parse::<Entrant>().unwrap().name),
            ["Level 3", "a=b:c", "ada", "go"]
        );
        let words = ["my bot", "$HOME", ";", "rm"].map(String::from).into();
        assert_eq!(kind_of("qtp:'my bot' $HOME ; rm"), Ok(Kind::Program(Protocol::Qtp, words)));
        assert!(
            ["", "level:9", "ugi:", "ugi:'x", "x=y", "uci:x"]
                .iter()
                .all(|bad| bad.parse::<Entrant>().is_err())
        );
    }
}
