//! The GM's own page.

use axum::response::{IntoResponse, Response};
use maud::html;

use super::{backups, campaigns, door, players};
use crate::app::{
    Result,
    web::{
        pages::parts::{Notice, Page},
        request::{Call, download, unknown_button},
        services::returning::Verdict,
    },
};

/// Each one's path, title and purpose.
const TOOLS: [(&str, &str, &str); 4] = [
    ("/stand-ins", "Make it match your book", "Confirm or correct the stand-ins that your campaign uses."),
    ("/import", "Paste from your book", "Entries and tables, copied from the PDF or the site."),
    ("/entries", "Your book", "Make or change a creature, a spell, a race or any other rule."),
    ("/packs", "Packs", "Switch on and off, rename, and share."),
];

pub(super) fn page(call: &Call) -> Result<Response> {
    let notice = match call.form.pressed() {
        _ if !call.is_post => Ok(Notice::default()),
        ["new-campaign", ..] => return campaigns::start(call),
        ["campaign", ..] => campaigns::change(call),
        ["pack", way, ..] => campaigns::switch_pack(call, way),
        ["delete", id, ..] => campaigns::delete(call, id),
        ["undelete", id, ..] => call.visit.set_campaign_deleted(id, false).map(|()| Notice::default()),
        ["let-in", ..] => door::open(call),
        ["shut-out", ..] => door::shut(call),
        ["quit", ..] => return door::quit(call),
        ["admit", id, ..] => players::judge(call, id, Verdict::Admitted),
        ["refuse", id, ..] => players::judge(call, id, Verdict::Refused),
        ["revoke", id, ..] => players::revoke(call, id),
        ["reinstate", id, ..] => players::reinstate(call, id),
        ["restore", name, ..] => call.visit.restore_kept(name).map(|before| backups::restored(&before)),
        ["accept-damage", ..] => call.visit.accept_damage().map(|()| Notice::text("Automatic backups are on again.")),
        _ => unknown_button(),
    };
    Ok(show(&call.afresh(), notice.into()))
}

/// Gives a backup, or restores the one that is sent.
pub(super) fn backup(call: &Call) -> Result<Response> {
    if !call.is_post {
        let name = format!("novus-backup-{}", jiff::ZonedDateTime::now().date());
        return Ok(download(&name, "novus", call.visit.app.back_up()?));
    }
    let before = call.visit.restore(&call.body)?;
    Ok(show(&call.afresh(), backups::restored(&before)))
}

fn show(call: &Call, notice: Notice) -> Response {
    let content = html! {
        div.row.between { h1 { "For the GM" } (door::quit_button()) }
        (door::section(call))
        div.cards {
            @for (path, title, text) in TOOLS {
                a.card href=(call.link(path)) {
                    h3 { (title) }
                    small { (text) }
                }
            }
        }
        (campaigns::section(call))
        (backups::section(call))
    };
    (call.advance_gm_key(), Page::new("GM", "/settings", notice).render(call, content)).into_response()
}
