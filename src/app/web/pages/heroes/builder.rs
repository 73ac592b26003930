//! The builder's frame, and the order of its steps.

use axum::response::Response;
use maud::{Markup, html};

use super::{bench::Bench, changes, file, kit, levels, origins, problems::problems, shop, training};
use crate::{
    app::{
        Result,
        web::{
            pages::parts::{Notice, Page, sentence},
            request::{Call, redirect},
        },
        words,
    },
    character::Choice,
};

struct Step {
    id: &'static str,
    title: &'static str,
    /// The open choices that are made here.
    settles: &'static [Choice],
    render: fn(&Bench<'_>) -> Markup,
}

const STEPS: [Step; 13] = [
    Step { id: "race", title: "Race", settles: &[Choice::Race], render: origins::race },
    Step { id: "background", title: "Background", settles: &[Choice::Background], render: origins::background },
    Step { id: "class", title: "Class", settles: &[Choice::Class, Choice::Schools], render: origins::class },
    Step { id: "stats", title: "Stats", settles: &[Choice::Stats, Choice::StatRaise], render: training::stats },
    Step { id: "languages", title: "Languages", settles: &[Choice::Languages], render: training::languages },
    Step {
        id: "training",
        title: "Training",
        settles: &[Choice::Favored, Choice::CombatTraining, Choice::BackgroundRanks, Choice::Katas],
        render: training::step,
    },
    Step { id: "skills", title: "Skills", settles: &[], render: shop::skills },
    Step { id: "talents", title: "Talents", settles: &[], render: shop::talents },
    Step { id: "moves", title: "Moves", settles: &[Choice::ClassMoves], render: shop::moves },
    Step { id: "magic", title: "Magic", settles: &[], render: shop::magic },
    Step { id: "kit", title: "Kit", settles: &[], render: kit::step },
    Step { id: "levels", title: "Levels", settles: &[Choice::LevelUp], render: levels::step },
    Step { id: "file", title: "File", settles: &[], render: file::step },
];

pub(super) fn page(call: &Call) -> Result<Response> {
    let is_change = call.is_post && call.form.has("do");
    let notice = if is_change { changes::apply(call).into() } else { Notice::default() };
    let stored = call.visit.own(&call.id)?;
    let character = match stored.character() {
        Ok(character) => character,
        Err(error) => return file::unreadable(call, &stored, &error, notice),
    };
    let level = call.query.parsed("level").unwrap_or(character.level());
    let Some(sheet) = character.sheet_at(call.rules(), level) else {
        return Ok(redirect(&format!("/characters/{}/build?step=levels", call.id)));
    };
    let shop = character.shop(call.rules(), level);
    let bench = Bench { call, stored: &stored, character: &character, sheet: &sheet, shop };
    let place = STEPS.iter().position(|step| step.id == call.query.get("step")).unwrap_or(0);
    let content = html! {
        (header(&bench))
        div.split.side {
            (links_to_steps(&bench, &STEPS[place]))
            (current_step(&bench, place))
        }
    };
    Ok(Page { title: &sheet.name, section: "/", revision: stored.listed.revision, notice }.render(call, content))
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
                b #cp.bad[sheet.cp_left() < 0] { (sheet.cp_left()) }
                small { "CP left" }
            }
            form method="post" {
                button name="do" value="undo" disabled[bench.stored.parent.is_none()] { "Undo" }
            }
            a.button href={ "/characters/" (bench.call.id) } { "Sheet" }
        }
    }
}

fn links_to_steps(bench: &Bench<'_>, current: &Step) -> Markup {
    html! {
        nav.steps aria-label="Steps" {
            @for step in &STEPS {
                a href=(bench.link(step.id)) aria-current=[(step.id == current.id).then_some("step")] {
                    (step.title)
                    @if step.tasks(bench).next().is_some() {
                        i role="img" aria-label="choices left" { "●" }
                    }
                }
            }
        }
    }
}

fn current_step(bench: &Bench<'_>, place: usize) -> Markup {
    let step = &STEPS[place];
    // The file is for those who look for it, so "Next" does not lead there.
    let next = STEPS.get(place + 1).filter(|next| next.id != "file");
    html! {
        section #step.stack {
            (problems(bench.call, bench.sheet, true))
            div {
                h2 { (step.title) }
                @for task in step.tasks(bench) {
                    p.soft { (sentence(task)) }
                }
            }
            div.stack id={ "step-" (step.id) } { ((step.render)(bench)) }
            @if let Some(next) = next {
                div.row {
                    a.button.primary href=(bench.link(next.id)) { "Next: " (next.title) }
                }
            }
        }
    }
}

impl Step {
    /// What is left to choose here.
    fn tasks<'a>(&'a self, bench: &'a Bench<'_>) -> impl Iterator<Item = &'a str> {
        let open = bench.sheet.open_choices.iter().filter(|open| self.settles.contains(&open.choice));
        open.map(|open| open.task.as_str())
    }
}
