//! The builder's steps that spend CP.

use maud::{Markup, html};

use super::{
    builder::Bench,
    changes::recipe,
    frame::{button, line, mark, primary, quiet, select, sentence},
};
use crate::{
    character::Offer,
    rules::{Kind, Quality},
    text::{Id, count},
};

fn row(bench: &Bench<'_>, offer: &Offer) -> Markup {
    let Offer { ware, name, price: (price, price_stands_in), .. } = offer;
    let (is_skill, order) =
        (ware.kind == Kind::Skill, |verb: &str, id: &str| format!("{verb}|{}|{id}|{}", ware.kind, ware.skill));
    let refusal = offer
        .refusal
        .as_ref()
        .filter(|it| !["talent-held", "move-known", "spell-repeated"].contains(&it.rule()) || offer.held == 0);
    // The refusal is of the first variant; another may be allowed.
    let is_barred = offer.refusal.is_some() && offer.variants.is_empty();
    let is_had = offer.held > 0 && is_barred && !is_skill;
    let skill = bench.sheet.skills.get(&*ware.id).filter(|_| is_skill);
    html! { li id={ "o-" (ware.skill) "-" (Id::new(name)) } { form.offer.held[offer.held > 0] method="post" {
        div {
            b { (name) (mark(offer.stand_in)) }
            @if let Some(skill) = skill { " " (format!("{:+}", skill.bonus.total())) }
            @if is_skill && bench.shop.is_favored(&ware.id) { " " span.tag { "Favored" } }
            @if !is_skill && offer.held > 0 { " " span.tag { "Have" @if offer.held > 1 { " ×" (offer.held) } } }
            small { (offer.text) }
            @if let Some(it) = refusal.filter(|_| !is_had) { small.bad[it.rule() != "cp-budget"] {
                @if it.rule() == "cp-budget" { "Not enough CP." } @else { "If bought: " (sentence(it.message().split_once(": ").filter(|(at, _)| at.starts_with("level ")).map_or(it.message(), |(_, rest)| rest))) }
            } }
        }
        div.row {
            @if let Some(it) = refusal.filter(|it| bench.call.is_gm() && !is_had && it.rule() != "cp-budget") {
                (quiet(format!("waive|{}|{}", it.rule(), it.subject()), "Allow", format!("Waive that rule for {name}")))
            }
            @if offer.bought_here > 0 && offer.variants.is_empty() { (quiet(order("refund", &ware.id), if is_skill { "−" } else { "Refund" }, format!("Refund {name}"))) }
            @if is_skill { span.count title="Ranks" { (offer.held) } }
            @if !offer.variants.is_empty() { select name="value" aria-label={ (name) " for" } { @for (id, name) in &offer.variants { option value=(id) { (name) } } } }
            @if !is_had {
                button name="do" value=(order("buy", if offer.variants.is_empty() { &ware.id } else { "" })) disabled[is_barred] aria-label={ "Buy " (name) " for " (price) " CP" } {
                    span { @if is_skill { "+ " } (price) (mark(*price_stands_in && !is_skill)) " CP" }
                }
            }
        }
    } } }
}

fn shelf<'a>(bench: &Bench<'_>, title: &str, offers: impl IntoIterator<Item = &'a Offer>) -> Markup {
    html! { div.card { h3 { (title) } ul.list { @for offer in offers { (row(bench, offer)) } } } }
}

pub(super) fn skills(bench: &Bench<'_>) -> Markup {
    let (offers, all) = (bench.shop.skills(), bench.shop.skill_names(false));
    let (combat, rest): (Vec<_>, Vec<_>) = offers.iter().partition(|it| bench.shop.is_combat_skill(&it.ware.id));
    let by_stand_in = offers.first().is_some_and(|it| it.price.1);
    html! {
        p.soft { "Each button buys one rank. Rank prices" (mark(by_stand_in)) " rise as ranks do. A Style is listed for the weapons that you carry." }
        div.split { (shelf(bench, "Combat Skills and Styles", combat)) (shelf(bench, "Other skills", rest)) }
        form.card.row.fields method="post" {
            label.grow { "Another skill, such as Lore: History or Archery: Long Bow" input name="value" list="skill-names" autocomplete="off" required; }
            datalist #skill-names { @for (_, name) in all.iter().filter(|(id, _)| offers.iter().all(|it| it.ware.id != ***id)) { option value=(name) {} } }
            (button("buy|skill", "Buy a rank"))
        }
    }
}

