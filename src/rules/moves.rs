//! Combat Moves.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Amount, Effect, Need, Usage, catalog::entry};
use crate::text::{Id, from_text, keywords};

/// The id under which a Kata is bought, before its weapon: `weapon-kata:sai`.
pub(crate) const KATA: &str = "weapon-kata";

keywords! {
    #[derive(Default)]
    pub(crate) enum Purpose {
        #[default]
        Attack = "attack",
        Block = "block",
        Dodge = "dodge",
        Resist = "resist",
        Escape = "escape",
    }
}

impl Purpose {
    /// Whether a declared action can be cancelled into it.
    pub fn is_defence(self) -> bool {
        matches!(self, Self::Block | Self::Dodge | Self::Resist)
    }
}

/// A Move's AP: a number, or so many more than the weapon's basic attack (BMA).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ap {
    Fixed(i32),
    Basic(i32),
}

impl Ap {
    #[inline]
    pub fn given(self, basic: i32) -> i32 {
        match self {
            Self::Fixed(ap) => ap,
            Self::Basic(more) => (basic + more).max(1),
        }
    }
}

impl FromStr for Ap {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let text = typed.to_lowercase().replace(' ', "").replace(['−', '–'], "-");
        let ap = match text.strip_prefix("bma") {
            Some("") => Some(Self::Basic(0)),
            Some(more) => more.parse().ok().filter(|more| (-10..=100).contains(more)).map(Self::Basic),
            None => text.parse().ok().filter(|ap| (1..=100).contains(ap)).map(Self::Fixed),
        };
        ap.ok_or_else(|| format!("a Move takes 1 to 100 AP, or `BMA` with or without a modifier, not `{typed}`"))
    }
}

impl fmt::Display for Ap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(ap) => ap.fmt(f),
            Self::Basic(0) => f.write_str("BMA"),
            Self::Basic(more) => write!(f, "BMA{more:+}"),
        }
    }
}

from_text!(Ap: [4, "BMA", "BMA+1"]);

keywords! {
    /// Which kinds of damage a Move does.
    #[derive(Default)]
    pub(crate) enum Deals {
        #[default]
        Both = "both",
        BaseOnly = "base-only",
        ScaledOnly = "scaled-only",
        Nothing = "none",
    }
}

keywords! {
    /// How much of the target's AR counts.
    #[derive(Default)]
    pub(crate) enum ArmorCounts {
        #[default]
        Whole = "whole",
        Half = "half",
        Ignored = "ignored",
    }
}

/// A run at the target that is part of the attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Charge {
    /// The least distance, in feet.
    pub needs: u16,
    /// How many of the Move's AP may be running.
    pub ap: u16,
    #[serde(default)]
    pub leap: u16,
}

/// Movement that shares the Move's AP.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct OnTheMove {
    pub ap: u16,
    pub ab_per_ap: i32,
}

/// A skill roll whose margin becomes DEF and distance.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tumble {
    pub skill: Id,
    pub tn: i32,
    pub per: i32,
    pub feet: u16,
}

/// Several missiles loosed at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Volley {
    pub missiles: i32,
    pub load_ap: i32,
    /// Targets may be `spread` feet apart for every `per` feet of range.
    pub spread: u16,
    pub per: i32,
}

entry! {
    pub(crate) struct Move {
        /// The base price in CP. A Basic Move costs 0.
        pub cost: u16,
        pub with: Vec<Usage>,
        #[serde(default)]
        pub purpose: Purpose,
        #[serde(default)]
        pub ab: i32,
        #[serde(default)]
        pub def: i32,
        pub ap: Ap,
        /// Feet added to the range increment.
        #[serde(default)]
        pub range: u16,
        #[serde(default)]
        pub needs: Vec<Need>,
        /// Replaces the weapon's Damage Rating.
        pub dr: Option<i32>,
        #[serde(default)]
        pub deals: Deals,
        #[serde(default)]
        pub extra_base: i32,
        #[serde(default)]
        pub extra_scaled: i32,
        #[serde(default)]
        pub extra_boons: u16,
        #[serde(default)]
        pub armor: ArmorCounts,
        #[serde(default)]
        pub kick: bool,
        /// Made with the shield, whose DEF is forfeit for the round.
        #[serde(default)]
        pub with_shield: bool,
        /// Its AB only cancels range penalties.
        #[serde(default)]
        pub steadies: bool,
        /// Its AP include loading or drawing.
        #[serde(default)]
        pub loads: bool,
        /// A Block that also stops missiles.
        #[serde(default)]
        pub stops_missiles: bool,
        /// A Block or escape that, when it works, is followed by an attack with this Move's figures.
        #[serde(default)]
        pub counters: bool,
        /// Added to the Save of a Resist or an escape.
        #[serde(default)]
        pub save_bonus: i32,
        /// Of the Str Save that breaks its choke.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub escape_tn: Option<Amount>,
        pub charge: Option<Charge>,
        pub on_the_move: Option<OnTheMove>,
        pub tumble: Option<Tumble>,
        pub volley: Option<Volley>,
        #[serde(default)]
        pub effects: Vec<Effect>,
    }
}

impl Move {
    pub fn is_basic(&self) -> bool {
        self.cost == 0
    }

    /// Whether it ever makes an attack roll.
    pub fn strikes(&self) -> bool {
        self.purpose == Purpose::Attack || self.counters
    }
}

impl Tumble {
    /// The points of DEF, and the steps, that a roll gives which beats the TN by so much.
    pub fn steps(&self, margin: i32) -> i32 {
        (margin.max(0) / self.per).min(1_000)
    }
}
