//! What one form is about.

use std::{fmt, str::FromStr};

use serde_json::Value as Json;

use super::{
    Field,
    shape::{BOOK, Shape},
};
use crate::{
    rules::{Condition, Kind, Rules, SECTIONS, STAND_INS, Subject},
    text::{Id, Node},
};

/// An entry, or a section of the general rules. It is written as the look-up addresses it: `move.jab`, `rule.combat`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Entry(Kind, Id),
    Section(Id),
}

impl Topic {
    pub fn sections() -> impl Iterator<Item = Self> {
        SECTIONS.iter().map(|(id, _)| Self::Section(Id::new(id)))
    }

    /// Every section and entry that the rules have.
    pub fn all(rules: &Rules) -> impl Iterator<Item = Self> {
        Self::sections().chain(Kind::ALL.iter().flat_map(|&kind| Self::all_of(rules, kind)))
    }

    pub fn all_of(rules: &Rules, kind: Kind) -> impl Iterator<Item = Self> {
        rules.book().ids(kind).into_iter().map(move |id| Self::Entry(kind, Id::new(id)))
    }

    /// Each that a pack's own text says something of.
    pub fn all_in(pack: &Node, rules: &Rules) -> Vec<Self> {
        let mut topics: Vec<Self> = Self::sections().filter(|section| pack.get(section.id()).is_some()).collect();
        for &kind in Kind::ALL {
            let entries = pack.get(kind.key()).and_then(Node::table).into_iter().flatten();
            topics.extend(entries.map(|(key, entry)| Self::Entry(kind, rules.id_in_pack(kind, key, entry))));
        }
        topics
    }

    pub fn of_subject(subject: &Subject) -> Option<Self> {
        match subject {
            Subject::Entry(kind, id) => Some(Self::Entry(*kind, id.clone())),
            Subject::Section(id) => Self::sections().find(|section| section.id() == id),
            Subject::Term(_) | Subject::Guide(_) => None,
        }
    }

    /// The one that a dotted path lies in.
    pub fn of_path(path: &str) -> Option<Self> {
        let mut keys = path.split('.');
        let table = keys.next()?;
        match Kind::ALL.iter().find(|kind| kind.key() == table) {
            Some(&kind) => Some(Self::Entry(kind, Id::new(keys.next()?))),
            None => Self::sections().find(|section| **section.id() == *table),
        }
    }

    pub fn subject(&self) -> Subject {
        match self {
            Self::Entry(kind, id) => Subject::Entry(*kind, id.clone()),
            Self::Section(id) => Subject::Section(id.clone()),
        }
    }

    pub fn id(&self) -> &Id {
        let (Self::Entry(_, id) | Self::Section(id)) = self;
        id
    }

    pub fn kind(&self) -> Option<Kind> {
        if let Self::Entry(kind, _) = self { Some(*kind) } else { None }
    }

    pub fn path(&self) -> String {
        match self {
            Self::Entry(kind, id) => format!("{}.{id}", kind.key()),
            Self::Section(id) => id.to_string(),
        }
    }

    pub fn is_in(&self, rules: &Rules) -> bool {
        rules.node_at(&self.path()).is_some()
    }

    /// The engine acts on the stats and the built-in conditions by name, so those have to stay.
    pub fn can_be_deleted(&self) -> bool {
        match self {
            Self::Entry(Kind::Condition, id) => Condition::built_in(id).is_none(),
            Self::Entry(kind, _) => kind.is_open(),
            Self::Section(_) => false,
        }
    }

    /// Whether even its name is ours, so that the book may have nothing like it.
    pub fn is_invented(&self, rules: &Rules) -> bool {
        self.kind().is_some_and(|kind| rules.origin_of(kind, self.id(), "name") == STAND_INS)
    }

    /// A spell of ours has its figures from a form of its Base, so they cannot be confirmed one by one.
    pub fn is_confirmed_whole(&self) -> bool {
        self.kind() == Some(Kind::Spell)
    }

    pub fn name(&self, rules: &Rules) -> String {
        let printed = match self {
            Self::Entry(..) => rules.node_at(&format!("{}.name", self.path())).and_then(Node::text),
            Self::Section(id) => SECTIONS.iter().find(|(own, _)| **own == **id).map(|(_, name)| *name),
        };
        printed.map_or_else(|| Id::title(self.id()), str::to_owned)
    }

    /// What sort of thing it is.
    pub fn noun(&self) -> &'static str {
        self.kind().map_or("general rules", Kind::noun)
    }

    /// Every key of it as the packs have it, each in its usual spelling.
    pub(super) fn value(&self, rules: &Rules) -> Json {
        match self {
            Self::Entry(kind, id) => rules.book().as_json(*kind, id),
            Self::Section(id) => rules.book().section_as_json(id),
        }
    }

    /// The part of the book that holds it, and its own shape.
    pub(super) fn shape(&self) -> Option<(&'static Field, &'static Shape)> {
        let key = self.kind().map_or(&**self.id(), |kind| kind.key());
        let field = BOOK.iter().find(|field| field.key == key)?;
        match &field.shape {
            Shape::Table(_, entry) => Some((field, entry)),
            section => Some((field, section)),
        }
    }
}

impl Kind {
    /// The stats are a fixed set, which can be changed but not added to.
    pub fn is_open(self) -> bool {
        self != Self::Stat
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.subject().kind(), self.id())
    }
}

impl FromStr for Topic {
    type Err = ();

    fn from_str(address: &str) -> Result<Self, ()> {
        Subject::at(address).as_ref().and_then(Self::of_subject).ok_or(())
    }
}
