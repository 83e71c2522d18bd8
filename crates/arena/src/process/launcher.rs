//! Starts a bot's processes: in its own folder, or confined in a working copy.

use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use starboard_files::display_path;
use starboard_game::text::quoted;

use super::Process;
use crate::confine::{Purpose, Sandbox};
use crate::scratch::Scratch;
use crate::{Entrant, Fault, Forfeit};

pub(crate) struct Launcher {
    pub(crate) entrant: Entrant,
    memory_mib: Option<u64>,
    purpose: Purpose,
    /// A confined bot's sandbox, kept from its first start until it passes a limit.
    sandbox: Option<Sandbox>,
}

impl Launcher {
    pub(crate) fn new(entrant: Entrant, memory_mib: Option<u64>, purpose: Purpose) -> Launcher {
        Launcher { entrant, memory_mib, purpose, sandbox: None }
    }

    /// Makes the working copy if one is needed, which should not be done on the bot's clock.
    pub(crate) fn prepare(&mut self) -> Result<(), Forfeit> {
        if let Some(absence) = &self.entrant.local.absence {
            return Err(absence.clone());
        } else if !self.entrant.folder.is_dir() {
            let folder = display_path(&self.entrant.folder);
            return Err(Fault::NoStart.because(format!("its folder {folder} is not there")));
        }
        self.sandbox.take_if(|sandbox| sandbox.breach().is_some());
        if self.entrant.is_confined() && self.sandbox.is_none() {
            let sandbox =
                Sandbox::new(&self.entrant, self.memory_mib, self.purpose).map_err(|cause| {
                    Fault::NoStart.because(format!("it cannot be confined: {cause}"))
                })?;
            self.sandbox = Some(sandbox);
        }
        Ok(())
    }

    /// Whether a process can be started without calling `prepare` first.
    pub(crate) fn is_prepared(&self) -> bool {
        self.entrant.local.absence.is_none() && self.entrant.is_confined() == self.sandbox.is_some()
    }

    /// Where its processes run.
    pub(crate) fn folder(&self) -> &Path {
        self.sandbox.as_ref().map_or(&self.entrant.folder, Sandbox::working_copy)
    }

    /// Its scratch folder, if it has one, to be kept after the sandbox has gone.
    pub(crate) fn into_scratch(self) -> Option<Arc<Scratch>> {
        self.sandbox.map(|sandbox| sandbox.scratch())
    }

    /// Starts a process. `words` is the program and its arguments.
    pub(crate) fn start(&mut self, words: &[String]) -> Result<Process, Forfeit> {
        if !self.is_prepared() {
            self.prepare()?;
        }
        let started = match &self.sandbox {
            Some(sandbox) => {
                if let Some(breach) = sandbox.breach() {
                    return Err(breach);
                }
                let command = sandbox.command(words);
                command.and_then(|command| Process::spawn(command, self.memory_mib, Some(sandbox)))
            }
            None => Process::spawn(self.unconfined(words), self.memory_mib, None),
        };
        started.map_err(|cause| no_start(&words[0], &cause))
    }

    /// Starts the system's shell on `script`.
    #[cfg(unix)]
    pub(crate) fn start_shell(&mut self, script: &str) -> Result<Process, Forfeit> {
        self.start(&["sh", "-c", script].map(String::from))
    }

    /// Starts the system's shell on `script`.
    #[cfg(windows)]
    pub(crate) fn start_shell(&mut self, script: &str) -> Result<Process, Forfeit> {
        use std::os::windows::process::CommandExt;

        // This refuses a bot that should be confined.
        self.prepare()?;
        let mut command = self.unconfined(&["cmd".into()]);
        // cmd would not undo the escapes in an ordinary argument. With /S it drops the outer quotes.
        command.raw_arg(format!("/D /S /C \"{script}\""));
        Process::spawn(command, self.memory_mib, None).map_err(|cause| no_start("cmd", &cause))
    }

    fn unconfined(&self, words: &[String]) -> Command {
        // Systems differ on where they look for a relative path.
        let is_path = words[0].contains(std::path::is_separator);
        let folder = &self.entrant.folder;
        let mut command =
            Command::new(if is_path { folder.join(&words[0]) } else { words[0].clone().into() });
        command.args(&words[1..]).current_dir(folder);
        command
    }
}

fn no_start(program: &str, cause: &io::Error) -> Forfeit {
    Fault::NoStart.because(match cause.kind() {
        io::ErrorKind::NotFound => format!("there is no program {}", quoted(program)),
        _ => format!("{} cannot be run: {cause}", quoted(program)),
    })
}
