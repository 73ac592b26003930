//! The cold part of a fighter, which is seldom there at all: lasting harm, the rest that mends it, and spells that
//! he may cast only so often.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize, Serializer};

use super::state::stored;
use crate::{
    character::{Stats, Wound},
    text::{Id, is_default},
};

stored!(Ailments {
    /// Of the hits lost: those that will not regenerate, and those from fire and from venom.
    lasting: i32,
    burns: i32,
    venom: i32,
    wounds: [Wound; 4],
    drained: Stats<i32>,
    /// What that has taken off his full hits.
    withered: i32,
    /// The part of the stat damage which the players have not been told of.
    secretly_drained: Stats<i32>,
    regenerating: i32,
    /// Unbroken rest so far, toward hits and toward a point of stat damage.
    rested: i32,
    bedridden: i32,
    /// What First Aid adds to the next rest.
    tended: i32,
    cast_today: Vec<Id>,
});

static NONE: Ailments = Ailments {
    lasting: 0,
    burns: 0,
    venom: 0,
    wounds: [Wound { blows: 0, damage: 0 }; 4],
    drained: [0; 8],
    withered: 0,
    secretly_drained: [0; 8],
    regenerating: 0,
    rested: 0,
    bedridden: 0,
    tended: 0,
    cast_today: Vec::new(),
};

/// A fighter's ailments, which take no room until one is written. A roll can then pass over them all with one test.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(from = "Ailments")]
pub(crate) struct LazyAilments(Option<Box<Ailments>>);

impl LazyAilments {
    /// None only if he has none.
    #[inline(always)]
    pub fn if_any(&self) -> Option<&Ailments> {
        self.0.as_deref()
    }

    /// For lessening them, which needs no room made.
    #[inline]
    pub fn if_any_mut(&mut self) -> Option<&mut Ailments> {
        self.0.as_deref_mut()
    }
}

impl From<Ailments> for LazyAilments {
    fn from(ailments: Ailments) -> Self {
        Self((ailments != NONE).then(|| Box::new(ailments)))
    }
}

impl Deref for LazyAilments {
    type Target = Ailments;

    #[inline]
    fn deref(&self) -> &Ailments {
        self.if_any().unwrap_or(&NONE)
    }
}

impl DerefMut for LazyAilments {
    fn deref_mut(&mut self) -> &mut Ailments {
        self.0.get_or_insert_default()
    }
}

impl PartialEq for LazyAilments {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Serialize for LazyAilments {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fight::Fighter;

    #[test]
    fn room_that_was_made_and_not_used_makes_no_difference() {
        let mut cured = Fighter::default();
        cured.ailments.burns = 0;
        assert_eq!(cured, Fighter::default());
        assert_eq!(NONE, Ailments::default());
    }

    #[test]
    fn ailments_are_stored_among_the_fighters_own_keys() {
        let stored = r#"{"hits":9,"burns":4,"drained":[0,2,0,0,0,0,0,0]}"#;
        let fighter: Fighter = serde_json::from_str(stored).unwrap();
        assert_eq!((fighter.hits, fighter.ailments.burns, fighter.ailments.drained[1]), (9, 4, 2));
        assert_eq!(serde_json::to_value(&fighter).unwrap(), stored.parse::<serde_json::Value>().unwrap());
    }
}
