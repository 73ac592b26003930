//! Changing the user's packs. A change that would alter a stored character waits to be confirmed.

use super::{
    app::App,
    differences::{self, Difference},
    lock::lock,
    visit::Visit,
};
use crate::{
    Character, Pack, ReadError, Rules,
    app::{
        Error, Result,
        packs::{Shelf, Shelved, is_file_name},
        store::StoredCampaign,
    },
};

const BLANK_PACK: &str = "format = 1\n";

/// What came of a change to the packs.
pub enum Outcome {
    Applied,
    /// Nothing was changed, since it would alter these characters.
    Unconfirmed(Vec<Affected>),
}

/// A stored character whom a change to the packs would alter.
pub struct Affected {
    pub name: String,
    pub differences: Vec<Difference>,
}

/// A change that has been made in memory only.
struct Trial {
    old: Shelf,
    new: Shelf,
    rules: Rules,
}

impl Shelf {
    /// Changes a pack's text and switches it on. A pack that is not on the shelf starts blank, and goes last.
    pub fn rewrite(&mut self, name: &str, change: impl FnOnce(Pack) -> Result<String>) -> Result {
        if !is_file_name(name) {
            return Err(Error::Unreadable("a pack's name needs some letters or digits".into()));
        }
        let place = self.position(name).unwrap_or_else(|| {
            let blank = Shelved { name: name.into(), content: Ok(BLANK_PACK.into()), on: true, fault: None };
            self.packs.push(blank);
            self.packs.len() - 1
        });
        let shelved = &mut self.packs[place];
        shelved.content = Ok(change(shelved.pack()?)?.into_bytes());
        shelved.on = true;
        Ok(())
    }
}

impl App {
    /// The packs as they were when the rules were last made, each with its fault if it has one.
    pub fn packs(&self) -> Vec<Shelved> {
        lock(&self.shelf).packs.clone()
    }

    /// The rules as a change would leave them, without making it.
    pub fn check_packs(&self, change: impl FnOnce(&mut Shelf) -> Result) -> Result<Rules> {
        Ok(self.try_packs(change)?.rules)
    }

    pub fn keep_draft(&self, fingerprint: i64, rules: Rules) {
        *lock(&self.draft) = Some((fingerprint, rules));
    }

    /// None if another has been typed since.
    pub fn draft(&self, fingerprint: i64) -> Option<Rules> {
        lock(&self.draft).clone().filter(|(kept, _)| *kept == fingerprint).map(|(_, rules)| rules)
    }

    /// Makes a change to a copy of what is on the disk. Fails if it breaks a pack that was not broken before.
    fn try_packs(&self, change: impl FnOnce(&mut Shelf) -> Result) -> Result<Trial> {
        let old = Shelf::read(&self.options.data)?;
        let mut new = old.clone();
        change(&mut new)?;
        let rules = new.rules(&self.options.packs)?;
        match new_fault(&old, &new)?.or_else(|| new_idle_effect(&self.rules(), &rules)) {
            Some(fault) => Err(Error::Unreadable(fault)),
            None => Ok(Trial { old, new, rules }),
        }
    }
}

/// The first fault of a pack that is on in `new`, and was not broken in the same way in `old`.
fn new_fault(old: &Shelf, new: &Shelf) -> Result<Option<String>> {
    let mut broken = new.packs.iter().filter(|pack| pack.on && pack.fault.is_some()).peekable();
    if broken.peek().is_none() {
        return Ok(None);
    }
    // Making the rules is what marks a shelf's faults. It is slow, so the old shelf's are made only now.
    let mut old = old.clone();
    old.rules(&[])?;
    Ok(broken.find(|pack| !old.packs.contains(pack)).and_then(|pack| pack.fault.clone()))
}

/// An effect that could never come about, and that was not there before. One that is already stored is put up with.
fn new_idle_effect(old: &Rules, new: &Rules) -> Option<String> {
    let is_new = |fault: &&ReadError| old.idle_effects().iter().all(|known| known.cause() != fault.cause());
    new.idle_effects().iter().find(is_new).map(ToString::to_string)
}

impl Visit {
    /// Makes a change to the packs, unless it alters a stored character and has not been confirmed.
    pub fn change_packs(&self, is_confirmed: bool, change: impl FnOnce(&mut Shelf) -> Result) -> Result<Outcome> {
        let mut shelf = lock(&self.app.shelf);
        let trial = self.app.try_packs(change)?;
        if !is_confirmed {
            let mut affected = Vec::new();
            for campaign in self.campaigns() {
                let new_rules = self.app.rules_for(&campaign.stored, &trial.new, &trial.rules)?;
                affected.extend(self.moved_to(campaign).affected_by(&new_rules)?);
            }
            if !affected.is_empty() {
                return Ok(Outcome::Unconfirmed(affected));
            }
        }
        trial.new.write(&trial.old)?;
        *shelf = trial.new;
        self.app.set_rules(trial.rules);
        self.app.load_campaigns(&shelf)?;
        // Packs are files, so their receipt can only follow them. It also makes the day's backup due.
        if let Err(error) = self.write(|_| Ok(())) {
            tracing::warn!(%error, "a change to the packs has no receipt");
        }
        Ok(Outcome::Applied)
    }

    /// Chooses the packs that this campaign leaves out, unless that alters one of its characters and is not confirmed.
    pub fn leave_packs_out(&self, is_confirmed: bool, packs_off: Vec<String>) -> Result<Outcome> {
        let campaign = StoredCampaign { packs_off, ..self.campaign.stored.clone() };
        let new_rules = self.app.rules_for(&campaign, &lock(&self.app.shelf), &self.app.rules())?;
        let affected = if is_confirmed { Vec::new() } else { self.affected_by(&new_rules)? };
        if !affected.is_empty() {
            return Ok(Outcome::Unconfirmed(affected));
        }
        self.save_campaign(campaign).and(Ok(Outcome::Applied))
    }

    fn affected_by(&self, new_rules: &Rules) -> Result<Vec<Affected>> {
        let mut affected = Vec::new();
        for character in self.readable_characters()? {
            let differences = differences::between(&character.sheet(&self.rules), &character.sheet(new_rules));
            if !differences.is_empty() {
                affected.push(Affected { name: character.name().to_owned(), differences });
            }
        }
        Ok(affected)
    }

    /// The stored characters, but for those that are deleted or cannot be read.
    pub fn readable_characters(&self) -> Result<impl Iterator<Item = Character>> {
        let kept = self.characters()?.into_iter().filter(|listed| !listed.deleted);
        Ok(kept.filter_map(|listed| self.stored(&listed.id, None).ok()?.character().ok()))
    }
}
