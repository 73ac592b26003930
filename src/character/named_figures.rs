//! Every number on a sheet under the name that a player knows it by, so that two sheets can be compared.

use indexmap::IndexMap;

use super::Sheet;
use crate::rules::Stat;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct NamedFigure {
    /// Such as "DEF", "Con Save" or "Snap Kick AB". No two of a sheet have the same.
    pub name: String,
    pub value: i32,
    /// It is the bonus of a skill in which he has no ranks.
    pub is_minor: bool,
}

impl Sheet {
    /// Those that matter most in a fight come first. A Move is given once, with the first attack that can use it.
    pub(crate) fn named_figures(&self) -> Vec<NamedFigure> {
        let mut figures: IndexMap<String, NamedFigure> = IndexMap::new();
        let mut add = |name: String, value: Option<i32>, is_minor: bool| {
            if let Some(value) = value {
                figures.entry(name.clone()).or_insert(NamedFigure { name, value, is_minor });
            }
        };
        let vitals = [
            ("Hits", &self.hits),
            ("DEF", self.def()),
            ("AR", self.ar()),
            ("Initiative", &self.initiative),
            ("Move", &self.movement),
            ("Spell Points", &self.spell_points),
            ("CP spent", &self.cp_spent),
            ("CP earned", &self.cp_earned),
        ];
        for (name, sum) in vitals.into_iter().chain(self.most_hits.iter().map(|sum| ("Most hits", sum))) {
            add(name.into(), Some(sum.total()), false);
        }
        for attack in &self.arsenal.attacks {
            add(format!("{} AB", attack.label()), Some(attack.ab.total()), false);
            add(format!("{} Base Damage", attack.label()), Some(attack.damage.total()), false);
        }
        for line in self.arsenal.attacks.iter().flat_map(|attack| self.move_lines(attack)) {
            let of_move =
                [("AB", line.ab), ("Base Damage", line.damage), ("DEF", Some(line.def)), ("AP", Some(line.ap))];
            of_move.into_iter().for_each(|(figure, value)| add(format!("{} {figure}", line.name), value, false));
        }
        for spell in self.spellbook.spells.iter().map(|known| &known.spell) {
            add(format!("{} CTN", spell.name), Some(spell.ctn + self.spellbook.impedance.total()), false);
            add(format!("{} SP", spell.name), Some(spell.sp), false);
        }
        for (stat, line) in Stat::ALL.iter().zip(&self.stats) {
            add(stat.short().into(), Some(line.value.total()), false);
            add(format!("{} Save", stat.short()), Some(line.save.total()), false);
        }
        for skill in self.skills.values() {
            add(skill.name.to_string(), Some(skill.bonus.total()), skill.ranks == 0);
        }
        figures.into_values().collect()
    }
}
