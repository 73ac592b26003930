//! What each campaign's party has in common.

use rusqlite::{Connection, params};

use super::{from_json, rows, run, text, to_json};
use crate::{
    app::{Error, Result},
    character::Goods,
};

pub(in crate::app) struct Stashes<'a>(pub &'a Connection);

impl Stashes<'_> {
    /// It is 0 until something is first put in.
    pub fn revision(&self, campaign: &str) -> Result<i64> {
        let sql = "SELECT revision FROM stashes WHERE campaign = ?1";
        Ok(rows(self.0, sql, [campaign], |row| row.get(0))?.pop().unwrap_or(0))
    }

    pub fn get(&self, campaign: &str) -> Result<Goods> {
        let json = rows(self.0, "SELECT goods FROM stashes WHERE campaign = ?1", [campaign], |row| text(row, 0))?.pop();
        json.map_or_else(|| Ok(Goods::default()), |json| from_json(&json, "the stash"))
    }

    /// Saves over the revision `after`, unless another table already has.
    pub fn save(&self, campaign: &str, after: i64, goods: &Goods) -> Result {
        if self.revision(campaign)? != after {
            return Err(Error::Conflict("the stash has just been changed elsewhere".into()));
        }
        let sql = "INSERT OR REPLACE INTO stashes (campaign, revision, goods) VALUES (?1, ?2 + 1, ?3)";
        run(self.0, sql, params![campaign, after, to_json(goods)]).map(drop)
    }
}
