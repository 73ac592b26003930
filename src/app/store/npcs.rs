//! The NPCs who are creatures. Those who are built as characters are stored with the characters.

use rusqlite::{Connection, params};

use super::{rows, run, text};
use crate::app::Result;

#[derive(Debug, Clone, Default)]
pub(in crate::app) struct Npc {
    pub id: String,
    pub name: String,
    /// A creature's id.
    pub creature: String,
    /// In place of the creature's own.
    pub level: Option<u16>,
    /// For the GM alone.
    pub notes: String,
    /// The players see his figures, and any of them may play him.
    pub is_offered: bool,
    pub deleted: bool,
}

pub(in crate::app) struct Npcs<'a>(pub &'a Connection);

impl Npcs<'_> {
    pub fn list(&self, campaign: &str) -> Result<Vec<Npc>> {
        let sql = "SELECT id, name, creature, level, notes, is_offered, deleted FROM npcs WHERE campaign = ?1
            ORDER BY name COLLATE NOCASE, rowid";
        rows(self.0, sql, [campaign], |row| {
            Ok(Npc {
                id: row.get(0)?,
                name: text(row, 1)?,
                creature: text(row, 2)?,
                level: row.get(3)?,
                notes: text(row, 4)?,
                is_offered: row.get(5)?,
                deleted: row.get(6)?,
            })
        })
    }

    /// Stores a new one, or changes one that is there.
    pub fn save(&self, campaign: &str, it: &Npc) -> Result {
        let sql = "INSERT OR REPLACE INTO npcs (id, campaign, name, creature, level, notes, is_offered, deleted)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)";
        let values = params![it.id, campaign, it.name, it.creature, it.level, it.notes, it.is_offered, it.deleted];
        run(self.0, sql, values).map(drop)
    }
}
