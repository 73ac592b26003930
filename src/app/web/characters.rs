//! Stored characters, and who may do what to them. The pages and the API both come through here.

use super::call::Call;
use crate::{
    Character,
    app::{
        Error, Result,
        store::{Characters, Listed, Stored},
    },
};

impl Call {
    /// Those that the visitor may see: for a player, his own and any that nobody has taken.
    pub fn characters(&self) -> Result<Vec<Listed>> {
        let mut all = self.app.store.read(|db| Characters(db).list())?;
        all.retain(|it| self.may_see(it));
        Ok(all)
    }

    fn may_see(&self, it: &Listed) -> bool {
        self.may_change(it) || (it.owner.is_none() && !it.deleted)
    }

    pub fn may_change(&self, it: &Listed) -> bool {
        self.is_gm() || (it.owner.is_some() && it.owner.as_deref() == self.player())
    }

    pub fn stored(&self, id: &str, revision: Option<i64>) -> Result<Stored> {
        Some(self.app.store.read(|db| Characters(db).get(id, revision))?)
            .filter(|it| self.may_see(&it.listed))
            .ok_or(Error::Missing("character"))
    }

    /// The character of the path, to change.
    pub fn own(&self) -> Result<Stored> {
        Some(self.stored(&self.id, None)?)
            .filter(|it| self.may_change(&it.listed))
            .ok_or_else(|| Error::Forbidden("that character is not yours".into()))
    }

    fn allow(&self, new: &Character, old: Option<&Character>) -> Result {
        match new.needs_gm(&self.rules, old) {
            Some(deed) if !self.is_gm() => Err(Error::Forbidden(format!("only the GM can {deed}"))),
            _ => Ok(()),
        }
    }

    pub fn create(&self, character: &Character, note: &'static str) -> Result<String> {
        self.allow(character, None)?;
        let (text, sheet, owner) =
            (character.text().to_owned(), character.sheet(&self.rules), self.player().map(str::to_owned));
        self.app.store.write(move |db| Characters(db).create(&text, &sheet, owner.as_deref(), note))
    }

    /// Saves a new revision over `old`. `parent` is the one that an undo would then go back to.
    pub fn save(&self, old: &Stored, parent: Option<i64>, new: &Character, note: String) -> Result<Stored> {
        if new.text() == old.text {
            return Ok(old.clone());
        }
        self.allow(new, old.character().ok().as_ref())?;
        let (Listed { id, revision, .. }, text, sheet) =
            (old.listed.clone(), new.text().to_owned(), new.sheet(&self.rules));
        self.app.store.write(move |db| {
            Characters(db).save(&id, revision, parent, &text, &sheet, &note).and_then(|_| Characters(db).get(&id, None))
        })
    }

    pub fn set_deleted(&self, deleted: bool) -> Result {
        let id = self.own()?.listed.id;
        self.app.store.write(move |db| Characters(db).set_deleted(&id, deleted))
    }

    /// A player takes a character that nobody has, or the owner or the GM lets one go.
    pub fn hand_over(&self, takes: bool) -> Result {
        let Listed { id, owner, .. } = if takes { self.stored(&self.id, None)? } else { self.own()? }.listed;
        let (from, to) = (owner.filter(|_| !takes), self.player().filter(|_| takes).map(str::to_owned));
        self.app.store.write(move |db| Characters(db).hand_over(&id, from.as_deref(), to.as_deref()))?;
        self.app.wake_tables();
        Ok(())
    }
}
