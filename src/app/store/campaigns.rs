//! The stored campaigns.

use rusqlite::{Connection, params};

use super::{ID_DIGITS, from_json, random_id, rows, run, text, to_json};
use crate::app::Result;

/// The id of the campaign that every database has.
pub(in crate::app) const FIRST_CAMPAIGN: &str = "first";

#[derive(Debug, Clone)]
pub(in crate::app) struct StoredCampaign {
    pub id: String,
    pub name: String,
    pub live_table: String,
    /// By name.
    pub packs_off: Vec<String>,
    pub withholds_foes: bool,
    pub deleted: bool,
}

pub(in crate::app) struct Campaigns<'a>(pub &'a Connection);

impl StoredCampaign {
    /// With nothing in it yet.
    pub fn new(name: &str) -> Self {
        Self {
            id: random_id(ID_DIGITS),
            name: name.into(),
            live_table: random_id(ID_DIGITS),
            packs_off: Vec::new(),
            withholds_foes: false,
            deleted: false,
        }
    }
}

impl Campaigns<'_> {
    /// Oldest first.
    pub fn list(&self) -> Result<Vec<StoredCampaign>> {
        let sql = "SELECT id, name, live_table, packs_off, withholds_foes, deleted FROM campaigns ORDER BY number";
        rows(self.0, sql, [], |row| {
            Ok(StoredCampaign {
                id: text(row, 0)?,
                name: text(row, 1)?,
                live_table: text(row, 2)?,
                packs_off: from_json(&text(row, 3)?, "the choice of packs").unwrap_or_default(),
                withholds_foes: row.get(4)?,
                deleted: row.get(5)?,
            })
        })
    }

    /// Stores a new one, or changes one that is there.
    pub fn save(&self, it: &StoredCampaign) -> Result {
        let sql = "INSERT INTO campaigns (id, number, name, live_table, packs_off, withholds_foes, deleted)
            VALUES (?1, (SELECT coalesce(max(number), 0) + 1 FROM campaigns), ?2, ?3, ?4, ?5, ?6)
            ON CONFLICT (id) DO UPDATE SET name = ?2, packs_off = ?4, withholds_foes = ?5, deleted = ?6";
        let values = params![it.id, it.name, it.live_table, to_json(&it.packs_off), it.withholds_foes, it.deleted];
        run(self.0, sql, values).map(drop)
    }

    /// The campaign that has this id, or has the character, scene or table that does.
    pub fn holding(&self, id: &str) -> Result<Option<String>> {
        let sql = "SELECT id FROM campaigns WHERE ?1 IN (id, live_table)
            UNION ALL SELECT campaign FROM characters WHERE id = ?1
            UNION ALL SELECT campaign FROM encounters WHERE id = ?1
            UNION ALL SELECT campaign FROM fights WHERE id = ?1";
        Ok(rows(self.0, sql, [id], |row| text(row, 0))?.pop())
    }

    /// The same, for a table alone.
    pub fn holding_table(&self, id: &str) -> Result<Option<String>> {
        let sql = "SELECT id FROM campaigns WHERE live_table = ?1 UNION ALL SELECT campaign FROM fights WHERE id = ?1";
        Ok(rows(self.0, sql, [id], |row| text(row, 0))?.pop())
    }

    /// After damage, gives a home to whatever has outlived its campaign.
    pub(super) fn make_up_for_lost(&self) -> Result {
        let sql = "SELECT campaign FROM characters UNION SELECT campaign FROM encounters
            UNION SELECT campaign FROM fights EXCEPT SELECT id FROM campaigns";
        for id in rows(self.0, sql, [], |row| text(row, 0))? {
            self.save(&StoredCampaign { id, ..StoredCampaign::new("A recovered campaign") })?;
        }
        let find_live_tables = "UPDATE campaigns SET live_table = fights.id
            FROM fights WHERE fights.campaign = campaigns.id AND fights.number = 0";
        run(self.0, find_live_tables, []).map(drop)
    }
}
