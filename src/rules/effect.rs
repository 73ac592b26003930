//! The vocabulary from which Moves, spells, Boons, Snags, items and creatures' powers are composed.

use enumset::{EnumSet, EnumSetType};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Amount, Condition, Lasts, Range, Stat, Time, catalog::entry};
use crate::text::{Id, is_default, keywords};

keywords! {
    /// What a modifier applies to.
    pub(crate) enum Aspect {
        /// Attacks, spells and skill rolls, but not Saves.
        Actions = "actions" | "all",
        Attack = "attack" | "ab",
        /// The round's primary attack only.
        FirstAttack = "first-attack",
        Casting = "casting",
        Skills = "skills",
        /// The skill whose roll earned the modifier.
        SameSkill = "same-skill",
        Saves = "saves",
        Def = "def",
        Armor = "armor" | "ar",
        Damage = "damage",
        Initiative = "initiative",
    }
}

keywords! {
    /// What a blow is made of, as resistances see it.
    #[derive(EnumSetType)]
    #[enumset(no_super_impls, no_ops)]
    pub(crate) enum Quality {
        Bashing = "bashing",
        Piercing = "piercing",
        Slashing = "slashing",
        Fire = "fire",
        Cold = "cold",
        Electricity = "electricity",
        Acid = "acid",
        Holy = "holy",
        Venom = "venom",
        Magic = "magic",
        Silver = "silver",
    }
}

/// A set of [`Quality`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "Vec<Quality>", into = "Vec<Quality>")]
pub(crate) struct Qualities(EnumSet<Quality>);

