//! How a character's sheet would differ under other rules.

use crate::{Problem, Sheet};

pub enum Difference {
    /// The character would break a rule that he now keeps.
    Problem(Problem),
    /// A number on the sheet would change.
    Figure { name: String, before: i32, after: i32 },
    /// A Move or a spell that he knows would change.
    Entry { name: String },
}

/// New problems come first, then figures, then Moves and spells.
pub(super) fn between(old: &Sheet, new: &Sheet) -> Vec<Difference> {
    let problems = new.problems.iter().filter(|problem| !old.problems.contains(problem));
    let mut differences: Vec<Difference> = problems.cloned().map(Difference::Problem).collect();
    differences.extend(changed_figures(old, new));
    differences.extend(changed_moves(old, new));
    differences.extend(changed_spells(old, new));
    differences
}

fn changed_figures(old: &Sheet, new: &Sheet) -> impl Iterator<Item = Difference> {
    let old_sums = old.sums();
    new.sums().into_iter().filter_map(move |(key, sum)| {
        let (_, old_sum) = old_sums.iter().find(|(old_key, _)| *old_key == key)?;
        let before = old_sum.total();
        let after = sum.total();
        (before != after).then(|| Difference::Figure { name: figure_name(new, &key), before, after })
    })
}

/// Puts the key of one of a sheet's sums in words. An attack is keyed by its place, so it is given its label instead.
fn figure_name(sheet: &Sheet, key: &str) -> String {
    if let ["attacks", place, figure] = key.split('.').collect::<Vec<_>>()[..]
        && let Ok(place) = place.parse::<usize>()
        && let Some(attack) = sheet.arsenal.attacks.get(place)
    {
        return format!("{} {figure}", attack.label());
    }
    key.replace(['.', '_'], " ")
}

fn changed_moves(old: &Sheet, new: &Sheet) -> impl Iterator<Item = Difference> {
    let bought = new.arsenal.moves.iter().filter(|now| !now.is_basic());
    let changed = bought.filter(|&now| old.arsenal.moves.iter().any(|was| was.id == now.id && was != now));
    changed.map(|now| Difference::Entry { name: now.name.to_string() })
}

fn changed_spells(old: &Sheet, new: &Sheet) -> impl Iterator<Item = Difference> {
    let old_spells = || old.spellbook.spells.iter().map(|known| &known.spell);
    let new_spells = new.spellbook.spells.iter().map(|known| &known.spell);
    let changed = new_spells.filter(move |&now| old_spells().any(|was| was.id == now.id && was != now));
    changed.map(|now| Difference::Entry { name: now.name.to_string() })
}
