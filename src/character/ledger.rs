//! The character file.

use std::str::FromStr;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::{
    current::{Current, MOST_EFFECTS},
    problem::Rule,
};
use crate::{
    magic::Recipe,
    rules::{Coin, Price, Stat},
    text::{
        Id, Located, Node, ReadError, is_default,
        name::{self, BadName},
        text_or_table,
    },
};

const LARGEST_FILE: usize = 1 << 20;
const MOST_LEVELS: usize = 100;
const MOST_WEAPONS: usize = 40;
/// Of purchases in all, and of items carried. A level 100 character makes a few hundred.
const MOST_ENTRIES: usize = 5_000;

/// An id or a printed name, as it was typed.
pub(super) type Typed = Located<String>;

/// A character, as its TOML text. Nothing is checked against the rules until a [`Sheet`](super::Sheet) is made.
///
/// ```
/// let rules = novus::Rules::built_in()?;
/// let character: novus::Character = "format = 1\nname = 'Wat'\nrace = 'Dwarf'\nstats = { con = 12 }".parse()?;
/// assert_eq!(character.sheet(&rules).hits().total(), 20 + 12 + 15);
/// # Ok::<(), novus::ReadError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Character {
    text: String,
    /// The name as it is shown.
    name: String,
    pub(super) ledger: Ledger,
}

impl Character {
    /// The name in the file, as one line of at most 100 characters.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Checks the character's name and the player's, unless it is the one that was there `before`.
    pub(crate) fn check_new_names(&self, before: Option<&Self>) -> Result<(), BadName> {
        let (new, old) = (&self.ledger, before.map(|character| &character.ledger));
        if old.is_none_or(|old| old.name != new.name) {
            name::check(&new.name)?;
        }
        if old.is_none_or(|old| old.player != new.player) {
            name::check(&new.player)?;
        }
        Ok(())
    }

    /// The highest level in the file; 1 if it has none yet.
    pub fn level(&self) -> usize {
        self.ledger.levels.len().max(1)
    }

    /// The file, comments and all.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn class(&self) -> Option<Id> {
        self.ledger.class.as_ref().map(|class| Id::new(&class.value))
    }

    pub(crate) fn schema(generator: schemars::SchemaGenerator) -> schemars::Schema {
        generator.into_root_schema_for::<Ledger>()
    }
}

impl FromStr for Character {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let ledger: Ledger = Node::parse(text, 0, LARGEST_FILE)?.read()?;
        if let Some(level) = ledger.levels.get(MOST_LEVELS) {
            return Err(ReadError::new(level.line, format!("a character has at most {MOST_LEVELS} levels")));
        }
        let entries = ledger.levels.iter().map(|level| {
            let moves: usize = level.moves.values().map(|moves| moves.len() + 1).sum();
            level.ranks.len() + level.talents.len() + level.spells.len() + level.bases.len() + moves
        });
        if entries.sum::<usize>() + ledger.choices.background_ranks.len() + ledger.codified.len() > MOST_ENTRIES {
            return Err(ReadError::new(None, format!("a character has at most {MOST_ENTRIES} purchases")));
        }
        if let Some(weapon) = ledger.equipment.weapons.get(MOST_WEAPONS) {
            return Err(ReadError::new(
                weapon.line,
                format!("a character carries at most {MOST_WEAPONS} weapons; give a `count` for like ones"),
            ));
        }
        if ledger.current.effects.len() > MOST_EFFECTS {
            return Err(ReadError::new(None, format!("a character has at most {MOST_EFFECTS} `effects`")));
        }
        if !ledger.current.effects.iter().all(|effect| effect.is_of_one_kind()) {
            return Err(ReadError::new(
                None,
                "each of the `effects` needs just one of `condition`, `to` and `anointed`",
            ));
        }
        Ok(Self { text: text.to_owned(), name: name::tidy(&ledger.name), ledger })
    }
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Ledger {
    pub name: String,
    #[serde(default)]
    pub player: String,
    #[serde(default)]
    pub notes: String,
    pub race: Option<Typed>,
    pub class: Option<Typed>,
    pub background: Option<Typed>,
    /// The primary School comes first.
    #[serde(default)]
    pub schools: Vec<Typed>,
    /// Left out, levels are the GM's to give.
    pub xp: Option<Located<u32>>,
    #[serde(default)]
    pub stats: Stats,
    #[serde(default)]
    pub choices: Choices,
    #[serde(default)]
    pub languages: Languages,
    #[serde(default)]
    pub equipment: Equipment,
    #[serde(default)]
    pub current: Current,
    #[serde(default)]
    pub codified: IndexMap<Id, Located<Recipe>>,
    #[serde(default, rename = "waiver")]
    pub waivers: Vec<Located<Waiver>>,
    #[serde(default, rename = "level")]
    #[schemars(length(max = MOST_LEVELS))]
    pub levels: Vec<Located<Level>>,
}

