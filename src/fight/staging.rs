//! What an encounter file holds besides its fighters, which makes it a scene: words, a picture, traps and treasure.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cover, Trap};
use crate::{
    character::{Goods, Item, Lot},
    rules::{Amount, Coin, Condition, Effect, Lasts, Outcome, Qualities, Quality, Rules, Save, Stat},
    text::is_default,
};

#[derive(Debug, Clone, Default)]
pub(crate) struct Staging {
    /// What the players know the scene as. Its name may give too much away.
    pub place: String,
    pub read_aloud: String,
    pub notes: String,
    /// A file's name.
    pub picture: Option<String>,
    pub traps: Vec<TrapEntry>,
    pub treasure: Goods,
    /// The level for which more treasure is rolled.
    pub treasure_level: Option<u16>,
}

impl Staging {
    /// Without what is the GM's alone.
    pub fn for_players(self) -> Self {
        let Self { place, read_aloud, picture, .. } = self;
        Self { place, read_aloud, picture, ..Self::default() }
    }

    pub fn has_treasure(&self) -> bool {
        !self.treasure.is_empty() || self.treasure_level.is_some()
    }
}

/// A trap. It attacks, or calls for a Save, or both.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Trap")]
pub(crate) struct TrapEntry {
    pub name: String,
    /// Its AB.
    pub attack: Option<i16>,
    /// The Base Damage of its attack.
    pub damage: Option<u16>,
    /// The stat of the Save that avoids its `hits` and its `condition`.
    pub save: Option<Stat>,
    pub tn: Option<u16>,
    /// The hits that it takes, past any armor.
    pub hits: Option<Amount>,
    pub condition: Option<Condition>,
    /// How long the condition lasts.
    pub lasts: Option<Lasts>,
    /// Its victim does not see it coming.
    #[serde(skip_serializing_if = "is_default")]
    pub unaware: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Treasure")]
pub(crate) struct TreasureEntry {
    #[serde(skip_serializing_if = "is_default")]
    pub coins: IndexMap<Coin, u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub items: Vec<Item>,
    /// More is rolled on the treasure table, as for a foe of this level.
    pub level: Option<u16>,
}

impl Cover {
    pub fn condition(self) -> Condition {
        match self {
            Self::Half => Condition::HalfCover,
            Self::Full => Condition::FullCover,
        }
    }
}

impl TrapEntry {
    /// What it does, or what is missing from it.
    pub fn trap(&self) -> Result<Trap, &'static str> {
        let attack = match (self.attack, self.damage) {
            (Some(ab), Some(damage)) => Some((ab.into(), damage.into())),
            (None, None) => None,
            _ => return Err("a trap that attacks needs both its AB and its damage"),
        };
        let save = match (self.save, self.tn) {
            (Some(stat), Some(tn)) => Some(Save { stat, tn: Amount::flat(tn.into()) }),
            (None, None) => None,
            _ => return Err("a trap's Save needs both its stat and its TN"),
        };
        let is_venomous = self.condition == Some(Condition::Poisoned);
        let kind = if is_venomous { Qualities::of(Quality::Venom) } else { Qualities::default() };
        let harm = self.hits.map(|hits| Outcome::Harm { hits, kind, ignores_armor: true });
        let does: Vec<Outcome> = harm.into_iter().chain(self.condition.map(Outcome::Condition)).collect();
        if does.is_empty() && (attack.is_none() || save.is_some()) {
            return Err("say what the trap does: an attack, some hits or a condition");
        }
        let effect = (!does.is_empty()).then(|| Effect { save, does, lasts: self.lasts, ..Effect::default() });
        Ok(Trap { attack, effects: effect.into_iter().collect(), unaware: self.unaware })
    }

    /// What it does, in a few words.
    pub fn summary(&self) -> String {
        let mut parts = Vec::new();
        parts.extend(self.attack.zip(self.damage).map(|(ab, damage)| format!("AB {ab:+}, damage {damage}")));
        parts.extend(self.save.zip(self.tn).map(|(stat, tn)| format!("{} Save at TN {tn}", stat.short())));
        parts.extend(self.hits.map(|hits| format!("{hits} hits")));
        parts.extend(self.condition.map(|condition| match self.lasts {
            Some(lasts) => format!("{} for {lasts}", condition.words()),
            None => condition.words(),
        }));
        parts.extend(self.unaware.then(|| "comes unseen".into()));
        parts.join("; ")
    }
}

impl TreasureEntry {
    pub fn goods(&self, rules: &Rules) -> Result<Goods, String> {
        let coins = self.coins.iter().map(|(&coin, &count)| Ok(Lot::of_coins(coin, count)));
        coins.chain(self.items.iter().map(|item| Lot::of_item(rules, item))).collect()
    }
}
