//! A campaign's party: who is in it, and how each of them is.

use super::visit::Visit;
use crate::{
    Sheet,
    app::{
        Result,
        store::{Characters, HandEdit, HandEdits, Listed, Membership},
    },
};

/// A member of the party at a glance.
pub struct Hero {
    pub listed: Listed,
    /// None if his file cannot be read.
    pub sheet: Option<Sheet>,
    /// The name of his player.
    pub player: Option<String>,
    /// Empty for anyone but the GM.
    pub hand_edits: Vec<HandEdit>,
}

impl Visit {
    /// Every player may know who is in the party, though not read another's sheet.
    pub fn party(&self) -> Result<Vec<Listed>> {
        let mut all = self.app.store.read(|db| Characters(db).list(self.campaign.id()))?;
        all.retain(|listed| listed.membership == Membership::Party && !listed.deleted);
        Ok(all)
    }

    pub fn party_at_a_glance(&self) -> Result<Vec<Hero>> {
        let keys = self.campaign_keys();
        let glance = |listed: Listed| {
            let stored = self.app.store.read(|db| Characters(db).get(&listed.id, None));
            let sheet = stored.and_then(|stored| stored.character()).ok().map(|it| it.sheet(&self.rules));
            let player = keys.iter().find(|key| Some(&key.id) == listed.owner.as_ref()).map(|key| key.name.clone());
            let hand_edits =
                self.is_gm().then(|| self.app.store.read(|db| HandEdits(db).of(&listed.id))).transpose()?;
            Ok(Hero { listed, sheet, player, hand_edits: hand_edits.unwrap_or_default() })
        };
        self.party()?.into_iter().map(glance).collect()
    }

    pub fn set_membership(&self, id: &str, membership: Membership) -> Result {
        self.gm_only()?;
        let was = self.stored(id, None)?.listed.membership;
        let character = id.to_owned();
        self.write(move |db| Characters(db).set_membership(&character, membership))?;
        match (was == Membership::Party, membership == Membership::Party) {
            (true, false) => self.send_away(id),
            (false, true) => self.call_back(id)?,
            _ => {}
        }
        self.app.tables.wake();
        Ok(())
    }

    /// The GM has seen a hero's edits, up to the one with this number.
    pub fn accept_hand_edits(&self, id: &str, number: i64) -> Result {
        self.gm_only()?;
        let character = self.stored(id, None)?.listed.id;
        self.write(move |db| HandEdits(db).forget_up_to(&character, number))?;
        self.tell_of_change_to(id);
        Ok(())
    }
}
