//! The fields of a form or a query string.

use std::str::FromStr;

use crate::app::{Error, Result};

const MOST_FIELDS: usize = 5_000;

#[derive(Debug, Clone, Default)]
pub struct Fields(pub Vec<(String, String)>);

impl Fields {
    pub(super) fn decode(encoded: &[u8]) -> Self {
        Self(form_urlencoded::parse(encoded).into_owned().take(MOST_FIELDS).collect())
    }

    pub fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// Empty if it was not sent.
    pub fn get(&self, name: &str) -> &str {
        self.all(name).last().unwrap_or_default()
    }

    /// The fields whose names start with `prefix`, each with the rest of its name.
    pub fn with_prefix<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.iter().filter_map(move |(name, value)| Some((name.strip_prefix(prefix)?, value.as_str())))
    }

    pub fn has(&self, name: &str) -> bool {
        !self.get(name).trim().is_empty()
    }

    pub fn parsed<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name).trim().parse().ok()
    }

    /// The button that was pressed. Its value is a verb and up to three arguments, joined by `|`.
    pub fn pressed(&self) -> [&str; 4] {
        let mut parts = self.get("do").splitn(4, '|');
        std::array::from_fn(|_| parts.next().unwrap_or_default())
    }
}

/// Reads a field, or an argument of the pressed button.
pub fn read<T: FromStr>(typed: &str) -> Result<T> {
    typed.trim().parse().map_err(|_| Error::Unreadable(format!("`{typed}` will not do there")))
}
