//! Stored characters, and who may do what to them. The pages and the API both come through here.

use super::visit::Visit;
use crate::{
    Character,
    app::{
        Error, Result,
        store::{Characters, Listed, Stored},
    },
};

/// The most characters that one player may make, not counting those in the bin.
const MOST_CHARACTERS_EACH: usize = 50;

impl Visit {
    /// Those that the visitor may see: for a player, his own and any that nobody has taken.
    pub fn characters(&self) -> Result<Vec<Listed>> {
        let mut all = self.app.store.read(|db| Characters(db).list())?;
        all.retain(|listed| self.may_see(listed));
        Ok(all)
    }

    fn may_see(&self, listed: &Listed) -> bool {
        self.may_change(listed) || (listed.owner.is_none() && !listed.deleted)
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

    fn allow(&self, new: &Character, old: Option<&Character>) -> Result {
        new.check_new_names(old)?;
        match new.needs_gm(&self.rules, old) {
            Some(deed) if !self.is_gm() => Err(Error::Forbidden(format!("only the GM can {deed}"))),
            _ => Ok(()),
        }
    }

    /// Stores a new character, and gives his id.
    pub fn create(&self, character: &Character, note: &'static str) -> Result<String> {
        self.allow(character, None)?;
        let text = character.text().to_owned();
        let sheet = character.sheet(&self.rules);
        let owner = self.player().map(str::to_owned);
        self.write(move |db| {
            let characters = Characters(db);
            if let Some(player) = &owner {
                check_room(&characters, player)?;
            }
            characters.create(&text, &sheet, owner.as_deref(), note)
        })
    }

    /// Saves a new revision over `old`. `parent` is the one that an undo would then go back to.
    pub fn save(&self, old: &Stored, parent: Option<i64>, new: &Character, note: String) -> Result<Stored> {
        if new.text() == old.text {
            return Ok(old.clone());
        }
        self.allow(new, old.character().ok().as_ref())?;
        let Listed { id, revision, .. } = old.listed.clone();
        let text = new.text().to_owned();
        let sheet = new.sheet(&self.rules);
        self.write(move |db| {
            Characters(db).save(&id, revision, parent, &text, &sheet, &note)?;
            Characters(db).get(&id, None)
        })
    }

    pub fn set_deleted(&self, id: &str, deleted: bool) -> Result {
        let listed = self.own(id)?.listed;
        let comes_back_to = self.player().filter(|_| listed.deleted && !deleted).map(str::to_owned);
        self.write(move |db| {
            if let Some(player) = &comes_back_to {
                check_room(&Characters(db), player)?;
            }
            Characters(db).set_deleted(&listed.id, deleted)
        })
    }

    /// A player takes a character that nobody has.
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
        if !self.app.keys().iter().any(|key| key.id == player) {
            return Err(Error::Missing("player"));
        }
        self.stored(id, None)?;
        self.hand_over(id, None, Some(player))
    }

    fn hand_over(&self, id: &str, from: Option<&str>, to: Option<&str>) -> Result {
        let (id, from, to) = (id.to_owned(), from.map(str::to_owned), to.map(str::to_owned));
        self.write(move |db| Characters(db).hand_over(&id, from.as_deref(), to.as_deref()))?;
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
