//! What a table is about between fights: the scene that the party is in, and a roll that it has been asked for.

use serde::{Deserialize, Serialize};

use super::Check;
use crate::{
    field::Explored,
    fight::{Point, Who},
    text::is_default,
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Situation {
    /// The id by which the campaign knows the scene.
    #[serde(skip_serializing_if = "is_default")]
    pub scene: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_treasure_taken: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub group_roll: Option<GroupRoll>,
    #[serde(skip_serializing_if = "is_default")]
    pub handout: Option<Handout>,
    /// What the party has seen of the map.
    #[serde(skip_serializing_if = "is_default")]
    pub explored: Explored,
}

/// What the GM is showing everyone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Handout {
    pub note: String,
    /// The name by which the app knows it.
    pub picture: Option<String>,
}

/// A roll that several heroes have been asked for at once. Each makes it when he is ready.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct GroupRoll {
    pub check: Check,
    pub tn: i32,
    /// The skill or the Save, in words.
    pub what: String,
    pub yet_to_roll: Vec<Who>,
}

/// How the party comes into a scene.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Arrival {
    pub scene: String,
    pub name: String,
    pub place: String,
    /// Where its members stand, in the order of their seats. Any more line up from the last. Empty for no positions.
    pub spots: Vec<Point>,
    pub surprised: bool,
    /// Its map's place in the roster.
    #[serde(default)]
    pub ground: Option<usize>,
}

impl Situation {
    pub(super) fn without_group_roll(&self) -> Self {
        Self { group_roll: None, ..self.clone() }
    }
}
