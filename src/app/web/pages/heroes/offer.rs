//! Things that CP can buy, each with its price and its buttons.

use maud::{Markup, html};

use super::{bench::Bench, problems::allow_button};
use crate::{
    app::web::pages::parts::{Terms, mark, quiet, sentence},
    character::Offer,
    rules::Kind,
    text::Id,
};

pub(super) fn shelf<'a>(bench: &Bench<'_>, title: &str, offers: impl IntoIterator<Item = &'a Offer>) -> Markup {
    html! {
        div.card {
            h3 { (Terms::new(bench.call.rules()).text(title)) }
            ul.list {
                @for offer in offers {
                    li id={ "o-" (offer.ware.skill) "-" (Id::new(&offer.name)) } {
                        form.offer.held[offer.held > 0] method="post" {
                            div { (description(bench, offer)) }
                            div.row { (buttons(bench, offer)) }
                        }
                    }
                }
            }
        }
    }
}

fn description(bench: &Bench<'_>, offer: &Offer) -> Markup {
    let terms = Terms::new(bench.call.rules());
    // The button has the price that this character would pay.
    let figures = offer.description.figures_without(&["Cost"]);
    html! {
        b { (terms.name(offer.ware.kind, &Id::new(&offer.ware.id), &offer.name)) }
        @if offer.ware.kind == Kind::Skill {
            @if let Some(skill) = bench.sheet.skills.get(&*offer.ware.id) { (format!(" {:+}", skill.bonus.total())) }
            @if bench.shop.is_favored(&offer.ware.id) { " " span.tag { "Favored" } }
        } @else if offer.held > 0 {
            " "
            span.tag { "Have" @if offer.held > 1 { " ×" (offer.held) } }
        }
        @if !figures.is_empty() { small.facts { (terms.text(&figures)) } }
        small { (terms.text(&offer.description.prose())) }
        @match offer.obstacle() {
            Some(obstacle) if obstacle.is_over_budget() => small { "Not enough CP." },
            Some(obstacle) => small.bad { "If bought: " (sentence(obstacle.cause())) },
            None => {}
        }
    }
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
            button name="do" value=(action("buy")) disabled[offer.is_barred()] aria-label=(spoken_name) {
                span { @if is_skill { "+ " } (price) (mark(*price_stands_in && !is_skill)) " CP" }
            }
        }
    }
}
