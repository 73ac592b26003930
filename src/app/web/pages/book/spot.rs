//! Correcting a figure where its mark is tapped. `spot.js` shows this page's form in a dialog.

use axum::response::Response;
use indexmap::IndexSet;
use maud::{Markup, html};

use super::{
    editing::{Editing, after, hindrance},
    fields::Drawing,
    proposal::{pack_picker, undo, undoing},
};
use crate::{
    app::{
        Result,
        web::{
            pages::parts::{Notice, Page, editor_of},
            request::{Call, unknown_button},
        },
    },
    editor::{Form, Start, Topic, stand_ins_behind, stand_ins_in_the_words_for},
    rules::{Subject, is_within},
};

/// More than this is no longer a correction on the spot.
const MOST_ENTRIES: usize = 6;
/// At which entry a mark is about, from the words around it.
const MOST_GUESSES: usize = 8;

pub(super) fn page(call: &Call) -> Result<Response> {
    let paths = if call.is_post { call.query.all("at").map(str::to_owned).collect() } else { stand_ins_tapped(call)? };
    let topics: IndexSet<Topic> = paths.iter().filter_map(|path| Topic::of_path(path)).collect();
    let starts: Vec<Start> = topics.iter().take(MOST_ENTRIES).filter_map(|it| Start::of(call.rules(), it)).collect();
    let notice = match call.form.pressed() {
        ["", ..] => Notice::default(),
        ["undo", change, ..] => undo(call, change).into(),
        ["confirm", ..] => save(call, &starts, &paths, Vouched::AllShown),
        ["save", ..] => save(call, &starts, &paths, Vouched::Changes),
        _ => return unknown_button(),
    };
    let is_done = call.form.has("do") && notice.is_done();
    let call = &after(call, &notice);
    let content = html! {
        section #spot.card.stack.entry-form data-done[is_done] {
            h1 { "What does your book say?" }
            @if starts.is_empty() || is_done {
                p {
                    "This has been corrected already, or rests on several stand-ins together. "
                    a href=(call.link("/stand-ins")) { "The list of stand-ins" } " has those that your campaign uses."
                }
            } @else {
                (corrections(call, &Editing::as_sent(call, &starts), &paths))
            }
        }
    };
    Ok(Page::new("Correct a stand-in", "/settings", notice).render(call, content))
}

/// What the GM says that his book has.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Vouched {
    Changes,
    AllShown,
}

/// The Undo comes back here, whatever page the dialog was over.
fn save(call: &Call, starts: &[Start], paths: &[String], vouched: Vouched) -> Notice {
    let editing = Editing::as_sent(call, starts);
    let is_shown = |path: &String| {
        let shown = editing.forms.iter().flat_map(|form| shown_of(form, paths));
        shown.into_iter().any(|(name, _)| is_within(path, &name))
    };
    let mut confirmed = if vouched == Vouched::AllShown { editing.stand_ins() } else { Vec::new() };
    confirmed.retain(is_shown);
    let is_fighting = call.visit.view(call.visit.campaign.live_table(), |seated, _| seated.fight().is_fighting());
    let caveat = if is_fighting.unwrap_or(false) { " The fight that is under way keeps its old figures." } else { "" };
    match editing.save(&confirmed, "") {
        notice if notice.is_done() => {
            Notice::removed_at(format!("Saved, as your book has it.{caveat}"), undoing(call), &call.link("/correct"))
        }
        notice => notice,
    }
}

/// The paths of the stand-ins behind the mark, from what the page knew of it and the words around it.
fn stand_ins_tapped(call: &Call) -> Result<Vec<String>> {
    let (query, rules) = (&call.query, call.rules());
    if query.has("at") {
        let topic = Topic::of_path(query.get("at"));
        let of_its_entry = topic.iter().flat_map(|topic| topic.left_to_check(rules));
        return Ok(of_its_entry.filter(|path| is_within(path, query.get("at"))).collect());
    }
    if query.has("hero") && query.has("figure") {
        let hero = call.visit.stored(query.get("hero"), None)?.character()?;
        let behind = stand_ins_behind(rules, &hero, &Vec::from_iter(query.all("figure")));
        if !behind.is_empty() {
            return Ok(behind);
        }
    }
    if let Some(explained @ (Subject::Guide(_) | Subject::Term(_))) = Subject::at(query.get("about")) {
        return Ok(stand_ins_in_the_words_for(rules, &explained));
    }
    let shown_by = |topics: IndexSet<Topic>| topics.iter().flat_map(|it| it.stand_ins_shown(rules)).collect::<Vec<_>>();
    let named_in = |words| rules.glossary().find(words).into_iter().filter_map(|(_, it)| Topic::of_subject(it));
    let known = query.all("about").filter_map(|address| address.parse().ok()).collect();
    let guesses = query.all("words").take(MOST_GUESSES).map(|words| named_in(words).collect());
    let mut paths = [known].into_iter().chain(guesses).map(shown_by).find(|it| !it.is_empty()).unwrap_or_default();
    let is_labelled_so = |path: &String| {
        let lines = Topic::of_path(path).and_then(|topic| Form::of(rules, &topic)).map(|form| form.lines());
        lines.into_iter().flatten().any(|(name, line)| is_within(path, &name) && line.label == query.get("label"))
    };
    if paths.iter().any(is_labelled_so) {
        paths.retain(is_labelled_so);
    }
    Ok(paths)
}

/// The name and the label of each control that holds one of the paths.
fn shown_of(form: &Form<'_>, paths: &[String]) -> Vec<(String, String)> {
    if form.topic.is_confirmed_whole() {
        return vec![(form.root.name.clone(), String::new())];
    }
    let lines = form.lines().into_iter().filter(|(name, _)| paths.iter().any(|path| is_within(path, name)));
    lines.map(|(name, line)| (name, line.label)).collect()
}

fn corrections(call: &Call, editing: &Editing<'_>, paths: &[String]) -> Markup {
    let query =
        form_urlencoded::Serializer::new(String::new()).extend_pairs(paths.iter().map(|it| ("at", it))).finish();
    html! {
        form #corrections.stack method="post" action=(call.link(&format!("/correct?{query}"))) data-live data-stored {
            @for form in &editing.forms {
                @let drawing = Drawing::new(form);
                div.stack.tight id={ "spot-" (form.topic) } {
                    h2 { a href=(call.link(&editor_of(&form.topic))) { (form.topic.name(call.rules())) } }
                    div.boxes data-changes-only {
                        @for (name, label) in shown_of(form, paths) {
                            @if name == form.root.name {
                                div.whole.stack { (drawing.entry()) }
                            } @else {
                                (drawing.labelled(form.root.nearest(&name), &label))
                            }
                        }
                    }
                }
            }
            (pack_picker(call, None))
            (hindrance(editing.try_out(&[]).as_ref().err()))
            small { "A fight that is under way keeps the figures that it began with." }
            div.row {
                button name="do" value="confirm" { "Matches my book" }
                button.primary name="do" value="save" data-enter { "Save my changes" }
            }
        }
    }
}
