//! The database's tables, and bringing an older database up to them.

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

use crate::app::{Error, Result};

/// One for each version of the schema. A released one is never changed.
const MIGRATIONS: &[M<'static>] = &[
    M::up(include_str!("1.sql")),
    M::up(include_str!("2.sql")),
    M::up(include_str!("3.sql")),
    M::up(include_str!("4.sql")),
];

/// The tables of what users have made, which a backup holds whole.
pub(super) const USERS_TABLES: [&str; 17] = [
    "campaigns",
    "characters",
    "revisions",
    "undone_edits",
    "hand_edits",
    "npcs",
    "encounters",
    "pictures",
    "portraits",
    "fights",
    "rosters",
    "steps",
    "requests",
    "chapters",
    "stashes",
    "evenings",
    "happenings",
];

/// The tables that belong to one server, and so outlast a restore.
pub(super) const SERVERS_TABLES: [&str; 3] = ["keys", "receipts", "spent_revisions"];

pub(super) fn refuse_if_newer(db: &Connection) -> Result {
    let version: i64 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version > MIGRATIONS.len() as i64 {
        let reason = "this is from a newer novus, and has been left untouched; upgrade to open it";
        return Err(Error::Unreadable(reason.into()));
    }
    Ok(())
}

pub(super) fn upgrade(db: &mut Connection) -> Result {
    Migrations::from_slice(MIGRATIONS).to_latest(db).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
        error => Error::Failed(format!("the database cannot be upgraded: {error}")),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::store::rows;

    #[test]
    fn a_restore_knows_what_to_do_with_every_table() {
        let mut db = Connection::open_in_memory().unwrap();
        upgrade(&mut db).unwrap();
        let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name";
        let mut listed = [&USERS_TABLES[..], &SERVERS_TABLES[..]].concat();
        listed.sort_unstable();
        assert_eq!(rows(&db, sql, [], |row| row.get::<_, String>(0)).unwrap(), listed);
    }
}