/// Raw Stats, before the race's modifiers.
// A struct, so that `str` and `strength` in one file is an error and not a silent choice.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Stats {
    #[serde(alias = "charisma", alias = "cha")]
    chr: Option<Located<i32>>,
    #[serde(alias = "constitution")]
    con: Option<Located<i32>>,
    #[serde(alias = "dexterity")]
    dex: Option<Located<i32>>,
    #[serde(alias = "intelligence")]
    int: Option<Located<i32>>,
    #[serde(alias = "speed")]
    spd: Option<Located<i32>>,
    #[serde(alias = "strength")]
    str: Option<Located<i32>>,
    #[serde(alias = "willpower")]
    will: Option<Located<i32>>,
    #[serde(alias = "wisdom")]
    wis: Option<Located<i32>>,
}

impl Stats {
    pub fn get(&self, stat: Stat) -> Option<&Located<i32>> {
        [&self.chr, &self.con, &self.dex, &self.int, &self.spd, &self.str, &self.will, &self.wis][stat as usize]
            .as_ref()
    }
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Choices {
    pub background_ranks: IndexMap<String, Located<u16>>,
    pub favored: Vec<Typed>,
    /// The skill that gets Combat Training's further bonus.
    pub combat_training: Option<Typed>,
    /// The Style of a class's free Moves and Katas.
    pub class_style: Option<Typed>,
    pub katas: Vec<Typed>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Languages {
    pub spoken: Vec<Typed>,
    pub written: Vec<Typed>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Equipment {
    #[schemars(length(max = MOST_WEAPONS))]
    pub weapons: Vec<Located<Item>>,
    pub armor: Vec<Located<Item>>,
    pub gear: Vec<Located<Item>>,
    pub coins: IndexMap<Coin, u32>,
    /// The starting money has been given, so taking the kit again gives none.
    pub starting_money_taken: bool,
}

/// Something carried: an id, or a table that says more.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", default, deny_unknown_fields)]
#[schemars(rename = "Item", transform = crate::text::or_text)]
pub(crate) struct Item {
    /// Left out, it is gear of the player's own, known only by its name.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub id: String,
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub count: Option<u16>,
    /// Magic: to a weapon's AB, armor's AR or a shield's DEF.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub bonus: i32,
    /// Magic: to a weapon's Base Damage.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub damage: i32,
    /// Magic: to DEF, even when prone.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub def: i32,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub magic: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub silver: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub halfling_sized: bool,
    /// What one of them sells for, such as a gem.
    #[serde(skip_serializing_if = "is_default")]
    pub worth: Option<Price>,
}

impl Serialize for Item {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_only_an_id = *self == Self { id: self.id.clone(), ..Self::default() };
        if is_only_an_id { serializer.serialize_str(&self.id) } else { Self::serialize(self, serializer) }
    }
}

text_or_table!(Item, id, "an item's id in quotes, or a table such as { id = \"dagger\", count = 2 }");

/// The GM's leave to break one rule.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Waiver {
    pub rule: Rule,
    /// The one skill, spell, Talent or language that it covers; left out, all.
    #[serde(rename = "for")]
    pub subject: Option<Id>,
    #[serde(default)]
    pub reason: String,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Level {
    /// Given by the GM, so it takes no XP.
    pub granted: bool,
    /// The Raw Stat that rises.
    pub stat: Option<Located<Stat>>,
    pub talents: Vec<Typed>,
    pub ranks: IndexMap<String, Located<u16>>,
    pub moves: IndexMap<String, Located<Vec<Typed>>>,
    pub bases: Vec<Typed>,
    pub spells: Vec<Typed>,
}
