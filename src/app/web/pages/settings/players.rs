//! The part of the GM's page that lists the players, and those who ask to be known again.

use axum::response::Response;
use maud::{Markup, html};

use super::{door::chosen_address, qr::qr_code};
use crate::{
    app::{
        Error, Result,
        store::{Key, KeyRole, Listed},
        web::{
            pages::parts::{Notice, button, primary},
            request::{Call, follow_campaign},
            services::{
                personal_link,
                returning::{Claim, Verdict},
            },
        },
    },
    text::list,
};

pub(super) fn revoke(call: &Call, id: &str) -> Result<Notice> {
    let key = call.visit.app.keys().into_iter().find(|key| key.id == id).ok_or(Error::Missing("link"))?;
    let freed = call.visit.revoke(id)?;
    let text = match key.role {
        KeyRole::Player => format!("{}'s link no longer works.", key.name),
        KeyRole::Gm | KeyRole::Invitation => "The old invitation no longer works.".into(),
    };
    let characters: Vec<(&str, &str)> = freed.iter().map(|id| ("character", id.as_str())).collect();
    Ok(Notice::removed_with(text, format!("reinstate|{id}"), &characters))
}

pub(super) fn reinstate(call: &Call, id: &str) -> Result<Notice> {
    call.visit.reinstate(id, call.form.all("character").map(str::to_owned).collect())?;
    Ok(Notice::text("That link works again."))
}

pub(super) fn judge(call: &Call, id: &str, verdict: Verdict) -> Result<Notice> {
    let name = call.visit.judge_claim(id, verdict)?;
    Ok(Notice::text(match verdict {
        Verdict::Admitted => format!("{name} can come in now."),
        Verdict::Refused => format!("That device was not let in as {name}."),
    }))
}

pub(super) fn stream(call: &Call) -> Result<Response> {
    follow_campaign(call, |call| Ok(lists(call).into_string()))
}

pub(super) fn section(call: &Call) -> Markup {
    let address: String = form_urlencoded::byte_serialize(call.query.get("address").as_bytes()).collect();
    let stream = call.link(&format!("/settings/stream?address={address}"));
    html! { div #joined data-stream=(stream) { (lists(call)) } }
}

fn lists(call: &Call) -> Markup {
    let players = call.visit.players();
    // This page has to open even if the database is damaged, since it restores a backup.
    let characters = call.visit.characters().unwrap_or_default();
    let origin = chosen_address(call).filter(|_| call.visit.app.door.is_open()).map(|address| address.origin);
    html! {
        form #players-and-claims.stack.tight method="post" {
            @for claim in call.visit.open_claims().unwrap_or_default() { (claim_card(&claim)) }
            @if players.is_empty() { p.soft { "Nobody has joined yet." } }
            ul.list {
                @for player in &players { (player_row(player, &characters, origin.as_deref())) }
            }
        }
    }
}

fn claim_card(claim: &Claim) -> Markup {
    html! {
        div.card.alert.row.between id={ "claim-" (claim.id) } role="status" {
            p {
                "Someone asks to come in as " b { (claim.player.name) } ". "
                "Check that their screen shows the number " b { (claim.number) } "."
            }
            div.row {
                (primary(format!("admit|{}", claim.id), "Let them in"))
                (button(format!("refuse|{}", claim.id), "Refuse"))
            }
        }
    }
}

fn player_row(player: &Key, characters: &[Listed], origin: Option<&str>) -> Markup {
    let is_his = |it: &&Listed| !it.deleted && it.owner.as_ref() == Some(&player.id);
    let heroes = list(characters.iter().filter(is_his).map(|it| &it.name), "and");
    html! {
        li id={ "key-" (player.id) } {
            div.row.between {
                span { b { (player.name) } " " small { @if heroes.is_empty() { "has no hero" } @else { (heroes) } } }
                button name="do" value={ "revoke|" (player.id) } aria-label={ "Revoke " (player.name) } { "Revoke" }
            }
            @if let Some(link) = origin.map(|origin| personal_link(origin, &player.secret)) {
                details id={ "code-" (player.id) } {
                    summary { (player.name) "'s own code" }
                    div.stack.tight {
                        p { "Whoever scans this comes in as " (player.name) ", so show it to nobody else." }
                        (qr_code(&link, &format!("{}'s own link as a QR code", player.name)))
                        code { (link) }
                    }
                }
            }
        }
    }
}
