//! A student's folder or zip as a bot: unpacking it, building it, and finding how to run it.

mod archive;
mod probe;
mod recipe;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use starboard_catalog::AnyPosition;
use starboard_files::{display_path, extension};
use starboard_game::Stop;
use starboard_game::text::printable;

use self::recipe::Recipe;
use crate::confine::{Grants, Purpose};
use crate::entrant::SUBMISSION;
use crate::process::{Deadline, Launcher, Transcript};
use crate::scratch::{Scratch, children, copy_parts, is_installed_packages, mark_executables};
use crate::{Entrant, Error, Fault, Forfeit, MatchLimits};

const BUILD_TIME: Duration = Duration::from_secs(120);

/// The bot in a folder, a zip or a single source file, named after that.
pub fn read_submission(path: &Path) -> Result<Entrant, Error> {
    let place = path
        .canonicalize()
        .map_err(|cause| starboard_files::Error::Read { name: display_path(path), cause })?;
    // A link is called by its own name.
    let named = if path.file_name().is_some() { path } else { &place };
    let name = if place.is_dir() { named.file_name() } else { named.file_stem() };
    if place.to_str().is_none() {
        return Err(Error::Input(format!("the name {} is not Unicode", display_path(path))));
    }
    let mut entrant =
        Entrant::new(&name.unwrap_or_default().to_string_lossy(), SUBMISSION, place.clone());
    entrant.confinement = Some(Grants::default());
    Ok(entrant)
}

/// The bots in `folder` in order of name, and a note on each other thing in it. The match's own
/// folder `out` is passed over.
pub fn read_submissions(
    folder: &Path,
    out: Option<&Path>,
) -> Result<(Vec<Entrant>, Vec<String>), Error> {
    let name = display_path(folder);
    std::fs::read_dir(folder)
        .map_err(|cause| starboard_files::Error::Read { name: name.clone(), cause })?;
    let out = out.and_then(|out| out.canonicalize().ok());
    let is_in_out = out.is_some() && folder.canonicalize().ok() == out;
    let mut entrants: Vec<Entrant> = Vec::new();
    let mut notes = Vec::new();
    for path in children(folder).into_iter().filter(|path| !is_clutter(path)) {
        let is_results = path.join("match.json").is_file()
            || (out.is_some() && path.canonicalize().ok() == out)
            || (is_in_out && (path.ends_with("logs") || path.ends_with("report")));
        let is_bot = path.is_dir() || extension(&path) == "zip" || recipe::is_source(&path);
        if is_results || (is_in_out && !is_bot) {
            continue;
        } else if !is_bot {
            notes.push(format!(
                "{} is passed over: it is no folder, zip or source file",
                display_path(&path)
            ));
            continue;
        }
        match read_submission(&path) {
            Ok(mut entrant) => {
                if entrants.iter().any(|other| other.name == entrant.name) {
                    entrant.name = path.file_name().unwrap_or_default().to_string_lossy().into();
                }
                entrants.push(entrant);
            }
            Err(error) => notes.push(format!("a submission is passed over: {error}")),
        }
    }
    if entrants.is_empty() {
        return Err(Error::Input(format!("{name} has no folder, zip or source file in it")));
    }
    Ok((entrants, notes))
}

/// Whether `folder` holds a class's bots, and is not itself one bot. It must have several folders
/// or zips. A source file beside them is one more submission if they look like bots and it does not
/// look like an entry file.
pub fn is_class(folder: &Path) -> bool {
    let mut parts = children(folder);
    parts.retain(|path| !is_clutter(path) && (path.is_dir() || extension(path) == "zip"));
    if !has_code(folder) {
        return parts.len() > 1;
    }
    let bots = parts.iter().filter(|path| !path.is_dir() || recipe::has_entry(path));
    bots.count() > 1 && !recipe::has_entry(folder)
}

fn has_code(folder: &Path) -> bool {
    let is_code = |path: &PathBuf| path.ends_with("bot.toml") || recipe::is_source(path);
    children(folder).iter().filter(|path| !is_clutter(path)).any(is_code)
        || recipe::program_in(folder).is_some()
}

/// What an operating system or a tool leaves among people's files.
fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.')
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&&*name)
        || is_installed_packages(path)
}

/// A bot that is ready to be greeted.
pub(crate) struct Installed {
    /// The bot, with a command or else the reason why it cannot start.
    pub(crate) entrant: Entrant,
    /// What its build and any failed probe said.
    pub(crate) transcript: Transcript,
    /// Warnings for its author, safe to print.
    pub(crate) notes: Vec<String>,
}

