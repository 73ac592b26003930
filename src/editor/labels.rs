//! The words on the forms, from `labels.toml`.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value as Json;

use crate::text::Id;

/// How a form asks for one key of a pack.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Label {
    #[serde(rename = "label")]
    pub words: String,
    pub unit: String,
    pub help: String,
    /// What a list gains, as it follows "Add".
    pub add: String,
    /// What a menu says while nothing is chosen.
    pub blank: String,
    /// The menu for its ids or a table's keys: a kind of entry, a set of keywords, or one of [`super::Menu`]'s own.
    pub(super) pick: String,
    /// The same for a table's values.
    pub(super) pick_values: String,
    /// What it holds in something new.
    pub(super) start: Option<Json>,
    /// It is folded away unless it says something.
    pub is_rare: bool,
    pub is_wide: bool,
    /// It may run to several lines.
    pub(super) is_long: bool,
    /// It is kept, and not asked for.
    pub(super) is_hidden: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Labels {
    /// By type, and then by key.
    pub keys: IndexMap<String, IndexMap<String, Label>>,
    pub sentences: IndexMap<String, String>,
    /// By type, and then by keyword.
    pub words: IndexMap<String, IndexMap<String, String>>,
}

/// A test sees that the file can be read.
pub(super) static LABELS: LazyLock<Labels> =
    LazyLock::new(|| toml::from_str(include_str!("labels.toml")).unwrap_or_default());

/// The type under which the keys that all entries share are listed.
pub(super) const ENTRY: &str = "Entry";

impl Labels {
    /// A key's label, and its place on its form. One that has no label is called by its own name, and comes last.
    pub fn of(&self, owners: &[&str], key: &str) -> (usize, Label) {
        let labelled = owners.iter().filter_map(|owner| self.keys.get(*owner)).flatten();
        match labelled.enumerate().find(|(_, (own, _))| *own == key) {
            Some((place, (_, label))) => (place, label.clone()),
            None => (usize::MAX, Label { words: Id::title(&Id::new(key)), ..Label::default() }),
        }
    }
}
