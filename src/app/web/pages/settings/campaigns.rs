//! The part of the GM's page for this campaign's settings, and for the other campaigns.

use axum::response::Response;
use maud::{Markup, html};

use crate::app::{
    Result,
    store::{FIRST_CAMPAIGN, StoredCampaign},
    web::{
        pages::parts::{Notice, bin, button, check, hidden, instant, line, preview, quiet},
        request::{Call, redirect, with_campaign},
        services::packs::Outcome,
    },
};

pub(super) fn start(call: &Call) -> Result<Response> {
    let visit = call.visit.create_campaign(call.form.filled("name")?)?;
    Ok(redirect(&with_campaign("/", visit.campaign.id())))
}

pub(super) fn change(call: &Call) -> Result<Notice> {
    let (name, withholds_foes) = (call.form.filled("name")?.to_owned(), call.form.has("withhold"));
    call.visit.save_campaign(StoredCampaign { name, withholds_foes, ..call.visit.campaign.stored.clone() })?;
    Ok(Notice::default())
}

pub(super) fn switch_pack(call: &Call, way: &str) -> Result<Notice> {
    let pack = call.form.get("pack");
    let mut packs_off = call.visit.campaign.stored.packs_off.clone();
    packs_off.retain(|other| other != pack);
    packs_off.extend((way == "off").then(|| pack.to_owned()));
    Ok(match call.visit.leave_packs_out(call.form.has("confirmed"), packs_off)? {
        Outcome::Applied => Notice::default(),
        Outcome::Unconfirmed(consequences) => preview(&consequences),
    })
}

pub(super) fn delete(call: &Call, id: &str) -> Result<Notice> {
    call.visit.set_campaign_deleted(id, true)?;
    Ok(Notice::removed("The campaign is deleted, and its players are shut out.", format!("undelete|{id}")))
}

pub(super) fn section(call: &Call) -> Markup {
    let campaign = &call.visit.campaign.stored;
    let fields = html! {
        (line("Its name", "name", &campaign.name))
        (check("Withhold foes' figures, unless I say otherwise", "withhold", 1, campaign.withholds_foes))
    };
    let all = call.visit.app.campaigns();
    let deleted = all.iter().map(|it| &it.stored).filter(|it| it.deleted);
    html! {
        section #campaign.card.stack {
            h2 { "This campaign" }
            (instant("campaign", fields))
            (packs(call))
        }
        section #campaigns.card.stack {
            h2 { "Other campaigns" }
            p.soft { "Each has its own party, players, invitation, scenes and journal. Players see only their own." }
            (others(call))
            form #new-campaign.row.fields method="post" {
                (line("A new campaign's name", "name", ""))
                (button("new-campaign", "Start it"))
            }
        }
        (bin(deleted.map(|it| (&it.id, &it.name))))
    }
}

fn packs(call: &Call) -> Markup {
    let mut packs = call.visit.app.packs();
    packs.retain(|pack| pack.on);
    html! {
        @if !packs.is_empty() {
            div.row {
                span.soft { "The packs that it uses:" }
                @for pack in packs {
                    @let is_used = !call.visit.campaign.stored.packs_off.contains(&pack.name);
                    form method="post" id={ "uses-" (pack.name) } {
                        (hidden("pack", &pack.name))
                        button name="do" value=(if is_used { "pack|off" } else { "pack|on" }) aria-pressed=(is_used) {
                            (pack.title())
                        }
                    }
                }
            }
        }
    }
}

fn others(call: &Call) -> Markup {
    let mut others = call.visit.campaigns();
    others.retain(|other| other.id() != call.visit.campaign.id());
    html! {
        form.list method="post" {
            @for other in others {
                div.row.between id={ "campaign-" (other.id()) } {
                    a href=(with_campaign("/", other.id())) { (other.name()) }
                    @if other.id() != FIRST_CAMPAIGN {
                        (quiet(format!("delete|{}", other.id()), "Delete", format!("Delete {}", other.name())))
                    }
                }
            }
        }
    }
}
