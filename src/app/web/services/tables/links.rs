//! What the app stores about a table, beside its fight.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    campaign::{Link, Table},
    character::Current,
    fight::Who,
    play::Booking,
};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Links {
    #[serde(default)]
    pub fighters: Vec<Link>,
    /// The revision of each character that the table has heard of. Versions before campaigns kept none.
    pub seen: Option<BTreeMap<String, i64>>,
    /// Only a live table has one.
    pub chapter: Option<i64>,
    /// Known only to the server, so that nobody can work out what a token stands for.
    #[serde(default = "rand::random")]
    pub salt: u64,
}

impl Links {
    /// For a table that is new.
    pub fn of(fighters: Vec<Link>) -> Self {
        Self { fighters, seen: None, chapter: None, salt: rand::random() }
    }
}

/// What versions before campaigns kept besides. They wrote to the sheets only when a fight had ended.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct OldLinks {
    fighters: Vec<OldLink>,
    awards: Vec<OldAward>,
}

#[derive(Deserialize)]
struct OldLink {
    who: Who,
    /// His figures as they last went to or came from the sheet.
    written: Current,
}

#[derive(Deserialize)]
struct OldAward {
    /// The place of the step that tells of it.
    step: usize,
    xp: i32,
    characters: Vec<String>,
}

impl OldLinks {
    /// Writes what an unfinished fight has done so far to the sheets, and lets an undo take back the awards.
    pub fn hand_over_to(self, table: &mut Table) {
        for award in self.awards {
            let seat = |id: &String| table.links().iter().find(|link| link.character == *id).map(|link| link.who);
            let heroes = award.characters.iter().filter_map(seat).collect();
            table.fight_mut().note_old_award(award.step, heroes, award.xp);
        }
        for OldLink { who, written } in self.fighters {
            let scene = table.fight().settled_scene();
            if !table.fight().is_at_rest() && who.index() < scene.state.fighters.len() {
                table.book(&Booking::Current { who, before: written.into(), after: scene.current(who).into() });
            }
        }
    }
}
