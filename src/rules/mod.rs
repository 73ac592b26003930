//! The rules as data: the types of a pack, their layering, and look-up.

mod absence;
mod adventure;
mod amendment;
mod amount;
mod bounds;
mod catalog;
mod condition;
mod creature;
mod describe;
mod edit;
mod effect;
mod evaluate;
mod gear;
mod glossary;
mod layers;
mod lookup;
mod measure;
mod moves;
mod names;
mod origin;
mod people;
mod placement;
mod search;
mod settings;
mod spell;
mod sum;
mod validate;
mod weights;

use std::sync::{Arc, OnceLock};

use schemars::JsonSchema;
use serde::Deserialize;

use self::{
    absence::{SwitchedOff, absences},
    layers::Layers,
};
pub(crate) use self::{
    adventure::*,
    amendment::{Amendment, is_within},
    amount::*,
    bounds::{ANY_KEY, Bounds},
    catalog::{Catalog, Entry},
    condition::{Condition, ConditionRule, ConditionSet, Limit},
    creature::*,
    describe::{Description, Line, Wording},
    edit::to_toml,
    effect::*,
    evaluate::*,
    gear::*,
    glossary::{Glossary, Subject},
    layers::{CORE, STAND_INS},
    lookup::SECTIONS,
    measure::*,
    moves::*,
    names::split_specialisation,
    origin::{SCHEMA, is_a_path, mark},
    people::*,
    settings::*,
    spell::*,
    sum::weaker,
    weights::Weights,
};
pub use self::{
    layers::Pack,
    lookup::RuleEntry,
    sum::{Sum, Term},
};
use crate::text::{Id, Node, ReadError};

/// Declares the kinds of entry: each one's id, its table in a pack, and what a message calls it.
macro_rules! kinds {
    ($($kind:ident = $id:literal, $table:ident: $entry:ty, $noun:literal;)+) => {
        crate::text::keywords! {
            pub(crate) enum Kind { $($kind = $id),+ }
        }

        impl Kind {
            pub fn key(self) -> &'static str {
                match self { $(Self::$kind => stringify!($table)),+ }
            }

            pub fn noun(self) -> &'static str {
                match self { $(Self::$kind => $noun),+ }
            }
        }

        #[derive(Debug, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct Book {
            pub rolls: RollRules,
            pub character: CharacterRules,
            pub combat: CombatRules,
            pub map: MapRules,
            pub magic: MagicRules,
            pub treasure: TreasureRules,
            pub encounters: EncounterRules,
            $(pub $table: Catalog<$entry>,)+
        }

        impl Book {
            fn name_catalogs(&mut self, layers: &Layers, switched_off: &SwitchedOff) {
                $(
                    self.$table.noun = $noun;
                    self.$table.names = layers.owners.of_kind(Kind::$kind);
                    self.$table.absences = absences(Kind::$kind, layers, switched_off);
                )+
            }

            pub fn ids(&self, kind: Kind) -> Vec<&str> {
                match kind { $(Kind::$kind => self.$table.ids().collect()),+ }
            }

            /// An entry with every key, each in its usual spelling. Null if there is none.
            pub fn as_json(&self, kind: Kind, id: &str) -> serde_json::Value {
                match kind { $(Kind::$kind => serde_json::json!(self.$table.get(id))),+ }
            }
        }
    };
}

kinds! {
    Stat = "stat", stats: StatEntry, "stat";
    Race = "race", races: Race, "race";
    Background = "background", backgrounds: Background, "Background";
    Class = "class", classes: Class, "class";
    Skill = "skill", skills: Skill, "skill";
    Style = "style", styles: Style, "Style";
    Move = "move", moves: Move, "Move";
    Talent = "talent", talents: Talent, "Talent";
    Language = "language", languages: Language, "language";
    Weapon = "weapon", weapons: Weapon, "weapon";
    Armor = "armor", armor: Armor, "armor";
    Gear = "gear", gear: Gear, "gear";
    Remedy = "remedy", remedies: Gear, "remedy";
    School = "school", schools: School, "School";
    Caster = "caster", casters: Caster, "caster type";
    Spell = "spell", spells: SpellEntry, "spell";
    Base = "base", bases: Base, "Spell Base";
    Boon = "boon", boons: Boon, "Boon";
    Snag = "snag", snags: Boon, "Snag";
    Condition = "condition", conditions: ConditionRule, "condition";
    Creature = "creature", creatures: Creature, "creature";
    Award = "award", awards: Award, "XP award";
}

