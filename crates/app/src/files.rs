//! Loading and saving files, from any screen. One is handled at a time.

use std::path::{Path, PathBuf};

use starboard_catalog::{GameKind, Options, Record, WhiteStarts};
use starboard_files::{FILE_LIMIT, display_path, extension};

use crate::context::Context;
use crate::tasks::{Document, LibraryTask, Output, Reading, Task, TaskHandle};
use crate::view::{Board, BoardStyle, Choice, Question, Topic};
use crate::{Command, Effect, Error, Event, SaveFailure, SaveMode, SaveRequest};

/// The file that is being read or written.
pub(crate) struct FileJob {
    task: Option<TaskHandle>,
    stage: Stage,
}

enum Stage {
    /// A task is reading the file at `path`.
    Reading { path: PathBuf, must_import: bool },
    /// A task is making the contents.
    Rendering(Destination),
    /// The host is writing them.
    Writing { retry: Command, success: Option<String>, notes: Vec<String> },
}

/// Where a file is to be saved.
pub(crate) struct Destination {
    pub(crate) path: PathBuf,
    mode: SaveMode,
    /// The files that it must not replace.
    pub(crate) sources: Vec<PathBuf>,
    /// The command that saves it in place of a file that is in the way.
    retry: Command,
}

impl Destination {
    pub(crate) fn new(path: PathBuf, replace: bool, retry: Command) -> Destination {
        let mode = if replace { SaveMode::Replace } else { SaveMode::Keep };
        Destination { path, mode, sources: Vec::new(), retry }
    }

    /// The destination of a [`Command::Save`]. Without a path, it is a free name like `usual_name`.
    pub(crate) fn of_save(path: Option<PathBuf>, replace: bool, usual_name: &str) -> Destination {
        let retry = Command::Save { path: path.clone(), replace: true };
        match path {
            Some(path) => Destination::new(path, replace, retry),
            None => Destination {
                mode: SaveMode::Numbered,
                ..Destination::new(usual_name.into(), false, retry)
            },
        }
    }

    /// The same for a game, whose usual name is such as `connect4.pgn`.
    pub(crate) fn of_game(path: Option<PathBuf>, replace: bool, record: &Record) -> Destination {
        Destination::of_save(path, replace, &format!("{}.pgn", record.start().kind()))
    }
}

fn start(task: Task, stage: Stage, context: &mut Context) -> Result<(), Error> {
    if context.file_job.is_some() {
        return Err(Error::because("another file is still being read or written"));
    }
    context.file_job = Some(FileJob { task: Some(context.start(task)), stage });
    Ok(())
}

pub(crate) fn save(
    document: Document,
    destination: Destination,
    context: &mut Context,
) -> Result<(), Error> {
    start(Task::Render(document), Stage::Rendering(destination), context)
}

/// Saves a game in the format that the destination's extension names.
pub(crate) fn save_game(
    record: Record,
    style: BoardStyle,
    destination: Destination,
    context: &mut Context,
) -> Result<(), Error> {
    let document = Document::Game { record, extension: extension(&destination.path), style };
    save(document, destination, context)
}

pub(crate) fn export(path: PathBuf, replace: bool, context: &mut Context) -> Result<(), Error> {
    let retry = Command::Export { path: path.clone(), replace: true };
    let task = Task::Library(LibraryTask::Export(path.clone()));
    start(task, Stage::Rendering(Destination::new(path, replace, retry)), context)
}

/// Opens the game in a file, or imports many. `shown` is the game on the screen, if there is one.
pub(crate) fn load(
    path: PathBuf,
    shown: Option<GameKind>,
    context: &mut Context,
) -> Result<(), Error> {
    let likely = likely_game(shown, context);
    let task = Task::Library(LibraryTask::Load {
        path: path.clone(),
        likely,
        options: context.usual_options(likely),
        must_import: false,
    });
    start(task, Stage::Reading { path, must_import: false }, context)
}

pub(crate) fn import(
    path: PathBuf,
    white_starts: Option<WhiteStarts>,
    context: &mut Context,
) -> Result<(), Error> {
    let options = Options { white_starts, ..Options::default() };
    let task = Task::Library(LibraryTask::Load {
        path: path.clone(),
        likely: None,
        options,
        must_import: true,
    });
    start(task, Stage::Reading { path, must_import: true }, context)
}

/// Reads a pasted text. Returns the command that opens it, unless a question comes first.
pub(crate) fn paste(
    text: &str,
    shown: Option<GameKind>,
    context: &mut Context,
) -> Result<Option<Command>, Error> {
    if text.trim().is_empty() || text.len() > FILE_LIMIT {
        return Err(Error::because("that is not a position or a game"));
    }
    let likely = likely_game(shown, context);
    let readings =
        starboard_catalog::read_unknown(text, "", likely, &context.usual_options(likely))?;
    Ok(report_loaded(Output::of_readings(readings), None, context))
}