/// Unpacks, builds and probes a submission. Any other bot is ready as it is.
pub(crate) fn install(
    source: &Entrant,
    start: &AnyPosition,
    match_limits: &MatchLimits,
    stop: &Stop,
) -> Installed {
    let mut installed =
        Installed { entrant: source.clone(), transcript: Transcript::default(), notes: Vec::new() };
    if source.is_submission()
        && source.local.absence.is_none()
        && let Err(forfeit) = installed.make_runnable(start, match_limits, stop)
    {
        installed.entrant.local.absence = Some(forfeit);
    }
    installed
}

fn no_start(reason: impl std::fmt::Display) -> Forfeit {
    Fault::NoStart.because(printable(&reason.to_string()))
}

impl Installed {
    fn make_runnable(
        &mut self,
        start: &AnyPosition,
        match_limits: &MatchLimits,
        stop: &Stop,
    ) -> Result<(), Forfeit> {
        let source = self.entrant.folder.clone();
        if source.is_file() {
            let unpacked = self.new_folder()?;
            if extension(&source) == "zip" {
                archive::unpack(&source, &unpacked).map_err(no_start)?;
            } else {
                let copy = unpacked.join(source.file_name().unwrap_or_default());
                std::fs::copy(&source, copy).map_err(no_start)?;
            }
            mark_executables(&unpacked);
            self.entrant.folder = unpacked;
        } else if !source.is_dir() {
            return Err(no_start(format_args!("{} is not there", display_path(&source))));
        }
        self.entrant.folder = innermost(self.entrant.folder.clone());

        let recipe = Recipe::of(&self.entrant.folder).map_err(no_start)?;
        self.notes.clone_from(&recipe.notes);
        self.entrant.options.clone_from(&recipe.options);
        self.entrant.notation = recipe.notation.or(self.entrant.notation);
        if let Some(command) = &recipe.build {
            self.build(command, match_limits, stop)?;
        }
        probe::settle_protocol(self, &recipe, start, match_limits, stop)
    }

    /// A temporary folder that lasts as long as the bot does.
    fn new_folder(&mut self) -> Result<PathBuf, Forfeit> {
        let scratch = Scratch::new().map_err(no_start)?;
        let path = scratch.path().to_owned();
        self.entrant.local.installation.push(Arc::new(scratch));
        Ok(path)
    }

    /// Runs `command` in a copy of the bot's folder, which then becomes its folder.
    fn build(
        &mut self,
        command: &str,
        match_limits: &MatchLimits,
        stop: &Stop,
    ) -> Result<(), Forfeit> {
        let source = self.entrant.folder.clone();
        if !self.entrant.is_confined() {
            let copy = self.new_folder()?;
            copy_parts(&source, std::slice::from_ref(&source), &[], &copy).map_err(no_start)?;
            self.entrant.folder = copy;
        }
        // A compiler needs its memory, however little the bot may have.
        let memory =
            match_limits.memory.filter(|&memory| memory > crate::confine::USUAL_MEMORY_MIB);
        let mut launcher = Launcher::new(self.entrant.clone(), memory, Purpose::Build);
        let mut process = launcher.start_shell(command)?;
        self.transcript.note("# ", &format!("building with: {command}"));
        let built = process.read_until_exit(Deadline::after(BUILD_TIME, stop), "result");
        self.transcript.take_from(&mut process.transcript);
        let first_error = self.transcript.first_error_about("error");
        drop(process);
        match built {
            // A build tool may leave a server running, which has now been ended.
            Ok(_) | Err(Forfeit { fault: Fault::Children, .. }) => {}
            Err(forfeit) => {
                let reason = match first_error {
                    Some(error) if forfeit.fault == Fault::Crash => error,
                    _ => forfeit.detail,
                };
                return Err(no_start(format_args!("its build failed: {reason}")));
            }
        }
        self.entrant.folder = launcher.folder().into();
        if let Some(scratch) = launcher.into_scratch() {
            self.entrant.local.installation.push(scratch);
        }
        mark_executables(&self.entrant.folder);
        // The copy has links to whatever was too large to copy.
        if let Some(grants) = &mut self.entrant.confinement {
            grants.read.push(source);
        }
        Ok(())
    }
}

/// The folder itself, or the one folder that it only wraps, as a zip's contents often are.
fn innermost(mut folder: PathBuf) -> PathBuf {
    loop {
        let mut contents = children(&folder);
        contents.retain(|path| !is_clutter(path));
        contents.retain(|path| path.symlink_metadata().is_ok_and(|kind| kind.is_dir()));
        match contents.pop() {
            Some(only) if contents.is_empty() && !has_code(&folder) => folder = only,
            _ => return folder,
        }
    }
}
