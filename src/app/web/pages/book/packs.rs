//! The list of the user's packs, and the editor for one.

use axum::response::Response;
use maud::{Markup, html};

use super::{
    prices,
    proposal::{propose, title_of_pack, undo},
};
use crate::{
    Pack, Rules,
    advice::priced_entries,
    app::{
        Error, Result,
        packs::{Shelf, Shelved, stem_for},
        web::{
            pages::parts::{Notice, Page, button, code_box, fingerprint, line, primary, quiet, upload},
            request::{Call, download, redirect, unknown_button},
            services::packs::Written,
        },
    },
    rules::Kind,
    text::{Id, name},
};

fn position(shelf: &Shelf, name: &str) -> Result<usize> {
    shelf.position(name).ok_or(Error::Missing("pack"))
}

fn change_shelf(shelf: &mut Shelf, call: &Call) -> Result<Option<Written>> {
    let form = &call.form;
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
            let title = unused_title(shelf, call, None)?;
            let name = shelf.unused_name(&stem_for(title));
            shelf.rewrite(&name, |blank| {
                Ok(if name == title { blank } else { blank.renamed(call.rules(), title)? })
            })?;
        }
        "rename" => {
            let index = position(shelf, name)?;
            let renamed = shelf.packs[index].pack()?.renamed(call.rules(), unused_title(shelf, call, Some(index))?)?;
            shelf.packs[index].content = Ok(renamed.text().into());
        }
        "delete" => drop(shelf.packs.remove(position(shelf, name)?)),
        "upload" => {
            let name = shelf.unused_name(&stem_for(form.get("file").trim_end_matches(".toml")));
            shelf.rewrite(&name, |blank| Ok(Pack::new(blank.file(), form.get("text"))))?;
        }
        // The folder is read again before every change.
        "reload" => {}
        _ => return unknown_button(),
    }
    Ok(None)
}

/// The name that has been typed, for a new pack or for the one at a place.
fn unused_title<'a>(shelf: &Shelf, call: &'a Call, own_place: Option<usize>) -> Result<&'a str> {
    call.form.read_with("name", name::check)?;
    let title = call.form.filled("name")?;
    let others = shelf.packs.iter().enumerate().filter(|(place, _)| Some(*place) != own_place);
    match others.map(|(_, pack)| pack.title()).find(|other| Id::new(other) == Id::new(title)) {
        Some(other) => {
            Err(Error::Refused(format!("there is already a pack called {other}; choose another name")).in_field("name"))
        }
        None => Ok(title),
    }
}

fn press(call: &Call) -> Notice {
    let done = match call.form.pressed() {
        ["undo", change, ..] => return undo(call, change).into(),
        ["off", name, ..] => format!("{} is switched off.", title_of_pack(call, name)),
        ["delete", name, ..] => format!("{} is deleted. Its file is in packs/deleted.", title_of_pack(call, name)),
        ["on", name, ..] => format!("{} is switched on.", title_of_pack(call, name)),
        ["later", name, ..] => format!("{} now comes later, and so wins over more.", title_of_pack(call, name)),
        ["new", ..] => "The pack is made. Each form can now save to it.".into(),
        ["rename", ..] => "The pack is renamed.".into(),
        ["upload", ..] => "The pack is added, and is on.".into(),
        _ => "The rules are up to date.".into(),
    };
    propose(call, done, |shelf| change_shelf(shelf, call))
}

