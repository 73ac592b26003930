//! A database in memory, which is filled from others and then becomes a file. So no copy of the keys lies about.

use rusqlite::{Connection, MAIN_DB, params_from_iter, types::ToSqlOutput};

use super::schema;
use crate::app::Result;

/// What to do about rows that cannot be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Copying {
    /// Fail.
    Whole,
    /// Keep those that can be reached from either end of their table.
    Salvage,
}

pub(super) struct Image {
    pub db: Connection,
}

impl Image {
    /// It has the current tables, and no rows.
    pub fn blank() -> Result<Self> {
        let mut db = Connection::open_in_memory()?;
        schema::upgrade(&mut db)?;
        db.execute_batch("BEGIN")?;
        Ok(Self { db })
    }

    pub fn copy_tables(&self, from: &Connection, tables: &[&str], copying: Copying) -> Result {
        tables.iter().try_for_each(|table| self.copy(from, &format!("SELECT * FROM {table}"), table, copying))
    }

    /// Adds a query's rows to a table, in place of any with the same key.
    pub fn copy(&self, from: &Connection, query: &str, table: &str, copying: Copying) -> Result {
        match (self.copy_rows(from, query, table), copying) {
            (Err(error), Copying::Whole) => Err(error.into()),
            (Err(_), Copying::Salvage) => {
                // This stops at the damage too, from the other side.
                let _ = self.copy_rows(from, &format!("{query} ORDER BY rowid DESC"), table);
                Ok(())
            }
            (Ok(()), _) => Ok(()),
        }
    }

    fn copy_rows(&self, from: &Connection, query: &str, table: &str) -> rusqlite::Result<()> {
        let mut select = from.prepare(query)?;
        let columns = select.column_count();
        let blanks = vec!["?"; columns].join(", ");
        // A damaged database may be from before some columns were added.
        let names: Vec<String> = select.column_names().map(|name| format!("\"{}\"", name.replace('"', ""))).collect();
        let mut insert =
            self.db.prepare(&format!("INSERT OR REPLACE INTO {table} ({}) VALUES ({blanks})", names.join(", ")))?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let values = (0..columns).map(|column| row.get_ref(column).map(ToSqlOutput::Borrowed));
            insert.execute(params_from_iter(values.collect::<rusqlite::Result<Vec<_>>>()?))?;
        }
        Ok(())
    }

    pub fn into_bytes(mut self) -> Result<Vec<u8>> {
        self.db.execute_batch("COMMIT")?;
        Ok(self.db.serialize(MAIN_DB)?.to_vec())
    }
}
