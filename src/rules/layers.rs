//! Laying packs over one another.

use std::sync::LazyLock;

use indexmap::IndexMap;

use super::{
    Kind,
    names::{Clash, Owners},
};
use crate::text::{Id, Misread, Node, Place, ReadError, Value};

pub(super) const LARGEST_PACK: usize = 16 << 20;
pub(crate) const CORE: &str = "core";
pub(crate) const STAND_INS: &str = "stand-ins";

macro_rules! built_in {
    ($pack:literal: $($file:literal),+) => {
        [$(($pack, concat!("packs/", $pack, "/", $file), include_str!(concat!("../../packs/", $pack, "/", $file)))),+]
    };
}

const CORE_FILES: [(&str, &str, &str); 12] = built_in!("core": "rules.toml", "people.toml", "skills.toml", "talents.toml",
    "styles.toml", "moves.toml", "boons.toml", "gear.toml", "magic.toml", "creatures.toml", "conditions.toml",
    "adventure.toml");
const STAND_IN_FILES: [(&str, &str, &str); 13] = built_in!("stand-ins": "rules.toml", "people.toml", "skills.toml",
    "talents.toml", "styles.toml", "moves.toml", "boons.toml", "gear.toml", "bases.toml", "spells.toml",
    "creatures.toml", "conditions.toml", "adventure.toml");

const BUILT_IN_LAYERS: usize = CORE_FILES.len() + STAND_IN_FILES.len();

/// A user's pack: corrections and additions to lay over the built-in rules.
#[derive(Debug, Clone)]
pub struct Pack {
    file: String,
    text: String,
}

impl Pack {
    /// A pack from its TOML. `file` names it in errors, and is its name if the text gives none.
    pub fn new(file: impl Into<String>, text: impl Into<String>) -> Self {
        Self { file: file.into(), text: text.into() }
    }

    pub(crate) fn file(&self) -> &str {
        &self.file
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// What it says, before it is laid over anything.
    pub(crate) fn tree(&self) -> Result<Node, ReadError> {
        Node::parse(&self.text, 0, LARGEST_PACK).map_err(|error| error.in_file(&self.file))
    }

    /// What people call it: the name that it gives itself, or else its file's.
    pub(crate) fn title(&self) -> String {
        let own_name = self.tree().ok().and_then(|tree| tree.get("name")?.read().ok());
        title_of(own_name, &self.file)
    }
}

#[derive(Debug, Clone)]
struct Layer {
    pack: String,
    file: String,
}

/// Every pack merged into one tree, in which each value knows the pack and line it came from.
#[derive(Debug, Clone)]
pub(crate) struct Layers {
    pub tree: Node,
    pub(super) owners: Owners,
    pub packs: Vec<Pack>,
    layers: Vec<Layer>,
    removals: Vec<Removal>,
    clashes: Vec<Clash>,
}

/// Something that a pack took away.
#[derive(Debug, Clone)]
pub(super) struct Removal {
    /// The keys that led to it.
    pub path: Vec<Id>,
    /// Where the pack says so.
    place: Place,
    /// Where the table that held it was written.
    table: Place,
}

impl Removal {
    /// Whether it took away a whole entry with this id.
    pub fn is_of_entry(&self, id: &str) -> bool {
        matches!(&self.path[..], [_, removed] if **removed == *id)
    }
}

impl Layers {
    /// The built-in packs alone. They are parsed once, since a form tries out a pack at every keystroke.
    pub fn built_in() -> Result<&'static Self, ReadError> {
        static BUILT_IN: LazyLock<Result<Layers, ReadError>> = LazyLock::new(|| {
            let mut merged = Layers {
                tree: Node { key: "".into(), place: Place::default(), value: Value::Table(IndexMap::new()) },
                owners: Owners::default(),
                packs: Vec::new(),
                layers: Vec::new(),
                removals: Vec::new(),
                clashes: Vec::new(),
            };
            for (pack, file, text) in CORE_FILES.into_iter().chain(STAND_IN_FILES) {
                merged.lay(Some(pack), file, text)?;
            }
            Ok(merged)
        });
        BUILT_IN.as_ref().map_err(Clone::clone)
    }

    pub fn merge(packs: &[Pack]) -> Result<Self, ReadError> {
        packs.iter().try_fold(Self::built_in()?.clone(), Self::with)
    }

    pub fn with(mut self, pack: &Pack) -> Result<Self, ReadError> {
        self.lay(None, &pack.file, &pack.text).map_err(|error| error.in_file(&pack.file))?;
        self.packs.push(pack.clone());
        Ok(self)
    }

