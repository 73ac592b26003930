//! The chapters that a live table has left behind.

use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib_with_limit};
use rusqlite::{Connection, params};

use super::{from_json, rows, run, text, to_json};
use crate::{
    app::{Error, Result, files::MB},
    campaign::Chapter,
};

/// The quickest, since the whole table waits for it.
const COMPRESSION: u8 = 1;
const LARGEST_CHAPTER: u64 = 256 * MB;

pub(in crate::app) struct Chapters<'a>(pub &'a Connection);

impl Chapters<'_> {
    pub fn get(&self, table: &str, number: i64) -> Result<Chapter> {
        let sql = "SELECT save, links FROM chapters WHERE fight = ?1 AND number = ?2";
        let mut found =
            rows(self.0, sql, params![table, number], |row| Ok((row.get::<_, Vec<u8>>(0)?, text(row, 1)?)))?;
        let (packed, links) = found.pop().ok_or(Error::Missing("earlier fight"))?;
        let bytes = decompress_to_vec_zlib_with_limit(&packed, LARGEST_CHAPTER as usize).ok();
        let save = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
        let save = save.ok_or(Error::Unreadable("the earlier fight is damaged".into()))?;
        Ok(Chapter { number, save, links: from_json(&links, "the earlier fight")? })
    }

    /// One that was opened again, and has now ended again, takes its own old place.
    pub fn keep(&self, table: &str, chapter: &Chapter) -> Result {
        let packed = compress_to_vec_zlib(chapter.save.as_bytes(), COMPRESSION);
        let sql = "INSERT OR REPLACE INTO chapters (fight, number, save, links) VALUES (?1, ?2, ?3, ?4)";
        run(self.0, sql, params![table, chapter.number, packed, to_json(&chapter.links)]).map(drop)
    }
}
