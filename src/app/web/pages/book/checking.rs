//! One step of the way through the stand-ins: an entry or a table, to be checked against the book.

use axum::response::Response;
use maud::{Markup, html};

use super::{
    editing::{Editing, hindrance},
    fields::Drawing,
    proposal::pack_picker,
    stand_ins::{address_of_first, back_to_last, last_saved, path_of_task, place_of_task, progress, weight_of},
};
use crate::{
    app::{
        Result,
        web::{
            pages::parts::{Notice, Page, editor_of},
            request::{Call, redirect, unknown_button},
        },
    },
    editor::{Control, Form, Start, Survey, Task},
};

/// Its address is that of any entry in it.
pub(super) fn page(call: &Call) -> Result<Response> {
    let survey = call.visit.survey()?;
    let Some(place) = place_of_task(&survey, &call.id) else { return Ok(redirect(&call.link("/stand-ins"))) };
    let task = &survey.tasks[place];
    let notice = match call.form.pressed() {
        ["", ..] => last_saved(call, &survey),
        ["undo", change, ..] => return back_to_last(call, change),
        ["confirm", ..] => {
            let editing = Editing::as_sent(call, &starts(call, task));
            let notice = editing.save(&editing.stand_ins(), &task.title);
            if notice.is_done() {
                let change = call.visit.app.last_change().unwrap_or_default();
                let (next, first) = (path_after(&survey, place), address_of_first(task));
                return Ok(redirect(&call.link(&format!("{next}?saved={change}&last={first}"))));
            }
            notice
        }
        _ => return unknown_button(),
    };
    Ok(show(call, &survey, task, &path_after(&survey, place), notice))
}

/// Of the next task that is left, or else of the list.
fn path_after(survey: &Survey, place: usize) -> String {
    let next = survey.tasks.iter().skip(place + 1).find(|task| !task.left.is_empty());
    next.map_or_else(|| "/stand-ins".into(), path_of_task)
}

fn starts(call: &Call, task: &Task) -> Vec<Start> {
    task.topics.iter().filter_map(|topic| Start::of(call.rules(), topic)).collect()
}

fn show(call: &Call, survey: &Survey, task: &Task, next: &str, notice: Notice) -> Response {
    let editing = Editing::as_sent(call, &starts(call, task));
    let content = html! {
        div.row.between { h1 { (task.title) } a.button href=(call.link("/stand-ins")) { "The whole list" } }
        div.stack.tight { (progress(survey)) }
        p.soft { "Correct whatever your book has differently. It bears on " (weight_of(task)) "." }
        @if matches!(&task.topics[..], [topic] if topic.is_invented(call.rules())) {
            p #invented.card.hint {
                "We made this one up, name and all. If your book has its like, give it the book's name and figures. "
                "If not, skip it, and it keeps its mark."
            }
        }
        form #check.card.stack.entry-form method="post" data-live data-stored data-marks-changes {
            @match &editing.forms[..] {
                [form] => (whole_entry(form)),
                forms => div.list { @for (place, form) in forms.iter().enumerate() { (table_row(call, form, place)) } },
            }
            (pack_picker(call, None))
            div #way-on.row {
                (hindrance(editing.try_out(&[]).as_ref().err()))
                a.button href=(call.link(next)) { "Skip" }
                button.primary name="do" value="confirm" data-enter { "Matches my book" }
            }
        }
    };
    Page::new(&task.title, "/settings", notice).render(call, content)
}

/// Those that were ours to begin with come first, so that a form looks the same once it is confirmed.
fn split_controls<'a>(form: &'a Form<'_>) -> (Vec<&'a Control>, Vec<&'a Control>) {
    let ours = form.topic.first_to_check();
    form.root.children().into_iter().partition(|control| control.holds_any(&ours))
}

fn whole_entry(form: &Form<'_>) -> Markup {
    let drawing = Drawing::new(form);
    if form.topic.is_confirmed_whole() || form.topic.is_invented(form.rules) {
        return drawing.entry();
    }
    let (ours, others) = split_controls(form);
    html! {
        (drawing.boxes(&ours))
        details.rare #rest { summary { "The rest of it" } (drawing.record(&others, &form.root.name)) }
    }
}

fn table_row(call: &Call, form: &Form<'_>, place: usize) -> Markup {
    let drawing = if place == 0 { Drawing::new(form) } else { Drawing::new(form).without_help() };
    let (ours, _) = split_controls(form);
    html! {
        section.table-row id={ "check-" (form.topic) } aria-label=(form.topic.name(call.rules())) {
            h2 { a href=(call.link(&editor_of(&form.topic))) { (form.topic.name(call.rules())) } }
            (drawing.boxes(&ours))
        }
    }
}
