//! Pasting from the book.

use axum::response::Response;
use maud::{Markup, html};

use super::proposal::{OWN_PACK, SAVED_TO_OWN_PACK, propose};
use crate::{
    app::{
        Error, Result,
        web::{
            pages::parts::{Notice, Page, fingerprint, select, sentence},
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
    let (notice, to_review) = match call.is_post.then(|| read(call)) {
        None => (Notice::default(), None),
        Some(Err(error)) => (error.into(), None),
        Some(Ok(import)) => {
            let notice = answer(call, &import);
            let is_saved = is_saving(call) && notice.is_done();
            (notice, Some(import).filter(|_| !is_saved))
        }
    };
    let content = html! {
        h1 { "Paste from your book" }
        (paste_form(call))
        @if let Some(import) = &to_review {
            @if !import.entries.is_empty() {
                div { button.primary form="paste" name="do" value=(save_action(call)) { "Save these to my pack" } }
            }
            (review(import))
        }
    };
    Ok(Page::new("Paste from your book", "/settings", notice).render(call, content))
}

fn read(call: &Call) -> Result<Import> {
    let school = Some(call.form.get("school")).filter(|school| !school.is_empty());
    call.form.read_with("text", |_| Import::read(call.form.get("text"), call.rules(), school))
}

/// The button that saves stands for the text that was reviewed, and no other.
fn save_action(call: &Call) -> String {
    format!("save|{}", fingerprint((call.form.get("text"), call.form.get("school"))))
}

fn is_saving(call: &Call) -> bool {
    call.form.get("do") == save_action(call)
}

fn answer(call: &Call, import: &Import) -> Notice {
    match call.form.pressed() {
        ["save", ..] if is_saving(call) => propose(call, Notice::text(SAVED_TO_OWN_PACK), |shelf| {
            shelf.rewrite(OWN_PACK, |pack| Ok(import.onto(Some(pack.text()))?))
        }),
        ["save", ..] => {
            Error::Conflict("the text has changed, and has been read again; check it, then save".into()).into()
        }
        _ => Notice::default(),
    }
}

fn paste_form(call: &Call) -> Markup {
    let schools = call.rules().book().schools.iter().map(|school| (&*school.id, &*school.name));
    let options = [("", "None"), ("universal", "Universal")].into_iter().chain(schools);
    html! {
        form #paste.card.stack.tight method="post" {
            label {
                "Spells, Moves, Styles or creatures, copied from the PDF or the site. "
                "Many at once is fine, menus and all."
                textarea.code name="text" rows="12" required {}
            }
            div.row.fields {
                (select("School, for spells whose text names none", "school", options, ""))
                button.primary name="do" value="read" data-keep { "Read it" }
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
