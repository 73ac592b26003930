//! The list of the user's packs, and the editor for one.

use axum::response::Response;
use maud::{Markup, html};

use super::{prices, proposal::propose};
use crate::app::{
    Error, Result,
    packs::{Shelf, Shelved},
    web::{
        pages::parts::{Notice, Page, button, fingerprint, line, primary, quiet, upload},
        request::{Call, Fields, download, redirect, unknown_button},
    },
    words::file_stem,
};

fn position(shelf: &Shelf, name: &str) -> Result<usize> {
    shelf.position(name).ok_or(Error::Missing("pack"))
}

fn change_shelf(shelf: &mut Shelf, form: &Fields) -> Result {
    let [verb, name, ..] = form.pressed();
    match verb {
        "on" | "off" => {
            let index = position(shelf, name)?;
            shelf.packs[index].on = verb == "on";
        }
        "later" => {
            let index = position(shelf, name)?;
            if index + 1 < shelf.packs.len() {
                shelf.packs.swap(index, index + 1);
            }
        }
        "new" => {
            let name = file_stem(form.filled("name")?);
            if let Some(place) = shelf.position(&name) {
                let reason = format!("there is already a pack called {}; choose another name", shelf.packs[place].name);
                return Err(Error::Refused(reason).in_field("name"));
            }
            shelf.rewrite(&name, |blank| Ok(blank.text().to_owned()))?;
        }
        "upload" => {
            let name = shelf.unused_name(&file_stem(form.get("file").trim_end_matches(".toml")));
            shelf.rewrite(&name, |_| Ok(form.get("text").to_owned()))?;
        }
        // The folder is read again before every change.
        "reload" => {}
        _ => return unknown_button(),
    }
    Ok(())
}

fn press(call: &Call) -> Notice {
    let done = match call.form.pressed() {
        ["off", name, ..] => Notice::removed(format!("{name} is switched off."), format!("on|{name}")),
        _ => Notice::text("The rules are up to date."),
    };
    propose(call, done, |shelf| change_shelf(shelf, &call.form))
}

pub(super) fn list(call: &Call) -> Result<Response> {
    let notice = if call.is_post { press(call) } else { Notice::default() };
    let packs = call.visit.app.packs();
    let content = html! {
        h1 { "Packs" }
        p.soft { "Your packs lie over the built-in rules, value by value. Where two differ, the later one wins." }
        form #shelf.card.list method="post" {
            div { b { "core" } " and " b { "stand-ins" } " " small { "are built in, and always on." } }
            @for (index, pack) in packs.iter().enumerate() {
                (pack_row(pack, index + 1 == packs.len()))
            }
        }
        div.row.fields {
            form.row.fields method="post" {
                (line("A new pack's name", "name", ""))
                (button("new", "Make it"))
            }
            (upload("upload", "Add a pack's file"))
            form method="post" { (button("reload", "Read the folder again")) }
        }
    };
    Ok(Page::new("Packs", "/settings", notice).render(call, content))
}

pub(super) fn address_of(pack: &Shelved) -> String {
    let encoded_name: String = form_urlencoded::byte_serialize(pack.name.as_bytes()).collect();
    // A plus stands for a space in a query, but not in a path.
    format!("/packs/{}", encoded_name.replace('+', "%20"))
}

fn pack_row(pack: &Shelved, is_last: bool) -> Markup {
    let name = &pack.name;
    let switch = if pack.on { "off" } else { "on" };
    let address = address_of(pack);
    html! {
        div.row.between id={ "pack-" (name) } {
            div.grow {
                b { (name) }
                @if let Some(fault) = pack.fault.as_ref().filter(|_| pack.on) {
                    p.bad { "Left out, since it cannot be read: " (fault) }
                }
            }
            div.row {
                button name="do" value={ (switch) "|" (name) } aria-pressed=(pack.on) aria-label={ "Use " (name) } {
                    @if pack.on { "On" } @else { "Off" }
                }
                @if !is_last { (quiet(format!("later|{name}"), "↓", format!("Move {name} later"))) }
                @if pack.text().is_ok() { a.button href={ (address) "/edit" } { "Edit" } }
                a.button href={ (address) "/export" } download { "Export" }
            }
        }
    }
}

/// The pack that the path names, as it is on disk now.
pub(super) fn read_pack(call: &Call) -> Result<Shelved> {
    let mut shelf = Shelf::read(&call.visit.app.options.data)?;
    let index = position(&shelf, &call.id)?;
    Ok(shelf.packs.swap_remove(index))
}

pub(super) fn export(call: &Call) -> Result<Response> {
    Ok(download(&call.id, "toml", read_pack(call)?.bytes()?.to_vec()))
}

pub(super) fn editor(call: &Call) -> Result<Response> {
    let Ok(mut stored) = read_pack(call) else { return Ok(redirect("/packs")) };
    let text = if call.is_post { call.form.get("text").replace("\r\n", "\n") } else { stored.text()?.to_owned() };
    let put_text = |shelf: &mut Shelf| shelf.rewrite(&call.id, |_| Ok(text.clone()));

    // A check while he types leaves the page's revision alone, so that a save can still tell what he started from.
    let on_disk = fingerprint(&stored.content);
    let mut revision = call.form.parsed("revision").unwrap_or(on_disk);
    let mut notice = Notice::default();
    if call.form.has("do") {
        notice = if revision == on_disk {
            propose(call, Notice::text("Saved."), put_text)
        } else {
            let why = "the pack has been changed elsewhere since you opened it; save again to write over that";
            Error::Conflict(why.into()).into()
        };
        stored = read_pack(call)?;
        revision = fingerprint(&stored.content);
    }

    let checked = call.visit.app.check_packs(put_text);
    let content = html! {
        h1 { (stored.name) }
        form #editor.card.stack.tight method="post" data-live data-stored {
            p #checked aria-live="polite" {
                @match &checked {
                    Ok(_) => span.good { "This pack loads." },
                    Err(error) => span.bad { (error) },
                }
            }
            label {
                "The pack, as TOML. It is checked as you type."
                textarea.code name="text" rows="18" spellcheck="false" { "\n" (stored.text()?) }
            }
            div.row {
                (primary("save", "Save"))
                a.button href="/packs" { "Back to the packs" }
            }
        }
        @if let Ok(rules) = checked { (prices::card(call, &stored, fingerprint(&text), rules)) }
    };
    Ok(Page { title: &stored.name, section: "/settings", revision, notice }.render(call, content))
}
