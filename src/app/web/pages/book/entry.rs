//! The page on which an entry, or a section of the general rules, is made, copied, changed and deleted.

use axum::response::Response;
use maud::{Markup, html};

use super::{
    editing::{Editing, after, hindrance},
    fields::Drawing,
    prices,
    proposal::{chosen_pack, pack_picker, propose, undo, undoing},
};
use crate::{
    Pack, Rules,
    app::{
        Error, Result,
        web::{
            pages::parts::{
                Notice, Page, Portrait, Terms, address_of, asks_first, button, editor_of, fingerprint,
                portrait_buttons_at, select, sentence, with_quotes,
            },
            request::{Call, redirect, unknown_button},
            services::{editing::Clipping, pictures::Sitter},
        },
    },
    editor::{Form, Start, Topic, deletion},
    rules::{Kind, is_within},
    text::Id,
};

/// An address that a GM may have kept.
pub(super) fn new_creature(call: &Call) -> Result<Response> {
    Ok(redirect(&call.link("/entries/creature")))
}

/// Its address is an entry's, or for a new one, just a kind.
pub(super) fn page(call: &Call) -> Result<Response> {
    let start = start_of(call);
    let editing = Editing::as_sent(call, start.as_slice());
    let notice = match (call.form.pressed(), editing.forms.first()) {
        (["", ..], _) if call.query.has("made") && !call.is_post => made(call),
        (["", ..], _) => Notice::default(),
        (["undo", change, ..], _) => undo(call, change).into(),
        ([verb @ ("save" | "confirm"), ..], Some(form)) => {
            let paths_read = clipping(call).map(|clipping| clipping.paths_read).unwrap_or_default();
            let mut confirmed = form.stand_ins();
            confirmed.retain(|path| verb == "confirm" || paths_read.iter().any(|read| is_within(path, read)));
            let notice = editing.save(&confirmed, &title_of(form));
            if notice.is_done() && (form.is_new || clipping(call).is_some()) {
                return Ok(move_on_from(call, form));
            }
            notice
        }
        ([verb @ ("portrait" | "drop-portrait"), ..], Some(form)) => {
            let upload = (verb == "portrait").then_some(&*call.body);
            call.visit
                .set_portrait(&Sitter::Creature(form.topic.id().clone()), upload)
                .map(|()| Notice::default())
                .into()
        }
        (["delete", ..], Some(form)) => delete(call, &form.topic).into(),
        (["save" | "confirm" | "delete", ..], None) => Error::Conflict("that has been deleted".into()).into(),
        _ => return unknown_button(),
    };
    show(&after(call, &notice), notice)
}

fn clipping(call: &Call) -> Option<Clipping> {
    call.visit.app.clipping(call.query.parsed("clipping")?)
}

/// None if the rules have no such entry.
fn start_of(call: &Call) -> Option<Start> {
    if let Some(clipping) = clipping(call) {
        return Some(clipping.start);
    }
    let Some(kind) = Kind::with_id(&call.id).filter(|kind| kind.is_open()) else {
        return Start::of(call.rules(), &call.id.parse().ok()?);
    };
    let model = Start::of(call.rules(), &Topic::Entry(kind, Id::new(call.query.get("from"))));
    model.and_then(Start::copied).or(Some(Start::blank(kind)))
}

fn title_of(form: &Form<'_>) -> String {
    form.root.value["name"].as_str().map_or_else(|| form.topic.name(form.rules), str::to_owned)
}

/// A clipping goes back to its paste, and a new entry to an address of its own.
fn move_on_from(call: &Call, form: &Form<'_>) -> Response {
    match call.query.parsed("clipping") {
        Some(clipping) => {
            call.visit.app.finish_clipping(clipping);
            redirect(&call.link("/import"))
        }
        None => {
            let change = call.visit.app.last_change().unwrap_or_default();
            redirect(&call.link(&format!("{}?made={change}", editor_of(&form.topic))))
        }
    }
}

fn made(call: &Call) -> Notice {
    let is_the_last = call.query.parsed("made") == call.visit.app.last_change();
    if is_the_last { Notice::removed("It is made, and saved.", undoing(call)) } else { Notice::default() }
}

fn delete(call: &Call, topic: &Topic) -> Result<Notice> {
    let amendment = deletion(call.rules(), topic).map_err(Error::Refused)?;
    let done = format!("{} is deleted.", topic.name(call.rules()));
    Ok(propose(call, done, |shelf| shelf.amend(chosen_pack(call), &amendment).map(Some)))
}

