//! The first page: the characters, and where a newcomer starts.

use maud::{Markup, html};

use super::frame::{Notice, Page, bin, button, primary, quiet, unknown_order, upload};
use crate::{
    Character,
    app::{
        Error, Result, samples,
        store::Listed,
        web::call::{Answer, Call, download, go},
        words,
    },
};

pub(super) fn page(call: &Call) -> Answer {
    if !call.is_post {
        return show(call, Notice::default());
    }
    let [verb, id, ..] = call.form.order();
    let of = || Call::about(call, id);
    let made = match verb {
        "new" => return go(&format!("/characters/{}/build", call.create(&Character::blank()?, "Created")?)),
        "fight" => {
            let first = ["auto Foes", "go"].map(str::to_owned);
            return go(&format!(
                "/tables/{}",
                call.open_table(samples::ENCOUNTERS.first().map(|(_, text)| *text), &first)?
            ));
        }
        "import" => call.create(
            &call.form.get("text").parse::<Character>().map_err(|error| error.in_file(call.form.get("file")))?,
            "Imported",
        )?,
        "sample" => call.create(&ready_made(id)?, "Taken from the ready-made characters")?,
        "copy" => call.create(&call.stored(id, None)?.character()?, "Duplicated")?,
        "take" => of().hand_over(true).and(Ok(id.to_owned()))?,
        "delete" => {
            return show(
                call,
                of().set_deleted(true)
                    .map(|()| Notice::text("Deleted. It can be brought back from the foot of this page."))
                    .into(),
            );
        }
        "undelete" => return show(call, of().set_deleted(false).map(|()| Notice::default()).into()),
        _ => return unknown_order(),
    };
    go(&format!("/characters/{made}"))
}

fn ready_made(file: &str) -> Result<Character> {
    Ok(samples::CHARACTERS
        .iter()
        .find(|(name, _)| *name == file)
        .ok_or(Error::Missing("ready-made character"))?
        .1
        .parse()?)
}

pub(super) fn export(call: &Call) -> Answer {
    let stored = call.stored(&call.id, None)?;
    download(&stored.listed.name, "toml", stored.text)
}

fn card(call: &Call, it: &Listed) -> Markup {
    let Listed { id, name, about, .. } = it;
    html! { li.card.stack.tight id={ "c" (id) } {
        div { h3 { a href={ "/characters/" (id) } { (name) } } small { (about) } }
        div.row {
            @if call.may_change(it) {
                a.button href={ "/characters/" (id) "/build" } aria-label={ "Build " (name) } { "Build" }
                (quiet(format!("copy|{id}"), "Copy", format!("Duplicate {name}")))
                (quiet(format!("delete|{id}"), "Delete", format!("Delete {name}")))
            } @else {
                (primary(format!("take|{id}"), "Play this one"))
            }
        }
    } }
}

fn ready_mades(call: &Call) -> Markup {
    let of_level = |file: &str| ready_made(file).ok().map(|it| it.sheet(&call.rules));
    let firsts = samples::CHARACTERS
        .iter()
        .filter_map(|(file, _)| Some((*file, file.strip_suffix("-1.toml")?, of_level(file)?)));
    html! { form method="post" { ul.cards { @for (file, class, sheet) in firsts {
        li.card.stack.tight {
            div { h3 { (sheet.name) } small { (words::about(&sheet).trim_start_matches("Level 1 ")) } }
            p { (sheet.notes) }
            div.row {
                button name="do" value={ "sample|" (file) } aria-label={ "Take " (sheet.name) " at level 1" } { "Take at level 1" }
                @if call.is_gm() { (quiet(format!("sample|{class}-5.toml"), "Level 5", format!("Take {} at level 5", sheet.name))) }
            }
        }
    } } } }
}

fn show(call: &Call, notice: Notice) -> Answer {
    let (deleted, characters): (Vec<_>, Vec<_>) = call.characters()?.into_iter().partition(|it| it.deleted);
    let start = html! { div.row {
        form.row method="post" { (primary("new", "Build a character")) @if call.is_gm() { (button("fight", "Play the sample fight")) } }
        @if !characters.is_empty() { (upload("import", "Import a file")) }
    } };
    Page::new("Heroes", "/", notice).with(call, html! {
        @if characters.is_empty() {
            section.card.hero.stack {
                h1 { "Roll 2d10, and leave the sums to us" }
                p { "Build a legal Novus character, run the fight from every screen at the table, and know your real odds before you roll." }
                (start)
            }
            div.row.between { h2 { "Ready-made heroes" } (upload("import", "Import a file")) }
            (ready_mades(call))
        } @else {
            div.row.between { h1 { "Heroes" } (start) }
            form method="post" { ul.cards { @for it in &characters { (card(call, it)) } } }
            h2 { "Ready-made heroes" }
            (ready_mades(call))
        }
        (bin(deleted.iter().map(|it| (&it.id, &it.name))))
    })
}
