//! Reading and writing the files of a person's choosing. All of it runs as a job.

use std::path::{Path, PathBuf};

use starboard_catalog::{Format, GameKind, Options, Reading, Record, diagram};
use starboard_files::{Existing, display_path, extension};
use starboard_game::Stop;
use starboard_game::internal::printable;
use starboard_library::{Contents, Error, Imported, Library};
use starboard_pictures::diagram::Options as Look;
use starboard_pictures::internal::{FileKind, MOVE_DELAY};

use crate::view::{Question, Topic};
use crate::{Command, Refusal};

const PICTURES: [FileKind; 3] = [FileKind::Png, FileKind::Svg, FileKind::Gif];

/// What a job has done.
pub(crate) enum Done {
    /// Words of success, and then any notes.
    Written(Vec<String>),
    /// Nothing, since the file is there.
    Blocked(Question),
    /// The file, unless it was pasted, and the ways to read the game.
    Read(Option<PathBuf>, Vec<Reading>),
    /// Nothing, since the file to import reads in each of these ways.
    Ambiguous(PathBuf, Vec<Reading>),
    Imported(Imported),
}

/// The path that a person has typed. Terminals quote a file that is dragged onto them.
pub fn path_in(text: &str) -> Option<PathBuf> {
    let text = text.trim();
    let unquoted =
        ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let path = unquoted.unwrap_or(text);
    let at_home = path.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    at_home.or((!path.is_empty()).then(|| path.into()))
}

pub(crate) fn existing(replace: bool) -> Existing {
    if replace { Existing::Replace } else { Existing::Keep }
}

/// Turns the refusal of a file that is there into the question whether to do `again`.
pub(crate) fn or_ask(
    written: Result<Vec<String>, Refusal>,
    again: Command,
) -> Result<Done, Refusal> {
    match written {
        Err(Refusal::Library(Error::File(starboard_files::Error::Exists { name }))) => {
            let text = format!("{name} already exists. Replace it?");
            Ok(Done::Blocked(Question::yes_or_no(
                Topic::Replace(name),
                text,
                ["Replace", "Cancel"],
                vec![again],
            )))
        }
        other => other.map(Done::Written),
    }
}

/// Whether [`save`] would write PGN there.
pub(crate) fn keeps_variations(path: &Path) -> bool {
    let extension = extension(path);
    FileKind::among(&PICTURES, &extension).is_none()
        && extension.parse().unwrap_or(Format::Pgn) == Format::Pgn
}

pub(crate) fn save_text(
    text: &str,
    (path, existing): (&Path, Existing),
) -> Result<Vec<String>, Refusal> {
    starboard_files::write(path, text.as_bytes(), existing)?;
    Ok(vec![format!("Saved {}.", display_path(path))])
}

/// Writes `record` in the format or as the picture that the extension names, or else as PGN.
pub(crate) fn save(
    record: &Record,
    (path, existing): (&Path, Existing),
    options: &Options,
    mut look: Look,
) -> Result<Vec<String>, Refusal> {
    let extension = extension(path);
    let (game, mut notes) = (record.history(), vec![format!("Saved {}.", display_path(path))]);
    look.names =
        record.players().iter().map(|who| printable(&who.name().unwrap_or_default())).collect();
    let bytes = match (FileKind::among(&PICTURES, &extension), extension.parse()) {
        (Some(kind), _) => diagram::file(&game, &look, kind, MOVE_DELAY)?,
        (_, format) => {
            notes.extend(format.is_err().then(|| "the file is in PGN".into()));
            let format = format.unwrap_or(Format::Pgn);
            (starboard_catalog::write(record, format, options, &mut notes)? + "\n").into()
        }
    };
    starboard_files::write(path, &bytes, existing)?;
    Ok(notes)
}

/// The first free name such as `connect4-1.pgn` in the current folder.
pub(crate) fn free_name(stem: &str, extension: &str) -> PathBuf {
    let names = (1_u64..).map(|number| PathBuf::from(format!("{stem}-{number}.{extension}")));
    names.into_iter().find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}

/// Standard input may be where the person's commands come from.
pub(crate) fn not_standard_input(path: &Path) -> &Path {
    if path == Path::new("-") { Path::new("./-") } else { path }
}

/// Reads one game, or imports many.
pub(crate) fn load(
    path: &Path,
    (likely, options): (Option<GameKind>, &Options),
    library: &Library,
    stop: &Stop,
) -> Result<Done, Refusal> {
    let path = not_standard_input(path);
    let name = display_path(path);
    match starboard_library::examine(path, likely, options)? {
        Contents::One(readings) => Ok(Done::Read(Some(path.into()), readings)),
        Contents::Nothing => Err(Refusal::because(format!("{name} is empty"))),
        many => Ok(Done::Imported(library.import(&name, many, stop)?)),
    }
}
