//! The rules browser.

use maud::{Markup, html};
use serde_json::Value as Json;

use super::frame::{Notice, Page, mark, select};
use crate::{
    RuleEntry,
    app::{
        web::call::{Answer, Call},
        words,
    },
    rules::{CORE, Kind, STAND_INS},
    text::Id,
};

/// More than this are too many to read, and slow on a phone.
const MOST_SHOWN: usize = 120;

fn entry(entry: &RuleEntry, is_open: bool) -> Markup {
    html! { details.card id={ (entry.kind()) "-" (entry.id()) "-" (is_open) } open[is_open] {
        summary { (entry.name()) (mark(!entry.stand_ins().is_empty())) " " span.tag { (entry.kind()) } " " @if entry.origin() != CORE { span.tag { (entry.origin()) } } }
        div.stack.tight {
            p { (words::text_of(entry)) }
            dl.keys {
                dt { "id" } dd { code { (entry.id()) } }
                @for field in words::fields(entry) { dt { (field.key) (mark(field.stand_in)) } dd { @for line in field.lines { div { (line) } } } }
            }
        }
    } }
}

pub(super) fn page(call: &Call) -> Answer {
    let (book, query) = (call.rules.book(), &call.query);
    let mut entries = call.search(query.get("q"));
    let lists = |it: &RuleEntry, key: &str, id: &str| {
        it.fields.get(key).and_then(Json::as_array).is_some_and(|ids| ids.iter().any(|it| it == id))
    };
    let fits = |it: &RuleEntry, filter: &str| match (filter, query.get(filter)) {
        (_, "") => true,
        ("kind", kind) => it.kind() == kind,
        ("school", id) => lists(it, "schools", id) || (it.kind() == "school" && it.id() == id),
        ("style", id) => lists(it, "styles", id) || (it.kind() == "style" && it.id() == id),
        (_, CORE) => it.origin() == CORE,
        (_, origin) => it.origin() == origin || it.origins.values().any(|pack| pack == origin),
    };
    let mut origins: indexmap::IndexSet<String> = [CORE, STAND_INS].map(str::to_owned).into();
    origins.extend(
        entries.iter().flat_map(|it| it.origins.values().map(String::as_str).chain([it.origin()])).map(str::to_owned),
    );
    entries.retain(|it| ["kind", "school", "style", "origin"].into_iter().all(|filter| fits(it, filter)));
    let filter = |label: &str, name: &str, options: Vec<(&str, String)>| {
        select(label, name, [("", "Any".into())].into_iter().chain(options), query.get(name))
    };
    Page::new("Rules", "/rules", Notice::default()).with(call, html! {
        h1 { "Rules" }
        form #search.card.row.fields data-live role="search" {
            label.grow { "Search" input type="search" name="q" value=(query.get("q")) placeholder="A Move, a spell, a weapon…" autofocus; }
            (filter("Kind", "kind", Kind::ALL.iter().map(|it| (it.id(), Id::title(&it.noun().replace(' ', "-")))).chain([("rule", "Figures and switches".into())]).collect()))
            (filter("School", "school", book.schools.iter().map(|it| (&*it.id, it.name.to_string())).chain([("universal", "Universal".into())]).collect()))
            (filter("Style", "style", book.styles.iter().map(|it| (&*it.id, it.name.to_string())).collect()))
            (filter("Origin", "origin", origins.iter().map(|it| (&**it, it.clone())).collect()))
        }
        p.soft role="status" { (entries.len()) " found" @if entries.len() > MOST_SHOWN { "; the first " (MOST_SHOWN) " are shown" } "." }
        div.split { @for it in entries.iter().take(MOST_SHOWN) { (entry(it, entries.len() <= 6)) } }
    })
}
