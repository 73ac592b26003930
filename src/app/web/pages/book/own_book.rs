//! Where a GM makes entries, and sees, changes and takes back all that his packs say.

use axum::response::Response;
use maud::{Markup, html};

use super::proposal::{OWN_PACK, chosen_pack, propose, undo};
use crate::{
    Rules,
    app::{
        Error, Result,
        packs::{Shelf, Shelved},
        web::{
            pages::parts::{Notice, Page, button, check, editor_of, filter, hidden, quiet},
            request::{Call, argument, unknown_button},
            services::packs::ShelfChange,
        },
    },
    editor::{Alteration, Inventions, Topic, alterations, named_by},
    rules::{Amendment, Kind},
    text::{Id, count},
};

/// For one entry.
const MOST_ALTERATIONS_SHOWN: usize = 6;
/// For one pack. The rules' own search finds the rest.
const MOST_ENTRIES_SHOWN: usize = 600;

pub(super) fn page(call: &Call) -> Result<Response> {
    let notice = match call.form.pressed() {
        ["", ..] => Ok(Notice::default()),
        ["undo", change, ..] => undo(call, change),
        ["take-back", topic, ..] => Ok(take_back(call, &argument(topic)?)),
        ["bring-back", "", ..] => all_deleted(call).map(|topics| bring_back(call, &topics, "They are back.")),
        ["bring-back", topic, ..] => {
            with_what_it_needs(call, argument(topic)?).map(|topics| bring_back(call, &topics, "It is back."))
        }
        ["hide", ..] => hide(call),
        _ => unknown_button(),
    };
    let call = &call.afresh();
    let content = html! {
        div.row.between {
            h1 { "Your book" }
            div.row {
                a.button href=(call.link("/stand-ins")) { "Check the stand-ins" }
                a.button href=(call.link("/import")) { "Paste" }
            }
        }
        (ways_in(call))
        (inventions_form(&call.visit.inventions()?, call.rules()))
        section.stack.tight {
            div.row.between.fields {
                h2 { "What you have changed, made and confirmed" }
                @if !call.rules().packs().is_empty() { (filter("Find one", "changes")) }
            }
            div #changes.stack {
                @for pack in call.visit.app.packs() {
                    @if let Some(contents) = Contents::of(call, &pack) { (contents.render(call, &pack)) }
                }
            }
            @if call.rules().packs().is_empty() { p.soft { "Nothing yet." } }
        }
    };
    Ok(Page::new("Your book", "/settings", notice.into()).render(call, content))
}

fn take_back(call: &Call, topic: &Topic) -> Notice {
    let mut amendment = Amendment::default();
    amendment.take_back(topic.path());
    let done = format!("{} is as it was.", topic.name(call.rules()));
    propose(call, done, |shelf| shelf.amend(chosen_pack(call), &amendment).map(Some))
}

fn bring_back(call: &Call, topics: &[Topic], done: &str) -> Notice {
    propose(call, done, bringing_back(call, topics))
}

fn bringing_back(call: &Call, topics: &[Topic]) -> impl ShelfChange {
    let mut amendment = Amendment::default();
    topics.iter().for_each(|topic| amendment.bring_back(&topic.path()));
    move |shelf: &mut Shelf| shelf.amend(chosen_pack(call), &amendment).map(Some)
}

/// A deleted entry, and the deleted ones that it names, as a creature does its spells.
fn with_what_it_needs(call: &Call, topic: Topic) -> Result<Vec<Topic>> {
    let mut deleted = all_deleted(call)?;
    let Ok(with_all_back) = call.visit.app.check_packs(bringing_back(call, &deleted)) else { return Ok(vec![topic]) };
    let (mut needed, mut unread) = (Vec::new(), vec![topic]);
    while let Some(next) = unread.pop() {
        let named = named_by(&with_all_back, &next);
        unread.extend(deleted.extract_if(.., |topic| named.contains(topic)));
        needed.push(next);
    }
    Ok(needed)
}

/// All that one pack has deleted or hidden.
fn all_deleted(call: &Call) -> Result<Vec<Topic>> {
    let pack = call.visit.app.packs().into_iter().find(|pack| pack.name == chosen_pack(call));
    Ok(pack.and_then(|pack| Contents::of(call, &pack)).ok_or(Error::Missing("pack"))?.deleted)
}

fn hide(call: &Call) -> Result<Notice> {
    let kinds: Vec<Kind> = call.form.all("kind").filter_map(Kind::with_id).collect();
    let amendment = call.visit.inventions()?.hiding(&kinds);
    if amendment.is_empty() {
        return Err(Error::Refused("tick what is to be hidden first".into()));
    }
    let done = format!("{} hidden.", count(amendment.paths().count() as i64, "invention"));
    Ok(propose(call, done, |shelf| shelf.amend(OWN_PACK, &amendment).map(Some)))
}

fn ways_in(call: &Call) -> Markup {
    let title = |kind: &Kind| Id::title(&kind.noun().replace(' ', "-"));
    html! {
        section.card.stack.tight {
            h2 { "Make something new" }
            nav.row aria-label="Make something new" {
                @for kind in Kind::ALL.iter().filter(|kind| kind.is_open()) {
                    a.button href=(call.link(&format!("/entries/{kind}"))) { (title(kind)) }
                }
            }
        }
        section.card.stack.tight {
            h2 { "Change something" }
            p {
                "Find it in " a href=(call.link("/rules")) { "the rules" } ", or tap its name on any page, "
                "and press Edit or Copy. The general rules are here:"
            }
            nav.row aria-label="The general rules" {
                @for section in Topic::sections() {
                    a.button href=(call.link(&editor_of(&section))) { (section.name(call.rules())) }
                }
            }
        }
    }
}

