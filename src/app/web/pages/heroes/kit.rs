//! Equipment and money, in the builder and on the sheet.

use maud::{Markup, html};

use super::bench::{Bench, Weighing};
use crate::{
    Character, Rules,
    app::web::pages::parts::{
        Terms, about, button, filter, instant, line, must_choose, number, primary, quiet, row_keys, select,
    },
    character::{Goods, List, Lot, STARTING_WEAPONS, Shop},
    rules::{Coin, Kind, Price, Weapon},
    text::Id,
};

pub(super) fn step(bench: &Bench<'_>) -> Markup {
    html! {
        @if bench.shop.chosen(List::Weapons).is_empty() { (starting_kit(bench)) }
        @if bench.sheet.def_as_armed() < bench.sheet.def().total() {
            p.card.hint { "The weapon in his hand takes both, so his shield counts only when he holds another." }
        }
        (editor(bench.call.rules(), bench.character, &bench.shop, Some(bench)))
    }
}

fn starting_kit(bench: &Bench<'_>) -> Markup {
    let rules = bench.call.rules();
    let fitting = bench.character.fitting_weapons(rules);
    let weapons = || rules.book().weapons.iter().map(|it| (&it.id, format!("{} ({})", it.name, skill_of(rules, it))));
    html! {
        form #starting-kit.card.hint.stack.tight method="post" {
            p { "His class gives him armor and gear, some money, and any two weapons. These suit his skills. "
                "For one of another skill, move his Background ranks under Training." }
            div.row.fields {
                @for (place, label) in ["In his hand", "And"].into_iter().enumerate().take(STARTING_WEAPONS) {
                    (select(label, &weapon_field(place), weapons(), fitting.get(place).map_or("", |id| id)))
                }
                (primary("kit", "Take the class's kit"))
            }
        }
    }
}

pub(super) fn weapon_field(place: usize) -> String {
    format!("weapon-{place}")
}

fn skill_of<'a>(rules: &'a Rules, weapon: &'a Weapon) -> &'a str {
    rules.book().skills.get(&weapon.group).map_or(&weapon.group, |skill| &skill.name)
}

/// In the builder, each weapon and piece of armor is weighed too.
pub(super) fn editor(rules: &Rules, character: &Character, shop: &Shop<'_>, bench: Option<&Bench<'_>>) -> Markup {
    let store = Store { rules, character, shop, bench };
    html! {
        div.card.stack.tight {
            h3 { "Purse" }
            small { (coin_rates(rules)) }
            div.row {
                @for coin in Coin::ALL.iter().rev() {
                    @let path = format!("equipment.coins.{coin}");
                    (instant(format!("set|{path}"), number(coin.id(), "value", character.value(&path))))
                }
            }
        }
        (store.department(List::Weapons, "a weapon"))
        (store.department(List::Armor, "armor or a shield"))
        (store.department(List::Gear, "gear or a remedy"))
    }
}

/// As in "1 gp is 10 sp".
fn coin_rates(rules: &Rules) -> String {
    let in_copper = |coin: Coin| rules.book().character.in_copper(Price(1, coin)).max(1);
    let rate = |pair: &[Coin]| format!("1 {} is {} {}.", pair[1], in_copper(pair[1]) / in_copper(pair[0]), pair[0]);
    Coin::ALL.windows(2).rev().map(rate).collect::<Vec<_>>().join(" ")
}

struct Store<'a> {
    rules: &'a Rules,
    character: &'a Character,
    shop: &'a Shop<'a>,
    bench: Option<&'a Bench<'a>>,
}

