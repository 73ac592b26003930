//! Putting a new file in the database's place: a backup's, or what is left of a damaged one. It must be closed.

use std::path::Path;

use rusqlite::{Connection, params};

use super::{
    Key, Keys, Receipts,
    backup::{self, Backup, is_sound},
    database::side_files,
    image::{Copying, Image},
    rows, run,
    schema::{SERVERS_TABLES, USERS_TABLES},
};
use crate::app::{Result, files, packs::Shelved};

/// A damaged database is set aside as `damaged-1.db`, and so on.
const DAMAGED: &str = "damaged";

/// Damage may have hidden the highest revisions, so the numbers then leap over any that could have been given.
const LEAP_AFTER_DAMAGE: i64 = 1_000;

/// What a restore needs besides the backup.
pub(in crate::app) struct Present<'a> {
    pub packs: &'a [Shelved],
    /// The keys in force, which stay so even if the database has lost them.
    pub keys: &'a [Key],
    /// The request that asked for the restore.
    pub request: Option<&'a str>,
    /// Where a backup of the present is to be kept.
    pub keep_at: &'a Path,
}

pub(super) fn restore(path: &Path, backup: Backup, present: &Present<'_>) -> Result {
    let old = Connection::open(path)?;
    let is_damaged = !is_sound(&old)?;
    let copying = if is_damaged { Copying::Salvage } else { Copying::Whole };
    files::write_private(present.keep_at, &backup::make(&old, present.packs, copying)?)?;

    let new = backup.image;
    new.copy_tables(&old, &SERVERS_TABLES, copying)?;
    for table in ["characters", "encounters"] {
        new.copy(&old, &format!("SELECT id, revision FROM {table}"), "spent_revisions", copying)?;
    }
    drop(old);
    present.keys.iter().try_for_each(|key| Keys(&new.db).keep(key))?;
    present.request.iter().try_for_each(|request| Receipts(&new.db).note(request))?;
    run(&new.db, "UPDATE characters SET owner = NULL WHERE owner NOT IN (SELECT id FROM keys WHERE NOT revoked)", [])?;

    let was_ever_damaged = is_damaged || path.with_file_name(format!("{DAMAGED}-1.db")).exists();
    renumber(&new.db, was_ever_damaged.then_some(LEAP_AFTER_DAMAGE))?;
    let bytes = new.into_bytes()?;
    if is_damaged {
        set_aside(path)?;
    }
    put_in_place(path, &bytes)
}

/// Sets a database aside that is too damaged to open, and makes a new one of the rows that can still be read.
pub(super) fn salvage(path: &Path) -> Result {
    let new = Image::blank()?;
    let old = Connection::open(path)?;
    new.copy_tables(&old, &USERS_TABLES, Copying::Salvage)?;
    new.copy_tables(&old, &SERVERS_TABLES, Copying::Salvage)?;
    drop(old);
    let bytes = new.into_bytes()?;
    set_aside(path)?;
    put_in_place(path, &bytes)
}

/// Gives what was restored a revision that no page or program has seen, so that an older edit of it is refused.
fn renumber(db: &Connection, leap: Option<i64>) -> Result {
    let next_revisions = |table: &str| {
        let sql = format!(
            "SELECT id, max(own.revision, coalesce(spent.revision, 0)) + coalesce(?1, 1)
            FROM {table} own LEFT JOIN spent_revisions spent USING (id) WHERE spent.id NOTNULL OR ?1 NOTNULL"
        );
        rows(db, &sql, [leap], |row| Ok((row.get::<_, String>(0)?, row.get::<_, i64>(1)?)))
    };
    for (id, revision) in next_revisions("encounters")? {
        run(db, "UPDATE encounters SET revision = ?2 WHERE id = ?1", params![id, revision])?;
    }
    for (id, revision) in next_revisions("characters")? {
        let copy_latest = "INSERT INTO revisions (character, revision, text, note, parent)
            SELECT id, ?2, text, 'Restored from a backup', parent
            FROM characters c JOIN revisions r ON r.character = c.id AND r.revision = c.revision WHERE id = ?1";
        run(db, copy_latest, params![id, revision])?;
        run(db, "UPDATE characters SET revision = ?2 WHERE id = ?1", params![id, revision])?;
    }
    Ok(())
}

fn set_aside(path: &Path) -> Result {
    let aside = files::unused_path(path.parent().unwrap_or(path), DAMAGED, "db");
    files::rename(path, &aside)?;
    for (side_file, beside) in side_files(path).iter().zip(side_files(&aside)) {
        if side_file.exists() {
            files::rename(side_file, &beside)?;
        }
    }
    tracing::warn!(file = %aside.display(), "the damaged database has been set aside");
    Ok(())
}

fn put_in_place(path: &Path, bytes: &[u8]) -> Result {
    // If another program has the database open, its emptied log is still there, and would be taken for the new one's.
    for side_file in side_files(path).iter().filter(|file| file.exists()) {
        std::fs::remove_file(side_file).map_err(|error| files::fault(side_file, error))?;
    }
    files::write_private(path, bytes)
}
