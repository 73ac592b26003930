//! The list of scenes, where they are made, put in order, imported, exported and deleted.

use axum::response::Response;
use maud::{Markup, html};

use super::workshop;

use crate::app::{
    Result, files, samples,
    store::StoredEncounter,
    web::{
        pages::parts::{Notice, Page, bin, button, primary, quiet, upload},
        request::{Call, download, redirect, unknown_button},
        services::{bundles::is_bundle, lineup::Lineup},
    },
};
use crate::text::count;

pub(super) fn page(call: &Call) -> Result<Response> {
    if !call.is_post {
        return show(call, Notice::default());
    }
    match call.form.pressed() {
        ["new", ..] => create(call, &with_the_party(call, &Lineup::blank().text())?),
        ["sample", file, ..] => create(call, &with_the_party(call, &call.visit.sample_encounter(file)?)?),
        ["bring-in", id, ..] => workshop::bring_in(call, id),
        ["copy", id, ..] => show(call, call.visit.copy_encounter(id).map(|()| Notice::default()).into()),
        ["before", id, other, _] => show(call, call.visit.move_encounter(id, other).map(|()| Notice::default()).into()),
        ["import", ..] => {
            let text = &imported(call)?;
            call.visit.read_scene(text).map_err(|error| error.in_file(call.form.get("file")))?;
            create(call, text)
        }
        ["delete", id, ..] => set_deleted(call, id, true),
        ["undelete", id, ..] => set_deleted(call, id, false),
        _ => unknown_button(),
    }
}

pub(super) fn export(call: &Call) -> Result<Response> {
    let stored = call.visit.stored_encounter(&call.id)?;
    let text = call.visit.export_encounter(&stored.text)?;
    Ok(match call.visit.bundle(&stored.name, &text)? {
        Some(bundle) => download(&stored.name, "zip", bundle),
        None => download(&stored.name, "toml", text),
    })
}

/// The text of a scene that was sent as a field, as a file, or in a ZIP file with its pictures.
fn imported(call: &Call) -> Result<String> {
    match call.form.get("file") {
        "" => Ok(call.form.get("text").into()),
        _ if is_bundle(&call.body) => call.visit.unbundle(&call.body),
        file => Ok(files::as_text(file.as_ref(), &call.body)?.into()),
    }
}

fn with_the_party(call: &Call, text: &str) -> Result<String> {
    let mut lineup = Lineup::read(text)?;
    call.visit.cast_party(&mut lineup)?;
    lineup.text_over(text)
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

pub(super) fn name_of(encounter: &StoredEncounter) -> &str {
    if encounter.name.is_empty() { "Unnamed" } else { &encounter.name }
}

fn show(call: &Call, notice: Notice) -> Result<Response> {
    let (deleted, kept): (Vec<_>, Vec<_>) = call.visit.stored_encounters()?.into_iter().partition(|it| it.deleted);
    let live_table = call.visit.campaign.live_table();
    let current = call.visit.view(live_table, |seated, _| seated.fight().situation().scene.clone()).unwrap_or_default();
    let content = html! {
        div.row.between {
            h1 { "Scenes" }
            div.row {
                form method="post" { (primary("new", "New scene")) }
                (upload("import", "Import a file"))
                @if kept.len() > 1 { a.button href=(call.link("/in-a-row")) { "Can they get through?" } }
                a.button href=(call.link("/npcs")) { "NPCs" }
            }
        }
        p.soft {
            "A scene is a place, with words to read out, your notes, foes, traps and treasure. "
            "You see how its fight goes over thousands of plays, before you run it once."
        }
        form.stack method="post" {
            @if !kept.is_empty() {
                ol.card.list {
                    @for (place, scene) in kept.iter().enumerate() {
                        @let scene_before = kept[..place].last();
                        (row(call, scene, scene_before, current.as_ref() == Some(&scene.id)))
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
    Ok(Page::new("Scenes", "/encounters", notice).render(call, content))
}

fn row(call: &Call, scene: &StoredEncounter, before: Option<&StoredEncounter>, is_current: bool) -> Markup {
    let (id, name) = (&scene.id, name_of(scene));
    let missing = call.visit.missing_from(&scene.text).len();
    html! {
        li.row.between id={ "e" (id) } {
            div.grow.row {
                h3 { a href={ "/encounters/" (id) } { (name) } }
                @if is_current { span.tag { "the party is here" } }
                @if missing > 0 { span.tag.warn { (count(missing as i64, "member")) " missing" } }
            }
            div.row {
                @if let Some(before) = before {
                    (quiet(format!("before|{id}|{}", before.id), "↑", format!("Move {name} earlier")))
                }
                (quiet(format!("copy|{id}"), "Copy", format!("Copy {name}")))
                (quiet(format!("delete|{id}"), "Delete", format!("Delete {name}")))
                button name="do" value={ "bring-in|" (id) } aria-label={ "To the table: " (name) } { "To the table" }
            }
        }
    }
}