pub(super) fn list(call: &Call) -> Result<Response> {
    let notice = if call.is_post { press(call) } else { Notice::default() };
    let packs = call.visit.app.packs();
    let content = html! {
        h1 { "Packs" }
        p.soft { "Your packs lie over the built-in rules, value by value. Where two differ, the later one wins." }
        div #shelf.card.list {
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

fn address_of(pack: &Shelved) -> String {
    let encoded_name: String = form_urlencoded::byte_serialize(pack.name.as_bytes()).collect();
    // A plus stands for a space in a query, but not in a path.
    format!("/packs/{}", encoded_name.replace('+', "%20"))
}

fn pack_row(pack: &Shelved, is_last: bool) -> Markup {
    let (name, title) = (&pack.name, pack.title());
    let switch = if pack.on { "off" } else { "on" };
    let address = address_of(pack);
    html! {
        div id={ "pack-" (name) } {
            form.row.between id={ "switch-" (name) } method="post" {
                div.grow {
                    b { (title) }
                    @if let Some(fault) = pack.fault.as_ref().filter(|_| pack.on) {
                        p.bad { "Left out, since it cannot be read: " (fault) }
                    }
                }
                div.row {
                    button name="do" value={ (switch) "|" (name) } aria-pressed=(pack.on)
                        aria-label={ "Use " (title) } {
                        @if pack.on { "On" } @else { "Off" }
                    }
                    @if !is_last { (quiet(format!("later|{name}"), "↓", format!("Move {title} later"))) }
                    @if pack.text().is_ok() { a.button href={ (address) "/edit" } { "Edit its text" } }
                    a.button href={ (address) "/export" } download { "Export" }
                    button.quiet name="do" value={ "delete|" (name) } aria-label={ "Delete " (title) }
                        data-confirm={ "Delete the pack " (title) ", with all that it holds?" } { "Delete" }
                }
            }
            details {
                summary { small { "Rename" } }
                form.row.fields id={ "rename-" (name) } method="post" data-stored {
                    (line("Its name", "name", &title))
                    (button(format!("rename|{name}"), "Rename"))
                }
            }
        }
    }
}

/// Those that are being typed come first: the ones that differ from the saved rules.
fn entries_to_price(call: &Call, pack: &Shelved, rules: &Rules) -> Vec<(Kind, Id)> {
    let file = pack.file_name();
    let is_of_the_pack = |(kind, id): &(Kind, Id)| rules.users_files_behind(*kind, id).contains(&file.as_str());
    let mut entries: Vec<_> = priced_entries(rules).filter(is_of_the_pack).collect();
    entries.sort_by_cached_key(|(kind, id)| rules.entry_is_as_in(call.rules(), *kind, id));
    entries
}

/// The pack that the path names, as it is on disk now.
fn read_pack(call: &Call) -> Result<Shelved> {
    let mut shelf = Shelf::read(&call.visit.app.options.data)?;
    let index = position(&shelf, &call.id)?;
    Ok(shelf.packs.swap_remove(index))
}

pub(super) fn export(call: &Call) -> Result<Response> {
    Ok(download(&call.id, "toml", read_pack(call)?.bytes()?.to_vec()))
}

pub(super) fn editor(call: &Call) -> Result<Response> {
    let mut notice = match call.form.pressed() {
        ["undo", change, ..] => undo(call, change).into(),
        _ => Notice::default(),
    };
    let Ok(mut stored) = read_pack(call) else { return Ok(redirect("/packs")) };
    let is_typed = call.form.all("text").next().is_some();
    let text = if is_typed { call.form.get("text").replace("\r\n", "\n") } else { stored.text()?.to_owned() };
    let put_text = |shelf: &mut Shelf| shelf.rewrite(&call.id, |old| Ok(Pack::new(old.file(), &text))).map(Some);

    // A check while he types leaves the page's revision alone, so that a save can still tell what he started from.
    let on_disk = fingerprint(&stored.content);
    let mut revision = call.form.parsed("revision").filter(|_| is_typed).unwrap_or(on_disk);
    if is_typed && call.form.has("do") {
        notice = if revision == on_disk {
            propose(call, "Saved.", put_text)
        } else {
            let why = "the pack has been changed elsewhere since you opened it; save again to write over that";
            Error::Conflict(why.into()).into()
        };
        stored = read_pack(call)?;
        revision = fingerprint(&stored.content);
    }

    let checked = call.visit.app.check_packs(put_text);
    let title = stored.title();
    let content = html! {
        h1 { (title) }
        p.soft {
            "This is for those who like to type packs. "
            a href=(call.link("/entries")) { "Your book" } " has a form for everything."
        }
        form #editor.card.stack.tight method="post" data-live data-stored {
            p #checked aria-live="polite" {
                @match &checked {
                    Ok(_) => span.good { "This pack loads." },
                    Err(error) => span.bad { (error) },
                }
            }
            label {
                "The pack, as TOML. It is checked as you type."
                (code_box(stored.text()?, 18))
            }
            div.row {
                (primary("save", "Save"))
                a.button href="/packs" { "Back to the packs" }
            }
        }
        @if let Ok(rules) = checked {
            (prices::card(call, fingerprint(&text), &rules, entries_to_price(call, &stored, &rules)))
        }
    };
    Ok(Page { title: &title, section: "/settings", revision, notice }.render(call, content))
}
