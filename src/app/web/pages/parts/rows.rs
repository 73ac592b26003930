//! Naming the rows of a list by what is in them, so that a button still means its own row after others have gone.

use std::{collections::HashMap, hash::Hash};

use super::fingerprint::fingerprint;
use crate::app::{Error, Result};

/// A key for each row, fit for an id or a button's value. Rows that are alike are told apart by their order.
pub fn row_keys<T: Hash>(rows: impl IntoIterator<Item = T>) -> Vec<String> {
    let mut seen: HashMap<i64, usize> = HashMap::new();
    let key = |row: T| {
        let content = fingerprint(row);
        let nth = seen.entry(content).or_default();
        *nth += 1;
        format!("{content:x}-{nth}")
    };
    rows.into_iter().map(key).collect()
}

/// The place of the row with this key.
pub fn place_of_row(keys: &[String], key: &str) -> Result<usize> {
    let place = keys.iter().position(|other| other == key);
    place.ok_or_else(|| Error::Conflict("that is no longer there; the page is now up to date".into()))
}
