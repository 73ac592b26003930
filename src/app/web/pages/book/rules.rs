//! The rules browser.

use axum::response::Response;
use indexmap::IndexSet;
use maud::{Markup, html};
use serde_json::Value as Json;

use crate::{
    RuleEntry, Rules,
    app::{
        Error, Result,
        web::{
            pages::parts::{Notice, Page, Terms, address_of, editor_of, mark, search_box, select},
            request::Call,
        },
        words,
    },
    editor::Topic,
    rules::{CORE, Kind, STAND_INS, Subject},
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
    fn are_off(&self) -> bool {
        [self.kind, self.school, self.style, self.origin].iter().all(|filter| filter.is_empty())
    }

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

    let content = html! {
        div.row.between {
            h1 { "Rules" }
            @match Kind::with_id(filters.kind).filter(|kind| kind.is_open()) {
                _ if !call.is_gm() => {},
                Some(kind) => a.button href=(call.link(&format!("/entries/{kind}"))) { "New " (kind.noun()) },
                None => a.button href=(call.link("/entries")) { "Your book" },
            }
        }
        (search_form(call, &filters, &found))
        @if query.get("q").trim().is_empty() && filters.are_off() {
            (contents(call, &found))
        } @else {
            p.soft role="status" {
                @if shown.first().is_some_and(|entry| entry.is_a_guess) { "Nothing has that name. Spelled like it: " }
                (shown.len()) " found"
                @if shown.len() > MOST_SHOWN { "; the first " (MOST_SHOWN) " are shown" }
                "."
            }
            div.split {
                @for entry in shown.iter().take(MOST_SHOWN) {
                    @let is_one_of_few = shown.len() <= MOST_OPENED && !matches!(entry.subject, Subject::Section(_));
                    (entry_card(call, entry, is_one_of_few || entry.is_called(query.get("q"))))
                }
            }
        }
    };
    Ok(Page::new("Rules", "/rules", Notice::default()).render(call, content))
}

/// Where a reader begins: the pages on how to play, and then each kind of entry that he may read.
fn contents(call: &Call, entries: &[RuleEntry]) -> Markup {
    let guides = entries.iter().filter(|entry| matches!(entry.subject, Subject::Guide(_)));
    html! {
        h2 { "How to play" }
        div.cards {
            @for guide in guides {
                a.card href=(address_of(&guide.subject)) { b { (guide.name()) } small { (guide.description.text) } }
            }
        }
        h2 { "Look it up" }
        nav.row aria-label="Kinds of entry" {
            @for (id, name) in kinds(call) { a.button href={ "/rules?kind=" (id) } { (name) } }
        }
    }
}

/// The id and name of each kind of entry that the visitor may read.
fn kinds(call: &Call) -> impl Iterator<Item = (&'static str, String)> {
    let readable = Kind::ALL.iter().filter(|&&kind| call.is_gm() || kind != Kind::Creature);
    let others = [("term", "Game Term"), ("guide", "How to Play"), ("rule", "Figures and Switches")];
    let entries = readable.map(|kind| (kind.id(), Id::title(&kind.noun().replace(' ', "-"))));
    entries.chain(others.map(|(id, name)| (id, name.to_owned())))
}

/// One entry, term or page of the guide. Its address is its kind and its id, with a dot between.
pub(super) fn one_entry(call: &Call) -> Result<Response> {
    let subject = Subject::at(&call.id);
    let entry = subject.and_then(|subject| call.visit.look_up(&subject)).ok_or(Error::Missing("rule"))?;
    let content = html! {
        article #entry.card.entry.stack.tight data-about={ (entry.kind()) "." (entry.id()) } {
            h1 { (heading(&entry)) }
            (body(call, &entry))
        }
        nav.row aria-label="More rules" {
            a.button href="/rules" { "All the rules" }
            @if let Some((next, name, _)) = Rules::guides().skip_while(|(it, ..)| *it != entry.subject).nth(1) {
                a.button.primary href=(address_of(&next)) { "Next: " (name) }
            }
        }
    };
    Ok(Page::new(entry.name(), "/rules", Notice::default()).render(call, content))
}

fn search_form(call: &Call, filters: &Filters, found: &[RuleEntry]) -> Markup {
    let book = call.rules().book();
    let any = || std::iter::once(("", "Any".to_owned()));

    let kinds = any().chain(kinds(call));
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
        form #search.card.stack.tight data-live role="search" {
            label {
                "Search"
                (search_box("q", call.query.get("q"), Some("A Move, a spell, DEF, dying…")))
            }
            details open[!filters.are_off()] {
                summary { small { "Narrow it down" } }
                div.row.fields {
                    (select("Kind", "kind", kinds, filters.kind))
                    (select("School", "school", schools, filters.school))
                    (select("Style", "style", styles, filters.style))
                    (select("Origin", "origin", origins, filters.origin))
                }
            }
        }
    }
}

fn heading(entry: &RuleEntry) -> Markup {
    html! {
        (entry.name()) (mark(entry.is_marked())) " "
        span.tag { (words::kind_of(entry)) } " "
        @if entry.origin() != CORE { span.tag { (entry.origin()) } }
    }
}

fn body(call: &Call, entry: &RuleEntry) -> Markup {
    let guide = Rules::guides().find(|(_, _, terms)| terms.contains(&entry.subject));
    html! {
        (Terms::new(call.rules()).entry(Some(&entry.subject), &entry.description))
        @if let Some((guide, name, _)) = guide {
            p { "More in " a href=(address_of(&guide)) { (name) } "." }
        }
        @if let Some(topic) = Topic::of_subject(&entry.subject).filter(|_| call.is_gm()) {
            div.row {
                a.button href=(call.link(&editor_of(&topic))) aria-label={ "Edit " (entry.name()) } { "Edit" }
                @if let Some(kind) = topic.kind().filter(|kind| kind.is_open()) {
                    @let copy = call.link(&format!("/entries/{kind}?from={}", topic.id()));
                    a.button href=(copy) aria-label={ "Copy " (entry.name()) } { "Copy" }
                    small { "Files call it " code { (entry.id()) } "." }
                }
            }
        }
    }
}

fn entry_card(call: &Call, entry: &RuleEntry, is_open: bool) -> Markup {
    html! {
        details.card.entry id={ (entry.kind()) "-" (entry.id()) "-" (is_open) } open[is_open]
            data-about={ (entry.kind()) "." (entry.id()) } {
            summary { (heading(entry)) }
            div.stack.tight { (body(call, entry)) }
        }
    }
}
