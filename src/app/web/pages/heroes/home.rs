//! The first page: the characters, and where a newcomer starts.

use axum::response::Response;
use maud::{Markup, html};

use crate::{
    Character, Sheet,
    app::{
        Error, Result, samples,
        store::Listed,
        web::{
            pages::parts::{Notice, Page, bin, button, primary, quiet, upload},
            request::{Call, download, redirect, unknown_button},
        },
        words,
    },
    play::{Command, Setting, Viewer},
};

pub(super) fn page(call: &Call) -> Result<Response> {
    if !call.is_post {
        return show(call, Notice::default());
    }
    let visit = &call.visit;
    let [verb, id, ..] = call.form.pressed();
    let to_sheet = |id: &str| Ok(redirect(&format!("/characters/{id}")));
    match verb {
        "new" => {
            let id = visit.create(&Character::blank()?, "Created")?;
            Ok(redirect(&format!("/characters/{id}/build")))
        }
        "fight" => sample_fight(call),
        "import" => {
            let read = call.form.get("text").parse::<Character>();
            let character = read.map_err(|error| error.in_file(call.form.get("file")))?;
            to_sheet(&visit.create(&character, "Imported")?)
        }
        "sample" => to_sheet(&visit.create(&ready_made(id)?, "Taken from the ready-made characters")?),
        "copy" => to_sheet(&visit.create(&visit.stored(id, None)?.character()?, "Duplicated")?),
        "take" => {
            visit.take(id)?;
            to_sheet(id)
        }
        "delete" => show(call, delete(call, id).into()),
        "undelete" => show(call, visit.set_deleted(id, false).map(|()| Notice::default()).into()),
        _ => unknown_button(),
    }
}

fn delete(call: &Call, id: &str) -> Result<Notice> {
    call.visit.set_deleted(id, true)?;
    let name = call.visit.stored(id, None)?.listed.name;
    Ok(Notice::removed(format!("{name} is deleted."), format!("undelete|{id}")))
}

pub(super) fn export(call: &Call) -> Result<Response> {
    let stored = call.visit.stored(&call.id, None)?;
    Ok(download(&call.visit.export_name(&stored.listed)?, "toml", stored.text))
}

/// Opens a table at which tactics play the foes, and rolls initiative.
fn sample_fight(call: &Call) -> Result<Response> {
    let encounter = call.visit.sample_encounter(samples::FIRST_FIGHT)?;
    let table = call.visit.open_table(Some(&encounter), |fight| {
        fight.obey(Command::Set(fight.after_first_side(), Setting::Auto(true)), &Viewer::Gm)?;
        fight.obey(Command::Go, &Viewer::Gm).map(drop)
    })?;
    Ok(redirect(&format!("/tables/{table}")))
}

fn ready_made(file: &str) -> Result<Character> {
    Ok(samples::character(file).ok_or(Error::Missing("ready-made character"))?.parse()?)
}

fn show(call: &Call, notice: Notice) -> Result<Response> {
    let (deleted, characters): (Vec<_>, Vec<_>) = call.visit.characters()?.into_iter().partition(|it| it.deleted);
    let import = upload("import", "Import a file");
    let start = html! {
        form.row method="post" {
            (primary("new", "Build a character"))
            @if call.is_gm() {
                (button("fight", "Play the sample fight"))
            }
        }
    };
    let content = html! {
        @if characters.is_empty() {
            section.card.hero.stack {
                h1 { "Roll 2d10, and leave the sums to us" }
                p {
                    "Build a legal Novus character, run the fight from every screen at the table, "
                    "and know your real odds before you roll."
                }
                div.row { (start) }
            }
            div.row.between {
                h2 { "Ready-made heroes" }
                (import)
            }
        } @else {
            div.row.between {
                h1 { "Heroes" }
                div.row { (start) (import) }
            }
            form method="post" {
                ul.cards {
                    @for character in &characters { (card(call, character)) }
                }
            }
            h2 { "Ready-made heroes" }
        }
        (ready_mades(call))
        (bin(deleted.iter().map(|it| (&it.id, &it.name))))
    };
    Ok(Page::new("Heroes", "/", notice).render(call, content))
}

fn card(call: &Call, character: &Listed) -> Markup {
    let Listed { id, name, about, .. } = character;
    html! {
        li.card.stack.tight id={ "c" (id) } {
            div {
                h3 { a href={ "/characters/" (id) } { (name) } }
                small { (about) }
            }
            div.row {
                @if call.visit.may_change(character) {
                    a.button href={ "/characters/" (id) "/build" } aria-label={ "Build " (name) } { "Build" }
                    (quiet(format!("copy|{id}"), "Copy", format!("Duplicate {name}")))
                    (quiet(format!("delete|{id}"), "Delete", format!("Delete {name}")))
                } @else {
                    (primary(format!("take|{id}"), "Play this one"))
                }
            }
        }
    }
}

fn ready_mades(call: &Call) -> Markup {
    let classes = samples::CHARACTERS.iter().filter_map(|(file, _)| {
        let class = file.strip_suffix("-1.toml")?;
        Some((class, ready_made(file).ok()?.sheet(call.rules())))
    });
    html! {
        form method="post" {
            ul.cards {
                @for (class, sheet) in classes { (ready_made_card(call, class, &sheet)) }
            }
        }
    }
}

fn ready_made_card(call: &Call, class: &str, sheet: &Sheet) -> Markup {
    let take_at = |level: u8| format!("sample|{class}-{level}.toml");
    let spoken_name = |level: u8| format!("Take {} at level {level}", sheet.name);
    html! {
        li.card.stack.tight {
            div {
                h3 { (sheet.name) }
                small { (words::race_and_class(sheet)) }
            }
            p { (sheet.notes) }
            div.row {
                button name="do" value=(take_at(1)) aria-label=(spoken_name(1)) { "Take at level 1" }
                @if call.is_gm() {
                    (quiet(take_at(5), "Level 5", spoken_name(5)))
                }
            }
        }
    }
}
