//! Keeping a table and the stored sheets in step, and storing both together.

use rusqlite::Connection;

use super::seated::Seated;
use crate::{
    Character,
    app::{
        Result,
        store::{Chapters, Characters, Fights, Journal, Revision, Source, Stashes},
        web::services::visit::Visit,
    },
    campaign::{Recorded, Unstored},
};

/// A table that nobody has looked at for a while is told of so many of a hero's edits, and takes the rest as it is.
const MOST_EDITS_LOGGED: u32 = 10;

/// A hero's file as it now is, with the edits that the table has not heard of.
struct Update {
    id: String,
    character: Character,
    edits: Vec<[String; 2]>,
}

impl Seated {
    /// Brings in whatever has changed in the stash and on the sheets.
    pub(super) fn catch_up(&mut self, visit: &Visit) -> Result {
        let updates = self.read_ledgers(visit)?;
        // A table whose history is full takes no more steps, and can still be looked at.
        for Update { id, edits, .. } in updates {
            for [before, after] in edits {
                if let (Ok(before), Ok(after)) = (before.parse(), after.parse()) {
                    let _ = self.table.log_edit(&id, &before, &after);
                }
            }
        }
        let _ = self.table.catch_up();
        Ok(())
    }

    /// Gives the table the stash and each file that is new to it, without taking any step.
    fn read_ledgers(&mut self, visit: &Visit) -> Result<Vec<Update>> {
        let campaign = visit.campaign.id();
        let mut updates = Vec::new();
        let links = self.table.links().to_vec();
        visit.app.store.read(|db| {
            let stash_revision = Some(Stashes(db).revision(campaign)?);
            if self.stash_seen != stash_revision {
                self.table.open_stash(Stashes(db).get(campaign)?);
                self.stash_seen = stash_revision;
            }
            for link in links {
                let (characters, id) = (Characters(db), link.character);
                let Some(latest) = characters.revision(&id)? else { continue };
                let seen = self.seen.get(&id).copied();
                if seen == Some(latest) && self.table.character(link.who).is_some() {
                    continue;
                }
                // A sheet that cannot be read is left alone, and does not stop the game.
                let Ok(stored) = characters.get(&id, None) else { continue };
                let Ok(character) = stored.character() else { continue };
                let edits = characters.edits_since(&id, seen.unwrap_or(latest), MOST_EDITS_LOGGED)?;
                self.seen.insert(id.clone(), stored.listed.revision);
                updates.push(Update { id, character, edits });
            }
            Ok(())
        })?;
        for update in &updates {
            self.table.open_ledger(&update.id, update.character.clone());
        }
        Ok(updates)
    }

    pub(super) fn open_ledgers(&mut self, visit: &Visit) -> Result {
        self.read_ledgers(visit).map(drop)
    }

    /// The heroes who have changed, and what stores the new steps with all that they have done to the sheets, the stash
    /// and the journal. That fails with a conflict if a sheet or the stash has been changed elsewhere first.
    pub(super) fn changes(
        &mut self,
        visit: &Visit,
        id: &str,
    ) -> (Vec<String>, impl FnOnce(&Connection) -> Result + use<>) {
        let Unstored { heroes, stash, ended, recorded } = self.table.take_unstored();
        let mut revisions = Vec::new();
        for (hero, character) in heroes {
            let seen = self.seen.entry(hero.clone()).or_default();
            let revision = Revision::new(&character, &character.sheet(&visit.rules), "Results from the table");
            revisions.push((hero, *seen, revision));
            *seen += 1;
        }
        let stash = stash.zip(self.stash_seen);
        self.stash_seen = self.stash_seen.map(|seen| seen + i64::from(stash.is_some()));
        let changed = revisions.iter().map(|(hero, ..)| hero.clone()).collect();
        // A fight with none of the campaign's own people in it is only practice.
        let recorded = if self.is_live() || !self.table.links().is_empty() { recorded } else { Recorded::default() };
        let (parts, links) = (self.table.fight_mut().changes(), self.links());
        let (table, campaign) = (id.to_owned(), visit.campaign.id().to_owned());
        let save = move |db: &Connection| {
            for (hero, seen, revision) in &revisions {
                Characters(db).save_played(hero, *seen, revision)?;
            }
            if let Some((goods, seen)) = &stash {
                Stashes(db).save(&campaign, *seen, goods)?;
            }
            if let Some(chapter) = &ended {
                Chapters(db).keep(&table, chapter)?;
            }

            if links.chapter.is_some() {
                Fights(db).create_live(&campaign, &table)?;
            }
            let source = Source { table: &table, chapter: links.chapter.unwrap_or(0) };
            Journal { db, campaign: &campaign }.record(source, &recorded)?;
            Fights(db).save(&table, &parts, &links)
        };
        (changed, save)
    }
}
