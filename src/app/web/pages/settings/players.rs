//! The part of the GM's page that says who may come in.

use maud::{Markup, PreEscaped, html};
use qrcode::{QrCode, render::svg};

use crate::app::{
    Error, Result,
    store::{Key, KeyRole},
    web::{
        pages::parts::{Notice, button},
        request::Call,
    },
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

pub(super) fn section(call: &Call) -> Markup {
    html! {
        section #players.card.stack {
            h2 { "Players" }
            @if call.visit.app.options.lan {
                (invitation_and_keys(call))
            } @else {
                p {
                    "Only this computer can reach the app. For players to join on their phones, start it with "
                    code { "novus serve --lan" } "."
                }
            }
        }
    }
}

fn invitation_and_keys(call: &Call) -> Markup {
    let link = call.visit.app.invitation(call.visit.campaign.id());
    let keys = call.visit.campaign_keys();
    html! {
        div.split {
            div.qr role="img" aria-label="The invitation as a QR code" { (qr_code(&link)) }
            form.stack.tight method="post" {
                p { "Players on this network scan the code, or open:" }
                code #invitation { (link) }
                p.soft {
                    "This is plain HTTP, for a network that you trust. "
                    "For any other, put it behind a TLS proxy, as the GM's guide describes."
                }
                ul.list {
                    @for key in &keys { (key_row(key)) }
                }
            }
        }
    }
}

/// The link as a QR code, without the XML declaration that a page may not hold.
fn qr_code(link: &str) -> Markup {
    let Ok(code) = QrCode::new(link) else { return html! {} };
    let document = code.render::<svg::Color<'_>>().build();
    let start = document.find("<svg").unwrap_or_default();
    PreEscaped(document[start..].to_owned())
}

fn key_row(key: &Key) -> Markup {
    let revoke = format!("revoke|{}", key.id);
    html! {
        @match key.role {
            KeyRole::Gm => {},
            KeyRole::Invitation => li.row.between { "The invitation" (button(revoke, "Replace it")) },
            KeyRole::Player => li.row.between id={ "key-" (key.id) } {
                b { (key.name) }
                button name="do" value=(revoke) aria-label={ "Revoke " (key.name) } { "Revoke" }
            },
        }
    }
}