impl Qualities {
    pub fn of(quality: Quality) -> Self {
        Self(EnumSet::only(quality))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0.union(other.0))
    }

    pub fn with(self, quality: Quality) -> Self {
        self.and(Self::of(quality))
    }

    #[inline]
    pub fn has(self, quality: Quality) -> bool {
        self.0.contains(quality)
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !self.0.is_disjoint(other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Quality> {
        self.0.iter()
    }
}

impl From<Vec<Quality>> for Qualities {
    fn from(list: Vec<Quality>) -> Self {
        list.into_iter().fold(Self::default(), Self::with)
    }
}

impl From<Qualities> for Vec<Quality> {
    fn from(set: Qualities) -> Self {
        set.iter().collect()
    }
}

keywords! {
    #[derive(Default)]
    pub(crate) enum Whom {
        #[default]
        Target = "target",
        Actor = "self",
        Allies = "allies",
        Foes = "foes",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Save {
    pub stat: Stat,
    pub tn: Amount,
}

/// Something that follows a hit, a casting or a use: perhaps a Save, then its outcomes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Effect {
    pub on: Whom,
    /// Only if the attack took hits off.
    pub if_hurt: bool,
    pub save: Option<Save>,
    #[schemars(with = "OneOrMore")]
    pub does: Vec<Outcome>,
    /// Left out, a spell's outcome lasts as long as the spell, and any other until it is lifted.
    pub lasts: Option<Lasts>,
    /// Its figures are marked as a guess. Every effect of the `stand-ins` pack is.
    #[serde(skip_serializing_if = "is_default")]
    pub stand_in: bool,
}

/// One outcome, or a list of them.
#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "only its schema is used")]
enum OneOrMore {
    One(Outcome),
    More(Vec<Outcome>),
}

impl Effect {
    #[inline]
    pub fn inflicts(&self, condition: Condition) -> bool {
        self.does.iter().any(|outcome| matches!(outcome, Outcome::Condition(it) if *it == condition))
    }

    /// Whether it pushes or floors: the kind of thing that Resist helps against.
    pub fn unbalances(&self) -> bool {
        self.inflicts(Condition::Prone) || self.does.iter().any(|outcome| matches!(outcome, Outcome::Push(_)))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Outcome {
    Condition(Condition),
    Cure(Condition),
    Modifier {
        to: Aspect,
        by: Amount,
    },
    /// A Choke Hold: the grip takes whatever the Save, and each failed Save tightens it.
    Choke {
        step: i32,
        limit: i32,
        /// Of the Str Save that breaks it. Left out, the Move's `escape_tn`, or else the TN of the effect's Save.
        #[serde(default)]
        escape_tn: Option<Amount>,
        out_for: Lasts,
    },
    Push(Amount),
    /// Moves both fighters this many feet.
    Shuffle(Amount),
    /// Sends the weapon this many feet.
    Disarm(Amount),
    Heal {
        hits: Amount,
        #[serde(default)]
        only: Option<Quality>,
    },
    Harm {
        hits: Amount,
        #[serde(default)]
        kind: Qualities,
        #[serde(default)]
        ignores_armor: bool,
    },
    Bleed(Amount),
    StopBleeding,
    Drain {
        stat: Stat,
        by: Amount,
    },
    /// Makes a weapon magical against the unholy, and adds Holy damage to so many damaging hits.
    Anoint {
        #[serde(default)]
        damage: Amount,
        #[serde(default)]
        blows: Option<u16>,
    },
    /// Makes so much of an item of gear.
    Make {
        item: Id,
        amount: Amount,
    },
    Slay,
    Reload,
    ExtraAttack(i32),
    AttackAlly,
    BreakWeapon,
    AddBase(Amount),
    AddDamage(Amount),
    MultiplyBase(u16),
    HalveArmor,
    HarderSave(Amount),
    /// One more increment of a spell's part for each point.
    Extend(Part),
    /// The spell lands on the wrong person.
    Misdirect,
    /// A number for the GM, worked out.
    Figure {
        label: String,
        amount: Amount,
    },
    /// For the GM to judge.
    Note(String),
}

keywords! {
    /// A part of a spell that options, Boons and Bases can change.
    pub(crate) enum Part {
        /// The spell's main number: its Base Damage, the hits it heals, or its bonus.
        Power = "power" | "damage",
        Range = "range",
        Duration = "duration",
        Radius = "radius",
        Targets = "targets" | "target",
    }
}

/// Something used with no attack roll: a gaze, a Frenzy, a dose of a remedy.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Power {
    #[serde(default)]
    pub name: smol_str::SmolStr,
    /// Left out, the usual AP for using an item.
    pub ap: Option<i32>,
    #[serde(default)]
    pub range: Range,
    pub per_day: Option<u16>,
    pub recharge: Option<Time>,
    pub effects: Vec<Effect>,
}

keywords! {
    /// A kind of roll, for choosing its Boons and Snags.
    pub(crate) enum RollKind {
        Combat = "combat",
        Magic = "magic",
        Skill = "skill",
    }
}

keywords! {
    /// What a Boon or Move needs of the weapon or the moment.
    pub(crate) enum Need {
        Slashing = "slashing" | "edged",
        Piercing = "piercing",
        /// Slashing or piercing.
        Sharp = "sharp",
        Bow = "bow",
        /// A bow, a sling or a thrown weapon.
        NoCrossbow = "no-crossbow",
        Shield = "shield",
        ShieldTraining = "shield-training",
        /// The foe makes an off-hand attack this round.
        OffHandFoe = "off-hand-foe",
        /// No Fighting Defensively.
        Commitment = "commitment",
        /// No movement this round.
        Stillness = "stillness",
        /// A spell whose result the GM tells, since it does nothing to a fighter.
        Told = "gm-told",
    }
}

entry! {
    /// A Boon or a Snag.
    pub(crate) struct Boon {
        pub rolls: Vec<RollKind>,
        pub cost: i32,
        /// More points may be spent on it, up to `most` if that is given.
        #[serde(default)]
        pub scales: bool,
        pub most: Option<i32>,
        #[serde(default)]
        pub needs: Vec<Need>,
        /// Only one Boon of a group can be in force.
        pub group: Option<Id>,
        /// It can be bought with the extra points of a head hit.
        #[serde(default)]
        pub head: bool,
        #[serde(default)]
        pub effects: Vec<Effect>,
    }
}

impl Boon {
    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.effects.iter().flat_map(|effect| &effect.does)
    }

    /// Whether it buys more of one part of a spell.
    pub fn extends(&self, part: Part) -> bool {
        self.outcomes().any(|outcome| matches!(outcome, Outcome::Extend(own) if *own == part))
    }
}
