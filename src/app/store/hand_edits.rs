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
    /// Oldest first.
    pub fn of(&self, character: &str) -> Result<Vec<HandEdit>> {
        let sql = "SELECT id, what FROM hand_edits WHERE character = ?1 ORDER BY id";
        rows(self.0, sql, [character], |row| Ok(HandEdit { number: row.get(0)?, what: text(row, 1)? }))
    }

    pub fn note(&self, character: &str, what: &str) -> Result {
        run(self.0, "INSERT INTO hand_edits (character, what) VALUES (?1, ?2)", [character, what]).map(drop)
    }

    /// Any that have come since the one with this number are still to be seen.
    pub fn forget_up_to(&self, character: &str, number: i64) -> Result {
        run(self.0, "DELETE FROM hand_edits WHERE character = ?1 AND id <= ?2", params![character, number]).map(drop)
    }
}
