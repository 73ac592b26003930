//! The campaigns, and their journals.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::operation::{Created, Json};
use crate::{
    app::{
        Error, Result,
        web::{
            request::Call,
            services::{Campaign, journal::Recap},
        },
    },
    campaign::HappeningKind,
    text::name,
};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewCampaign {
    #[schemars(length(min = 1, max = name::LONGEST))]
    name: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct CampaignList {
    campaigns: Vec<ListedCampaign>,
}

#[derive(Serialize, JsonSchema)]
struct ListedCampaign {
    id: String,
    name: String,
    /// The id of its live table.
    table: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Started {
    #[serde(flatten)]
    campaign: ListedCampaign,
    /// The link by which players join it.
    invitation: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Journal {
    /// Oldest first.
    evenings: Vec<Evening>,
}

#[derive(Serialize, JsonSchema)]
struct Evening {
    number: i64,
    /// As YYYY-MM-DD.
    date: String,
    /// What the players read, as Markdown.
    recap: String,
    /// What happened, in order. A player is not given those that the GM has put in his own words.
    events: Vec<Event>,
    /// The text of each of those that is a `note`.
    notes: Vec<String>,
    /// Null for a player.
    private_notes: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Event {
    kind: HappeningKind,
    text: String,
}

impl From<&Campaign> for ListedCampaign {
    fn from(campaign: &Campaign) -> Self {
        Self { id: campaign.id().into(), name: campaign.name().into(), table: campaign.live_table().into() }
    }
}

impl From<Recap> for Evening {
    fn from(recap: Recap) -> Self {
        let events: Vec<Event> =
            recap.events.iter().map(|it| Event { kind: it.kind, text: it.text().into() }).collect();
        let notes = events.iter().filter(|it| it.kind == HappeningKind::Note).map(|it| it.text.clone()).collect();
        Self {
            number: recap.number,
            recap: recap.public_text(),
            date: recap.date,
            events,
            notes,
            private_notes: recap.private_notes,
        }
    }
}

pub(super) fn list(call: &Call, (): ()) -> Result<Json<CampaignList>> {
    Ok(Json(CampaignList { campaigns: call.visit.campaigns().iter().map(|it| (&**it).into()).collect() }))
}

pub(super) fn start(call: &Call, Json(new): Json<NewCampaign>) -> Result<Created<Started>> {
    if new.name.trim().is_empty() {
        return Err(Error::Refused("a campaign needs a name".into()));
    }
    let campaign = call.visit.create_campaign(&new.name)?.campaign;
    Ok(Created(Started { campaign: (&*campaign).into(), invitation: call.visit.app.usual_invitation(campaign.id()) }))
}

pub(super) fn recap(call: &Call, (): ()) -> Result<Json<Journal>> {
    let recaps = call.visit.in_campaign(&call.id)?.recaps(u32::MAX)?;
    Ok(Json(Journal { evenings: recaps.into_iter().map(Evening::from).collect() }))
}
