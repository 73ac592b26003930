//! Stored characters, with every revision of each.

use std::collections::BTreeSet;

use rusqlite::{Connection, params};

use super::{ID_DIGITS, random_id, rows, run, text};
use crate::{
    Character, ReadError, Sheet,
    app::{Error, Result},
    text::{keywords, name},
};

/// So many of a character's latest revisions are kept even if a table wrote them.
const PLAYED_REVISIONS_KEPT: i64 = 50;
const LISTED: &str = "id, name, about, c.revision, owner, deleted, campaign, membership";

keywords! {
    /// What a character is to his campaign.
    pub(in crate::app) enum Membership {
        Party = "party",
        /// He is not in the party. If he has no owner, any player may take him.
        Reserve = "reserve",
        /// The GM's own, whom the players know nothing of.
        Npc = "npc",
    }
}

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
    #[serde(skip)]
    pub campaign: String,
    #[serde(skip)]
    pub membership: Membership,
}

/// One revision of a character.
#[derive(Debug, Clone)]
pub(in crate::app) struct Stored {
    pub listed: Listed,
    pub text: String,
    pub parent: Option<i64>,
}

/// An edit of a character: the revision that it made, and his text on either side of it.
pub(in crate::app) struct TextEdit {
    pub revision: i64,
    pub before: String,
    pub after: String,
}

/// A character's new text.
pub(in crate::app) struct Revision {
    text: String,
    name: String,
    about: String,
    note: String,
}

impl Revision {
    pub fn new(character: &Character, sheet: &Sheet, note: impl Into<String>) -> Self {
        let about = crate::app::words::about(sheet);
        Self { text: character.text().into(), name: sheet.name().into(), about, note: note.into() }
    }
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
        campaign: text(row, 6)?,
        membership: Membership::with_id(&text(row, 7)?).unwrap_or(Membership::Npc),
    })
}

pub(in crate::app) struct Characters<'a>(pub &'a Connection);