/// What one pack does to the rules that lie under it.
struct Contents {
    before: Rules,
    after: Rules,
    kept: Vec<Topic>,
    deleted: Vec<Topic>,
}

impl Contents {
    /// None unless the pack is in force.
    fn of(call: &Call, pack: &Shelved) -> Option<Self> {
        let rules = call.rules();
        let place = rules.packs().iter().position(|it| it.file() == pack.file_name())?;
        let (before, after) = (rules.below(place).ok()?, rules.below(place + 1).ok()?);
        let topics = Topic::all_in(&rules.packs()[place].tree().ok()?, &after);
        let (kept, deleted) = topics.into_iter().partition(|topic| topic.is_in(&after));
        Some(Self { before, after, kept, deleted })
    }

    fn render(&self, call: &Call, pack: &Shelved) -> Markup {
        let left_out = self.kept.len().saturating_sub(MOST_ENTRIES_SHOWN);
        let (mut own, mut confirmed) = (Vec::new(), Vec::new());
        for topic in self.kept.iter().take(MOST_ENTRIES_SHOWN) {
            let is_new = !topic.is_in(&self.before);
            let changes = if is_new { Vec::new() } else { alterations(topic, &self.before, &self.after) };
            let rows = if is_new || !changes.is_empty() { &mut own } else { &mut confirmed };
            rows.push(self.row(call, topic, &changes));
        }
        html! {
            form.card.list id={ "in-" (pack.name) } method="post" {
                h3 { (hidden("pack", &pack.name)) "In the pack " (pack.title()) }
                @for row in own { (row) }
                @if !confirmed.is_empty() {
                    details id={ "confirmed-in-" (pack.name) } {
                        summary { "Confirmed as they were (" (confirmed.len()) ")" }
                        div.list { @for row in confirmed { (row) } }
                    }
                }
                @if left_out > 0 { p.soft { "And " (left_out) " more, which the rules' search finds." } }
                @if !self.deleted.is_empty() {
                    details id={ "deleted-in-" (pack.name) } {
                        summary { "Deleted or hidden (" (self.deleted.len()) ")" }
                        div { (button("bring-back", "Bring them all back")) }
                        div.list { @for topic in &self.deleted { (self.deleted_row(topic)) } }
                    }
                }
            }
        }
    }

    fn deleted_row(&self, topic: &Topic) -> Markup {
        let name = topic.name(&self.before);
        html! {
            div.row.between id={ "deleted-" (topic) } data-name={ (name) " " (topic.noun()) } {
                div.grow { b { (name) } " " span.tag { (topic.noun()) } }
                (quiet(format!("bring-back|{topic}"), "Bring back", format!("Bring back {name}")))
            }
        }
    }

    fn row(&self, call: &Call, topic: &Topic, changes: &[Alteration]) -> Markup {
        let name = topic.name(&self.after);
        let is_new = !topic.is_in(&self.before);
        let state = match changes {
            _ if is_new => "yours",
            [] if topic.left_to_check(&self.after).is_empty() => "confirmed",
            [] => "partly confirmed",
            _ => "changed",
        };
        html! {
            div.row.between id={ "own-" (topic) } data-name={ (name) " " (topic.noun()) } {
                div.grow {
                    b { (name) } " " span.tag { (topic.noun()) } " "
                    span.tag { (state) }
                    (alterations_list(changes))
                }
                div.row {
                    a.button href=(call.link(&editor_of(topic))) aria-label={ "Edit " (name) } { "Edit" }
                    @if !is_new { (quiet(format!("take-back|{topic}"), "Take back", format!("Take back {name}"))) }
                }
            }
        }
    }
}

pub(super) fn alterations_list(changes: &[Alteration]) -> Markup {
    let or_nothing = |words: &str| if words.is_empty() { "nothing".to_owned() } else { words.to_owned() };
    let left_out = changes.len().saturating_sub(MOST_ALTERATIONS_SHOWN);
    html! {
        ul.alterations {
            @for Alteration { label, before, after } in changes.iter().take(MOST_ALTERATIONS_SHOWN) {
                li { (label) ": " span.soft { (or_nothing(before)) } " → " b { (or_nothing(after)) } }
            }
            @if left_out > 0 { li.soft { "And " (left_out) " more." } }
        }
    }
}

fn inventions_form(inventions: &Inventions, rules: &Rules) -> Markup {
    let names = |topics: &[Topic]| topics.iter().map(|topic| topic.name(rules)).collect::<Vec<_>>().join(", ");
    html! {
        @if !inventions.spare.is_empty() {
            details #inventions.card { summary { "Hide what we invented" } form.stack.tight method="post" {
                p {
                    "We made up some spells, Talents and creatures to fill gaps. Once your book's are in, ours can go. "
                    "Those that a hero, a scene or another entry uses will stay, and all can be brought back. "
                    "Our ready-made heroes and sample scenes that need the others will do without, or not be offered."
                }
                @for (kind, topics) in &inventions.spare {
                    div id={ "invented-" (kind) } {
                        (check(&count(topics.len() as i64, kind.noun()), "kind", kind, true))
                        details { summary { small { "Which?" } } small { (names(topics)) } }
                    }
                }
                @if !inventions.in_use.is_empty() { small { "These stay: " (names(&inventions.in_use)) "." } }
                div { (button("hide", "Hide them")) }
            } }
        }
    }
}