fn likely_game(shown: Option<GameKind>, context: &Context) -> Option<GameKind> {
    shown.or_else(|| Some(context.last_setup.as_ref()?.game.start().kind()))
}

/// Takes the result of the file's task, once that has ended. Returns any command that follows.
pub(crate) fn tick(context: &mut Context) -> Result<Option<Command>, Error> {
    let Some(job) = &mut context.file_job else { return Ok(None) };
    let Some(result) = context.tasks.take_result(&mut job.task) else { return Ok(None) };
    let Some(job) = context.file_job.take() else { return Ok(None) };
    match (job.stage, result.map_err(Error::Because)?) {
        (
            Stage::Rendering(Destination { path, mode, sources, retry }),
            Output::File { bytes, success, notes },
        ) => {
            context.effects.push(Effect::Save(SaveRequest { path, mode, sources, bytes }));
            context.file_job =
                Some(FileJob { task: None, stage: Stage::Writing { retry, success, notes } });
        }
        (Stage::Reading { path, must_import: true }, Output::Game { readings, .. }) => {
            let import = |_, white_starts| Command::Import { path: path.clone(), white_starts };
            context.question = Some(which_reading(readings, import));
        }
        (Stage::Reading { path, .. }, output) => {
            return Ok(report_loaded(output, Some(&path), context));
        }
        _ => {}
    }
    Ok(None)
}

/// Tells of what has been read from `path`, or pasted. Returns the command that shows it.
fn report_loaded(output: Output, path: Option<&Path>, context: &mut Context) -> Option<Command> {
    match output {
        Output::Game { mut readings, notes } => {
            let mut success = String::from("Pasted.");
            if let Some(path) = path {
                success = format!("Loaded {}.", display_path(path));
                context.loaded = Some(path.into());
            }
            context.log(std::slice::from_ref(&success));
            report(success, notes, context);
            if readings.len() > 1 {
                context.question =
                    Some(which_reading(readings, |record, _| Command::Open(Box::new(record))));
                return None;
            }
            readings.pop().map(|reading| Command::Open(Box::new(reading.record)))
        }
        Output::Imported { summary, notes } => {
            report(summary, notes, context);
            Some(Command::ShowImported)
        }
        _ => None,
    }
}

/// Takes the host's report on the file that it was asked to write.
pub(crate) fn finish_saving(result: Result<PathBuf, SaveFailure>, context: &mut Context) {
    let job = context.file_job.take_if(|job| matches!(job.stage, Stage::Writing { .. }));
    let Some(FileJob { stage: Stage::Writing { retry, success, notes }, .. }) = job else { return };
    match result {
        Ok(path) => {
            let success = success.unwrap_or_else(|| format!("Saved {}.", display_path(&path)));
            context.log(std::slice::from_ref(&success));
            report(success, notes, context);
        }
        Err(SaveFailure::Exists(name)) => {
            let text = format!("{name} already exists. Replace it?");
            context.question = Some(Question::yes_or_no(
                Topic::Replace(name),
                text,
                ["Replace", "Cancel"],
                vec![retry],
            ));
        }
        Err(SaveFailure::Other(reason)) => context.announce(Event::Failed(reason)),
    }
}

/// Gives up on a file that is being read. An import that is cut short can be run again.
pub(crate) fn cancel_loading(context: &mut Context) {
    context.file_job.take_if(|job| matches!(job.stage, Stage::Reading { .. }));
}

fn report(success: String, notes: Vec<String>, context: &mut Context) {
    context.say(success);
    for note in notes {
        context.say(format_args!("Note: {note}."));
    }
}

/// Asks which of `readings` is meant. `take` gives the command that goes on with one of them.
fn which_reading(
    readings: Vec<Reading>,
    take: impl Fn(Record, Option<WhiteStarts>) -> Command,
) -> Question {
    let choice = |Reading { record, white_starts }| Choice {
        label: format!("White from {}", white_starts.unwrap_or_default()),
        board: Some(Board::still(record.history(), BoardStyle::default())),
        commands: vec![take(record, white_starts)],
    };
    let text = "Programs disagree on where White starts. Starboard itself writes a .mov or a .dat \
                from e9, and other moves from e1. Which board is meant?";
    Question {
        topic: Topic::Reading,
        text: text.into(),
        choices: readings.into_iter().map(choice).collect(),
    }
}
