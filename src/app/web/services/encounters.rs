//! Stored encounters, and the way that they come in and go out.

use std::collections::HashSet;

use super::{
    lineup::{Lineup, LineupMember},
    members::Member,
    tables::Seated,
    visit::Visit,
};
use crate::{
    Encounter, Sheet,
    app::{
        Error, Result, samples,
        store::{Beside, Encounters, StoredEncounter},
    },
    fight::{Staging, Use},
};

/// Changes the file names of an encounter's members in its text, so that its comments and layout are kept.
fn rename_members(text: &str, new_name: impl Fn(&str) -> Option<String>) -> Result<String> {
    let mut renamed = text.to_owned();
    for file in Lineup::read(text)?.files() {
        let Some(new) = new_name(file) else { continue };
        for (open, close) in [('"', '"'), ('\'', '\''), ('“', '”')] {
            renamed = renamed.replace(&format!("{open}{file}{close}"), &format!("{open}{new}{close}"));
        }
    }
    Ok(renamed)
}

impl Visit {
    pub fn encounter(&self, text: &str) -> Result<Encounter> {
        Ok(self.read_encounter(text)?)
    }

    /// The same, for a caller who wants the cause of a fault without its line.
    pub fn read_encounter(&self, text: &str) -> std::result::Result<Encounter, crate::ReadError> {
        self.read_for(Use::Fight, text)
    }

    /// Reads a scene, in which there need be nobody to fight.
    pub fn read_scene(&self, text: &str) -> std::result::Result<Encounter, crate::ReadError> {
        self.read_for(Use::Scene, text)
    }

    /// A stored scene has its whole layout in its text.
    fn read_for(&self, purpose: Use, text: &str) -> std::result::Result<Encounter, crate::ReadError> {
        let no_file = |_: &str| Err("to bring in a scene with its map, put both files in one ZIP file".into());
        Encounter::read(text, &self.rules, purpose, |file| Ok(self.character_of(&self.member(file)?)?), no_file)
    }

    /// In order, with those that are deleted.
    pub fn stored_encounters(&self) -> Result<Vec<StoredEncounter>> {
        self.app.store.read(|db| Encounters(db).list(self.campaign.id()))
    }

    pub fn stored_encounter(&self, id: &str) -> Result<StoredEncounter> {
        let stored = self.app.store.read(|db| Encounters(db).get(id))?;
        if stored.campaign == self.campaign.id() { Ok(stored) } else { Err(Error::Missing("scene")) }
    }

    /// What is staged in the scene that a table is in, if that can be read. A player is given only what he can see.
    pub fn scene_at(&self, seated: &Seated) -> Option<Staging> {
        let stored = self.stored_encounter(seated.fight().situation().scene.as_ref()?).ok()?;
        let staging = Staging::parse(&stored.text, &self.rules).ok()?;
        Some(if self.is_gm() { staging } else { staging.for_players() })
    }

    /// Stores a new encounter, and gives its id.
    pub fn create_encounter(&self, text: &str) -> Result<String> {
        let name = Lineup::read(text)?.name;
        let text = self.with_lasting_names(text)?;
        let campaign = self.campaign.id().to_owned();
        self.write(move |db| Encounters(db).create(&campaign, &name, &text)).inspect(|_| self.wake_live_table())
    }

    /// Puts a copy of a scene just after it.
    pub fn copy_encounter(&self, id: &str) -> Result {
        let original = self.stored_encounter(id)?;
        let mut lineup = Lineup::read(&original.text)?;
        lineup.name = format!("{} (copy)", lineup.name);
        let text = lineup.text_over(&original.text)?;
        self.write(move |db| {
            let copy = Encounters(db).create(&original.campaign, &lineup.name, &text)?;
            Encounters(db).place(&copy, Beside::After(&original.id))
        })
        .inspect(|()| self.wake_live_table())
    }

    /// Puts a scene just before another.
    pub fn move_encounter(&self, id: &str, before: &str) -> Result {
        let (id, before) = (self.stored_encounter(id)?.id, before.to_owned());
        self.write(move |db| Encounters(db).place(&id, Beside::Before(&before))).inspect(|()| self.wake_live_table())
    }

    /// Saves over the revision that the encounter was read at.
    pub fn save_encounter(&self, encounter: StoredEncounter) -> Result {
        self.write(move |db| Encounters(db).save(&encounter)).inspect(|()| self.wake_live_table())
    }

    /// Puts the campaign's party in a lineup, in place of its own heroes. With nobody in the party, they stay.
    pub fn cast_party(&self, lineup: &mut Lineup) -> Result {
        let mut party = self.party_at_a_glance()?;
        party.retain(|hero| !hero.sheet.as_ref().is_some_and(Sheet::is_dead));
        if !party.is_empty() {
            lineup.set_party(party.into_iter().map(|hero| Member::Stored { id: hero.listed.id }.lasting_name()));
        }
        Ok(())
    }

    /// A sample's text. Its heroes are the ready-made ones, whoever else has their names.
    pub fn sample_encounter(&self, file: &str) -> Result<String> {
        let text = samples::encounter(file).ok_or(Error::Missing("encounter"))?;
        rename_members(text, |file| Some(Member::ready_made(file)?.lasting_name()))
    }

    fn with_lasting_names(&self, text: &str) -> Result<String> {
        rename_members(text, |file| {
            // In an encounter that was stored by name, a name that several share meant the ready-made character.
            let member = self.member(file).ok().or_else(|| Member::ready_made(file))?;
            Some(member.lasting_name())
        })
    }

    /// Gives ids to the members of encounters that an older version stored by name.
    pub fn upgrade_encounters(&self) -> Result {
        for stored in self.stored_encounters()? {
            // One that cannot be read is left as it is, for its own page to explain.
            let Ok(text) = self.with_lasting_names(&stored.text) else { continue };
            if text != stored.text {
                self.save_encounter(StoredEncounter { text, ..stored })?;
            }
        }
        Ok(())
    }

    /// An encounter's text with its characters named as their own exports are, so that the files work in one folder.
    pub fn export_encounter(&self, text: &str) -> Result<String> {
        let exported_file = |file: &str| {
            let Ok(Member::Stored { id }) = self.member(file) else { return None };
            let stem = self.export_name(&self.stored(&id, None).ok()?.listed).ok()?;
            Some(format!("{stem}.toml"))
        };
        let taken: HashSet<String> = Lineup::read(text)?.files().filter_map(exported_file).collect();
        rename_members(text, |file| match self.member(file).ok()? {
            Member::Stored { .. } => exported_file(file),
            Member::ReadyMade { file } => Some(file).filter(|file| !taken.contains(file)),
        })
    }

    /// For each fighter of an encounter, in order: the stored character whose sheet follows him, if there is one.
    pub fn links(&self, text: &str) -> Result<Vec<Option<String>>> {
        let mut links = Vec::new();
        for member in Lineup::read(text)?.members() {
            // A sheet follows only one fighter, so any further copies of him stand alone.
            let mut link = self.sheet_of(member).filter(|id| !links.contains(&Some(id.clone())));
            for _ in 0..member.count() {
                links.push(link.take());
            }
        }
        Ok(links)
    }

    /// The id of the stored character that a member is, unless he plays at another level than his own.
    fn sheet_of(&self, entry: &LineupMember) -> Option<String> {
        let member = self.member(entry.file()?).ok()?;
        let own_level = self.character_of(&member).ok()?.level();
        let is_himself = entry.level.is_none_or(|level| usize::from(level) == own_level);
        match member {
            Member::Stored { id } if is_himself => Some(id),
            _ => None,
        }
    }
}
