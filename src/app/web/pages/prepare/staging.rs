//! The workshop's cards for a scene's words, picture, traps and treasure.

use std::fmt::Display;

use maud::{Markup, html};

use super::staging_edits::{item_keys, trap_keys};
use crate::{
    app::web::{
        pages::parts::{
            button, check, hidden, instant, line, number, paragraphs, quiet, select, short, short_holding,
            treasure_picker, upload_picture,
        },
        request::Call,
        services::lineup::Lineup,
    },
    character::Lot,
    fight::TrapEntry,
    rules::{Coin, Rules, Stat},
};

/// Empty if there is none.
fn shown(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(super) fn words(call: &Call, lineup: &Lineup) -> Markup {
    let read_aloud = paragraphs("To read out. The players see it too.", "read-aloud", &lineup.read_aloud, 5);
    let notes = paragraphs("Your private notes, in Markdown: **bold**, - lists", "notes", &lineup.notes, 7);
    html! {
        section #words.card.stack.tight {
            (instant("rename", line("Name", "name", &lineup.name)))
            (instant("place", line("The place, as the players know it", "place", &lineup.place)))
            (instant("read-aloud", read_aloud))
            (instant("notes", notes))
            (picture(call, lineup.picture.as_deref()))
        }
    }
}

fn picture(call: &Call, name: Option<&str>) -> Markup {
    let stored = name.filter(|name| call.visit.has_picture(name));
    let upload = format!("/encounters/{}/picture", call.id);
    html! {
        @if let Some(name) = stored { img.scene src={ "/pictures/" (name) } alt="The scene's picture"; }
        @else if let Some(name) = name { p.soft { "The picture " (name) " is not here, so add it again." } }
        div.row {
            @let label = if stored.is_some() { "Change the picture" } else { "Add a picture" };
            (upload_picture(&upload, label, hidden("do", "picture")))
            @if let Some(name) = stored { a.button href={ "/pictures/" (name) } download { "Save it" } }
            @if name.is_some() { form method="post" { (quiet("drop-picture", "Remove", "Remove the picture")) } }
        }
    }
}

pub(super) fn traps(rules: &Rules, lineup: &Lineup) -> Markup {
    html! {
        section #traps.card.stack.tight {
            h2 { "Traps" }
            @for (key, trap) in trap_keys(lineup).iter().zip(&lineup.traps) {
                details id={ "trap-" (key) } {
                    summary { (trap.name) " " small { (trap.summary()) } }
                    form.stack.tight method="post" data-stored {
                        (trap_fields(rules, trap))
                        div { (button(format!("change-trap|{key}"), "Save the trap")) }
                    }
                    form method="post" {
                        (quiet(format!("drop-trap|{key}"), "Take it out", format!("Take it out: {}", trap.name)))
                    }
                }
            }
            details #new-trap {
                summary { "Add a trap" }
                form.stack.tight method="post" {
                    (trap_fields(rules, &TrapEntry::default()))
                    div { (button("add-trap", "Add the trap")) }
                }
            }
        }
    }
}

fn trap_fields(rules: &Rules, trap: &TrapEntry) -> Markup {
    let saves = [("", "none")].into_iter().chain(Stat::ALL.iter().map(|stat| (stat.id(), stat.short())));
    let conditions = rules.book().every_condition().map(|(it, rule)| (it.to_string(), it.words_by(Some(rule))));
    let conditions = [(String::new(), "none".into())].into_iter().chain(conditions);
    let typed = |label: &str, name: &str, example: &str, value: String| short_holding(label, name, example, &value);
    html! {
        div.row.fields { (line("What it is", "name", &trap.name)) }
        small { "It can attack, like a blade or a dart:" }
        div.row.fields {
            (number("AB", "attack", shown(trap.attack)))
            (number("Damage", "damage", shown(trap.damage)))
            (check("Comes unseen", "unaware", 1, trap.unaware))
        }
        small { "It can take hits or leave a condition, unless its victim makes a Save:" }
        div.row.fields {
            (select("Save", "save", saves, &shown(trap.save)))
            (number("TN", "tn", shown(trap.tn)))
            (typed("Hits", "hits", "1d10", shown(trap.hits)))
            (select("Condition", "condition", conditions, &shown(trap.condition)))
            (typed("For", "lasts", "2 hours", shown(trap.lasts)))
        }
    }
}

pub(super) fn treasure(call: &Call, lineup: &Lineup) -> Markup {
    let treasure = &lineup.treasure;
    let coins = html! {
        @for coin in Coin::ALL.iter().rev() { (number(coin.id(), coin.id(), shown(treasure.coins.get(coin)))) }
        (number("And roll for level", "level", shown(treasure.level)))
    };
    html! {
        section #treasure.card.stack.tight {
            h2 { "Treasure" }
            (instant("coins", coins))
            form.list method="post" {
                @for (key, item) in item_keys(lineup).iter().zip(&treasure.items) {
                    @let lot = Lot::of_item(call.rules(), item);
                    @let name = lot.map_or_else(|_| item.id.clone(), |lot| lot.to_string());
                    div.row.between id={ "item-" (key) } {
                        span { (name) @if let Some(worth) = item.worth { " " small { "worth " (worth) } } }
                        (quiet(format!("drop-item|{key}"), "✕", format!("Take {name} out")))
                    }
                }
            }
            details #new-item {
                summary { "Add a thing" }
                div.stack {
                    form #add-ware.row.fields method="post" {
                        (treasure_picker(call.rules()))
                        (button("add-ware", "Add it"))
                    }
                    form #add-own.row.fields method="post" {
                        (line("Or a thing of your own", "own", ""))
                        (short("Worth", "worth", "5 gp"))
                        (button("add-own", "Add that"))
                    }
                }
            }
        }
    }
}
