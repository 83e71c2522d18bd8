//! A file of bots.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use starboard_files::display_path;
use starboard_game::internal::{printable, quoted};

use crate::{Entrant, Error, Pace};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Roster {
    #[serde(default, alias = "bots", alias = "engine", alias = "engines")]
    bot: Vec<Listed>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Listed {
    name: Option<String>,
    spec: String,
    #[serde(alias = "dir")]
    folder: Option<PathBuf>,
    #[serde(default)]
    options: BTreeMap<String, toml::Value>,
    movetime: Option<u64>,
    #[serde(alias = "time")]
    tc: Option<toml::Value>,
    nodes: Option<u64>,
    depth: Option<u32>,
    memory: Option<u64>,
}

/// The bots in a TOML file. Their folders are found from the file's own.
pub fn read_roster(path: &Path) -> Result<Vec<Entrant>, Error> {
    let (text, name) = (starboard_files::read_text(path)?, display_path(path));
    let roster: Roster = toml::from_str(&text).map_err(|fault| {
        let line = 1 + text
            .bytes()
            .take(fault.span().map_or(0, |span| span.start))
            .filter(|&b| b == b'\n')
            .count();
        Error::Input(format!("{name}: line {line}: {}", printable(fault.message())))
    })?;
    if roster.bot.is_empty() {
        return Err(Error::Input(format!("{name} lists no bot; each begins with [[bot]]")));
    }
    let home = std::path::absolute(path)
        .ok()
        .and_then(|path| path.parent().map(PathBuf::from))
        .unwrap_or_default();
    let entrant = |(number, listed)| {
        entrant(listed, &home)
            .map_err(|fault| Error::Input(format!("{name}: bot {number}: {fault}")))
    };
    (1..).zip(roster.bot).map(entrant).collect()
}

fn entrant(listed: Listed, home: &Path) -> Result<Entrant, String> {
    let plain = |value: toml::Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let Listed { name, spec, folder, options, movetime, tc, nodes, depth, memory } = listed;
    let mut entrant: Entrant = spec.parse()?;
    if let Some(name) = name.filter(|name| !name.trim().is_empty()) {
        (entrant.name, entrant.is_unnamed) = (name, false);
    }
    entrant.folder = folder.map_or(home.into(), |folder| home.join(folder));
    entrant.options = options.into_iter().map(|(name, value)| (name, plain(value))).collect();
    (entrant.pace, entrant.memory) = (Pace { movetime, tc: tc.map(plain), nodes, depth }, memory);
    entrant.pace.control().map_err(|fault| fault.to_string())?;
    match entrant
        .options
        .iter()
        .find(|(name, value)| format!("{name}{value}").contains(char::is_control))
    {
        Some((name, _)) => Err(format!("the option {} has a control character", quoted(name))),
        None => Ok(entrant),
    }
}
