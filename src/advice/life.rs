//! CP for a class's life outside fights: its Favored skills, and a spell for everyday use.

use std::cmp::Reverse;

use super::{bundles::bundle_for, essentials::essentials};
use crate::{
    character::{Sketch, Ware},
    rules::Kind,
    text::Id,
};

/// CP go to so many skills, so that he is good at some and not middling at all.
const MOST_SKILLS: usize = 4;
/// He would pay so much more for a spell of the kind that he lacks, and again for one of his own School.
const CP_FOR_A_DRAWBACK: i32 = 2;

/// A cheap spell that he lacks, with any ranks that it takes to cast it. A School of his that he cannot yet cast from
/// comes first. One who has a spell for fights would rather have one that is not.
pub(super) fn everyday_spell(now: &Sketch, budget: i32) -> Option<Sketch> {
    let sheet = now.sheet();
    let in_a_fight = essentials(&sheet);
    let is_own = |schools: &[Id]| schools.iter().any(|school| sheet.schools.contains(school));
    let spells = sheet
        .rules
        .spells()
        .iter()
        .filter(|it| !sheet.schools.is_empty() && (is_own(&it.schools) || it.is_universal()));
    let bundles = spells.filter_map(|spell| {
        let bundle = bundle_for(now, &sheet, &Ware::new(Kind::Spell, &spell.id), budget)?;
        let after = bundle.sheet();
        after.casting(&spell.id).ok()?;
        let is_for_fights = essentials(&after).spellbook.spells.len() > in_a_fight.spellbook.spells.len();
        let is_wanted = is_for_fights == in_a_fight.spellbook.spells.is_empty();
        let is_of_a_new_school = is_own(&spell.schools) && sheet.spellbook.skill_for(spell).is_err();
        let drawbacks = i32::from(!is_wanted) + i32::from(!is_own(&spell.schools));
        Some(((!is_of_a_new_school, spell.cost + CP_FOR_A_DRAWBACK * drawbacks), bundle))
    });
    bundles.min_by_key(|(order, _)| *order).map(|(_, bundle)| bundle)
}

/// Ranks in his best Favored skills, in turn and the cheapest first. Other skills get what those cannot take.
pub(super) fn everyday_ranks(now: &Sketch, budget: i32) -> Sketch {
    let (sheet, shop) = (now.sheet(), now.shop());
    let is_everyday = |id: &Id| !shop.is_for_fights(id);
    let mut skills: Vec<Id> = shop.skill_names(false).into_keys().filter(is_everyday).collect();
    let is_the_class = |id: &Id| shop.class().is_some_and(|class| class.favored.has(id.split().0));
    let bonus = |id: &Id| sheet.skills.get(id).map(|skill| skill.bonus.total());
    skills.sort_by_key(|id| Reverse((shop.is_favored(id), is_the_class(id), bonus(id))));

    let mut spent = now.clone();
    for skills in skills.chunks(MOST_SKILLS) {
        loop {
            let ranks_in = |id: &Id| spent.wares.iter().filter(|ware| *ware.id == **id).count();
            let with_rank = |id: &Id| Some((spent.with(&Ware::rank(id)).ok()?, ranks_in(id)));
            let affordable = skills.iter().filter_map(with_rank).filter(|(more, _)| more.cost <= budget);
            let Some((cheapest, _)) = affordable.min_by_key(|(more, ranks)| (more.cost, *ranks)) else { break };
            spent = cheapest;
        }
    }
    spent
}
