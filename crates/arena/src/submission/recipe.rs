//! How a submission is built and run: from its `bot.toml`, and otherwise from its entry file.

use std::collections::BTreeMap;
use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use starboard_files::extension;
use starboard_game::text::quoted;

use crate::Notation;
use crate::entrant::{PYTHON, Protocol};
use crate::roster::{parse_toml, ugi_options};
use crate::scratch::{children, is_program, is_regular_file};
use crate::words::quote;

/// An entry file's usual names, less the ending, the likeliest first.
const ENTRY_NAMES: [&str; 6] = ["bot", "main", "agent", "submission", "run", "index"];
/// Where a virtual environment has its Python.
const VENV_PYTHON: &str = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    Python,
    /// It is run by this program, with any arguments that go before the file.
    Interpreted(&'static str),
    Shell,
    Java,
    /// It is built by this compiler.
    Compiled(&'static str),
}

/// The known languages, each with its name in `bot.toml` and its file extensions.
const LANGUAGES: [(&str, &[&str], Language); 10] = [
    ("python", &["py"], Language::Python),
    ("node", &["js", "mjs", "cjs"], Language::Interpreted("node")),
    ("java", &["java"], Language::Java),
    ("jar", &["jar"], Language::Interpreted("java -jar")),
    ("c++", &["cpp", "cc", "cxx"], Language::Compiled("c++")),
    ("c", &["c"], Language::Compiled("cc")),
    ("ruby", &["rb"], Language::Interpreted("ruby")),
    ("perl", &["pl"], Language::Interpreted("perl")),
    ("lua", &["lua"], Language::Interpreted("lua")),
    ("shell", &["sh"], Language::Shell),
];

/// `bot.toml`. It says how to run the bot, and can grant it nothing.
#[derive(Default, Deserialize)]
struct Manifest {
    language: Option<String>,
    entry: Option<String>,
    build: Option<String>,
    #[serde(alias = "command")]
    run: Option<String>,
    protocol: Option<String>,
    /// The protocol and the command in one, as a roster has them.
    spec: Option<String>,
    notation: Option<Notation>,
    #[serde(default)]
    options: BTreeMap<String, toml::Value>,
    #[serde(flatten)]
    others: BTreeMap<String, toml::Value>,
}

pub(super) struct Recipe {
    /// The shell command that builds it, if any.
    pub(super) build: Option<String>,
    pub(super) run: String,
    pub(super) protocol: Option<Protocol>,
    /// The source file that it starts in, if that is known.
    pub(super) entry: Option<PathBuf>,
    pub(super) notation: Option<Notation>,
    pub(super) options: BTreeMap<String, String>,
    /// Warnings for its author, safe to print.
    pub(super) notes: Vec<String>,
}

impl Recipe {
    /// Works out the recipe for the bot in `folder`. An error is a clause about the bot.
    pub(super) fn of(folder: &Path) -> Result<Recipe, String> {
        let mut manifest =
            read_manifest(folder).map_err(|fault| format!("its bot.toml: {fault}"))?;
        if let Some((protocol, run)) = manifest.spec.as_ref().and_then(|it| it.split_once(':')) {
            manifest.protocol = Some(protocol.into());
            manifest.run = Some(run.into());
        }
        let ignored =
            |key: &String| format!("bot.toml cannot set {}, so that is ignored", quoted(key));
        let mut recipe = Recipe {
            build: manifest.build.clone(),
            run: manifest.run.clone().unwrap_or_default(),
            protocol: manifest.protocol.as_deref().map(read_protocol).transpose()?,
            entry: None,
            notation: manifest.notation,
            options: ugi_options(std::mem::take(&mut manifest.options))?,
            notes: manifest.others.keys().map(ignored).collect(),
        };
        if manifest.run.is_none() {
            let entry = find_entry(folder, &manifest)?;
            let (build, run) = commands(folder, &entry, &manifest)?;
            recipe.build = recipe.build.or(build);
            recipe.run = run;
            recipe.entry = Some(entry);
        }
        Ok(recipe)
    }
}

fn read_manifest(folder: &Path) -> Result<Manifest, String> {
    let path = folder.join("bot.toml");
    // A link is not followed, since a message may quote the file to the bot's author.
    if !is_regular_file(&path) {
        return Ok(Manifest::default());
    }
    parse_toml(&starboard_files::read_text(&path).map_err(|fault| fault.to_string())?)
}

fn read_protocol(name: &str) -> Result<Protocol, String> {
    Protocol::named(name.trim()).ok_or_else(|| {
        format!(
            "its bot.toml has the protocol {}; they are ugi, once, kaggle and qtp",
            quoted(name)
        )
    })
}

fn language_of(path: &Path) -> Option<(&'static str, Language)> {
    let ending = extension(path);
    let found = LANGUAGES.iter().find(|(_, endings, _)| endings.contains(&ending.as_str()));
    found.map(|&(name, _, language)| (name, language))
}

fn language_named(name: &str) -> Result<(&'static str, Language), String> {
    let name = match name.trim().to_ascii_lowercase().as_str() {
        "python3" => "python".into(),
        "javascript" | "nodejs" => "node".into(),
        "bash" => "shell".into(),
        other => other.to_owned(),
    };
    let found =
        LANGUAGES.iter().find(|(own, endings, _)| *own == name || endings.contains(&&*name));
    found.map(|&(name, _, language)| (name, language)).ok_or_else(|| {
        format!("its bot.toml has the language {}, which needs `build` and `run`", quoted(&name))
    })
}

pub(super) fn is_source(path: &Path) -> bool {
    language_of(path).is_some()
}

/// The program or script in `folder` that has an entry file's name and no extension but `.exe`.
pub(super) fn program_in(folder: &Path) -> Option<PathBuf> {
    ENTRY_NAMES
        .iter()
        .map(|name| folder.join(name).with_extension(EXE_EXTENSION))
        .find(|it| is_regular_file(it) && is_program(it))
}

/// Whether `folder` has a `bot.toml`, or code under one of an entry file's usual names.
pub(super) fn has_entry(folder: &Path) -> bool {
    let is_entry = |path: &PathBuf| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        path.ends_with("bot.toml") || (is_source(path) && ENTRY_NAMES.contains(&stem.as_str()))
    };
    children(folder).iter().any(is_entry) || program_in(folder).is_some()
}