    /// What the packs come to at a dotted path.
    pub fn node_at(&self, path: &str) -> Option<&Node> {
        path.split('.').try_fold(&self.tree, |node, key| node.get(&Id::new(key)))
    }

    /// The paths of the stand-ins at a path or under it.
    pub fn stand_ins_at(&self, path: &str) -> Vec<String> {
        let values = self.node_at(path).map(|node| node.values_at(path)).unwrap_or_default();
        let keeps_its_mark = |effect: &Node| effect.get("stand-in").is_some_and(|flag| flag.to_json() == true);
        let is_ours = |value: &Node| Self::is_stand_in(value.place) || value.items().iter().any(keeps_its_mark);
        values.into_iter().filter(|(_, value)| is_ours(value)).map(|(path, _)| path).collect()
    }

    fn lay(&mut self, built_in: Option<&str>, file: &str, text: &str) -> Result<(), ReadError> {
        let mut node = Node::parse(text, self.layers.len(), LARGEST_PACK).map_err(|error| error.in_file(file))?;
        let (mut name, name_line) = (None, node.get("name").map(|name| name.place.line));
        if let Value::Table(table) = &mut node.value {
            name = table.shift_remove("name").map(|name| name.read::<String>()).transpose()?;
            table.shift_remove("description");
            for &kind in Kind::ALL {
                if let Some(entries) = table.get(kind.key()).and_then(Node::table) {
                    self.claim_ids(kind, entries);
                }
            }
            for &kind in Kind::ALL {
                if let Some(Node { value: Value::Table(entries), .. }) = table.get_mut(kind.key()) {
                    *entries = self.name_entries(kind, std::mem::take(entries))?;
                }
            }
        }
        let pack = built_in.map_or_else(|| title_of(name, file), str::to_owned);
        if built_in.is_none() && [CORE, STAND_INS].contains(&&*Id::new(&pack)) {
            return Err(ReadError::new(
                name_line,
                format!("`{pack}` is a built-in pack; give this one another `name`"),
            ));
        }
        self.layers.push(Layer { pack, file: file.to_owned() });
        overlay(&mut self.tree, node, &[], &mut self.removals)
    }

    /// Gives each new entry of a pack its id as a name, ahead of any printed name in the same pack.
    fn claim_ids(&mut self, kind: Kind, entries: &IndexMap<Id, Node>) {
        let existing = self.tree.get(kind.key());
        for (id, entry) in entries {
            let is_new = entry.get("name").is_some() && existing.is_none_or(|existing| existing.get(id).is_none());
            if !is_new {
                continue;
            }
            match self.owners.owner(kind, id) {
                Some((older_kind, older_id)) if (older_kind, older_id) != (kind, id) => {
                    let older_id = older_id.clone();
                    self.clashes.push(Clash { id: id.clone(), place: entry.place, older_kind, older_id });
                }
                _ => self.owners.claim(kind, id.clone(), id),
            }
        }
    }

    /// The id of the entry that a pack writes under `key`. One that gives no `name` may be keyed by a printed name.
    pub(super) fn id_of(&self, kind: Kind, key: &Id, entry: &Node) -> Id {
        let exists = self.tree.get(kind.key()).is_some_and(|entries| entries.get(key).is_some());
        let is_id = entry.get("name").is_some() || (exists && *entry.key == **key);
        let owner = self.owners.within(kind, key).filter(|_| !is_id);
        owner.unwrap_or(key).clone()
    }

    /// Notes the names that a pack gives, and files under its id an entry that is keyed by its printed name.
    fn name_entries(&mut self, kind: Kind, entries: IndexMap<Id, Node>) -> Result<IndexMap<Id, Node>, ReadError> {
        let existing = self.tree.get(kind.key());
        let mut keyed = IndexMap::with_capacity(entries.len());
        for (key, entry) in entries {
            let id = self.id_of(kind, &key, &entry);
            let (line, typed) = (entry.place.line, entry.key.clone());
            if !id.can_name_an_entry() {
                return Err(ReadError::new(line, format!("`{typed}` cannot be an id: use letters, digits and dashes")));
            }
            if let Some(existing) = existing.and_then(Node::table)
                && !existing.contains_key(&id)
                && entry.get("name").is_none()
            {
                let nearest = crate::text::did_you_mean(&id, existing.keys().map(|id| &**id));
                let cause = format!("there is no {} `{typed}` to change, and a new one needs a `name`", kind.noun());
                return Err(ReadError::new(line, cause + &nearest));
            }
            let printed = ["name", "aliases"].into_iter().filter_map(|key| entry.get(key)).flat_map(Node::items);
            for name in printed.filter_map(Node::text) {
                self.owners.claim(kind, Id::new(name), &id);
            }
            if keyed.insert(id, entry).is_some() {
                return Err(ReadError::new(line, format!("`{typed}` is in this pack twice, under two names")));
            }
        }
        Ok(keyed)
    }

