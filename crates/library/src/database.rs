//! Finding, opening and upgrading the file.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use etcetera::BaseStrategy;
use rusqlite::backup::Backup;
use rusqlite::{Connection, TransactionBehavior};
use starboard_files::display_path;

use crate::integrity::{BackgroundCheck, Check};
use crate::{Error, connection};

const FILE_NAME: &str = "library.sqlite";
/// "STAR", which tells the file from other programs' databases.
const APPLICATION_ID: i32 = 0x5354_4152;
/// Each takes the schema from one version to the next. A released one never changes.
const MIGRATIONS: [&str; 3] =
    [include_str!("schema-1.sql"), include_str!("schema-2.sql"), include_str!("schema-3.sql")];
/// How long a command waits for another program's lock.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// A file up to this size, of a few thousand games, is fully checked sooner than anyone notices.
const SMALL_FILE: u64 = 2 << 20;

/// `STARBOARD_HOME`, or else the platform's folder for a program's data.
pub fn usual_folder() -> Result<PathBuf, Error> {
    match std::env::var_os("STARBOARD_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Ok(home.into()),
        None => etcetera::base_strategy::choose_native_strategy()
            .map(|platform| platform.data_dir().join("starboard"))
            .map_err(|_| Error::NoHome),
    }
}

/// A player's stored data. Clones share one connection, and each change is durable on return.
#[derive(Clone)]
pub struct Library {
    /// It comes first, so that its connection closes before ours.
    _background_check: Option<Arc<BackgroundCheck>>,
    connection: Arc<Mutex<Connection>>,
    pub(crate) name: String,
    pub(crate) is_damaged: Arc<AtomicBool>,
}

impl Library {
    /// Opens the library in `folder` to change it, and makes it if there is none. The whole file is
    /// checked first, so that a damaged one is never written to.
    pub fn open(folder: &Path) -> Result<Library, Error> {
        Library::open_file(&make_folder(folder)?, Some(Check::Full), LONGEST_WAIT)
    }

    /// The same, for a person who is waiting to play. A large file gets a quick check first, and
    /// the full one in the background. Another program's lock is waited for up to `patience`.
    pub fn open_to_play(folder: &Path, patience: Duration) -> Result<Library, Error> {
        let path = make_folder(folder)?;
        if path.metadata().map_or(0, |file| file.len()) <= SMALL_FILE {
            return Library::open_file(&path, Some(Check::Full), patience);
        }
        let library = Library::open_file(&path, Some(Check::Quick), patience)?;
        // With a rollback journal, a reader in the background would block our own writes.
        if !connection::is_wal(&library.lock()) {
            return library.read(|db| Check::Full.run(db)).map(|()| library);
        }
        let check = BackgroundCheck::start(absolute(&path), library.is_damaged.clone());
        Ok(Library { _background_check: Some(Arc::new(check)), ..library })
    }

    /// Opens the library in `folder` to read it. Where there is none it is empty, and none is made.
    pub fn open_to_read(folder: &Path) -> Result<Library, Error> {
        let path = folder.join(FILE_NAME);
        match path.try_exists() {
            Ok(false) => Library::in_memory(),
            _ => Library::open_file(&path, None, LONGEST_WAIT),
        }
    }

    /// An empty library that ends with the program.
    pub fn in_memory() -> Result<Library, Error> {
        let library = Library::of(Connection::open_in_memory(), "in memory".into())?;
        library.write(upgrade)?;
        Ok(library)
    }

    fn of(opened: rusqlite::Result<Connection>, name: String) -> Result<Library, Error> {
        let connection = opened.map_err(|failure| Error::of(&failure, &name))?;
        Ok(Library {
            _background_check: None,
            connection: Arc::new(Mutex::new(connection)),
            name,
            is_damaged: Arc::default(),
        })
    }

