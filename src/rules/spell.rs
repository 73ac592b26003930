//! Schools, casters, spells and Spell Bases.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{Amount, Effect, Outcome, Part, Quality, Range, Save, Stat, Time, catalog::entry, empower};
use crate::text::Id;

/// The list of spells that belongs to no School.
pub(crate) const UNIVERSAL: &str = "universal";
/// The skill that spells are cast with.
pub(crate) const SPELLCASTING: &str = "spellcasting";

/// What it takes to replace a lost focus.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Regain {
    pub text: String,
    pub magecraft_tn: Option<i32>,
    pub time: Option<Time>,
}

entry! {
    pub(crate) struct School {
        pub title: String,
        pub stat: Stat,
        pub mana_source: String,
        pub casting_style: String,
        pub focus: SmolStr,
        /// The focus is held in the hand, so a disarm can take it.
        #[serde(default)]
        pub held_focus: bool,
        pub without_focus: i32,
        /// For a School that accepts a makeshift focus.
        pub improper_focus: Option<i32>,
        #[serde(default)]
        pub regain: Regain,
    }
}

entry! {
    pub(crate) struct Caster {
        pub base_sp: u16,
        /// CP off the Non-Adept price of a spell.
        pub discount: u16,
        pub adept: bool,
    }
}

impl Caster {
    /// What this caster pays for a spell or Base of his own School, given its Non-Adept price.
    pub fn price_of(&self, full: i32) -> i32 {
        (full - i32::from(self.discount)).max(0)
    }
}

/// What a Casting Option changes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(transform = with_damage)]
pub(crate) enum Change {
    #[serde(alias = "damage")]
    Power(u16),
    Range(u16),
    Duration(Time),
    Radius(u16),
    Targets(u16),
    /// The item that the spell makes.
    Item(Id),
    /// Something for the GM, under a name; "to" options of one name exclude each other.
    Other(Id),
}

/// A derived schema knows nothing of aliases.
fn with_damage(schema: &mut schemars::Schema) {
    if let Some(serde_json::Value::Array(changes)) = schema.get_mut("oneOf") {
        let damage = serde_json::json!({ "damage": { "type": "integer", "minimum": 0 } });
        changes.push(serde_json::json!({ "type": "object", "properties": damage, "required": ["damage"] }));
    }
}

impl Change {
    pub fn part(&self) -> Option<(Part, i32)> {
        match *self {
            Self::Power(by) => Some((Part::Power, by.into())),
            Self::Range(feet) => Some((Part::Range, feet.into())),
            Self::Duration(time) => Some((Part::Duration, time.0)),
            Self::Radius(feet) => Some((Part::Radius, feet.into())),
            Self::Targets(more) => Some((Part::Targets, more.into())),
            Self::Item(_) | Self::Other(_) => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CastingOption {
    pub name: SmolStr,
    pub ctn: u16,
    pub sp: u16,
    /// Added each time the option is taken.
    pub per: Option<Change>,
    /// Replaces the spell's own figure.
    pub to: Option<Change>,
    /// Another option that must be taken with it.
    pub needs: Option<Id>,
}

impl CastingOption {
    /// Its name with what it does: "Increased Range (to 50')".
    pub fn label(&self) -> String {
        let (per, to) = (self.per.as_ref().and_then(Change::part), self.to.as_ref().and_then(Change::part));
        match (per, to) {
            (Some((part, by)), _) => format!("{} (per +{})", self.name, part.show(by).trim_start_matches('+')),
            (_, Some((part, to))) => format!("{} (to {})", self.name, part.show(to)),
            _ => self.name.to_string(),
        }
    }
}

entry! {
    /// A spell as a pack writes it. What it leaves out comes from its form, and its price from its parts.
    pub(crate) struct SpellEntry {
        pub schools: Vec<Id>,
        pub base: Option<Id>,
        pub form: Option<Id>,
        pub ctn: Option<u16>,
        pub sp: Option<u16>,
        /// The Non-Adept price in CP.
        pub cost: Option<u16>,
        pub range: Option<Range>,
        pub duration: Option<Time>,
        pub radius: Option<u16>,
        pub targets: Option<u16>,
        /// Added to the form's main number.
        #[serde(default)]
        pub power: u16,
        /// Base Damage. A spell that has it is cast against DEF.
        pub damage: Option<Amount>,
        /// The kinds of damage to choose among.
        pub elements: Option<Vec<Quality>>,
        pub save: Option<Save>,
        pub effects: Option<Vec<Effect>>,
        pub casting_time: Option<Time>,
        pub per_day: Option<u16>,
        pub options: Option<IndexMap<Id, CastingOption>>,
    }
}

/// The figures of a spell that options change. Power counts from the spell as it is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shape {
    pub power: i32,
    pub range: Range,
    pub duration: Time,
    pub radius: i32,
    pub targets: i32,
}

impl Shape {
    pub fn get(&self, part: Part) -> i32 {
        match part {
            Part::Power => self.power,
            Part::Range => self.range.feet(),
            Part::Duration => self.duration.0,
            Part::Radius => self.radius,
            Part::Targets => self.targets,
        }
    }

    pub fn set(&mut self, part: Part, to: i64) {
        let bounded = to.clamp(0, 10_000) as i32;
        match part {
            Part::Power => self.power = bounded,
            Part::Range if bounded == 0 => self.range = self.range.min(Range::Touch),
            Part::Range => self.range = Range::Feet(bounded),
            Part::Duration => self.duration = Time::of(to),
            Part::Radius => self.radius = bounded,
            Part::Targets => self.targets = bounded,
        }
    }
}

/// A spell with every figure settled.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spell {
    pub id: Id,
    pub name: SmolStr,
    pub text: String,
    pub schools: Vec<Id>,
    pub base: Option<Id>,
    pub form: Option<Id>,
    pub ctn: i32,
    pub sp: i32,
    pub cost: i32,
    #[serde(flatten)]
    pub shape: Shape,
    pub damage: Option<Amount>,
    pub elements: Vec<Quality>,
    pub save: Option<Save>,
    pub effects: Vec<Effect>,
    pub casting_time: Option<Time>,
    pub per_day: Option<u16>,
    pub options: IndexMap<Id, CastingOption>,
}

impl Spell {
    /// With its power added into its main number, as it is when it is cast.
    pub fn empowered(&self) -> Self {
        let mut spell = self.clone();
        empower(&mut spell.shape, &mut spell.damage, &mut spell.effects);
        spell
    }

