//! The list of the user's packs, and the editor for one.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use axum::response::Response;
use maud::{Markup, html};

use super::proposal::{Proposal, propose};
use crate::app::{
    Error, Result,
    packs::{Shelf, Shelved},
    web::{
        pages::parts::{Page, button, line, primary, quiet, unknown_button, upload},
        request::{Call, Fields, download, redirect},
    },
    words::file_stem,
};

fn position(shelf: &Shelf, name: &str) -> Result<usize> {
    shelf.packs.iter().position(|pack| pack.name == name).ok_or(Error::Missing("pack"))
}

/// A file name for a new pack. One of the same name is never written over.
fn free_name(shelf: &Shelf, wanted: &str) -> String {
    let stem = file_stem(wanted);
    let mut name = stem.clone();
    let mut number = 1;
    while position(shelf, &name).is_ok() {
        number += 1;
        name = format!("{stem}-{number}");
    }
    name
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
            let name = free_name(shelf, form.get("name"));
            shelf.rewrite(&name, |blank| Ok(blank.text().to_owned()))?;
        }
        "upload" => {
            let name = free_name(shelf, form.get("file").trim_end_matches(".toml"));
            shelf.rewrite(&name, |_| Ok(form.get("text").to_owned()))?;
        }
        // The folder is read again before every change.
        "reload" => {}
        _ => return unknown_button(),
    }
    Ok(())
}

pub(super) fn list(call: &Call) -> Result<Response> {
    let mut proposal = Proposal::default();
    if call.is_post {
        proposal = propose(call, "The rules are up to date.", |shelf| change_shelf(shelf, &call.form));
    }
    let packs = call.visit.app.packs();
    let content = html! {
        h1 { "Packs" }
        (proposal.preview.unwrap_or_default())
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
    Ok(Page::new("Packs", "/settings", proposal.notice).render(call, content))
}

fn pack_row(pack: &Shelved, is_last: bool) -> Markup {
    let name = &pack.name;
    let switch = if pack.on { "off" } else { "on" };
    let encoded_name: String = form_urlencoded::byte_serialize(name.as_bytes()).collect();
    // A plus stands for a space in a query, but not in a path.
    let address = format!("/packs/{}", encoded_name.replace('+', "%20"));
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
                a.button href={ (address) "/edit" } { "Edit" }
                a.button href={ (address) "/export" } download { "Export" }
            }
        }
    }
}

/// The pack that the path names, as it is on disk now.
fn read_pack(call: &Call) -> Result<Shelved> {
    let mut shelf = Shelf::read(&call.visit.app.options.data)?;
    let index = position(&shelf, &call.id)?;
    Ok(shelf.packs.swap_remove(index))
}

pub(super) fn export(call: &Call) -> Result<Response> {
    Ok(download(&call.id, "toml", read_pack(call)?.text))
}

/// Stands for a text, so that a save can tell whether the file is still the one that was opened.
fn fingerprint(text: &str) -> i64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text) as i64
}

pub(super) fn editor(call: &Call) -> Result<Response> {
    let Ok(stored) = read_pack(call) else { return Ok(redirect("/packs")) };
    let text = if call.is_post { call.form.get("text").replace("\r\n", "\n") } else { stored.text.clone() };
    let put_text = |shelf: &mut Shelf| shelf.rewrite(&call.id, |_| Ok(text.clone()));

    let on_disk = fingerprint(&stored.text);
    let mut revision = call.form.parsed("revision").unwrap_or(on_disk);
    let mut proposal = Proposal::default();
    if call.form.has("do") {
        proposal = if revision == on_disk {
            propose(call, "Saved.", put_text)
        } else {
            let why = "the pack has been changed elsewhere since you opened it; save again to write over that";
            Proposal::refused(Error::Conflict(why.into()))
        };
        revision = fingerprint(&read_pack(call)?.text);
    }

    let content = html! {
        h1 { (stored.name) }
        (proposal.preview.unwrap_or_default())
        form #editor.card.stack.tight method="post" data-live data-keep {
            p #checked aria-live="polite" {
                @match call.visit.app.check_packs(put_text) {
                    Ok(_) => span.good { "This pack loads." },
                    Err(error) => span.bad { (error) },
                }
            }
            label {
                "The pack, as TOML. It is checked as you type."
                textarea.code name="text" rows="26" spellcheck="false" { "\n" (text) }
            }
            div.row {
                (primary("save", "Save"))
                a.button href="/packs" { "Back to the packs" }
            }
        }
    };
    let page = Page { title: &stored.name, section: "/settings", revision, notice: proposal.notice };
    Ok(page.render(call, content))
}