    pub fn pack(&self, place: Place) -> &str {
        self.layers.get(place.layer).map_or(CORE, |layer| &layer.pack)
    }

    /// None for a place in a built-in pack.
    pub(super) fn users_file(&self, place: Place) -> Option<&str> {
        self.layers.get(place.layer).filter(|_| !Self::is_built_in(place)).map(|layer| &*layer.file)
    }

    fn error_at(&self, place: Place, cause: String) -> ReadError {
        let file = self.layers.get(place.layer).map_or("", |layer| &layer.file);
        ReadError::new(place.line, cause).in_file(file)
    }

    /// An error at a place, or if that is in a built-in pack, at the last removal that `explains` it.
    pub(super) fn error(&self, place: Place, cause: String, explains: impl Fn(&Removal) -> bool) -> ReadError {
        let Some((last, earlier)) = self.packs.split_last().filter(|_| Self::is_built_in(place)) else {
            return self.error_at(place, cause);
        };
        // The built-in packs are sound alone, so a user's has pulled something from under them.
        if let Some(removal) = self.removals.iter().rfind(|removal| explains(removal)) {
            return self.error_at(removal.place, cause);
        }
        let earlier_fault = super::Rules::with_packs(earlier).err();
        earlier_fault.unwrap_or_else(|| ReadError::new(None, cause).in_file(&last.file))
    }

    /// Whether a pack has taken away an entry with this id.
    pub(super) fn has_removed(&self, id: &Id) -> bool {
        self.removals.iter().any(|removal| removal.is_of_entry(id))
    }

    /// The error for a value that does not suit its type, or for a key that a table lacks.
    pub(super) fn misread(&self, misread: Misread) -> ReadError {
        let place = misread.place.unwrap_or_default();
        let missing = misread.missing_key.map(Id::new);
        self.error(place, misread.cause, |removal| removal.table == place && removal.path.last() == missing.as_ref())
    }

    /// A warning for each new entry whose id was already a name of an older one.
    pub(super) fn warnings(&self) -> impl Iterator<Item = ReadError> {
        self.clashes.iter().map(|Clash { id, place, older_kind, older_id }| {
            let cause = format!(
                "the id `{id}` already names the {} `{older_id}`, so a file that spells it so could mean either; \
                give the new entry another id",
                older_kind.noun()
            );
            self.error_at(*place, cause)
        })
    }

    pub fn is_built_in(place: Place) -> bool {
        place.layer < BUILT_IN_LAYERS
    }

    fn is_stand_in(place: Place) -> bool {
        (CORE_FILES.len()..BUILT_IN_LAYERS).contains(&place.layer)
    }

    /// Where the pack that gave a value is among the user's. None for a built-in one.
    pub(super) fn users_pack(place: Place) -> Option<usize> {
        place.layer.checked_sub(BUILT_IN_LAYERS)
    }

    /// The name of the user's pack that took an entry away.
    pub(super) fn remover_of(&self, kind: Kind, id: &Id) -> Option<&str> {
        let removal = self.removals.iter().rfind(|it| it.is_of_entry(id) && *it.path[0] == *kind.key())?;
        Some(self.pack(removal.place))
    }
}

fn title_of(own_name: Option<String>, file: &str) -> String {
    let stem = || std::path::Path::new(file).file_stem().map(|stem| stem.to_string_lossy().into_owned());
    own_name.filter(|name| !name.is_empty()).or_else(stem).unwrap_or_default()
}

fn is_removal(node: &Node) -> bool {
    matches!(node.get("removed"), Some(Node { value: Value::Flag(true), .. }))
}

