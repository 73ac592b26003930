//! The entries that make a character: stats, races, Backgrounds, classes, skills, Talents and languages.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Amount, ArmorWeight, Effect, Power, Size, Usage, catalog::entry};
use crate::text::{Id, keywords};

keywords! {
    pub(crate) enum Stat {
        Chr = "chr" | "charisma" | "cha",
        Con = "con" | "constitution",
        Dex = "dex" | "dexterity",
        Int = "int" | "intelligence",
        Spd = "spd" | "speed",
        Str = "str" | "strength",
        Will = "will" | "willpower",
        Wis = "wis" | "wisdom",
    }
}

impl Stat {
    /// Those whose Values are a part of hits.
    pub const IN_HITS: [Self; 2] = [Self::Str, Self::Con];
    /// Those whose bonuses are a part of DEF.
    pub const IN_DEF: [Self; 1] = [Self::Spd];
    /// Those whose bonuses are a part of initiative.
    pub const IN_INITIATIVE: [Self; 2] = [Self::Spd, Self::Wis];

    /// The printed abbreviation.
    pub fn short(self) -> &'static str {
        ["Chr", "Con", "Dex", "Int", "Spd", "Str", "Will", "Wis"][self as usize]
    }
}

entry! {
    pub(crate) struct StatEntry {}
}

entry! {
    pub(crate) struct Race {
        #[serde(default)]
        pub stats: IndexMap<Stat, i32>,
        pub size: Size,
        /// Base Movement, in feet per AP.
        pub movement: u16,
        /// The Racial Max Base of Hit Points.
        pub max_hits: i32,
        #[serde(default)]
        pub talents: Grants,
        /// Spoken languages beyond the usual number.
        #[serde(default)]
        pub extra_spoken: u16,
        /// The tongue that a starter file suggests.
        pub language: Option<Id>,
    }
}

/// Ids switched on or off by key, so that a later pack can add or remove one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct Grants(IndexMap<Id, bool>);

impl Grants {
    pub fn iter(&self) -> impl Iterator<Item = &Id> {
        self.0.iter().filter(|(_, on)| **on).map(|(id, _)| id)
    }

    pub fn has(&self, id: &str) -> bool {
        self.0.get(id) == Some(&true)
    }
}

entry! {
    pub(crate) struct Background {
        #[serde(default)]
        pub ranks: IndexMap<Id, u16>,
        /// Ranks that the player shares among Combat Skills.
        #[serde(default)]
        pub combat_ranks: u16,
    }
}

entry! {
    pub(crate) struct Class {
        #[serde(default)]
        pub prime_stats: Vec<Stat>,
        /// A specialised skill named here is Favored in every specialisation; Spellcasting, in the class's Schools.
        #[serde(default)]
        pub favored: Grants,
        #[serde(default)]
        pub all_combat_favored: bool,
        #[serde(default)]
        pub combat_picks: u16,
        #[serde(default)]
        pub free_picks: u16,
        #[serde(default)]
        pub talents: Grants,
        /// CP of Moves that the class gives in one Style.
        #[serde(default)]
        pub move_points: u16,
        pub style: Option<Id>,
        /// Weapon Katas for Tiny weapons.
        #[serde(default)]
        pub katas: u16,
        /// Armor and gear.
        #[serde(default)]
        pub kit: Vec<Id>,
        /// The weapons that a starter file suggests.
        #[serde(default)]
        pub weapons: Vec<Id>,
    }
}

entry! {
    pub(crate) struct Skill {
        pub stat: Stat,
        /// What a specialisation is, for a skill that needs one: "subject", "craft".
        pub specialised_by: Option<String>,
        /// The known specialisations, each with its stat.
        #[serde(default)]
        pub specialisations: IndexMap<Id, Stat>,
        /// What it fights with, if it is a Combat Skill.
        pub combat: Option<Usage>,
    }
}

keywords! {
    /// What is chosen when a Style is learned.
    pub(crate) enum StyleChoice {
        Weapon = "weapon",
        Pair = "pair",
    }
}

