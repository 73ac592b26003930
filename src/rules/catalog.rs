//! All the entries of one kind, found by id or by printed name.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::{absence::Absences, names::Names};
use crate::text::{Id, did_you_mean};

pub(crate) trait Entry {
    fn identify(&mut self, id: &Id);

    fn name(&self) -> &str;
}

/// Declares a kind of entry, with the keys that all entries share.
macro_rules! entry {
    ($(#[$meta:meta])* $vis:vis struct $name:ident { $($fields:tt)* }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        $vis struct $name {
            #[serde(default)]
            #[schemars(skip)]
            pub id: $crate::text::Id,
            /// The printed name. Changing it leaves the id as it is.
            pub name: smol_str::SmolStr,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub aliases: Vec<String>,
            #[serde(default)]
            pub text: String,
            $($fields)*
        }

        impl $crate::rules::catalog::Entry for $name {
            fn identify(&mut self, id: &$crate::text::Id) {
                self.id = id.clone();
            }

            fn name(&self) -> &str {
                &self.name
            }
        }
    };
}
pub(crate) use entry;

#[derive(Debug, Clone)]
pub(crate) struct Catalog<T> {
    pub(super) noun: &'static str,
    pub(super) entries: IndexMap<Id, T>,
    pub(super) names: Names,
    pub(super) absences: Absences,
}

impl<T> Catalog<T> {
    pub fn get(&self, id: &str) -> Option<&T> {
        self.entries.get(id)
    }

    /// The entry that a person means by an id or a printed name, or a message with the nearest one.
    pub fn find(&self, typed: &str) -> Result<&T, String> {
        self.named(typed).ok_or_else(|| match self.absence_of(typed) {
            Some(absence) => absence.to_owned(),
            None => format!("there is no {} `{typed}`{}", self.noun, did_you_mean(typed, self.ids())),
        })
    }

    /// Why a name leads to no entry, if a pack has deleted it or is switched off.
    pub fn absence_of(&self, typed: &str) -> Option<&str> {
        self.absences.get(&Id::new(typed)).map(String::as_str)
    }

    /// One with the same names, for what these entries are worked out into.
    pub(super) fn emptied<U>(&self) -> Catalog<U> {
        let (names, absences) = (self.names.clone(), self.absences.clone());
        Catalog { noun: self.noun, entries: IndexMap::new(), names, absences }
    }

    /// The entry whose id is spelt exactly so, or else the one that owns the name.
    pub fn named(&self, typed: &str) -> Option<&T> {
        self.get(typed.trim()).or_else(|| self.owner_of(typed))
    }

    fn owner_of(&self, name: &str) -> Option<&T> {
        self.get(self.names.get(&Id::new(name))?)
    }

    /// As [`Self::named`], where a file lists this kind and another in one place. At most one of the two is found.
    pub fn named_beside<'a, U>(&'a self, other: &'a Catalog<U>, typed: &str) -> (Option<&'a T>, Option<&'a U>) {
        match (self.get(typed.trim()), other.get(typed.trim())) {
            (None, None) | (Some(_), Some(_)) => (self.owner_of(typed), other.owner_of(typed)),
            one_has_the_id => one_has_the_id,
        }
    }

    /// Every name that leads to an entry.
    pub fn names_of(&self, id: &Id) -> Vec<Id> {
        let mut names: Vec<Id> = self.names.iter().filter(|(_, of)| *of == id).map(|(name, _)| name.clone()).collect();
        names.sort();
        names
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(|id| &**id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.entries.values()
    }
}

impl<T> Default for Catalog<T> {
    fn default() -> Self {
        Self { noun: "entry", entries: IndexMap::new(), names: Names::new(), absences: Absences::new() }
    }
}

impl<'a, T: Entry + Deserialize<'a>> Deserialize<'a> for Catalog<T> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let mut entries = IndexMap::<Id, T>::deserialize(deserializer)?;
        entries.iter_mut().for_each(|(id, entry)| entry.identify(id));
        Ok(Self { entries, ..Self::default() })
    }
}

impl<T: JsonSchema> JsonSchema for Catalog<T> {
    crate::text::schema_of!(IndexMap<Id, T>);
}
