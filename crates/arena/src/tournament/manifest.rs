//! `match.json`: a match's flags and its bots.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use starboard_files::display_path;
use starboard_game::text::printable;

use super::Settings;
use crate::version::{Version, first_fingerprint};
use crate::{Entrant, Error};

pub(super) const MANIFEST: &str = "match.json";
const VERSION: u32 = 3;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Manifest {
    version: u32,
    pub(super) settings: Settings,
    pub(super) bots: Vec<ManifestEntry>,
    /// The SHA-256 of the standings and the report as they were written, which shows a later change.
    #[serde(default)]
    pub(super) published: BTreeMap<String, String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ManifestEntry {
    #[serde(flatten)]
    pub(super) entrant: Entrant,
    /// The version of the bot that played its games.
    pub(super) code: Option<Version>,
    /// What version 1 of the manifest had in place of `code`. It stays until the bot plays again.
    #[serde(skip_serializing_if = "Option::is_none")]
    fingerprint: Option<String>,
    /// Whether it answered the greeting.
    pub(super) started: bool,
}

impl ManifestEntry {
    pub(super) fn new(entrant: Entrant, started: bool) -> ManifestEntry {
        ManifestEntry { code: Some(Version::of(&entrant)), fingerprint: None, entrant, started }
    }

    /// The same bot, which is now described as `entrant`.
    pub(super) fn moved_to(&self, entrant: Entrant) -> ManifestEntry {
        ManifestEntry { entrant, ..self.clone() }
    }

    /// Whether `now` is another bot than the one that played.
    pub(super) fn differs_from(&self, now: &Entrant) -> bool {
        match &self.code {
            Some(earlier) => Version::of(now).differs_from(earlier, now),
            None => self.fingerprint != Some(first_fingerprint(now)),
        }
    }
}

impl Manifest {
    pub(super) fn new(settings: Settings, bots: Vec<ManifestEntry>) -> Manifest {
        Manifest { version: VERSION, settings, bots, published: BTreeMap::new() }
    }

    /// The manifest in `folder`, if it has one.
    pub(super) fn read(folder: &Path) -> Result<Option<Manifest>, Error> {
        let path = folder.join(MANIFEST);
        if !path.is_file() {
            return Ok(None);
        }
        let name = display_path(&path);
        let damaged = |fault: serde_json::Error| {
            let fault = printable(&fault.to_string());
            Error::Input(format!("{name} is damaged, or is not Starboard's: {fault}"))
        };
        let text = std::fs::read(&path)
            .map_err(|cause| starboard_files::Error::Read { name: name.clone(), cause })?;
        let manifest: serde_json::Value = serde_json::from_slice(&text).map_err(damaged)?;
        if manifest["version"].as_u64().is_some_and(|version| version > VERSION.into()) {
            return Err(Error::Input(format!("{name} is from a newer Starboard")));
        }
        let mut manifest: Manifest = serde_json::from_value(manifest).map_err(damaged)?;
        if manifest.version < 3 && manifest.settings.players == Some(4) {
            manifest.settings.fixed_order = Some(true);
        }
        Ok(Some(manifest))
    }
}
