//! Changes to the rules, said without regard to the pack that will hold them.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::{Kind, Pack, Rules, edit::Draft, layers::Layers, to_toml};
use crate::text::{Id, Node, ReadError};

const REMOVED: &str = "removed";

#[derive(Debug, Clone)]
enum Edit {
    Set(Json),
    /// The rules are to have nothing here.
    Remove,
    /// The pack is to say nothing here, so that what lies under it shows.
    TakeBack,
}

/// What the rules should say at some dotted paths.
#[derive(Debug, Clone, Default)]
pub(crate) struct Amendment(IndexMap<String, Edit>);

impl Amendment {
    /// A table replaces the one that is there, and is not merged with it. Setting a stand-in's own value confirms it.
    pub fn set(&mut self, path: String, value: Json) {
        self.0.insert(path, Edit::Set(value));
    }

    pub fn remove(&mut self, path: String) {
        self.0.insert(path, Edit::Remove);
    }

    /// The pack keeps what it says of the entry, for [`Self::bring_back`].
    pub fn delete(&mut self, entry: &str) {
        self.set(format!("{entry}.{REMOVED}"), true.into());
    }

    pub fn bring_back(&mut self, entry: &str) {
        self.take_back(format!("{entry}.{REMOVED}"));
    }

    pub fn take_back(&mut self, path: String) {
        self.0.insert(path, Edit::TakeBack);
    }

    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it changes what is at a path, by itself or as part of something larger.
    pub fn covers(&self, path: &str) -> bool {
        self.0.keys().any(|edited| is_within(path, edited))
    }

    /// The paths that it gives a value, or takes one from.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(_, edit)| !matches!(edit, Edit::TakeBack)).map(|(path, _)| path.as_str())
    }
}

/// Whether a dotted path is another, or lies under it.
pub(crate) fn is_within(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

impl Rules {
    /// The pack with an amendment written into it, and these rules with that in its place. A pack that is not in force
    /// comes last.
    pub(crate) fn amended(&self, pack: &Pack, amendment: &Amendment) -> Result<(Pack, Self), ReadError> {
        let mut packs = self.packs().to_vec();
        let place = self.place_of(pack.file()).unwrap_or(packs.len());
        let below = Layers::merge(&packs[..place])?;
        let amended = pack.edited(self, |draft| {
            self.new_entries(amendment).for_each(|entry| draft.forget(entry));
            self.inherited_by_mistake(amendment, &below).iter().try_for_each(|path| draft.set(path, removal()))?;
            amendment.0.iter().try_for_each(|(path, edit)| write(draft, path, edit, &below))
        })?;
        packs.splice(place..packs.len().min(place + 1), [amended.clone()]);
        Ok((amended, Self::with_packs(&packs)?))
    }

    /// The paths of those that an amendment makes.
    fn new_entries<'a>(&self, amendment: &'a Amendment) -> impl Iterator<Item = &'a str> {
        let is_new = |entry: &&str| entry.matches('.').count() == 1 && self.node_at(entry).is_none();
        amendment.paths().filter_map(|path| path.strip_suffix(".name")).filter(is_new)
    }

    /// A new entry may have the id of one that the pack has deleted. It must not inherit the keys of that one.
    fn inherited_by_mistake(&self, amendment: &Amendment, below: &Layers) -> Vec<String> {
        let mut partly_set: Vec<String> = self.new_entries(amendment).map(str::to_owned).collect();
        let mut inherited = Vec::new();
        while let Some(table) = partly_set.pop() {
            for node in below.node_at(&table).and_then(Node::table).into_iter().flat_map(IndexMap::values) {
                let path = format!("{table}.{}", node.key);
                let is_partly_set = amendment.paths().any(|set| set != path && is_within(set, &path));
                if is_partly_set { partly_set.push(path) } else { inherited.push(path) }
            }
        }
        inherited
    }

    fn place_of(&self, file: &str) -> Option<usize> {
        self.packs().iter().position(|pack| pack.file() == file)
    }

    /// The pack that comes after this file and has its own value at a path, so that the file's counts for nothing.
    pub(crate) fn overrider_of(&self, file: &str, path: &str) -> Option<&Pack> {
        let values = self.node_at(path)?.values_at(path);
        let last = values.iter().filter_map(|(_, value)| Layers::users_pack(value.place)).max()?;
        self.packs().get(last).filter(|_| self.place_of(file).is_some_and(|place| place < last))
    }

    /// The paths at which a pack says something that it did not say before.
    pub(crate) fn paths_rewritten(&self, old: &Pack, new: &Pack) -> Vec<String> {
        let old: HashMap<String, Json> = self.values_in(old).into_iter().collect();
        let rewritten = self.values_in(new).into_iter().filter(|(path, value)| old.get(path) != Some(value));
        rewritten.map(|(path, _)| path).collect()
    }

    /// Each by its path, in which an entry goes by its id. A pack that cannot be read has none.
    fn values_in(&self, pack: &Pack) -> Vec<(String, Json)> {
        let Ok(tree) = pack.tree() else { return Vec::new() };
        let mut values = Vec::new();
        for (table, node) in tree.table().into_iter().flatten() {
            let kind = Kind::ALL.iter().find(|kind| *kind.key() == **table);
            for (key, inner) in node.table().into_iter().flatten() {
                let key = kind.map_or_else(|| inner.key.to_string(), |&it| self.id_in_pack(it, key, inner).to_string());
                let found = inner.values_at(&format!("{table}.{key}"));
                values.extend(found.into_iter().map(|(path, value)| (path, value.to_json())));
            }
        }
        values
    }

    /// The last of the user's packs that gives an entry any value.
    pub(crate) fn last_pack_behind(&self, kind: Kind, id: &str) -> Option<&Pack> {
        let files = self.users_files_behind(kind, id);
        self.packs().iter().rfind(|pack| files.contains(&pack.file()))
    }
}

