//! Changing a pack's text, with its comments and layout kept.

use std::collections::HashMap;

use serde_json::Value as Json;
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::{Kind, Pack, Rules, STAND_INS, layers::LARGEST_PACK};
use crate::text::{FORMAT, Id, Node, ReadError};

/// Tables nest less deeply than this in any pack.
const LONGEST_PATH: usize = 12;

impl Rules {
    /// What the packs come to at a dotted path.
    pub(crate) fn node_at(&self, path: &str) -> Option<&Node> {
        path.split('.').try_fold(&self.0.layers.tree, |node, key| node.get(&Id::new(key)))
    }

    /// The value in force at a dotted path, as TOML.
    pub(crate) fn value_at(&self, path: &str) -> Option<String> {
        self.node_at(path).map(|node| to_toml(&node.to_json()).to_string())
    }

    /// The path and the TOML value of each stand-in that no pack has replaced or confirmed.
    pub(crate) fn stand_in_values(&self) -> Vec<(String, String)> {
        let layers = &self.0.layers;
        let stand_ins = layers.tree.leaves().into_iter().filter(|(_, leaf)| layers.pack(leaf.place) == STAND_INS);
        stand_ins.map(|(path, leaf)| (path, to_toml(&leaf.to_json()).to_string())).collect()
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
    /// The pack with one value set. Whether the value suits its key shows when the pack is loaded.
    pub(crate) fn with_value(&self, path: &str, toml_value: &str) -> Result<Self, ReadError> {
        let value = toml_value.trim().parse::<Value>().map_err(|error| {
            let advice = "write a number, true or false, \"text in quotes\", [a list] or { a = \"table\" }";
            ReadError::new(None, format!("{path}: {}; {advice}", error.message()))
        })?;
        self.edited(&Rules::built_in()?, |draft| draft.set(path, value))
    }

    /// The pack with a new entry that has every value of the entry `from`.
    pub(crate) fn with_copy_of(
        &self,
        rules: &Rules,
        kind: Kind,
        from: &str,
        name: &str,
    ) -> Result<(Self, Id), ReadError> {
        let refuse = |cause: String| Err(ReadError::new(None, cause));
        let (id, noun) = (Id::new(name), kind.noun());
        let entry = |id: &str| rules.node_at(kind.key())?.get(id);
        let Some(Json::Object(mut keys)) = entry(&Id::new(from)).map(Node::to_json) else {
            return refuse(format!("there is no {noun} `{from}`"));
        };
        if !id.can_name_an_entry() {
            return refuse(format!("`{name}` cannot name a {noun}: use letters and digits, and no `:` or `+`"));
        }
        keys.retain(|key, _| !["name", "aliases"].contains(&&*Id::new(key)));
        let pack = self.edited(rules, |draft| {
            if rules.0.layers.owners.owner(kind, &id).is_some()
                || draft.entry_keys.contains_key(&format!("{}.{id}", kind.key()))
            {
                return Err(ReadError::new(None, format!("there is already a {noun} `{id}`; choose another name")));
            }
            draft.set(&format!("{}.{id}.name", kind.key()), name.trim().into())?;
            keys.iter().try_for_each(|(key, value)| draft.set(&format!("{}.{id}.{key}", kind.key()), to_toml(value)))
        })?;
        Ok((pack, id))
    }

    pub(crate) fn edited(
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
pub(crate) struct Draft {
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

    /// Takes a key out of this pack, so that an earlier pack's value shows through.
    pub fn forget(&mut self, path: &str) {
        if let Some((table, key)) = self.find(path, false) {
            table.remove(&key);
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

    fn load(pack: &Pack) -> Rules {
        Rules::with_packs(std::slice::from_ref(pack)).unwrap()
    }

    #[test]
    fn a_value_is_set_where_the_pack_has_it_and_comments_stay() {
        let text = "format = 1\n\n# Ours\n[Moves.'Hand Strike/Punch']\n# Page 50\nAB = 1 # agreed\n";
        let pack = Pack::new("house.toml", text).with_value("moves.hand-strike.ab", "2").unwrap();
        assert_eq!(pack.text(), text.replace("AB = 1", "AB = 2"));
        assert_eq!(load(&pack).value_at("moves.hand-strike.ab").unwrap(), "2");
    }

    #[test]
    fn every_stand_in_can_be_confirmed() {
        let rules = Rules::built_in().unwrap();
        let confirm = |draft: &mut Draft| {
            rules.stand_in_values().iter().try_for_each(|(path, value)| draft.set(path, value.parse().unwrap()))
        };
        let confirmed = load(&Pack::new("ours.toml", "").edited(&rules, confirm).unwrap());
        assert!(rules.stand_in_values().contains(&("moves.knockout.ab".into(), "-5".into())));
        assert_eq!(confirmed.stand_in_values(), []);
        assert_eq!(confirmed.0.layers.tree.to_json(), rules.0.layers.tree.to_json());
    }

    #[test]
    fn what_is_not_a_value_or_a_place_is_refused() {
        let pack = Pack::new("house.toml", "format = 1\nmoves.feint = { ab = 1 }");
        for (path, value) in
            [("moves.feint.ap", "BMA"), ("moves.feint.ab", "1\nx = 2"), ("moves..ab", "1"), ("moves.feint.ab.x", "1")]
        {
            assert!(pack.with_value(path, value).is_err(), "{path} = {value}");
        }
    }

    #[test]
    fn a_copy_has_every_value_under_a_new_id() {
        let (rules, pack) = (Rules::built_in().unwrap(), Pack::new("house.toml", "format = 1\n"));
        let (pack, id) = pack.with_copy_of(&rules, Kind::Creature, "zombie", "Bog Zombie").unwrap();
        let loaded = load(&pack);
        let copy = loaded.book().creatures.get(&id).unwrap();
        assert_eq!((&*id, copy.name.as_str(), copy.hits), ("bog-zombie", "Bog Zombie", 40));
        assert_eq!(copy.attacks, rules.book().creatures.get("zombie").unwrap().attacks);
        for name in ["Bog Zombie", "Orc", "?", "a:b"] {
            assert!(pack.with_copy_of(&rules, Kind::Creature, "zombie", name).is_err(), "{name}");
        }
    }
}
