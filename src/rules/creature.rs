//! Creatures, as their stat blocks print them.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{Condition, Deals, Effect, Power, Qualities, Rules, Stat, Time, catalog::entry};
use crate::text::{Id, keywords};

/// The shape that a breath fills.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Area {
    pub length: u16,
    /// At its far end.
    pub width: u16,
    #[serde(default)]
    pub cone: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CreatureAttack {
    pub name: SmolStr,
    pub ab: i32,
    /// Base Damage.
    pub damage: i32,
    /// Gives its AP, kind of damage, range and loading. Left out, the attack is a natural one.
    pub weapon: Option<Id>,
    pub kind: Option<Qualities>,
    #[serde(default)]
    pub deals: Deals,
    pub range_increment: Option<i32>,
    pub area: Option<Area>,
    pub per_day: Option<u16>,
    pub recharge: Option<Time>,
    /// The attack whose daily uses and recharge it draws on.
    pub shares: Option<Id>,
    #[serde(default)]
    pub moves: Vec<Id>,
    #[serde(default)]
    pub effects: Vec<Effect>,
}

keywords! {
    pub(crate) enum Takes {
        Nothing = "none",
        Half = "half",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Resistance {
    pub takes: Takes,
    pub from: Qualities,
    #[serde(default)]
    pub unless: Qualities,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Regeneration {
    /// The time for one hit.
    pub every: Time,
    /// The time for one hit at 0 hits or fewer, where that differs.
    pub when_down: Option<Time>,
    #[serde(default)]
    pub except: Qualities,
}

keywords! {
    /// How a creature fights when tactics play it.
    #[derive(Default)]
    pub(crate) enum Temper {
        Mindless = "mindless",
        Beast = "beast",
        Brute = "brute",
        #[default]
        Cunning = "cunning",
    }
}

impl Creature {
    pub fn spell_points(&self, rules: &Rules) -> i32 {
        let once_each = || self.spells.iter().filter_map(|id| rules.spells().get(id)).map(|spell| spell.sp).sum();
        self.spell_points.map_or_else(once_each, i32::from)
    }

    /// The one that it is given, or else the one that its Int suggests.
    pub fn temper(&self) -> Temper {
        self.temper.unwrap_or(match self.stats.get(&Stat::Int) {
            Some(..=3) => Temper::Mindless,
            Some(..=5) => Temper::Beast,
            Some(..=8) => Temper::Brute,
            _ => Temper::Cunning,
        })
    }
}

entry! {
    pub(crate) struct Creature {
        pub level: i32,
        pub hits: i32,
        pub movement: u16,
        pub flight: Option<u16>,
        pub def: i32,
        #[serde(default)]
        pub ar: i32,
        /// The armor it wears, for Called Shots. Left out, its AR is its hide and covers it all over.
        #[serde(default)]
        pub wears: Vec<Id>,
        pub stats: IndexMap<Stat, i32>,
        /// Printed bonuses that break the formula.
        #[serde(default)]
        pub bonuses: IndexMap<Stat, i32>,
        /// Total bonuses.
        #[serde(default)]
        pub skills: IndexMap<Id, i32>,
        pub attacks: IndexMap<Id, CreatureAttack>,
        #[serde(default)]
        pub size: String,
        #[serde(default)]
        pub encountered: String,
        /// Undead, a Demon or a Devil: Holy damage harms it.
        #[serde(default)]
        pub unholy: bool,
        /// It never loses heart.
        #[serde(default)]
        pub undead: bool,
        /// Left out, it goes by Int: mindless up to 3, a beast up to 5, a brute up to 8, and otherwise cunning.
        pub temper: Option<Temper>,
        #[serde(default)]
        pub resists: Vec<Resistance>,
        #[serde(default)]
        pub immune: Vec<Condition>,
        pub regenerates: Option<Regeneration>,
        #[serde(default)]
        pub powers: IndexMap<Id, Power>,
        /// It casts them with the bonus that `skills` gives for Spellcasting, or else with its ranks and Magic Stat.
        #[serde(default)]
        pub spells: Vec<Id>,
        /// Left out, enough to cast each of its spells once.
        pub spell_points: Option<u16>,
        /// For the GM to judge.
        #[serde(default)]
        pub notes: Vec<String>,
    }
}
