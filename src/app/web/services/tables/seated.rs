//! A table as the server holds it.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use serde::Serialize;

use super::links::Links;
use crate::{Fight, campaign::Table, fight::Who};

pub struct Seated {
    pub table: Table,
    /// A campaign's live table has 0.
    pub number: i64,
    /// The revision of each character that the table has heard of.
    pub(super) seen: BTreeMap<String, i64>,
    /// The same for the stash. None until it is read.
    pub(super) stash_seen: Option<i64>,
    /// One who has joined the party by sitting down with it, until that is stored.
    pub(super) new_to_party: Option<String>,
    salt: u64,
}

impl Seated {
    /// It has yet to be given the sheets and the stash.
    pub(super) fn new(fight: Fight, number: i64, links: Links) -> Self {
        let table = Table::new(fight, links.fighters, links.chapter);
        Self {
            table,
            number,
            seen: links.seen.unwrap_or_default(),
            stash_seen: None,
            new_to_party: None,
            salt: links.salt,
        }
    }

    pub(super) fn links(&self) -> Links {
        let fighters = self.table.links().to_vec();
        let mut seen = self.seen.clone();
        seen.retain(|id, _| fighters.iter().any(|link| link.character == *id));
        Links { fighters, seen: Some(seen), chapter: self.table.chapter(), salt: self.salt }
    }

    pub fn fight(&self) -> &Fight {
        self.table.fight()
    }

    /// Whether it is its campaign's live table.
    pub fn is_live(&self) -> bool {
        self.table.chapter().is_some()
    }

    /// What a page calls a fighter or a choice by. A seat's own number would show the gaps that the hidden leave.
    pub fn token(&self, meaning: &impl Serialize) -> String {
        let mut hasher = DefaultHasher::new();
        (self.salt, serde_json::to_vec(meaning).unwrap_or_default()).hash(&mut hasher);
        format!("t{:016x}", hasher.finish())
    }

    /// An undo can free a seat for someone else, so a fighter's token is of his name too.
    pub fn token_of(&self, who: Who) -> String {
        self.token(&(who, self.fight().roster.name(who)))
    }

    /// The id of the stored character that a fighter is.
    pub fn character_of(&self, who: Who) -> Option<&str> {
        self.table.character(who).and(self.link_of(who))
    }

    /// The seat of a stored character who is on the board.
    pub fn seat_of(&self, character: &str) -> Option<Who> {
        self.table.seated().find(|link| link.character == character).map(|link| link.who)
    }

    /// The id of the stored character or the NPC that a fighter is.
    pub fn link_of(&self, who: Who) -> Option<&str> {
        self.table.links().iter().find(|link| link.who == who).map(|link| &*link.character)
    }
}
