//! The builder's frame, and the stream that brings its advice.

use axum::response::Response;
use maud::{Markup, html};

use super::{
    automatic,
    bench::{Bench, Weighing, scene_to_judge_by},
    changes, file,
    problems::problems,
    steps::{BEST_BUYS, STEPS, Stage, Step},
};
use crate::{
    Character, Sheet,
    app::{
        Error, Result,
        store::Stored,
        web::{
            pages::parts::{Notice, Page, Terms, button, sentence},
            request::{Call, Listener, follow_work, redirect},
            services::{
                Errand,
                advice::{Question, Topic},
            },
        },
        words,
    },
    character::{Choice, OpenChoice},
};

/// The fields of the address that say what the page shows.
const SHOWN: [&str; 5] = ["step", "level", "list", "find", "against"];

pub(super) fn page(call: &Call) -> Result<Response> {
    let is_change = call.is_post && call.form.has("do");
    let notice = if is_change { changes::apply(call).into() } else { Notice::default() };
    let stored = call.visit.own(&call.id)?;
    let character = match stored.character() {
        Ok(character) => character,
        Err(error) => return file::unreadable(call, &stored, &error, notice),
    };
    let go_to = |step: &str| Ok(redirect(&format!("/characters/{}/build?step={step}", call.id)));
    let Some(sheet) = sheet_asked_for(call, &character) else { return go_to("levels") };
    let step = match Step::with_id(call.query.get("step")) {
        Some(step) => step,
        None if call.is_post => first_to_do(&sheet),
        // With the step in its address, the page stays where it is as choices are made.
        None => return go_to(first_to_do(&sheet).id),
    };

    let bench = set_up(call, &stored, &character, &sheet, step);
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.extend_pairs(SHOWN.map(|name| (name, call.query.get(name))));
    query.append_pair("revision", &stored.listed.revision.to_string());
    let stream = (!is_settled(&bench)).then(|| format!("/characters/{}/advice?{}", call.id, query.finish()));
    let live = html! { div #builder data-stream=[stream] data-revised { (content(&bench, step)) } };
    Ok(Page { title: &sheet.name, section: "/", revision: stored.listed.revision, notice }.render(call, live))
}

fn is_settled(bench: &Bench<'_>) -> bool {
    match &bench.weighing {
        Weighing::Needless | Weighing::Stopped(_) => true,
        Weighing::Awaited => false,
        Weighing::Given(answer) => answer.is_final,
    }
}

/// Draws the page again as each answer comes. The work stops when the browser lets the stream go.
pub(super) fn stream(call: &Call) -> Result<Response> {
    call.visit.own(&call.id)?;
    follow_work(call, |call: &Call, listener: &Listener| {
        let stored = call.visit.own(&call.id)?;
        let character = stored.character()?;
        let sheet = sheet_asked_for(call, &character).ok_or(Error::Missing("level"))?;
        let step = Step::with_id(call.query.get("step")).ok_or(Error::Missing("step"))?;
        let question = question(call, &character, sheet.level, step).ok_or(Error::Missing("advice"))?;
        let own_listener = listener.clone();
        let request = call.visit.request_advice(Errand::Page, move || own_listener.is_there());
        let bench = || set_up(call, &stored, &character, &sheet, step);
        let draw = |bench: Bench<'_>| listener.show(content(&bench, step).into_string());
        match call.visit.weigh(&request, &question, || draw(bench())) {
            Err(reason) if listener.is_there() => {
                draw(Bench { weighing: Weighing::Stopped(reason.to_string()), ..bench() })
            }
            _ => Ok(()),
        }
    })
}

fn sheet_asked_for(call: &Call, character: &Character) -> Option<Sheet> {
    character.sheet_at(call.rules(), call.query.parsed("level").unwrap_or(character.level()))
}

fn first_to_do(sheet: &Sheet) -> &'static Step {
    let is_open = |step: &&Step| open_choices(sheet, step).next().is_some();
    STEPS.iter().find(is_open).or(Step::with_id(BEST_BUYS)).unwrap_or(&STEPS[0])
}

fn open_choices<'a>(sheet: &'a Sheet, step: &'a Step) -> impl Iterator<Item = &'a OpenChoice> {
    sheet.open_choices.iter().filter(|open| step.settles.contains(&open.choice))
}

/// What a step wants weighed.
fn question(call: &Call, character: &Character, level: usize, step: &Step) -> Option<Question> {
    let topic = match step.stage {
        Stage::Spending if character.cp_to_spend(call.rules(), level) > 0 => Topic::Purchases(level),
        Stage::Kit if !character.goods(call.rules()).is_empty() => Topic::Arms,
        _ => return None,
    };
    let scene = scene_to_judge_by(call);
    Some(Question { character: character.clone(), topic, scene })
}

