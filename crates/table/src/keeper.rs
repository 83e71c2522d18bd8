//! Wraps the library so that a storage error becomes a warning, and play goes on.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use starboard_library::{Error, Library};

/// How long a write waits for another program's lock.
const PATIENCE: Duration = Duration::from_secs(10);
/// The same after a wait has failed, so that a lock that stays does not freeze every move.
const SHORT_PATIENCE: Duration = Duration::from_millis(50);

pub(crate) struct Keeper {
    pub(crate) library: Library,
    /// Why the real library could not be opened. One in memory then stands in for it.
    absent: Option<Error>,
    folder: Option<PathBuf>,
    /// Why the last write failed.
    failure: Option<String>,
    /// Tells the time, if the host lets writes be timed.
    pub(crate) stopwatch: Option<fn() -> Instant>,
    /// The time that writes have taken since it was last asked for.
    spent: Duration,
}

impl Keeper {
    pub(crate) fn open(folder: Result<PathBuf, Error>) -> Result<Keeper, Error> {
        let known_folder = folder.as_ref().ok().cloned();
        let (library, absent) = match folder.and_then(|it| Library::open_to_play(&it, PATIENCE)) {
            Ok(library) => (library, None),
            Err(error) => (Library::in_memory()?, Some(error)),
        };
        Ok(Keeper {
            library,
            absent,
            folder: known_folder,
            failure: None,
            stopwatch: None,
            spent: Duration::ZERO,
        })
    }

    /// A failure is remembered until the next success.
    pub(crate) fn write<T>(
        &mut self,
        work: impl FnOnce(&Library) -> Result<T, Error>,
    ) -> Option<T> {
        let result = self.timed(|keeper| work(&keeper.library));
        let is_locked = matches!(result, Err(Error::Locked(_)));
        self.library.set_patience(if is_locked { SHORT_PATIENCE } else { PATIENCE });
        self.failure = result.as_ref().err().map(Error::to_string);
        result.ok()
    }

    /// Tries again to open a library that another program had locked. Returns whether it has.
    pub(crate) fn reopen(&mut self) -> bool {
        let (Some(Error::Locked(_)), Some(folder)) = (&self.absent, self.folder.clone()) else {
            return false;
        };
        match self.timed(|_| Library::open_to_play(&folder, SHORT_PATIENCE)) {
            Ok(library) => {
                library.set_patience(PATIENCE);
                self.library = library;
                self.absent = None;
            }
            Err(error) => self.absent = Some(error),
        }
        self.absent.is_none()
    }

    pub(crate) fn timed<T>(&mut self, work: impl FnOnce(&Keeper) -> T) -> T {
        let Some(now) = self.stopwatch else { return work(self) };
        let began = now();
        let result = work(self);
        self.spent += now().saturating_duration_since(began);
        result
    }

    pub(crate) fn take_spent(&mut self) -> Duration {
        std::mem::take(&mut self.spent)
    }

    pub(crate) fn warning(&self) -> Option<String> {
        let damage = self.library.soundness().err();
        let lasting = self.absent.as_ref().or(damage.as_ref()).map(Error::to_string);
        let cause = lasting.or_else(|| self.failure.clone())?;
        Some(format!("Games are not being saved: {cause}."))
    }
}
