//! The form for one entry or section, and the amendment that it comes to.

use serde_json::Value as Json;

use super::{
    Control, Topic, Typed,
    reading::{DOUBT, NEW, Question, STAND_IN},
    shape::{Presence, Shape},
    spell, writing,
};
use crate::{
    rules::{Amendment, Deals, Kind, Rules, STAND_INS, is_within},
    text::{Id, ReadError, name},
};

/// What a form holds before anything is typed in it.
#[derive(Debug, Clone)]
pub(crate) struct Start {
    /// A new entry's id is blank until it has a name.
    topic: Topic,
    value: Json,
}

impl Start {
    /// As the rules have it.
    pub fn of(rules: &Rules, topic: &Topic) -> Option<Self> {
        let value = match topic {
            Topic::Entry(Kind::Spell, id) => spell::in_full(rules, id),
            _ => topic.value(rules),
        };
        value.is_object().then(|| Self { topic: topic.clone(), value })
    }

    pub fn blank(kind: Kind) -> Self {
        Self { topic: Topic::Entry(kind, Id::default()), value: serde_json::json!({}) }
    }

    /// For a new entry with every value of this one but its names.
    pub fn copied(mut self) -> Option<Self> {
        let kind = self.topic.kind()?;
        self.value.as_object_mut()?.retain(|key, _| !["name", "aliases"].contains(&key.as_str()));
        confirm_effects(&mut self.value);
        Some(Self { value: self.value, ..Self::blank(kind) })
    }

    /// With a question mark under a dotted key, which has to be typed over before the form can be saved.
    pub fn doubting(mut self, key: &str) -> Self {
        let (outer, inner) = key.rsplit_once('.').unwrap_or(("", key));
        let table = if outer.is_empty() { Some(&mut self.value) } else { self.value.get_mut(outer) };
        if let Some(table) = table.and_then(Json::as_object_mut) {
            table.insert(inner.into(), DOUBT.into());
        }
        self
    }

    pub fn named(mut self, name: &str) -> Self {
        self.value["name"] = name.into();
        self
    }
}

/// Something that keeps a form from being saved.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Fault {
    /// The name of the field that it is about, if it is about one.
    pub field: Option<String>,
    /// What that field is called.
    pub label: String,
    pub cause: String,
}

