//! What the server holds in memory while a GM changes the rules, and what his campaign uses of them.

use std::collections::{HashSet, VecDeque};

use indexmap::IndexMap;

use super::{app::App, lineup::Lineup, lock::lock, visit::Visit};
use crate::{
    Character, Rules,
    app::{
        Error, Result,
        packs::{Shelf, Shelved},
        samples,
    },
    editor::{Influences, Inventions, Start, Survey, Topic, entries_of},
    rules::Kind,
    text::Id,
};

/// The survey of a campaign with no heroes yet is for these.
const SAMPLE_PARTY: [&str; 4] = ["fighter-1.toml", "thief-1.toml", "archer-1.toml", "dual-mage-1.toml"];
/// A page may ask about one draft while the next is on its way, and the GM may have several forms open.
const MOST_DRAFTS: usize = 4;
/// A form may still be open for one of an earlier paste.
const MOST_CLIPPINGS: usize = 1000;

#[derive(Default)]
pub struct Desk {
    /// The latest last, each with a fingerprint of what had been typed.
    drafts: VecDeque<(i64, Draft)>,
    last_change: Option<LastChange>,
    /// The latest last, by the fingerprints of their texts.
    clippings: IndexMap<i64, Clipping>,
    /// The clippings that have been saved from a form, which saving their paste must not write over.
    finished: HashSet<i64>,
    /// With the texts of the heroes that they were found for.
    influences: (Vec<String>, Influences),
}

/// The rules as they would be with what is being typed.
#[derive(Clone)]
pub struct Draft {
    pub rules: Rules,
    /// The entries whose prices are wanted.
    pub to_price: Vec<(Kind, Id)>,
}

/// The text of one pasted entry, and a form with as much of it as was understood.
#[derive(Clone)]
pub struct Clipping {
    pub text: String,
    pub start: Start,
    /// The paths of the values that were understood. Saving the form confirms them.
    pub paths_read: Vec<String>,
    /// What was not.
    pub doubts: Vec<String>,
}

struct LastChange {
    /// No other change has it, even after a restart.
    id: u32,
    before: Shelf,
    after: Vec<Shelved>,
}

impl Desk {
    pub(super) fn note_change(&mut self, before: Shelf, after: &Shelf) {
        self.last_change = Some(LastChange { id: rand::random(), before, after: after.packs.clone() });
    }
}

impl App {
    pub fn keep_draft(&self, fingerprint: i64, draft: Draft) {
        let drafts = &mut lock(&self.desk).drafts;
        drafts.retain(|(kept, _)| *kept != fingerprint);
        if drafts.len() == MOST_DRAFTS {
            drafts.pop_front();
        }
        drafts.push_back((fingerprint, draft));
    }

    /// None if too many others have been typed since.
    pub fn draft(&self, fingerprint: i64) -> Option<Draft> {
        lock(&self.desk).drafts.iter().find(|(kept, _)| *kept == fingerprint).map(|(_, draft)| draft.clone())
    }

    pub fn keep_clipping(&self, fingerprint: i64, clipping: Clipping) {
        let clippings = &mut lock(&self.desk).clippings;
        clippings.shift_remove(&fingerprint);
        if clippings.len() == MOST_CLIPPINGS {
            clippings.shift_remove_index(0);
        }
        clippings.insert(fingerprint, clipping);
    }

    pub fn clipping(&self, fingerprint: i64) -> Option<Clipping> {
        lock(&self.desk).clippings.get(&fingerprint).cloned()
    }

    pub fn finish_clipping(&self, fingerprint: i64) {
        lock(&self.desk).finished.insert(fingerprint);
    }

    pub fn forget_finished_clippings(&self) {
        lock(&self.desk).finished.clear();
    }

    pub fn is_finished(&self, clipping: i64) -> bool {
        lock(&self.desk).finished.contains(&clipping)
    }

    /// The id of the last change to the packs.
    pub fn last_change(&self) -> Option<u32> {
        lock(&self.desk).last_change.as_ref().map(|change| change.id)
    }

    /// The shelf as it was before a change. Fails if it has changed again since, here or on the disk.
    pub fn shelf_before(&self, change: u32, now: &Shelf) -> Result<Shelf> {
        let is_as_left = |(left, now): (&Shelved, &Shelved)| left.name == now.name && left.content == now.content;
        let is_the_last = |last: &&LastChange| {
            last.id == change
                && last.after.len() == now.packs.len()
                && last.after.iter().zip(&now.packs).all(is_as_left)
        };
        let before = lock(&self.desk).last_change.as_ref().filter(is_the_last).map(|last| last.before.clone());
        before.ok_or_else(|| Error::Conflict("the packs have changed again since, so that cannot be undone".into()))
    }
}

impl Visit {
    /// The stored characters, but for those that are deleted or cannot be read.
    pub fn readable_characters(&self) -> Result<impl Iterator<Item = Character>> {
        let kept = self.characters()?.into_iter().filter(|listed| !listed.deleted);
        Ok(kept.filter_map(|listed| self.stored(&listed.id, None).ok()?.character().ok()))
    }

    /// Of the stand-ins that this campaign rests on.
    pub fn survey(&self) -> Result<Survey> {
        let mut heroes: Vec<Character> = self.readable_characters()?.collect();
        if heroes.is_empty() {
            heroes.extend(SAMPLE_PARTY.iter().filter_map(|file| samples::character(file)?.parse().ok()));
        }
        // Finding them takes a while, so the desk is not held meanwhile.
        let texts: Vec<String> = heroes.iter().map(|hero| hero.text().to_owned()).collect();
        let (known_texts, known) = lock(&self.app.desk).influences.clone();
        let mut influences = if known_texts == texts { known } else { Influences::default() };
        let survey = Survey::new(&self.rules, &heroes, &self.creatures_in_use()?, &mut influences);
        lock(&self.app.desk).influences = (texts, influences);
        Ok(survey)
    }

    /// What we made up, and which of it any campaign still needs.
    pub fn inventions(&self) -> Result<Inventions> {
        let mut held = HashSet::new();
        for campaign in self.campaigns() {
            let visit = self.moved_to(campaign);
            held.extend(visit.readable_characters()?.flat_map(|hero| entries_of(&hero, &visit.rules)));
            held.extend(visit.creatures_in_use()?.into_iter().map(|id| Topic::Entry(Kind::Creature, id)));
        }
        Ok(Inventions::new(&self.rules, &held))
    }

    /// Those of its scenes and its NPCs.
    fn creatures_in_use(&self) -> Result<Vec<Id>> {
        let scenes = self.stored_encounters()?.into_iter().filter(|scene| !scene.deleted);
        let sides = scenes.filter_map(|scene| Lineup::read(&scene.text).ok()).flat_map(|lineup| lineup.sides);
        let members = sides.flat_map(|side| side.members).map(|member| member.who);
        let npcs = self.npcs()?.into_iter().filter(|npc| !npc.deleted).map(|npc| npc.creature);
        Ok(members.chain(npcs).filter_map(|who| self.rules.creature_called(&who)).collect())
    }
}
