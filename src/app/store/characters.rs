//! Stored characters, with every revision of each.

use rusqlite::{Connection, params};

use super::{ID_DIGITS, random_id, rows, run, text};
use crate::{
    Character, ReadError, Sheet,
    app::{Error, Result},
    text::name,
};

#[derive(Debug, Clone, serde::Serialize, schemars::JsonSchema)]
pub(in crate::app) struct Listed {
    pub id: String,
    pub name: String,
    pub about: String,
    pub revision: i64,
    #[serde(skip)]
    pub owner: Option<String>,
    #[serde(skip)]
    pub deleted: bool,
}

/// One revision of a character.
#[derive(Debug, Clone)]
pub(in crate::app) struct Stored {
    pub listed: Listed,
    pub text: String,
    pub parent: Option<i64>,
}

impl Stored {
    pub fn character(&self) -> Result<Character> {
        Ok(self.text.parse().map_err(|error: ReadError| error.in_file(&self.listed.name))?)
    }
}

fn listed(row: &rusqlite::Row<'_>) -> rusqlite::Result<Listed> {
    Ok(Listed {
        id: row.get(0)?,
        name: name::tidy(&text(row, 1)?),
        about: text(row, 2)?,
        revision: row.get(3)?,
        owner: row.get(4)?,
        deleted: row.get(5)?,
    })
}

pub(in crate::app) struct Characters<'a>(pub &'a Connection);

impl Characters<'_> {
    pub fn list(&self) -> Result<Vec<Listed>> {
        rows(
            self.0,
            "SELECT id, name, about, revision, owner, deleted FROM characters ORDER BY name COLLATE NOCASE, rowid",
            [],
            listed,
        )
    }

    pub fn owned_by(&self, player: &str) -> Result<Vec<Listed>> {
        rows(
            self.0,
            "SELECT id, name, about, revision, owner, deleted FROM characters WHERE owner = ?1",
            [player],
            listed,
        )
    }

    /// The latest revision, or the one asked for.
    pub fn get(&self, id: &str, revision: Option<i64>) -> Result<Stored> {
        let sql = "SELECT id, name, about, r.revision, owner, deleted, text, parent FROM characters c JOIN revisions r
            ON r.character = c.id AND r.revision = coalesce(?2, c.revision) WHERE id = ?1";
        let found = rows(self.0, sql, params![id, revision], |row| {
            Ok(Stored { listed: listed(row)?, text: text(row, 6)?, parent: row.get(7)? })
        })?;
        found.into_iter().next().ok_or(Error::Missing("character"))
    }

    /// The last revisions, newest first: each one's number, time and note.
    pub fn history(&self, id: &str, before: i64) -> Result<Vec<(i64, String, String)>> {
        let sql = "SELECT revision, saved, note FROM revisions WHERE character = ?1 AND revision < ?2 ORDER BY revision DESC LIMIT 100";
        rows(self.0, sql, params![id, before], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))
    }

    /// The note of the change that an undo would take back. An earlier undo may have led back to it.
    pub fn last_change(&self, stored: &Stored) -> Result<String> {
        let sql = "SELECT note FROM revisions WHERE character = ?1 AND parent IS ?2 AND text = ?3 ORDER BY revision";
        let notes = rows(self.0, sql, params![stored.listed.id, stored.parent, stored.text], |row| text(row, 0))?;
        Ok(notes.into_iter().next().unwrap_or_default())
    }

    pub fn create(&self, text: &str, sheet: &Sheet, owner: Option<&str>, note: &str) -> Result<String> {
        let id = random_id(ID_DIGITS);
        run(
            self.0,
            "INSERT INTO characters (id, revision, name, about, owner) VALUES (?1, 0, '', '', ?2)",
            params![id, owner],
        )?;
        self.save(&id, 0, None, text, sheet, note).and(Ok(id))
    }

    /// Adds the revision after `after`, unless someone else already has.
    pub fn save(
        &self,
        id: &str,
        after: i64,
        parent: Option<i64>,
        text: &str,
        sheet: &Sheet,
        note: &str,
    ) -> Result<i64> {
        let sql = "UPDATE characters SET revision = ?2 + 1, name = ?3, about = ?4 WHERE id = ?1 AND revision = ?2";
        if run(self.0, sql, params![id, after, sheet.name(), crate::app::words::about(sheet)])? == 0 {
            return Err(Error::Conflict("the character has just been changed elsewhere, so this was not saved".into()));
        }
        let sql = "INSERT INTO revisions (character, revision, text, note, parent) VALUES (?1, ?2 + 1, ?3, ?4, ?5)";
        run(self.0, sql, params![id, after, text, note, parent]).and(Ok(after + 1))
    }

    pub fn set_deleted(&self, id: &str, deleted: bool) -> Result {
        run(self.0, "UPDATE characters SET deleted = ?2 WHERE id = ?1", params![id, deleted]).map(drop)
    }

    /// Gives a character to a player, if it is still `from`'s.
    pub fn hand_over(&self, id: &str, from: Option<&str>, to: Option<&str>) -> Result {
        match run(self.0, "UPDATE characters SET owner = ?3 WHERE id = ?1 AND owner IS ?2", params![id, from, to])? {
            0 => Err(Error::Conflict("someone else has taken that character".into())),
            _ => Ok(()),
        }
    }
}
