//! Stored characters, and who may do what to them. The pages and the API both come through here.

use super::visit::Visit;
use crate::{
    Character,
    app::{
        Error, Result,
        store::{Characters, HandEdits, Listed, Membership, Revision, Stored},
    },
    campaign::done_by_hand,
};

/// The most characters that one player may make, not counting those in the bin.
const MOST_CHARACTERS_EACH: usize = 50;

/// In characters. It leaves room for what a copy adds.
const LONGEST_NAME_COPIED: usize = 85;

/// Whether the rules have vouched for what an edit gives a hero. If not, and a player made it, the GM is told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Earned {
    Yes,
    No,
}

impl Visit {
    /// Those that the visitor may see: for a player, his own and any that the GM offers.
    pub fn characters(&self) -> Result<Vec<Listed>> {
        let mut all = self.app.store.read(|db| Characters(db).list(self.campaign.id()))?;
        all.retain(|listed| self.may_see(listed));
        Ok(all)
    }

    fn may_see(&self, listed: &Listed) -> bool {
        let is_offered = listed.owner.is_none() && !listed.deleted && listed.membership != Membership::Npc;
        listed.campaign == self.campaign.id() && (self.may_change(listed) || is_offered)
    }

    pub fn may_change(&self, listed: &Listed) -> bool {
        self.is_gm() || (listed.owner.is_some() && listed.owner.as_deref() == self.player())
    }

    pub fn stored(&self, id: &str, revision: Option<i64>) -> Result<Stored> {
        Some(self.app.store.read(|db| Characters(db).get(id, revision))?)
            .filter(|stored| self.may_see(&stored.listed))
            .ok_or(Error::Missing("character"))
    }

    /// A character that the visitor may change.
    pub fn own(&self, id: &str) -> Result<Stored> {
        Some(self.stored(id, None)?)
            .filter(|stored| self.may_change(&stored.listed))
            .ok_or_else(|| Error::Forbidden("that character is not yours".into()))
    }

    pub(super) fn allow(&self, new: &Character, old: Option<&Character>) -> Result {
        new.check_new_names(old)?;
        match new.needs_gm(&self.rules, old) {
            Some(deed) if !self.is_gm() => Err(Error::Forbidden(format!("only the GM can {deed}"))),
            _ => Ok(()),
        }
    }

    /// Stores a new character, and gives his id. A player's first joins the party, whatever `membership` says.
    pub fn create(&self, character: &Character, membership: Membership, note: &str) -> Result<String> {
        self.allow(character, None)?;
        let first = Revision::new(character, &character.sheet(&self.rules), note);
        let owner = self.player().map(str::to_owned);
        let campaign = self.campaign.id().to_owned();
        let id = self.write(move |db| {
            let characters = Characters(db);
            let Some(player) = owner.as_deref() else { return characters.create(&campaign, membership, None, &first) };
            check_room(&characters, player)?;
            let is_in_party = |own: &Listed| own.membership == Membership::Party && !own.deleted;
            let has_hero = characters.owned_by(player)?.iter().any(is_in_party);
            let membership = if has_hero { Membership::Reserve } else { Membership::Party };
            characters.create(&campaign, membership, Some(player), &first)
        })?;
        self.tell_of_change_to(&id);
        Ok(id)
    }

    /// Saves a new revision over `old`. `parent` is the one that an undo would then go back to.
    pub fn save(
        &self,
        old: &Stored,
        parent: Option<i64>,
        new: &Character,
        note: &str,
        earned: Earned,
    ) -> Result<Stored> {
        if new.text() == old.text {
            return Ok(old.clone());
        }
        let before = old.character().ok();
        self.allow(new, before.as_ref())?;
        let to_review = before.filter(|_| !self.is_gm() && earned == Earned::No);
        let gains = to_review.map(|before| done_by_hand(&before, new, &self.rules)).unwrap_or_default();
        let Listed { id, revision, .. } = old.listed.clone();
        let new = Revision::new(new, &new.sheet(&self.rules), note);
        let saved = self.write(move |db| {
            Characters(db).save(&id, revision, parent, &new)?;
            gains.iter().try_for_each(|gain| HandEdits(db).note(&id, revision + 1, &gain.to_string()))?;
            Characters(db).get(&id, None)
        })?;
        self.tell_of_change_to(&saved.listed.id);
        Ok(saved)
    }

    /// Saves what he has done away from any table, such as a spell. An undo looks past it, to the last edit.
    pub fn save_play(&self, old: &Stored, new: &Character, note: &str, earned: Earned) -> Result {
        self.save(old, old.parent, new, note, earned).map(drop)
    }

