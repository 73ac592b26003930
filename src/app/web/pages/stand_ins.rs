//! Correcting the rules without writing TOML by hand: the checklist of stand-ins, and the form for a new creature.

use std::collections::HashSet;

use indexmap::IndexMap;
use maud::{Markup, html};

use super::{
    frame::{Notice, Page, button, hidden, line, number, primary, select},
    packs::{OWN, Proposal, propose},
    workshop::creatures,
};
use crate::{
    app::{
        Result,
        web::call::{Answer, Call},
    },
    rules::Kind,
    text::Id,
};

/// The entries that the stored characters use, as `table.id`, and the sections of figures that every one does.
fn in_use(call: &Call) -> Result<HashSet<String>> {
    let mut used = HashSet::new();
    for character in call
        .characters()?
        .into_iter()
        .filter(|it| !it.deleted)
        .filter_map(|it| call.stored(&it.id, None).ok()?.character().ok())
    {
        let (sheet, shop) = (character.sheet(&call.rules), character.shop(&call.rules, 1));
        let lineage = [Kind::Race, Kind::Class, Kind::Background]
            .into_iter()
            .zip(shop.lineage())
            .filter_map(|(kind, id)| Some((kind, id?)));
        let trained = sheet
            .skills
            .iter()
            .filter(|(_, it)| it.ranks > 0)
            .flat_map(|(id, _)| [(Kind::Skill, id), (Kind::Style, id)]);
        let ids = (lineage.chain(trained))
            .chain(sheet.talents.iter().map(|it| (Kind::Talent, &it.id)))
            .chain(sheet.arsenal.moves.iter().map(|it| (Kind::Move, &it.id)))
            .chain(sheet.purchases.iter().map(|it| (it.kind, &it.id)))
            .chain(sheet.schools.iter().map(|id| (Kind::School, id)))
            .chain(sheet.equipment.iter().map(|it| (it.kind, &it.id)));
        used.extend(
            ids.map(|(kind, id)| format!("{}.{}", kind.key(), id.split().0))
                .chain(["character", "rolls"].map(str::to_owned)),
        );
    }
    Ok(used)
}

fn text_of(toml_value: &str) -> Option<String> {
    toml_value.trim().parse::<toml_edit::Value>().ok()?.as_str().map(str::to_owned)
}

/// Puts each field named `value.PATH` into the group's own pack.
fn write_values(call: &Call, pack: crate::Pack, under: &str) -> std::result::Result<String, crate::ReadError> {
    let only = call.form.order()[1];
    let values = call.form.0.iter().filter_map(|(name, value)| Some((name.strip_prefix("value.")?, value)));
    let mut values = values.filter(|(path, _)| only.is_empty() || *path == only);
    Ok(values
        .try_fold(pack, |pack, (path, value)| {
            // Text is shown and typed without its quotes.
            let is_text = under.is_empty() && call.rules.value_at(path).is_some_and(|old| text_of(&old).is_some());
            let value = if is_text && text_of(value).is_none() {
                toml_edit::Value::from(value.trim()).to_string()
            } else {
                value.clone()
            };
            pack.with_value(&format!("{under}{path}"), &value)
        })?
        .text()
        .to_owned())
}

fn group(call: &Call, entry: &str, values: &[(String, String)]) -> Markup {
    let name = call.rules.value_at(&format!("{entry}.name")).and_then(|it| text_of(&it));
    let table = Id::title(entry.split('.').next().unwrap_or_default());
    html! { details.card id={ "s-" (entry) } {
        summary { (name.as_ref().unwrap_or(&table)) " " span.tag { @if name.is_some() { (table) ": " } (values.len()) " to check" } }
        form.stack.tight method="post" {
            @for (path, value) in values { div.row.fields id={ "v-" (path) } {
                @let key = path.strip_prefix(entry).unwrap_or(path).trim_start_matches('.').replace('_', " ").replace('.', ": ");
                @let value = text_of(value).unwrap_or_else(|| value.trim().replace("}, {", "},\n {"));
                label.grow { (key)
                    @if value.len() > 50 { textarea.code name={ "value." (path) } rows=(value.lines().count().max(3)) { (value) } } @else { input.code name={ "value." (path) } value=(value); }
                }
                button name="do" value={ "confirm|" (path) } aria-label={ "Confirm " (path) } { "Confirm" }
            } }
            div { (button("confirm", "Confirm all of these")) }
        }
    } }
}

