//! The rolls that are made from a sheet, away from any fight.

use super::{Character, Sheet};
use crate::{
    dice::Roll,
    rules::{Rules, Stat},
    text::Id,
};

/// A line of the sheet that can be rolled.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Rollable {
    Save(Stat),
    Skill(Id),
    /// An attack by its place in the arsenal, with a Move by its place among that attack's.
    Attack {
        attack: usize,
        with: usize,
    },
}

/// A roll with its figures looked up.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Check {
    pub name: String,
    pub bonus: i32,
    pub is_save: bool,
    base_damage: Option<i32>,
}

/// What an attack deals to someone whose armor is not known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Hit {
    pub base_damage: i32,
    /// By how much the roll beat the DEF.
    pub margin: i32,
}

impl Check {
    /// What a total deals against a DEF, if this is an attack with Base Damage and it hits.
    pub fn hit(&self, total: i32, def: i32) -> Option<Hit> {
        let base_damage = self.base_damage.filter(|_| total >= def)?;
        Some(Hit { base_damage, margin: total - def })
    }
}

impl Sheet {
    /// The roll for a line, if the sheet has that line.
    pub(crate) fn check(&self, line: &Rollable) -> Option<Check> {
        let (name, bonus, base_damage) = match line {
            Rollable::Save(stat) => (format!("{} Save", stat.short()), self.stats[*stat as usize].save.total(), None),
            Rollable::Skill(id) => {
                let skill = self.skills.get(id)?;
                (skill.name.to_string(), skill.bonus.total(), None)
            }
            Rollable::Attack { attack, with } => {
                let attack = self.arsenal.attacks.get(*attack)?;
                let with = self.move_lines(attack).nth(*with)?;
                (format!("{} ({})", with.name, attack.name), with.ab.unwrap_or(0), with.damage)
            }
        };
        Some(Check { name, bonus, is_save: matches!(line, Rollable::Save(_)), base_damage })
    }
}

impl Character {
    /// The character with any Fate Point that a roll of his has earned.
    pub(crate) fn after_roll(&self, rules: &Rules, roll: Roll) -> Result<Self, String> {
        let earned = roll.fate_points();
        if earned == 0 {
            return Ok(self.clone());
        }
        let held = self.sheet(rules).fate_points();
        self.with_values([("current.fate_points", (held + earned).to_string())])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;

    #[test]
    fn only_a_nova_earns_a_fate_point() {
        let rules = Rules::built_in().unwrap();
        let wat: Character = "format = 1\nname = 'Wat'\ncurrent.fate_points = 2".parse().unwrap();
        for (faces, held) in [(vec![4, 7], 2), (vec![1, 10, 5, 5], 3)] {
            let roll = Dice::typed(faces).roll().unwrap().roll();
            assert_eq!(wat.after_roll(&rules, roll).unwrap().sheet(&rules).fate_points(), held);
        }
    }
}
