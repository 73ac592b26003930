//! Weapons, armor and other things carried.

use super::{Power, Price, Qualities, catalog::entry};
use crate::text::{Id, keywords};

keywords! {
    pub(crate) enum Size {
        Tiny = "tiny",
        Small = "small",
        Medium = "medium",
        Large = "large",
        Huge = "huge",
    }
}

keywords! {
    /// The three ways to fight.
    pub(crate) enum Usage {
        Melee = "melee",
        Ranged = "ranged",
        Unarmed = "unarmed",
    }
}

keywords! {
    pub(crate) enum Launcher {
        Bow = "bow",
        Crossbow = "crossbow",
        Sling = "sling",
    }
}

entry! {
    pub(crate) struct Weapon {
        pub price: Price,
        #[serde(default)]
        pub weight: f64,
        pub size: Size,
        pub dr: i32,
        pub damage: Qualities,
        /// The Combat Skill that covers it.
        pub group: Id,
        pub launcher: Option<Launcher>,
        pub range_increment: Option<i32>,
        pub load_ap: Option<i32>,
        pub ammunition: Option<Id>,
        /// Its thrown range increment is this many times the thrower's Str Value.
        pub thrown: Option<i32>,
        #[serde(default)]
        pub two_handed: bool,
    }
}

keywords! {
    pub(crate) enum Slot {
        Torso = "torso",
        Helm = "helm",
        Bracers = "bracers",
        Greaves = "greaves",
        Shield = "shield",
    }
}

keywords! {
    pub(crate) enum ArmorWeight {
        Light = "light",
        Medium = "medium",
        Heavy = "heavy",
    }
}

entry! {
    pub(crate) struct Armor {
        pub slot: Slot,
        pub price: Option<Price>,
        #[serde(default)]
        pub weight: f64,
        #[serde(default)]
        pub def: i32,
        #[serde(default)]
        pub ar: i32,
        #[serde(default)]
        pub called_ar: i32,
        #[serde(default)]
        pub pen: i32,
        #[serde(default)]
        pub imp: i32,
        /// The training that it needs.
        pub training: Option<ArmorWeight>,
        /// Agile Defense works in it.
        #[serde(default)]
        pub agile: bool,
        #[serde(default)]
        pub stun_save: i32,
        #[serde(default)]
        pub perception: i32,
    }
}

entry! {
    /// General gear, ammunition or a remedy.
    pub(crate) struct Gear {
        pub price: Option<Price>,
        #[serde(default)]
        pub weight: f64,
        /// How many the price and weight are for.
        pub bundle: Option<u16>,
        #[serde(default)]
        pub contains: Vec<Id>,
        /// How much of what a spell makes goes into one. Left out, 1.
        pub holds: Option<u16>,
        /// What using one up does.
        pub power: Option<Power>,
    }
}
