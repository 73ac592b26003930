//! How a hero is just now: the `[current]` table of his file.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    magic::Focus,
    rules::{Amount, Aspect, Condition, Stat, Time},
    text::{Id, is_default},
};

pub(crate) const MOST_EFFECTS: usize = 200;
/// Nothing takes hits below this.
const FEWEST_HITS: i32 = -1_000_000;

/// What changes from game to game. Whatever is left out is at its full or starting value.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Current {
    pub hits: Option<i32>,
    pub spell_points: Option<u16>,
    pub fate_points: Option<u16>,
    pub focus: Focus,
    /// The hits that he loses each round.
    #[serde(skip_serializing_if = "is_default")]
    pub bleeding: u16,
    /// Of the hits lost, those from fire.
    #[serde(skip_serializing_if = "is_default")]
    pub burns: u16,
    /// Of the hits lost, those from venom.
    #[serde(skip_serializing_if = "is_default")]
    pub venom: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub stat_damage: BTreeMap<Stat, u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub wounds: Wounds,
    /// Conditions, and what spells and Boons have left on him.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(length(max = MOST_EFFECTS))]
    pub effects: Vec<LastingEffect>,
    /// Unbroken rest so far, toward the next hits.
    #[serde(skip_serializing_if = "is_default")]
    pub rested: Option<Time>,
    /// Unbroken rest so far, toward a point of stat damage.
    #[serde(skip_serializing_if = "is_default")]
    pub bedridden: Option<Time>,
    /// The hits that First Aid adds to his next rest.
    #[serde(skip_serializing_if = "is_default")]
    pub tended: u16,
    /// The part of the next SP that he has earned. The three times for one SP, multiplied in rounds, make a whole one.
    #[serde(skip_serializing_if = "is_default")]
    pub spell_point_part: u64,
    /// The spells that he has cast today, of those that can be cast only once a day.
    #[serde(skip_serializing_if = "is_default")]
    pub cast_today: Vec<Id>,
    /// How often he has used each ability that is limited by the day.
    #[serde(skip_serializing_if = "is_default")]
    pub used_today: BTreeMap<Id, u16>,
}

/// The Called Shots that one part of the body has taken.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Wound {
    #[serde(skip_serializing_if = "is_default")]
    pub blows: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub damage: i32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Wounds {
    #[serde(skip_serializing_if = "is_default")]
    pub head: Wound,
    #[serde(skip_serializing_if = "is_default")]
    pub arm: Wound,
    #[serde(skip_serializing_if = "is_default")]
    pub off_arm: Wound,
    #[serde(skip_serializing_if = "is_default")]
    pub leg: Wound,
}

/// It is a `condition`, a modifier `to` something, or an `anointed` weapon.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LastingEffect {
    #[serde(skip_serializing_if = "is_default")]
    pub condition: Option<Condition>,
    /// What a modifier is called.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub to: Option<Aspect>,
    #[serde(skip_serializing_if = "is_default")]
    pub by: i16,
    /// The damage that the weapon adds.
    #[serde(skip_serializing_if = "is_default")]
    pub anointed: Option<Amount>,
    /// The blows for which it is still anointed.
    #[serde(skip_serializing_if = "is_default")]
    pub blows: Option<u16>,
    /// The time until it ends. Left out, it lasts until it is cured.
    #[serde(skip_serializing_if = "is_default")]
    pub left: Option<Time>,
    /// Of two modifiers from one source, only one stands.
    #[serde(skip_serializing_if = "is_default")]
    pub source: Id,
    /// The pack that its figure is from.
    #[serde(skip_serializing_if = "is_default")]
    pub origin: String,
    #[serde(skip_serializing_if = "is_default")]
    pub magical: bool,
    /// The one skill that it is for.
    #[serde(skip_serializing_if = "is_default")]
    pub skill: Option<Id>,
    #[serde(skip_serializing_if = "is_default")]
    pub next_roll_only: bool,
}

/// What a hero has when nothing is the matter with him.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Unhurt {
    pub hits: i32,
    pub spell_points: i32,
    pub fate_points: u16,
}

/// A figure that cannot be negative, as a file keeps it.
pub(crate) fn small(figure: i32) -> u16 {
    figure.clamp(0, u16::MAX.into()) as u16
}

impl LastingEffect {
    pub(super) fn is_of_one_kind(&self) -> bool {
        let kinds = [self.condition.is_some(), self.to.is_some(), self.anointed.is_some()];
        kinds.into_iter().filter(|&is_given| is_given).count() == 1
    }

    /// Whether the two differ only in how much of them is left.
    pub fn is_same_as(&self, other: &Self) -> bool {
        *self == Self { left: other.left.and(self.left), blows: self.blows, ..other.clone() }
    }
}

impl Current {
    /// With nothing left that time would mend.
    pub fn after_a_long_rest(&self) -> Self {
        let lasts = |effect: &&LastingEffect| effect.left.is_none() && effect.condition != Some(Condition::Prone);
        let effects = self.effects.iter().filter(lasts).cloned().collect();
        Self { fate_points: self.fate_points, focus: self.focus, effects, ..Self::default() }
    }

    /// What stat damage takes off his full hits.
    pub fn withered(&self) -> i32 {
        Stat::IN_HITS.iter().filter_map(|stat| self.stat_damage.get(stat)).map(|&lost| i32::from(lost)).sum()
    }

