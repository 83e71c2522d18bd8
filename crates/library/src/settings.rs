//! Preferences, a row each, so that those which a version does not know are left alone.

use std::collections::HashMap;

use crate::database::rows;
use crate::{Error, Library};

impl Library {
    /// Every setting, by name.
    pub fn settings(&self) -> Result<HashMap<String, String>, Error> {
        self.read(|db| rows(db, "SELECT name, value FROM settings", [], |row| row.try_into()))
            .map(HashMap::from_iter::<Vec<(String, String)>>)
    }

    /// Remembers one setting.
    pub fn set(&self, name: &str, value: &str) -> Result<(), Error> {
        self.write(|db| db.execute("REPLACE INTO settings VALUES (?1, ?2)", [name, value]))
            .map(drop)
    }
}
