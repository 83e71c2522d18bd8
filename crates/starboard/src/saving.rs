//! What the commands that write files have in common.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, bail};
use starboard_files::{Existing, display_path, extension};
use starboard_pictures::internal::FileKind;

use crate::output::Exit;

/// The one of `offered` that the extension of `path` names.
pub(crate) fn kind_of(path: &Path, offered: &[FileKind]) -> Result<FileKind> {
    FileKind::among(offered, &extension(path)).ok_or_else(|| {
        let names: Vec<_> = offered.iter().map(|kind| kind.extension()).collect();
        let (name, names) = (display_path(path), names.join(", ."));
        Exit::WrongCall(format!("{name} must end in one of .{names}")).into()
    })
}

/// Writes a file in place of any that is there.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    Ok(starboard_files::write(path, bytes, Existing::Replace)?)
}

pub(crate) fn refuse_overwriting<'a>(
    output: &Path,
    mut inputs: impl Iterator<Item = &'a Path>,
) -> Result<()> {
    if inputs.any(|input| starboard_files::is_same_file(input, output)) {
        bail!("{} is an input too, and would be lost; name another output", display_path(output));
    }
    Ok(())
}

/// Asks a person at a terminal whether the file called `name` may be replaced.
pub(crate) fn confirm_replacing(name: &str) -> Result<()> {
    let mut answer = String::new();
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        eprint!("{name} already exists. Replace it? (y/n) ");
        io::stdin().read_line(&mut answer)?;
    }
    match answer.trim().to_lowercase().as_str() {
        "y" | "yes" => Ok(()),
        _ => bail!("{name} already exists; --force replaces it"),
    }
}
