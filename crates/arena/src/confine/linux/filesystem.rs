//! Landlock: the files that a bot can reach and, from the sixth ABI, the processes that it can signal.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope,
};
use rustix::fs::{Mode, OFlags};

/// The newest ABI whose rights are used. Later ones guard sockets, which seccomp refuses anyway.
const NEWEST: i32 = 6;
/// `LANDLOCK_RULE_PATH_BENEATH`
const PATH_BENEATH: libc::c_int = 1;

/// The ABI in use, or 0 for none. `STARBOARD_LANDLOCK_ABI` lowers it, to try an older kernel's rules.
pub(super) fn abi() -> i32 {
    static FOUND: LazyLock<i32> = LazyLock::new(|| {
        let forced = std::env::var("STARBOARD_LANDLOCK_ABI").ok().and_then(|it| it.parse().ok());
        let newest = forced.unwrap_or(NEWEST).min(NEWEST);
        (1..=newest).rev().find(|&abi| denying_all(abi.into()).is_ok()).unwrap_or(0)
    });
    *FOUND
}

pub(crate) fn check_support() -> Result<(), String> {
    if abi() == 0 {
        return Err("this kernel has no Landlock, which came with Linux 5.13".into());
    }
    Ok(())
}

fn denying_all(abi: ABI) -> Result<RulesetCreated, RulesetError> {
    let mut ruleset = landlock::Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(abi))?;
    if !Scope::from_all(abi).is_empty() {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    ruleset.create()
}

/// The rules for one process, ready to be enforced after the fork.
pub(super) struct Ruleset(OwnedFd);

/// `struct landlock_path_beneath_attr`
#[repr(C, packed)]
struct PathBeneathAttr {
    allowed_access: u64,
    parent_fd: i32,
}

impl Ruleset {
    pub(super) fn new(readable: &[PathBuf], scratch: &Path) -> io::Result<Ruleset> {
        let abi = ABI::from(abi());
        let devices = AccessFs::MakeChar | AccessFs::MakeBlock;
        let reading = readable.iter().map(|path| (path.as_path(), AccessFs::from_read(abi)));
        let writing = [
            (scratch, AccessFs::from_all(abi) & !devices),
            (Path::new("/dev/null"), AccessFs::ReadFile | AccessFs::WriteFile),
        ];
        let mut ruleset = denying_all(abi).map_err(io::Error::other)?;
        for (path, mut rights) in reading.chain(writing) {
            // What has gone since it was listed needs no rule.
            let Ok(file) = PathFd::new(path) else { continue };
            if !path.is_dir() {
                rights &= AccessFs::from_file(abi);
            }
            ruleset = ruleset.add_rule(PathBeneath::new(file, rights)).map_err(io::Error::other)?;
        }
        let descriptor: Option<OwnedFd> = ruleset.into();
        descriptor.map(Ruleset).ok_or_else(|| io::ErrorKind::Unsupported.into())
    }

    /// Restricts this process, which must be a forked child that can gain no privileges.
    #[allow(unsafe_code, reason = "the library's own calls allocate, which a forked child may not")]
    pub(super) fn enforce(&self) -> io::Result<()> {
        let ruleset = self.0.as_raw_fd();
        let checked = |result| if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) };
        // Runtimes read their own part of /proc, which did not exist before the fork.
        if let Ok(own) = rustix::fs::open(c"/proc/self", OFlags::PATH, Mode::empty()) {
            let rights: BitFlags<AccessFs> = AccessFs::ReadFile | AccessFs::ReadDir;
            let rule =
                PathBeneathAttr { allowed_access: rights.bits(), parent_fd: own.as_raw_fd() };
            // SAFETY: both descriptors are open, and `rule` has the kernel's layout.
            checked(unsafe {
                libc::syscall(
                    libc::SYS_landlock_add_rule,
                    ruleset,
                    PATH_BENEATH,
                    &raw const rule,
                    0,
                )
            })?;
        }
        // Landlock does not cover a file that is open already, as one from the user's shell may be.
        // SAFETY: it takes no pointer, and closes nothing before the exec.
        checked(unsafe {
            libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC)
        })?;
        // SAFETY: it takes no pointer.
        checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0) })
    }
}
