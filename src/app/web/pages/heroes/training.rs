//! The builder's steps for the other choices that cost no CP: stats, languages and training.

use maud::{Markup, html};

use super::bench::Bench;
use crate::{
    app::web::pages::parts::{Terms, asks_first, button, instant, line, number, primary, quiet, select},
    character::{List, Options, StatLine},
    rules::{Kind, Stat},
    text::{Id, list},
};

const NONE_YET: (&str, &str) = ("", "None yet");

pub(super) fn stats(bench: &Bench<'_>) -> Markup {
    let names = || Stat::ALL.iter().map(|stat| (stat.id(), stat.short()));
    html! {
        @if let Some(raised) = bench.shop.raised_stat() {
            @let label = format!("The stat that rises at level {}", bench.sheet.level);
            @let options = [NONE_YET].into_iter().chain(names());
            div.card { (instant("raise", select(&label, "value", options, raised.map_or("", Stat::id)))) }
        }
        form.row method="post" {
            @if bench.character.has_been_played(bench.call.rules()) {
                (asks_first("roll-stats", "Roll all eight", "He is already in play. Replace all his stats?"))
            } @else {
                (primary("roll-stats", "Roll all eight"))
            }
            small { "2d10 each, rolling 1s and 2s again; the best go where your class needs them. Or type your own." }
        }
        div.cards {
            @for (&stat, figures) in Stat::ALL.iter().zip(&bench.sheet.stats) { (stat_card(bench, stat, figures)) }
        }
        form.row.fields method="post" {
            (select("Swap", "one", names(), ""))
            (select("with", "other", names(), "con"))
            (button("swap", "Swap"))
        }
    }
}

fn stat_card(bench: &Bench<'_>, stat: Stat, figures: &StatLine) -> Markup {
    let entry = bench.call.rules().book().stats.get(stat.id());
    let raw = bench.shop.raw_stat(stat).map(|raw| raw.to_string()).unwrap_or_default();
    html! {
        div.card.offer {
            div {
                @let name = entry.map_or(stat.short(), |entry| &entry.name);
                @let terms = Terms::new(bench.call.rules());
                b { (terms.name(Kind::Stat, &Id::new(stat.id()), name)) " " (figures.value.total()) }
                small {
                    (format!("Bonus {:+}, Save {:+}, at most {}", figures.bonus, figures.save.total(), figures.maximum))
                }
                small { (entry.map_or("", |entry| &entry.text)) }
            }
            (instant(format!("set|stats.{stat}"), number(&format!("Raw {}", stat.short()), "value", raw)))
        }
    }
}

pub(super) fn languages(bench: &Bench<'_>) -> Markup {
    let languages = bench.call.rules().book().languages.iter();
    let all: Options = languages.map(|language| (language.id.clone(), language.name.to_string())).collect();
    html! {
        p {
            "One of the languages that you start with must be a trade tongue. "
            "The one that you write is your native one. "
            "More are bought as Talents."
        }
        div #spoken.card.stack.tight {
            h3 { "Spoken" }
            (bench.toggles(List::Spoken, all.clone()))
            form.row.fields method="post" {
                (line("A dialect, such as Elvish: Jungle", "value", ""))
                (button("add|spoken", "Speak it"))
            }
        }
        div #written.card.stack.tight {
            h3 { "Written" }
            (bench.toggles(List::Written, all))
        }
    }
}

pub(super) fn step(bench: &Bench<'_>) -> Markup {
    let shop = &bench.shop;
    html! {
        (favored_skills(bench))
        (background_ranks(bench))
        @if let Some(chosen) = shop.trained_skill() {
            @let skills = shop.combat_training_skills();
            @let options = [NONE_YET].into_iter().chain(skills.iter().map(|(id, name)| (&**id, &**name)));
            @let label = "Combat Training's further +1 goes to";
            @let field = select(label, "value", options, chosen.as_deref().unwrap_or_default());
            div.card { (instant("set|choices.combat_training", field)) }
        }
        @if let Some(style) = shop.class_style() {
            @let field = select("The Style of the class's free Moves", "value", shop.class_styles(), style);
            div.card { (instant("set|choices.class_style", field)) }
        }
        @if let Some(weapons) = shop.kata_weapons() {
            div #katas.card.stack.tight {
                h3 { (Terms::new(bench.call.rules()).text("Weapon Katas")) }
                (bench.toggles(List::Katas, weapons))
            }
        }
    }
}

fn favored_skills(bench: &Bench<'_>) -> Markup {
    let skills = bench.shop.favorable_skills();
    html! {
        div #favored.card.stack.tight {
            h3 { (Terms::new(bench.call.rules()).text("Favored skills")) }
            p.soft {
                "Their ranks cost less. "
                @if !skills.given.is_empty() { "Your class favors " (list(skills.given.values(), "and")) "." }
            }
            details {
                summary { small { "What is each skill for?" } }
                @let terms = Terms::new(bench.call.rules());
                p.row {
                    @for (id, name) in skills.given.iter().chain(&skills.open) { (terms.name(Kind::Skill, id, name)) }
                }
            }
            (bench.toggles(List::Favored, skills.open))
            form.row.fields method="post" {
                (line("Another, such as Lore: History", "value", ""))
                (button("add|favored", "Favor it"))
            }
        }
    }
}

fn background_ranks(bench: &Bench<'_>) -> Markup {
    let names = bench.shop.skill_names(false);
    html! {
        div #background-ranks.card.stack.tight {
            h3 { "Background ranks" }
            form.list method="post" {
                @for (id, ranks) in bench.shop.background_ranks() {
                    @let name = names.get(&id).cloned().unwrap_or_else(|| Id::title(&id));
                    div.offer id={ "ranks-" (id) } {
                        b { (name) }
                        div.row {
                            (quiet(format!("rank|-1|{id}"), "−", format!("One rank fewer in {name}")))
                            span.count { (ranks) }
                            (quiet(format!("rank|1|{id}"), "+", format!("One more rank in {name}")))
                        }
                    }
                }
            }
            form.row.fields method="post" data-keep {
                (select("A Combat Skill or Craft", "value", bench.shop.background_skills(), ""))
                (button("rank|1", "Add a rank"))
            }
        }
    }
}
