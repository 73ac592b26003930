//! The scenes' pictures.

use rusqlite::{Connection, params};

use super::{rows, run};
use crate::app::{Error, Result};

pub(in crate::app) struct Pictures<'a>(pub &'a Connection);

impl Pictures<'_> {
    pub fn has(&self, name: &str) -> Result<bool> {
        Ok(!rows(self.0, "SELECT 1 FROM pictures WHERE name = ?1", [name], |_| Ok(()))?.is_empty())
    }

    pub fn get(&self, name: &str) -> Result<Vec<u8>> {
        let mut found = rows(self.0, "SELECT bytes FROM pictures WHERE name = ?1", [name], |row| row.get(0))?;
        found.pop().ok_or(Error::Missing("picture"))
    }

    pub fn keep(&self, name: &str, bytes: &[u8]) -> Result {
        run(self.0, "INSERT INTO pictures (name, bytes) VALUES (?1, ?2)", params![name, bytes]).map(drop)
    }

    /// A picture outlasts its removal from a scene, for the sake of Undo, until this is called.
    pub fn forget_unused(&self) -> Result {
        let sql = "DELETE FROM pictures WHERE NOT EXISTS (SELECT 1 FROM encounters WHERE instr(text, pictures.name))";
        run(self.0, sql, []).map(drop)
    }
}
