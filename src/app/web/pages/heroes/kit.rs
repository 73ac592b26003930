//! Equipment and money, in the builder and on the sheet.

use maud::{Markup, html};

use super::bench::Bench;
use crate::{
    Character, Rules,
    app::web::pages::parts::{Terms, button, instant, line, number, primary, quiet, row_keys, select},
    character::{List, Shop},
    rules::{Coin, Kind, Weapon},
    text::Id,
};

pub(super) fn step(bench: &Bench<'_>) -> Markup {
    html! {
        form.row method="post" {
            (primary("kit", "Take the class's kit"))
            small { "Its armor and gear, two weapons that suit it, and rolled starting money." }
        }
        (editor(bench.call.rules(), bench.character, &bench.shop))
    }
}

pub(super) fn editor(rules: &Rules, character: &Character, shop: &Shop<'_>) -> Markup {
    html! {
        div.card.stack.tight {
            h3 { "Purse" }
            div.row {
                @for coin in Coin::ALL.iter().rev() {
                    @let path = format!("equipment.coins.{coin}");
                    (instant(format!("set|{path}"), number(coin.id(), "value", character.value(&path))))
                }
            }
        }
        (carried(rules, shop, List::Weapons, "A weapon"))
        (carried(rules, shop, List::Armor, "Armor or a shield"))
        (carried(rules, shop, List::Gear, "Gear or a remedy"))
    }
}

/// One list of equipment. `label` is that of the field in which more is chosen.
fn carried(rules: &Rules, shop: &Shop<'_>, list: List, label: &str) -> Markup {
    let terms = Terms::new(rules);
    let stock = stock(rules, list);
    let options = stock.iter().map(|ware| (ware.id, format!("{} ({})", ware.name, ware.figures)));
    html! {
        div.card.stack.tight id=(list) {
            h3 { (Id::title(list.id())) }
            ul.list {
                @for (key, (name, count)) in item_keys(shop, list).iter().zip(shop.items(list)) {
                    (item(terms, list, key, &name, count))
                }
            }
            form.row.fields method="post" {
                (select(label, "value", options, ""))
                (button(format!("add|{list}"), "Add"))
                (button(format!("purchase|{list}"), "Buy with coins"))
            }
            details id={ "compare-" (list) } {
                summary { small { "Compare them" } }
                ul.list {
                    @for ware in &stock {
                        li {
                            b { (terms.name(ware.kind, ware.id, ware.name)) } " "
                            small { (terms.text(&ware.figures)) }
                        }
                    }
                }
            }
            @if list == List::Gear {
                form.row.fields method="post" {
                    (line("Something else, or Scroll: and a spell", "value", ""))
                    (button("add|gear", "Add it"))
                }
            }
        }
    }
}

/// What the page calls each item of a list by.
pub(super) fn item_keys(shop: &Shop<'_>, list: List) -> Vec<String> {
    row_keys(shop.items(list).into_iter().map(|(name, _count)| name))
}

fn item(terms: Terms<'_>, list: List, key: &str, name: &str, count: u16) -> Markup {
    let set_count = format!("count|{list}|{key}");
    let count_field = html! {
        input type="number" min="0" name="value" value=(count) aria-label={ "How many: " (name) };
    };
    html! {
        li.offer id={ (list) "-" (key) } {
            b { (terms.text(name)) }
            div.row {
                @if list != List::Armor { (instant(&set_count, count_field)) }
                form method="post" { (quiet(format!("{set_count}|0"), "Drop", format!("Drop {name}"))) }
            }
        }
    }
}

/// Something that can be had, with the figures to choose it by.
struct Stocked<'a> {
    kind: Kind,
    id: &'a Id,
    name: &'a str,
    figures: String,
}

fn stock<'a>(rules: &'a Rules, list: List) -> Vec<Stocked<'a>> {
    let book = rules.book();
    let stocked = |kind, id: &'a Id, name: &'a str| Stocked {
        kind,
        id,
        name,
        figures: rules.describe(kind, id).figures_without(&["Weight"]),
    };
    match list {
        List::Weapons => {
            let with_hands = |weapon: &'a Weapon| {
                let mut ware = stocked(Kind::Weapon, &weapon.id, &weapon.name);
                if weapon.two_handed {
                    ware.figures += " · both hands";
                }
                ware
            };
            book.weapons.iter().map(with_hands).collect()
        }
        List::Armor => book.armor.iter().map(|piece| stocked(Kind::Armor, &piece.id, &piece.name)).collect(),
        _ => {
            let gear = book.gear.iter().map(|item| stocked(Kind::Gear, &item.id, &item.name));
            let remedies = book.remedies.iter().map(|item| stocked(Kind::Remedy, &item.id, &item.name));
            gear.chain(remedies).collect()
        }
    }
}
