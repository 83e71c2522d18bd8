//! Which version of a bot is playing, so that a resumed match never pools two.
//!
//! A bot's files are those that its command names, and those that they name in turn. That follows
//! imports in any language, and passes over whatever else lies in the folder.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Entrant;
use crate::confine::access::is_shared_place;
use crate::entrant::{SCRIPTS, is_script};
use crate::scratch::{children, is_installed_packages};
use crate::words::path_of;

/// The largest file that is hashed. A larger one is identified by its size and its date.
const LARGEST_HASHED: u64 = 16 << 20;
/// The most entries of a folder that are looked through, breadth first.
const MOST_ENTRIES: usize = 10_000;
/// The extensions of compiled code and weights. Other files may be an unconfined bot's own output.
const CODE: [&str; 13] = [
    "cjs",
    "class",
    "so",
    "dll",
    "dylib",
    "wasm",
    "bin",
    "nnue",
    "npy",
    "npz",
    "onnx",
    "pt",
    "safetensors",
];
/// A package's own file, which is imported by its folder's name.
const PACKAGE_FILES: [&str; 3] = ["__init__", "__main__", "index"];

/// A bot's fingerprint. A match stores it, so its keys must stay readable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Version {
    /// A hash of how the bot is run, in which a file counts by its name and not by its place.
    settings: String,
    /// The hash of each of its files, by its path from the bot's home.
    files: BTreeMap<String, String>,
}

impl Version {
    pub(crate) fn of(entrant: &Entrant) -> Version {
        let place_free = |word: String| {
            let path = entrant.folder.join(&word);
            let is_file = is_script(&word) || word.contains(std::path::is_separator);
            match path.file_name() {
                _ if path.canonicalize().is_ok_and(|it| it == entrant.home()) => ".".into(),
                Some(name) if is_file => name.to_string_lossy().into(),
                _ => word,
            }
        };
        let words: Vec<String> = entrant.words().into_iter().map(place_free).collect();
        let Entrant { spec, options, pace, memory, notation, .. } = entrant;
        let kind = if words.is_empty() { spec } else { spec.split(':').next().unwrap_or_default() };
        let settings = serde_json::json!([kind, words, options, pace, memory, notation]);
        let home = entrant.home();
        let entry = |path: PathBuf| {
            let outside = Path::new(path.file_name().unwrap_or_default());
            (
                path.strip_prefix(&home).unwrap_or(outside).to_string_lossy().into(),
                hash_of_file(&path),
            )
        };
        let files = files(entrant, entrant.confinement.is_some()).into_iter().map(entry).collect();
        Version { settings: format!("{:x}", Sha256::digest(settings.to_string())), files }
    }

    /// Whether a bot that was `earlier` is no longer that. A file that has only appeared in a
    /// shared folder, as a late rival's may, is no change.
    pub(crate) fn differs_from(&self, earlier: &Version, entrant: &Entrant) -> bool {
        if entrant.is_submission() {
            return self != earlier;
        }
        let home = entrant.home();
        let has_changed = |(path, hash): (&String, &String)| match self.files.get(path) {
            Some(now) => now != hash,
            None => hash_of_file(&home.join(path)) != *hash,
        };
        self.settings != earlier.settings
            || earlier.files.is_empty() != self.files.is_empty()
            || earlier.files.iter().any(has_changed)
    }

    /// Those of its files that lie in `entrant`'s home just as this version had them.
    pub(crate) fn files_still_in(&self, entrant: &Entrant) -> Vec<PathBuf> {
        let home = entrant.home();
        let same =
            self.files.iter().filter(|(path, hash)| hash_of_file(&home.join(path)) == **hash);
        let found = same.filter_map(|(path, _)| home.join(path).canonicalize().ok());
        found.filter(|path| path.is_file() && path.starts_with(&home)).collect()
    }
}

/// What version 1 of a match's folder knew a bot by: its description, its program and its script.
pub(crate) fn first_fingerprint(entrant: &Entrant) -> String {
    let Entrant { spec, options, pace, memory, .. } = entrant;
    let mut hash = Sha256::new();
    hash.update(serde_json::json!([spec, options, pace, memory]).to_string());
    named_files(entrant).iter().for_each(|path| hash.update(identity(path)));
    format!("{:x}", hash.finalize())
}

/// The bytes that a file is known by. One that cannot be read has none.
fn identity(path: &Path) -> Vec<u8> {
    match path.metadata() {
        Ok(file) if file.len() > LARGEST_HASHED => {
            format!("{} {:?}", file.len(), file.modified().ok()).into()
        }
        Ok(file) if file.is_file() => std::fs::read(path).unwrap_or_default(),
        _ => Vec::new(),
    }
}

