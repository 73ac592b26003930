//! Which entries a character uses.

use indexmap::IndexSet;

use super::Topic;
use crate::{
    character::Character,
    rules::{Kind, Rules},
    text::Id,
};

/// Those that he has chosen, bought, been given or carries, and the general rules that his sheet is worked out by.
pub(crate) fn entries_of(character: &Character, rules: &Rules) -> IndexSet<Topic> {
    let sheet = character.sheet(rules);
    let shop = character.shop(rules, 1);

    let mut entries: Vec<(Kind, &Id)> = Vec::new();
    entries.extend(shop.race().map(|race| (Kind::Race, &race.id)));
    entries.extend(shop.class().map(|class| (Kind::Class, &class.id)));
    entries.extend(shop.background().map(|background| (Kind::Background, &background.id)));
    for (id, skill) in &sheet.skills {
        // Anyone may roll a skill in which he has no ranks, but that is not so of a Style.
        entries.push((Kind::Skill, id));
        entries.extend((skill.ranks > 0).then_some((Kind::Style, id)));
    }
    entries.extend(sheet.talents.iter().map(|talent| (Kind::Talent, &talent.id)));
    entries.extend(sheet.arsenal.moves.iter().map(|known| (Kind::Move, &known.id)));
    entries.extend(sheet.purchases.iter().map(|purchase| (purchase.kind, &purchase.id)));
    entries.extend(sheet.spellbook.scrolls.iter().map(|(scroll, _)| (Kind::Spell, &scroll.spell.id)));
    entries.extend(sheet.schools.iter().map(|school| (Kind::School, school)));
    entries.extend(sheet.equipment.iter().map(|item| (item.kind, &item.id)));
    let entries = entries.into_iter().map(|(kind, id)| Topic::Entry(kind, Id::new(id.split().0)));

    let casts = !sheet.spellbook.skills.is_empty();
    let sections = ["character", "rolls", "combat"].into_iter().chain(casts.then_some("magic"));
    let sections = sections.map(|section| Topic::Section(Id::new(section)));
    entries.chain(sections).filter(|topic| topic.is_in(rules)).collect()
}
