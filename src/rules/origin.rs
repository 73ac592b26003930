//! Which pack each figure comes from.

use std::sync::{Arc, LazyLock, Mutex};

use indexmap::IndexSet;
use serde_json::Value as Json;

use super::{Book, CORE, Kind, Rules, STAND_INS, Spell, layers::Layers, weaker};
use crate::text::Id;

/// The paths of the stand-ins whose origins have been asked for.
pub(super) type Trace = Arc<Mutex<IndexSet<String>>>;

/// The JSON Schema of everything that packs come to.
pub(crate) static SCHEMA: LazyLock<Json> = LazyLock::new(|| schemars::schema_for!(Book).to_value());

/// `*` for a stand-in, and otherwise nothing.
pub(crate) fn mark(is_stand_in: bool) -> &'static str {
    if is_stand_in { "*" } else { "" }
}

/// Whether a pack could have a value at a dotted path. A key that is left out has an origin too, so it is the types
/// that tell one from a slip in the program.
pub(crate) fn is_a_path(path: &str) -> bool {
    fn allows(schema: &Json, path: &str) -> bool {
        let (key, rest) = path.split_once('.').unwrap_or((path, ""));
        let referred = schema["$ref"].as_str().and_then(|target| SCHEMA.pointer(target.trim_start_matches('#')));
        let mut alternatives = schema["anyOf"].as_array().into_iter().flatten().chain(referred);
        let own = schema["properties"].get(key).or(schema.get("additionalProperties").filter(|it| it.is_object()));
        own.is_some_and(|inner| rest.is_empty() || allows(inner, rest)) || alternatives.any(|other| allows(other, path))
    }
    allows(&SCHEMA, path)
}

impl Layers {
    /// The pack that supplied the value at a dotted path; for a value left out, the pack that made its table.
    pub(super) fn origin(&self, path: &str) -> &str {
        let found = path.split('.').try_fold(&self.tree, |node, key| node.get(&Id::new(key)).ok_or(node));
        debug_assert!(found.is_ok() || is_a_path(path), "no pack has `{path}`");
        self.pack(found.unwrap_or_else(|table| table).place)
    }
}

impl Rules {
    /// The pack that supplied the value at a dotted path; for a value left out, the pack that made its table.
    pub(crate) fn origin(&self, path: &str) -> &str {
        let origin = self.0.layers.origin(path);
        if origin == STAND_INS
            && let Some(Ok(mut asked)) = self.1.as_ref().map(|trace| trace.lock())
        {
            asked.insert(path.to_owned());
        }
        origin
    }

    /// The paths of the stand-ins that some work puts a mark on.
    pub(crate) fn stand_ins_marked_by<T>(&self, work: impl FnOnce(&Self) -> T) -> Vec<String> {
        let trace = Trace::default();
        work(&Self(self.0.clone(), Some(trace.clone())));
        trace.lock().map(|asked| asked.iter().cloned().collect()).unwrap_or_default()
    }

    /// The paths of the stand-ins at a path or under it, that no pack has replaced or confirmed.
    pub(crate) fn stand_ins_at(&self, path: &str) -> Vec<String> {
        self.0.layers.stand_ins_at(path)
    }

    /// The same as the program came, before any was.
    pub(crate) fn first_stand_ins_at(path: &str) -> Vec<String> {
        Layers::built_in().map(|layers| layers.stand_ins_at(path)).unwrap_or_default()
    }

    /// The origin of one key of an entry.
    pub(crate) fn origin_of(&self, kind: Kind, id: &str, key: &str) -> &str {
        self.origin(&format!("{}.{id}.{key}", kind.key()))
    }

    /// Each value under a path that is not from `core`, with its pack.
    pub(crate) fn origins_under(&self, path: &str) -> impl Iterator<Item = (String, &str)> {
        debug_assert!(is_a_path(path), "no pack has `{path}`");
        let leaves = self.node_at(path).map(|node| node.leaves()).unwrap_or_default();
        let origins =
            leaves.into_iter().map(move |(key, leaf)| (format!("{path}.{key}"), self.0.layers.pack(leaf.place)));
        origins.filter(|(_, origin)| *origin != CORE)
    }

