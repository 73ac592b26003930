//! The conditions: those that the engine acts on by name, and those that a pack adds.

use std::{borrow::Cow, fmt};

use arrayvec::ArrayString;
use enumset::EnumSetType;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};

use super::{Aspect, Book, catalog::entry};
use crate::text::{Id, keywords};

/// In bytes. The id is kept inline, so that a condition is as cheap to pass around as a keyword is.
const LONGEST_ID: usize = 40;

macro_rules! conditions {
    ($($variant:ident = $id:literal $(| $alias:literal)*),+ $(,)?) => {
        /// It is written as its id.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
        #[serde(try_from = "Id")]
        pub(crate) enum Condition {
            $($variant,)+
            /// One that a pack has added. It does only what its [`ConditionRule`] says.
            Added(ArrayString<LONGEST_ID>),
        }

        impl Condition {
            pub const BUILT_IN: &[Self] = &[$(Self::$variant),+];

            pub fn id(&self) -> &str {
                match self {
                    $(Self::$variant => $id,)+
                    Self::Added(id) => id,
                }
            }

            pub fn built_in(id: &str) -> Option<Self> {
                match id {
                    $($id $(| $alias)* => Some(Self::$variant),)+
                    _ => None,
                }
            }

            /// Its place in a [`ConditionSet`], if it is built in.
            #[inline(always)]
            fn bit(self) -> Option<u32> {
                enum Place { $($variant),+ }
                match self {
                    $(Self::$variant => Some(1 << Place::$variant as u32),)+
                    Self::Added(_) => None,
                }
            }
        }
    };
}

conditions! {
    Prone = "prone",
    Stunned = "stunned",
    Dazed = "dazed",
    Unconscious = "unconscious",
    Grappled = "grappled",
    Pinned = "pinned",
    Held = "held",
    Choked = "choked",
    Disarmed = "disarmed",
    Fumbling = "fumbling",
    Afraid = "afraid",
    Fleeing = "fleeing",
    Surrendered = "surrendered",
    Entangled = "entangled",
    Paralysed = "paralysed" | "paralyzed",
    Asleep = "asleep",
    Blind = "blind",
    Enthralled = "enthralled",
    Poisoned = "poisoned",
    Diseased = "diseased",
    Lycanthropy = "lycanthropy",
    Invisible = "invisible",
    Surprised = "surprised",
    Unaware = "unaware",
    Behind = "behind",
    HalfCover = "half-cover",
    FullCover = "full-cover",
}

impl Condition {
    /// Whether it is kept on by a holder, and can be broken free of.
    pub fn is_grip(self) -> bool {
        matches!(self, Self::Grappled | Self::Pinned | Self::Held | Self::Choked)
    }
}

impl TryFrom<Id> for Condition {
    type Error = String;

    fn try_from(id: Id) -> Result<Self, String> {
        let added = || ArrayString::from(&id).ok().map(Self::Added);
        Self::built_in(&id).or_else(added).ok_or_else(|| "that is too long for the name of a condition".into())
    }
}

impl Serialize for Condition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

impl JsonSchema for Condition {
    fn schema_name() -> Cow<'static, str> {
        "Condition".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "description": "The id of a condition.", "examples": Self::BUILT_IN })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

const _: () = assert!(Condition::BUILT_IN.len() <= u32::BITS as usize);

/// Every roll asks after built-in conditions, so those are bits.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct ConditionSet {
    built_in: u32,
    added: Vec<Condition>,
}

impl ConditionSet {
    #[inline(always)]
    pub fn contains(&self, condition: Condition) -> bool {
        match condition.bit() {
            Some(bit) => self.built_in & bit != 0,
            None => self.added.contains(&condition),
        }
    }

    pub fn insert(&mut self, condition: Condition) {
        match condition.bit() {
            Some(bit) => self.built_in |= bit,
            None if self.added.contains(&condition) => {}
            None => self.added.push(condition),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Condition> {
        let built_in = Condition::BUILT_IN.iter().filter(|&&condition| self.contains(condition));
        built_in.chain(&self.added).copied()
    }
}

keywords! {
    /// What a condition takes away.
    #[derive(EnumSetType)]
    #[enumset(no_super_impls, no_ops)]
    pub(crate) enum Limit {
        Action = "action",
        Movement = "movement",
        Arms = "arms",
        /// DEF is the flat figure plus magic.
        Defense = "defense",
        /// DEF loses any Move and shifted AB.
        Stance = "stance",
        /// No longer counts for a side.
        Fight = "fight",
        /// Does nothing but run from the cause.
        Nerve = "nerve",
    }
}

entry! {
    pub(crate) struct ConditionRule {
        #[serde(default)]
        pub takes: Vec<Limit>,
        #[serde(default)]
        pub modifiers: indexmap::IndexMap<Aspect, i32>,
    }
}

impl Book {
    /// The built-in conditions in their usual order, and then those that packs have added.
    pub(crate) fn every_condition(&self) -> impl Iterator<Item = (Condition, &ConditionRule)> {
        let added_ids = self.conditions.ids().filter(|id| Condition::built_in(id).is_none());
        let added = added_ids.filter_map(|id| Condition::try_from(Id::new(id)).ok());
        let all = Condition::BUILT_IN.iter().copied().chain(added);
        all.filter_map(|condition| Some((condition, self.conditions.get(condition.id())?)))
    }

    /// A file has to name a condition by its id, since it is read before the rules are at hand.
    pub(crate) fn check_condition(&self, written: Condition) -> Result<(), String> {
        let meant = self.find_condition(written.id())?;
        if meant == written { Ok(()) } else { Err(format!("write the condition's id here: `{meant}`")) }
    }

    /// The one with this id or name.
    pub(crate) fn find_condition(&self, typed: &str) -> Result<Condition, String> {
        match Condition::built_in(&Id::new(typed)) {
            Some(condition) => Ok(condition),
            None => self.conditions.find(typed)?.id.clone().try_into(),
        }
    }
}
