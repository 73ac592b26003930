//! What people type: ids, keywords, and TOML files read forgivingly with the line of every value.

mod error;
mod id;
mod node;
mod read;

pub use error::ReadError;
pub(crate) use id::{Id, did_you_mean, keywords, likeness};
pub(crate) use node::{Node, Place, Value};
pub(crate) use read::{Located, Misread, from_text};

/// Joins words as prose: "a", "a or b", "a, b or c".
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>, last_join: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_join} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A number with its noun: "1 round", "3 rounds".
pub(crate) fn count(number: impl Into<i64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