fn hash_of_file(path: &Path) -> String {
    format!("{:x}", Sha256::digest(identity(path)))
}

/// The program and the scripts in its command.
fn named_files(entrant: &Entrant) -> Vec<PathBuf> {
    let root = entrant.folder.canonicalize().unwrap_or_else(|_| entrant.folder.clone());
    let words = entrant.words().into_iter().enumerate();
    let named = words.filter(|(index, word)| *index == 0 || is_script(word));
    named.map(|(_, word)| path_of(&root, &word)).filter(|path| path.is_file()).collect()
}

/// A bot's scripts, compiled code and weights, and no link.
pub(crate) fn code_files(entrant: &Entrant) -> Vec<PathBuf> {
    let mut found = files(entrant, false);
    found.retain(|path| !path.is_symlink());
    found
        .iter()
        .filter_map(|path| path.canonicalize().ok())
        .filter(|path| path.starts_with(entrant.home()))
        .collect()
}

fn files(entrant: &Entrant, takes_data: bool) -> Vec<PathBuf> {
    if entrant.is_built_in() {
        return Vec::new();
    } else if entrant.is_submission() {
        let source = entrant.home();
        return if source.is_file() { vec![source] } else { listing(&source, &[]) };
    }
    let mut found = named_files(entrant);
    // The script's own folder, which may lie outside the one that it runs in.
    let of_script = entrant
        .script()
        .filter(|word| is_script(word))
        .and_then(|word| entrant.folder.join(word).parent()?.canonicalize().ok());
    let home = of_script.unwrap_or_else(|| entrant.home());
    let mut candidates = listing(&home, &entrant.closed_paths());
    candidates.retain(|path| (takes_data && !is_shared_place(&home)) || is_code(path));

    let mut names: HashSet<Vec<u8>> = identifiers(entrant.spec.as_bytes()).map(Vec::from).collect();
    let mut read = 0;
    loop {
        // A compiled program holds nearly every short word by chance, so only its spec is read.
        for path in found[read..].iter().filter(|path| is_read_for_names(path)) {
            names.extend(identifiers(&identity(path)).map(Vec::from));
        }
        read = found.len();
        let is_named =
            |path: &mut PathBuf| is_named(path.strip_prefix(&home).unwrap_or(path), &names);
        found.extend(candidates.extract_if(.., is_named));
        if found.len() == read {
            return found;
        }
    }
}

fn is_code(path: &Path) -> bool {
    let ending = starboard_files::extension(path);
    SCRIPTS.contains(&ending.as_str()) || CODE.contains(&ending.as_str())
}

fn is_read_for_names(path: &Path) -> bool {
    let ending = starboard_files::extension(path);
    let is_script_without_ending = ending.is_empty() && identity(path).starts_with(b"#!");
    ending != "jar"
        && (is_script(&path.to_string_lossy())
            || ["class", "cjs"].contains(&ending.as_str())
            || is_script_without_ending)
}

fn identifiers(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    text.split(move |byte| !is_part(byte)).filter(|word| !word.is_empty())
}

/// Whether each folder on the way to a file, and the file less its ending, is among `names`.
fn is_named(relative: &Path, names: &HashSet<Vec<u8>>) -> bool {
    let is_package =
        relative.file_stem().is_some_and(|stem| PACKAGE_FILES.iter().any(|it| stem == *it));
    let named = match relative.parent() {
        Some(folder) if is_package && folder != Path::new("") => folder.into(),
        _ => relative.with_extension(""),
    };
    let is_class = relative.extension().is_some_and(|ending| ending == "class");
    identifiers(named.as_os_str().as_encoded_bytes()).all(|word| {
        // In a class file, a name follows its length, which may itself be a letter or a digit.
        names.contains(word) || (is_class && names.iter().any(|name| name[1..] == *word))
    })
}

/// The regular files in a folder, less what is hidden, cached, installed or `closed`.
fn listing(folder: &Path, closed: &[PathBuf]) -> Vec<PathBuf> {
    let mut waiting = VecDeque::from(children(folder));
    let mut found = Vec::new();
    for _ in 0..MOST_ENTRIES {
        let Some(path) = waiting.pop_front() else { break };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Ok(kind) = path.symlink_metadata() else { continue };
        if name.starts_with('.') || name == "__pycache__" || closed.contains(&path) {
            continue;
        } else if kind.is_dir() && !is_installed_packages(&path) {
            waiting.extend(children(&path));
        } else if kind.is_file() {
            found.push(path);
        }
    }
    found
}