    /// Only a file that is to be read, and no more, goes without a `check`.
    fn open_file(path: &Path, check: Option<Check>, patience: Duration) -> Result<Library, Error> {
        let name = display_path(path);
        // SQLite takes a file of one byte for an empty one.
        if path.metadata().is_ok_and(|file| file.is_file() && file.len() == 1) {
            return Err(Error::Damaged(name));
        }
        let path = absolute(path);
        let library = Library::of(connection::open(&path, patience), name)?;
        let is_old = match library.read(version)? {
            None => return Err(Error::Damaged(library.name)),
            Some(version) if version > MIGRATIONS.len() => return Err(Error::Newer(library.name)),
            Some(version) => version < MIGRATIONS.len(),
        };
        // An upgrade writes to the file.
        if let Some(check) = if is_old { Some(Check::Full) } else { check } {
            library.read(|db| check.run(db))?;
            connection::prefer_wal(&library.lock(), &path);
        }
        if is_old && let Err(error) = library.write(upgrade) {
            return if check.is_some() { Err(error) } else { library.upgraded_copy() };
        }
        Ok(library)
    }

    /// An older file that cannot be written to is read by way of a copy in memory.
    fn upgraded_copy(self) -> Result<Library, Error> {
        let connection = self.read(|db| {
            let mut copy = Connection::open_in_memory()?;
            Backup::new(db, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
            upgrade(&copy).map(|()| copy)
        })?;
        Library::of(Ok(connection), self.name)
    }

    /// Sets how long another program's lock is waited for.
    pub fn set_patience(&self, patience: Duration) {
        self.lock().busy_timeout(patience).ok();
    }

    fn lock(&self) -> MutexGuard<'_, Connection> {
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Error> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    pub(crate) fn write<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Error> {
        self.soundness()?;
        self.transact(TransactionBehavior::Immediate, work)
    }

    fn transact<T>(
        &self,
        behaviour: TransactionBehavior,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Error> {
        let mut connection = self.lock();
        let done = connection.transaction_with_behavior(behaviour).and_then(|transaction| {
            let value = work(&transaction)?;
            transaction.commit().map(|()| value)
        });
        done.map_err(|failure| Error::of(&failure, &self.name))
    }
}

/// The path of the file in `folder`, which is made if it is not there.
fn make_folder(folder: &Path) -> Result<PathBuf, Error> {
    std::fs::create_dir_all(folder)
        .map_err(|cause| starboard_files::Error::Folder { name: display_path(folder), cause })?;
    Ok(folder.join(FILE_NAME))
}

/// SQLite reads a relative path that starts with `file:` as a link.
fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

/// The schema's version, which is 0 in an empty file and unknown in another program's.
fn version(db: &Connection) -> rusqlite::Result<Option<usize>> {
    let number = |query| db.query_row(query, [], |row| row.get::<_, i32>(0));
    Ok(match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION_ID, version @ 1..) => Some(version as usize),
        (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => Some(0),
        _ => None,
    })
}

/// Another copy of the program may have got here first, so the version is read again.
fn upgrade(db: &Connection) -> rusqlite::Result<()> {
    let done = version(db)?.unwrap_or(MIGRATIONS.len());
    for (version, migration) in (1..).zip(MIGRATIONS).skip(done) {
        db.execute_batch(migration)?;
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
        db.pragma_update(None, "user_version", version)?;
    }
    Ok(())
}

/// The rows of a query.
pub(crate) fn rows<T>(
    db: &Connection,
    query: &str,
    parameters: impl rusqlite::Params,
    read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    db.prepare_cached(query)?.query_map(parameters, read)?.collect()
}

/// Unix milliseconds.
pub(crate) fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// Unix milliseconds in the local time zone.
pub(crate) fn local(milliseconds: i64) -> jiff::Zoned {
    let time = jiff::Timestamp::from_millisecond(milliseconds).unwrap_or_default();
    time.to_zoned(jiff::tz::TimeZone::system())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_is_synced_to_the_disk() {
        let folder = tempfile::tempdir().unwrap();
        let library = Library::open(folder.path()).unwrap();
        let settings = "SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync";
        let found = library.read(|db| db.query_row(settings, [], |row| row.try_into()));
        // 3 is EXTRA.
        assert_eq!(found.ok(), Some(("wal".to_owned(), 3, true)));
    }
}
