//! Which entry a name leads to.
//!
//! A file may call an entry by its id, its printed name or an alias. Each of those belongs for good to the first entry
//! that bore it, so renaming an entry, or giving a new one the same name, changes nothing about what a file means.

use std::collections::HashMap;

use super::Kind;
use crate::text::{Id, Place};

/// The ids, printed names and aliases that one kind of entry owns, folded, each with the id of its owner.
pub(crate) type Names = HashMap<Id, Id>;

/// A new entry whose id was already a name of an older one.
#[derive(Debug, Clone)]
pub(super) struct Clash {
    pub id: Id,
    pub place: Place,
    pub older_kind: Kind,
    pub older_id: Id,
}

/// The owner of every name that the packs have given so far.
#[derive(Debug, Clone, Default)]
pub(super) struct Owners(HashMap<Kind, Names>);

impl Kind {
    /// The other kind that a character's file lists in the same place, so that the two share their names.
    pub fn listed_with(self) -> Option<Self> {
        match self {
            Self::Skill => Some(Self::Style),
            Self::Style => Some(Self::Skill),
            Self::Gear => Some(Self::Remedy),
            Self::Remedy => Some(Self::Gear),
            _ => None,
        }
    }
}

impl Owners {
    pub fn of_kind(&self, kind: Kind) -> Names {
        self.0.get(&kind).cloned().unwrap_or_default()
    }

    /// Each name, with the id of its owner.
    pub fn names(&self, kind: Kind) -> impl Iterator<Item = (&Id, &Id)> {
        self.0.get(&kind).into_iter().flatten()
    }

    /// The entry of this kind that owns a name.
    pub fn within(&self, kind: Kind, name: &Id) -> Option<&Id> {
        self.0.get(&kind)?.get(name)
    }

    /// The entry that owns a name, among all that could be meant where this kind is.
    pub fn owner(&self, kind: Kind, name: &Id) -> Option<(Kind, &Id)> {
        let mut kinds = [kind].into_iter().chain(kind.listed_with());
        kinds.find_map(|kind| Some((kind, self.within(kind, name)?)))
    }

    /// Gives a name to an entry, unless another has it.
    pub fn claim(&mut self, kind: Kind, name: Id, id: &Id) {
        if self.owner(kind, &name).is_none() {
            self.0.entry(kind).or_default().insert(name, id.clone());
        }
    }
}

/// A name split from its specialisation, which follows a colon or is in brackets: "Lore (Local Region)".
///
/// Both parts stay as they were typed, since only an id's exact spelling finds an entry that does not own its id.
pub(crate) fn split_specialisation(typed: &str) -> (&str, Option<&str>) {
    let Some((head, rest)) = typed.split_once(':').or_else(|| typed.split_once('(')) else {
        return (typed, None);
    };
    let specialisation = rest.trim().trim_end_matches(')');
    (head, Some(specialisation).filter(|text| !Id::new(text).is_empty()))
}