    /// Whether more than an entry's description is ours. Any specialisation in the id is passed over.
    pub(crate) fn has_stand_in(&self, kind: Kind, id: &Id) -> bool {
        let entry = format!("{}.{}", kind.key(), id.split().0);
        self.origins_under(&entry).any(|(path, origin)| origin == STAND_INS && !path.ends_with(".text"))
    }

    /// For each value of an entry that one of the user's packs has given, that pack's file.
    pub(crate) fn users_files_behind(&self, kind: Kind, id: &str) -> Vec<&str> {
        let leaves = self.node_at(&format!("{}.{id}", kind.key())).map(|node| node.leaves()).unwrap_or_default();
        leaves.into_iter().filter_map(|(_, leaf)| self.0.layers.users_file(leaf.place)).collect()
    }

    /// The weakest origin of the weights from which a spell is built.
    pub(crate) fn origin_of_weights(&self) -> &str {
        self.origins_under("magic.weights").map(|(_, origin)| origin).fold(CORE, weaker)
    }

    /// The origin of one key of a spell. What its entry leaves out has the origin of whatever it is worked out from.
    pub(crate) fn origin_in_spell(&self, spell: &Spell, key: &str) -> &str {
        let own = |key: &str| self.origin_of(Kind::Spell, &spell.id, key);
        let is_written = |key: &str| self.node_at(&format!("spells.{}.{key}", spell.id)).is_some();
        let of_form = |key: &str| match spell.base.as_ref().zip(spell.form.as_ref()) {
            Some((base, form)) => weaker(own("form"), self.origin_of(Kind::Base, base, &format!("forms.{form}.{key}"))),
            None => own("form"),
        };
        let origin = match key {
            _ if is_written(key) => own(key),
            "cost" => self.origin_in_spell(spell, "sp"),
            "sp" => self.origin_in_spell(spell, "ctn"),
            "range" | "duration" | "radius" | "damage" | "elements" | "save" => of_form(key),
            _ if key == "ctn" || key.starts_with("options.") => weaker(of_form("weight"), self.origin_of_weights()),
            _ => own(key),
        };
        match key {
            "damage" if is_written("power") => weaker(origin, own("power")),
            "save" if is_written("save.tn") => own("save.tn"),
            _ => origin,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_that_is_left_out_is_a_path_and_a_slip_is_not() {
        for path in
            ["combat.ap.stand", "moves.jab.extra_base", "talents.any.gives.hits", "bases.aid.forms.heal.save.tn"]
        {
            assert!(is_a_path(path), "{path}");
        }
        for path in ["combat.flat_dfe", "move.jab.ab", "moves.jab.abb", ".bite.effects", "combat.flat_def.more"] {
            assert!(!is_a_path(path), "{path}");
        }
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic(expected = "no pack has `combat.flat_dfe`")]
    fn a_mistyped_path_does_not_read_as_core() {
        Rules::built_in().unwrap().origin("combat.flat_dfe");
    }

    /// Many origins are asked for only when a figure is in play, which no other test need bring about.
    #[test]
    fn every_path_that_the_source_spells_out_is_a_path() {
        let mut folders = vec![std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src")];
        let mut checked = 0;
        while let Some(folder) = folders.pop() {
            for file in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
                if file.is_dir() {
                    folders.push(file);
                    continue;
                }
                if file.extension().is_none_or(|extension| extension != "rs") {
                    continue;
                }
                let source = std::fs::read_to_string(&file).unwrap();
                let code = source.split("#[cfg(test)]").next().unwrap();
                for call in code.split(".origin(\"").skip(1) {
                    let path = call.split('"').next().unwrap();
                    assert!(is_a_path(path), "{}: {path}", file.display());
                    checked += 1;
                }
            }
        }
        assert!(checked > 20);
    }
}
