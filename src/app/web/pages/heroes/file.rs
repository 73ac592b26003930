//! A character's file as text, and its earlier revisions.

use axum::response::Response;
use maud::{Markup, html};

use super::bench::Bench;
use crate::app::{
    Error, Result,
    store::{Characters, Stored},
    web::{
        pages::parts::{Notice, Page, code_box, primary, quiet, sentence},
        request::Call,
    },
};

pub(super) fn step(bench: &Bench<'_>) -> Markup {
    html! {
        (editor(bench.stored))
        (history(bench.call, bench.stored))
    }
}

/// A stored character that cannot be read is left as it is, with the means to mend it.
pub(super) fn unreadable(call: &Call, stored: &Stored, error: &Error, notice: Notice) -> Result<Response> {
    let content = html! {
        h1 { (stored.listed.name) }
        p.card.alert { "This character cannot be read. " (sentence(error)) }
        (editor(stored))
        (history(call, stored))
    };
    let page = Page { title: &stored.listed.name, section: "/", revision: stored.listed.revision, notice };
    Ok(page.render(call, content))
}

fn editor(stored: &Stored) -> Markup {
    html! {
        form #editor.card.stack.tight method="post" data-stored {
            label {
                "The character's file, as the command line reads it"
                // A parser drops one line break after the tag, so one is given for it to drop.
                (code_box(&stored.text, 24))
            }
            div.row {
                (primary("text", "Save the text"))
                a.button href={ "/characters/" (stored.listed.id) "/export" } download { "Export" }
            }
        }
    }
}

fn history(call: &Call, stored: &Stored) -> Markup {
    let before = call.query.parsed("before").unwrap_or(i64::MAX);
    let revisions = call.visit.app.store.read(|db| Characters(db).history(&call.id, before)).unwrap_or_default();
    html! {
        form #history.card method="post" {
            h3 { "Earlier revisions" }
            ul.list {
                @for (revision, saved, note) in &revisions {
                    li.offer id={ "revision-" (revision) } {
                        span { (note) small { "Revision " (revision) ", " (saved) " UTC" } }
                        @if *revision != stored.listed.revision {
                            (quiet(format!("restore|{revision}"), "Go back", format!("Go back to revision {revision}")))
                        }
                    }
                }
            }
            @if let Some((oldest @ 2.., ..)) = revisions.last() {
                a href={ "?step=file&before=" (oldest) } { "Older" }
            }
        }
    }
}
