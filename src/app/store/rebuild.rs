//! Putting a new file in the database's place: a backup's, or what is left of a damaged one. It must be closed.

use std::path::Path;

use rusqlite::{Connection, params};

use super::{
    Campaigns, Key, Keys, Receipts,
    backup::{self, Backup, is_sound},
    database::side_files,
    image::{Copying, Image},
    rows, run,
    schema::{SERVERS_TABLES, USERS_TABLES},
};
use crate::app::{Result, files, packs::Shelf};

/// Damage may have hidden the highest revisions, so the numbers then leap over any that could have been given.
const LEAP_AFTER_DAMAGE: i64 = 1_000;

/// A restore that is ready to be carried out.
pub(in crate::app) struct Restore<'a> {
    pub backup: Backup,
    pub old_packs: &'a Shelf,
    pub new_packs: &'a Shelf,
    /// The keys in force, which stay so even if the database has lost them.
    pub keys: &'a [Key],
    /// The request that asked for it.
    pub request: Option<&'a str>,
    /// Where a backup of what it replaces is to be kept.
    pub keep_at: &'a Path,
}

impl Restore<'_> {
    /// The database goes last, since it holds the receipt: until then, a request that is sent again starts over.
    pub(super) fn carry_out(self, path: &Path, has_lost_rows: bool) -> Result {
        let old = Connection::open(path)?;
        let is_damaged = !is_sound(&old)?;
        let copying = if is_damaged || has_lost_rows { Copying::Salvage } else { Copying::Whole };
        files::write_private(self.keep_at, &backup::make(&old, &self.old_packs.packs, copying)?)?;

        self.carry_over(&old, copying)?;
        drop(old);
        renumber(&self.backup.image.db, copying)?;
        let new = self.backup.image.into_bytes()?;

        self.new_packs.write(self.old_packs)?;
        if is_damaged {
            keep_damaged(path)?;
        }
        put_in_place(path, &new)
    }

    /// Adds what belongs to this server to the backup's rows.
    fn carry_over(&self, old: &Connection, copying: Copying) -> Result {
        let new = &self.backup.image;
        new.copy_tables(old, &SERVERS_TABLES, copying)?;
        for table in ["characters", "encounters"] {
            new.copy(old, &format!("SELECT id, revision FROM {table}"), "spent_revisions", copying)?;
        }
        for key in self.keys {
            Keys(&new.db).keep(key)?;
        }
        if let Some(request) = self.request {
            Receipts(&new.db).note(request)?;
        }
        let free_the_ownerless =
            "UPDATE characters SET owner = NULL WHERE owner NOT IN (SELECT id FROM keys WHERE NOT revoked)";
        run(&new.db, free_the_ownerless, []).map(drop)
    }
}

/// If the database is damaged, keeps it under another name and makes a new one of the rows that can still be read.
pub(super) fn salvage(path: &Path) -> Result {
    let old = Connection::open(path)?;
    if is_sound(&old)? {
        return Ok(());
    }
    let new = Image::blank()?;
    new.copy_tables(&old, &USERS_TABLES, Copying::Salvage)?;
    new.copy_tables(&old, &SERVERS_TABLES, Copying::Salvage)?;
    Campaigns(&new.db).make_up_for_lost()?;
    drop(old);
    keep_damaged(path)?;
    put_in_place(path, &new.into_bytes()?)
}

/// Gives what was restored a revision that no page or program has seen, so that an older edit of it is refused.
fn renumber(db: &Connection, copying: Copying) -> Result {
    for (id, revision) in unseen_revisions(db, "encounters", copying)? {
        run(db, "UPDATE encounters SET revision = ?2 WHERE id = ?1", params![id, revision])?;
    }
    for (id, revision) in unseen_revisions(db, "characters", copying)? {
        let copy_latest = "INSERT INTO revisions (character, revision, text, note, parent)
            SELECT id, ?2, text, 'Restored from a backup', parent
            FROM characters c JOIN revisions r ON r.character = c.id AND r.revision = c.revision WHERE id = ?1";
        run(db, copy_latest, params![id, revision])?;
        run(db, "UPDATE characters SET revision = ?2 WHERE id = ?1", params![id, revision])?;
    }
    Ok(())
}

/// A new revision for each row of a table that this server may have had before.
fn unseen_revisions(db: &Connection, table: &str, copying: Copying) -> Result<Vec<(String, i64)>> {
    let sql =
        format!("SELECT id, own.revision, spent.revision FROM {table} own LEFT JOIN spent_revisions spent USING (id)");
    let all = rows(db, &sql, [], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))?;
    let with_unseen = |(id, own, spent): (String, i64, Option<i64>)| {
        let step = match (copying, spent) {
            (Copying::Salvage, _) => LEAP_AFTER_DAMAGE,
            (Copying::Whole, Some(_)) => 1,
            (Copying::Whole, None) => return None,
        };
        Some((id, own.max(spent.unwrap_or(own)).saturating_add(step)))
    };
    Ok(all.into_iter().filter_map(with_unseen).collect())
}

/// Copies the database to `damaged-1.db` or the like. Were it moved, a crash could leave no database at all.
fn keep_damaged(path: &Path) -> Result {
    let kept = files::unused_path(path.parent().unwrap_or(path), "damaged", "db");
    let ([log, _], [kept_log, _]) = (side_files(path), side_files(&kept));
    for (from, to) in [(path, &kept), (&log, &kept_log)] {
        if from.exists() {
            files::write_private(to, &std::fs::read(from).map_err(|error| files::fault(from, error))?)?;
        }
    }
    tracing::warn!(file = %kept.display(), "the damaged database has been set aside");
    Ok(())
}

fn put_in_place(path: &Path, bytes: &[u8]) -> Result {
    // If another program has the database open, its emptied log is still there, and would be taken for the new one's.
    for side_file in side_files(path).iter().filter(|file| file.exists()) {
        std::fs::remove_file(side_file).map_err(|error| files::fault(side_file, error))?;
    }
    files::write_private(path, bytes)
}
