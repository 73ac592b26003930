//! A hero as a fight sees him. Two versions that are the same in this need not both be played.

use crate::{
    character::Sheet,
    fight::{FIRST_AID, Profile},
    magic::Request,
};

/// He is rested, and has none of the skills and spells that tactics never use.
pub(super) fn essentials(sheet: &Sheet) -> Profile {
    let mut profile = Profile::without_origins(sheet);
    profile.current = Default::default();

    let tumbles: Vec<_> =
        profile.arsenal.moves.iter().filter_map(|it| Some(it.tumble.as_ref()?.skill.clone())).collect();
    profile.skills.retain(|skill| &*skill.id == FIRST_AID || tumbles.contains(&skill.id));

    let book = &mut profile.spellbook;
    book.spells.retain(|known| {
        let casting = sheet.spellbook.prepare(&Request::known(&known.spell.id), &sheet.rules.book().magic);
        known.spell.casting_time.is_none() && casting.is_ok_and(|casting| casting.affects_fighters())
    });
    if book.scrolls.is_empty() {
        book.magecraft = None;
    }
    if book.spells.is_empty() && book.bases.is_empty() && book.scrolls.is_empty() {
        *book = Default::default();
        profile.spell_points = 0;
    }
    profile
}