    /// Stores a copy under a name of its own, and gives its id and that name.
    pub fn copy(&self, id: &str) -> Result<(String, String)> {
        let (original, others) = (self.stored(id, None)?.character()?, self.characters()?);
        let stem: String = original.name().chars().take(LONGEST_NAME_COPIED).collect();
        let mut names = [format!("{stem} (copy)")].into_iter().chain((2..).map(|nth| format!("{stem} (copy {nth})")));
        let name = names.find(|name| others.iter().all(|other| other.name != *name)).unwrap_or(stem);
        let copy = original.with_values([("name", name.clone())]).map_err(Error::Refused)?;
        Ok((self.create(&copy, Membership::Npc, "Duplicated")?, name))
    }

    /// Takes back the last edit, and keeps all that play has done since. Gives that edit's note.
    pub fn undo_edit(&self, now: &Stored) -> Result<String> {
        let id = &now.listed.id;
        let undone_at_a_table = self.app.store.read(|db| Characters(db).undone_edits(id))?;
        let mut parent = now.parent;
        while let Some(revision) = parent.filter(|revision| undone_at_a_table.contains(&(revision + 1))) {
            parent = self.stored(id, Some(revision))?.parent;
        }
        let revision = parent.ok_or(Error::Refused("there is nothing to undo".into()))?;
        let [before, after] = [self.stored(id, Some(revision))?, self.stored(id, Some(revision + 1))?];
        let undone = if after.text == now.text {
            before.character()?
        } else {
            let (now, before, after) = (now.character()?, before.character()?, after.character()?);
            // A refund for something that has since been sold or given away would be money from nothing.
            let gone = after.goods(&self.rules).beyond(&before.goods(&self.rules)).beyond(&now.goods(&self.rules));
            if !gone.is_empty() {
                return Err(Error::Refused(format!("that cannot be undone: he no longer has {gone}")));
            }
            now.with_edit(&self.rules, &after, &before).map_err(Error::Refused)?
        };
        self.save(now, before.parent, &undone, "Undo", Earned::No)?;
        self.app.store.read(|db| Characters(db).note_of(id, revision + 1))
    }

    pub fn set_deleted(&self, id: &str, deleted: bool) -> Result {
        let listed = self.own(id)?.listed;
        let is_in_party = listed.membership == Membership::Party;
        let comes_back_to = self.player().filter(|_| listed.deleted && !deleted).map(str::to_owned);
        self.write(move |db| {
            if let Some(player) = &comes_back_to {
                check_room(&Characters(db), player)?;
            }
            Characters(db).set_deleted(&listed.id, deleted)
        })?;
        if deleted {
            self.send_away(id);
        } else if is_in_party {
            self.call_back(id)?;
        }
        self.tell_of_change_to(id);
        Ok(())
    }

    /// A player takes a character that nobody has, who thereby joins the party.
    pub fn take(&self, id: &str) -> Result {
        self.stored(id, None)?;
        self.hand_over(id, None, self.player())
    }

    /// The owner or the GM lets a character go. Gives whose he was.
    pub fn release(&self, id: &str) -> Result<Option<String>> {
        let owner = self.own(id)?.listed.owner;
        self.hand_over(id, owner.as_deref(), None)?;
        Ok(owner)
    }

    /// Gives a character that nobody has to a player: the visitor himself, or anyone if he is the GM.
    pub fn give_back(&self, id: &str, player: &str) -> Result {
        if self.player() != Some(player) {
            self.gm_only()?;
        }
        if !self.campaign_keys().iter().any(|key| key.id == player) {
            return Err(Error::Missing("player"));
        }
        self.stored(id, None)?;
        self.hand_over(id, None, Some(player))
    }

    fn hand_over(&self, id: &str, from: Option<&str>, to: Option<&str>) -> Result {
        let (id, from, to) = (id.to_owned(), from.map(str::to_owned), to.map(str::to_owned));
        self.write(move |db| {
            Characters(db).hand_over(&id, from.as_deref(), to.as_deref())?;
            if to.is_some() { Characters(db).set_membership(&id, Membership::Party) } else { Ok(()) }
        })?;
        self.app.tables.wake();
        Ok(())
    }
}

fn check_room(characters: &Characters<'_>, player: &str) -> Result {
    let kept = characters.owned_by(player)?.iter().filter(|listed| !listed.deleted).count();
    if kept >= MOST_CHARACTERS_EACH {
        return Err(Error::Refused(format!(
            "a player keeps at most {MOST_CHARACTERS_EACH} characters; delete one first"
        )));
    }
    Ok(())
}