    pub fn full_hits(&self, unhurt: Unhurt) -> i32 {
        (unhurt.hits - self.withered()).max(1)
    }

    /// The same, without any figure that is at its usual value or over its limit.
    pub fn within(self, unhurt: Unhurt) -> Self {
        Self {
            hits: self.hits.filter(|&hits| hits < self.full_hits(unhurt)).map(|hits| hits.max(FEWEST_HITS)),
            spell_points: self.spell_points.filter(|&points| i32::from(points) < unhurt.spell_points),
            fate_points: self.fate_points.filter(|&points| points != unhurt.fate_points),
            ..self
        }
    }

    /// Hits, SP and Fate Points.
    pub fn figures(&self, unhurt: Unhurt) -> [i32; 3] {
        let own = self.clone().within(unhurt);
        [
            own.hits.unwrap_or(own.full_hits(unhurt)),
            own.spell_points.map_or(unhurt.spell_points, i32::from),
            own.fate_points.unwrap_or(unhurt.fate_points).into(),
        ]
    }

    /// This, with the change from `before` to `after` made to it. What has happened to him elsewhere is kept.
    pub fn changed(&self, before: &Self, after: &Self, unhurt: Unhurt) -> Self {
        let (own, old, new) = (self.figures(unhurt), before.figures(unhurt), after.figures(unhurt));
        let [hits, spell_points, fate_points] = std::array::from_fn(|index| own[index] + new[index] - old[index]);
        let moved = |own: u16, old: u16, new: u16| small(i32::from(own) + i32::from(new) - i32::from(old));
        let damage_to = |stat: Stat| {
            let [own, old, new] = [self, before, after].map(|it| it.stat_damage.get(&stat).copied().unwrap_or(0));
            Some((stat, moved(own, old, new))).filter(|&(_, lost)| lost > 0)
        };
        let changed = Self {
            hits: Some(hits),
            spell_points: Some(small(spell_points)),
            fate_points: Some(small(fate_points)),
            focus: latest(&self.focus, &before.focus, &after.focus),
            bleeding: moved(self.bleeding, before.bleeding, after.bleeding),
            burns: moved(self.burns, before.burns, after.burns),
            venom: moved(self.venom, before.venom, after.venom),
            stat_damage: Stat::ALL.iter().copied().filter_map(damage_to).collect(),
            wounds: latest(&self.wounds, &before.wounds, &after.wounds),
            effects: changed_effects(&self.effects, &before.effects, &after.effects),
            rested: latest(&self.rested, &before.rested, &after.rested),
            bedridden: latest(&self.bedridden, &before.bedridden, &after.bedridden),
            tended: latest(&self.tended, &before.tended, &after.tended),
            spell_point_part: latest(&self.spell_point_part, &before.spell_point_part, &after.spell_point_part),
            cast_today: latest(&self.cast_today, &before.cast_today, &after.cast_today),
            used_today: latest(&self.used_today, &before.used_today, &after.used_today),
        };
        changed.within(unhurt)
    }
}

/// For what cannot be added up: the new value if there is one, and otherwise his own.
fn latest<T: Clone + PartialEq>(own: &T, old: &T, new: &T) -> T {
    if old == new { own.clone() } else { new.clone() }
}

fn changed_effects(own: &[LastingEffect], old: &[LastingEffect], new: &[LastingEffect]) -> Vec<LastingEffect> {
    if own == old {
        return new.to_vec();
    }
    let find = |among: &[LastingEffect], effect: &LastingEffect| among.iter().find(|it| it.is_same_as(effect)).cloned();
    let mut effects = Vec::new();
    for effect in own {
        match (find(old, effect), find(new, effect)) {
            (Some(_), None) => {}
            (Some(old), Some(new)) => effects.push(latest(effect, &old, &new)),
            (None, new) => effects.push(new.unwrap_or_else(|| effect.clone())),
        }
    }
    let is_gained = |effect: &&LastingEffect| find(old, effect).is_none() && find(own, effect).is_none();
    effects.extend(new.iter().filter(is_gained).cloned());
    effects.truncate(MOST_EFFECTS);
    effects
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNHURT: Unhurt = Unhurt { hits: 63, spell_points: 10, fate_points: 3 };

    fn with_hits(hits: i32) -> Current {
        Current { hits: Some(hits), ..Current::default() }
    }

    fn suffering(conditions: &[Condition]) -> Current {
        let effect = |&condition: &Condition| LastingEffect { condition: Some(condition), ..LastingEffect::default() };
        Current { effects: conditions.iter().map(effect).collect(), ..Current::default() }
    }

    #[test]
    fn a_wound_adds_to_one_that_was_taken_elsewhere() {
        assert_eq!(with_hits(43).changed(&with_hits(63), &with_hits(62), UNHURT), with_hits(42));
    }

    #[test]
    fn hits_over_the_maximum_count_as_the_maximum() {
        assert_eq!(with_hits(999).changed(&with_hits(70), &with_hits(62), UNHURT), with_hits(62));
    }

    #[test]
    fn a_cure_leaves_what_was_caught_elsewhere() {
        use Condition::{Blind, Diseased, Poisoned};
        let changed = suffering(&[Poisoned, Blind]).changed(&suffering(&[Poisoned]), &suffering(&[Diseased]), UNHURT);
        assert_eq!(changed, suffering(&[Blind, Diseased]));
    }
}
