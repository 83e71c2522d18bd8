//! Results to standard output, notes to standard error, and the exit status.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use serde::Serialize;

/// A failure with an exit status other than 1, or one that has been reported already.
#[derive(Debug)]
pub(crate) enum Exit {
    /// The arguments make no sense together.
    WrongCall(String),
    /// Some lines of a batch failed.
    Reported,
    /// Ctrl-C ended the work early.
    Interrupted,
}

impl Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Exit::WrongCall(message) => f.write_str(message),
            Exit::Reported | Exit::Interrupted => Ok(()),
        }
    }
}

impl std::error::Error for Exit {}

/// What a shell reports for a program that Ctrl-C has ended.
pub(crate) const INTERRUPTED: u8 = 130;

/// Reports any error, and gives the exit status.
pub(crate) fn status(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = &result else { return ExitCode::SUCCESS };
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    let (status, quiet) = match error.downcast_ref::<Exit>() {
        _ if kind == Some(io::ErrorKind::BrokenPipe) => (0, true),
        Some(Exit::WrongCall(_)) => (2, false),
        Some(Exit::Reported) => (1, true),
        Some(Exit::Interrupted) => (INTERRUPTED, true),
        None => (1, false),
    };
    match kind {
        _ if quiet => {}
        Some(_) => complain(format_args!("cannot write the output: {error}")),
        None => complain(error),
    }
    ExitCode::from(status)
}

/// Whether standard output is a terminal that wants colour.
pub(crate) fn wants_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Prints a line of the result at once.
pub(crate) fn line(text: impl Display) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(format!("{text}\n").as_bytes())?;
    out.flush()
}

pub(crate) fn json(value: &impl Serialize) -> io::Result<()> {
    line(serde_json::to_string(value)?)
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub(crate) fn aside(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub(crate) fn notes(notes: &[String]) {
    notes.iter().for_each(|note| aside(format_args!("\x1b[1mnote:\x1b[0m {note}")));
}

/// Tells of a seed that was left to chance.
pub(crate) fn report_seed(seed: u64) {
    aside(format_args!("--seed {seed} draws this again"));
}

pub(crate) fn warn(message: impl Display) {
    aside(format_args!("\x1b[1;33mwarning:\x1b[0m {message}"));
}

pub(crate) fn complain(message: impl Display) {
    aside(format_args!("\x1b[1;31merror:\x1b[0m {message}"));
}
