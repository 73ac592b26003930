//! Stored encounters.

use rusqlite::{Connection, params};

use super::{ID_DIGITS, random_id, rows, run, text};
use crate::app::{Error, Result};

#[derive(Debug, Clone)]
pub(in crate::app) struct StoredEncounter {
    pub id: String,
    pub revision: i64,
    pub name: String,
    pub text: String,
    pub deleted: bool,
}

pub(in crate::app) struct Encounters<'a>(pub &'a Connection);

impl Encounters<'_> {
    /// All of them, newest first, or just the one with an id.
    pub fn list(&self, id: Option<&str>) -> Result<Vec<StoredEncounter>> {
        let sql =
            "SELECT id, revision, name, text, deleted FROM encounters WHERE id = coalesce(?1, id) ORDER BY rowid DESC";
        rows(self.0, sql, [id], |row| {
            Ok(StoredEncounter {
                id: row.get(0)?,
                revision: row.get(1)?,
                name: crate::text::name::tidy(&text(row, 2)?),
                text: text(row, 3)?,
                deleted: row.get(4)?,
            })
        })
    }

    pub fn get(&self, id: &str) -> Result<StoredEncounter> {
        self.list(Some(id))?.pop().ok_or(Error::Missing("encounter"))
    }

    pub fn create(&self, name: &str, text: &str) -> Result<String> {
        let id = random_id(ID_DIGITS);
        run(self.0, "INSERT INTO encounters (id, revision, name, text) VALUES (?1, 1, ?2, ?3)", [&id, name, text])
            .and(Ok(id))
    }

    /// Saves over the revision that it was read at, and no other.
    pub fn save(&self, it: &StoredEncounter) -> Result {
        let sql = "UPDATE encounters SET revision = ?2 + 1, name = ?3, text = ?4, deleted = ?5 WHERE id = ?1 AND revision = ?2";
        match run(self.0, sql, params![it.id, it.revision, it.name, it.text, it.deleted])? {
            0 => Err(Error::Conflict("the encounter has been changed elsewhere, so this was not saved".into())),
            _ => Ok(()),
        }
    }
}
