//! Equipment and money, in the builder and on the sheet.

use maud::{Markup, html};

use super::{
    builder::Bench,
    frame::{button, instant, line, number, primary, quiet, select},
};
use crate::{
    Character, Rules,
    character::{List, Shop},
    rules::{Coin, Price},
    text::{Id, list},
};

pub(super) fn step(bench: &Bench<'_>) -> Markup {
    html! {
        form.row method="post" { (primary("kit", "Take the class's kit")) small { "Its armor and gear, two weapons that suit it, and rolled starting money." } }
        (editor(&bench.call.rules, bench.character, &bench.shop))
    }
}

fn stock(rules: &Rules, of: List) -> Vec<(&Id, String)> {
    let (book, priced) = (rules.book(), |price: Option<Price>| price.map_or(String::new(), |it| format!(", {it}")));
    match of {
        List::Weapons => book
            .weapons
            .iter()
            .map(|it| {
                (
                    &it.id,
                    format!("{} ({}, DR {} {}, {})", it.name, it.size, it.dr, list(it.damage.iter(), "or"), it.price),
                )
            })
            .collect(),
        List::Armor => book
            .armor
            .iter()
            .map(|it| {
                (&it.id, format!("{} (AR {}, DEF {:+}{})", it.name, it.ar.max(it.called_ar), it.def, priced(it.price)))
            })
            .collect(),
        _ => book
            .gear
            .iter()
            .chain(book.remedies.iter())
            .map(|it| (&it.id, format!("{}{}", it.name, priced(it.price))))
            .collect(),
    }
}

pub(super) fn editor(rules: &Rules, character: &Character, shop: &Shop<'_>) -> Markup {
    html! {
        div.card.stack.tight { h3 { "Purse" } div.row { @for coin in Coin::ALL.iter().rev() {
            @let path = format!("equipment.coins.{coin}");
            (instant(format!("set|{path}"), number(coin.id(), "value", character.value(&path))))
        } } }
        @for (of, one) in [(List::Weapons, "A weapon"), (List::Armor, "Armor or a shield"), (List::Gear, "Gear or a remedy")] { div.card.stack.tight id=(of) {
            h3 { (Id::title(of.id())) }
            ul.list { @for (index, (name, count)) in shop.items(of).into_iter().enumerate() { li.offer {
                b { (name) }
                div.row {
                    @if of != List::Armor { (instant(format!("count|{of}|{index}"), html! { input type="number" min="0" name="value" value=(count) aria-label={ "How many: " (name) }; })) }
                    form method="post" { (quiet(format!("count|{of}|{index}|0"), "Drop", format!("Drop {name}"))) }
                }
            } } }
            form.row.fields method="post" { (select(one, "value", stock(rules, of), "")) (button(format!("add|{of}"), "Add")) (button(format!("purchase|{of}"), "Buy with coins")) }
            @if of == List::Gear { form.row.fields method="post" { (line("Something else, or Scroll: and a spell", "value", "")) (button("add|gear", "Add it")) } }
        } }
    }
}
