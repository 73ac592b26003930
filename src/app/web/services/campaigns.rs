//! The campaigns on a server, and which of them a visit is to.

use std::sync::Arc;

use super::{app::App, lock::lock, visit::Visit};
use crate::{
    Rules,
    app::{
        Error, Result,
        packs::Shelf,
        store::{Campaigns, FIRST_CAMPAIGN, StoredCampaign},
    },
    text::name,
};

const MOST_CAMPAIGNS: usize = 100;

/// A campaign, with the rules that its choice of packs comes to.
pub struct Campaign {
    pub stored: StoredCampaign,
    pub rules: Rules,
}

impl Campaign {
    /// It stands for the first campaign until that is read, or while it cannot be.
    pub(super) fn unread(rules: &Rules) -> Self {
        Self { stored: StoredCampaign { id: FIRST_CAMPAIGN.into(), ..StoredCampaign::new("") }, rules: rules.clone() }
    }

    pub fn id(&self) -> &str {
        &self.stored.id
    }

    pub fn name(&self) -> &str {
        &self.stored.name
    }

    pub fn live_table(&self) -> &str {
        &self.stored.live_table
    }
}

impl App {
    /// Oldest first, with those that are deleted.
    pub fn campaigns(&self) -> Vec<Arc<Campaign>> {
        lock(&self.campaigns).clone()
    }

    /// None if it is deleted.
    pub fn campaign(&self, id: &str) -> Option<Arc<Campaign>> {
        lock(&self.campaigns).iter().find(|it| it.id() == id && !it.stored.deleted).cloned()
    }

    pub fn has_several_campaigns(&self) -> bool {
        lock(&self.campaigns).iter().filter(|it| !it.stored.deleted).count() > 1
    }

    /// Reads the campaigns, and makes their rules. The shelf is locked, so that no change to it can come between.
    pub(super) fn load_campaigns(&self, shelf: &Shelf) -> Result {
        let all_packs = self.rules();
        let mut campaigns = Vec::new();
        for stored in self.store.read(|db| Campaigns(db).list())? {
            campaigns.push(Arc::new(Campaign { rules: self.rules_for(&stored, shelf, &all_packs)?, stored }));
        }
        if campaigns.iter().all(|it| it.id() != FIRST_CAMPAIGN) {
            return Err(Error::Damaged);
        }
        *lock(&self.campaigns) = campaigns;
        self.tables.wake();
        Ok(())
    }

    /// `all_packs` are the rules that the whole shelf comes to.
    pub(super) fn rules_for(&self, campaign: &StoredCampaign, shelf: &Shelf, all_packs: &Rules) -> Result<Rules> {
        let is_left_out = |name: &String| campaign.packs_off.contains(name);
        if !shelf.packs.iter().any(|pack| pack.on && is_left_out(&pack.name)) {
            return Ok(all_packs.clone());
        }
        let mut own = shelf.clone();
        own.packs.iter_mut().for_each(|pack| pack.on &= !is_left_out(&pack.name));
        own.rules(&self.options.packs)
    }
}

impl Visit {
    /// Those that the visitor may know of, oldest first.
    pub fn campaigns(&self) -> Vec<Arc<Campaign>> {
        let mut campaigns = self.app.campaigns();
        campaigns.retain(|it| !it.stored.deleted && (self.is_gm() || it.id() == self.campaign.id()));
        campaigns
    }

    /// The same visitor, in another campaign.
    pub fn in_campaign(&self, id: &str) -> Result<Self> {
        let campaign = self.campaigns().into_iter().find(|it| it.id() == id).ok_or(Error::Missing("campaign"))?;
        Ok(self.moved_to(campaign))
    }

    /// The id of the campaign that has something with this id, if the visitor is free to go there.
    pub fn campaign_holding(&self, id: &str) -> Result<Option<String>> {
        if id.is_empty() || !self.is_gm() || !self.app.has_several_campaigns() {
            return Ok(None);
        }
        self.app.store.read(|db| Campaigns(db).holding(id))
    }

    /// Starts a campaign, and gives the visit to it.
    pub fn create_campaign(&self, name: &str) -> Result<Self> {
        if self.campaigns().len() >= MOST_CAMPAIGNS {
            return Err(Error::Refused(format!("a server has at most {MOST_CAMPAIGNS} campaigns; delete one first")));
        }
        let campaign = StoredCampaign::new(name.trim());
        self.save_campaign(campaign.clone())?;
        self.in_campaign(&campaign.id)
    }

    pub fn save_campaign(&self, campaign: StoredCampaign) -> Result {
        self.gm_only()?;
        name::check(&campaign.name)?;
        if campaign.deleted && campaign.id == FIRST_CAMPAIGN {
            return Err(Error::Refused("the first campaign cannot be deleted, but it can be renamed".into()));
        }
        let shelf = lock(&self.app.shelf);
        self.write(move |db| Campaigns(db).save(&campaign))?;
        self.app.load_campaigns(&shelf)?;
        self.app.load_keys()
    }

    pub fn set_campaign_deleted(&self, id: &str, deleted: bool) -> Result {
        let campaign = self.app.campaigns().into_iter().find(|it| it.id() == id).ok_or(Error::Missing("campaign"))?;
        self.save_campaign(StoredCampaign { deleted, ..campaign.stored.clone() })
    }
}
