//! A campaign's evenings, and what happened in each.

use rusqlite::{Connection, params};

use super::{rows, run, text};
use crate::{
    app::{Error, Result},
    campaign::{Happening, HappeningKind, Recorded},
};

/// After so long with nothing happening, the next thing to happen begins a new evening.
const LONGEST_LULL: &str = "-8 hours";

#[derive(Debug, Clone)]
pub(in crate::app) struct Evening {
    pub number: i64,
    /// As YYYY-MM-DD, by the server's clock.
    pub date: String,
    /// Whatever happens next will be part of it.
    pub is_open: bool,
    /// In the GM's own words. It is empty until he writes one.
    pub recap: String,
    pub private_notes: String,
    pub lines: Vec<Line>,
}

#[derive(Debug, Clone)]
pub(in crate::app) struct Line {
    /// A later one has a higher number.
    pub number: i64,
    pub happening: Happening,
    /// The GM's own recap has taken its place.
    pub is_retold: bool,
}

/// The table and the chapter whose steps are being recorded.
#[derive(Clone, Copy)]
pub(in crate::app) struct Source<'a> {
    pub table: &'a str,
    pub chapter: i64,
}

pub(in crate::app) struct Journal<'a> {
    pub db: &'a Connection,
    pub campaign: &'a str,
}

impl Journal<'_> {
    /// So many of the latest, oldest first.
    pub fn evenings(&self, most: u32) -> Result<Vec<Evening>> {
        let sql = "SELECT number, date, NOT is_ended AND last_played > datetime('now', ?2), recap, private_notes
            FROM evenings WHERE campaign = ?1 ORDER BY number DESC LIMIT ?3";
        let newest_first = rows(self.db, sql, params![self.campaign, LONGEST_LULL, most], |row| {
            Ok(Evening {
                number: row.get(0)?,
                date: text(row, 1)?,
                is_open: row.get(2)?,
                recap: text(row, 3)?,
                private_notes: text(row, 4)?,
                lines: Vec::new(),
            })
        })?;
        newest_first.into_iter().rev().map(|it| Ok(Evening { lines: self.lines(it.number)?, ..it })).collect()
    }

    fn lines(&self, evening: i64) -> Result<Vec<Line>> {
        let sql = "SELECT id, kind, for_gm, for_players, is_retold FROM happenings
            WHERE campaign = ?1 AND evening = ?2 ORDER BY id";
        rows(self.db, sql, params![self.campaign, evening], |row| {
            let kind = HappeningKind::with_id(&text(row, 1)?).unwrap_or(HappeningKind::Note);
            let happening = Happening { kind, for_gm: text(row, 2)?, for_players: row.get(3)? };
            Ok(Line { number: row.get(0)?, happening, is_retold: row.get(4)? })
        })
    }

    /// Takes out the lines of the steps that have been undone, and adds those of the new ones.
    pub fn record(&self, source: Source<'_>, recorded: &Recorded) -> Result {
        let Source { table, chapter } = source;
        if let Some(place) = recorded.undone_from {
            let sql = "DELETE FROM happenings WHERE fight = ?1 AND (chapter, place) >= (?2, ?3)";
            run(self.db, sql, params![table, chapter, place as i64])?;
            self.forget_empty_evenings()?;
        }
        for (place, it) in &recorded.happenings {
            let sql = "INSERT INTO happenings (campaign, evening, fight, chapter, place, kind, for_gm, for_players)
                VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)";
            let (evening, place, kind) = (self.tonight()?, *place as i64, it.kind.id());
            run(self.db, sql, params![self.campaign, evening, table, chapter, place, kind, it.for_gm, it.for_players])?;
        }
        Ok(())
    }

    /// The number of the evening that is open, which is begun now if none is.
    fn tonight(&self) -> Result<i64> {
        let go_on = "UPDATE evenings SET last_played = CURRENT_TIMESTAMP
            WHERE campaign = ?1 AND NOT is_ended AND last_played > datetime('now', ?2) RETURNING number";
        if let Some(number) = rows(self.db, go_on, [self.campaign, LONGEST_LULL], |row| row.get(0))?.pop() {
            return Ok(number);
        }
        let begin = "INSERT INTO evenings (campaign, number, date)
            SELECT ?1, coalesce(max(number), 0) + 1, ?2 FROM evenings WHERE campaign = ?1 RETURNING number";
        let today = jiff::ZonedDateTime::now().date().to_string();
        rows(self.db, begin, [self.campaign, &today], |row| row.get(0))?.pop().ok_or(Error::Missing("evening"))
    }

    fn forget_empty_evenings(&self) -> Result {
        let sql = "DELETE FROM evenings WHERE campaign = ?1 AND recap = '' AND private_notes = ''
            AND NOT EXISTS (SELECT 1 FROM happenings WHERE campaign = ?1 AND evening = evenings.number)";
        run(self.db, sql, [self.campaign]).map(drop)
    }

    /// The recap takes the place of the lines up to the one with this number. An empty one gives them their place back.
    pub fn retell(&self, evening: i64, recap: &str, last_line: i64) -> Result {
        let sql = "UPDATE evenings SET recap = ?3 WHERE campaign = ?1 AND number = ?2";
        self.change_evening(sql, params![self.campaign, evening, recap])?;
        let sql = "UPDATE happenings SET is_retold = ?3 != '' AND id <= ?4 WHERE campaign = ?1 AND evening = ?2";
        run(self.db, sql, params![self.campaign, evening, recap, last_line]).map(drop)
    }

    pub fn set_private_notes(&self, evening: i64, notes: &str) -> Result {
        let sql = "UPDATE evenings SET private_notes = ?3 WHERE campaign = ?1 AND number = ?2";
        self.change_evening(sql, params![self.campaign, evening, notes])
    }

    /// Only the latest evening can be taken up again.
    pub fn set_ended(&self, evening: i64, is_ended: bool) -> Result {
        let sql =
            "UPDATE evenings SET is_ended = ?3, last_played = CURRENT_TIMESTAMP WHERE campaign = ?1 AND number = ?2
            AND (?3 OR number = (SELECT max(number) FROM evenings WHERE campaign = ?1))";
        self.change_evening(sql, params![self.campaign, evening, is_ended])
    }

    fn change_evening(&self, sql: &str, values: impl rusqlite::Params) -> Result {
        if run(self.db, sql, values)? == 0 { Err(Error::Missing("evening")) } else { Ok(()) }
    }
}
