//! The fields of a form or a query string. What is wrong with one is said in words that suit being shown beside it.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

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

    /// Several lines. A browser sends every line end as CRLF.
    pub fn paragraphs(&self, name: &str) -> String {
        self.get(name).replace("\r\n", "\n")
    }

    pub fn has(&self, name: &str) -> bool {
        !self.get(name).trim().is_empty()
    }

    /// None if it is blank or cannot be read, for a field that has a default.
    pub fn parsed<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name).trim().parse().ok()
    }

    /// A field that may not be left blank, without the spaces around it.
    pub fn filled(&self, name: &str) -> Result<&str> {
        match self.get(name).trim() {
            "" => Err(Error::Refused("fill this in first".into()).in_field(name)),
            text => Ok(text),
        }
    }

    /// Such a field, as `read` makes it out.
    pub fn read_with<T, E: Display>(
        &self,
        name: &str,
        read: impl FnOnce(&str) -> std::result::Result<T, E>,
    ) -> Result<T> {
        read(self.filled(name)?).map_err(|reason| Error::Refused(reason.to_string()).in_field(name))
    }

    /// Such a field, as one of the engine's own types, which explain themselves.
    pub fn value<T: FromStr<Err = String>>(&self, name: &str) -> Result<T> {
        self.read_with(name, str::parse)
    }

    pub fn optional<T: FromStr<Err = String>>(&self, name: &str) -> Result<Option<T>> {
        self.has(name).then(|| self.value(name)).transpose()
    }

    pub fn number<T: FromStr + PartialOrd + Display>(&self, name: &str, range: RangeInclusive<T>) -> Result<T> {
        self.parsed(name).filter(|number| range.contains(number)).ok_or_else(|| {
            Error::Refused(format!("type a whole number from {} to {}", range.start(), range.end())).in_field(name)
        })
    }

    pub fn optional_number<T: FromStr + PartialOrd + Display>(
        &self,
        name: &str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>> {
        self.has(name).then(|| self.number(name, range)).transpose()
    }

    /// The button that was pressed. Its value is a verb and up to three arguments, joined by `|`.
    pub fn pressed(&self) -> [&str; 4] {
        let mut parts = self.get("do").splitn(4, '|');
        std::array::from_fn(|_| parts.next().unwrap_or_default())
    }
}

/// Reads what the page itself wrote, such as an argument of the pressed button.
pub fn argument<T: FromStr>(written: &str) -> Result<T> {
    written.parse().or_else(|_| unknown_button())
}

pub fn unknown_button<T>() -> Result<T> {
    Err(Error::Unreadable("this page is out of date; reload it".into()))
}
