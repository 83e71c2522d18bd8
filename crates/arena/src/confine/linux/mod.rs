//! A confined bot's working copy, and the start of its processes.

mod filesystem;
mod syscalls;
mod watchdog;

use std::ffi::OsString;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use rustix::process::{Resource, Rlimit, getpid, getrlimit, set_child_subreaper, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};

use self::filesystem::Ruleset;
pub(crate) use self::filesystem::check_support;
use self::syscalls::Filters;
pub(crate) use self::watchdog::Watch;
use self::watchdog::{Limits, Watchdog};
use super::access::Access;
use super::{Purpose, USUAL_MEMORY_MIB, access};
use crate::scratch::{Scratch, copy_parts};
use crate::{Entrant, Forfeit};

/// The other limits of a confined bot that has been granted none.
const USUAL_PROCESSES: u64 = 64;
const USUAL_SCRATCH_MIB: u64 = 256;

/// The variables that every bot is given, where they are set. They choose a runtime or a language.
const PASSED: [&str; 5] = ["LANG", "LC_ALL", "TZ", "JAVA_HOME", "PYENV_VERSION"];
const OPEN_FILES: u64 = 1024;
/// The tasks that the user may come to have, beyond those on the machine when a bot starts.
const SPARE_TASKS: u64 = 4096;

pub(crate) struct Sandbox {
    /// Declared first, so that it is dropped before the folder that it measures.
    watchdog: Watchdog,
    scratch: Arc<Scratch>,
    /// The bot's own folder, and the copy of it in the scratch folder.
    root: PathBuf,
    copy: PathBuf,
    readable: Vec<PathBuf>,
    environment: Vec<(OsString, OsString)>,
    filters: Filters,
    limits: Limits,
}

impl Sandbox {
    pub(crate) fn new(
        entrant: &Entrant,
        memory_mib: Option<u64>,
        purpose: Purpose,
    ) -> io::Result<Sandbox> {
        check_support().map_err(io::Error::other)?;
        let access = Access::of(entrant)?;
        let scratch = Arc::new(Scratch::new()?);
        let copy = scratch.path().join("bot");
        copy_parts(&access.root, &access.parts, &access.closed, &copy)?;
        let temporary = scratch.path().join("tmp");
        std::fs::create_dir(&temporary)?;

        let grants = entrant.confinement.clone().unwrap_or_default();
        let limits = Limits {
            memory_mib: memory_mib.unwrap_or(USUAL_MEMORY_MIB),
            processes: grants.processes.unwrap_or(USUAL_PROCESSES),
            scratch_mib: grants.scratch.unwrap_or(USUAL_SCRATCH_MIB),
        };
        Ok(Sandbox {
            watchdog: Watchdog::start(scratch.path(), limits),
            readable: access.readable(),
            root: access.root,
            environment: environment(&temporary, &grants.env, limits.memory_mib),
            filters: Filters::new(filesystem::abi(), purpose).map_err(io::Error::other)?,
            scratch,
            copy,
            limits,
        })
    }

    pub(crate) fn working_copy(&self) -> &Path {
        &self.copy
    }

    pub(crate) fn scratch(&self) -> Arc<Scratch> {
        self.scratch.clone()
    }

    /// The command that runs `words` confined, in the working copy.
    #[allow(unsafe_code, reason = "the rules must be applied between fork and exec")]
    pub(crate) fn command(&self, words: &[String]) -> io::Result<Command> {
        let program = if words[0].contains('/') {
            self.copy.join(self.relocated(&words[0]))
        } else {
            access::on_path(&words[0]).ok_or(io::ErrorKind::NotFound)?
        };
        let mut command = Command::new(program);
        command.args(words[1..].iter().map(|word| self.relocated(word)));
        command.current_dir(&self.copy).env_clear().envs(self.environment.iter().cloned());

        let ruleset = Ruleset::new(&self.readable, self.scratch.path())?;
        let mut filters = self.filters.clone();
        let limits = [
            (Resource::Core, 0),
            (Resource::Fsize, self.limits.scratch_mib.saturating_mul(1 << 20)),
            (Resource::Nofile, OPEN_FILES),
            // This counts all the user's tasks, so it only backs the watchdog up.
            (Resource::Nproc, watchdog::tasks_on_machine().saturating_add(SPARE_TASKS)),
        ];
        let confine = move || {
            // An orphan becomes the bot's child, so the watchdog still finds it.
            set_child_subreaper(Some(getpid()))?;
            set_no_new_privs(true)?;
            ruleset.enforce()?;
            for (resource, most) in limits {
                let most = Some(getrlimit(resource).maximum.map_or(most, |hard| hard.min(most)));
                setrlimit(resource, Rlimit { current: most, maximum: most })?;
            }
            let none = CapabilitySet::empty();
            set_capabilities(
                None,
                CapabilitySets { effective: none, permitted: none, inheritable: none },
            )?;
            filters.enforce()
        };
        // SAFETY: `confine` makes system calls alone. It takes no lock, and allocates nothing.
        unsafe { command.pre_exec(confine) };
        Ok(command)
    }

    /// Rewrites a path in the command so that it means the same from the working copy.
    fn relocated(&self, word: &str) -> PathBuf {
        let path = Path::new(word);
        match path.strip_prefix(&self.root) {
            Ok(relative) if self.copy.join(relative).exists() => self.copy.join(relative),
            _ if path.starts_with("..") => self.root.join(path),
            _ => path.into(),
        }
    }

    /// Holds the process `id`, and all that it starts, to the limits until the watch is dropped.
    pub(crate) fn watch(&self, id: u32) -> Watch {
        self.watchdog.watch(id)
    }

    /// The limit that the bot has passed, if it has. The sandbox is then of no more use.
    pub(crate) fn breach(&self) -> Option<Forfeit> {
        self.watchdog.breach()
    }
}

fn environment(temporary: &Path, granted: &[String], memory_mib: u64) -> Vec<(OsString, OsString)> {
    // Java sizes its heap by the whole machine, and goes by no variable for its temporary files.
    let java = format!(
        "-XX:MaxRAM={memory_mib}m -XX:MaxRAMPercentage=70 -XX:-UsePerfData -Djava.io.tmpdir='{}'",
        temporary.display()
    );
    let mut variables: Vec<(OsString, OsString)> = vec![
        ("PATH".into(), std::env::join_paths(access::search_path()).unwrap_or_default()),
        ("HOME".into(), temporary.into()),
        ("TMPDIR".into(), temporary.into()),
        ("JAVA_TOOL_OPTIONS".into(), java.into()),
    ];
    if let Some(base) = access::user_base() {
        variables.push(("PYTHONUSERBASE".into(), base.into()));
    }
    for name in PASSED.into_iter().chain(granted.iter().map(String::as_str)) {
        if let Some(value) = std::env::var_os(name) {
            variables.push((name.into(), value));
        }
    }
    variables
}