/// The rules in force: the built-in packs with any of the user's laid over them. Cheap to clone.
///
/// ```
/// let house = novus::Pack::new("house.toml", "format = 1\n[moves.feint]\nab = 3");
/// let rules = novus::Rules::with_packs(&[house])?;
/// assert_eq!(rules.search("fient")[0].name(), "Feint");
/// # Ok::<(), novus::ReadError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Rules(Arc<Loaded>, Option<origin::Trace>);

#[derive(Debug)]
struct Loaded {
    book: Book,
    spells: Catalog<Spell>,
    layers: Layers,
    switched_off: SwitchedOff,
    idle_effects: Vec<ReadError>,
    glossary: OnceLock<Glossary>,
}

impl Rules {
    /// Whether the two are clones of one another. Rules that were loaded apart are not, even from the same packs.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The `core` and `stand-ins` packs alone.
    ///
    /// # Errors
    /// None in a build whose tests pass.
    pub fn built_in() -> Result<Self, ReadError> {
        Self::with_packs(&[])
    }

    /// The built-in packs, then `packs` in order, merged field by field.
    ///
    /// # Errors
    /// The first fault found in a pack, with its file, line and cause.
    pub fn with_packs(packs: &[Pack]) -> Result<Self, ReadError> {
        Self::with_packs_but_not(packs, &[])
    }

    /// The same. Whoever asks for an entry of a pack that is switched off is told where it is.
    pub(crate) fn with_packs_but_not(packs: &[Pack], switched_off: &[Pack]) -> Result<Self, ReadError> {
        Self::load(Layers::merge(packs)?, SwitchedOff::read(switched_off))
    }

    /// These rules with one value changed.
    pub(crate) fn supposing(&self, path: &str, value: &serde_json::Value) -> Result<Self, ReadError> {
        let supposition = Pack::new("supposition", "").edited(self, |draft| draft.set(path, to_toml(value)))?;
        Self::load(self.0.layers.clone().with(&supposition)?, SwitchedOff::read(&[]))
    }

    fn load(layers: Layers, switched_off: SwitchedOff) -> Result<Self, ReadError> {
        let mut book: Book = layers.tree.read().map_err(|misread| layers.misread(misread))?;
        book.name_catalogs(&layers, &switched_off);
        validate::check(&book, &layers)?;
        book.mark_effects(&layers);
        let idle_effects = book.idle_effects(&layers);
        let mut spells = book.spells.emptied();
        for entry in book.spells.iter() {
            let base = entry.base.as_ref().map(|base| book.bases.find(base)).transpose();
            let spell = base.and_then(|base| entry.settle(&book.magic, base));
            let spell = spell.map_err(|cause| layers.fault(&format!("spells.{}", entry.id), &cause))?;
            spells.entries.insert(entry.id.clone(), spell);
        }
        Ok(Self(Arc::new(Loaded { book, spells, layers, switched_off, idle_effects, glossary: OnceLock::new() }), None))
    }

    /// What is amiss in the user's packs, though they can be used.
    pub(crate) fn warnings(&self) -> Vec<ReadError> {
        self.0.layers.warnings().chain(self.idle_effects().iter().cloned()).collect()
    }

    /// The effects that stand where they can do nothing. A pack that holds one still loads, as it always has.
    pub(crate) fn idle_effects(&self) -> &[ReadError] {
        &self.0.idle_effects
    }

    /// The first of those that other rules do not have too.
    pub(crate) fn idle_effect_not_in(&self, other: &Self) -> Option<&ReadError> {
        self.idle_effects().iter().find(|own| other.idle_effects().iter().all(|known| known.cause() != own.cause()))
    }

    pub(crate) fn book(&self) -> &Book {
        &self.0.book
    }

    /// Whether an entry is the same under other rules.
    pub(crate) fn entry_is_as_in(&self, other: &Self, kind: Kind, id: &str) -> bool {
        self.book().as_json(kind, id) == other.book().as_json(kind, id)
    }

    pub(crate) fn has(&self, kind: Kind, id: &str) -> bool {
        self.0.layers.tree.get(kind.key()).is_some_and(|entries| entries.get(id).is_some())
    }

    /// The entry that a name leads to, among all that could be meant where this kind is. A deleted one is not counted.
    pub(crate) fn owner_of(&self, kind: Kind, name: &Id) -> Option<(Kind, &Id)> {
        self.0.layers.owners.owner(kind, name).filter(|(kind, id)| self.has(*kind, id))
    }

