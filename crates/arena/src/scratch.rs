//! Private temporary folders, and the working copy of a bot's files in one.

use std::collections::VecDeque;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::{fs, io};

/// The most that a working copy holds. It has links to the rest, which can then only be read.
const COPIED_BYTES: u64 = 64 << 20;
const COPIED_ENTRIES: usize = 2000;

/// A folder that only this user can enter. It is removed on drop, and on Unix even if the referee
/// is killed.
#[derive(Debug)]
pub(crate) struct Scratch {
    path: PathBuf,
    /// A shell that removes the folder once its pipe from the referee closes.
    janitor: Option<Child>,
    _folder: tempfile::TempDir,
}

impl Scratch {
    pub(crate) fn new() -> io::Result<Scratch> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("starboard-bot-").tempdir()?;
        let path = folder.path().canonicalize()?;
        Ok(Scratch { janitor: start_janitor(&path), path, _folder: folder })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        if let Some(janitor) = &mut self.janitor {
            janitor.wait().ok();
        }
    }
}

#[cfg(unix)]
fn start_janitor(path: &Path) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    // The first try fails if the bot has made a closed folder, or has yet to be killed.
    const SCRIPT: &str = r#"trap '' HUP INT TERM
read -r _
rm -rf "$1" || { sleep 0.2; chmod -R u+rwx "$1"; rm -rf "$1"; }"#;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT, "starboard-janitor"]).arg(path).env("PATH", "/usr/bin:/bin");
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    shell.current_dir("/").process_group(0).spawn().ok()
}

#[cfg(not(unix))]
fn start_janitor(_: &Path) -> Option<Child> {
    None
}

/// Copies `parts`, which lie in `root`, to the same places in `target`, less whatever is `closed`.
/// No link is followed. It goes breadth first, so that what is near the top is surely copied.
pub(crate) fn copy_parts(
    root: &Path,
    parts: &[PathBuf],
    closed: &[PathBuf],
    target: &Path,
) -> io::Result<()> {
    let mut waiting: VecDeque<PathBuf> = parts.iter().cloned().collect();
    let mut bytes_left = COPIED_BYTES;
    let mut entries = 0;
    fs::create_dir_all(target)?;
    while let Some(source) = waiting.pop_front() {
        let (Ok(relative), Ok(kind)) = (source.strip_prefix(root), source.symlink_metadata())
        else {
            continue;
        };
        if closed.contains(&source) || relative.ends_with(".git") {
            continue;
        }
        let copy = target.join(relative);
        copy.parent().map(fs::create_dir_all).transpose()?;
        entries += 1;
        let has_room = entries <= COPIED_ENTRIES;
        if kind.is_dir() && (source == root || (has_room && !is_installed_packages(&source))) {
            fs::create_dir_all(&copy)?;
            waiting.extend(children(&source));
        } else if kind.is_file() && has_room && kind.len() <= bytes_left {
            bytes_left -= kind.len();
            // A file that the referee cannot read is of no use to the bot either.
            if let Ok(mut original) = fs::File::open(&source) {
                io::copy(&mut original, &mut fs::File::create_new(&copy)?)?;
                keep_mode_and_time(&copy, &kind)?;
            }
        } else {
            link(&source, &copy)?;
        }
    }
    Ok(())
}

/// What is in a folder, in order of name. One that cannot be read has nothing.
pub(crate) fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Whether `path` is a regular file itself, and not a link to one.
pub(crate) fn is_regular_file(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|kind| kind.is_file())
}

/// Whether `folder` is a virtual environment or Node's packages, which are large and never change.
pub(crate) fn is_installed_packages(folder: &Path) -> bool {
    folder.ends_with("node_modules") || folder.join("pyvenv.cfg").is_file()
}

/// Lets each program and script in `folder` be run. A zip, and a confined build, leave that undone.
pub(crate) fn mark_executables(folder: &Path) {
    let mut waiting = children(folder);
    while let Some(path) = waiting.pop() {
        let Ok(kind) = path.symlink_metadata() else { continue };
        if kind.is_dir() {
            waiting.extend(children(&path));
        } else if kind.is_file() && is_program(&path) {
            set_mode(&path, 0o755).ok();
        }
    }
}

/// Whether a file begins as this system's programs do, or on Unix as a script does.
pub(crate) fn is_program(path: &Path) -> bool {
    let mut start = [0; 4];
    let is_read = fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    let program: &[u8] = match std::env::consts::OS {
        "windows" => b"MZ",
        "macos" => b"\xCF\xFA\xED\xFE",
        _ => b"\x7FELF",
    };
    is_read && (start.starts_with(program) || (cfg!(unix) && start.starts_with(b"#!")))
}

/// Copies a file's execute bits and its time, which `make` and Python's caches go by.
fn keep_mode_and_time(copy: &Path, original: &fs::Metadata) -> io::Result<()> {
    fs::File::options().write(true).open(copy)?.set_modified(original.modified()?)?;
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(original) & 0o111 != 0 {
        set_mode(copy, 0o755)?;
    }
    Ok(())
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
fn set_mode(_: &Path, _: u32) -> io::Result<()> {
    Ok(())
}

#[cfg(unix)]
fn link(source: &Path, copy: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(source, copy)
}

/// Copies in place of linking, since a link needs a privilege on Windows.
#[cfg(not(unix))]
fn link(source: &Path, copy: &Path) -> io::Result<()> {
    if source.is_dir() {
        return copy_parts(source, &[source.into()], &[], copy);
    }
    fs::copy(source, copy).map(drop)
}
