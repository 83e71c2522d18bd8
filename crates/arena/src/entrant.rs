//! A bot's description: what to run, where, and within what limits.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use starboard_catalog::{PlayerKind, TimeControl};
use starboard_game::Level;
use starboard_game::text::quoted;

use crate::confine::Grants;
use crate::scratch::Scratch;
use crate::{Forfeit, Function};

const KINDS: [&str; 5] = ["level:", "ugi:", "qtp:", "once:", "kaggle:"];
/// The spec of a bot whose folder or zip says how to run it.
pub(crate) const SUBMISSION: &str = "submission";
/// An argument with one of these endings is the bot itself, and the program only runs it.
pub(crate) const SCRIPTS: [&str; 10] =
    ["py", "js", "mjs", "ts", "sh", "jar", "java", "rb", "pl", "lua"];
pub(crate) const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// One bot. Matches and unfinished games store it, so its keys must stay readable.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    /// Its name, as it was given.
    pub name: String,
    /// `level:N`, a protocol and a command, or [`SUBMISSION`].
    pub(crate) spec: String,
    /// Where it runs. For a submission it may be a zip or a single file.
    pub(crate) folder: PathBuf,
    /// Its UGI options.
    pub(crate) options: BTreeMap<String, String>,
    /// Its own search limits, which override the match's.
    pub(crate) pace: SearchLimits,
    /// Its own limit on memory, in MiB.
    pub(crate) memory: Option<u64>,
    /// How Connect Four's columns are sent to it under UGI, if that has been said.
    #[serde(default)]
    pub notation: Option<Notation>,
    /// What it is granted if it is confined. The user's own bot is not.
    #[serde(default)]
    pub(crate) confinement: Option<Grants>,
    #[serde(skip)]
    pub(crate) local: Local,
}

/// A bot's state in this run alone. It is not serialised, so no file can set it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Local {
    /// Whether the name was made up from the spec, and so may be changed.
    pub(crate) is_unnamed: bool,
    /// Whether `--trust` has lifted its confinement.
    pub(crate) is_trusted: bool,
    /// Every bot's folder, the match's and the library's. It may read only those that hold its own.
    pub(crate) closed: Arc<[PathBuf]>,
    /// The only files of its folder that it may read, where the rest cannot be shown to be its own.
    pub(crate) only_files: Option<Vec<PathBuf>>,
    /// Why it will not start, once that is known and trying again would take long.
    pub(crate) absence: Option<Forfeit>,
    /// The temporary folders in which a submission was unpacked and built.
    pub(crate) installation: Vec<Arc<Scratch>>,
    /// What chooses its moves, if it is no program.
    pub(crate) function: Option<Function>,
}

/// How Connect Four's columns are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Notation {
    /// From 1.
    Digits,
    /// From `a`.
    Letters,
}

impl FromStr for Notation {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Notation, &'static str> {
        match text.trim().to_ascii_lowercase().as_str() {
            "digits" => Ok(Notation::Digits),
            "letters" => Ok(Notation::Letters),
            _ => Err("the notation is digits or letters"),
        }
    }
}

impl TryFrom<String> for Notation {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Notation, &'static str> {
        text.parse()
    }
}

/// How long a bot may think.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchLimits {
    /// Milliseconds a move.
    pub movetime: Option<u64>,
    /// Seconds plus seconds a move.
    pub tc: Option<String>,
    /// Positions a move.
    pub nodes: Option<u64>,
    /// Plies ahead.
    pub depth: Option<u32>,
}

impl SearchLimits {
    pub(crate) fn control(&self) -> Result<Option<TimeControl>, starboard_catalog::Error> {
        self.tc.as_deref().map(TimeControl::from_seconds).transpose()
    }

    pub(crate) fn is_set(&self) -> bool {
        *self != SearchLimits::default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A level, or the same engine at full strength.
    BuiltIn(Option<Level>),
    /// A protocol and a command, which is never empty.
    Program(Protocol, Vec<String>),
    Submission,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Ugi,
    Qtp,
    Once,
    /// A Python file with a Kaggle agent, which a host of ours makes speak UGI.
    Kaggle,
}

impl Protocol {
    const ALL: [Protocol; 4] = [Protocol::Ugi, Protocol::Qtp, Protocol::Once, Protocol::Kaggle];

    pub(crate) fn name(self) -> &'static str {
        ["ugi", "qtp", "once", "kaggle"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Protocol> {
        Protocol::ALL.into_iter().find(|protocol| protocol.name().eq_ignore_ascii_case(name))
    }
}

fn kind_of(spec: &str) -> Result<Kind, String> {
    let (kind, rest) = spec.split_once(':').unwrap_or_default();
    if kind.eq_ignore_ascii_case("level") {
        return spec.parse().map(|who: PlayerKind| Kind::BuiltIn(who.level()));
    }
    let protocol = Protocol::named(kind).ok_or_else(|| {
        format!(
            "{} is not a bot; give level:N, level:full, ugi:COMMAND, qtp:COMMAND, once:COMMAND or kaggle:FILE",
            quoted(spec)
        )
    })?;
    match crate::words::split(rest) {
        Some(words) if words.is_empty() => Err(format!("{kind}: needs a command after it")),
        Some(words) if protocol == Protocol::Kaggle && words.len() == 1 => {
            Ok(Kind::Program(protocol, [vec![PYTHON.into()], words].concat()))
        }
        Some(words) => Ok(Kind::Program(protocol, words)),
        None => Err(format!("the command {} has a quote that is never closed", quoted(rest))),
    }
}

fn built_in_name(level: Option<Level>) -> String {
    level.map_or(PlayerKind::FullStrength, PlayerKind::Level).name().unwrap_or_default()
}

pub(crate) fn is_script(word: &str) -> bool {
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
            Kind::BuiltIn(level) => built_in_name(level),
            Kind::Submission => SUBMISSION.into(),
            Kind::Program(_, words) => {
                let file =
                    Path::new(words.iter().find(|word| is_script(word)).unwrap_or(&words[0]));
                file.file_stem().map_or("bot".into(), |stem| stem.to_string_lossy().into())
            }
        };
        let folder = std::env::current_dir().unwrap_or_default();
        let mut entrant = Entrant::new(if name.is_empty() { &made_up } else { name }, spec, folder);
        entrant.local.is_unnamed = name.is_empty();
        Ok(entrant)
    }
}

