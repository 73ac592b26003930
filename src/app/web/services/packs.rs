//! Changing the user's packs. A change that has consequences waits to be confirmed.

use super::{app::App, consequences::Consequences, lock::lock, visit::Visit};
use crate::{
    Pack, Rules,
    app::{
        Error, Result,
        packs::{Shelf, Shelved, is_file_name},
        store::StoredCampaign,
    },
    rules::Amendment,
};

const BLANK_PACK: &str = "format = 1\n";

/// What came of a change to the packs.
pub enum Outcome {
    Applied,
    /// Nothing was changed.
    Unconfirmed(Consequences),
}

/// What a change put in a pack.
pub struct Written {
    pub(super) before: Shelved,
    /// None where the whole text was given, so that only comparing can tell.
    pub(super) paths: Option<Vec<String>>,
}

/// A change that has been made in memory only.
pub(super) struct Trial {
    old: Shelf,
    pub new: Shelf,
    pub rules: Rules,
    pub written: Option<Written>,
}

/// A change to the shelf, which tells of the pack that it writes in, if any.
pub trait ShelfChange: FnOnce(&mut Shelf) -> Result<Option<Written>> {}

impl<F: FnOnce(&mut Shelf) -> Result<Option<Written>>> ShelfChange for F {}

impl Shelf {
    /// Changes a pack's text and switches it on. A pack that is not on the shelf starts blank, and goes last.
    pub fn rewrite(&mut self, name: &str, change: impl FnOnce(Pack) -> Result<Pack>) -> Result<Written> {
        let (shelved, before) = self.put_in_force(name)?;
        shelved.content = Ok(change(shelved.pack()?)?.text().into());
        Ok(Written { before, paths: None })
    }

    /// Gives the pack, and a copy of it as it was.
    fn put_in_force(&mut self, name: &str) -> Result<(&mut Shelved, Shelved)> {
        if !is_file_name(name) {
            return Err(Error::Unreadable("a pack's name needs some letters or digits".into()));
        }
        let place = self.position(name).unwrap_or_else(|| {
            let blank = Shelved { name: name.into(), content: Ok(BLANK_PACK.into()), on: true, fault: None };
            self.packs.push(blank);
            self.packs.len() - 1
        });
        let shelved = &mut self.packs[place];
        let before = shelved.clone();
        shelved.on = true;
        Ok((shelved, before))
    }

    /// As [`Self::rewrite`], to write an amendment in it.
    pub fn amend(&mut self, name: &str, amendment: &Amendment) -> Result<Written> {
        // What it has to say depends on what lies under it, so it is first put in its place.
        let (_, before) = self.put_in_force(name)?;
        let rules = self.rules(&[])?;
        self.rewrite(name, |pack| Ok(rules.amended(&pack, amendment)?.0))?;
        Ok(Written { before, paths: Some(amendment.paths().map(str::to_owned).collect()) })
    }
}

impl App {
    /// The packs as they were when the rules were last made, each with its fault if it has one.
    pub fn packs(&self) -> Vec<Shelved> {
        lock(&self.shelf).packs.clone()
    }

    /// The rules as a change would leave them, without making it.
    pub fn check_packs(&self, change: impl ShelfChange) -> Result<Rules> {
        Ok(self.try_packs(change)?.rules)
    }

    /// Makes a change to a copy of what is on the disk. Fails if it breaks a pack that was not broken before.
    fn try_packs(&self, change: impl ShelfChange) -> Result<Trial> {
        let old = Shelf::read(&self.options.data)?;
        let mut new = old.clone();
        let written = change(&mut new)?;
        let rules = new.rules(&self.options.packs)?;
        // An effect that could never come about is put up with only if it is stored already.
        let idle_effect = rules.idle_effect_not_in(&self.rules()).map(ToString::to_string);
        match new_fault(&old, &new)?.or(idle_effect) {
            Some(fault) => Err(Error::Unreadable(fault)),
            None => Ok(Trial { old, new, rules, written }),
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

impl Visit {
    /// Makes a change to the packs, unless it has consequences and has not been confirmed.
    pub fn change_packs(&self, is_confirmed: bool, change: impl ShelfChange) -> Result<Outcome> {
        let mut shelf = lock(&self.app.shelf);
        let trial = self.app.try_packs(change)?;
        let consequences = if is_confirmed { Consequences::default() } else { self.consequences_of(&trial)? };
        if !consequences.is_empty() {
            return Ok(Outcome::Unconfirmed(consequences));
        }
        trial.new.write(&trial.old)?;
        lock(&self.app.desk).note_change(trial.old, &trial.new);
        *shelf = trial.new;
        self.app.set_rules(trial.rules);
        self.app.load_campaigns(&shelf)?;
        // Packs are files, so their receipt can only follow them. It also makes the day's backup due.
        if let Err(error) = self.write(|_| Ok(())) {
            tracing::warn!(%error, "a change to the packs has no receipt");
        }
        Ok(Outcome::Applied)
    }

    /// Chooses the packs that this campaign leaves out, unless that has consequences and is not confirmed.
    pub fn leave_packs_out(&self, is_confirmed: bool, packs_off: Vec<String>) -> Result<Outcome> {
        let campaign = StoredCampaign { packs_off, ..self.campaign.stored.clone() };
        let new_rules = self.app.rules_for(&campaign, &lock(&self.app.shelf), &self.app.rules())?;
        let mut consequences = Consequences::default();
        if !is_confirmed {
            consequences.add_for_campaign(self, &new_rules)?;
        }
        if !consequences.is_empty() {
            return Ok(Outcome::Unconfirmed(consequences));
        }
        self.save_campaign(campaign).and(Ok(Outcome::Applied))
    }
}
