//! The spell workshop: pricing a spell built from a Base, and codifying it.

use std::fmt;

use serde::Serialize;

use super::{Character, Sheet};
use crate::{
    magic::{Recipe, Request, Source},
    rules::{Kind, Rules},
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
        let described = self.rules.describe_built_spell(&known.spell, &self.known_in(&known.spell), &known.ctn_origin);
        let (spell, caster) = (known.spell, book.casters.get(&self.caster_id));
        Ok(Design {
            name: spell.name.to_string(),
            summary: described.without_price(),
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
        let is_bought = sheet.purchases.iter().any(|it| it.kind == Kind::Spell && it.id == id);
        if id.is_empty() || is_bought || rules.spells().named(&id).is_some() {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::character::{Edit, Ware};

    fn wizard() -> Character {
        "format = 1\nname = 'Mia'\nrace = 'human'\nclass = 'classic-mage'\nschools = ['wizardry']
        [[level]]\nranks = { spellcasting = 5 }\nbases = ['attack']"
            .parse()
            .unwrap()
    }

    #[test]
    fn a_refunded_spell_stays_on_offer_and_its_name_can_be_used_again() {
        let rules = Rules::built_in().unwrap();
        let needle = |power| Recipe {
            name: "Needle".into(),
            base: Id::new("attack"),
            form: Id::new("bolt"),
            power,
            ..Recipe::default()
        };
        let bought = wizard().codify(&rules, &needle(None)).unwrap();
        assert!(bought.codify(&rules, &needle(Some(1))).unwrap_err().contains("is taken"));

        let ware = Ware { kind: Kind::Spell, id: "needle".into(), skill: String::new() };
        let refunded = bought.edit(&rules, &Edit::Refund(1, ware)).unwrap();
        let offers = refunded.shop(&rules, 1).spells(None);
        assert!(offers.iter().any(|offer| offer.name == "Needle" && offer.held == 0 && offer.refusal.is_none()));
        let again = refunded.codify(&rules, &needle(Some(1))).unwrap();
        assert_eq!(again.sheet(&rules).casting("needle").unwrap().ctn.total(), 16 + 4);
    }

    #[test]
    fn a_base_lists_only_the_forms_of_ones_own_schools() {
        let sheet = wizard().sheet(&Rules::built_in().unwrap());
        let forms: Vec<&str> = sheet.spellbook.bases[0].forms().map(|(id, _)| &**id).collect();
        assert_eq!(forms, ["bolt", "elemental", "shock", "blast"]);
    }
}
