//! The way through the stand-ins: what this campaign rests on, the weightiest first.

use axum::response::Response;
use maud::{Markup, html};

use super::proposal::{undo, undoing};
use crate::{
    app::{
        Result,
        web::{
            pages::parts::{Notice, Page, in_a_path},
            request::{Call, redirect},
        },
    },
    editor::{Survey, Task, Topic},
    text::{count, list},
};

pub(super) fn page(call: &Call) -> Result<Response> {
    if let ["undo", change, ..] = call.form.pressed() {
        return back_to_last(call, change);
    }
    let survey = call.visit.survey()?;
    let (left, done): (Vec<&Task>, Vec<&Task>) = survey.tasks.iter().partition(|task| !task.left.is_empty());
    let content = html! {
        h1 { "Make it match your book" }
        p {
            "Where we could not see the book, we put in figures of our own, marked *. These are the ones that your "
            "campaign uses, the weightiest first. For each, open your book, correct what differs, "
            "and say that it matches."
        }
        @if call.visit.readable_characters()?.next().is_none() {
            p.soft { "You have no heroes yet, so this list is for the sample party." }
        }
        section.card.stack.tight aria-label="Progress" {
            (progress(&survey))
            div.row {
                @if let Some(first) = left.first() {
                    a.button.primary href=(address_of_task(call, first)) { "Check the next" }
                }
                a.button href=(call.link("/import")) { "Paste from your book" }
                a.button href=(call.link("/entries")) { "What you have confirmed" }
            }
        }
        @if !left.is_empty() { ol #tasks.card.list { @for task in left { (row(call, task)) } } }
        @if !done.is_empty() {
            details #done.card {
                summary { "Done (" (done.len()) ")" }
                ul.list { @for task in done { (row(call, task)) } }
            }
        }
        p.soft {
            "What nobody uses yet can wait. It joins this list when a hero or a scene takes it up, and "
            a href=(call.link("/rules?origin=stand-ins")) { "the rules" } " have all of it."
        }
    };
    Ok(Page::new("Stand-ins", "/settings", last_saved(call, &survey)).render(call, content))
}

/// For the page that a saved form leads on to. Its address names the change, and the task that it was for.
pub(super) fn last_saved(call: &Call, survey: &Survey) -> Notice {
    let is_the_last_change = call.query.parsed("saved").is_some_and(|it| Some(it) == call.visit.app.last_change());
    match place_of_task(survey, call.query.get("last")).filter(|_| is_the_last_change && !call.is_post) {
        Some(last) => Notice::removed(format!("{}: saved.", survey.tasks[last].title), undoing(call)),
        None => Notice::default(),
    }
}

/// Undoes that change, and opens its form again.
pub(super) fn back_to_last(call: &Call, change: &str) -> Result<Response> {
    undo(call, change)?;
    let last = call.query.parsed::<Topic>("last").map(|topic| format!("/{}", in_a_path(&topic.subject())));
    Ok(redirect(&call.link(&format!("/stand-ins{}", last.unwrap_or_default()))))
}

/// Of the one that has the entry with this address.
pub(super) fn place_of_task(survey: &Survey, address: &str) -> Option<usize> {
    let topic: Topic = address.parse().ok()?;
    survey.tasks.iter().position(|task| task.topics.contains(&topic))
}

pub(super) fn progress(survey: &Survey) -> Markup {
    let Survey { figures, figures_settled, .. } = survey;
    html! {
        p #progress {
            b { (figures_settled) " of " (figures) } " figures that rested on stand-ins now match your book. "
            @match survey.tasks_left().count() {
                0 => "Nothing is left to check.",
                left => { (count(left as i64, "form")) " to go." },
            }
        }
        meter value=(figures_settled) max=(figures) aria-labelledby="progress" {}
    }
}

/// A task goes by its first entry.
pub(super) fn address_of_first(task: &Task) -> String {
    task.topics.first().map(|topic| in_a_path(&topic.subject())).unwrap_or_default()
}

pub(super) fn path_of_task(task: &Task) -> String {
    format!("/stand-ins/{}", address_of_first(task))
}

fn address_of_task(call: &Call, task: &Task) -> String {
    call.link(&path_of_task(task))
}

/// What rests on a task.
pub(super) fn weight_of(task: &Task) -> String {
    let figures = count(task.figures as i64, "figure");
    match &task.heroes[..] {
        [] => format!("{figures}, used in play"),
        heroes => format!("{figures}, on the sheets of {}", list(heroes, "and")),
    }
}

fn row(call: &Call, task: &Task) -> Markup {
    html! {
        li {
            a href=(address_of_task(call, task)) { b { (task.title) } } " "
            @if let [topic] = &task.topics[..] { span.tag { (topic.noun()) } }
            br;
            small { (weight_of(task)) }
        }
    }
}
