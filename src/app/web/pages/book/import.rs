//! Pasting from the book.

use axum::response::Response;
use maud::{Markup, html};

use super::proposal::{OWN_PACK, Proposal, SAVED_TO_OWN_PACK, propose};
use crate::{
    app::{
        Result,
        web::{
            pages::parts::{Page, hidden, primary, select, sentence},
            request::Call,
        },
        words,
    },
    import::{Import, Imported},
    text::count,
};

/// A paste of the wrong thing may have thousands of lines to skip.
const MOST_SKIPPED_SHOWN: usize = 500;

pub(super) fn page(call: &Call) -> Result<Response> {
    let text = call.form.get("text");
    let school = call.form.get("school");
    let chosen_school = Some(school).filter(|school| !school.is_empty());

    let mut proposal = Proposal::default();
    let mut to_review = None;
    match Import::read(text, call.rules(), chosen_school) {
        Err(error) => proposal = Proposal::refused(error.into()),
        Ok(_) if text.trim().is_empty() => {}
        Ok(import) if call.form.get("do") == "save" => {
            proposal = propose(call, SAVED_TO_OWN_PACK, |shelf| {
                shelf.rewrite(OWN_PACK, |pack| import.onto(Some(pack.text())))
            });
        }
        Ok(import) => to_review = Some(import),
    }

    let content = html! {
        h1 { "Paste from your book" }
        (proposal.preview.unwrap_or_default())
        (paste_form(call, text, school))
        @if let Some(import) = &to_review {
            @if !import.entries.is_empty() {
                form #save method="post" {
                    (hidden("text", text))
                    (hidden("school", school))
                    (primary("save", "Save these to my pack"))
                }
            }
            (review(import))
        }
    };
    Ok(Page::new("Paste from your book", "/settings", proposal.notice).render(call, content))
}

fn paste_form(call: &Call, text: &str, school: &str) -> Markup {
    let schools = call.rules().book().schools.iter().map(|school| (&*school.id, &*school.name));
    let options = [("", "None"), ("universal", "Universal")].into_iter().chain(schools);
    html! {
        form #paste.card.stack.tight method="post" data-keep {
            label {
                "Spells, Moves, Styles or creatures, copied from the PDF or the site. "
                "Many at once is fine, menus and all."
                textarea.code name="text" rows="12" required { "\n" (text) }
            }
            div.row.fields {
                (select("School, for spells whose text names none", "school", options, school))
                (primary("read", "Read it"))
            }
            small {
                "Nothing is saved until you have seen what it changes. "
                "The text stays on this computer, in your own pack."
            }
        }
    }
}

fn review(import: &Import) -> Markup {
    html! {
        h2 { (import.entries.len()) " understood" }
        div.split {
            @for entry in &import.entries { (entry_card(entry)) }
        }
        @if !import.skipped.is_empty() {
            section #skipped.card.hint.stack.tight {
                h2 { (count(import.skipped.len() as i64, "part")) " skipped" }
                dl.keys {
                    @for skipped in import.skipped.iter().take(MOST_SKIPPED_SHOWN) {
                        dt { "Line " (skipped.line) }
                        dd { (sentence(&skipped.reason)) }
                    }
                }
            }
        }
    }
}

fn entry_card(entry: &Imported) -> Markup {
    let outcome = if entry.new {
        "new"
    } else if entry.changes.is_empty() {
        "no change"
    } else {
        "updated"
    };
    html! {
        div.card.stack.tight {
            h3 { (entry.name) " " span.tag { (entry.kind) } " " span.tag { (outcome) } }
            dl.keys {
                @for change in &entry.changes {
                    dt { (change.key) }
                    dd { (words::change(change.from.as_deref(), change.to.as_deref())) }
                }
                @for part in &entry.automated {
                    dt.good { "Automated" }
                    dd { (part) }
                }
                @for note in &entry.notes {
                    dt { "For the GM" }
                    dd { (note) }
                }
            }
        }
    }
}
