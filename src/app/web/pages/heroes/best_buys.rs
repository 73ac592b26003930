//! The first step of spending CP: the purchases that win the most fights, and a search of all the rest.

use maud::{Markup, html};

use super::{
    automatic,
    bench::{Bench, Weighing, is_judged_by_scene},
    offer::shelf,
    steps::BEST_BUYS,
};
use crate::{
    Suggestion,
    advice::Purchase,
    app::{
        web::pages::parts::{Terms, about, hidden, mark, search_box, sentence},
        words,
    },
    character::{Offer, Ware},
    rules::Kind,
    text::{Id, list},
};

const MOST_SHOWN: usize = 5;
const MOST_FOUND: usize = 30;

pub(super) fn step(bench: &Bench<'_>) -> Markup {
    let wanted = bench.call.query.get("find").trim();
    let can_spend = bench.cp > 0 || bench.shop.allowance_left() > 0;
    html! {
        (search_form(bench))
        @if !wanted.is_empty() {
            (found(bench, wanted))
        } @else if can_spend {
            @if bench.sheet.level == bench.character.level() {
                div #spend-the-rest.card.stack.tight {
                    (automatic::form("spend", "Spend the rest for me"))
                    small { "It keeps all that you chose, takes a few seconds, and can be undone." }
                }
            }
            (first_ranks_in_magic(bench))
            (best(bench))
        } @else {
            p.card { "Every CP is spent. To change your mind, refund something under Skills, Talents, Moves or Magic." }
        }
    }
}

/// A new caster's staff may well win more fights than his first spell, but it is not what he chose the class for.
fn first_ranks_in_magic(bench: &Bench<'_>) -> Markup {
    let spellbook = &bench.sheet.spellbook;
    html! {
        @if spellbook.school.is_some() && (spellbook.skills.is_empty() || spellbook.spells.is_empty()) {
            p #to-cast.card.hint {
                "To cast, he needs ranks in Spellcasting, under " a href=(bench.link("skills")) { "Skills" }
                ", and a spell, under " a href=(bench.link("magic")) { "Magic" } ". Buy those first."
            }
        }
    }
}

fn search_form(bench: &Bench<'_>) -> Markup {
    let query = &bench.call.query;
    html! {
        form #search.row data-live role="search" {
            (hidden("step", BEST_BUYS))
            @for name in ["level", "against"].into_iter().filter(|name| query.has(name)) {
                (hidden(name, query.get(name)))
            }
            label.grow {
                "Find a skill, Talent, Move or spell"
                (search_box("find", query.get("find"), None))
            }
        }
    }
}

/// Those with the words in their names come before those that only speak of them.
fn found(bench: &Bench<'_>, wanted: &str) -> Markup {
    let (shop, wanted) = (&bench.shop, wanted.to_lowercase());
    let moves: Vec<Offer> = shop.move_skills().iter().flat_map(|(skill, _)| shop.moves(skill)).collect();
    let mut offers = [shop.skills(), shop.talents(), moves, shop.spells(None), shop.bases()].concat();
    let has_it = |text: &str| text.to_lowercase().contains(&wanted);
    offers.retain(|offer| has_it(&offer.name) || has_it(&offer.description.prose()));
    offers.sort_by_key(|offer| !has_it(&offer.name));
    html! {
        @if offers.is_empty() {
            p.card { "Nothing on offer has those words. Weapons and armor are under Kit." }
        } @else {
            (shelf(bench, "Found", offers.iter().take(MOST_FOUND)))
        }
    }
}

