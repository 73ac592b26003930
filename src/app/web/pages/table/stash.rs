//! The party's stash, and the forms for giving, selling and buying.

use maud::{Markup, html};

use super::{button::Button, view::View};
use crate::{
    app::web::pages::parts::{
        asks_first, button, line, must_choose, number, on_enter, primary, quiet, select, shop_picker, short,
        treasure_picker,
    },
    character::{Goods, Lot},
    fight::{Who, log::Holder},
};

impl View<'_> {
    /// The stash and each hero, with their tokens and names.
    pub fn holders(self) -> Vec<(Holder, String, String)> {
        let stash = (Holder::Stash, self.seated.token(&Holder::Stash), "The stash".to_owned());
        let hero = |who| (Holder::Fighter(who), self.token(who), self.fight().roster.name(who).to_owned());
        // What the dead have carried can still be handed on.
        let heroes = self.table().heroes().filter(|&who| self.fight().is_seen(who, self.viewer));
        [stash].into_iter().chain(heroes.map(hero)).collect()
    }

    /// Those who can be given something, which the dead cannot.
    fn holder_options(self, is_listed: impl Fn(Holder) -> bool) -> Vec<(String, String)> {
        let is_dead = |holder| matches!(holder, Holder::Fighter(who) if !self.fight().scene().state[who].is_present());
        let listed = self.holders().into_iter().filter(|&(holder, ..)| is_listed(holder) && !is_dead(holder));
        listed.map(|(_, token, name)| (token, name)).collect()
    }

    fn deals_for(self, holder: Holder) -> bool {
        match holder {
            Holder::Stash => self.is_gm(),
            Holder::Fighter(who) => self.viewer.plays(who),
        }
    }
}

pub(super) fn card(view: View<'_>) -> Markup {
    let stash = view.table().stash();
    let own: Vec<Who> = view.table().heroes().filter(|&who| view.viewer.plays(who)).collect();
    if own.is_empty() && !view.seated.is_live() {
        return html! {};
    }
    html! {
        details #stash.card {
            summary { "Stash and shop " small { (gist(stash)) } }
            div.stack.tight {
                @if stash.is_empty() { p.soft { "The party's stash is empty." } }
                @if view.is_gm() { (sharing_out(view)) }
                ul.list {
                    @for lot in stash.coins().lots().iter().chain(stash.items()) { (stash_row(view, lot)) }
                }
                @for &who in &own { (pack(view, who)) }
                @if !own.is_empty() && view.seated.is_live() { (shop(view, &own)) }
                @if view.is_gm() { (hand_out(view)) }
            }
        }
    }
}

/// The coins, and the first of the things.
fn gist(stash: &Goods) -> String {
    let shown: Goods = stash.coins().lots().iter().chain(stash.items().take(1)).cloned().collect();
    match stash.items().count() {
        _ if stash.is_empty() => String::new(),
        0 | 1 => shown.to_string(),
        _ => format!("{shown}, and more"),
    }
}

fn sharing_out(view: View<'_>) -> Markup {
    let table = view.table();
    let spoils = table.saleable();
    let rules = view.call.rules();
    let price = Goods::of_copper(rules, spoils.lots().iter().filter_map(|lot| lot.sale_price(rules)).sum());
    html! {
        form #sharing.row method="post" {
            @if !spoils.is_empty() {
                @let label = format!("Sell the plain arms and valuables for {price}*");
                (asks_first(Button::SellSpoils, &label, &format!("Sell {spoils}?")))
            }
            @if table.split().is_ok() { (primary(Button::Split, "Split the coins")) }
        }
    }
}

