//! Confining other people's bots, with Landlock for files and seccomp for the rest.
//!
//! `access` decides what a bot may read. In `linux`, a `Sandbox` holds its working copy and starts
//! it, `filesystem` and `syscalls` make the kernel's rules, and `watchdog` enforces its limits.

pub(crate) mod access;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "unsupported.rs"
)]
#[cfg_attr(
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")),
    path = "linux/mod.rs"
)]
mod sandbox;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use starboard_game::text::quoted;

pub(crate) use self::sandbox::{Sandbox, Watch};
use crate::{Entrant, Error};

/// The memory of a confined bot that has been granted no other amount.
pub(crate) const USUAL_MEMORY_MIB: u64 = 1024;

/// What the user's own roster grants a confined bot, beyond what every one has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Grants {
    /// Files and folders that it may read.
    pub(crate) read: Vec<PathBuf>,
    /// The names of environment variables that it is given.
    pub(crate) env: Vec<String>,
    pub(crate) processes: Option<u64>,
    /// MiB that it may write.
    pub(crate) scratch: Option<u64>,
    /// Whether the user wrote its command, so that it may read the program and the script that this
    /// names wherever they are.
    pub(crate) named_files: bool,
}

/// What a sandbox is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Play,
    Build,
}

/// Refuses bots that are to be confined, where this system cannot do that.
pub fn check_confinement<'a>(mut bots: impl Iterator<Item = &'a Entrant>) -> Result<(), Error> {
    let Some(bot) = bots.find(|bot| bot.is_confined()) else { return Ok(()) };
    sandbox::check_support().map_err(|reason| {
        Error::Input(format!(
            "{} is other people's code, and cannot be confined here: {reason}. \
             --trust runs such bots as you, with your files and your network",
            quoted(&bot.name)
        ))
    })
}