fn best(bench: &Bench<'_>) -> Markup {
    html! {
        div #best.card.stack.tight {
            h3 { "What wins the most fights for its CP" }
            @if bench.call.is_gm() { (choice_of_foes(bench)) }
            @match &bench.weighing {
                Weighing::Given(answer) => {
                    @let advice = &answer.advice;
                    ul.list {
                        @for suggestion in worth_showing(advice.ranked()) { (row(bench, suggestion)) }
                    }
                    @if advice.ranked().next().is_none() {
                        p { "Nothing that he can afford clearly wins more fights. Skills help outside them." }
                    }
                    small #footing data-final[answer.is_final] {
                        @if !answer.is_final { b { "A first look; more fights are being played. " } }
                        (words::footing(advice))
                        " Each purchase is tried on the same dice, and ± is how far luck may have moved its figure."
                        @if !advice.stand_ins.is_empty() { " It rests on stand-ins" (mark(true)) "." }
                    }
                }
                Weighing::Awaited => p.soft role="status" { "Trying every purchase in fights…" },
                Weighing::Stopped(reason) => p.bad { (sentence(reason)) " Reload the page to try again." },
                Weighing::Needless => p.soft { "Only the class's own Moves are left to choose." },
            }
        }
    }
}

/// A Move that several skills offer is shown once, at its best. So are a School's first ranks, with their best spell.
fn worth_showing<'a>(ranked: impl Iterator<Item = &'a Suggestion>) -> Vec<&'a Suggestion> {
    let mut shown: Vec<&Suggestion> = Vec::new();
    for suggestion in ranked {
        let is_like_it = |other: &&Suggestion| {
            other.kind == suggestion.kind && (other.id == suggestion.id || other.kind == Kind::School)
        };
        if shown.len() < MOST_SHOWN && !shown.iter().any(is_like_it) {
            shown.push(suggestion);
        }
    }
    shown
}

/// How a button names some wares.
pub(super) fn written(wares: &[Ware]) -> String {
    wares.iter().map(|ware| format!("{}/{}/{}", ware.kind, ware.id, ware.skill)).collect::<Vec<_>>().join(" ")
}

pub(super) fn read(written: &str) -> Option<Vec<Ware>> {
    let ware = |written: &str| {
        let (kind, rest) = written.split_once('/')?;
        let (id, skill) = rest.split_once('/')?;
        Some(Ware { kind: Kind::with_id(kind)?, id: id.into(), skill: skill.into() })
    };
    written.split(' ').map(ware).collect()
}

pub(super) fn row(bench: &Bench<'_>, suggestion: &Suggestion) -> Markup {
    let Suggestion { kind, id, name, cost, .. } = suggestion;
    let wares = match &suggestion.purchase {
        Purchase::One(ware) => std::slice::from_ref(ware),
        Purchase::Together(wares) => wares,
        Purchase::Item => &[],
    };
    let what = match kind {
        Kind::Skill => "One more rank.".into(),
        Kind::Style | Kind::School => format!("Together: {}.", list(&suggestion.includes, "and")),
        _ => bench.call.rules().describe(*kind, id.split().0).gist(),
    };
    let terms = Terms::new(bench.call.rules());
    let kind = if *kind == Kind::School { &Kind::Spell } else { kind };
    html! {
        li id={ "best-" (kind) "-" (Id::new(name)) } data-about=(about(*kind, id)) {
            form.offer method="post" {
                div {
                    b { (terms.name(*kind, id, name)) (mark(suggestion.stand_in)) }
                    " " span.tag { (kind.noun()) }
                    small { (terms.text(&what)) }
                    small.facts { (suggestion.changes) }
                }
                button name="do" value={ "buy-all|" (written(wares)) }
                    aria-label={ "Take " (name) " for " (cost) " CP" } {
                    (cost) " CP"
                }
                (bench.worth(Some(suggestion)))
            }
        }
    }
}

fn choice_of_foes(bench: &Bench<'_>) -> Markup {
    let usual = bench.link(BEST_BUYS).replace("&against=scene", "");
    html! {
        @if is_judged_by_scene(bench.call) {
            a href=(usual) { "Judge by the usual spread of foes" }
        } @else if let Some(scene) = bench.call.visit.next_fight() {
            a href={ (usual) "&against=scene" } { "Judge by the party's next fight: " (scene.encounter.name()) }
        }
    }
}
