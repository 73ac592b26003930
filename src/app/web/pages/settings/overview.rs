//! The GM's own page: who may come in, and backups. Also the page by which a player joins.

use axum::response::Response;
use maud::{Markup, PreEscaped, html};
use qrcode::{QrCode, render::svg};

use crate::app::{
    Result,
    store::{Key, KeyRole},
    web::{
        pages::parts::{Notice, Page, button, line, primary, unknown_button},
        request::{Call, admit, download, redirect},
        services::Role,
    },
};

pub(super) fn join(call: &Call) -> Result<Response> {
    match call.visit.visitor.role {
        Role::Guest if call.is_post => Ok(admit(&call.visit.app, &call.visit.join(call.form.get("name"))?, "/")),
        Role::Guest => Ok(Page::new("Join", "", Notice::default()).render(call, join_form())),
        _ => Ok(redirect("/")),
    }
}

fn join_form() -> Markup {
    html! {
        form.card.stack method="post" {
            h1 { "Join the game" }
            p {
                "There is no account to make. "
                "Give a name that the GM will know you by, then take or build a character."
            }
            div.row.fields {
                (line("Your name", "name", ""))
                (primary("join", "Join"))
            }
        }
    }
}

pub(super) fn backup(call: &Call) -> Result<Response> {
    if !call.is_post {
        return Ok(download("novus-backup", "novus", call.visit.app.back_up()?));
    }
    call.visit.app.restore(&call.body)?;
    Ok(Notice::text("Restored. What was here before is kept in the data folder, as a backup named before-restore.")
        .alone())
}

fn revoke(call: &Call, id: &str) -> Result<Notice> {
    call.visit.revoke(id)?;
    Ok(Notice::text("That link no longer works."))
}

/// The link as a QR code, without the XML declaration that a page may not hold.
fn qr_code(link: &str) -> Markup {
    let Ok(code) = QrCode::new(link) else { return html! {} };
    let document = code.render::<svg::Color<'_>>().build();
    let start = document.find("<svg").unwrap_or_default();
    PreEscaped(document[start..].to_owned())
}

fn players(call: &Call) -> Markup {
    let app = &call.visit.app;
    let link = app.link(&app.address, KeyRole::Invitation);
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
                    @for key in &app.keys() { (key_row(key)) }
                }
            }
        }
    }
}

fn key_row(key: &Key) -> Markup {
    let revoke = format!("revoke|{}", key.id);
    html! {
        @match key.role {
            KeyRole::Gm => {},
            KeyRole::Invitation => li.row.between { "The invitation" (button(revoke, "Replace it")) },
            KeyRole::Player => li.row.between {
                b { (key.name) }
                button name="do" value=(revoke) aria-label={ "Revoke " (key.name) } { "Revoke" }
            },
        }
    }
}

fn backups(call: &Call) -> Markup {
    html! {
        p {
            "One file holds every character with its revisions, and the encounters, tables and packs. They live in "
            code { (call.visit.app.options.data.display()) } "."
        }
        div { a.button.primary href="/backup" download { "Download a backup" } }
        form.row.fields method="post" action="/backup" data-binary {
            label { "A backup to restore" input type="file" name="backup" required; }
            button data-confirm="Replace everything here with this backup?" { "Restore it" }
        }
    }
}

pub(super) fn page(call: &Call) -> Result<Response> {
    let notice = match call.form.pressed() {
        _ if !call.is_post => Notice::default(),
        ["revoke", id, ..] => revoke(call, id).into(),
        _ => return unknown_button(),
    };
    let tools = [
        ("/import", "Paste from your book", "Spells, Moves, Styles and creatures, copied from the PDF or the site."),
        ("/stand-ins", "Stand-in checklist", "Confirm or correct each value that is ours and not the book's."),
        ("/creature", "Make a creature", "Start from one that exists."),
        ("/packs", "Packs", "Switch on and off, edit, and share."),
    ];
    let content = html! {
        h1 { "For the GM" }
        div.cards {
            @for (path, title, text) in tools {
                a.card href=(path) {
                    h3 { (title) }
                    small { (text) }
                }
            }
        }
        section #players.card.stack {
            h2 { "Players" }
            @if call.visit.app.options.lan {
                (players(call))
            } @else {
                p {
                    "Only this computer can reach the app. For players to join on their phones, start it with "
                    code { "novus serve --lan" } "."
                }
            }
        }
        section #backup.card.stack {
            h2 { "Backup" }
            (backups(call))
        }
    };
    Ok(Page::new("GM", "/settings", notice).render(call, content))
}
