//! What the commands that draw have in common.

use std::path::Path;

use anyhow::{Result, bail};
use starboard_files::{Existing, display_path};
use starboard_pictures::Figure;

use crate::output::Exit;

/// A kind of picture file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Png,
    Svg,
    Gif,
    Text,
    Ansi,
}

impl Kind {
    pub(crate) fn extension(self) -> &'static str {
        ["png", "svg", "gif", "txt", "ans"][self as usize]
    }

    /// The one of `offered` that the extension of `path` names.
    pub(crate) fn of(path: &Path, offered: &[Kind]) -> Result<Kind> {
        let extension = path.extension().unwrap_or_default();
        match offered.iter().find(|kind| extension.eq_ignore_ascii_case(kind.extension())) {
            Some(&kind) => Ok(kind),
            None => {
                let names: Vec<_> = offered.iter().map(|kind| kind.extension()).collect();
                let (name, names) = (display_path(path), names.join(", ."));
                bail!(Exit::WrongCall(format!("{name} must end in one of .{names}")))
            }
        }
    }

    pub(crate) fn encode(self, figure: &Figure) -> Vec<u8> {
        if self == Kind::Svg { figure.to_svg().into_bytes() } else { figure.to_image().to_png() }
    }
}

pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<()> {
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
