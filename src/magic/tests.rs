//! What must hold for every Spell Base, form, School and spell.

use super::{Recipe, Request, Source, Spellbook};
use crate::{
    Character, Rules,
    rules::{CORE, Kind, Part},
    text::Id,
};

/// An Adept of one School who has every Base and spell that he can name, and ranks in every School.
fn adept(rules: &Rules, school: &str) -> Spellbook {
    let book = rules.book();
    let ranks: Vec<_> = book.schools.ids().map(|id| format!("'spellcasting:{id}' = 5")).collect();
    let (bases, spells): (Vec<_>, Vec<_>) = (book.bases.ids().collect(), rules.spells().ids().collect());
    let text = format!(
        "format = 1\nname = 'A'\nclass = 'classic-mage'\nschools = ['{school}']\n[[level]]\n\
         ranks = {{ {} }}\nbases = {bases:?}\nspells = {spells:?}",
        ranks.join(", ")
    );
    text.parse::<Character>().unwrap().sheet(rules).spellbook
}

#[test]
fn improvising_is_harder_and_dearer_than_the_codified_spell_and_keeps_to_the_schools() {
    let rules = Rules::built_in().unwrap();
    let parts = ["", "power=1", "power=7", "range=100", "radius=10", "targets=3", "duration=1h"];
    let (book, mut built) = (rules.book(), 0);
    for school in book.schools.ids() {
        let (caster, school) = (adept(&rules, school), Id::new(school));
        for (base, (id, form)) in book.bases.iter().flat_map(|base| base.forms.iter().map(move |form| (base, form))) {
            let is_open = base.schools.contains(&school) && (form.schools.is_empty() || form.schools.contains(&school));
            let plain = Recipe { base: base.id.clone(), form: id.clone(), ..Recipe::default() };
            assert_eq!(caster.design(&plain, &book.magic).is_ok(), is_open, "{school} {id}");
            for other in book.schools.iter().filter(|other| other.id != school) {
                let borrowed = Recipe { school: Some(other.id.clone()), ..plain.clone() };
                assert!(caster.design(&borrowed, &book.magic).is_err(), "{school} as {} {id}", other.id);
            }
            for pair in parts.iter().flat_map(|one| parts.iter().map(move |other| [one, other])) {
                let mut recipe = plain.clone();
                pair.iter().filter(|part| !part.is_empty()).for_each(|part| recipe.set(part).unwrap());
                let Ok((codified, _)) = caster.design(&recipe, &book.magic) else { continue };
                let improvised = caster.prepare(&Request::new(Source::Improvised(recipe)), &book.magic).unwrap();
                assert!(is_open && improvised.skill.school.as_ref() == Some(&school), "{school} {id}");
                assert!(
                    improvised.ctn.total() > codified.spell.ctn && improvised.sp > codified.spell.sp,
                    "{id} {pair:?}"
                );
                built += 1;
            }
        }
    }
    assert!(built > 1_000);
}

#[test]
fn altering_has_a_lower_ctn_and_no_more_sp_than_the_option_and_keeps_to_the_schools() {
    let rules = Rules::built_in().unwrap();
    let (book, mut compared) = (rules.book(), 0);
    for school in book.schools.ids() {
        let (caster, school) = (adept(&rules, school), Id::new(school));
        for spell in rules.spells().iter() {
            let base = book.bases.get(spell.base.as_ref().unwrap()).unwrap();
            let is_open = base.schools.contains(&school) && (spell.is_universal() || spell.schools.contains(&school));
            for (id, option) in &spell.options {
                let Some((part, value)) = option.per.as_ref().or(option.to.as_ref()).unwrap().part() else { continue };
                for times in 1..=if option.per.is_some() { 3 } else { 1 } {
                    let from = if option.per.is_none() || part == Part::Power { 0 } else { spell.shape.get(part) };
                    let by_option =
                        Request { options: vec![(id.to_string(), times as u32)], ..Request::known(&spell.id) };
                    let by_base = Request { altered: vec![(part, from + value * times)], ..Request::known(&spell.id) };
                    let (by_option, by_base) =
                        (caster.prepare(&by_option, &book.magic).unwrap(), caster.prepare(&by_base, &book.magic));
                    assert_eq!(by_base.is_ok(), is_open, "{school} {} {id}", spell.id);
                    let Ok(by_base) = by_base else { continue };
                    assert_eq!(
                        (by_base.shape, by_base.damage, &by_base.effects),
                        (by_option.shape, by_option.damage, &by_option.effects)
                    );
                    assert!(
                        by_base.ctn.total() < by_option.ctn.total() && by_base.sp <= by_option.sp,
                        "{} {id}",
                        spell.id
                    );
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 200);
}

#[test]
fn the_base_weights_reproduce_the_printed_spells() {
    let rules = Rules::built_in().unwrap();
    let (book, mut report) = (rules.book(), Vec::new());
    let is_printed =
        |id: &Id| book.spells.get(id).unwrap().ctn.is_some() && rules.origin_of(Kind::Spell, id, "ctn") == CORE;
    for spell in rules.spells().iter().filter(|spell| is_printed(&spell.id)) {
        let (_, form) =
            book.bases.get(spell.base.as_ref().unwrap()).unwrap().form(spell.form.as_ref().unwrap()).unwrap();
        let ctn = book.magic.built_ctn(form, &spell.shape).unwrap();
        let sp = book.magic.sp_for(ctn - book.magic.base_ctn);
        let (built, printed) = ([ctn, sp, sp + book.magic.cost_over_sp], [spell.ctn, spell.sp, spell.cost]);
        println!("{:16} CTN, SP and CP: built {built:?}, printed {printed:?}", spell.name);
        report.push(built == printed);
    }
    assert_eq!(report, [true; 12]);
}

#[test]
fn universal_and_each_school_have_at_least_8_spells() {
    let rules = Rules::built_in().unwrap();
    for school in rules.book().schools.ids().chain(["universal"]) {
        assert!(
            rules.spells().iter().filter(|spell| spell.schools.contains(&Id::new(school))).count() >= 8,
            "{school}"
        );
    }
}
