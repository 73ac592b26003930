//! What a character has chosen so far, read back for a builder to show.

use super::{List, Shop};
use crate::{
    rules::{Benefit, Kind, Stat},
    text::{Id, Located},
};

impl Shop<'_> {
    /// The ids in one of the file's lists, in order; for gear of the player's own, its name.
    pub fn chosen(&self, list: List) -> Vec<Id> {
        let (ledger, equipment) = (self.0.ledger, &self.0.ledger.equipment);
        let typed = match list {
            List::Schools => &ledger.schools,
            List::Favored => &ledger.choices.favored,
            List::Katas => &ledger.choices.katas,
            List::Spoken => &ledger.languages.spoken,
            List::Written => &ledger.languages.written,
            List::Weapons => return equipment.weapons.iter().map(|it| self.0.id_of(Kind::Weapon, &it.id)).collect(),
            List::Armor | List::Gear => return self.items(list).iter().map(|(name, _)| Id::new(name)).collect(),
        };
        typed.iter().map(|it| self.0.id_of(list.kind(), it)).collect()
    }

    /// The name and count of each item in a list of equipment.
    pub fn items(&self, list: List) -> Vec<(String, u16)> {
        let (book, equipment) = (self.0.rules.book(), &self.0.ledger.equipment);
        let items = match list {
            List::Weapons => &equipment.weapons,
            List::Armor => &equipment.armor,
            _ => &equipment.gear,
        };
        let line = |item: &Located<super::ledger::Item>| {
            let gear = book.find_gear(&item.id).ok().map(|(_, gear)| gear).filter(|_| list == List::Gear);
            let name = match list {
                List::Weapons => book.weapons.named(&item.id).map(|weapon| &weapon.name),
                List::Armor => book.armor.named(&item.id).map(|piece| &piece.name),
                _ => gear.map(|gear| &gear.name),
            };
            let count = item.count.or(gear.and_then(|gear| gear.bundle)).unwrap_or(1);
            (item.title(name.map_or(&item.id, |name| name)), count)
        };
        items.iter().map(line).collect()
    }

    pub fn background_ranks(&self) -> Vec<(Id, u16)> {
        self.0
            .ledger
            .choices
            .background_ranks
            .iter()
            .map(|(typed, ranks)| (self.0.id_of(Kind::Skill, typed), ranks.value))
            .collect()
    }

    pub fn raw_stat(&self, stat: Stat) -> Option<i32> {
        self.0.ledger.stats.get(stat).map(|raw| raw.value)
    }

    /// The skill with Combat Training's further bonus, if there is one to give; and the class's Style.
    pub fn trained_skill(&self) -> Option<Option<Id>> {
        let chosen = self.0.ledger.choices.combat_training.as_ref().map(|typed| self.0.id_of(Kind::Skill, typed));
        (chosen.is_some() || self.0.allowed(Benefit::ChosenCombat) > 0).then_some(chosen)
    }

    pub fn class_style(&self) -> Option<&Id> {
        self.0.allowance.1.as_ref().filter(|_| self.0.class.is_some_and(|class| class.move_points > 0))
    }

    pub fn has_schools(&self) -> bool {
        self.0.allowed(Benefit::Schools) > 0 || !self.0.ledger.schools.is_empty()
    }

    /// The levels up to this one at which a stat may rise, each with the one that does.
    pub fn raised_stats(&self) -> Vec<(usize, Option<Stat>)> {
        let every = self.0.rules.book().character.stat_raise_every as usize;
        let levels = (1..=self.0.level).zip(&self.0.ledger.levels);
        let raised = levels.map(|(number, level)| (number, level.stat.as_ref().map(|stat| stat.value)));
        raised.filter(|(number, stat)| stat.is_some() || number.is_multiple_of(every)).collect()
    }

    /// Each waiver's rule, subject and reason.
    pub fn waivers(&self) -> Vec<[String; 3]> {
        let waivers = self.0.ledger.waivers.iter();
        waivers
            .map(|it| [it.rule.to_string(), it.subject.as_deref().unwrap_or_default().to_owned(), it.reason.clone()])
            .collect()
    }

    /// The silver that Talents add to the starting money.
    pub(super) fn extra_silver(&self) -> i32 {
        self.0.benefit(Benefit::Money).total()
    }
}
