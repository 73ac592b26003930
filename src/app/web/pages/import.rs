//! Pasting from the book.

use maud::{Markup, html};

use super::{
    frame::{Page, hidden, primary, select, sentence},
    packs::{OWN, Proposal, propose},
};
use crate::{
    app::{
        web::call::{Answer, Call},
        words,
    },
    import::Import,
    text::count,
};

fn understood(import: &Import) -> Markup {
    html! {
        h2 { (import.entries.len()) " understood" }
        div.split { @for it in &import.entries { div.card.stack.tight {
            h3 { (it.name) " " span.tag { (it.kind) } " " span.tag { @if it.new { "new" } @else if it.changes.is_empty() { "no change" } @else { "updated" } } }
            dl.keys {
                @for change in &it.changes { dt { (change.key) } dd { (words::change(change.from.as_deref(), change.to.as_deref())) } }
                @for part in &it.automated { dt.good { "Automated" } dd { (part) } }
                @for note in &it.notes { dt { "For the GM" } dd { (note) } }
            }
        } } }
        @if !import.skipped.is_empty() { section #skipped.card.hint.stack.tight {
            h2 { (count(import.skipped.len() as i64, "part")) " skipped" }
            dl.keys { @for it in import.skipped.iter().take(500) { dt { "Line " (it.line) } dd { (sentence(&it.reason)) } } }
        } }
    }
}

pub(super) fn page(call: &Call) -> Answer {
    let (text, school) = (call.form.get("text"), call.form.get("school"));
    let mut proposal = Proposal::default();
    let import = match Import::read(text, &call.rules, Some(school).filter(|it| !it.is_empty())) {
        Ok(import) => Some(import).filter(|_| !text.trim().is_empty()),
        Err(error) => {
            proposal.notice = Err(error.into()).into();
            None
        }
    };
    let is_saving = call.form.get("do") == "save";
    if let Some(import) = import.as_ref().filter(|_| is_saving) {
        proposal = propose(call, "Saved to your pack, my-book.", |shelf| {
            shelf.rewrite(OWN, |pack| import.onto(Some(pack.text())))
        });
    }
    let schools = call.rules.book().schools.iter().map(|it| (&*it.id, &*it.name));
    Page::new("Paste from your book", "/settings", proposal.notice).with(call, html! {
        h1 { "Paste from your book" }
        (proposal.preview.unwrap_or_default())
        form #paste.card.stack.tight method="post" data-keep {
            label { "Spells, Moves, Styles or creatures, copied from the PDF or the site. Many at once is fine, menus and all." textarea.code name="text" rows="12" required { "\n" (text) } }
            div.row.fields {
                (select("School, for spells whose text names none", "school", [("", "None"), ("universal", "Universal")].into_iter().chain(schools), school))
                (primary("read", "Read it"))
            }
            small { "Nothing is saved until you have seen what it changes. The text stays on this computer, in your own pack." }
        }
        @if let Some(import) = import.as_ref().filter(|_| !is_saving) {
            @if !import.entries.is_empty() { form #save method="post" { (hidden("text", text)) (hidden("school", school)) (primary("save", "Save these to my pack")) } }
            (understood(import))
        }
    })
}
