//! Changing a pack's text, with its comments and layout kept.

use std::collections::HashMap;

use serde_json::Value as Json;
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::{Kind, Pack, Rules, layers::LARGEST_PACK};
use crate::text::{FORMAT, Id, Node, ReadError};

/// Tables nest less deeply than this in any pack.
const LONGEST_PATH: usize = 12;

impl Rules {
    /// What the packs come to at a dotted path.
    pub(crate) fn node_at(&self, path: &str) -> Option<&Node> {
        self.0.layers.node_at(path)
    }

    /// The value in force at a dotted path, as TOML.
    #[cfg(test)]
    pub(crate) fn value_at(&self, path: &str) -> Option<String> {
        self.node_at(path).map(|node| to_toml(&node.to_json()).to_string())
    }

    /// The user's packs, in order.
    pub(crate) fn packs(&self) -> &[Pack] {
        &self.0.layers.packs
    }

    /// These rules with only the first so many of the user's packs.
    pub(crate) fn below(&self, packs: usize) -> Result<Self, ReadError> {
        if packs < self.packs().len() { Self::with_packs(&self.packs()[..packs]) } else { Ok(self.clone()) }
    }
}

impl Pack {
    /// The pack under another name. Its file keeps the one that it has.
    pub(crate) fn renamed(&self, rules: &Rules, name: &str) -> Result<Self, ReadError> {
        self.edited(rules, |draft| draft.set("name", name.into()))
    }

    pub(super) fn edited(
        &self,
        rules: &Rules,
        edit: impl FnOnce(&mut Draft) -> Result<(), ReadError>,
    ) -> Result<Self, ReadError> {
        let mut draft = Draft::open(self.text(), rules).map_err(|error| error.in_file(self.file()))?;
        edit(&mut draft)?;
        Ok(Self::new(self.file(), draft.document.to_string()))
    }
}

/// A pack being edited. Paths find keys however the pack spells them.
pub(super) struct Draft {
    document: DocumentMut,
    /// The key of each entry by its `table.id`, since a pack may hold thousands, some under their printed names.
    entry_keys: HashMap<String, String>,
}

impl Draft {
    fn open(text: &str, rules: &Rules) -> Result<Self, ReadError> {
        let blank = format!("format = {FORMAT}\n");
        let text = if text.trim().is_empty() { &blank } else { text };
        let tree = Node::parse(text, 0, LARGEST_PACK)?;
        let mut entry_keys = HashMap::new();
        for kind in Kind::ALL {
            for (key, entry) in tree.get(kind.key()).and_then(Node::table).into_iter().flatten() {
                let id = rules.0.layers.id_of(*kind, key, entry);
                entry_keys.insert(format!("{}.{id}", kind.key()), entry.key.to_string());
            }
        }
        let document = text.parse().map_err(|error: toml_edit::TomlError| ReadError::new(None, error.message()))?;
        Ok(Self { document, entry_keys })
    }

    pub fn set(&mut self, path: &str, mut value: Value) -> Result<(), ReadError> {
        let Some((table, key)) = self.find(path, true) else {
            return Err(ReadError::new(None, format!("`{path}` is not a place in a pack")));
        };
        value.decor_mut().clear();
        match table.get_mut(&key) {
            Some(Item::Value(old)) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            _ => drop(table.insert(&key, Item::Value(value))),
        }
        Ok(())
    }

    /// Takes a key out of this pack, so that an earlier pack's value shows through. A table that is left empty goes too.
    pub fn forget(&mut self, path: &str) {
        let Some((table, key)) = self.find(path, false) else { return };
        let is_emptied = table.remove(&key).is_some() && table.is_empty();
        if let Some((parent, _)) = path.rsplit_once('.').filter(|_| is_emptied) {
            self.forget(parent);
        }
    }

    /// The table that holds a path, with the last key as that table spells it.
    fn find(&mut self, path: &str, create: bool) -> Option<(&mut dyn TableLike, String)> {
        let keys: Vec<&str> = path.split('.').collect();
        if keys.len() > LONGEST_PATH || keys.iter().any(|key| Id::new(key).is_empty()) {
            return None;
        }
        let has_entries = Kind::ALL.iter().any(|kind| kind.key() == keys[0]);
        let mut table: &mut dyn TableLike = self.document.as_table_mut();
        for (depth, &key) in keys.iter().enumerate() {
            let id = Id::new(key);
            let spelt = match depth {
                1 if has_entries => self.entry_keys.get(&format!("{}.{id}", keys[0])).cloned(),
                _ => table.iter().map(|(key, _)| key).find(|key| Id::new(key) == id).map(str::to_owned),
            };
            let key = spelt.unwrap_or_else(|| key.to_owned());
            if depth + 1 == keys.len() {
                return Some((table, key));
            }
            if create && !table.contains_key(&key) {
                let mut new = Table::new();
                new.set_implicit(true);
                new.set_dotted(depth > 1);
                table.insert(&key, Item::Table(new));
            }
            table = table.get_mut(&key)?.as_table_like_mut()?;
            if create && table.get("removed").is_some_and(Item::is_bool) {
                table.remove("removed");
            }
        }
        None
    }
}

/// A value as one line of TOML.
pub(crate) fn to_toml(json: &Json) -> Value {
    match json {
        Json::Null => InlineTable::new().into(),
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or(0.0).into(), Value::from),
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().map(to_toml).collect(),
        Json::Object(keys) => keys.iter().map(|(key, value)| (key, to_toml(value))).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_value(pack: &Pack, path: &str) -> Result<Pack, ReadError> {
        pack.edited(&Rules::built_in().unwrap(), |draft| draft.set(path, 2.into()))
    }

    #[test]
    fn a_value_is_set_where_the_pack_has_it_and_comments_stay() {
        let text = "format = 1\n\n# Ours\n[Moves.'Hand Strike/Punch']\n# Page 50\nAB = 1 # agreed\n";
        let pack = with_value(&Pack::new("house.toml", text), "moves.hand-strike.ab").unwrap();
        assert_eq!(pack.text(), text.replace("AB = 1", "AB = 2"));
        assert_eq!(Rules::with_packs(&[pack]).unwrap().value_at("moves.hand-strike.ab").unwrap(), "2");
    }

    #[test]
    fn what_is_not_a_place_is_refused() {
        let pack = Pack::new("house.toml", "format = 1\nmoves.feint = { ab = 1 }");
        for path in ["moves..ab", "moves.feint.ab.x"] {
            assert!(with_value(&pack, path).is_err(), "{path}");
        }
    }
}
