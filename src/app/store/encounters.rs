//! Stored encounters.

use rusqlite::{Connection, params};

use super::{ID_DIGITS, random_id, rows, run, text};
use crate::app::{Error, Result};

#[derive(Debug, Clone)]
pub(in crate::app) struct StoredEncounter {
    pub id: String,
    pub revision: i64,
    pub name: String,
    pub text: String,
    pub campaign: String,
    pub deleted: bool,
}

/// A place in the list, by the id of the scene that is next to it.
#[derive(Clone, Copy)]
pub(in crate::app) enum Beside<'a> {
    Before(&'a str),
    After(&'a str),
}

const SELECT: &str = "SELECT id, revision, name, text, deleted, campaign FROM encounters";

fn stored(row: &rusqlite::Row<'_>) -> rusqlite::Result<StoredEncounter> {
    Ok(StoredEncounter {
        id: row.get(0)?,
        revision: row.get(1)?,
        name: crate::text::name::tidy(&text(row, 2)?),
        text: text(row, 3)?,
        deleted: row.get(4)?,
        campaign: text(row, 5)?,
    })
}

pub(in crate::app) struct Encounters<'a>(pub &'a Connection);

impl Encounters<'_> {
    /// In the GM's order.
    pub fn list(&self, campaign: &str) -> Result<Vec<StoredEncounter>> {
        rows(self.0, &format!("{SELECT} WHERE campaign = ?1 ORDER BY position, id"), [campaign], stored)
    }

    pub fn get(&self, id: &str) -> Result<StoredEncounter> {
        rows(self.0, &format!("{SELECT} WHERE id = ?1"), [id], stored)?.pop().ok_or(Error::Missing("scene"))
    }

    /// It goes last.
    pub fn create(&self, campaign: &str, name: &str, text: &str) -> Result<String> {
        let id = random_id(ID_DIGITS);
        let sql = "INSERT INTO encounters (id, revision, name, text, campaign, position)
            SELECT ?1, 1, ?2, ?3, ?4, coalesce(max(position), 0) + 1 FROM encounters";
        run(self.0, sql, [&id, name, text, campaign]).and(Ok(id))
    }

    /// Puts a scene just before or after another of its campaign.
    pub fn place(&self, id: &str, beside: Beside<'_>) -> Result {
        let mut ids: Vec<String> = self.list(&self.get(id)?.campaign)?.into_iter().map(|it| it.id).collect();
        ids.retain(|other| other != id);
        let place_of = |other: &str| ids.iter().position(|it| it == other).ok_or(Error::Missing("scene"));
        let place = match beside {
            Beside::Before(other) => place_of(other)?,
            Beside::After(other) => place_of(other)? + 1,
        };
        ids.insert(place, id.into());
        for (position, id) in (0..).zip(&ids) {
            run(self.0, "UPDATE encounters SET position = ?2 WHERE id = ?1", params![id, position])?;
        }
        Ok(())
    }

    /// Saves over the revision that it was read at, and no other.
    pub fn save(&self, it: &StoredEncounter) -> Result {
        let sql = "UPDATE encounters SET revision = ?2 + 1, name = ?3, text = ?4, deleted = ?5
            WHERE id = ?1 AND revision = ?2";
        match run(self.0, sql, params![it.id, it.revision, it.name, it.text, it.deleted])? {
            0 => Err(Error::Conflict("the scene has been changed elsewhere, so this was not saved".into())),
            _ => Ok(()),
        }
    }
}