    /// The title of a pack that is switched off, and has an entry with this id.
    pub(crate) fn off_pack_with(&self, kind: Kind, id: &Id) -> Option<&str> {
        self.0.switched_off.holder_of(kind, id)
    }

    /// The id of the creature that an encounter names so, at whatever level.
    pub(crate) fn creature_called(&self, who: &str) -> Option<Id> {
        self.book().creatures.named(who.split('@').next()?).map(|creature| creature.id.clone())
    }

    /// The id of the entry that a pack writes under a key.
    pub(crate) fn id_in_pack(&self, kind: Kind, key: &Id, entry: &Node) -> Id {
        self.0.layers.id_of(kind, key, entry)
    }

    /// Whether an entry came with the program, whatever has been made of it since.
    pub(crate) fn is_built_in(kind: Kind, id: &str) -> bool {
        Layers::built_in().is_ok_and(|layers| layers.tree.get(kind.key()).is_some_and(|it| it.get(id).is_some()))
    }

    /// The packs' spells that are built on a Base.
    pub(crate) fn listed_spells<'a>(&'a self, base: &'a Base) -> impl Iterator<Item = &'a Spell> {
        self.spells().iter().filter(|spell| spell.base.as_ref() == Some(&base.id))
    }

    pub(crate) fn spells(&self) -> &Catalog<Spell> {
        &self.0.spells
    }
}

impl Book {
    /// A section of figures, as [`Self::as_json`] gives an entry.
    pub fn section_as_json(&self, section: &str) -> serde_json::Value {
        use serde_json::json;
        match section {
            "rolls" => json!(self.rolls),
            "character" => json!(self.character),
            "combat" => json!(self.combat),
            "map" => json!(self.map),
            "magic" => json!(self.magic),
            "treasure" => json!(self.treasure),
            "encounters" => json!(self.encounters),
            _ => serde_json::Value::Null,
        }
    }

    /// General gear or a remedy, with the table that holds it.
    pub fn find_gear(&self, typed: &str) -> Result<(Kind, &Gear), String> {
        self.find_gear_or_advise(typed, "")
    }

    /// The same. A refusal suggests the nearest name, or ends with `advice` if none is near.
    pub fn find_gear_or_advise(&self, typed: &str, advice: &str) -> Result<(Kind, &Gear), String> {
        match self.gear.named_beside(&self.remedies, typed) {
            (Some(gear), _) => Ok((Kind::Gear, gear)),
            (_, Some(remedy)) => Ok((Kind::Remedy, remedy)),
            (None, None) => {
                if let Some(absence) = self.gear.absence_of(typed).or(self.remedies.absence_of(typed)) {
                    return Err(absence.to_owned());
                }
                let nearest = crate::text::did_you_mean(typed, self.gear.ids().chain(self.remedies.ids()));
                let hint = if nearest.is_empty() { advice } else { &nearest };
                Err(format!("there is no gear `{typed}`{hint}"))
            }
        }
    }

    /// The weapon that a Style is learned for. The text names bows by their type alone: "Archery: Long".
    pub fn find_style_weapon(&self, typed: &str) -> Result<&Weapon, String> {
        let age = |weapon: &&Weapon| self.weapons.entries.get_index_of(&weapon.id);
        let readings = [self.weapons.named(typed), self.weapons.named(&format!("{typed} bow"))];
        match readings.into_iter().flatten().min_by_key(age) {
            Some(oldest) => Ok(oldest),
            None => self.weapons.find(typed),
        }
    }

    /// The base price of a Move, or of the Kata for a weapon.
    pub fn base_price(&self, id: &Id) -> Option<i32> {
        let price = match id.split() {
            (KATA, Some(weapon)) => self.character.kata_prices.get(&self.weapons.get(weapon)?.size)?,
            _ => &self.moves.get(id)?.cost,
        };
        Some((*price).into())
    }

    /// What a Style takes off the price of a Move.
    pub fn discount(&self, style: &Style, id: &str) -> i32 {
        if let Some((id, &price)) = style.prices.get_key_value(id).filter(|_| style.moves.has(id)) {
            return self.base_price(id).unwrap_or_default() - i32::from(price);
        }
        match (style.moves.has(id), style.has_prerequisite()) {
            (false, _) => 0,
            (true, false) => self.character.style_discount.into(),
            (true, true) => self.character.prerequisite_discount.into(),
        }
    }
}