/// Tables merge by key; anything else is replaced whole.
fn overlay(under: &mut Node, over: Node, path: &[Id], removals: &mut Vec<Removal>) -> Result<(), ReadError> {
    match (&mut under.value, over.value) {
        (Value::Table(table), Value::Table(changes)) => {
            if matches!(path, [spells, _, options, _] if &**spells == "spells" && &**options == "options") {
                make_way_for_option(table, &changes);
            }
            let mut removed = std::collections::HashSet::new();
            for (key, change) in changes {
                let path_to_key = || [path, std::slice::from_ref(&key)].concat();
                match table.get_mut(&key) {
                    Some(_) if is_removal(&change) => {
                        removals.push(Removal { path: path_to_key(), place: change.place, table: under.place });
                        removed.insert(key);
                    }
                    // An entry of the pack's own is kept there when it is deleted, so that it can be brought back.
                    None if is_removal(&change) && change.get("name").is_some() && path.len() == 1 => {
                        removals.push(Removal { path: path_to_key(), place: change.place, table: under.place });
                    }
                    None if is_removal(&change) => {
                        return Err(ReadError::new(
                            change.place.line,
                            format!("there is no `{}` to remove", change.key),
                        ));
                    }
                    Some(existing) => overlay(existing, change, &path_to_key(), removals)?,
                    None => drop(table.insert(key, change)),
                }
            }
            table.retain(|key, _| !removed.contains(key));
            // Once nothing in a table of ours is left unconfirmed, the keys that it leaves out are not ours either.
            let is_ours = |node: &Node| Layers::is_stand_in(node.place);
            if is_ours(under) && !Layers::is_built_in(over.place) && !under.leaves().iter().any(|it| is_ours(it.1)) {
                under.place = over.place;
            }
        }
        (_, value) => (under.value, under.place) = (value, over.place),
    }
    Ok(())
}

/// A Casting Option changes one thing, so a pack that says what that is takes away whatever else it changed.
fn make_way_for_option(option: &mut IndexMap<Id, Node>, changes: &IndexMap<Id, Node>) {
    let manners = ["per", "to"].map(Id::new);
    if manners.iter().filter_map(|manner| changes.get(manner)).all(is_removal) {
        return;
    }
    for manner in manners {
        let Some(change) = changes.get(&manner) else {
            option.shift_remove(&manner);
            continue;
        };
        let parts = option.get_mut(&manner).map(|node| &mut node.value);
        if let (Some(Value::Table(parts)), Some(named)) = (parts, change.table().filter(|_| !is_removal(change))) {
            parts.retain(|part, _| named.contains_key(part));
        }
    }
}

impl Node {
    /// Every value under this node that is not a table, with its dotted path.
    pub(crate) fn leaves(&self) -> Vec<(String, &Node)> {
        let mut leaves = Vec::new();
        for node in self.table().into_iter().flat_map(IndexMap::values) {
            match node.table() {
                Some(_) => {
                    leaves.extend(node.leaves().into_iter().map(|(path, leaf)| (format!("{}.{path}", node.key), leaf)))
                }
                None => leaves.push((node.key.to_string(), node)),
            }
        }
        leaves
    }

    /// The same with whole paths, given this node's own. A node that is no table is its own one value.
    pub(crate) fn values_at(&self, path: &str) -> Vec<(String, &Node)> {
        match self.table() {
            Some(_) => self.leaves().into_iter().map(|(key, leaf)| (format!("{path}.{key}"), leaf)).collect(),
            None => vec![(path.to_owned(), self)],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_that_is_an_older_entrys_name_is_warned_of() {
        let pack = Pack::new("ours.toml", "format = 1\n[skills.grappling]\nname = 'Ours'\nstat = 'str'");
        let warnings: Vec<_> = Layers::merge(&[pack]).unwrap().warnings().map(|it| it.to_string()).collect();
        assert_eq!(warnings.len(), 1, "{warnings:?}");
        assert!(warnings[0].starts_with("ours.toml:2: the id `grappling` already names the Style `wrestling`"));
    }

    #[test]
    fn stand_ins_never_override_core() {
        let paths = |files: &[(&str, &str, &str)]| -> Vec<String> {
            let nodes = files.iter().map(|(_, _, text)| Node::parse(text, 0, LARGEST_PACK).unwrap());
            nodes.flat_map(|node| node.leaves().into_iter().map(|(path, _)| path).collect::<Vec<_>>()).collect()
        };
        let core = paths(&CORE_FILES);
        let overridden: Vec<_> = paths(&STAND_IN_FILES)
            .into_iter()
            .filter(|path| core.contains(path) || path.ends_with("removed"))
            .collect();
        assert!(core.len() > 1000);
        assert_eq!(overridden, [""; 0]);
    }
}
