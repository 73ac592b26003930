//! The stored keys of the GM and the players.

use rusqlite::{
    Connection, ToSql, params,
    types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef},
};

use super::{ID_DIGITS, random_id, rows, run, text};
use crate::app::Result;

/// What a key lets its holder in as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::app) enum KeyRole {
    Gm,
    /// Good only for joining, which trades it for a player's key.
    Invitation,
    Player,
}

impl ToSql for KeyRole {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let stored = match self {
            Self::Gm => "gm",
            Self::Invitation => "invitation",
            Self::Player => "player",
        };
        Ok(stored.into())
    }
}

impl FromSql for KeyRole {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        match value.as_str()? {
            "gm" => Ok(Self::Gm),
            "invitation" => Ok(Self::Invitation),
            "player" => Ok(Self::Player),
            _ => Err(FromSqlError::InvalidType),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::app) struct Key {
    /// 128 random bits.
    pub secret: String,
    /// Names the key where the secret must not show.
    pub id: String,
    pub role: KeyRole,
    pub name: String,
    /// The GM's key opens every campaign, whatever this says.
    pub campaign: String,
}

pub(in crate::app) struct Keys<'a>(pub &'a Connection);

impl Keys<'_> {
    /// A key that has been damaged lets nobody in, and keeps nobody else out.
    pub fn in_force(&self) -> Result<Vec<Key>> {
        let sql = "SELECT secret, id, role, name, campaign FROM keys WHERE NOT revoked
            AND role IN ('gm', 'invitation', 'player') ORDER BY rowid";
        rows(self.0, sql, [], |row| {
            Ok(Key {
                secret: text(row, 0)?,
                id: text(row, 1)?,
                role: row.get(2)?,
                name: text(row, 3)?,
                campaign: text(row, 4)?,
            })
        })
    }

    pub fn cut(&self, campaign: &str, role: KeyRole, name: &str) -> Result<Key> {
        let key =
            Key { secret: random_id(32), id: random_id(ID_DIGITS), role, name: name.into(), campaign: campaign.into() };
        self.keep(&key)?;
        Ok(key)
    }

    /// Stores a key, unless it is there already.
    pub fn keep(&self, key: &Key) -> Result {
        let sql = "INSERT OR IGNORE INTO keys (secret, id, role, name, campaign) VALUES (?1, ?2, ?3, ?4, ?5)";
        run(self.0, sql, params![key.secret, key.id, key.role, key.name, key.campaign]).map(drop)
    }

    /// Puts a revoked key back in force. A campaign has one invitation, so an old one takes the place of the new.
    pub fn reinstate(&self, id: &str) -> Result {
        let replace_invitation = "UPDATE keys SET revoked = 1
            WHERE role = 'invitation' AND (role, campaign) = (SELECT role, campaign FROM keys WHERE id = ?1)";
        run(self.0, replace_invitation, [id])?;
        run(self.0, "UPDATE keys SET revoked = 0 WHERE id = ?1 AND role != 'gm'", [id]).map(drop)
    }

    /// The player's characters are free for others to take.
    pub fn revoke(&self, id: &str) -> Result {
        run(self.0, "UPDATE keys SET revoked = 1 WHERE id = ?1", [id])?;
        run(self.0, "UPDATE characters SET owner = NULL WHERE owner = ?1", [id]).map(drop)
    }
}
