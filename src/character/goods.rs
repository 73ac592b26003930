//! Coins and items, as things that can change hands.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{List, ledger::Item};
use crate::{
    rules::{Coin, Price, Rules, Treasure},
    text::{Id, count, list},
};

/// One kind of item, with all that tells it from others.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Article {
    /// The list of a sheet that it goes in.
    pub list: List,
    /// It has the rules' own id, and no count.
    pub(super) item: Item,
    /// As it is shown. It is kept, so that the log reads the same whatever becomes of the packs.
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Thing {
    Coin(Coin),
    Article(Box<Article>),
}

/// So many of one thing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lot {
    pub thing: Thing,
    pub count: u32,
}

/// Some lots, each of a different thing, and none of them empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Goods(Vec<Lot>);

/// What the rules say of an item.
struct Listing<'a> {
    id: &'a Id,
    name: &'a str,
    /// Of one bundle.
    price: Option<Price>,
    bundle: u16,
}

fn listing<'a>(rules: &'a Rules, list: List, typed: &str) -> Option<Listing<'a>> {
    let book = rules.book();
    let listed = |id, name: &'a str, price, bundle| Listing { id, name, price, bundle };
    match list {
        List::Weapons => book.weapons.named(typed).map(|it| listed(&it.id, &it.name, Some(it.price), 1)),
        List::Armor => book.armor.named(typed).map(|it| listed(&it.id, &it.name, it.price, 1)),
        _ => {
            let (gear, remedy) = book.gear.named_beside(&book.remedies, typed);
            gear.or(remedy).map(|it| listed(&it.id, &it.name, it.price, it.bundle.unwrap_or(1)))
        }
    }
}

impl Article {
    pub fn id(&self) -> Id {
        Id::new(&self.item.id)
    }
}

impl Lot {
    pub fn of_coins(coin: Coin, count: u32) -> Self {
        Self { thing: Thing::Coin(coin), count }
    }

    /// A line of one of a sheet's lists.
    pub(super) fn of_line(rules: &Rules, list: List, line: &Item) -> Self {
        let listing = listing(rules, list, &line.id);
        let scroll = || {
            let spell = rules.spells().named(super::equipment::scroll_spell(&line.id)?)?;
            Some(format!("Scroll of {}", spell.name))
        };
        let plain_name = listing.as_ref().map(|it| it.name.to_owned()).or_else(scroll);
        let name = line.title(plain_name.as_deref().unwrap_or(&line.id));
        let id = listing.as_ref().map_or_else(|| line.id.clone(), |it| it.id.to_string());
        let count = match list {
            List::Armor => 1,
            _ => line.count.or(listing.map(|it| it.bundle)).unwrap_or(1),
        };
        let article = Article { list, item: Item { id, count: None, ..line.clone() }, name };
        Self { thing: Thing::Article(article.into()), count: count.into() }
    }

    /// An item that does not say which list it is for, as in a scene's treasure.
    pub fn of_item(rules: &Rules, item: &Item) -> Result<Self, String> {
        let is_listed_in = |list: &List| listing(rules, *list, &item.id).is_some();
        let list = [List::Weapons, List::Armor, List::Gear].into_iter().find(is_listed_in);
        match (list, super::equipment::scroll_spell(&item.id)) {
            (Some(_), _) => {}
            (None, Some(spell)) => drop(rules.spells().find(spell)?),
            (None, None) if item.id.is_empty() && item.name.is_some() => {}
            (None, None) => {
                rules.book().find_gear_or_advise(&item.id, "; list a thing of your own as { name = \"...\" }")?;
            }
        }
        let lot = Self::of_line(rules, list.unwrap_or(List::Gear), item);
        Ok(Self { count: item.count.map_or(lot.count, u32::from), ..lot })
    }

    /// One of an item of the rules, or one bundle.
    pub fn of_id(rules: &Rules, id: &str) -> Result<Self, String> {
        Self::of_item(rules, &Item { id: id.into(), ..Item::default() })
    }

    pub fn with_count(&self, count: u32) -> Self {
        Self { thing: self.thing.clone(), count }
    }

    pub fn article(&self) -> Option<&Article> {
        match &self.thing {
            Thing::Article(article) => Some(article),
            Thing::Coin(_) => None,
        }
    }

    /// Its full price in copper, if one is known. None is for magic.
    pub fn price(&self, rules: &Rules) -> Option<i64> {
        let (each, bundle) = match &self.thing {
            Thing::Coin(coin) => (Price(1, *coin), 1),
            Thing::Article(article) if let Some(worth) = article.item.worth => (worth, 1),
            Thing::Article(article) if article.item.is_magic() => return None,
            Thing::Article(article) => {
                let listing = listing(rules, article.list, &article.item.id)?;
                (listing.price?, listing.bundle.max(1))
            }
        };
        Some(rules.book().character.in_copper(each).saturating_mul(self.count.into()) / i64::from(bundle))
    }

