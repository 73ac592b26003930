//! The chances of the spells on a sheet.

use super::CheckOdds;
use crate::{
    character::Sheet,
    fight::{Combatant, Duel},
    magic::Casting,
    rules::Rules,
};

/// A caster on his own, as his sheet now stands.
pub(crate) struct CastingOdds {
    rules: Rules,
    alone: Duel,
}

impl CastingOdds {
    pub fn new(sheet: &Sheet) -> Self {
        Self { rules: sheet.rules.clone(), alone: Duel::new(&Combatant::from(sheet), None) }
    }

    /// The chances of the casting roll, with the bonus that a fight would give it.
    pub fn of(&self, casting: &Casting) -> CheckOdds {
        let needs_focus = casting.scroll.is_none();
        let bonus = self.alone.scene().casting_bonus(Duel::ACTOR, &casting.skill, needs_focus, false);
        CheckOdds::new(&self.rules, bonus, casting.ctn.total())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Character;

    #[test]
    fn a_missing_focus_lowers_the_chance_by_the_schools_penalty() {
        let rules = Rules::built_in().unwrap();
        let ysolde: Character = include_str!("../../samples/ysolde.toml").parse().unwrap();
        let without_focus = ysolde.sheet(&rules).spellbook.school.unwrap().without_focus;
        for (focus, penalty) in [("held", 0), ("missing", without_focus)] {
            let sheet = ysolde.with_values([("current.focus", focus.to_owned())]).unwrap().sheet(&rules);
            let bolt = sheet.casting("arcane-bolt").unwrap();
            let expected = CheckOdds::new(&rules, bolt.skill.bonus.total() + penalty, bolt.ctn.total());
            assert_eq!(CastingOdds::new(&sheet).of(&bolt), expected, "{focus}");
        }
    }
}
