//! The fights of the stored tables.

use rusqlite::{Connection, params};

use super::{rows, run, text, to_json};
use crate::{
    app::{Error, Result},
    play::{Parts, Sealed},
};

#[derive(Debug, Clone, serde::Serialize)]
pub(in crate::app) struct ListedFight {
    pub id: String,
    pub number: i64,
    pub name: String,
    #[serde(skip)]
    pub deleted: bool,
}

pub(in crate::app) struct StoredFight {
    pub number: i64,
    pub parts: Parts,
    /// What the app keeps beside the fight, as JSON.
    pub links: String,
}

pub(in crate::app) struct Fights<'a>(pub &'a Connection);

impl Fights<'_> {
    /// A campaign's further tables, newest first. Its live table has the number 0, and is not among them.
    pub fn list(&self, campaign: &str) -> Result<Vec<ListedFight>> {
        let sql =
            "SELECT id, number, name, deleted FROM fights WHERE campaign = ?1 AND number > 0 ORDER BY number DESC";
        rows(self.0, sql, [campaign], |row| {
            Ok(ListedFight { id: row.get(0)?, number: row.get(1)?, name: text(row, 2)?, deleted: row.get(3)? })
        })
    }

    pub fn get(&self, id: &str) -> Result<StoredFight> {
        let sql = "SELECT number, format, roster, live, links, deleted FROM fights JOIN rosters ON fight = id
            WHERE id = ?1";
        let found = rows(self.0, sql, [id], |row| {
            Ok((row.get(0)?, row.get(1)?, text(row, 2)?, text(row, 3)?, text(row, 4)?, row.get(5)?))
        })?;
        let (number, format, roster, live, links, is_closed) =
            found.into_iter().next().ok_or(Error::Missing("table"))?;
        if is_closed {
            return Err(Error::TableClosed);
        }
        let steps = rows(self.0, "SELECT step FROM steps WHERE fight = ?1 ORDER BY place", [id], |row| text(row, 0))?;
        let steps = steps.into_iter().map(Sealed::from).collect();
        let parts = Parts { format, roster: Some(roster.into()), live: live.into(), kept: 0, steps };
        Ok(StoredFight { number, parts, links })
    }

    pub fn create(&self, campaign: &str, id: &str, name: &str) -> Result {
        let sql = "INSERT INTO fights (id, number, name, format, live, links, campaign)
            SELECT ?1, coalesce(max(number), 0) + 1, ?2, 0, '', '', ?3 FROM fights WHERE campaign = ?3";
        run(self.0, sql, [id, name, campaign]).map(drop)
    }

    /// Makes room for a campaign's live table, unless there is some already.
    pub fn create_live(&self, campaign: &str, id: &str) -> Result {
        let sql = "INSERT OR IGNORE INTO fights (id, number, name, format, live, links, campaign)
            VALUES (?1, 0, '', 0, '', '', ?2)";
        run(self.0, sql, [id, campaign]).map(drop)
    }

    pub fn save(&self, id: &str, parts: &Parts, links: &impl serde::Serialize) -> Result {
        run(
            self.0,
            "UPDATE fights SET format = ?2, live = ?3, links = ?4 WHERE id = ?1",
            params![id, parts.format, parts.live.text(), to_json(links)],
        )?;
        if let Some(roster) = &parts.roster {
            run(self.0, "INSERT OR REPLACE INTO rosters (fight, roster) VALUES (?1, ?2)", [id, roster.text()])?;
        }
        run(self.0, "DELETE FROM steps WHERE fight = ?1 AND place >= ?2", params![id, parts.kept as i64])?;
        for (place, step) in (parts.kept as i64..).zip(&parts.steps) {
            run(self.0, "INSERT INTO steps (fight, place, step) VALUES (?1, ?2, ?3)", params![id, place, step.text()])?;
        }
        Ok(())
    }

    pub fn has_applied(&self, id: &str, request: &str) -> Result<bool> {
        Ok(!rows(self.0, "SELECT 1 FROM requests WHERE fight = ?1 AND request = ?2", [id, request], |_| Ok(()))?
            .is_empty())
    }

    pub fn note_applied(&self, id: &str, request: &str) -> Result {
        run(self.0, "INSERT INTO requests (fight, request) VALUES (?1, ?2)", [id, request]).map(drop)
    }

    pub fn set_deleted(&self, id: &str, deleted: bool) -> Result {
        run(self.0, "UPDATE fights SET deleted = ?2 WHERE id = ?1", params![id, deleted]).map(drop)
    }
}
