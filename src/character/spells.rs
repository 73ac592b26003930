//! Schools, and buying spells and Spell Bases.

use super::{
    build::Build,
    equipment::Worn,
    ledger::Typed,
    problem::{Choice, Rule},
    skill::{MAGECRAFT, SkillInfo},
};
use crate::{
    magic::{CastingSkill, KnownBase, KnownSpell, Recipe, Spellbook},
    rules::{Base, Benefit, CORE, Caster, Kind, SPELLCASTING, School, Sum, weaker},
    text::{Id, Located, count, list, name},
};

impl<'a> Build<'a> {
    /// The Schools that are open, the primary one first.
    pub fn schools(&self) -> Vec<&'a School> {
        self.named_schools.iter().take(self.allowed(Benefit::Schools)).map(|(school, _)| *school).collect()
    }

    /// The caster type, and the pack that says so.
    pub fn caster(&self) -> Option<(&'a Caster, &'a str)> {
        let casters = &self.rules.book().casters;
        let held = self.in_force().filter_map(|held| Some((casters.get(held.talent.caster.as_ref()?)?, held.origin)));
        held.max_by_key(|(caster, _)| caster.base_sp)
            .or_else(|| Some((casters.iter().find(|caster| !caster.adept)?, CORE)))
    }

    fn is_adept(&self) -> bool {
        self.caster().is_some_and(|(caster, _)| caster.adept)
    }

    fn price_of(&self, full: i32) -> i32 {
        self.caster().map_or(full, |(caster, _)| caster.price_of(full))
    }

    pub fn check_schools(&mut self, is_last_level: bool) {
        let open = self.allowed(Benefit::Schools);
        for (school, line) in self.named_schools.clone().into_iter().skip(open).filter(|_| is_last_level) {
            let message = format!(
                "no Talent opens {}: that takes Major Adept, Minor Adept or Extra School of Magic",
                school.name
            );
            self.flag(Rule::Schools, &school.id, line, message);
        }
        if let Some(left @ 1..) = open.checked_sub(self.named_schools.len()) {
            self.leave_open(Choice::Schools, format!("name {}", count(left as i64, "School")), " in `schools`");
        }
        if self.casting_skills().count() > 2 {
            self.warnings.push("more than 2 Spellcasting skills is unusual; ask the GM".into());
        }
    }

    fn casting_skills(&self) -> impl Iterator<Item = (&SkillInfo<'a>, i32)> {
        let skills = self.skills.values().map(|skill| (&skill.info, skill.ranks.total()));
        skills.filter(|(info, ranks)| info.id.split().0 == SPELLCASTING && *ranks > 0)
    }

    /// The caster's own Schools in which he is skilled enough to use a Base.
    fn schools_for(&self, base: &Base) -> Vec<Id> {
        let skilled =
            |id: &Id| self.ranks(&Id::new(SPELLCASTING).specialised(id)) >= self.rules.book().magic.base_ranks;
        self.schools()
            .iter()
            .map(|school| school.id.clone())
            .filter(|id| base.schools.contains(id) && skilled(id))
            .collect()
    }

    pub fn buy_base(&mut self, typed: &Typed) {
        let book = self.rules.book();
        let Some(base) = self.find(&book.bases, typed) else { return };
        let (name, is_new) = (format!("{} Base", base.name), self.bases.iter().all(|known| known.id != base.id));
        let fault = match () {
            () if !is_new => Some("is already known".to_owned()),
            () if !self.is_adept() => Some("is for Adepts only".to_owned()),
            () => self.schools_for(base).is_empty().then(|| {
                format!(
                    "needs {} ranks of Spellcasting in one's own School, which must be {}",
                    book.magic.base_ranks,
                    list(base.schools.iter().filter_map(|id| book.schools.get(id)).map(|school| &school.name), "or")
                )
            }),
        };
        if let Some(fault) = fault {
            self.flag_level(Rule::SpellBase, &base.id, typed.line, format!("the {name} {fault}"));
        }
        self.pay(
            Kind::Base,
            &base.id,
            &name,
            self.price_of(book.magic.base_cost),
            self.rules.origin("magic.base_cost"),
        );
        self.bases.extend(is_new.then_some(base));
    }

    /// The spell of the character's own making that has this id or name. It comes before any in a pack.
    pub fn codified(&self, typed: &str) -> Option<(&'a Id, &'a Located<Recipe>)> {
        let (codified, wanted) = (&self.ledger.codified, Id::new(typed));
        codified.get_key_value(&wanted).or_else(|| codified.iter().find(|(_, recipe)| Id::new(&recipe.name) == wanted))
    }

    pub fn buy_spell(&mut self, typed: &Typed) {
        let (rules, line) = (self.rules, typed.line);
        let codified = self.codified(typed);
        let found = match codified {
            Some((id, recipe)) => self.codify(id, recipe, line),
            None => self.find(rules.spells(), typed).map(|spell| KnownSpell::from_pack(rules, spell)),
        };
        let Some(known) = found else { return };
        let (spell, magic) = (&known.spell, &rules.book().magic);
        let own = spell.is_universal() || self.schools().iter().any(|school| spell.schools.contains(&school.id));
        if !own && !self.is_adept() && !magic.non_adepts_learn_schools {
            let message = format!("{} is not Universal, and only an Adept can learn a School's spells", spell.name);
            self.flag_level(Rule::SpellSchool, &spell.id, line, message);
        }
        let is_new = self.spells.iter().all(|(other, _)| other.spell.id != spell.id);
        if !is_new {
            self.flag(
                Rule::SpellRepeated,
                &spell.id,
                line,
                format!("{} is already known; a spell is bought once", spell.name),
            );
        }
        let cost =
            if own { self.price_of(spell.cost) } else { spell.cost.saturating_mul(magic.other_school_multiple.into()) };
        let origin = if codified.is_some() { &known.ctn_origin } else { rules.origin_in_spell(spell, "cost") };
        self.pay(Kind::Spell, &spell.id, &spell.name, cost, origin);
        self.spells.extend(is_new.then_some((known, line)));
    }

    fn codify(&mut self, id: &Id, recipe: &Located<Recipe>, line: u32) -> Option<KnownSpell> {
        let book = self.rules.book();
        let base = self.or_unknown(book.bases.find(&recipe.base), &recipe.base, recipe.line)?;
        let open = self.schools_for(base);
        let school = match &recipe.school {
            Some(school) => &self.or_unknown(book.schools.find(school), school, recipe.line)?.id,
            None => open
                .iter()
                .find(|school| base.form(&recipe.form).is_ok_and(|(_, form)| base.is_open_to(form, school)))
                .or(open.first())
                .or(base.schools.first())?,
        };
        if self.bases.iter().all(|known| known.id != base.id) || !open.contains(school) {
            let school = book.schools.get(school).map_or("its School", |school| &school.name);
            let message = format!("codifying {} needs the {} Base, learned in {school}", Id::title(id), base.name);
            self.flag_level(Rule::SpellBase, id, line, message);
        }
        let recipe_line = recipe.line;
        let recipe = Recipe {
            name: name::tidy(&if recipe.name.is_empty() { Id::title(id) } else { recipe.name.clone() }),
            ..recipe.value.clone()
        };
        let listed: Vec<_> = self.rules.listed_spells(base).cloned().collect();
        let spell = recipe
            .build(id, school, base, &listed, &book.magic)
            .map_err(|message| self.flag(Rule::SpellBase, id, recipe_line, message));
        Some(KnownSpell::codified(spell.ok()?, self.base_origin(base)))
    }

    fn base_origin(&self, base: &Base) -> &'a str {
        weaker(self.rules.origin_of(Kind::Base, &base.id, "forms"), self.rules.origin_of_weights())
    }

    pub fn most_spells(&self) -> i32 {
        self.rules.book().magic.spells_known + self.ranks(MAGECRAFT)
    }

    pub fn check_spells_known(&mut self) {
        let (most, ranks) = (self.most_spells(), self.ranks(MAGECRAFT));
        let over = self.spells.iter().enumerate().skip(most.max(0) as usize).map(|(index, (known, line))| {
            let (name, nth, ranks) = (&known.spell.name, index + 1, count(ranks, "rank"));
            (
                known.spell.id.clone(),
                *line,
                format!("{name} is spell {nth}, but Magecraft at {ranks} allows {most}; buy more Magecraft"),
            )
        });
        for (id, line, message) in over.collect::<Vec<_>>() {
            self.flag_level(Rule::SpellsKnown, &id, line, message);
        }
    }

    pub fn spell_points(&self) -> Sum {
        let mut sum = Sum::default();
        if let Some((caster, origin)) = self.caster() {
            sum.add(
                caster.name.clone(),
                caster.base_sp.into(),
                weaker(origin, self.rules.origin_of(Kind::Caster, &caster.id, "base_sp")),
            );
        }
        if let Some((skill, ranks)) = self.casting_skills().max_by_key(|(_, ranks)| *ranks) {
            sum.add(format!("ranks in {}", skill.name), ranks, CORE);
        }
        sum
    }

    pub fn spellbook(&mut self, worn: &Worn<'_>, scrolls: Vec<(KnownSpell, usize)>) -> Spellbook {
        let casting_skill = |info: &SkillInfo<'_>| CastingSkill {
            id: info.id.clone(),
            name: info.name.clone(),
            school: info.id.split().1.map(Id::new),
            ranks: self.ranks(&info.id),
            stat: Some(info.stat),
            stat_bonus: self.stat_bonus(info.stat),
            bonus: self.skill_bonus(info, worn),
        };
        // A Base bought against the rules is of use only if the GM has waived them.
        let waived = |base: &Base| self.problems.iter().any(|it| it.subject == base.id && it.reason.is_some());
        let known_base = |base: &&Base| KnownBase {
            base: (*base).clone(),
            schools: if waived(base) { base.schools.clone() } else { self.schools_for(base) },
            origin: self.base_origin(base).into(),
            listed: self.rules.listed_spells(base).cloned().collect(),
        };
        let book = Spellbook {
            school: self.schools().first().copied().cloned(),
            skills: self.casting_skills().map(|(info, _)| casting_skill(info)).collect(),
            magecraft: self.skill(MAGECRAFT).ok().as_ref().map(casting_skill),
            spells: self.spells.iter().map(|(known, _)| known.clone()).collect(),
            bases: self.bases.iter().map(known_base).collect(),
            scrolls,
            impedance: worn.impedance.clone(),
        };
        self.warnings.extend(book.spells.iter().filter_map(|known| book.skill_for(&known.spell).err()));
        book
    }
}