/// Writes what the packs `below` do not already say.
fn write(draft: &mut Draft, path: &str, edit: &Edit, below: &Layers) -> Result<(), ReadError> {
    match (edit, below.node_at(path)) {
        (Edit::TakeBack, _) | (Edit::Remove, None) => draft.forget(path),
        (Edit::Remove, Some(_)) => draft.set(path, removal())?,
        (Edit::Set(new), Some(old)) if old.reads_as(new) && below.stand_ins_at(path).is_empty() => draft.forget(path),
        (Edit::Set(new), old) => draft.set(path, to_toml(&replacing(new, old)))?,
    }
    Ok(())
}

fn removal() -> toml_edit::Value {
    to_toml(&json!({ REMOVED: true }))
}

/// Tables merge by key, so one that is to replace another must remove the other's keys.
fn replacing(new: &Json, old: Option<&Node>) -> Json {
    let (Some(keys), Some(old)) = (new.as_object(), old.and_then(Node::table)) else { return new.clone() };
    let stale = old.iter().filter(|(id, _)| keys.keys().all(|key| Id::new(key) != **id));
    let removals = stale.map(|(_, node)| (node.key.to_string(), json!({ REMOVED: true })));
    keys.iter().map(|(key, value)| (key.clone(), replacing(value, old.get(&Id::new(key))))).chain(removals).collect()
}

impl Node {
    /// Whether it reads as a value does: a list of one is its item, and a number may be in quotes. Letter case counts
    /// only in what people read.
    pub(crate) fn reads_as(&self, value: &Json) -> bool {
        let bare = |json: &Json| json.as_str().map_or_else(|| json.to_string(), str::to_owned);
        match value {
            Json::Array(items) => {
                items.len() == self.items().len() && self.items().iter().zip(items).all(|(own, it)| own.reads_as(it))
            }
            Json::Object(keys) => {
                self.table().is_some_and(|table| table.len() == keys.len())
                    && keys.iter().all(|(key, it)| self.get(&Id::new(key)).is_some_and(|own| own.reads_as(it)))
            }
            _ if ["name", "text"].contains(&&*self.key) => bare(value) == bare(&self.to_json()),
            _ => bare(value).eq_ignore_ascii_case(&bare(&self.to_json())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn amended(packs: &[(&str, &str)], file: &str, change: impl FnOnce(&mut Amendment)) -> (String, Rules) {
        let packs: Vec<Pack> =
            packs.iter().map(|(file, text)| Pack::new(*file, format!("format = 1\n{text}"))).collect();
        let mut amendment = Amendment::default();
        change(&mut amendment);
        let own = packs.iter().find(|pack| pack.file() == file).unwrap();
        let (pack, rules) = Rules::with_packs(&packs).unwrap().amended(own, &amendment).unwrap();
        (pack.text().to_owned(), rules)
    }

    #[test]
    fn a_new_entry_inherits_nothing_from_a_deleted_one_of_its_name() {
        let (_, rules) = amended(&[("ours.toml", "talents.noble.removed = true")], "ours.toml", |amendment| {
            amendment.set("talents.noble.name".into(), json!("Noble"));
            amendment.set("talents.noble.cost".into(), json!(2));
        });
        assert_eq!(rules.node_at("talents.noble").unwrap().to_json(), json!({ "name": "Noble", "cost": 2 }));
    }

    #[test]
    fn a_later_pack_that_has_the_same_value_is_named() {
        let packs = [("ours.toml", ""), ("house.toml", "moves.jab.ab = 7")];
        let (_, rules) = amended(&packs, "ours.toml", |amendment| amendment.set("moves.jab.ab".into(), json!(2)));
        assert_eq!(rules.overrider_of("ours.toml", "moves.jab.ab").map(Pack::file), Some("house.toml"));
        assert!(rules.overrider_of("ours.toml", "moves.jab.def").is_none());
        assert!(rules.overrider_of("house.toml", "moves.jab.ab").is_none());
    }

    #[test]
    fn taking_the_last_value_back_leaves_no_empty_table() {
        let packs = [("ours.toml", "[moves.jab]\nab = 7")];
        let (text, _) = amended(&packs, "ours.toml", |amendment| amendment.take_back("moves.jab.ab".into()));
        assert_eq!(text.trim(), "format = 1");
    }
}