impl Store<'_> {
    /// One list of equipment, with the ways to get more of it.
    fn department(&self, list: List, noun: &str) -> Markup {
        let (terms, stock) = (Terms::new(self.rules), stock(self.rules, list));
        let items = item_keys(self.shop, list).into_iter().zip(self.shop.items(list));
        html! {
            div.card.stack.tight id=(list) {
                h3 { (Id::title(list.id())) }
                ul.list {
                    @for (place, (key, (name, count))) in items.enumerate() {
                        (item(terms, list, place, &key, &name, count))
                    }
                }
                details id={ "buy-" (list) } {
                    summary { "Buy " (noun) }
                    small { "His purse holds " (self.character.purse().coins()) "." }
                    div.row { (filter(&format!("Find {noun}"), &format!("stock-{list}"))) }
                    form.list id={ "stock-" (list) } method="post" {
                        @for ware in &stock { (self.for_sale(list, ware)) }
                    }
                }
                details id={ "found-" (list) } {
                    summary { "Add " (noun) " that he found or was given" }
                    small { "It costs nothing. The GM is told of what a player adds." }
                    form.row.fields method="post" {
                        (must_choose("What", "value", stock.iter().map(|ware| (ware.id.to_string(), ware.name.into()))))
                        (button(format!("add|{list}"), "Add for free"))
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
    }

    fn for_sale(&self, list: List, ware: &Stocked<'_>) -> Markup {
        let (rules, terms) = (self.rules, Terms::new(self.rules));
        let displaced = self.character.displaced_by(rules, list, ware.id);
        let owed = self.character.owed_for(rules, list, ware.id).ok();
        let can_pay = owed.is_some_and(|owed| self.character.purse().payment(rules, owed).is_ok());
        let price = owed.map(|owed| match owed {
            0.. => Goods::of_copper(rules, owed).to_string(),
            _ => format!("{} back", Goods::of_copper(rules, -owed)),
        });
        let is_worn = displaced.as_ref().and_then(Lot::article).is_some_and(|old| old.id() == *ware.id);
        let is_weighed = list != List::Gear && !is_worn;
        let weighing = self.bench.filter(|bench| is_weighed && !matches!(bench.weighing, Weighing::Needless));
        html! {
            div.offer id={ "sale-" (ware.id) } data-name={ (ware.name) " " (ware.figures) } {
                div {
                    b { (terms.name(ware.kind, ware.id, ware.name)) }
                    small data-about=(about(ware.kind, ware.id)) { (terms.text(&ware.figures)) }
                    @if let Some(old) = displaced.filter(|old| !is_worn && !old.is_magic()) {
                        small { "The price is after trading in his " (old) "." }
                    }
                }
                @if is_worn {
                    span.tag { "Worn" }
                } @else if let Some(price) = price {
                    @let action = format!("purchase|{list}|{}", ware.id);
                    @let label = format!("Buy {} for {price}", ware.name);
                    button name="do" value=(action) disabled[!can_pay] aria-label=(label) { (price) }
                }
                @if let Some(bench) = weighing {
                    @let suggestion = bench.suggestions().iter().find(|it| it.kind == ware.kind && it.id == *ware.id);
                    small.changes { @if let Some(it) = suggestion { (it.changes) } }
                    (bench.worth(suggestion))
                }
            }
        }
    }
}

/// What the page calls each item of a list by.
pub(super) fn item_keys(shop: &Shop<'_>, list: List) -> Vec<String> {
    row_keys(shop.items(list).into_iter().map(|(name, _count)| name))
}

fn item(terms: Terms<'_>, list: List, place: usize, key: &str, name: &str, count: u16) -> Markup {
    let set_count = format!("count|{list}|{key}");
    let count_field = html! {
        input type="number" min="0" name="value" value=(count) aria-label={ "How many: " (name) };
    };
    html! {
        li.offer id={ (list) "-" (key) } {
            div {
                b { (terms.text(name)) }
                @if list == List::Weapons && place == 0 { " " span.tag { "In hand" } }
            }
            div.row {
                @if list == List::Weapons && place > 0 {
                    form method="post" {
                        (quiet(format!("wield|{key}"), "Hold", format!("Start fights holding {name}")))
                    }
                }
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
        figures: rules.describe(kind, id).figures_without(&["Weight", "Price"]),
    };
    match list {
        List::Weapons => {
            let with_hands = |weapon: &'a Weapon| {
                let mut ware = stocked(Kind::Weapon, &weapon.id, &weapon.name);
                ware.figures += &format!(" · {}", skill_of(rules, weapon));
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
