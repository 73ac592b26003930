//! The rules browser.

use axum::response::Response;
use indexmap::IndexSet;
use maud::{Markup, html};
use serde_json::Value as Json;

use crate::{
    RuleEntry,
    app::{
        Result,
        web::{
            pages::parts::{Notice, Page, mark, select},
            request::Call,
        },
        words,
    },
    rules::{CORE, Kind, STAND_INS},
    text::Id,
};

/// More than this are too many to read, and slow on a phone.
const MOST_SHOWN: usize = 120;

/// When no more than this are found, each is shown open.
const MOST_OPENED: usize = 6;

/// What the visitor has narrowed the list to. An empty value lets everything through.
struct Filters<'a> {
    kind: &'a str,
    school: &'a str,
    style: &'a str,
    origin: &'a str,
}

impl Filters<'_> {
    fn let_through(&self, entry: &RuleEntry) -> bool {
        (self.kind.is_empty() || entry.kind() == self.kind)
            && (self.school.is_empty() || belongs_to(entry, Kind::School, self.school))
            && (self.style.is_empty() || belongs_to(entry, Kind::Style, self.style))
            && (self.origin.is_empty() || comes_from(entry, self.origin))
    }
}

/// Whether the entry is that School or Style, or lists it as one of its own.
fn belongs_to(entry: &RuleEntry, kind: Kind, id: &str) -> bool {
    let is_itself = entry.kind() == kind.id() && entry.id() == id;
    let listed = entry.fields.get(kind.key()).and_then(Json::as_array);
    is_itself || listed.is_some_and(|ids| ids.iter().any(|listed| listed == id))
}

/// Nearly every entry has some value from the core, so only one that is wholly core counts as coming from it.
fn comes_from(entry: &RuleEntry, pack: &str) -> bool {
    entry.origin() == pack || (pack != CORE && entry.origins.values().any(|origin| origin == pack))
}

pub(super) fn page(call: &Call) -> Result<Response> {
    let query = &call.query;
    let filters = Filters {
        kind: query.get("kind"),
        school: query.get("school"),
        style: query.get("style"),
        origin: query.get("origin"),
    };
    let found = call.visit.search(query.get("q"));
    let shown: Vec<&RuleEntry> = found.iter().filter(|entry| filters.let_through(entry)).collect();
    let is_open = shown.len() <= MOST_OPENED;

    let content = html! {
        h1 { "Rules" }
        (search_form(call, &filters, &found))
        p.soft role="status" {
            (shown.len()) " found"
            @if shown.len() > MOST_SHOWN { "; the first " (MOST_SHOWN) " are shown" }
            "."
        }
        div.split {
            @for entry in shown.iter().take(MOST_SHOWN) { (entry_card(entry, is_open)) }
        }
    };
    Ok(Page::new("Rules", "/rules", Notice::default()).render(call, content))
}

fn search_form(call: &Call, filters: &Filters, found: &[RuleEntry]) -> Markup {
    let book = call.rules().book();
    let any = || std::iter::once(("", "Any".to_owned()));

    let kinds = Kind::ALL.iter().map(|kind| (kind.id(), Id::title(&kind.noun().replace(' ', "-"))));
    let kinds = any().chain(kinds).chain([("rule", "Figures and switches".into())]);
    let schools = book.schools.iter().map(|school| (&*school.id, school.name.to_string()));
    let schools = any().chain(schools).chain([("universal", "Universal".into())]);
    let styles = any().chain(book.styles.iter().map(|style| (&*style.id, style.name.to_string())));

    let mut packs = IndexSet::from([CORE, STAND_INS]);
    for entry in found {
        packs.extend(entry.origins.values().map(String::as_str));
        packs.insert(entry.origin());
    }
    let origins = any().chain(packs.into_iter().map(|pack| (pack, pack.to_owned())));

    html! {
        form #search.card.row.fields data-live role="search" {
            label.grow {
                "Search"
                input type="search" name="q" value=(call.query.get("q"))
                    placeholder="A Move, a spell, a weapon…" autofocus;
            }
            (select("Kind", "kind", kinds, filters.kind))
            (select("School", "school", schools, filters.school))
            (select("Style", "style", styles, filters.style))
            (select("Origin", "origin", origins, filters.origin))
        }
    }
}

fn entry_card(entry: &RuleEntry, is_open: bool) -> Markup {
    html! {
        details.card id={ (entry.kind()) "-" (entry.id()) "-" (is_open) } open[is_open] {
            summary {
                (entry.name()) (mark(!entry.stand_ins().is_empty())) " "
                span.tag { (entry.kind()) } " "
                @if entry.origin() != CORE { span.tag { (entry.origin()) } }
            }
            div.stack.tight {
                p { (words::text_of(entry)) }
                dl.keys {
                    dt { "id" }
                    dd { code { (entry.id()) } }
                    @for field in words::fields(entry) {
                        dt { (field.key) (mark(field.stand_in)) }
                        dd {
                            @for line in field.lines { div { (line) } }
                        }
                    }
                }
            }
        }
    }
}
