//! The builder's steps that spend CP.

use maud::{Markup, html};

use super::{bench::Bench, best_buys, offer::shelf, spell_workshop};
use crate::{
    app::web::pages::parts::{button, filter, mark},
    character::Offer,
    rules::Kind,
    text::{Id, count},
};

pub(super) fn skills(bench: &Bench<'_>) -> Markup {
    let offers = bench.shop.skills();
    let casts = !bench.sheet.schools.is_empty();
    let is_main = |offer: &Offer| {
        bench.shop.is_combat_skill(&offer.ware.id) || (casts && bench.shop.is_for_fights(&Id::new(&offer.ware.id)))
    };
    let (combat, other): (Vec<_>, Vec<_>) = offers.iter().partition(|offer| is_main(offer));
    let (styles, mut combat): (Vec<_>, Vec<_>) =
        combat.into_iter().partition(|it| bench.shop.is_style(&Id::new(&it.ware.id)));
    let is_used = |offer: &&Offer| bench.sheet.arsenal.attacks.iter().any(|attack| *attack.skill == *offer.ware.id);
    combat.sort_by_key(|offer| (bench.shop.is_combat_skill(&offer.ware.id), offer.held == 0, !is_used(offer)));
    let mut bundles: Vec<_> = bench.suggestions().iter().filter(|it| it.kind == Kind::Style).collect();
    bundles.sort_by_key(|it| &it.name);
    let prices_stand_in = offers.first().is_some_and(|offer| offer.price.1);
    let mut unlisted = bench.shop.skill_names(false);
    unlisted.retain(|id, _| offers.iter().all(|offer| offer.ware.id != **id));
    html! {
        p.soft data-about="rule.character" {
            "Each button buys one rank. Rank prices" (mark(prices_stand_in)) " rise as ranks do."
        }
        div.row { (filter("Find a skill", "offers")) }
        div #offers.split {
            div.stack {
                (shelf(bench, if casts { "Spellcasting and Combat Skills" } else { "Combat Skills" }, combat))
                (shelf(bench, "Styles", styles))
                details #style-bundles.card {
                    summary { "A Style with its ranks and best Moves" }
                    ul.list { @for bundle in bundles { (best_buys::row(bench, bundle)) } }
                    small { "One rank of a Style does little. These are tried whole, as far as the CP go." }
                }
                @let out_of_reach = bench.shop.styles_out_of_reach();
                @if !out_of_reach.is_empty() {
                    p.soft { (out_of_reach.join(" ")) " " a href=(bench.link("kit")) { "Get weapons under Kit." } }
                }
            }
            (shelf(bench, "Other skills", other))
        }
        form.card.row.fields method="post" {
            label.grow {
                "Another skill, such as Lore: History or Archery: Long Bow"
                input name="value" list="skill-names" autocomplete="off" autocorrect="off" required;
            }
            datalist #skill-names {
                @for name in unlisted.values() { option value=(name) {} }
            }
            (button("buy|skill", "Buy a rank"))
        }
    }
}

pub(super) fn talents(bench: &Bench<'_>) -> Markup {
    searchable(bench, "Find a Talent", "After level 1, only Trainable Talents can be bought", &bench.shop.talents())
}

fn searchable(bench: &Bench<'_>, label: &str, title: &str, offers: &[Offer]) -> Markup {
    html! {
        div.row { (filter(label, "offers")) }
        div #offers { (shelf(bench, title, offers)) }
    }
}

pub(super) fn moves(bench: &Bench<'_>) -> Markup {
    let skills = bench.shop.move_skills();
    let asked_for = skills.iter().find(|(id, _)| **id == *bench.call.query.get("list"));
    let Some((skill, name)) = asked_for.or(skills.first()) else {
        return html! {
            p.card.hint {
                "Moves are bought under a Combat Skill or Style. Buy a rank in one first; its Basic Moves come free."
            }
        };
    };
    let ranks = bench.sheet.skills.get(skill).map_or(0, |skill| skill.ranks);
    let title = format!("Under {name}, with {}", count(ranks, "rank"));
    html! {
        (tabs(bench, "moves", skills.iter().map(|(id, name)| (&**id, &**name)), skill))
        (searchable(bench, "Find a Move", &title, &bench.shop.moves(skill)))
    }
}

pub(super) fn magic(bench: &Bench<'_>) -> Markup {
    let sheet = bench.sheet;
    let chosen = bench.call.query.get("list");
    let other_schools = bench.call.rules().book().schools.iter().filter(|school| !sheet.schools.contains(&school.id));
    let mut lists = vec![("", "Your lists"), ("bases", "Spell Bases")];
    lists.extend(other_schools.map(|school| (&*school.id, &*school.name)));
    html! {
        p {
            (sheet.caster) ", with " (sheet.spell_points.total()) " SP. "
            (sheet.spellbook.spells.len()) " of " (sheet.most_spells) " spells are known; "
            "each rank of Magecraft allows one more."
        }
        (tabs(bench, "magic", lists, chosen))
        @match chosen {
            "bases" => {
                (spell_workshop::form(bench))
                (shelf(bench, "Spell Bases", &bench.shop.bases()))
            }
            "" => (searchable(bench, "Find a spell", "Spells", &bench.shop.spells(None))),
            school => (searchable(bench, "Find a spell", "Spells", &bench.shop.spells(Some(school)))),
        }
    }
}

/// Links that choose what a step lists.
fn tabs<'a>(bench: &Bench<'_>, step: &str, tabs: impl IntoIterator<Item = (&'a str, &'a str)>, chosen: &str) -> Markup {
    html! {
        nav.row aria-label="Lists" {
            @for (id, name) in tabs {
                @let encoded: String = form_urlencoded::byte_serialize(id.as_bytes()).collect();
                @let link = format!("{}&list={encoded}", bench.link(step));
                @let is_chosen = id == chosen;
                a.button.primary[is_chosen] href=(link) aria-current=[is_chosen.then_some("true")] { (name) }
            }
        }
    }
}