impl Fault {
    /// Why the rules would not load with what some forms come to, in the words of the form that is to blame.
    pub fn blaming(forms: &[Form<'_>], error: &ReadError) -> Self {
        let (path, cause) = error.cause().split_once(": ").unwrap_or(("", error.cause()));
        let (Some(topic), Some(any)) = (Topic::of_path(path), forms.first()) else {
            return Self::of_the_whole(error.cause().to_owned());
        };
        match forms.iter().find(|form| form.topic == topic) {
            Some(form) => form.fault_at(path, cause),
            None => Self::of_the_whole(format!("that would not suit {}: {cause}", topic.name(any.rules))),
        }
    }

    fn of_the_whole(cause: String) -> Self {
        Self { field: None, label: String::new(), cause }
    }

    fn at(control: &Control, cause: impl Into<String>) -> Self {
        let field = Some(control.first_field().to_owned());
        Self { field, label: control.label.words.clone(), cause: cause.into() }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Form<'a> {
    pub rules: &'a Rules,
    /// A new entry's id comes from the name that has been typed.
    pub topic: Topic,
    pub root: Control,
    pub is_new: bool,
    shape: &'static Shape,
}

impl<'a> Form<'a> {
    pub fn new(rules: &'a Rules, start: &Start, typed: &Typed) -> Option<Self> {
        let (field, shape) = start.topic.shape()?;
        let is_new = !start.topic.is_in(rules);
        let name = if is_new { format!("{}.{NEW}", field.key) } else { start.topic.path() };
        let question =
            Question { name: &name, label: &field.label, presence: &Presence::Required, given: &start.value, typed };
        let root = question.control(shape);
        let topic = match start.topic {
            Topic::Entry(kind, _) if is_new => Topic::Entry(kind, Id::plain(root.value["name"].as_str().unwrap_or(""))),
            _ => start.topic.clone(),
        };
        Some(Self { rules, topic, root, is_new, shape })
    }

    /// With nothing typed in it.
    pub fn of(rules: &'a Rules, topic: &Topic) -> Option<Self> {
        Self::new(rules, &Start::of(rules, topic)?, &Typed::new())
    }

    /// The paths of the stand-ins that it has.
    pub fn stand_ins(&self) -> Vec<String> {
        if self.is_new { Vec::new() } else { self.rules.stand_ins_at(&self.topic.path()) }
    }

    /// Those, and the figures of a spell that follow from one.
    pub fn marked(&self) -> Vec<String> {
        let spell = self.rules.spells().get(self.topic.id());
        let spell = spell.filter(|_| self.topic.kind() == Some(Kind::Spell) && !self.is_new);
        let follows = |control: &&Control| {
            control.was_said && spell.is_some_and(|it| self.rules.origin_in_spell(it, control.key()) == STAND_INS)
        };
        let figures = self.root.children().into_iter().filter(follows).map(|control| control.name.clone());
        figures.chain(self.stand_ins()).collect()
    }

    /// Each field that is blank and must not be, or that cannot be read.
    pub fn faults(&self) -> Vec<Fault> {
        let in_fields = self.root.all().into_iter().filter_map(|it| Some(Fault::at(it, it.fault.as_ref()?)));
        self.fault_in_name().into_iter().chain(in_fields).chain(self.damage_never_dealt()).collect()
    }

    /// Damage that has just been given to an attack which is set to do none, as a copy of a vampire's bite is.
    fn damage_never_dealt(&self) -> Option<Fault> {
        self.root.all().into_iter().find_map(|attack| {
            let part = |keys: &[&str]| attack.children().into_iter().find(|it| keys.contains(&it.key()));
            let (deals, damage) = (part(&["deals"])?, part(&["damage", "dr"])?);
            let is_given_damage = damage.has_new_number() && damage.value.as_i64().is_some_and(|it| it > 0);
            let cause = format!("this would keep its {} from ever being dealt; change one of them", damage.label.words);
            (is_given_damage && deals.value == Deals::Nothing.id()).then(|| Fault::at(deals, cause))
        })
    }

    fn fault_in_name(&self) -> Option<Fault> {
        let kind = self.topic.kind()?;
        let control = self.root.children().into_iter().find(|control| control.key() == "name")?;
        let typed = control.value.as_str()?;
        let is_unchanged = !self.is_new && typed == self.topic.name(self.rules);
        let owner = self.rules.owner_of(kind, &Id::plain(typed)).map(|(kind, id)| Topic::Entry(kind, id.clone()));
        let cause = match (name::check(typed), owner) {
            _ if is_unchanged => return None,
            (Err(fault), _) => fault.to_string(),
            (_, Some(other)) if self.is_new || other != self.topic => {
                format!("that name leads to the {} {}; choose another", other.noun(), other.name(self.rules))
            }
            _ if !self.topic.id().can_name_an_entry() => "a name needs some letters or digits".into(),
            _ => {
                let pack = self.rules.off_pack_with(kind, self.topic.id()).filter(|_| self.is_new)?;
                format!("the pack {pack} has one of that name, but is switched off; choose another")
            }
        };
        Some(Fault::at(control, cause))
    }

    /// What has been changed. The stand-ins at the `confirmed` paths become the GM's own, whether changed or not.
    ///
    /// # Errors
    /// The first of its [`Self::faults`].
    pub fn amendment(&self, confirmed: &[String]) -> Result<Amendment, Fault> {
        if let Some(fault) = self.faults().into_iter().next() {
            return Err(fault);
        }
        let mut new = self.root.value.clone();
        let confirms_any = self.root.holds_any(confirmed);
        let confirms_all = confirms_any && self.topic.is_confirmed_whole();
        for control in self.root.children().into_iter().filter(|it| confirms_all || it.holds_any(confirmed)) {
            new.get_mut(control.key()).into_iter().for_each(confirm_effects);
        }
        let old = if self.is_new {
            serde_json::json!({})
        } else {
            as_a_form_has_it(self.rules, &self.topic, self.topic.value(self.rules))
        };
        if self.topic.kind() == Some(Kind::Spell) && !self.is_new {
            new = spell::to_write(self.rules, &self.topic, &old, new, confirms_all);
        }

        let mut amendment = writing::difference(&self.topic.path(), self.shape, &old, &new);
        for path in confirmed.iter().filter(|path| is_within(path, &self.topic.path())) {
            if let Some(value) = self.rules.node_at(path).filter(|_| !amendment.covers(path)) {
                amendment.set(path.clone(), value.to_json());
            }
        }
        Ok(amendment)
    }

    fn fault_at(&self, path: &str, cause: &str) -> Fault {
        let control = self.root.nearest(&path.replacen(&self.topic.path(), &self.root.name, 1));
        let mut cause = if cause.starts_with("must") || cause.starts_with("needs") {
            format!("this {cause}")
        } else {
            cause.to_owned()
        };
        for inner in self.root.all() {
            cause = cause.replace(&format!("`{}`", inner.key()), &format!("“{}”", inner.label.words));
        }
        if control.name == self.root.name { Fault::of_the_whole(cause) } else { Fault::at(control, cause) }
    }
}

/// A value as its form gives it back when nothing is typed, so that it can be compared with what is.
pub(super) fn as_a_form_has_it(rules: &Rules, topic: &Topic, value: Json) -> Json {
    let form = Form::new(rules, &Start { topic: topic.clone(), value }, &Typed::new());
    form.map(|form| form.root.value).unwrap_or_default()
}

/// Takes the mark off every effect in a value.
fn confirm_effects(value: &mut Json) {
    match value {
        Json::Array(items) => items.iter_mut().for_each(confirm_effects),
        Json::Object(keys) => {
            keys.shift_remove(STAND_IN);
            keys.values_mut().for_each(confirm_effects);
        }
        _ => {}
    }
}
