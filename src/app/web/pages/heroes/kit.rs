//! Equipment and money, in the builder and on the sheet.

use maud::{Markup, html};

use super::bench::Bench;
use crate::{
    Character, Rules,
    app::web::pages::parts::{button, instant, line, number, primary, quiet, row_keys, select},
    character::{List, Shop},
    rules::{Coin, Price},
    text::{Id, list},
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
        (carried(shop, List::Weapons, select("A weapon", "value", weapons(rules), "")))
        (carried(shop, List::Armor, select("Armor or a shield", "value", armor(rules), "")))
        (carried(shop, List::Gear, select("Gear or a remedy", "value", gear(rules), "")))
    }
}

/// One list of equipment. `stock` is the field in which more is chosen.
fn carried(shop: &Shop<'_>, list: List, stock: Markup) -> Markup {
    html! {
        div.card.stack.tight id=(list) {
            h3 { (Id::title(list.id())) }
            ul.list {
                @for (key, (name, count)) in item_keys(shop, list).iter().zip(shop.items(list)) {
                    (item(list, key, &name, count))
                }
            }
            form.row.fields method="post" {
                (stock)
                (button(format!("add|{list}"), "Add"))
                (button(format!("purchase|{list}"), "Buy with coins"))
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

fn item(list: List, key: &str, name: &str, count: u16) -> Markup {
    let set_count = format!("count|{list}|{key}");
    let count_field = html! {
        input type="number" min="0" name="value" value=(count) aria-label={ "How many: " (name) };
    };
    html! {
        li.offer id={ (list) "-" (key) } {
            b { (name) }
            div.row {
                @if list != List::Armor { (instant(&set_count, count_field)) }
                form method="post" { (quiet(format!("{set_count}|0"), "Drop", format!("Drop {name}"))) }
            }
        }
    }
}

fn weapons(rules: &Rules) -> impl Iterator<Item = (&Id, String)> {
    rules.book().weapons.iter().map(|weapon| {
        let damage = list(weapon.damage.iter(), "or");
        (&weapon.id, format!("{} ({}, DR {} {damage}, {})", weapon.name, weapon.size, weapon.dr, weapon.price))
    })
}

fn armor(rules: &Rules) -> impl Iterator<Item = (&Id, String)> {
    rules.book().armor.iter().map(|piece| {
        let ar = piece.ar.max(piece.called_ar);
        (&piece.id, format!("{} (AR {ar}, DEF {:+}{})", piece.name, piece.def, priced(piece.price)))
    })
}

fn gear(rules: &Rules) -> impl Iterator<Item = (&Id, String)> {
    let gear = rules.book().gear.iter().chain(rules.book().remedies.iter());
    gear.map(|item| (&item.id, format!("{}{}", item.name, priced(item.price))))
}

fn priced(price: Option<Price>) -> String {
    price.map(|price| format!(", {price}")).unwrap_or_default()
}
