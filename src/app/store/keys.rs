use rusqlite::Connection;

use super::{random_id, rows, run};
use crate::app::Result;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::app) struct Key {
    /// 128 random bits.
    pub secret: String,
    /// Names the key where the secret must not show.
    pub id: String,
    /// `gm`, `invitation` or `player`.
    pub role: String,
    pub name: String,
}

pub(in crate::app) struct Keys<'a>(pub &'a Connection);

impl Keys<'_> {
    pub fn in_force(&self) -> Result<Vec<Key>> {
        let sql = "SELECT secret, id, role, name FROM keys WHERE NOT revoked ORDER BY rowid";
        rows(self.0, sql, [], |row| {
            Ok(Key { secret: row.get(0)?, id: row.get(1)?, role: row.get(2)?, name: row.get(3)? })
        })
    }

    pub fn cut(&self, role: &str, name: &str) -> Result<Key> {
        let key = Key { secret: random_id(32), id: random_id(12), role: role.into(), name: name.into() };
        run(
            self.0,
            "INSERT INTO keys (secret, id, role, name) VALUES (?1, ?2, ?3, ?4)",
            [&key.secret, &key.id, role, name],
        )
        .and(Ok(key))
    }

    /// The player's characters are free for others to take.
    pub fn revoke(&self, id: &str) -> Result {
        run(self.0, "UPDATE keys SET revoked = 1 WHERE id = ?1", [id])?;
        run(self.0, "UPDATE characters SET owner = NULL WHERE owner = ?1", [id]).map(drop)
    }
}