fn show(call: &Call, notice: Notice) -> Result<Response> {
    let start = start_of(call);
    let editing = Editing::as_sent(call, start.as_slice());
    let Some(form) = editing.forms.first() else {
        let content = html! {
            h1 { "Not in the rules" }
            p {
                "There is no such entry now. "
                a href=(call.link("/entries")) { "Your book" } " lists what you deleted."
            }
        };
        return Ok(Page::new("Not in the rules", "/settings", notice).render(call, content));
    };
    let title = if form.is_new { format!("A new {}", form.topic.noun()) } else { form.topic.name(call.rules()) };
    let trial = editing.try_out(&[]);
    let content = html! {
        div.row.between { h1 { (title) } (ways_out(call, form)) }
        div.split.wide.entry-form {
            form #entry.card.stack method="post" data-live data-stored data-marks-changes {
                (fields(call, form))
                div.row.between.fields { (pack_picker(call, holder_of(call, form))) (delete_button(call, form)) }
                div #way-on.row { (hindrance(trial.as_ref().err())) (buttons(call, form)) }
            }
            div.stack.aside {
                @if let Some(clipping) = clipping(call) {
                    section #clipping.card.hint.stack.tight {
                        h2 { "What you pasted" }
                        p.lines { (clipping.text) }
                        @for doubt in &clipping.doubts { p.caution { (sentence(with_quotes(doubt))) } }
                    }
                }
                @if let Ok((amendment, rules)) = &trial {
                    (as_it_reads(form, rules))
                    @let entry = form.topic.kind().map(|kind| (kind, form.topic.id().clone()));
                    (prices::card(call, fingerprint(format!("{}{amendment:?}", form.topic)), rules, entry))
                } @else {
                    p #no-preview.soft { "Once the form is filled in, you will see here how it reads." }
                }
                @if !form.is_new && form.topic.kind() == Some(Kind::Creature) {
                    (portrait(call, form)?)
                    small { "One that is at a table keeps its old figures, until its scene is brought there afresh." }
                }
            }
        }
    };
    Ok(Page::new(&title, "/settings", notice).render(call, content))
}

/// The browser keeps what is typed by the ids around it. Only the name follows from a copy of one entry to another's.
fn fields(call: &Call, form: &Form<'_>) -> Markup {
    let drawing = Drawing::new(form);
    let (name, others): (Vec<_>, Vec<_>) = form.root.children().into_iter().partition(|it| it.key() == "name");
    html! {
        div.stack id={ "clipping-" (call.query.get("clipping")) } {
            @if !name.is_empty() { (drawing.boxes(&name)) }
            div.stack id={ "from-" (call.query.get("from")) } { (drawing.record(&others, &form.root.name)) }
        }
    }
}

fn ways_out(call: &Call, form: &Form<'_>) -> Markup {
    let kind = form.topic.kind().filter(|kind| kind.is_open());
    html! {
        div.row {
            @match kind {
                Some(_) if clipping(call).is_some() => a.button href=(call.link("/import")) { "Back to the paste" },
                Some(kind) if form.is_new => (model_picker(call, kind)),
                Some(kind) => {
                    a.button href=(call.link(&format!("/entries/{kind}?from={}", form.topic.id()))) { "Copy" }
                },
                None => {},
            }
            @if !form.is_new { a.button href=(call.link(&address_of(&form.topic.subject()))) { "Read it" } }
            a.button href=(call.link("/entries")) { "Your book" }
        }
    }
}

fn model_picker(call: &Call, kind: Kind) -> Markup {
    let models = Topic::all_of(call.rules(), kind).map(|topic| (topic.id().to_string(), topic.name(call.rules())));
    let mut models: Vec<_> = models.collect();
    models.sort_by(|(_, one), (_, other)| one.cmp(other));
    models.insert(0, (String::new(), "Nothing".into()));
    html! { form #model data-auto { (select("Start from a copy of", "from", models, call.query.get("from"))) } }
}

/// The pack that has the last word on an entry, and so is the one that a change should go to.
fn holder_of<'a>(call: &'a Call, form: &Form<'_>) -> Option<&'a Pack> {
    call.rules().last_pack_behind(form.topic.kind().filter(|_| !form.is_new)?, form.topic.id())
}

fn delete_button(call: &Call, form: &Form<'_>) -> Markup {
    let can_be_deleted = !form.is_new && form.topic.can_be_deleted() && clipping(call).is_none();
    let question = format!("Delete {}? It can be brought back.", form.topic.name(call.rules()));
    html! { @if can_be_deleted { (asks_first("delete", "Delete", &question)) } }
}

fn buttons(call: &Call, form: &Form<'_>) -> Markup {
    let has_stand_ins = !form.is_new && !form.topic.left_to_check(call.rules()).is_empty();
    html! {
        @if has_stand_ins { (button("confirm", "Matches my book")) }
        button.primary name="do" value="save" data-enter { "Save" }
    }
}

fn as_it_reads(form: &Form<'_>, rules: &Rules) -> Markup {
    let is_an_entry = form.topic.kind().is_some();
    html! {
        @if let Some(entry) = rules.look_up(&form.topic.subject()).filter(|_| is_an_entry) {
            section #preview.card.entry.stack.tight aria-label="How it reads" data-plain-marks {
                h2 { (entry.name()) }
                (Terms::new(form.rules).entry(Some(&entry.subject), &entry.description))
            }
        }
    }
}

fn portrait(call: &Call, form: &Form<'_>) -> Result<Markup> {
    let (id, name) = (form.topic.id(), form.topic.name(call.rules()));
    let (portraits, sitter) = (call.visit.portraits()?, Sitter::Creature(id.clone()));
    let picture = portraits.of(&sitter);
    Ok(html! {
        section #portrait.card.row.nameplate aria-label="Portrait" {
            (Portrait { name: &name, kind: id.clone(), is_creature: true, picture }.render())
            (portrait_buttons_at(&call.link(&editor_of(&form.topic)), &sitter, picture.is_some()))
        }
    })
}
