//! Which campaign a request is for.
//!
//! A page's address always says, so that two tabs can show two campaigns. A cookie only picks the address.

use axum::response::Response;
use axum_extra::extract::CookieJar;

use super::{call::Call, cookies::Kept, responses::redirect};
use crate::app::{Result, store::FIRST_CAMPAIGN};

/// Where a request goes.
pub(super) enum Destination {
    Here(Box<Call>),
    Elsewhere(Box<Response>),
}

impl Call {
    /// It is for the campaign of what its path names, or else the one that its query names, or else the visitor's own.
    pub(super) fn destination(self) -> Result<Destination> {
        let in_query = self.query.has("campaign").then(|| self.query.get("campaign").to_owned());
        if let Some(id) = self.visit.campaign_holding(&self.id)?.or(in_query) {
            return Ok(Destination::Here(Self { visit: self.visit.in_campaign(&id)?, ..self }.into()));
        }
        let is_for_a_page = !self.is_post && !self.head.uri.path().starts_with("/api/");
        let last_seen = Kept::Campaign.read(&self.visit.app, &self.head.headers);
        let is_another = |id: &String| id != FIRST_CAMPAIGN && self.visit.app.campaign(id).is_some();
        Ok(match last_seen.filter(|id| is_for_a_page && self.is_gm() && is_another(id)) {
            Some(id) => Destination::Elsewhere(redirect(&with_campaign(&self.head.uri.to_string(), &id)).into()),
            None => Destination::Here(self.into()),
        })
    }

    fn can_choose_campaign(&self) -> bool {
        self.is_gm() && self.visit.app.has_several_campaigns()
    }

    /// The address of a page of this campaign.
    pub fn link(&self, path: &str) -> String {
        if self.can_choose_campaign() { with_campaign(path, self.visit.campaign.id()) } else { path.into() }
    }

    /// Has the browser come back to this campaign.
    pub fn campaign_cookie(&self) -> CookieJar {
        let cookie = Kept::Campaign.cookie(&self.visit.app, &self.head.headers, self.visit.campaign.id());
        if self.can_choose_campaign() { CookieJar::new().add(cookie) } else { CookieJar::new() }
    }
}

pub fn with_campaign(address: &str, campaign: &str) -> String {
    format!("{address}{}campaign={campaign}", if address.contains('?') { '&' } else { '?' })
}
