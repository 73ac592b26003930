//! Fitting a character out: the starting kit and money, and buying with coins.

use super::{Character, Edit, List};
use crate::{
    dice::{Dice, DiceError, Die},
    rules::{Book, Class, Kind, Moment, Rules},
    text::Id,
};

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
    /// The character with whatever of the class's kit he lacks and, if his purse is empty, the starting money.
    /// One who carries any weapon gets no more.
    pub(crate) fn with_starting_kit(&self, rules: &Rules, rolled_silver: i32) -> Result<Self, String> {
        let at_creation = self.shop(rules, 1);
        let class = at_creation.race().and(at_creation.class()).ok_or("choose a race and a class first")?;
        let mut kit = StartingKit::of(rules.book(), class);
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

        if !sheet.coins.is_empty() {
            return Ok(kitted);
        }
        let silver = rolled_silver + at_creation.extra_silver();
        kitted.with_values([("equipment.coins.sp", silver.to_string())])
    }

    /// The character with one more item, paid for from his purse.
    pub(crate) fn after_buying(&self, rules: &Rules, list: List, item: &str) -> Result<Self, String> {
        let book = rules.book();
        let price = match list {
            List::Weapons => Some(book.weapons.find(item)?.price),
            List::Armor => book.armor.find(item)?.price,
            _ => book.find_gear(item)?.1.price,
        };
        let price = price.ok_or("no price is known for that; add it, and change the purse by hand")?;
        let with_item = self.edit(rules, &Edit::Add(list, item.into()))?;
        with_item.after_paying(rules, book.character.in_copper(price))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::character::Starter;

    fn carried(character: &Character, rules: &Rules) -> Vec<Id> {
        character.sheet(rules).equipment.into_iter().map(|item| item.id).collect()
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

            let kitted = bare.with_starting_kit(&rules, 12).unwrap();
            assert_eq!(carried(&kitted, &rules), carried(&written, &rules), "{}", class.id);
            assert_eq!(kitted.value("equipment.coins.sp"), "12");
            assert_eq!(kitted.with_starting_kit(&rules, 15).unwrap().text(), kitted.text());
        }
    }
}