impl Characters<'_> {
    pub fn list(&self, campaign: &str) -> Result<Vec<Listed>> {
        let sql = format!("SELECT {LISTED} FROM characters c WHERE campaign = ?1 ORDER BY name COLLATE NOCASE, rowid");
        rows(self.0, &sql, [campaign], listed)
    }

    pub fn owned_by(&self, player: &str) -> Result<Vec<Listed>> {
        rows(self.0, &format!("SELECT {LISTED} FROM characters c WHERE owner = ?1"), [player], listed)
    }

    /// The latest revision, or the one asked for.
    pub fn get(&self, id: &str, revision: Option<i64>) -> Result<Stored> {
        let sql = format!(
            "SELECT {LISTED}, r.revision, text, parent FROM characters c JOIN revisions r
            ON r.character = c.id AND r.revision = coalesce(?2, c.revision) WHERE id = ?1"
        );
        let mut found = rows(self.0, &sql, params![id, revision], |row| {
            let listed = Listed { revision: row.get(8)?, ..listed(row)? };
            Ok(Stored { listed, text: text(row, 9)?, parent: row.get(10)? })
        })?;
        found.pop().ok_or(Error::Missing("character"))
    }

    /// None if there is no such character.
    pub fn listed(&self, id: &str) -> Result<Option<Listed>> {
        Ok(rows(self.0, &format!("SELECT {LISTED} FROM characters c WHERE id = ?1"), [id], listed)?.pop())
    }

    /// The last revisions, newest first: each one's number, time and note. Of a run from play, only the end is listed.
    pub fn history(&self, id: &str, before: i64) -> Result<Vec<(i64, String, String)>> {
        let sql = "SELECT revision, saved, note FROM revisions r WHERE character = ?1 AND revision < ?2
            AND NOT (is_from_play AND EXISTS
                (SELECT 1 FROM revisions WHERE character = ?1 AND revision = r.revision + 1 AND is_from_play))
            ORDER BY revision DESC LIMIT 100";
        rows(self.0, sql, params![id, before], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))
    }

    pub fn note_of(&self, id: &str, revision: i64) -> Result<String> {
        let sql = "SELECT note FROM revisions WHERE character = ?1 AND revision = ?2";
        Ok(rows(self.0, sql, params![id, revision], |row| text(row, 0))?.pop().unwrap_or_default())
    }

    /// So many of the latest edits after a revision, oldest first.
    pub fn edits_since(&self, id: &str, revision: i64, most: u32) -> Result<Vec<TextEdit>> {
        let sql = "SELECT new.revision, old.text, new.text FROM revisions new JOIN revisions old USING (character)
            WHERE character = ?1 AND new.revision > ?2 AND NOT new.is_from_play AND old.revision = new.revision - 1
            ORDER BY new.revision DESC LIMIT ?3";
        let newest_first = rows(self.0, sql, params![id, revision, most], |row| {
            Ok(TextEdit { revision: row.get(0)?, before: text(row, 1)?, after: text(row, 2)? })
        })?;
        Ok(newest_first.into_iter().rev().collect())
    }

    /// The revisions made by the edits that a table has taken back.
    pub fn undone_edits(&self, id: &str) -> Result<BTreeSet<i64>> {
        let sql = "SELECT revision FROM undone_edits WHERE character = ?1";
        Ok(rows(self.0, sql, [id], |row| row.get(0))?.into_iter().collect())
    }

    pub fn set_undone_edits(&self, id: &str, revisions: &BTreeSet<i64>) -> Result {
        run(self.0, "DELETE FROM undone_edits WHERE character = ?1", [id])?;
        let sql = "INSERT INTO undone_edits (character, revision) VALUES (?1, ?2)";
        revisions.iter().try_for_each(|revision| run(self.0, sql, params![id, revision]).map(drop))
    }

    /// Whether anything but play has changed him since a revision.
    pub fn is_edited_since(&self, id: &str, revision: i64) -> Result<bool> {
        let sql = "SELECT 1 FROM revisions WHERE character = ?1 AND revision > ?2 AND NOT is_from_play LIMIT 1";
        Ok(!rows(self.0, sql, params![id, revision], |_| Ok(()))?.is_empty())
    }

    pub fn create(
        &self,
        campaign: &str,
        membership: Membership,
        owner: Option<&str>,
        first: &Revision,
    ) -> Result<String> {
        let id = random_id(ID_DIGITS);
        let sql = "INSERT INTO characters (id, revision, name, about, owner, campaign, membership)
            VALUES (?1, 0, '', '', ?2, ?3, ?4)";
        run(self.0, sql, params![id, owner, campaign, membership.id()])?;
        self.save(&id, 0, None, first).and(Ok(id))
    }

    /// Adds the revision after `after`, unless someone else already has.
    pub fn save(&self, id: &str, after: i64, parent: Option<i64>, new: &Revision) -> Result {
        self.move_on(id, after, new)?;
        let sql = "INSERT INTO revisions (character, revision, text, note, parent) VALUES (?1, ?2 + 1, ?3, ?4, ?5)";
        run(self.0, sql, params![id, after, new.text, new.note, parent]).map(drop)
    }

    /// The same, for what a table has done to him. The builder's Undo looks past it, to the last edit.
    pub fn save_played(&self, id: &str, after: i64, new: &Revision) -> Result {
        self.move_on(id, after, new)?;
        let sql = "INSERT INTO revisions (character, revision, text, note, parent, is_from_play)
            SELECT ?1, ?2 + 1, ?3, ?4, parent, 1 FROM revisions WHERE character = ?1 AND revision = ?2";
        run(self.0, sql, params![id, after, new.text, new.note])?;
        // The one that an edit was made on stays, since it tells what that edit did.
        let forget = "DELETE FROM revisions WHERE character = ?1 AND revision = ?2 AND is_from_play
            AND EXISTS (SELECT 1 FROM revisions WHERE character = ?1 AND revision = ?2 + 1 AND is_from_play)";
        run(self.0, forget, params![id, after - PLAYED_REVISIONS_KEPT]).map(drop)
    }

    fn move_on(&self, id: &str, after: i64, new: &Revision) -> Result {
        let sql = "UPDATE characters SET revision = ?2 + 1, name = ?3, about = ?4 WHERE id = ?1 AND revision = ?2";
        match run(self.0, sql, params![id, after, new.name, new.about])? {
            0 => Err(Error::Conflict("the character has just been changed elsewhere, so this was not saved".into())),
            _ => Ok(()),
        }
    }

    /// An NPC is nobody's but the GM's.
    pub fn set_membership(&self, id: &str, membership: Membership) -> Result {
        let sql = "UPDATE characters SET membership = ?2, owner = iif(?3, NULL, owner) WHERE id = ?1";
        run(self.0, sql, params![id, membership.id(), membership == Membership::Npc]).map(drop)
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