fn stash_row(view: View<'_>, lot: &Lot) -> Markup {
    let token = view.seated.token(&lot.thing);
    let action = |button: Button| format!("{}|{token}", button.on(&view.seated.token(&Holder::Stash)));
    let takers = view.holder_options(|holder| holder != Holder::Stash && view.deals_for(holder));
    let is_unknown = lot.article().is_some_and(|article| article.id().is_empty()) && !lot.is_valuable();
    let price = lot.article().and(lot.sale_price(view.call.rules()));
    html! {
        li id={ "lot-" (token) } {
            details {
                summary {
                    (lot)
                    @if let Some(kind) = lot.kind_behind_name(view.call.rules()) { " " small { (kind) } }
                    @if let Some(price) = price {
                        " "
                        small { "sells for " (Goods::of_copper(view.call.rules(), price)) "*" }
                    }
                }
                form.row.fields method="post" {
                    @if lot.count > 1 { (number("How many", "count", if lot.is_arms() { 1 } else { lot.count })) }
                    @if !takers.is_empty() {
                        (select("For", "to", takers, ""))
                        (on_enter(action(Button::Give), "Take"))
                    }
                    @if view.is_gm() {
                        @if lot.article().is_some() {
                            (short(if price.is_some() { "At another price" } else { "Its price" }, "price", "12 sp"))
                            (button(action(Button::Sell), "Sell"))
                        }
                        (quiet(action(Button::Discard), "Leave it", format!("Leave it behind: {lot}")))
                    }
                }
                @if view.is_gm() && is_unknown { (identifying(view, &token, &action(Button::Identify))) }
            }
        }
    }
}

/// The treasure table gives only the kind of a magic item, and the GM says which it is.
fn identifying(view: View<'_>, token: &str, action: &str) -> Markup {
    html! {
        details id={ "identify-" (token) } {
            summary { small { "Say what it is" } }
            div.stack {
                form.row.fields method="post" id={ "is-listed-" (token) } {
                    (treasure_picker(view.call.rules()))
                    (button(action, "It is this"))
                }
                form.row.fields method="post" id={ "is-other-" (token) } {
                    (line("Or a thing of your own", "other", ""))
                    (short("Worth", "worth", "5 gp"))
                    (button(action, "It is that"))
                }
            }
        }
    }
}

/// What one hero carries.
fn pack(view: View<'_>, who: Who) -> Markup {
    let (holder, token) = (Holder::Fighter(who), view.token(who));
    let goods = view.table().goods_of(holder);
    let coins = goods.coins();
    let lots = coins.lots().iter().chain(goods.items()).map(|lot| (view.seated.token(&lot.thing), lot.to_string()));
    html! {
        details id={ "pack-" (token) } {
            summary { (view.fight().roster.name(who)) "'s things " small { (coins) } }
            @if !goods.is_empty() {
                form.row.fields method="post" {
                    (must_choose("What", "thing", lots))
                    (number("How many", "count", 1))
                    (select("To", "to", view.holder_options(|other| other != holder), ""))
                    (on_enter(Button::Give.on(&token), "Give"))
                    (button(Button::Sell.on(&token), "Sell"))
                }
            }
        }
    }
}

fn shop(view: View<'_>, own: &[Who]) -> Markup {
    let mut buyers = view.holder_options(|holder| view.deals_for(holder));
    // It is most often a hero who buys, so the stash goes last.
    buyers.rotate_left(usize::from(view.is_gm()));
    html! {
        details #shop {
            summary { "Buy" }
            form.row.fields method="post" data-keep {
                (shop_picker(view.call.rules()))
                (select("Who pays", "to", buyers, ""))
                (button(Button::Buy, "Buy"))
            }
            @for &who in own {
                @if let Some(id) = view.seated.character_of(who) {
                    a.button.quiet href={ "/characters/" (id) "/build?step=kit" } {
                        "Compare weapons and armor for " (view.fight().roster.name(who))
                    }
                }
            }
        }
    }
}

fn hand_out(view: View<'_>) -> Markup {
    let to = select("To", "to", view.holder_options(|_| true), "");
    let creatures = view.fight().roster.everyone().map(|who| view.fight().roster.profile(who));
    let highest_level = creatures.filter(|profile| profile.creature.is_some()).map(|profile| profile.level).max();
    html! {
        details #hand-out {
            summary { "Hand out treasure" }
            div.stack {
                form #treasure.row.fields method="post" data-keep {
                    (number("Foe's level", "level", highest_level.unwrap_or(1)))
                    (button(Button::Treasure, "Roll treasure"))
                }
                form #hand-out-ware.row.fields method="post" {
                    (treasure_picker(view.call.rules()))
                    (to)
                    (button(Button::HandOut, "Hand it out"))
                }
                form #hand-out-other.row.fields method="post" {
                    (line("Coins such as 20 sp, or anything else", "other", ""))
                    (short("Worth", "worth", "5 gp"))
                    (to)
                    (button(Button::HandOut, "Hand that out"))
                }
            }
        }
    }
}
