//! The NPCs who are creatures.

use super::visit::Visit;
use crate::{
    Combatant,
    app::{
        Error, Result,
        store::{ID_DIGITS, Npc, Npcs, random_id},
    },
    text::name,
};

impl Visit {
    /// Those that the visitor may know of, by name.
    pub fn npcs(&self) -> Result<Vec<Npc>> {
        let mut all = self.app.store.read(|db| Npcs(db).list(self.campaign.id()))?;
        all.retain(|npc| self.is_gm() || (npc.is_offered && !npc.deleted));
        Ok(all)
    }

    pub fn npc(&self, id: &str) -> Result<Npc> {
        self.npcs()?.into_iter().find(|npc| npc.id == id).ok_or(Error::Missing("NPC"))
    }

    /// It has the creature's own name.
    pub fn combatant_of(&self, npc: &Npc) -> Result<Combatant> {
        let typed = npc.level.map_or_else(|| npc.creature.clone(), |level| format!("{}@{level}", npc.creature));
        Ok(Combatant::creature(&self.rules, &typed)?)
    }

    pub fn create_npc(&self, npc: Npc) -> Result {
        self.combatant_of(&npc)?;
        self.save_npc(Npc { id: random_id(ID_DIGITS), ..npc })
    }

    pub fn save_npc(&self, npc: Npc) -> Result {
        self.gm_only()?;
        name::check(&npc.name)?;
        let campaign = self.campaign.id().to_owned();
        self.write(move |db| Npcs(db).save(&campaign, &npc))?;
        self.app.tables.wake();
        Ok(())
    }
}
