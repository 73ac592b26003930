//! What players have given their heroes by hand, kept until the GM has seen it.

use rusqlite::{Connection, params};

use super::{rows, run, text};
use crate::app::Result;

pub(in crate::app) struct HandEdit {
    /// A later one has a higher number.
    pub number: i64,
    pub what: String,
}

pub(in crate::app) struct HandEdits<'a>(pub &'a Connection);

impl HandEdits<'_> {
    /// Oldest first, and without those that a table has taken back.
    pub fn of(&self, character: &str) -> Result<Vec<HandEdit>> {
        let sql = "SELECT id, what FROM hand_edits WHERE character = ?1
            AND revision NOT IN (SELECT revision FROM undone_edits WHERE character = ?1) ORDER BY id";
        rows(self.0, sql, [character], |row| Ok(HandEdit { number: row.get(0)?, what: text(row, 1)? }))
    }

    /// `revision` is the one that the edit made.
    pub fn note(&self, character: &str, revision: i64, what: &str) -> Result {
        let sql = "INSERT INTO hand_edits (character, revision, what) VALUES (?1, ?2, ?3)";
        run(self.0, sql, params![character, revision, what]).map(drop)
    }

    /// Any that have come since the one with this number are still to be seen.
    pub fn forget_up_to(&self, character: &str, number: i64) -> Result {
        run(self.0, "DELETE FROM hand_edits WHERE character = ?1 AND id <= ?2", params![character, number]).map(drop)
    }
}
