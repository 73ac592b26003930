//! The GM's own page: who may come in, and backups. Also the page by which a player joins.

use maud::{Markup, PreEscaped, html};
use qrcode::{QrCode, render::svg};

use super::frame::{Notice, Page, button, line, primary, unknown_order};
use crate::app::{
    Result,
    web::{
        call::{Answer, Call, download, go},
        guard::Role,
        lock,
    },
};

pub(super) fn join(call: &Call) -> Answer {
    match call.visitor.role {
        Role::Guest if call.is_post => Ok(call.app.admit(&call.join(call.form.get("name"))?, "/")),
        Role::Guest => Page::new("Join", "", Notice::default()).with(call, html! { form.card.stack method="post" {
            h1 { "Join the game" }
            p { "There is no account to make. Give a name that the GM will know you by, then take or build a character." }
            div.row.fields { (line("Your name", "name", "")) (primary("join", "Join")) }
        } }),
        _ => go("/"),
    }
}

pub(super) fn backup(call: &Call) -> Answer {
    let mut shelf = lock(&call.app.shelf);
    let mut restored = crate::app::packs::Shelf::read(&call.app.options.data)?;
    if !call.is_post {
        return download("novus-backup", "novus", call.app.store.back_up(&restored.packs)?);
    }
    let (old, packs) =
        (restored.clone(), call.app.with_tables_closed(|| call.app.store.restore(&call.body, &restored.packs))?);
    // A pack that the backup lacks is switched off, and kept.
    restored.packs.retain_mut(|own| {
        own.on = false;
        packs.iter().all(|it| it.name != own.name)
    });
    restored.packs.splice(0..0, packs);
    restored.write(&old)?;
    *lock(&call.app.rules) = restored.rules(&call.app.options.packs)?;
    *shelf = restored;
    call.app.change_keys(|_| Ok(()))?;
    Notice::text("Restored. What was here before is kept in the data folder, as a backup named before-restore.").alone()
}

fn revoke(call: &Call, id: &str) -> Result<Notice> {
    let id = Some(id.to_owned()).filter(|id| call.visitor.key.as_ref().is_none_or(|own| own.id != *id));
    call.app.change_keys(move |keys| id.map_or(Ok(()), |id| keys.revoke(&id)))?;
    call.app.wake_tables();
    Ok(Notice::text("That link no longer works."))
}

fn players(call: &Call) -> Markup {
    let (app, keys) = (&call.app, call.app.keys.borrow().clone());
    let link = app.link(&app.address, "invitation");
    let code = QrCode::new(&link).map(|code| code.render::<svg::Color<'_>>().build()).unwrap_or_default();
    html! { div.split {
        div.qr role="img" aria-label="The invitation as a QR code" { (PreEscaped(code.find("<svg").map_or("", |start| &code[start..]))) }
        form.stack.tight method="post" {
            p { "Players on this network scan the code, or open:" }
            code #invitation { (link) }
            p.soft { "This is plain HTTP, for a network that you trust. For any other, put it behind a TLS proxy, as the GM's guide describes." }
            ul.list { @for key in keys.iter().filter(|it| it.role != "gm") { li.row.between {
                @if key.role == "player" { b { (key.name) } button name="do" value={ "revoke|" (key.id) } aria-label={ "Revoke " (key.name) } { "Revoke" } }
                @else { "The invitation" (button(format!("revoke|{}", key.id), "Replace it")) }
            } } }
        }
    } }
}

pub(super) fn page(call: &Call) -> Answer {
    let notice = match call.form.order() {
        _ if !call.is_post => Notice::default(),
        ["revoke", id, ..] => revoke(call, id).into(),
        _ => return unknown_order(),
    };
    let tools = [
        ("/import", "Paste from your book", "Spells, Moves, Styles and creatures, copied from the PDF or the site."),
        ("/stand-ins", "Stand-in checklist", "Confirm or correct each value that is ours and not the book's."),
        ("/creature", "Make a creature", "Start from one that exists."),
        ("/packs", "Packs", "Switch on and off, edit, and share."),
    ];
    Page::new("GM", "/settings", notice).with(call, html! {
        h1 { "For the GM" }
        div.cards { @for (path, title, text) in tools { a.card href=(path) { h3 { (title) } small { (text) } } } }
        section #players.card.stack { h2 { "Players" }
            @if call.app.options.lan { (players(call)) }
            @else { p { "Only this computer can reach the app. For players to join on their phones, start it with " code { "novus serve --lan" } "." } }
        }
        section #backup.card.stack { h2 { "Backup" }
            p { "One file holds every character with its revisions, and the encounters, tables and packs. They live in " code { (call.app.options.data.display()) } "." }
            div { a.button.primary href="/backup" download { "Download a backup" } }
            form.row.fields method="post" action="/backup" data-binary {
                label { "A backup to restore" input type="file" name="backup" required; }
                button data-confirm="Replace everything here with this backup?" { "Restore it" }
            }
        }
    })
}
