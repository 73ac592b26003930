//! The NPCs, whether built as characters or made from creatures, and rolling for them without a fight.

use axum::response::Response;
use maud::{Markup, html};

use crate::{
    Combatant,
    app::{
        Error, Result,
        store::{Listed, Membership, Npc},
        web::{
            pages::parts::{
                Notice, Page, bin, button, check, check_options, chosen_check, creature_options, instant, line, number,
                paragraphs, primary, quiet, select, sentence,
            },
            request::{Call, unknown_button},
        },
    },
    fight::HIGHEST_LEVEL,
    play::{Check, Rolled, bounds},
};

pub(super) fn page(call: &Call) -> Result<Response> {
    let notice = if call.is_post { press(call).into() } else { Notice::default() };
    let (deleted, npcs): (Vec<Npc>, Vec<Npc>) = call.visit.npcs()?.into_iter().partition(|npc| npc.deleted);
    let mut characters = call.visit.characters()?;
    characters.retain(|listed| listed.membership == Membership::Npc && !listed.deleted);
    let content = html! {
        h1 { "NPCs" }
        @if call.is_gm() {
            p.soft {
                "They are yours alone unless you offer them. To put one on the board, use “Add fighters” at the table, "
                "or add him to a scene."
            }
            (new_npc(call))
            div.row { a.button href=(call.link("/new-character?npc=1")) { "Build one of a class and level" } }
        }
        ul.cards.wide {
            @for npc in &npcs { (creature_card(call, npc)) }
            @for character in &characters { (character_card(call, character)) }
        }
        (bin(deleted.iter().map(|npc| (&npc.id, &npc.name))))
    };
    Ok(Page::new("NPCs", "/", notice).render(call, content))
}

fn press(call: &Call) -> Result<Notice> {
    let (visit, form) = (&call.visit, &call.form);
    let [verb, id, ..] = form.pressed();
    match verb {
        "new" => visit.create_npc(Npc {
            name: form.filled("name")?.into(),
            creature: form.get("creature").into(),
            level: form.optional_number("level", 1..=HIGHEST_LEVEL)?,
            ..Npc::default()
        })?,
        "change" => visit.save_npc(Npc {
            name: form.filled("name")?.into(),
            level: form.optional_number("level", 1..=HIGHEST_LEVEL)?,
            notes: form.paragraphs("notes"),
            is_offered: form.has("offered"),
            ..visit.npc(id)?
        })?,
        "delete" => {
            let npc = visit.npc(id)?;
            let text = format!("{} is deleted.", npc.name);
            visit.save_npc(Npc { deleted: true, ..npc })?;
            return Ok(Notice::removed(text, format!("undelete|{id}")));
        }
        "undelete" => visit.save_npc(Npc { deleted: false, ..visit.npc(id)? })?,
        "roll" => return roll(call, id),
        _ => return unknown_button(),
    }
    Ok(Notice::default())
}

/// Only the one who asks is told of it.
fn roll(call: &Call, id: &str) -> Result<Notice> {
    let (name, combatant) = match call.visit.npc(id) {
        Ok(npc) => (npc.name.clone(), call.visit.combatant_of(&npc)?),
        Err(_) => (call.visit.own(id)?.listed.name, call.visit.combatant(id)?),
    };
    let check = chosen_check(call.form.get("test"))?;
    let (what, bonus) = match &check {
        Check::Save(stat) => (format!("{} Save", stat.short()), &combatant.profile.saves[*stat as usize]),
        Check::Skill(id) => {
            let skill = combatant.profile.skill(id).ok_or(Error::Missing("skill"))?;
            (skill.name.to_string(), &skill.bonus)
        }
    };
    let tn = call.form.number("tn", bounds::TN.range())?;
    let throw = call.visit.app.dice().roll()?;
    let rolled = Rolled::new(call.rules(), &throw, bonus.total(), Some(tn), matches!(check, Check::Save(_)));
    Ok(Notice::of(html! {
        span.total { (rolled.total) }
        b { (name) ": " (what) }
        small { (rolled.text) }
    }))
}

fn new_npc(call: &Call) -> Markup {
    html! {
        form #new-npc.card.row.fields method="post" {
            (line("Name", "name", ""))
            (select("With the figures of", "creature", creature_options(call.rules()), "bandit"))
            (number("At level*", "level", ""))
            (primary("new", "Add the NPC"))
        }
    }
}

fn creature_card(call: &Call, npc: &Npc) -> Markup {
    let fields = html! {
        (line("Name", "name", &npc.name))
        (number("At level*", "level", npc.level.map(|level| level.to_string()).unwrap_or_default()))
        (paragraphs("Your private notes", "notes", &npc.notes, 3))
        (check("Offer to players, who may then see and play him", "offered", 1, npc.is_offered))
    };
    html! {
        li.card.stack.tight id={ "npc-" (npc.id) } {
            div.stack.tight {
                h2 { (npc.name) @if npc.is_offered && call.is_gm() { " " span.tag { "offered" } } }
                @match call.visit.combatant_of(npc) {
                    Ok(combatant) => (figures_and_rolls(call, &npc.id, combatant.name(), &combatant)),
                    Err(fault) => p.bad { (sentence(fault)) },
                }
                @if call.is_gm() && !npc.notes.is_empty() { p.lines { (npc.notes) } }
            }
            @if call.is_gm() {
                details {
                    summary { "Change" }
                    (instant(format!("change|{}", npc.id), fields))
                    form method="post" {
                        (quiet(format!("delete|{}", npc.id), "Delete", format!("Delete {}", npc.name)))
                    }
                }
            }
        }
    }
}

fn character_card(call: &Call, character: &Listed) -> Markup {
    html! {
        li.card.stack.tight id={ "npc-" (character.id) } {
            h2 { a href={ "/characters/" (character.id) } { (character.name) } }
            @if let Ok(combatant) = call.visit.combatant(&character.id) {
                (figures_and_rolls(call, &character.id, &character.about, &combatant))
            }
        }
    }
}

fn figures_and_rolls(call: &Call, id: &str, about: &str, combatant: &Combatant) -> Markup {
    let profile = &combatant.profile;
    let protection = &profile.protection;
    let checks = check_options(profile.skills.iter().map(|skill| (&skill.id, &*skill.name)));
    html! {
        div.stack.tight {
            small { (about) ": " (profile.hits) " hits, DEF " (protection.def.total()) ", AR " (protection.ar.total()) }
            form.row.fields method="post" data-keep {
                (select("Rolls", "test", checks, "skill|perception"))
                (number("TN", "tn", call.rules().book().rolls.average_tn))
                (button(format!("roll|{id}"), "Roll"))
            }
        }
    }
}
