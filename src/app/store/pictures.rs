//! Pictures, and whose portraits they are.

use rusqlite::{Connection, params};

use super::{rows, run};
use crate::app::{Error, Result};

/// This goes before the name of a picture, to name its copy for phones.
pub(in crate::app) const SMALL_COPY: &str = "small-";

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

    /// Each subject's picture.
    pub fn portraits(&self, campaign: &str) -> Result<Vec<(String, String)>> {
        let sql = "SELECT subject, picture FROM portraits WHERE campaign = ?1";
        rows(self.0, sql, [campaign], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    pub fn set_portrait(&self, campaign: &str, subject: &str, picture: Option<&str>) -> Result {
        run(self.0, "DELETE FROM portraits WHERE campaign = ?1 AND subject = ?2", [campaign, subject])?;
        if let Some(picture) = picture {
            let sql = "INSERT INTO portraits (campaign, subject, picture) VALUES (?1, ?2, ?3)";
            run(self.0, sql, [campaign, subject, picture])?;
        }
        Ok(())
    }

    /// A picture outlasts its removal, for the sake of Undo, until this is called.
    pub fn forget_unused(&self) -> Result {
        let sql = "DELETE FROM pictures WHERE name NOT IN (SELECT picture FROM portraits) AND instr(name, ?1) != 1
            AND NOT EXISTS (SELECT 1 FROM rosters WHERE instr(roster, pictures.name))
            AND NOT EXISTS (SELECT 1 FROM encounters WHERE instr(text, pictures.name))
            AND NOT EXISTS (SELECT 1 FROM fights WHERE instr(live, pictures.name))
            AND NOT EXISTS (SELECT 1 FROM steps WHERE instr(step, pictures.name))";
        run(self.0, sql, [SMALL_COPY])?;
        let copies = "DELETE FROM pictures WHERE instr(name, ?1) = 1 AND name NOT IN (SELECT ?1 || name FROM pictures)";
        run(self.0, copies, [SMALL_COPY]).map(drop)
    }
}