pub(super) fn page(call: &Call) -> Answer {
    let change = |shelf: &mut crate::app::packs::Shelf| shelf.rewrite(OWN, |pack| write_values(call, pack, ""));
    let Proposal { notice, preview } =
        if call.is_post { propose(call, "Saved to your pack, my-book.", change) } else { Proposal::default() };
    let call = &call.afresh();
    let (used, values, mut entries) = (in_use(call)?, call.rules.stand_in_values(), IndexMap::<String, Vec<_>>::new());
    let left = values.len();
    for (path, value) in values {
        let is_entry = Kind::ALL.iter().any(|kind| path.split('.').next() == Some(kind.key()));
        entries
            .entry(path.split('.').take(1 + usize::from(is_entry)).collect::<Vec<_>>().join("."))
            .or_default()
            .push((path, value));
    }
    let table_of = |entry: &str| entry.split_once('.').map_or("rules", |(table, _)| table).to_owned();
    let tables: indexmap::IndexSet<String> = entries.keys().map(|entry| table_of(entry)).collect();
    let chosen = Some(call.query.get("list")).filter(|it| !it.is_empty()).unwrap_or(if used.is_empty() {
        "rules"
    } else {
        "used"
    });
    entries.retain(|entry, _| if chosen == "used" { used.contains(entry) } else { table_of(entry) == chosen });
    Page::new("Stand-ins", "/settings", notice).with(call, html! {
        h1 { "Stand-in checklist" }
        (preview.unwrap_or_default())
        p { b #left { (left) } " values are still ours and not the book's. Look each up: correct it if it differs, then confirm it. It goes into your pack, and loses its mark." }
        nav.row aria-label="Lists" { @for table in (!used.is_empty()).then_some("used").into_iter().chain(tables.iter().map(String::as_str)) {
            a.button.primary[table == chosen] href={ "?list=" (table) } { @if table == "used" { "Your characters use these" } @else { (Id::title(table)) } }
        } }
        div.split { @for (entry, values) in &entries { (group(call, entry, values)) } }
    })
}

pub(super) fn creature(call: &Call) -> Answer {
    let (book, form) = (call.rules.book(), &call.form);
    let change = |shelf: &mut crate::app::packs::Shelf| {
        shelf.rewrite(OWN, |pack| {
            let (pack, id) = pack.with_copy_of(&call.rules, Kind::Creature, form.get("from"), form.get("name"))?;
            write_values(call, pack, &format!("creatures.{id}."))
        })
    };
    let done = format!("{} is in your pack, my-book, and can join any fight.", form.get("name"));
    let notice = if call.is_post { propose(call, &done, change).notice } else { Notice::default() };
    let Some(from) = book.creatures.named(call.query.get("from")).or(book.creatures.iter().next()) else {
        return Err(crate::app::Error::Missing("creature"));
    };
    let figures = [
        ("Level", "level", from.level),
        ("Hits", "hits", from.hits),
        ("DEF", "def", from.def),
        ("AR", "ar", from.ar),
        ("Move", "movement", from.movement.into()),
    ];
    Page::new("Make a creature", "/settings", notice).with(call, html! {
        h1 { "Make a creature" }
        form.card data-auto { (select("Start from", "from", creatures(&call.afresh()), &from.id)) }
        form.card.stack method="post" id={ "from-" (from.id) } {
            (hidden("from", &from.id))
            div.row.fields { (line("Its name", "name", "")) @for (label, key, value) in figures { (number(label, &format!("value.{key}"), value)) } }
            div.row.fields { @for (stat, value) in &from.stats { (number(stat.short(), &format!("value.stats.{stat}"), value)) } }
            @for (id, it) in &from.attacks { div.row.fields {
                (number(&format!("{} AB", it.name), &format!("value.attacks.{id}.ab"), it.ab)) (number(&format!("{} Base Damage", it.name), &format!("value.attacks.{id}.damage"), it.damage))
            } }
            p.soft { "Its resistances, powers and effects are copied too. Change those in the pack's text." }
            div { (primary("make", "Make it")) }
        }
    })
}
