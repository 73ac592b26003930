//! What a hero has, and writing more or less of it into his file.

use toml_edit::Value;

use super::{
    Character, List,
    goods::{Goods, Lot, Thing},
    ledger::Item,
};
use crate::{rules::Rules, text::Id};

/// What becomes of a line when the last of it has gone.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Emptied {
    Goes,
    /// It stays with a count of 0, so that an undo can bring back a sword with its magic.
    Stays,
}

impl Character {
    /// Each line of one of his lists.
    fn lines(&self, rules: &Rules, list: List) -> Vec<Lot> {
        let equipment = &self.ledger.equipment;
        let items = match list {
            List::Weapons => &equipment.weapons,
            List::Armor => &equipment.armor,
            _ => &equipment.gear,
        };
        items.iter().map(|item| Lot::of_line(rules, list, item)).collect()
    }

    pub(crate) fn purse(&self) -> Goods {
        self.ledger.equipment.coins.iter().map(|(&coin, &count)| Lot::of_coins(coin, count)).collect()
    }

    /// All his coins and items.
    pub(crate) fn goods(&self, rules: &Rules) -> Goods {
        let mut goods = self.purse();
        for list in [List::Weapons, List::Armor, List::Gear] {
            goods.extend(self.lines(rules, list));
        }
        goods.extend(self.unlisted_ammunition(rules).lots().iter().cloned());
        goods
    }

    /// A missile weapon comes with a bundle of its ammunition, unless the file says how much is left.
    fn unlisted_ammunition(&self, rules: &Rules) -> Goods {
        let gear = self.lines(rules, List::Gear);
        let is_listed = |id: &Id| gear.iter().filter_map(Lot::article).any(|article| article.id() == *id);
        let weapons = self.ledger.equipment.weapons.iter().filter_map(|item| rules.book().weapons.named(&item.id));
        let mut needed: Vec<&Id> = weapons.filter_map(|weapon| weapon.ammunition.as_ref()).collect();
        needed.sort_unstable();
        needed.dedup();
        needed.into_iter().filter(|id| !is_listed(id)).filter_map(|id| Lot::of_id(rules, id).ok()).collect()
    }

    /// Writes down the ammunition that came with his weapons, so that more can be added to it.
    pub(super) fn with_ammunition_listed(&self, rules: &Rules) -> Result<Self, String> {
        self.unlisted_ammunition(rules).lots().iter().try_fold(self.clone(), |character, lot| character.with_line(lot))
    }

    /// Writes down that he has none, so that a bow which he is given or has shot empty does not fill its own quiver.
    pub(super) fn without_free_ammunition(&self, rules: &Rules) -> Result<Self, String> {
        let unlisted = self.unlisted_ammunition(rules);
        unlisted.lots().iter().try_fold(self.clone(), |character, lot| character.with_line(&lot.with_count(0)))
    }

    fn with_line(&self, lot: &Lot) -> Result<Self, String> {
        let Some(article) = lot.article() else { return Ok(self.clone()) };
        let count = (article.list != List::Armor).then_some(line_count(lot.count.into())?);
        let item = Item { count, ..article.item.clone() };
        let line: Value = match serde::Serialize::serialize(&item, toml_edit::ser::ValueSerializer::new()) {
            Ok(line) => line,
            Err(error) => return Err(error.to_string()),
        };
        self.edited(|root| article.list.open(root).map(|lines| lines.push(line)))
    }

    /// The character with so many more of a thing, or so many fewer as far as he has them.
    pub(crate) fn with_goods(&self, rules: &Rules, thing: &Thing, by: i64) -> Result<Self, String> {
        match thing {
            Thing::Coin(coin) => {
                let held = (i64::from(self.purse().count_of(thing)) + by).clamp(0, u32::MAX.into());
                let typed = if held > 0 { held.to_string() } else { String::new() };
                self.with_values([(format!("equipment.coins.{coin}"), typed)])
            }
            Thing::Article(_) => {
                let listed = self.with_ammunition_listed(rules)?;
                listed.recounted(rules, thing, by, Emptied::Goes)?.without_free_ammunition(rules)
            }
        }
    }

    /// The character with some goods given up, and others gained.
    pub(crate) fn with_exchange(&self, rules: &Rules, lost: &Goods, gained: &Goods) -> Result<Self, String> {
        let losses = lost.lots().iter().map(|lot| (&lot.thing, -i64::from(lot.count)));
        let gains = gained.lots().iter().map(|lot| (&lot.thing, i64::from(lot.count)));
        losses.chain(gains).try_fold(self.clone(), |character, (thing, by)| character.with_goods(rules, thing, by))
    }

    /// The character after play has used up, broken or made some of the supply with this id and name.
    pub(crate) fn with_supply(&self, rules: &Rules, id: &Id, name: &str, by: i64) -> Result<Self, String> {
        let listed = self.with_ammunition_listed(rules)?;
        let is_it = |lot: &Lot| lot.article().is_some_and(|article| article.id() == *id && article.name == name);
        let mut lines = [List::Weapons, List::Gear].into_iter().flat_map(|list| listed.lines(rules, list));
        let lot = lines.find(is_it).map_or_else(|| Lot::of_id(rules, id), Ok)?;
        listed.recounted(rules, &lot.thing, by, Emptied::Stays)
    }

    fn recounted(&self, rules: &Rules, thing: &Thing, mut by: i64, emptied: Emptied) -> Result<Self, String> {
        let Thing::Article(article) = thing else { return Ok(self.clone()) };
        let list = article.list;
        let mut character = self.clone();
        // A piece of armor has no count, so each is a line of its own.
        if list == List::Armor && by > 0 {
            if by > 1 {
                return Err(format!("only one {} can be worn; make it 1", article.name));
            }
            return character.with_line(&Lot { thing: thing.clone(), count: 1 });
        }
        // The last lines go first, so that taking one out moves none that is still to come.
        for (place, line) in self.lines(rules, list).iter().enumerate().rev() {
            if line.thing != *thing || by == 0 {
                continue;
            }
            let count = (i64::from(line.count) + by).max(0);
            by -= count - i64::from(line.count);
            character = match (count, emptied) {
                (0, Emptied::Goes) => character.without_line(list, place)?,
                _ => character.with_count(list, place, line_count(count)?)?,
            };
        }
        if by > 0 {
            character.with_line(&Lot { thing: thing.clone(), count: line_count(by)?.into() })
        } else {
            Ok(character)
        }
    }
}

fn line_count(count: i64) -> Result<u16, String> {
    u16::try_from(count).map_err(|_| format!("a character carries at most {} of one thing", u16::MAX))
}
