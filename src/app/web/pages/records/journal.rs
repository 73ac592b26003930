//! The journal: a recap of each evening, which the GM can put in his own words.

use axum::response::Response;
use maud::{Markup, html};

use crate::app::{
    Result,
    web::{
        pages::parts::{Notice, Page, button, hidden, instant, paragraphs, primary, recap, recap_title},
        request::{Call, argument, unknown_button},
        services::journal::Recap,
    },
};

/// The earlier ones are a link away.
const EVENINGS_SHOWN: u32 = 12;

pub(super) fn page(call: &Call) -> Result<Response> {
    let notice = if call.is_post { press(call).into() } else { Notice::default() };
    let recaps = call.visit.recaps(if call.query.has("all") { u32::MAX } else { EVENINGS_SHOWN })?;
    let content = html! {
        h1 { "Journal" }
        @if recaps.is_empty() {
            p.card.hint { "Nothing has happened yet. Each evening's places, fights, loot and XP will be noted here." }
        }
        @for evening in recaps.iter().rev() { (card(call, evening)) }
        @if recaps.len() == EVENINGS_SHOWN as usize && !call.query.has("all") {
            a href=(call.link("/journal?all=1")) { "Earlier evenings" }
        }
    };
    Ok(Page::new("Journal", "/journal", notice).render(call, content))
}

fn press(call: &Call) -> Result<Notice> {
    let (visit, form) = (&call.visit, &call.form);
    let [verb, evening, ..] = form.pressed();
    let evening: i64 = argument(evening)?;
    match verb {
        "retell" => {
            let old = visit.recaps(u32::MAX)?.into_iter().find(|it| it.number == evening).map(|it| as_it_is(&it));
            visit.retell(evening, &form.paragraphs("recap"), argument(form.get("last"))?)?;
            let (old_text, old_last) = old.unwrap_or_default();
            let fields = [("recap", &*old_text), ("last", &old_last.to_string())];
            return Ok(Notice::removed_with("The recap is saved.", format!("retell|{evening}"), &fields));
        }
        "notes" => visit.set_private_notes(evening, &form.paragraphs("notes"))?,
        "end" => {
            visit.set_evening_ended(evening, true)?;
            return Ok(Notice::removed("Whatever happens next begins a new evening.", format!("resume|{evening}")));
        }
        "resume" => visit.set_evening_ended(evening, false)?,
        _ => return unknown_button(),
    }
    Ok(Notice::default())
}

/// The GM's own words, and the number of the last event that they stand for.
fn as_it_is(evening: &Recap) -> (String, i64) {
    (evening.written.clone(), evening.events.iter().rfind(|event| event.is_retold).map_or(0, |event| event.number))
}

fn card(call: &Call, evening: &Recap) -> Markup {
    html! {
        article.card.stack.tight id={ "evening-" (evening.number) } {
            div.row.between {
                h2 { (recap_title(evening)) }
                @if evening.is_open && call.is_gm() {
                    form method="post" { (button(format!("end|{}", evening.number), "End the evening")) }
                }
            }
            (recap(evening, usize::MAX))
            @if let Some(notes) = &evening.private_notes { (editors(evening, notes)) }
        }
    }
}

fn editors(evening: &Recap, notes: &str) -> Markup {
    let number = evening.number;
    let label = "What the players read, in Markdown. Empty it to go back to the one made from the log.";
    html! {
        details id={ "retell-" (number) } {
            summary { "Put it in your own words" }
            form.stack.tight method="post" data-stored {
                (hidden("last", evening.events.last().map_or(0, |event| event.number)))
                (paragraphs(label, "recap", &evening.public_text(), 10))
                div { (primary(format!("retell|{number}"), "Save the recap")) }
            }
        }
        details id={ "notes-" (number) } open[!notes.is_empty()] {
            summary { "Your private notes" }
            (instant(format!("notes|{number}"), paragraphs("Only you see these.", "notes", notes, 4)))
        }
    }
}