pub(super) fn talents(bench: &Bench<'_>) -> Markup {
    shelf(bench, "After level 1, only Trainable Talents can be bought", &bench.shop.talents())
}

/// Links that choose what a step lists.
fn tabs<'a>(bench: &Bench<'_>, step: &str, tabs: impl IntoIterator<Item = (&'a str, &'a str)>, chosen: &str) -> Markup {
    html! { nav.row aria-label="Lists" { @for (id, name) in tabs {
        a.button.primary[id == chosen] href={ (bench.link(step)) "&list=" (form_urlencoded::byte_serialize(id.as_bytes()).collect::<String>()) } aria-current=[(id == chosen).then_some("true")] { (name) }
    } } }
}

pub(super) fn moves(bench: &Bench<'_>) -> Markup {
    let skills = bench.shop.move_skills();
    let Some((skill, name)) = skills.iter().find(|(id, _)| **id == *bench.call.query.get("list")).or(skills.first())
    else {
        return html! { p.card.hint { "Moves are bought under a Combat Skill or Style. Buy a rank in one first; its Basic Moves come free." } };
    };
    let ranks = bench.sheet.skills.get(skill).map_or(0, |it| it.ranks);
    html! {
        (tabs(bench, "moves", skills.iter().map(|(id, name)| (&**id, &**name)), skill))
        (shelf(bench, &format!("Under {name}, with {}", count(ranks, "rank")), &bench.shop.moves(skill)))
    }
}

pub(super) fn magic(bench: &Bench<'_>) -> Markup {
    let (sheet, chosen) = (bench.sheet, bench.call.query.get("list"));
    let schools = bench
        .call
        .rules
        .book()
        .schools
        .iter()
        .filter(|it| !sheet.schools.contains(&it.id))
        .map(|it| (&*it.id, &*it.name));
    html! {
        p { (sheet.caster) ", with " (sheet.spell_points.total()) " SP. " (sheet.spellbook.spells.len()) " of " (sheet.most_spells) " spells are known; each rank of Magecraft allows one more." }
        (tabs(bench, "magic", [("", "Your lists"), ("bases", "Spell Bases")].into_iter().chain(schools), chosen))
        @if chosen == "bases" { (workshop(bench)) (shelf(bench, "Spell Bases", &bench.shop.bases())) }
        @else { (shelf(bench, "Spells", &bench.shop.spells(Some(chosen).filter(|it| !it.is_empty())))) }
    }
}

fn workshop(bench: &Bench<'_>) -> Markup {
    let (bases, fields) = (bench.sheet.spellbook.bases.iter().map(|known| &known.base), &bench.call.form);
    let forms: Vec<_> = bases
        .flat_map(|base| {
            base.forms.iter().map(move |(id, form)| (base.id.specialised(id), format!("{}: {}", base.name, form.name)))
        })
        .collect();
    let Some((first, _)) = forms.first() else {
        return html! { p.card.hint { "With a Spell Base you can alter the spells that you know, improvise new ones, and codify them here." } };
    };
    let mut fields = fields.clone();
    fields.0.insert(0, ("form".into(), first.to_string()));
    let design = recipe(&fields).map_err(|error| error.to_string()).and_then(|recipe| bench.sheet.design(&recipe));
    let elements = [Quality::Fire, Quality::Cold, Quality::Electricity].map(|it| (it.id(), it.id()));
    html! { form #workshop.card.stack method="post" data-live data-keep {
        h3 { "Spell workshop" (mark(true)) }
        div.row.fields {
            (select("Form", "form", forms.iter().map(|(id, name)| (id, name)), fields.get("form")))
            @for (part, label, example) in [("power", "More power", "0"), ("range", "Range", "50"), ("duration", "Duration", "5 minutes"), ("radius", "Radius", "10"), ("targets", "Targets", "1")] {
                label { (label) input.short name=(part) value=(fields.get(part)) placeholder=(example) autocomplete="off"; }
            }
            (select("Element", "element", [("", "any")].into_iter().chain(elements), fields.get("element")))
        }
        div aria-live="polite" { @match &design {
            Ok(it) => {
                p { (it.summary) }
                p { b { "Improvised: " } "CTN " (it.improvised.ctn) ", " (it.improvised.sp) " SP. " b { "Codified: " } "CTN " (it.ctn) ", " (it.sp) " SP, for " (it.cp) " CP." }
            }
            Err(reason) => p.bad { (sentence(reason)) },
        } }
        div.row.fields { (line("Its name", "name", fields.get("name"))) (primary("codify", "Codify it")) }
    } }
}