    /// What a merchant pays for it, in copper. A valuable fetches all that it is worth.
    pub fn sale_price(&self, rules: &Rules) -> Option<i64> {
        let price = self.price(rules)?;
        let percent = if self.is_valuable() { 100 } else { rules.book().character.sale_percent };
        Some(price.saturating_mul(percent.into()) / 100)
    }

    /// What an item of the rules is, if it goes by a name of its own.
    pub fn kind_behind_name(&self, rules: &Rules) -> Option<String> {
        let article = self.article().filter(|article| article.item.name.is_some())?;
        let listing = listing(rules, article.list, &article.item.id)?;
        Some(Item { name: None, ..article.item.clone() }.title(listing.name))
    }

    pub fn is_magic(&self) -> bool {
        self.article().is_some_and(|article| article.item.is_magic())
    }

    /// Whether it is a weapon or armor.
    pub fn is_arms(&self) -> bool {
        self.article().is_some_and(|article| article.list != List::Gear)
    }

    /// Whether it has a worth of its own, as a gem does.
    pub fn is_valuable(&self) -> bool {
        self.article().is_some_and(|article| article.item.worth.is_some())
    }
}

impl Thing {
    pub fn name(&self) -> &str {
        match self {
            Self::Coin(coin) => coin.id(),
            Self::Article(article) => &article.name,
        }
    }
}

impl Goods {
    /// A roll of the treasure table. It names only the kind of a magic item, so it is for the GM to say which.
    pub fn of_treasure(rules: &Rules, treasure: &Treasure) -> Self {
        let coins = treasure.coins.iter().map(|&(coin, count)| Lot::of_coins(coin, count));
        let finds = treasure.finds.iter().map(|find| {
            let worth = find.worth_gp.map(|gold| Price(u16::try_from(gold).unwrap_or(u16::MAX), Coin::Gold));
            // The table gives one worth for all the gems together, so they stay together.
            let (name, count) = match worth {
                Some(_) => (count(find.count, find.kind.noun()), 1),
                None => (find.kind.noun().to_owned(), find.count),
            };
            Lot::of_line(rules, List::Gear, &Item { name: Some(name), worth, ..Item::default() }).with_count(count)
        });
        coins.chain(finds).collect()
    }

    pub fn lots(&self) -> &[Lot] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count_of(&self, thing: &Thing) -> u32 {
        self.0.iter().find(|lot| lot.thing == *thing).map_or(0, |lot| lot.count)
    }

    /// Adds some, or takes away as many as there are.
    pub fn change(&mut self, thing: &Thing, by: i64) {
        let count = (i64::from(self.count_of(thing)) + by).clamp(0, u32::MAX.into()) as u32;
        match self.0.iter_mut().find(|lot| lot.thing == *thing) {
            Some(lot) => lot.count = count,
            None => self.0.push(Lot { thing: thing.clone(), count }),
        }
        self.0.retain(|lot| lot.count > 0);
    }

    /// What there is here beyond what is in `other`.
    pub fn beyond(&self, other: &Self) -> Self {
        self.0.iter().map(|lot| lot.with_count(lot.count.saturating_sub(other.count_of(&lot.thing)))).collect()
    }

    /// The most valuable first.
    pub fn coins(&self) -> Self {
        Coin::ALL.iter().rev().map(|&coin| Lot::of_coins(coin, self.count_of(&Thing::Coin(coin)))).collect()
    }

    pub fn items(&self) -> impl Iterator<Item = &Lot> {
        self.0.iter().filter(|lot| lot.article().is_some())
    }
}

impl FromIterator<Lot> for Goods {
    fn from_iter<I: IntoIterator<Item = Lot>>(lots: I) -> Self {
        let mut goods = Self::default();
        goods.extend(lots);
        goods
    }
}

impl Extend<Lot> for Goods {
    fn extend<I: IntoIterator<Item = Lot>>(&mut self, lots: I) {
        lots.into_iter().for_each(|lot| self.change(&lot.thing, lot.count.into()));
    }
}

impl From<Lot> for Goods {
    fn from(lot: Lot) -> Self {
        Self::from_iter([lot])
    }
}

impl fmt::Display for Lot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.thing, self.count) {
            (Thing::Coin(coin), count) => write!(f, "{count} {coin}"),
            (Thing::Article(article), 1) => f.write_str(&article.name),
            (Thing::Article(article), count) => write!(f, "{} ×{count}", article.name),
        }
    }
}

impl fmt::Display for Goods {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let coins = self.coins();
        let all = list(coins.0.iter().chain(self.items()), "and");
        f.write_str(if self.is_empty() { "nothing" } else { &all })
    }
}
