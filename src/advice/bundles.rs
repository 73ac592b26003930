//! Purchases that only tell when they are made together.

use super::Gauntlet;
use crate::{
    character::{Sheet, Sketch, Ware},
    rules::{Kind, SPELLCASTING},
    text::{Id, count},
};

const MOST_MOVES_IN_A_BUNDLE: usize = 2;
/// In CP. Ranks leave so much over while there may be another Move to come.
const KEPT_FOR_A_MOVE: i32 = 3;

/// Each Style that he could fight with, with as many ranks and as many of its best Moves as `budget` allows.
pub(super) fn style_bundles(gauntlet: &mut Gauntlet<'_>, now: &Sketch, budget: i32) -> Vec<(Id, Sketch)> {
    let shop = now.shop();
    let styles = shop.skill_names(true).into_keys().filter(|id| shop.is_style(id));
    styles.filter_map(|style| Some((style.clone(), style_bundle(gauntlet, now, &style, budget)?))).collect()
}

fn style_bundle(gauntlet: &mut Gauntlet<'_>, now: &Sketch, style: &Id, budget: i32) -> Option<Sketch> {
    let ranked = now.with_most_ranks(style, budget);
    let sheet = ranked.sheet();
    if ranked.wares.is_empty() || sheet.arsenal.attacks.iter().all(|attack| attack.skill != *style) {
        return None;
    }
    // Tactics say which of its Moves they would use if he knew them all.
    let taught = &sheet.rules.book().styles.get(style.split().0)?.moves;
    let is_new = |id: &&Id| sheet.arsenal.moves.iter().all(|known| known.id != **id);
    let new_moves: Vec<&Id> = taught.iter().filter(is_new).collect();
    let master = new_moves.iter().fold(ranked, |sketch, id| sketch.with_anyway(&Ware::move_under(style, id)));
    let master = gauntlet.enter(&master.sheet());
    let preferred = gauntlet.preferred_moves(master, style);

    let mut bundle = now.clone();
    for id in preferred.iter().filter(|id| new_moves.contains(id)).take(MOST_MOVES_IN_A_BUNDLE) {
        let with_move = bundle.with_ranks_for(&Ware::move_under(style, id));
        bundle =
            with_move.filter(|it| it.cost <= budget).unwrap_or(bundle).with_most_ranks(style, budget - KEPT_FOR_A_MOVE);
    }
    Some(bundle.with_most_ranks(style, budget)).filter(|bundle| bundle.wares.len() > 1)
}

/// A ware with the ranks that it takes to buy and to use it. A rank comes with the further ones of the same price.
pub(super) fn bundle_for(now: &Sketch, before: &Sheet, ware: &Ware, budget: i32) -> Option<Sketch> {
    let mut bundle = now.with_ranks_for(ware).filter(|bundle| bundle.cost <= budget)?;
    match ware.kind {
        Kind::Skill => {
            let (price, most) = (bundle.cost, before.rules.book().character.ranks_per_level);
            for _ in 1..most {
                let more = bundle.with_ranks_for(ware).filter(|it| it.cost <= budget && it.cost - bundle.cost <= price);
                bundle = more.unwrap_or(bundle);
            }
        }
        Kind::Spell => {
            let spell = before.rules.spells().get(&ware.id);
            if let Some(spell) = spell.filter(|spell| before.spellbook.skill_for(spell).is_err()) {
                let own = before.schools.iter().find(|own| spell.is_universal() || spell.schools.contains(own))?;
                bundle = bundle.with_most_ranks(&Id::new(SPELLCASTING).specialised(own), budget);
            }
        }
        _ => {}
    }
    Some(bundle)
}

/// The printed name of a ware, from the sheet of someone who has bought it.
pub(super) fn name_of(sheet: &Sheet, ware: &Ware) -> String {
    let bought = sheet.purchases.iter().rfind(|it| it.kind == ware.kind && *it.id == *ware.id);
    bought.map_or_else(|| Id::title(&ware.id), |it| it.name.clone())
}

/// Each thing once, as in "3 ranks of Boxing".
pub(super) fn summary(sheet: &Sheet, wares: &[Ware]) -> Vec<String> {
    let mut numbers = indexmap::IndexMap::<&Ware, i32>::new();
    wares.iter().for_each(|ware| *numbers.entry(ware).or_default() += 1);
    let in_words = |(ware, number): (&Ware, i32)| match ware.kind {
        Kind::Skill => format!("{} of {}", count(number, "rank"), name_of(sheet, ware)),
        _ => name_of(sheet, ware),
    };
    numbers.into_iter().map(in_words).collect()
}
