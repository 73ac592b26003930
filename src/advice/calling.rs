//! The skill that a character is built around.

use crate::{
    character::{Character, List},
    rules::{Class, Kind, Rules, SPELLCASTING},
    text::Id,
};

/// Whether a class has magic and no training in arms.
pub(crate) fn lives_by_magic(class: &Class) -> bool {
    class.favored.has(SPELLCASTING) && class.combat_picks == 0 && !class.all_combat_favored && class.move_points == 0
}

/// What he has bought the most ranks in, of the skills for fighting and casting. Before he has bought any, it is what
/// his choices, his class and his first weapon point to. For a Style, it is the skill that caps it.
pub(super) fn calling(character: &Character, rules: &Rules) -> Option<Id> {
    let (sheet, shop) = (character.sheet(rules), character.shop(rules, character.level()));
    let bought = sheet.purchases.iter().filter(|it| it.kind == Kind::Skill && shop.is_for_fights(&it.id));
    let most_bought = bought.map(|it| it.id.clone()).rev().max_by_key(|id| shop.ranks(id));

    let class = shop.class();
    let magic = || {
        let school = sheet.schools.first().filter(|_| class.is_some_and(lives_by_magic))?;
        Some(Id::new(SPELLCASTING).specialised(school))
    };
    let weapon = || {
        let carried = shop.chosen(List::Weapons).into_iter().next();
        let weapon = rules.book().weapons.get(&carried.or(character.fitting_weapons(rules).into_iter().next())?)?;
        // The weapons of a class with a Style of its own go with that Style.
        let goes_with_style = class.is_some_and(|class| class.weapons.contains(&weapon.id));
        Some(shop.class_style().filter(|_| goes_with_style).unwrap_or(&weapon.group).clone())
    };
    let skill = most_bought.or_else(magic).or_else(|| shop.trained_skill().flatten()).or_else(weapon)?;
    Some(shop.prerequisite_of(&skill).unwrap_or(skill))
}
