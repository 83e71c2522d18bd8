//! Wraps the library so that a storage error becomes a warning, and play goes on.

use std::time::Duration;

use starboard_library::{Error, Library};

/// How long a write waits for another program's lock.
const LOCK_TIMEOUT: Duration = Duration::from_secs(10);
/// How long it waits once a wait has failed, so that a lasting lock does not freeze every move.
const SHORT_LOCK_TIMEOUT: Duration = Duration::from_millis(50);

/// The host's way to open the library, given how long to wait for another program's lock.
pub type OpenLibrary = Box<dyn Fn(Duration) -> Result<Library, Error>>;

pub(crate) struct Store {
    pub(crate) library: Library,
    open: OpenLibrary,
    /// Why the real library could not be opened. One in memory then stands in for it.
    open_failure: Option<Error>,
    /// Why the last write failed.
    write_failure: Option<String>,
}

impl Store {
    pub(crate) fn open(open: OpenLibrary) -> Result<Store, Error> {
        let (library, open_failure) = match open(LOCK_TIMEOUT) {
            Ok(library) => (library, None),
            Err(error) => (Library::in_memory()?, Some(error)),
        };
        Ok(Store { library, open, open_failure, write_failure: None })
    }

    /// Makes a change. A failure is remembered until the next success.
    pub(crate) fn write<T>(
        &mut self,
        work: impl FnOnce(&Library) -> Result<T, Error>,
    ) -> Option<T> {
        let result = work(&self.library);
        let is_locked = matches!(result, Err(Error::Locked(_)));
        self.library.set_lock_timeout(if is_locked { SHORT_LOCK_TIMEOUT } else { LOCK_TIMEOUT });
        self.write_failure = result.as_ref().err().map(Error::to_string);
        result.ok()
    }

    /// Tries again to open a library that another program had locked. Returns whether it has.
    pub(crate) fn reopen(&mut self) -> bool {
        if !matches!(self.open_failure, Some(Error::Locked(_))) {
            return false;
        }
        match (self.open)(SHORT_LOCK_TIMEOUT) {
            Ok(library) => {
                library.set_lock_timeout(LOCK_TIMEOUT);
                self.library = library;
                self.open_failure = None;
            }
            Err(error) => self.open_failure = Some(error),
        }
        self.open_failure.is_none()
    }

    pub(crate) fn warning(&self) -> Option<String> {
        let damage = self.library.soundness().err();
        let lasting = self.open_failure.as_ref().or(damage.as_ref()).map(Error::to_string);
        let cause = lasting.or_else(|| self.write_failure.clone())?;
        Some(format!("Games are not being saved: {cause}."))
    }
}