entry! {
    pub(crate) struct Style {
        pub combat: Usage,
        pub choose: Option<StyleChoice>,
        /// The weapons to choose among; left out, any that suits.
        #[serde(default)]
        pub weapons: Vec<Id>,
        /// The legal pairs, larger weapon first.
        #[serde(default)]
        pub pairs: Vec<[Size; 2]>,
        /// The skill that caps its ranks. For a Style with a choice, that is the chosen weapon's group.
        pub prerequisite: Option<Id>,
        /// For a Style with no prerequisite.
        pub stat: Option<Stat>,
        #[serde(default)]
        pub needs_shield: bool,
        /// Katas that it does not list may be bought at the full price.
        #[serde(default)]
        pub any_kata: bool,
        /// Moves bought under it work with no other skill.
        #[serde(default)]
        pub keeps_moves: bool,
        pub moves: Grants,
        /// Prices that are not the Move's cost less the Style's discount.
        #[serde(default)]
        pub prices: IndexMap<Id, u16>,
    }
}

impl Style {
    pub fn has_prerequisite(&self) -> bool {
        self.prerequisite.is_some() || self.choose.is_some()
    }
}

keywords! {
    /// A number that a Talent adds.
    pub(crate) enum Benefit {
        Hits = "hits",
        Def = "def",
        /// DEF for each step of ranks in the best melee skill, in light armor.
        AgileDef = "agile-def",
        ShieldDef = "shield-def",
        Initiative = "initiative",
        Movement = "movement",
        FavoredCombat = "favored-combat",
        /// To the one Favored Combat Skill that the player picks.
        ChosenCombat = "chosen-combat",
        MoveDiscount = "move-discount",
        FavoredPicks = "favored-picks",
        Schools = "schools",
        Spoken = "spoken",
        Written = "written",
        /// These four go to whatever the Talent was bought for.
        Save = "save",
        Skill = "skill",
        WeaponAttack = "weapon-attack",
        WeaponDamage = "weapon-damage",
        /// Silver pieces at the start.
        Money = "money",
    }
}

keywords! {
    /// A rule that a Talent switches on.
    pub(crate) enum Knack {
        EitherHand = "either-hand",
        WholeBonus = "whole-bonus",
        ShieldTraining = "shield-training",
    }
}

keywords! {
    /// What a Talent is bought for.
    pub(crate) enum TalentChoice {
        Weapon = "weapon",
        Skill = "skill",
        Stat = "stat",
    }
}

/// A blow to knock someone out, such as Waylaying.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Waylay {
    pub multiply_base: u16,
    /// A weapon of this size or more is heavy enough without being blunt.
    pub heavy: Size,
    pub tn: Amount,
    pub out_for: super::Lasts,
    /// Its TN is marked as a guess.
    #[serde(default, skip_serializing_if = "crate::text::is_default")]
    pub stand_in: bool,
}

impl Waylay {
    pub fn effect(&self) -> Effect {
        Effect {
            save: Some(super::Save { stat: Stat::Con, tn: self.tn }),
            does: vec![super::Outcome::Condition(super::Condition::Unconscious)],
            lasts: Some(self.out_for),
            stand_in: self.stand_in,
            ..Effect::default()
        }
    }
}

entry! {
    pub(crate) struct Talent {
        /// Left out, it comes only from a race or class.
        pub cost: Option<u16>,
        #[serde(default)]
        pub trainable: bool,
        #[serde(default)]
        pub repeatable: bool,
        pub choose: Option<TalentChoice>,
        /// Any one of these must be held, for the same choice if it has one.
        #[serde(default)]
        pub needs: Vec<Id>,
        /// Lesser Talents that it replaces. The dearest one held comes off its price.
        #[serde(default)]
        pub includes: Vec<Id>,
        #[serde(default)]
        pub gives: IndexMap<Benefit, i32>,
        #[serde(default)]
        pub skills: IndexMap<Id, i32>,
        #[serde(default)]
        pub allows: Vec<Knack>,
        pub ranks_per_move: Option<i32>,
        pub trains: Option<ArmorWeight>,
        pub caster: Option<Id>,
        pub waylay: Option<Waylay>,
        pub power: Option<Power>,
    }
}

entry! {
    pub(crate) struct Language {
        #[serde(default)]
        pub trade: bool,
        /// Only with the GM's leave.
        #[serde(default)]
        pub restricted: bool,
    }
}

entry! {
    pub(crate) struct Award {
        pub xp: i32,
    }
}
