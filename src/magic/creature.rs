//! The spellbook of a creature, which has spells but no ledger to buy them in.

use indexmap::IndexSet;

use super::{CastingSkill, KnownSpell, Spellbook};
use crate::{
    rules::{Creature, Kind, Rules, SPELLCASTING, STAND_INS, Stat, Sum},
    text::Id,
};

impl Spellbook {
    /// It needs no focus, and has the skill of every School that its spells are from.
    pub fn of_creature(rules: &Rules, creature: &Creature, level: i32) -> Self {
        let spells: Vec<_> = creature.spells.iter().filter_map(|id| rules.spells().get(id)).collect();
        let schools: IndexSet<&Id> = spells.iter().filter_map(|spell| spell.schools.first()).collect();
        Self {
            skills: schools.into_iter().map(|school| casting_skill(rules, creature, level, school)).collect(),
            spells: spells.into_iter().map(|spell| KnownSpell::from_pack(rules, spell)).collect(),
            ..Self::default()
        }
    }
}

fn casting_skill(rules: &Rules, creature: &Creature, level: i32, school: &Id) -> CastingSkill {
    let book = rules.book();
    let school = book.schools.get(school);
    let stat = school.map_or(Stat::Int, |school| school.stat);
    let stat_bonus = creature.stat_bonuses(book)[stat as usize];
    let ranks = level + book.combat.creature_ranks;

    let plain = Id::new(SPELLCASTING);
    let id = school.map_or(plain.clone(), |school| plain.specialised(&school.id));
    let mut bonus = Sum::default();
    match [&id, &plain].into_iter().find_map(|id| creature.skills.get_key_value(id)) {
        Some((id, &printed)) => {
            bonus.push("printed", printed, rules.origin_of(Kind::Creature, &creature.id, &format!("skills.{id}")));
            bonus.add(format!("level {level}"), level - creature.level, STAND_INS);
        }
        None => {
            bonus.push("ranks", ranks, rules.origin("combat.creature_ranks"));
            bonus.add(
                stat.short(),
                stat_bonus,
                rules.origin_of(Kind::Creature, &creature.id, &format!("stats.{stat}")),
            );
        }
    }
    let school = school.map(|school| school.id.clone());
    CastingSkill { id, name: "Spellcasting".into(), school, ranks, stat: Some(stat), stat_bonus, bonus }
}
