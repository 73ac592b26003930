//! Fitting a character out: the starting kit and money, and buying with coins.

use indexmap::IndexSet;

use super::{Character, Edit, Goods, List, Lot};
use crate::{
    dice::{Dice, DiceError, Die},
    rules::{Book, Class, Coin, Kind, Moment, Price, Rules, Slot},
    text::Id,
};

pub(crate) const STARTING_WEAPONS: usize = 2;

/// What a class starts with.
pub(super) struct StartingKit<'a> {
    pub weapons: Vec<&'a Id>,
    pub armor: Vec<&'a Id>,
    pub gear: Vec<&'a Id>,
}

impl<'a> StartingKit<'a> {
    pub fn of(book: &'a Book, class: &'a Class) -> Self {
        let (armor, class_gear): (Vec<_>, Vec<_>) = class.kit.iter().partition(|id| book.armor.get(id).is_some());
        let gear = book.character.starting_gear.iter().chain(class_gear).collect();
        Self { weapons: class.weapons.iter().collect(), armor, gear }
    }
}

/// Rolls the starting money in silver, before what Talents add.
pub(crate) fn roll_silver(rules: &Rules, dice: &mut Dice) -> Result<i32, DiceError> {
    let money = rules.book().character.starting_silver;
    let mut silver = money.fixed(&Moment::default());
    if let Some(handful) = money.dice() {
        for _ in 0..handful.count {
            let face = dice.face(Die::Plain(handful.sides)).map_err(|error| error.during("the starting money"))?;
            silver += i32::from(face);
        }
    }
    Ok(silver.max(0))
}

impl Character {
    /// The character with whatever of the class's kit he lacks and, the first time, the starting money.
    /// He gets the weapons of his choice, unless he carries any already.
    pub(crate) fn with_starting_kit(&self, rules: &Rules, weapons: &[Id], rolled_silver: i32) -> Result<Self, String> {
        let at_creation = self.shop(rules, 1);
        let class = at_creation.race().and(at_creation.class()).ok_or("choose a race and a class first")?;
        let weapons = weapons.iter().take(STARTING_WEAPONS).collect();
        let mut kit = StartingKit { weapons, ..StartingKit::of(rules.book(), class) };
        let sheet = self.sheet(rules);
        if sheet.equipment.iter().any(|item| item.kind == Kind::Weapon) {
            kit.weapons.clear();
        }

        let mut kitted = self.clone();
        for (list, ids) in [(List::Weapons, kit.weapons), (List::Armor, kit.armor), (List::Gear, kit.gear)] {
            let lacking = ids.into_iter().filter(|id| sheet.equipment.iter().all(|item| item.id != **id));
            for id in lacking {
                // A piece for a place that is already armored is refused, and so passed over.
                if let Ok(with_item) = kitted.edit(rules, &Edit::Add(list, id.to_string())) {
                    kitted = with_item;
                }
            }
        }

        if self.has_had_starting_money() {
            return Ok(kitted);
        }
        let silver = rolled_silver + at_creation.extra_silver();
        kitted.with_values([("equipment.coins.sp", silver.to_string())])?.with_starting_money_taken()
    }

    /// The weapons to start with: one for each skill that he is trained in, the best first, and then the class's.
    pub(crate) fn fitting_weapons(&self, rules: &Rules) -> Vec<Id> {
        let (book, build) = (rules.book(), self.shop(rules, self.level()).0);
        let usual = build.class.map(|class| class.weapons.as_slice()).unwrap_or_default();
        let has_shield = |id: &Id| book.armor.get(id).is_some_and(|piece| piece.slot == Slot::Shield);
        let has_shield = build.class.is_some_and(|class| class.kit.iter().any(has_shield));
        let best_for = |skill: &Id| {
            let covered = book.weapons.iter().filter(|weapon| weapon.group == *skill);
            covered.max_by_key(|weapon| (usual.contains(&weapon.id), !(has_shield && weapon.two_handed), weapon.dr))
        };
        let mut skills: Vec<_> = build.skills.values().collect();
        skills.sort_by_key(|skill| (skill.info.weapons.is_empty(), -skill.ranks.total()));
        let trained = skills.iter().flat_map(|it| it.info.weapons.iter().copied().chain(best_for(&it.info.id)));
        let katas = self.shop(rules, 1).chosen(List::Katas);
        let all: IndexSet<&Id> = katas.iter().chain(trained.map(|weapon| &weapon.id)).chain(usual).collect();
        all.into_iter().take(STARTING_WEAPONS).cloned().collect()
    }

    /// A file that does not say so shows it by its coins.
    fn has_had_starting_money(&self) -> bool {
        let equipment = &self.ledger.equipment;
        equipment.starting_money_taken || !equipment.coins.is_empty()
    }

    /// The character with his purse changed by whatever starting silver Talents have given or taken since `before`.
    pub(super) fn with_wealth_settled(self, rules: &Rules, before: &Self) -> Result<Self, String> {
        let gained = self.shop(rules, 1).extra_silver() - before.shop(rules, 1).extra_silver();
        // Without the record, nobody can tell whether the silver was ever given, so a refund takes none.
        let is_settled =
            if gained < 0 { before.ledger.equipment.starting_money_taken } else { before.has_had_starting_money() };
        if gained == 0 || !is_settled {
            return Ok(self);
        }
        let silver =
            i64::from(self.ledger.equipment.coins.get(&Coin::Silver).copied().unwrap_or(0)) + i64::from(gained);
        match silver {
            1.. => self.with_values([("equipment.coins.sp", silver.to_string())])?.with_starting_money_taken(),
            0 => self.with_values([("equipment.coins.sp", String::new())]),
            _ => {
                let owed = rules.book().character.in_copper(Price(1, Coin::Silver)) * i64::from(-gained);
                self.after_paying(rules, owed).or(Err(format!("the {} sp that it gave have been spent", -gained)))
            }
        }
    }

