//! Finding damage before it loses a game. Once any is found, nothing more is written.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode};

use crate::error::damage;
use crate::{Error, Library, Shelf, connection};

/// The steps of SQLite's virtual machine between looks at whether to stop.
const STEPS_BETWEEN_POLLS: i32 = 1000;

/// How much of a file is checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Check {
    /// Its pages and rows, but not whether the indexes agree with them.
    Quick,
    Full,
}

impl Check {
    pub(crate) fn run(self, db: &Connection) -> rusqlite::Result<()> {
        let pragma = match self {
            Check::Quick => "PRAGMA quick_check(1)",
            Check::Full => "PRAGMA integrity_check(1)",
        };
        let verdict: String = db.query_row(pragma, [], |row| row.get(0))?;
        if verdict == "ok" { Ok(()) } else { Err(damage(verdict)) }
    }
}

/// A full check on a thread and a connection of its own. Dropping it stops the check.
pub(crate) struct BackgroundCheck {
    should_stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl BackgroundCheck {
    pub(crate) fn start(path: PathBuf, is_damaged: Arc<AtomicBool>) -> BackgroundCheck {
        let should_stop = Arc::new(AtomicBool::new(false));
        let flag = should_stop.clone();
        let check = move || {
            let mut db = connection::open(&path, Duration::from_secs(1))?;
            db.progress_handler(STEPS_BETWEEN_POLLS, Some(move || flag.load(Ordering::Relaxed)))?;
            Check::Full.run(&db)
        };
        let thread = std::thread::spawn(move || {
            if check().is_err_and(|failure| is_damage(&failure)) {
                is_damaged.store(true, Ordering::Relaxed);
            }
        });
        BackgroundCheck { should_stop, thread: Some(thread) }
    }
}

impl Drop for BackgroundCheck {
    fn drop(&mut self) {
        self.should_stop.store(true, Ordering::Relaxed);
        // The last connection to close folds the log into the file.
        self.thread.take().map(JoinHandle::join);
    }
}

/// Whether SQLite has found the file itself to be damaged, or a check has.
fn is_damage(failure: &rusqlite::Error) -> bool {
    matches!(
        failure.sqlite_error_code(),
        None | Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)
    )
}

impl Library {
    /// Checks that the index, from which lists are made, has the same games on `shelves` as the
    /// table does. It reads the whole table.
    pub fn check_index(&self, shelves: &[Shelf]) -> Result<(), Error> {
        let agrees = self.read(|db| {
            for shelf in shelves {
                let count = |access: &str| -> rusqlite::Result<(i64, f64)> {
                    let query =
                        format!("SELECT count(*), total(id) FROM games {access} WHERE shelf = ?1");
                    db.query_row(&query, [shelf.name()], |row| row.try_into())
                };
                if count("INDEXED BY games_by_shelf")? != count("NOT INDEXED")? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        if !agrees {
            self.is_damaged.store(true, Ordering::Relaxed);
        }
        self.soundness()
    }

    /// Fails once a check has found the file damaged.
    pub fn soundness(&self) -> Result<(), Error> {
        if self.is_damaged.load(Ordering::Relaxed) {
            return Err(Error::Damaged(self.name.clone()));
        }
        Ok(())
    }
}
