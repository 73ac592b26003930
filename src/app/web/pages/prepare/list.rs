//! The list of encounters, where they are made, imported, exported and deleted.

use axum::response::Response;
use maud::html;

use crate::app::{
    Result, samples,
    store::{Encounters, StoredEncounter},
    web::{
        pages::parts::{Notice, Page, bin, button, primary, quiet, upload},
        request::{Call, download, redirect, unknown_button},
        services::lineup::Lineup,
    },
};

pub(super) fn page(call: &Call) -> Result<Response> {
    if !call.is_post {
        return show(call, Notice::default());
    }
    match call.form.pressed() {
        ["new", ..] => create(call, &Lineup::blank().text()),
        ["sample", file, ..] => create(call, &call.visit.sample_encounter(file)?),
        ["import", ..] => {
            let text = call.form.get("text");
            call.visit.read_encounter(text).map_err(|error| error.in_file(call.form.get("file")))?;
            create(call, text)
        }
        ["delete", id, ..] => set_deleted(call, id, true),
        ["undelete", id, ..] => set_deleted(call, id, false),
        _ => unknown_button(),
    }
}

pub(super) fn export(call: &Call) -> Result<Response> {
    let stored = call.visit.stored_encounter(&call.id)?;
    Ok(download(&stored.name, "toml", call.visit.export_encounter(&stored.text)?))
}

fn create(call: &Call, text: &str) -> Result<Response> {
    let id = call.visit.create_encounter(text)?;
    Ok(redirect(&format!("/encounters/{id}")))
}

fn set_deleted(call: &Call, id: &str, deleted: bool) -> Result<Response> {
    let stored = call.visit.stored_encounter(id)?;
    let removed = Notice::removed(format!("{} is deleted.", name_of(&stored)), format!("undelete|{id}"));
    call.visit.save_encounter(StoredEncounter { deleted, ..stored })?;
    show(call, if deleted { removed } else { Notice::default() })
}

fn name_of(encounter: &StoredEncounter) -> &str {
    if encounter.name.is_empty() { "Unnamed" } else { &encounter.name }
}

fn show(call: &Call, notice: Notice) -> Result<Response> {
    let all = call.visit.app.store.read(|db| Encounters(db).list(None))?;
    let (deleted, kept): (Vec<_>, Vec<_>) = all.into_iter().partition(|encounter| encounter.deleted);
    let content = html! {
        div.row.between {
            h1 { "Encounters" }
            div.row {
                form method="post" { (primary("new", "New encounter")) }
                (upload("import", "Import a file"))
            }
        }
        p.soft { "Pick the sides, and see how the fight goes over thousands of plays before you run it once." }
        form.stack method="post" {
            ul.cards {
                @for encounter in &kept {
                    @let name = name_of(encounter);
                    li.card.row.between id={ "e" (encounter.id) } {
                        h3 { a href={ "/encounters/" (encounter.id) } { (name) } }
                        (quiet(format!("delete|{}", encounter.id), "Delete", format!("Delete {name}")))
                    }
                }
            }
            h2 { "Start from a sample" }
            div.row {
                @for (file, text) in samples::ENCOUNTERS {
                    (button(format!("sample|{file}"), &Lineup::read(text)?.name))
                }
            }
        }
        (bin(deleted.iter().map(|encounter| (&encounter.id, &encounter.name))))
    };
    Ok(Page::new("Encounters", "/encounters", notice).render(call, content))
}
