//! The derived numbers. Each is worked out once, here, together with its terms.

use super::{
    build::Build,
    equipment::{Protection, Worn},
    skill::SkillInfo,
};
use crate::rules::{Benefit, CORE, Kind, Known, Slot, Stat, Sum, Usage, weaker};

impl Build<'_> {
    pub fn stat_bonus(&self, stat: Stat) -> i32 {
        self.rules.book().rolls.stat_bonus(self.stats[stat as usize].total())
    }

    /// The character's own figures, for putting a rule in his numbers.
    pub fn known(&self) -> Known {
        Known::of(std::array::from_fn(|index| self.stat_bonus(Stat::ALL[index])))
    }

    /// Adds a stat's bonus to a sum. `origin` is the pack that says this stat applies.
    pub fn add_bonus(&self, sum: &mut Sum, stat: Stat, origin: &str) {
        sum.add(stat.short(), self.stat_bonus(stat), weaker(origin, self.stats[stat as usize].origin()));
    }

    fn rule(&self, label: &str, value: i32, path: &str) -> Sum {
        Sum::default().with(label, value, self.rules.origin(path))
    }

    pub fn save(&self, stat: Stat, worn: &Worn<'_>) -> Sum {
        let mut save = self.rule("base", self.rules.book().rolls.save_base, "rolls.save_base");
        self.add_bonus(&mut save, stat, CORE);
        save.extend(&self.benefit_for(Benefit::Save, Some(stat.id())));
        if stat == Stat::Spd && worn.untrained {
            save.extend(&worn.penalty);
        }
        save
    }

    pub fn skill_bonus(&self, skill: &SkillInfo<'_>, worn: &Worn<'_>) -> Sum {
        let mut bonus = Sum::default();
        if let Some(trained) = self.skills.get(&skill.id) {
            bonus.add("ranks", trained.ranks.total(), trained.ranks.origin());
        }
        self.add_bonus(&mut bonus, skill.stat, skill.stat_origin);
        if let Some(favor) = self.favor(skill).filter(|_| skill.combat.is_some()) {
            for term in self.benefit(Benefit::FavoredCombat).terms() {
                bonus.add(term.label(), term.value(), weaker(term.origin(), favor));
            }
            let chosen = self.ledger.choices.combat_training.as_ref().and_then(|typed| self.skill(typed).ok());
            if chosen.is_some_and(|chosen| chosen.id == skill.id || &*chosen.id == skill.id.split().0) {
                let further = self.benefit(Benefit::ChosenCombat);
                bonus.add("chosen skill", further.total(), further.origin());
            }
        }
        for held in self.in_force() {
            for (id, &value) in
                held.talent.skills.iter().filter(|(id, _)| **id == skill.id || &***id == skill.id.split().0)
            {
                let origin = self.rules.origin_of(Kind::Talent, &held.talent.id, &format!("skills.{id}"));
                bonus.add(held.talent.name.clone(), value, weaker(held.origin, origin));
            }
        }
        bonus.extend(&self.benefit_for(Benefit::Skill, Some(&skill.id)));
        if skill.stat == self.rules.book().character.armor_pen_stat {
            bonus.extend(&worn.penalty);
        }
        if &*skill.id == "perception" {
            bonus.extend(&worn.perception);
        }
        bonus
    }

    fn with_body(&self, mut hits: Sum) -> Sum {
        for stat in Stat::IN_HITS {
            let value = &self.stats[stat as usize];
            hits.push(format!("{} Value", stat.short()), value.total(), value.origin());
        }
        hits
    }

    pub fn most_hits(&self) -> Option<Sum> {
        let race = self.race?;
        Some(self.with_body(self.rule(&race.name, race.max_hits, &format!("races.{}.max_hits", race.id))))
    }

    pub fn hits(&self) -> Sum {
        let mut hits = self.with_body(self.rule("base", self.rules.book().character.base_hits, "character.base_hits"));
        hits.extend(&self.benefit(Benefit::Hits));
        if let Some(most) = self.most_hits() {
            hits.add("over the race's maximum", (most.total() - hits.total()).min(0), most.origin());
        }
        hits
    }

    pub fn protection(&self, worn: &Worn<'_>) -> Protection {
        let combat = &self.rules.book().combat;
        let mut def = self.rule("base", combat.base_def, "combat.base_def");
        for stat in Stat::IN_DEF {
            self.add_bonus(&mut def, stat, CORE);
        }
        let melee =
            self.skills.values().filter(|skill| matches!(skill.info.combat, Some(Usage::Melee | Usage::Unarmed)));
        if let Some(best) = melee.rev().max_by_key(|skill| skill.ranks.total()) {
            let steps = best.ranks.total() / combat.ranks_per_def;
            def.add(format!("for ranks in {}", best.info.name), steps, self.rules.origin("combat.ranks_per_def"));
            if worn.pieces.iter().all(|piece| piece.agile || piece.slot == Slot::Shield) {
                for term in self.benefit(Benefit::AgileDef).terms() {
                    def.add(term.label(), term.value().saturating_mul(steps), term.origin());
                }
            }
        }
        def.extend(&worn.shield);
        def.extend(&self.benefit(Benefit::Def));
        def.extend(&worn.magic);
        Protection { def, shield: worn.shield.total(), magic_def: worn.magic.total(), ..worn.protection.clone() }
    }

    pub fn initiative(&self, worn: &Worn<'_>) -> Sum {
        let mut initiative = Sum::default();
        for stat in Stat::IN_INITIATIVE {
            self.add_bonus(&mut initiative, stat, CORE);
        }
        initiative.extend(&self.benefit(Benefit::Initiative));
        if worn.untrained {
            initiative.extend(&worn.penalty);
        }
        initiative
    }

    pub fn movement(&self) -> Sum {
        let of_race =
            self.race.map(|race| self.rule(&race.name, race.movement.into(), &format!("races.{}.movement", race.id)));
        let mut movement = of_race.unwrap_or_default();
        movement.extend(&self.benefit(Benefit::Movement));
        movement
    }
}
