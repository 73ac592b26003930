//! The spell workshop: pricing a spell built from a Base, and codifying it.

use std::fmt;

use serde::Serialize;

use super::{Character, Sheet};
use crate::{
    magic::{Recipe, Request, Source},
    rules::Rules,
    text::Id,
};

/// A built spell, as one caster would pay for it. Each CTN counts his armor.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Design {
    pub name: String,
    pub school: Vec<Id>,
    pub summary: String,
    /// Once codified.
    pub ctn: i32,
    pub sp: i32,
    pub cp: i32,
    pub improvised: Improvised,
    pub bonus: i32,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Improvised {
    pub ctn: i32,
    pub sp: i32,
}

impl Sheet {
    pub(crate) fn design(&self, recipe: &Recipe) -> Result<Design, String> {
        let (book, spellbook) = (self.rules.book(), &self.spellbook);
        let (known, skill) = spellbook.design(recipe, &book.magic)?;
        let improvised = spellbook.prepare(&Request::new(Source::Improvised(recipe.clone())), &book.magic)?;
        let (spell, caster) = (known.spell, book.casters.get(&self.caster_id));
        Ok(Design {
            name: spell.name.to_string(),
            summary: spell.summary(),
            ctn: spell.ctn + spellbook.impedance.total(),
            sp: spell.sp,
            cp: caster.map_or(spell.cost, |caster| caster.price_of(spell.cost)),
            improvised: Improvised { ctn: improvised.ctn.total(), sp: improvised.sp },
            bonus: skill.bonus.total(),
            school: spell.schools,
        })
    }
}

impl fmt::Display for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, summary, ctn, sp, cp, improvised, bonus, .. } = self;
        writeln!(f, "{name}: {summary}\nCast at {bonus:+}. Spell Bases are priced by stand-ins.")?;
        write!(
            f,
            "  Improvised: CTN {}, {} SP\n  Codified:   CTN {ctn}, {sp} SP, for {cp} CP",
            improvised.ctn, improvised.sp
        )
    }
}

impl Character {
    /// The character with a built spell bought under the recipe's name, unless that breaks a rule.
    pub(crate) fn codify(&self, rules: &Rules, recipe: &Recipe) -> Result<Self, String> {
        let (id, sheet) = (Id::new(&recipe.name.replace([':', '+'], " ")), self.sheet(rules));
        if id.is_empty() || self.ledger.codified.contains_key(&id) || rules.spells().named(&id).is_some() {
            return Err(format!("`{}` is taken or is no name; give the spell one of its own", recipe.name));
        }
        let recipe = Recipe { school: sheet.design(recipe)?.school.into_iter().next(), ..recipe.clone() };
        let bought = self.with_codified(&id, &recipe)?;
        sheet.first_new_problem(&bought.sheet(rules)).map_or(Ok(bought), |problem| Err(problem.message.clone()))
    }
}

impl Sheet {
    /// A rule that `later` breaks and this does not, or breaks by more.
    pub(crate) fn first_new_problem<'a>(&self, later: &'a Self) -> Option<&'a super::Problem> {
        later
            .problems
            .iter()
            .find(|new| !self.problems.iter().any(|old| old.rule == new.rule && old.message == new.message))
    }
}
