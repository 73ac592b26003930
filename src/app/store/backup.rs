//! A backup is a copy of the database with the packs added as a table.

use std::path::Path;

use rusqlite::{Connection, params, params_from_iter, types::Value};

use super::{Store, open_current, rows};
use crate::app::{
    Error, Result, files,
    packs::{Shelved, is_file_name},
};

const RESTORED: [&str; 7] = ["characters", "revisions", "encounters", "fights", "rosters", "steps", "requests"];

fn failed(error: std::io::Error) -> Error {
    Error::Failed(format!("the backup failed: {error}"))
}

impl Store {
    /// The copy is of one moment, whatever is being written meanwhile.
    pub fn back_up(&self, packs: &[Shelved]) -> Result<Vec<u8>> {
        let scratch = tempfile::tempdir().map_err(failed)?;
        let path = scratch.path().join("backup");
        Connection::open(&self.path)?.execute("VACUUM INTO ?1", [path.to_string_lossy()])?;
        let copy = Connection::open(&path)?;
        copy.execute_batch(
            "PRAGMA secure_delete = ON; DELETE FROM keys WHERE role != 'player';
            CREATE TABLE packs (name TEXT NOT NULL, text TEXT NOT NULL, is_on INTEGER NOT NULL) STRICT",
        )?;
        for pack in packs {
            copy.execute("INSERT INTO packs VALUES (?1, ?2, ?3)", params![pack.name, pack.text, pack.on])?;
        }
        drop(copy);
        std::fs::read(path).map_err(failed)
    }

    /// Replaces everything with a backup's rows, and gives its packs. What was there is first backed up beside the
    /// database. Only rows are taken from the file, never its schema.
    pub fn restore(&self, bytes: &[u8], packs: &[Shelved]) -> Result<Vec<Shelved>> {
        let scratch = tempfile::tempdir().map_err(failed)?;
        let path = scratch.path().join("backup");
        std::fs::write(&path, bytes).map_err(failed)?;
        let (backup, restored) = open_backup(&path)
            .map_err(|cause| Error::Unreadable(format!("that is not a backup that can be restored: {cause}")))?;
        let aside = (1..)
            .map(|number| self.path.with_file_name(format!("before-restore-{number}.novus")))
            .find(|path| !path.exists());
        aside.iter().try_for_each(|path| files::write(path, self.back_up(packs)?))?;
        self.write(move |db| {
            for table in RESTORED {
                db.execute(&format!("DELETE FROM {table}"), [])?;
                copy(&backup, db, table, "")?;
            }
            copy(&backup, db, "keys", "WHERE role = 'player'")?;
            Ok(db.execute(
                "UPDATE characters SET owner = NULL WHERE owner NOT IN (SELECT id FROM keys WHERE NOT revoked)",
                [],
            )?)
        })?;
        Ok(restored)
    }
}

/// A backup's database, brought up to date, and its packs.
fn open_backup(path: &Path) -> Result<(Connection, Vec<Shelved>)> {
    let backup = open_current(path).map_err(|cause| Error::Unreadable(cause.to_string()))?;
    let packs = rows(&backup, "SELECT name, text, is_on FROM packs ORDER BY rowid", [], |row| {
        Ok(Shelved { name: row.get(0)?, text: row.get(1)?, on: row.get(2)?, fault: None })
    })?;
    let findings = rows(&backup, "PRAGMA quick_check", [], |row| row.get::<_, String>(0))?;
    if findings != ["ok"] || !packs.iter().all(|pack| is_file_name(&pack.name)) {
        return Err(Error::Unreadable("it is damaged".into()));
    }
    Ok((backup, packs))
}

fn copy(from: &Connection, to: &Connection, table: &str, filter: &str) -> Result {
    let mut select = from.prepare(&format!("SELECT * FROM {table} {filter}"))?;
    let columns = select.column_count();
    let mut insert =
        to.prepare(&format!("INSERT OR IGNORE INTO {table} VALUES ({})", vec!["?"; columns].join(", ")))?;
    for row in select.query_map([], |row| {
        (0..columns).map(|column| row.get::<_, Value>(column)).collect::<rusqlite::Result<Vec<_>>>()
    })? {
        insert.execute(params_from_iter(row?))?;
    }
    Ok(())
}
