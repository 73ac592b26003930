//! One pasted entry, as changes to what the packs already say.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::{Context, Sort, lines::quoted, phrases::Reading};
use crate::{
    editor::{Form, Topic},
    rules::{Amendment, CORE, Effect, Kind, Outcome, STAND_INS, to_toml},
    text::{Id, Node},
};

const MOST_EFFECTS: usize = 20;

/// An entry that was understood.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Imported {
    pub kind: Sort,
    pub id: Id,
    pub name: String,
    pub line: u32,
    /// No pack in force has it yet.
    pub new: bool,
    pub changes: Vec<Change>,
    /// What novus will do by itself.
    pub automated: Vec<String>,
    /// What is left to the GM, and anything that the text did not say.
    pub notes: Vec<String>,
    /// Some of its figures or lists were not understood, and it needs finishing in its form.
    #[serde(skip)]
    pub is_unfinished: bool,
    /// As it was pasted.
    #[serde(skip)]
    pub text: String,
    /// By dotted key; `None` takes the value away.
    #[serde(skip)]
    pub(super) edits: IndexMap<String, Option<Json>>,
}

/// One key's value before and after, as TOML. The two are the same where the paste confirms a stand-in.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Change {
    pub key: String,
    pub from: Option<String>,
    pub to: Option<String>,
    pub was_stand_in: bool,
}

impl Imported {
    pub fn topic(&self) -> Topic {
        self.kind.topic(&self.id)
    }

    /// What saving it does, in a word or two.
    pub fn outcome(&self) -> &'static str {
        match (self.new, self.changes.is_empty()) {
            (true, _) => "new",
            (false, true) => "no change",
            (false, false) => "updated",
        }
    }

    fn path(&self, key: &str) -> String {
        format!("{}.{key}", self.topic().path())
    }

    pub fn amendment(&self) -> Amendment {
        let mut amendment = Amendment::default();
        for (key, value) in &self.edits {
            match value {
                Some(value) => amendment.set(self.path(key), value.clone()),
                None => amendment.remove(self.path(key)),
            }
        }
        amendment
    }
}

/// A value as a pack writes it, without the keys that say nothing.
fn written(value: impl Serialize) -> Json {
    fn prune(json: &mut Json) {
        match json {
            Json::Array(items) => items.iter_mut().for_each(prune),
            Json::Object(keys) => {
                keys.retain(|key, value| !(value.is_null() || *value == false || (key == "on" && value == "target")));
                keys.values_mut().for_each(prune);
            }
            _ => {}
        }
    }
    let mut json = json!(value);
    prune(&mut json);
    json
}

/// An entry being read.
pub(super) struct Patch<'a> {
    context: &'a Context<'a>,
    pub entry: Imported,
}

impl<'a> Patch<'a> {
    /// Starts on the entry `known`, or on a new one.
    pub fn new(
        context: &'a Context<'a>,
        kind: Kind,
        line: u32,
        name: &str,
        known: Option<&Id>,
    ) -> Result<Self, String> {
        let id = known.cloned().unwrap_or_else(|| Id::new(name));
        if !id.can_name_an_entry() {
            return Err(format!("{} cannot be a name: use letters and digits, and no `:` or `+`", quoted(name)));
        }
        // A weapon may not take the name of some gear, nor a Style that of a skill.
        if let Some((other, _)) = context.rules.owner_of(kind, &id).filter(|_| known.is_none()) {
            return Err(format!("a {} has that name", other.noun()));
        }
        let mut patch = Self::on(context, Sort::Entry(kind), line, name, id);
        patch.entry.new = known.is_none();
        let name = patch.current("name").and_then(Node::text).unwrap_or(name);
        patch.entry.name = name.into();
        patch.set("name", name);
        Ok(patch)
    }

    /// Starts on something that the rules have.
    pub fn on(context: &'a Context<'a>, kind: Sort, line: u32, name: &str, id: Id) -> Self {
        let (changes, automated, notes, edits, text) = Default::default();
        let (name, new, is_unfinished) = (name.into(), false, false);
        let entry = Imported { kind, id, name, line, new, changes, automated, notes, is_unfinished, text, edits };
        Self { context, entry }
    }

