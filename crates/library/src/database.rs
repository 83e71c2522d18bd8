//! Finding, opening and upgrading the file.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use etcetera::BaseStrategy;
use rusqlite::backup::Backup;
use rusqlite::{Connection, TransactionBehavior};
use starboard_files::display_path;

use crate::Error;

const FILE_NAME: &str = "library.sqlite";
/// "STAR", which tells the file from other programs' databases.
const APPLICATION_ID: i32 = 0x5354_4152;
/// Each takes the schema from one version to the next. A released one never changes.
const MIGRATIONS: [&str; 2] = [include_str!("schema-1.sql"), include_str!("schema-2.sql")];
const LONGEST_WAIT: Duration = Duration::from_secs(10);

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
    connection: Arc<Mutex<Connection>>,
    name: String,
}

impl Library {
    /// Opens the library in `folder` to change it, and makes it if there is none. The whole file is
    /// checked first, so that a damaged one is never written to.
    pub fn open(folder: &Path) -> Result<Library, Error> {
        std::fs::create_dir_all(folder).map_err(|cause| starboard_files::Error::Folder {
            name: display_path(folder),
            cause,
        })?;
        Library::open_file(&folder.join(FILE_NAME), true)
    }

    /// Opens the library in `folder` to read it. Where there is none it is empty, and none is made.
    pub fn open_to_read(folder: &Path) -> Result<Library, Error> {
        let path = folder.join(FILE_NAME);
        match path.try_exists() {
            Ok(false) => Library::in_memory(),
            _ => Library::open_file(&path, false),
        }
    }

    /// An empty library that ends with the program.
    pub fn in_memory() -> Result<Library, Error> {
        Library::prepare(Connection::open_in_memory(), "in memory".into(), false)
    }

    fn open_file(path: &Path, check: bool) -> Result<Library, Error> {
        // SQLite reads a relative path that starts with `file:` as a link.
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
        // SQLite takes a file of one byte for an empty one.
        if path.metadata().is_ok_and(|file| file.is_file() && file.len() == 1) {
            return Err(Error::Damaged(display_path(path)));
        }
        Library::prepare(Connection::open(absolute), display_path(path), check)
    }

    /// The rollback journal is kept, since a write-ahead log cannot be read in a read-only folder.
    fn prepare(
        opened: rusqlite::Result<Connection>,
        name: String,
        check: bool,
    ) -> Result<Library, Error> {
        let connection = opened
            .and_then(|connection| connection.busy_timeout(LONGEST_WAIT).map(|()| connection))
            .map_err(|failure| Error::of(&failure, &name))?;
        let library = Library { connection: Arc::new(Mutex::new(connection)), name };
        let is_sound = |db: &Connection| {
            db.query_row("PRAGMA quick_check(1)", [], |row| Ok(row.get::<_, String>(0)? == "ok"))
        };
        match library.read(version)? {
            Some(version) if version > MIGRATIONS.len() => return Err(Error::Newer(library.name)),
            Some(_) if check && !library.read(is_sound)? => {
                return Err(Error::Damaged(library.name));
            }
            Some(version) if version < MIGRATIONS.len() => match library.write(upgrade) {
                Err(_) if !check => return library.upgraded_copy(),
                upgraded => upgraded?,
            },
            Some(_) => {}
            None => return Err(Error::Damaged(library.name)),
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
        Ok(Library { connection: Arc::new(Mutex::new(connection)), ..self })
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
        self.transact(TransactionBehavior::Immediate, work)
    }

    fn transact<T>(
        &self,
        behaviour: TransactionBehavior,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Error> {
        let mut connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let done = connection.transaction_with_behavior(behaviour).and_then(|transaction| {
            let value = work(&transaction)?;
            transaction.commit().map(|()| value)
        });
        done.map_err(|failure| Error::of(&failure, &self.name))
    }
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
    fn an_older_file_that_is_read_only_can_still_be_read() {
        let db = Connection::open_in_memory().unwrap();
        let marks = format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1");
        for statements in [
            MIGRATIONS[0],
            &marks,
            "INSERT INTO settings VALUES ('look', 'light'); PRAGMA query_only = 1",
        ] {
            db.execute_batch(statements).unwrap();
        }
        let library = Library::prepare(Ok(db), "old".into(), false).unwrap();
        assert_eq!(library.settings().unwrap()["look"], "light");
        assert_eq!(library.missed(crate::Topic::Drill).unwrap(), 0);
    }
}