impl Entrant {
    pub(crate) fn new(name: &str, spec: &str, folder: PathBuf) -> Entrant {
        Entrant {
            name: name.into(),
            spec: spec.into(),
            folder,
            options: BTreeMap::new(),
            pace: SearchLimits::default(),
            memory: None,
            notation: None,
            confinement: None,
            local: Local::default(),
        }
    }

    pub(crate) fn kind(&self) -> Result<Kind, String> {
        if self.is_submission() { Ok(Kind::Submission) } else { kind_of(&self.spec) }
    }

    /// Has it run in `folder`.
    pub fn run_in(&mut self, folder: &Path) {
        self.folder = folder.into();
    }

    pub(crate) fn is_submission(&self) -> bool {
        self.spec == SUBMISSION
    }

    pub(crate) fn speaks(&self, protocol: Protocol) -> bool {
        matches!(self.kind(), Ok(Kind::Program(own, _)) if own == protocol)
    }

    /// Whether it is a Kaggle agent, under our own host or the Python package's.
    pub(crate) fn is_kaggle(&self) -> bool {
        self.speaks(Protocol::Kaggle)
            || self.words().windows(2).any(|pair| pair == ["-m", "starboard.bots"])
    }

    /// Its level, if it is one.
    pub fn level(&self) -> Option<Level> {
        if let Ok(Kind::BuiltIn(level)) = self.kind() { level } else { None }
    }

    /// Whether it is a level or full strength, and so runs no program.
    pub fn is_built_in(&self) -> bool {
        matches!(self.kind(), Ok(Kind::BuiltIn(_)))
    }

    /// What it is called when it is given no name, if it is built in.
    pub(crate) fn built_in_name(&self) -> Option<String> {
        self.is_built_in().then(|| built_in_name(self.level()))
    }

    /// Lifts its confinement, for this run.
    pub fn trust(&mut self) {
        self.local.is_trusted = true;
    }

    pub(crate) fn is_confined(&self) -> bool {
        self.confinement.is_some() && !self.local.is_trusted && !self.is_built_in()
    }

    /// Its program and arguments, if it has a command.
    pub(crate) fn words(&self) -> Vec<String> {
        if let Ok(Kind::Program(_, words)) = self.kind() { words } else { Vec::new() }
    }

    /// The word of its command that is the bot itself: a script, or else a program given by path.
    pub(crate) fn script(&self) -> Option<String> {
        let words = self.words();
        let program = words.first().filter(|word| word.contains(std::path::is_separator));
        words.iter().find(|word| is_script(word)).or(program).cloned()
    }

    /// Its folder, or the part of that which holds its code. Bots in one roster often share a
    /// folder, and have a part each.
    pub(crate) fn home(&self) -> PathBuf {
        let root = self.folder.canonicalize().unwrap_or_else(|_| self.folder.clone());
        let of_script = self.script().and_then(|word| Some(root.join(word).parent()?.into()));
        // A class path, as in `java -cp ada Bot`.
        let named = self.words().into_iter().skip(1).map(|word| root.join(word));
        let folders = of_script.into_iter().chain(named).filter_map(|it| it.canonicalize().ok());
        let mut inside = folders.filter(|it| it.is_dir() && it.starts_with(&root));
        inside.find(|it| !it.ends_with("bin")).unwrap_or(root)
    }

    /// What it must not read, even inside its own folder.
    pub(crate) fn closed_paths(&self) -> Vec<PathBuf> {
        let home = self.home();
        self.local.closed.iter().filter(|path| !home.starts_with(path)).cloned().collect()
    }

    /// Closes each bot's folder to the others, and the `private` paths to all.
    pub fn separate(entrants: &mut [Entrant], private: &[&Path]) {
        let programs = entrants.iter().filter(|bot| !bot.is_built_in());
        let folders = programs.flat_map(|bot| [bot.folder.clone(), bot.home()]);
        let all = folders.chain(private.iter().map(PathBuf::from)).chain([std::env::temp_dir()]);
        let mut closed: Vec<_> = all.filter_map(|path| path.canonicalize().ok()).collect();
        closed.sort();
        closed.dedup();
        let closed: Arc<[PathBuf]> = closed.into();
        entrants.iter_mut().for_each(|bot| bot.local.closed = closed.clone());
    }

    /// Numbers the made-up names that clash, and refuses given ones that do.
    pub fn tell_apart(entrants: &mut [Entrant]) -> Result<(), String> {
        for index in 0..entrants.len() {
            let is_taken = |name: &str| {
                let mut others = entrants
                    .iter()
                    .enumerate()
                    .filter(|&(at, other)| at < index || (at > index && !other.local.is_unnamed));
                others.any(|(_, other)| other.name == name)
            };
            let Entrant { name, local: Local { is_unnamed, .. }, .. } = &entrants[index];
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
