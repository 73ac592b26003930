//! Keeping a table and the stored sheets in step, and storing both together.

use rusqlite::Connection;

use super::seated::Seated;
use crate::{
    app::{
        Result,
        store::{Chapters, Characters, Fights, Journal, Membership, Revision, Source, Stashes, TextEdit},
        web::services::visit::Visit,
    },
    campaign::{HeroFile, Unstored},
};

/// A table that nobody has looked at for a while is told of so many of a hero's edits, and takes the rest as it is.
const MOST_EDITS_LOGGED: u32 = 10;

/// The edits of one hero that the table has not heard of.
struct Update {
    id: String,
    edits: Vec<TextEdit>,
}

impl Seated {
    /// Brings in whatever has changed in the stash and on the sheets.
    pub(super) fn catch_up(&mut self, visit: &Visit) -> Result {
        let updates = self.read_ledgers(visit)?;
        // A table whose history is full takes no more steps, and can still be looked at.
        for Update { id, edits } in updates {
            for TextEdit { revision, before, after } in edits {
                if let (Ok(before), Ok(after)) = (before.parse(), after.parse()) {
                    let _ = self.table.log_edit(&id, revision, &before, &after);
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
                let Some(listed) = characters.listed(&id)? else { continue };
                let latest = listed.revision;
                self.table.mark_npc(&id, listed.membership == Membership::Npc);
                let seen = self.seen.get(&id).copied();
                if seen == Some(latest) && self.table.character(link.who).is_some() {
                    continue;
                }
                // A sheet that cannot be read is left alone, and does not stop the game.
                let Ok(stored) = characters.get(&id, None) else { continue };
                let Ok(character) = stored.character() else { continue };
                let edits = characters.edits_since(&id, seen.unwrap_or(latest), MOST_EDITS_LOGGED)?;
                self.seen.insert(id.clone(), stored.listed.revision);
                self.table.open_ledger(&id, HeroFile { character, undone_edits: characters.undone_edits(&id)? });
                updates.push(Update { id, edits });
            }
            Ok(())
        })?;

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
        for (hero, HeroFile { character, undone_edits }) in heroes {
            let seen = self.seen.entry(hero.clone()).or_default();
            let revision = Revision::new(&character, &character.sheet(&visit.rules), "Results from the table");
            revisions.push((hero, *seen, revision, undone_edits));
            *seen += 1;
        }
        let stash = stash.zip(self.stash_seen);
        self.stash_seen = self.stash_seen.map(|seen| seen + i64::from(stash.is_some()));
        let changed = revisions.iter().map(|(hero, ..)| hero.clone()).collect();
        let new_to_party = self.new_to_party.take();
        let (parts, links) = (self.table.fight_mut().changes(), self.links());
        let (table, campaign) = (id.to_owned(), visit.campaign.id().to_owned());
        let save = move |db: &Connection| {
            for (hero, seen, revision, undone_edits) in &revisions {
                Characters(db).save_played(hero, *seen, revision)?;
                Characters(db).set_undone_edits(hero, undone_edits)?;
            }
            if let Some(hero) = &new_to_party {
                Characters(db).set_membership(hero, Membership::Party)?;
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