    /// The items that it can make, with or without a Casting Option.
    pub fn products(&self) -> impl Iterator<Item = &Id> {
        let outcomes = self.effects.iter().flat_map(|effect| &effect.does);
        let plain = outcomes.filter_map(|it| if let Outcome::Make { item, .. } = it { Some(item) } else { None });
        let changes = self.options.values().flat_map(|option| &option.to);
        plain.chain(changes.filter_map(|it| if let Change::Item(item) = it { Some(item) } else { None }))
    }

    pub fn is_universal(&self) -> bool {
        self.schools.iter().any(|school| &**school == UNIVERSAL)
    }
}

/// One step of a form's main number, and its weight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    pub by: i32,
    pub weight: i32,
}

/// One thing that a Base can do, at its smallest.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Form {
    pub name: SmolStr,
    #[serde(default)]
    pub text: String,
    pub weight: i32,
    /// Left out, every School that has the Base.
    #[serde(default)]
    pub schools: Vec<Id>,
    #[serde(default)]
    pub range: Range,
    #[serde(default)]
    pub duration: Time,
    #[serde(default)]
    pub radius: u16,
    pub step: Option<Step>,
    /// Its own price for range, in place of the usual scale.
    pub range_step: Option<Step>,
    pub damage: Option<Amount>,
    #[serde(default)]
    pub elements: Vec<Quality>,
    pub save: Option<Save>,
    #[serde(default)]
    pub effects: Vec<Effect>,
}

impl Form {
    /// Whether it is cast at foes.
    pub fn is_hostile(&self) -> bool {
        is_hostile(self.damage, self.save, &self.effects)
    }

    pub fn shape(&self) -> Shape {
        Shape { power: 0, range: self.range, duration: self.duration, radius: self.radius.into(), targets: 1 }
    }
}

entry! {
    pub(crate) struct Base {
        pub schools: Vec<Id>,
        pub forms: IndexMap<Id, Form>,
    }
}

impl Base {
    pub fn form(&self, typed: &str) -> Result<(&Id, &Form), String> {
        let id = Id::new(typed);
        self.forms.iter().find(|(key, form)| **key == id || Id::new(&form.name) == id).ok_or_else(|| {
            format!(
                "the {} Base has no form `{typed}`; it has {}",
                self.name,
                crate::text::list(self.forms.values().map(|form| &form.name), "and")
            )
        })
    }

    pub fn is_open_to(&self, form: &Form, school: &Id) -> bool {
        self.schools.contains(school) && (form.schools.is_empty() || form.schools.contains(school))
    }
}

/// Whether a spell with these parts is cast at foes.
pub(crate) fn is_hostile(damage: Option<Amount>, save: Option<Save>, effects: &[Effect]) -> bool {
    damage.is_some() || save.is_some() || effects.iter().any(|effect| effect.save.is_some())
}