    /// What an item costs him in copper, less what any armor that it replaces fetches.
    pub(crate) fn owed_for(&self, rules: &Rules, list: List, item: &str) -> Result<i64, String> {
        let book = rules.book();
        let price = match list {
            List::Weapons => Some(book.weapons.find(item)?.price),
            List::Armor => book.armor.find(item)?.price,
            _ => book.find_gear(item)?.1.price,
        };
        let price = price.ok_or("no price is known for that; add it, and change the purse by hand")?;
        let traded_in = self.displaced_by(rules, list, item).and_then(|old| old.sale_price(rules)).unwrap_or(0);
        Ok(book.character.in_copper(price) - traded_in)
    }

    /// The character with one more item, paid for from his purse.
    pub(crate) fn after_buying(&self, rules: &Rules, list: List, item: &str) -> Result<Self, String> {
        let (owed, with_item) = (self.owed_for(rules, list, item)?, self.with_item(rules, list, item)?);
        match owed {
            0.. => with_item.after_paying(rules, owed),
            _ => with_item.with_exchange(rules, &Goods::default(), &Goods::of_copper(rules, -owed)),
        }
    }

    /// The character with a weapon in his hand, or a piece of armor on.
    pub(crate) fn fitted_with(&self, rules: &Rules, list: List, id: &Id) -> Option<Self> {
        if list != List::Weapons {
            return self.with_item(rules, list, id).ok();
        }
        let place = |character: &Self| character.shop(rules, 1).chosen(List::Weapons).iter().position(|own| own == id);
        let armed = if place(self).is_some() { self.clone() } else { self.with_item(rules, list, id).ok()? };
        armed.edit(rules, &Edit::Wield(place(&armed)?)).ok()
    }

    /// The piece of armor that he wears where an item would go.
    pub(crate) fn displaced_by(&self, rules: &Rules, list: List, item: &str) -> Option<Lot> {
        let slot_of = |id: &str| rules.book().armor.named(id).map(|piece| piece.slot);
        let slot = slot_of(item).filter(|_| list == List::Armor)?;
        let worn = self.ledger.equipment.armor.iter().find(|worn| slot_of(&worn.id) == Some(slot))?;
        Some(Lot::of_line(rules, List::Armor, worn))
    }

    /// The character with one more item. A piece of armor takes the place of the old one, unless that is priceless.
    pub(crate) fn with_item(&self, rules: &Rules, list: List, item: &str) -> Result<Self, String> {
        let with_room = match self.displaced_by(rules, list, item) {
            Some(old) if old.is_magic() => {
                return Err(format!("that would replace {old}, which is magic; hand it on or drop it first"));
            }
            Some(old) => self.with_goods(rules, &old.thing, -1)?,
            None => self.clone(),
        };
        with_room.edit(rules, &Edit::Add(list, item.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::character::Starter;

    fn carried(character: &Character, rules: &Rules) -> Vec<Id> {
        character.sheet(rules).equipment.into_iter().map(|item| item.id).collect()
    }

    fn kitted_thief(rules: &Rules) -> Character {
        let bare =
            Character::blank().unwrap().with_values([("race", "human".to_owned()), ("class", "thief".to_owned())]);
        bare.unwrap().with_starting_kit(rules, &[Id::new("dagger")], 12).unwrap()
    }

    #[test]
    fn taking_the_kit_again_gives_no_more_money() {
        let rules = Rules::built_in().unwrap();
        let penniless = kitted_thief(&rules).after_paying(&rules, 1_200).unwrap();
        let without_pack = penniless.edit(&rules, &Edit::Count(List::Gear, 0, 0)).unwrap();
        assert_eq!(without_pack.with_starting_kit(&rules, &[], 15).unwrap().sheet(&rules).coins, []);
    }

    #[test]
    fn extra_wealth_after_the_kit_fills_the_purse_and_its_refund_empties_it() {
        let rules = Rules::built_in().unwrap();
        let wealth = || crate::character::Ware { kind: Kind::Talent, id: "extra-wealth".into(), skill: String::new() };
        let rich = kitted_thief(&rules).edit(&rules, &Edit::Buy(1, wealth())).unwrap();
        assert_eq!(rich.value("equipment.coins.sp"), (12 + 50).to_string());
        assert_eq!(rich.edit(&rules, &Edit::Refund(1, wealth())).unwrap().value("equipment.coins.sp"), "12");
        let spent = rich.after_paying(&rules, 2_000).unwrap();
        assert_eq!(
            spent.edit(&rules, &Edit::Refund(1, wealth())).unwrap_err(),
            "the 50 sp that it gave have been spent"
        );
    }

    #[test]
    fn the_builder_gives_every_class_the_kit_of_a_new_file_and_gives_it_once() {
        let rules = Rules::built_in().unwrap();
        let race = rules.book().races.get("human").unwrap();
        for class in rules.book().classes.iter() {
            let starter = Starter { name: "Wat", race, class, background: None, schools: Vec::new() };
            let written: Character = starter.write(&rules, &mut Dice::seeded(1)).unwrap().parse().unwrap();
            let bare = Character::blank().unwrap();
            let bare = bare.with_values([("race", "human".to_owned()), ("class", class.id.to_string())]).unwrap();

            let kitted = bare.with_starting_kit(&rules, &bare.fitting_weapons(&rules), 12).unwrap();
            assert_eq!(carried(&kitted, &rules), carried(&written, &rules), "{}", class.id);
            assert_eq!(kitted.value("equipment.coins.sp"), "12");
            assert_eq!(kitted.with_starting_kit(&rules, &[], 15).unwrap().text(), kitted.text());
        }
    }
}
