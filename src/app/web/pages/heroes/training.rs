//! The builder's steps for training that costs no CP.

use maud::{Markup, html};

use super::bench::{Bench, toggle};
use crate::{
    app::web::pages::parts::{Terms, button, filter, line, quiet},
    character::{List, Options},
    rules::Kind,
    text::{Id, list},
};

/// Skills, each with what it is for and with its controls.
fn skill_rows(bench: &Bench<'_>, id: &str, skills: &Options, controls: impl Fn(&Id, &str) -> Markup) -> Markup {
    let terms = Terms::new(bench.call.rules());
    html! {
        form.card.list id=(id) method="post" {
            @for (skill, name) in skills {
                @let about = bench.shop.about_skill(skill).prose();
                div.offer id={ (id) "-" (skill) } data-name={ (name) " " (about) } {
                    div { b { (terms.name(Kind::Skill, skill, name)) } small { (terms.text(&about)) } }
                    div.row { (controls(skill, name)) }
                }
            }
        }
    }
}

fn pick(action: String, name: &str, is_picked: bool) -> Markup {
    html! {
        button name="do" value=(action) aria-pressed=(is_picked) aria-label=(name) {
            @if is_picked { "Picked" } @else { "Pick" }
        }
    }
}

pub(super) fn favored(bench: &Bench<'_>) -> Markup {
    let (mut skills, picked) = (bench.shop.favorable_skills(), bench.shop.chosen(List::Favored));
    for id in &picked {
        skills.open.entry(id.clone()).or_insert_with(|| Id::title(&id.replace(':', ":-")));
    }
    let switch = |id: &Id, name: &str| pick(toggle(List::Favored, id, picked.contains(id)), name, picked.contains(id));
    html! {
        p {
            (Terms::new(bench.call.rules()).text("Ranks in a Favored skill cost less. "))
            @if !skills.given.is_empty() { "Your class favors " (list(skills.given.values(), "and")) " already." }
        }
        div.row { (filter("Find a skill or a weapon", "favored")) }
        (skill_rows(bench, "favored", &skills.open, switch))
        form.row.fields method="post" {
            (line("Another, such as Lore: History", "value", ""))
            (button("add|favored", "Favor it"))
        }
    }
}

pub(super) fn background_ranks(bench: &Bench<'_>) -> Markup {
    let (shop, given) = (&bench.shop, bench.shop.background_ranks());
    let Some(background) = shop.background() else { return html! { p.card.hint { "Choose a Background first." } } };
    let (mut skills, offered, names) = (shop.background_skills(), shop.skill_names(true), shop.skill_names(false));
    // Of the Styles for one weapon, only those for his own are listed.
    skills.retain(|id, _| !shop.is_style(id) || offered.contains_key(id));
    skills.sort_by_key(|id, _| shop.is_style(id));
    for (id, _) in &given {
        skills.entry(id.clone()).or_insert_with(|| names.get(id).cloned().unwrap_or_else(|| Id::title(id)));
    }
    let (combat, mut trades): (Options, Options) = skills.into_iter().partition(|(id, _)| shop.is_combat_skill(id));
    trades.retain(|id, _| background.ranks.contains_key(id.split().0) || given.iter().any(|(own, _)| own == id));
    let counter = |id: &Id, name: &str| {
        let ranks = given.iter().find(|(own, _)| own == id).map_or(0, |(_, ranks)| *ranks);
        html! {
            @if ranks > 0 { (quiet(format!("rank|-1|{id}"), "−", format!("One rank fewer in {name}"))) }
            span.count { (ranks) }
            button name="do" value={ "rank|1|" (id) } aria-label={ "One more rank in " (name) } { "+" }
        }
    };
    html! {
        p {
            "These are free: what he learned growing up. Put them in the weapon that he will fight with, up to "
            (bench.call.rules().book().character.most_shared_ranks) " in one skill."
        }
        div.split {
            (skill_rows(bench, "ranks", &combat, counter))
            @if !trades.is_empty() { (skill_rows(bench, "trades", &trades, counter)) }
        }
    }
}

/// Skills of which one goes in the file at `path`.
fn one_of(bench: &Bench<'_>, path: &str, mut skills: Options, chosen: Option<&Id>) -> Markup {
    let offered = bench.shop.skill_names(true);
    skills.retain(|id, _| offered.contains_key(id) || Some(id) == chosen);
    skill_rows(bench, "one-of", &skills, |id, name| pick(format!("set|{path}|{id}"), name, Some(id) == chosen))
}

pub(super) fn combat_training(bench: &Bench<'_>) -> Markup {
    let (skills, chosen) = (bench.shop.combat_training_skills(), bench.shop.trained_skill().flatten());
    html! {
        @if skills.is_empty() {
            p.card.hint { "It goes to a Favored Combat Skill. " a href=(bench.link("favored")) { "Pick one first." } }
        } @else {
            p { "Give it to the skill that he will fight with most." }
            (one_of(bench, "choices.combat_training", skills, chosen.as_ref()))
        }
    }
}

pub(super) fn class_style(bench: &Bench<'_>) -> Markup {
    html! {
        p { "The class pays for some Moves, all in this one Style. They need at least 1 rank in it." }
        (one_of(bench, "choices.class_style", bench.shop.class_styles(), bench.shop.class_style()))
    }
}

pub(super) fn katas(bench: &Bench<'_>) -> Markup {
    html! {
        div #katas.card.stack.tight {
            p { (Terms::new(bench.call.rules()).text("A Weapon Kata lets him use a weapon with his martial art.")) }
            (bench.toggles(List::Katas, bench.shop.kata_weapons().unwrap_or_default()))
        }
    }
}
