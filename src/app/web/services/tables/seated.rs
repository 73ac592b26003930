//! A table's fight, and the stored characters who are in it.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::{
    Fight,
    character::Current,
    fight::{Presence, Who},
};

/// A fighter who is a stored character.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Link {
    pub who: Who,
    pub character: String,
    /// His figures as they last went to or came from the sheet. Only what has changed since is written.
    pub written: Current,
    /// What he sat down with, which goes back to the sheet if that is undone. Format 1 did not keep it.
    #[serde(default)]
    pub seated_with: Option<Current>,
}

/// XP that have gone to the sheets, kept so that an undo can take them back.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Award {
    /// Which of the table's fights it was for, and the step that tells of it.
    pub fight: usize,
    pub step: usize,
    pub xp: i32,
    pub characters: Vec<String>,
}

/// What the app keeps about a table, beside its fight.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Links {
    pub fighters: Vec<Link>,
    pub awards: Vec<Award>,
    /// Those that an undo has taken back, and a redo may restore.
    pub undone_fighters: Vec<Link>,
    pub undone_awards: Vec<Award>,
    /// Known only to the server, so that nobody can work out what a token stands for.
    salt: u64,
}

impl Default for Links {
    fn default() -> Self {
        Self {
            fighters: Vec::new(),
            awards: Vec::new(),
            undone_fighters: Vec::new(),
            undone_awards: Vec::new(),
            salt: rand::random(),
        }
    }
}

/// What is to be written to one sheet.
pub(super) enum SheetChange {
    Figures { before: Current, after: Current },
    Xp(i32),
}

pub struct Seated {
    pub fight: Fight,
    pub number: i64,
    pub(super) links: Links,
    /// By character, until they are stored.
    pub(super) sheet_changes: Vec<(String, SheetChange)>,
}

impl Seated {
    pub(super) fn new(fight: Fight, number: i64, links: Links) -> Self {
        Self { fight, number, links, sheet_changes: Vec::new() }
    }

    /// What a page calls a fighter or a choice by. A seat's own number would show the gaps that the hidden leave.
    pub fn token(&self, meaning: &impl Serialize) -> String {
        let mut hasher = DefaultHasher::new();
        (self.links.salt, serde_json::to_vec(meaning).unwrap_or_default()).hash(&mut hasher);
        format!("t{:016x}", hasher.finish())
    }

    pub fn character_of(&self, who: Who) -> Option<&str> {
        self.links.fighters.iter().find(|link| link.who == who).map(|link| &*link.character)
    }

    pub fn seats(&self, character: &str) -> bool {
        self.characters_here().any(|link| link.character == character)
    }

    /// The stored characters who have not left.
    pub(super) fn characters_here(&self) -> impl Iterator<Item = &Link> {
        self.links.fighters.iter().filter(|link| self.fight.scene().state[link.who].presence != Presence::Left)
    }

    pub(super) fn is_at_rest(&self) -> bool {
        !self.fight.is_fighting() && self.fight.waits_for().who().is_none()
    }

    pub fn owes_xp(&self) -> bool {
        let has_ended = !self.fight.is_fighting() && self.fight.round() > 0;
        let is_awarded = || self.links.awards.last().is_some_and(|award| award.fight == self.fight.fights_begun());
        has_ended && !self.links.fighters.is_empty() && !is_awarded()
    }

    pub(super) fn link(&mut self, who: Who, character: String) {
        let figures = self.fight.current(who);
        self.links.fighters.push(Link { who, character, written: figures, seated_with: Some(figures) });
    }
}