fn set_up<'a>(
    call: &'a Call,
    stored: &'a Stored,
    character: &'a Character,
    sheet: &'a Sheet,
    step: &Step,
) -> Bench<'a> {
    let weighing = match question(call, character, sheet.level, step) {
        Some(question) => call.visit.kept_answer(&question).map_or(Weighing::Awaited, Weighing::Given),
        None => Weighing::Needless,
    };
    let (shop, cp) = (character.shop(call.rules(), sheet.level), character.cp_to_spend(call.rules(), sheet.level));
    Bench { call, stored, character, sheet, shop, cp, weighing }
}

fn content(bench: &Bench<'_>, step: &Step) -> Markup {
    html! {
        div.stack data-revision=(bench.stored.listed.revision) {
            (header(bench))
            div.split.side {
                (links_to_steps(bench, step))
                (current_step(bench, step))
            }
        }
    }
}

fn header(bench: &Bench<'_>) -> Markup {
    let sheet = bench.sheet;
    html! {
        header.card.purse.row {
            div.grow {
                h1 { (sheet.name) }
                small {
                    (words::about(sheet))
                    @if sheet.level < bench.character.level() { ", looking back" }
                }
            }
            div.cp aria-live="polite" {
                b #cp.bad[bench.cp < 0] { (bench.cp) }
                small { "CP left" }
            }
            form method="post" {
                button name="do" value="undo" disabled[bench.stored.parent.is_none()] { "Undo" }
            }
            a.button href={ "/characters/" (bench.call.id) } { "Sheet" }
            (key_figures(bench.call, sheet))
        }
    }
}

fn key_figures(call: &Call, sheet: &Sheet) -> Markup {
    let mut figures = vec![
        ("Hits", sheet.hits.total().to_string()),
        ("DEF", sheet.def_as_armed().to_string()),
        ("AR", sheet.ar().total().to_string()),
    ];
    if let Some(attack) = sheet.arsenal.attacks.iter().rev().max_by_key(|attack| attack.ab.total()) {
        figures.push(("AB", format!("{:+}", attack.ab.total())));
    }
    if let Some(skill) = sheet.spellbook.strongest() {
        figures.extend([
            ("Casting", format!("{:+}", skill.bonus.total())),
            ("SP", sheet.spell_points.total().to_string()),
        ]);
    }
    html! {
        dl #key-figures {
            @for (name, value) in figures { div { dt { (Terms::new(call.rules()).text(name)) } dd { (value) } } }
        }
    }
}

fn links_to_steps(bench: &Bench<'_>, current: &Step) -> Markup {
    let steps_of = |stage: Stage| STEPS.iter().filter(move |step| step.stage == stage && (step.applies)(bench));
    let is_open = |step: &&Step| open_choices(bench.sheet, step).next().is_some();
    let link = |step: &Step, title: &str, current: Option<&str>, has_choices: bool| {
        html! {
            a href=(bench.link(step.id)) aria-current=[current] {
                (title)
                @if has_choices { i role="img" aria-label="choices left" { "●" } }
            }
        }
    };
    html! {
        div.way {
            nav.steps.stages aria-label="Stages" {
                @for stage in Stage::ALL {
                    @let open = steps_of(stage).find(is_open);
                    @if let Some(first) = open.or(steps_of(stage).next()) {
                        (link(first, stage.title(), (stage == current.stage).then_some("true"), open.is_some()))
                    }
                }
            }
            @if steps_of(current.stage).count() > 1 {
                nav.steps aria-label="Steps" {
                    @for step in steps_of(current.stage) {
                        (link(step, step.title, (step.id == current.id).then_some("step"), is_open(&step)))
                    }
                }
            }
        }
    }
}

fn current_step(bench: &Bench<'_>, step: &Step) -> Markup {
    html! {
        section #step.stack {
            (problems(bench.call, bench.sheet, true))
            @if bench.sheet.level < bench.character.level() {
                p #looking-back.card.hint {
                    "This is level " (bench.sheet.level) " of " (bench.character.level()) ". "
                    a href={ "?step=" (step.id) } { "Back to the present" }
                }
            }
            // Among the levels, it is only the answer to the button there.
            @if step.id == BEST_BUYS || (step.stage == Stage::Levels && bench.call.is_post) {
                (automatic::account(bench))
            }
            div {
                h2.wide-only[step.stage == Stage::Spending] { (step.title) }
                @for open in open_choices(bench.sheet, step) { p.soft { (sentence(&open.task)) } }
            }
            div.stack id={ "step-" (step.id) } { ((step.render)(bench)) }
            @if matches!(step.stage, Stage::Who | Stage::Training | Stage::Kit) { (way_on(bench, step)) }
        }
    }
}

/// It stays in view, however long the step is.
fn way_on(bench: &Bench<'_>, step: &Step) -> Markup {
    let later = STEPS.iter().skip_while(|other| other.id != step.id).skip(1);
    let next = later.into_iter().find(|next| (next.applies)(bench));
    let open: Option<Choice> = open_choices(bench.sheet, step).next().map(|open| open.choice);
    html! {
        form #way-on.row method="post" {
            @if let Some(choice) = open { (button(format!("choose|{choice}"), "Choose for me")) }
            @if let Some(next) = next { a.button.primary href=(bench.link(next.id)) { "Next: " (next.title) } }
        }
    }
}