fn find_entry(folder: &Path, manifest: &Manifest) -> Result<PathBuf, String> {
    if let Some(entry) = &manifest.entry {
        let path = folder.join(entry).canonicalize().ok().filter(|path| path.is_file());
        let inside = path.filter(|path| folder.canonicalize().is_ok_and(|it| path.starts_with(it)));
        return inside
            .ok_or_else(|| format!("its entry file {} is not in its folder", quoted(entry)));
    }
    let wanted = manifest.language.as_deref().map(language_named).transpose()?;
    let mut sources = children(folder);
    sources.retain(|path| is_regular_file(path) && is_source(path) && !super::is_clutter(path));
    sources.retain(|path| wanted.is_none() || language_of(path) == wanted);
    let rank = |path: &PathBuf| {
        let stem = path.file_stem()?.to_string_lossy().to_lowercase();
        let language = LANGUAGES.iter().position(|it| Some((it.0, it.2)) == language_of(path));
        Some((ENTRY_NAMES.iter().position(|name| *name == stem)?, language))
    };
    let usual = sources.iter().filter(|path| rank(path).is_some()).min_by_key(|path| rank(path));
    let only = if sources.len() == 1 { sources.first() } else { None };
    usual.cloned().or_else(|| program_in(folder)).or(only.cloned()).ok_or_else(|| {
        "it has no bot.toml, and no entry file such as bot.py, main.py, bot.js, Bot.java or bot.c".into()
    })
}

/// The commands that build and run `entry`.
fn commands(
    folder: &Path,
    entry: &Path,
    manifest: &Manifest,
) -> Result<(Option<String>, String), String> {
    let root = folder.canonicalize().unwrap_or_else(|_| folder.into());
    let relative = entry.strip_prefix(&root).or(entry.strip_prefix(folder)).unwrap_or(entry);
    // With `./` before it, no name is taken for a flag.
    let file = quote(&format!("./{}", relative.to_string_lossy()));
    let named = manifest.language.as_deref().map(language_named).transpose()?;
    let Some((_, language)) = named.or(language_of(entry)) else { return Ok((None, file)) };
    let text = || starboard_files::read_text(entry).unwrap_or_default();
    // The files of the same kind beside it, as a shell's pattern.
    let beside = || {
        let parent = format!("./{}", relative.parent().unwrap_or(Path::new("")).to_string_lossy());
        let ending = entry.extension().unwrap_or_default().to_string_lossy();
        format!("{}/*.{}", quote(parent.trim_end_matches('/')), quote(&ending))
    };
    Ok(match language {
        Language::Python => {
            let own = [".venv", "venv"]
                .map(|venv| format!("{venv}/{VENV_PYTHON}"))
                .into_iter()
                .find(|it| folder.join(it).is_file());
            (None, format!("{} {file}", own.as_deref().unwrap_or(PYTHON)))
        }
        Language::Interpreted(program) => (None, format!("{program} {file}")),
        Language::Shell => {
            let is_bash = text().lines().next().is_some_and(|line| line.contains("bash"));
            (None, format!("{} {file}", if is_bash { "bash" } else { "sh" }))
        }
        Language::Java => {
            let package = |line: &str| {
                Some(
                    line.trim().strip_prefix("package ")?.split(';').next()?.trim().to_owned()
                        + ".",
                )
            };
            let class = entry.file_stem().unwrap_or_default().to_string_lossy();
            let class = text().lines().find_map(package).unwrap_or_default() + &class;
            (Some(format!("javac -d . {}", beside())), format!("java -cp . {}", quote(&class)))
        }
        Language::Compiled(compiler) => {
            (Some(format!("{compiler} -O2 -pthread -o bot {} -lm", beside())), "./bot".into())
        }
    })
}
