//! Things that CP can buy, each with its price and its buttons.

use maud::{Markup, html};

use super::{bench::Bench, problems::allow_button};
use crate::{
    Suggestion,
    advice::{Changes, Purchase},
    app::web::pages::parts::{Terms, about, mark, quiet, sentence},
    character::Offer,
    rules::{Kind, SPELLCASTING},
    text::Id,
};

pub(super) fn shelf<'a>(bench: &Bench<'_>, title: &str, offers: impl IntoIterator<Item = &'a Offer>) -> Markup {
    let now = bench.character.sketch(bench.call.rules(), bench.sheet.level);
    let before = now.sheet();
    html! {
        div.card {
            h3 { (Terms::new(bench.call.rules()).text(title)) }
            ul.list {
                @for offer in offers {
                    @let wares = std::slice::from_ref(&offer.ware);
                    @let changes = Changes::between(&before, &now.with_anyway(&offer.ware).sheet(), wares);
                    li id={ "o-" (offer.ware.kind) "-" (offer.ware.skill) "-" (Id::new(&offer.name)) }
                        data-name={ (offer.name) " " (offer.description.prose()) }
                        data-about=(about(offer.ware.kind, &offer.ware.id)) {
                        form.offer.held[offer.held > 0] method="post" {
                            div { (description(bench, offer)) }
                            div.row { (buttons(bench, offer)) }
                            @if !offer.is_complete() { (effect(bench, offer, &changes)) }
                        }
                    }
                }
            }
        }
    }
}

/// What it would change on the sheet, and in fights.
fn effect(bench: &Bench<'_>, offer: &Offer, changes: &Changes) -> Markup {
    let is_it = |it: &&Suggestion| matches!(&it.purchase, Purchase::One(ware) if *ware == offer.ware);
    let suggestion = bench.suggestions().iter().find(is_it);
    let is_with_ranks = |it: &&Suggestion| it.kind == Kind::School && *it.id == *offer.ware.id;
    let with_ranks = bench.suggestions().iter().find(is_with_ranks).filter(|_| offer.ware.kind == Kind::Spell);
    let spellbook = &bench.sheet.spellbook;
    let spell = bench.call.rules().spells().get(&offer.ware.id).filter(|_| offer.ware.kind == Kind::Spell);
    let lacks_ranks = spell.is_some_and(|spell| spellbook.skill_for(spell).is_err());
    let lacks_spells = offer.ware.id.starts_with(SPELLCASTING) && spellbook.spells.is_empty();
    let is_weighed = changes.chances.is_empty() && offer.refusal.is_none() && offer.price.0 <= bench.cp;
    html! {
        @if *changes != Changes::default() { small.changes { (changes) } }
        @if lacks_ranks {
            small.changes {
                "It takes ranks in Spellcasting, under Skills. It is judged as if he had bought those too."
            }
            @if is_weighed { (bench.worth(with_ranks)) }
        } @else if lacks_spells {
            small.changes { "It does nothing until he has a spell, from under Magic." }
        } @else if is_weighed {
            (bench.worth(suggestion))
        }
    }
}

fn description(bench: &Bench<'_>, offer: &Offer) -> Markup {
    let terms = Terms::new(bench.call.rules());
    // The button has the price that this character would pay.
    let figures = offer.description.figures_without(&["Cost"]);
    html! {
        b { (terms.name(offer.ware.kind, &Id::new(&offer.ware.id), &offer.name)) }
        @if offer.ware.kind == Kind::Move && bench.call.query.has("find") {
            @if let Some(skill) = bench.sheet.skills.get(&*offer.ware.skill) { " under " (skill.name) }
        }
        @if offer.ware.kind == Kind::Skill {
            @if let Some(skill) = bench.sheet.skills.get(&*offer.ware.id) { (format!(" {:+}", skill.bonus.total())) }
            @if bench.shop.is_favored(&offer.ware.id) { " " span.tag { "Favored" } }
        } @else if offer.held > 0 || offer.known_through.is_some() {
            " "
            span.tag { "Have" @if offer.held > 1 { " ×" (offer.held) } }
        }
        @if !figures.is_empty() { small.facts { (terms.text(&figures)) } }
        small { (terms.text(&offer.description.prose())) }
        @if let Some(skill) = &offer.known_through {
            small { "You bought it under " (skill) ", and it works with this skill too." }
        }
        @match offer.obstacle() {
            Some(obstacle) if obstacle.is_over_budget() => small { "Not enough CP." },
            Some(obstacle) => small.barred { "If bought: " (sentence(obstacle.cause())) },
            None if is_too_dear(bench, offer) => small { "Not enough CP: a later level has spent them." },
            None => {}
        }
    }
}

fn is_too_dear(bench: &Bench<'_>, offer: &Offer) -> bool {
    !offer.is_complete() && bench.cp < bench.sheet.cp_left() && offer.price.0 > bench.cp.max(0)
}

fn buttons(bench: &Bench<'_>, offer: &Offer) -> Markup {
    let Offer { ware, name, price: (price, price_stands_in), .. } = offer;
    let is_skill = ware.kind == Kind::Skill;
    let has_variants = !offer.variants.is_empty();
    // A button that names no id takes the one in the field beside it.
    let id = if has_variants { "" } else { &ware.id };
    let action = |verb: &str| format!("{verb}|{}|{id}|{}", ware.kind, ware.skill);
    let waivable = offer.obstacle().filter(|obstacle| bench.call.is_gm() && !obstacle.is_over_budget());
    html! {
        @if let Some(obstacle) = waivable {
            (allow_button(obstacle, format!("Waive that rule for {name}")))
        }
        @if offer.bought_here > 0 && !has_variants {
            (quiet(action("refund"), if is_skill { "−" } else { "Refund" }, format!("Refund {name}")))
        }
        @if is_skill {
            span.count title="Ranks" { (offer.held) }
        }
        @if has_variants {
            select name="value" aria-label={ (name) " for" } {
                @for (id, name) in &offer.variants { option value=(id) { (name) } }
            }
        }
        @if !offer.is_complete() {
            @let spoken_name = format!("Buy {name} for {price} CP");
            button.rank[is_skill] name="do" value=(action("buy"))
                disabled[offer.is_barred() || is_too_dear(bench, offer)] aria-label=(spoken_name) {
                span { @if is_skill { "+1" br; } (price) (mark(*price_stands_in && !is_skill)) " CP" }
            }
        }
    }
}
