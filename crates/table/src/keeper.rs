//! The library, such that play goes on when it fails.

use std::path::PathBuf;

use starboard_library::{Error, Library};

pub(crate) struct Keeper {
    pub(crate) library: Library,
    /// Why the real library could not be opened. One in memory then stands in for it.
    absent: Option<String>,
    /// Why the last write failed.
    failure: Option<String>,
}

impl Keeper {
    pub(crate) fn open(folder: Result<PathBuf, Error>) -> Result<Keeper, Error> {
        Ok(match folder.and_then(|folder| Library::open(&folder)) {
            Ok(library) => Keeper { library, absent: None, failure: None },
            Err(error) => Keeper {
                library: Library::in_memory()?,
                absent: Some(error.to_string()),
                failure: None,
            },
        })
    }

    /// A failure is remembered until the next success.
    pub(crate) fn write<T>(
        &mut self,
        work: impl FnOnce(&Library) -> Result<T, Error>,
    ) -> Option<T> {
        let result = work(&self.library);
        self.failure = result.as_ref().err().map(Error::to_string);
        result.ok()
    }

    pub(crate) fn warning(&self) -> Option<String> {
        let cause = self.absent.as_ref().or(self.failure.as_ref())?;
        Some(format!("Games are not being saved: {cause}."))
    }
}