    pub fn current(&self, key: &str) -> Option<&'a Node> {
        self.context.rules.node_at(&self.entry.path(key))
    }

    /// The keys of a table in force.
    pub fn keys_of(&self, table: &str) -> Vec<String> {
        let keys = self.current(table).and_then(Node::table).into_iter().flat_map(IndexMap::keys);
        keys.map(|key| format!("{table}.{key}")).collect()
    }

    /// Whether `core` gives a key, which is then known to be the book's.
    pub fn is_printed(&self, key: &str) -> bool {
        let (built_in, path) = (&self.context.built_in, self.entry.path(key));
        built_in.node_at(&path).is_some() && built_in.origin(&path) == CORE
    }

    pub fn is_stand_in(&self, key: &str) -> bool {
        self.current(key).is_some() && self.context.rules.origin(&self.entry.path(key)) == STAND_INS
    }

    pub fn set(&mut self, key: &str, value: impl Serialize) {
        self.entry.edits.insert(key.into(), Some(written(value)));
    }

    /// A flag that is off is written too, since that is what takes away its mark.
    pub fn set_flag(&mut self, key: &str, is_on: bool) {
        self.entry.edits.insert(key.into(), Some(is_on.into()));
    }

    /// As a pack would write it, so that 4 lb is not taken for a change from 4.0.
    pub fn set_weight(&mut self, pounds: f64) {
        if pounds.fract() == 0.0 { self.set("weight", pounds as i64) } else { self.set("weight", pounds) }
    }

    /// Sets a key, or takes it away.
    pub fn put(&mut self, key: &str, value: Option<impl Serialize>) {
        self.entry.edits.insert(key.into(), value.map(written));
    }

    /// Takes away a key that the paste has not set.
    pub fn unset(&mut self, key: &str) {
        self.entry.edits.entry(key.into()).or_insert(None);
    }

    /// Sets some keys of a table. Its others stay, unless the whole table was a stand-in.
    pub fn merge(&mut self, table: &str, keys: Json) {
        match keys.as_object() {
            Some(keys) if self.current(table).is_some() && !self.is_stand_in(table) => {
                let given = keys.iter().filter(|(_, value)| !value.is_null());
                given.for_each(|(key, value)| self.set(&format!("{table}.{key}"), value));
            }
            _ => self.set(table, keys),
        }
    }

    pub fn drop_stand_ins(&mut self, keys: &[impl AsRef<str>]) {
        for key in keys.iter().map(AsRef::as_ref) {
            if self.is_stand_in(key) {
                self.unset(key);
            }
        }
    }

    /// Makes way for a pasted description. `stated` are the keys that a paste can give, and `others` the rest of
    /// what an entry does. Where `core` has the description already, they stay.
    pub fn replace_behaviour(&mut self, stated: &[&str], others: &[&str]) {
        if !self.is_printed("text") {
            for key in stated {
                if !self.is_printed(key) {
                    self.unset(key);
                }
            }
            self.drop_stand_ins(others);
        }
    }

    /// Lists what the entry goes on doing that the paste did not say, so that nothing is mixed in silently.
    pub fn list_kept(&mut self, keys: &[&str]) {
        for key in keys.iter().filter(|&&key| self.entry.edits.keys().all(|it| it.split('.').next() != Some(key))) {
            let Some(node) = self.current(key) else { continue };
            let said = match node.read::<Vec<Effect>>() {
                Ok(effects) if *key == "effects" => {
                    effects.iter().map(Effect::to_string).collect::<Vec<_>>().join("; ")
                }
                _ => self.in_words(key),
            };
            let origin = self.context.rules.origin(&self.entry.path(key));
            self.entry.automated.push(format!("{said} (kept from {origin})"));
        }
    }

    /// What the entry has under a key, as its form would say it.
    fn in_words(&self, key: &str) -> String {
        let Some(form) = Form::of(self.context.rules, &self.entry.topic()) else { return key.into() };
        let control = form.root.nearest(&self.entry.path(key));
        format!("{}: {}", control.label.words, form.in_words(control))
    }

    /// Takes a description's effects and notes. With `shows_notes`, the notes are also told when the entry is used.
    pub fn describe(&mut self, Reading { mut effects, notes, .. }: Reading, shows_notes: bool) -> Result<(), String> {
        if effects.len() > MOST_EFFECTS {
            return Err(format!("it has over {MOST_EFFECTS} effects"));
        }
        let for_the_gm = |effect: &Effect| matches!(effect.does[..], [Outcome::Note(_)]);
        for effect in &effects {
            match effect.save.filter(|_| for_the_gm(effect)) {
                Some(save) => {
                    self.entry.automated.push(save.to_string());
                    self.entry.notes.push(Effect { save: None, if_hurt: false, ..effect.clone() }.to_string());
                }
                None => self.entry.automated.push(effect.to_string()),
            }
        }
        let printed = self.context.built_in.node_at(&self.entry.path("effects")).filter(|_| self.is_printed("effects"));
        let printed: Vec<Effect> = printed.and_then(|node| node.read().ok()).unwrap_or_default();
        let is_printed =
            |new: &Effect| printed.iter().any(|old| old == new || (for_the_gm(new) && old.save == new.save));
        // `core` makes more of some sentences than the stock phrases do, so a paste that agrees with it leaves it be.
        if !(self.is_printed("text") && effects.iter().all(is_printed)) {
            if !notes.is_empty() && (shows_notes || !effects.is_empty()) {
                effects.push(Effect { does: vec![Outcome::Note(notes.join(" "))], ..Effect::default() });
            }
            self.put("effects", Some(effects).filter(|effects| !effects.is_empty()));
        } else if printed.iter().all(|old| effects.contains(old)) && !printed.is_empty() {
            self.set("effects", printed);
        }
        self.entry.notes.extend(notes);
        Ok(())
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.entry.notes.push(note.into());
    }

    /// Notes a figure or an item of a list that could not be read.
    pub fn leave_unread(&mut self, note: String) {
        self.entry.is_unfinished = true;
        self.note(note);
    }

    pub fn finish(self) -> Imported {
        let toml = |json: &Json| to_toml(json).to_string();
        let change = |(key, new): (&String, &Option<Json>)| {
            let old = self.current(key);
            let was_stand_in = !self.context.rules.stand_ins_at(&self.entry.path(key)).is_empty();
            let is_same = new.as_ref().zip(old).map_or(new.is_none() && old.is_none(), |(new, old)| old.reads_as(new));
            let (from, to) = (old.map(|old| toml(&old.to_json())), new.as_ref().map(toml));
            (was_stand_in || !is_same).then(|| Change { key: key.clone(), from, to, was_stand_in })
        };
        let changes = self.entry.edits.iter().filter_map(change).collect();
        Imported { changes, ..self.entry }
    }
}
