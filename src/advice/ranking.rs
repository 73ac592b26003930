//! Weighing every legal purchase.

use std::collections::BTreeSet;

use super::{
    Advice, Adviser, Changes, Gauntlet, Purchase, Suggestion, Sureness,
    bundles::{bundle_for, name_of, style_bundles, summary},
    contest::{Contest, Entrant},
    spread::SCALING,
};
use crate::{
    character::{Character, List, Sheet, Sketch, Ware},
    rules::{Kind, STAND_INS},
    text::Id,
};

const PLACES: usize = 5;
/// Within so much of certain victory or defeat, nothing that he buys can show.
const FOREGONE: f64 = 0.04;

pub(super) fn is_foregone(chance: f64) -> bool {
    !(FOREGONE..=1.0 - FOREGONE).contains(&chance)
}

/// Suggestions that have yet to be played, each with the hero that it makes.
struct Field<'a> {
    gauntlet: Gauntlet<'a>,
    suggestions: Vec<Suggestion>,
    entrants: Vec<Entrant>,
}

impl Field<'_> {
    fn add(&mut self, suggestion: Suggestion, after: &Sheet) {
        self.entrants.push(Entrant { version: self.gauntlet.enter(after), price: suggestion.price() });
        self.suggestions.push(suggestion);
    }

    /// Adds several purchases as one, which goes by the name of `lead`.
    fn add_together(&mut self, kind: Kind, before: &Sheet, bought: &Sketch, lead: &Ware) {
        let after = bought.sheet();
        let suggestion = of_wares(before, &after, bought, lead, Purchase::Together(bought.wares.clone()));
        self.add(Suggestion { kind, includes: summary(&after, &bought.wares), ..suggestion }, &after);
    }
}

impl Adviser {
    /// Weighs every purchase that he may make at his highest level with the CP that he has left.
    pub fn advise(&self, character: &Character) -> Advice {
        self.advise_at(character, character.level())
    }

    pub(crate) fn advise_at(&self, character: &Character, level: usize) -> Advice {
        let (now, cp) = (character.sketch(&self.rules, level), character.cp_to_spend(&self.rules, level));
        let before = now.sheet();
        let mut field = self.field(&before);
        for ware in now.shop().wares() {
            if let Some(bought) = now.with(&ware).ok().filter(|bought| bought.cost <= cp.max(0)) {
                let after = bought.sheet();
                field.add(of_wares(&before, &after, &bought, &ware, Purchase::One(ware.clone())), &after);
            }
        }
        for (style, bought) in style_bundles(&mut field.gauntlet, &now, cp) {
            field.add_together(Kind::Style, &before, &bought, &Ware::rank(&style));
        }
        for spell in self.rules.spells().iter().filter(|spell| before.spellbook.skill_for(spell).is_err()) {
            let ware = Ware::new(Kind::Spell, &spell.id);
            if let Some(bought) = bundle_for(&now, &before, &ware, cp).filter(|bought| bought.wares.len() > 1) {
                field.add_together(Kind::School, &before, &bought, &ware);
            }
        }
        self.weigh(field, PLACES, cp)
    }

    /// Weighs every weapon as the one in his hand, and every piece of armor in place of what he wears.
    pub(crate) fn advise_on_arms(&self, character: &Character) -> Advice {
        let (rules, book) = (&self.rules, self.rules.book());
        let rested = |character: &Character| character.sketch(rules, character.level()).sheet();
        let before = rested(character);
        let mut field = self.field(&before);
        let weapons = book.weapons.iter().map(|it| (List::Weapons, Kind::Weapon, &it.id, &it.name));
        for (list, kind, id, name) in
            weapons.chain(book.armor.iter().map(|it| (List::Armor, Kind::Armor, &it.id, &it.name)))
        {
            let Some(after) = character.fitted_with(rules, list, id).as_ref().map(rested) else { continue };
            let suggestion = Suggestion {
                changes: Changes::between(&before, &after, &[]),
                stand_in: rules.has_stand_in(kind, id),
                ..untried(kind, id.clone(), name.to_string(), Purchase::Item)
            };
            field.add(suggestion, &after);
        }
        // They are shown side by side and not ranked, so each that may be of use is worth measuring.
        self.weigh(field, usize::MAX, 0)
    }

    fn field(&self, hero: &Sheet) -> Field<'_> {
        Field { gauntlet: Gauntlet::new(self, hero), suggestions: Vec::new(), entrants: Vec::new() }
    }

    fn weigh(&self, Field { mut gauntlet, mut suggestions, entrants }: Field<'_>, places: usize, cp: i32) -> Advice {
        let gains = Contest { start: Gauntlet::FIRST, places, fights: self.fights }.run(&mut gauntlet, &entrants);
        suggestions.iter_mut().zip(gains).for_each(|(suggestion, gain)| suggestion.take_in(gain));
        rank(&mut suggestions);

        let ours = suggestions.iter().filter(|it| it.rank.is_some() && it.stand_in).map(|it| match it.kind {
            Kind::Skill | Kind::Style | Kind::School => "character.rank_prices".to_owned(),
            kind => format!("{}.{}", kind.key(), it.id.split().0),
        });
        let mut stand_ins: BTreeSet<String> = ours.collect();
        if self.opposition.is_fitted() && self.rules.origin(SCALING) == STAND_INS {
            stand_ins.insert(SCALING.into());
        }
        let (against, chance) = (self.opposition.name(), gauntlet.chance(Gauntlet::FIRST));
        Advice { against, chance, cp, options: suggestions, stand_ins: stand_ins.into_iter().collect() }
    }
}

fn untried(kind: Kind, id: Id, name: String, purchase: Purchase) -> Suggestion {
    Suggestion {
        id,
        kind,
        name,
        skill: None,
        cost: 0,
        gain: 0.0,
        interval: (0.0, 0.0),
        fights: 0,
        rank: None,
        includes: Vec::new(),
        changes: Changes::default(),
        stand_in: false,
        purchase,
        sureness: Sureness::Untried,
    }
}

/// It goes by the name of `ware`.
fn of_wares(before: &Sheet, after: &Sheet, bought: &Sketch, ware: &Ware, purchase: Purchase) -> Suggestion {
    let is_ours = |ware: &Ware| ware.kind != Kind::Skill && after.rules.has_stand_in(ware.kind, &Id::new(&ware.id));
    Suggestion {
        skill: (ware.kind == Kind::Move).then(|| Id::new(&ware.skill)),
        cost: bought.cost,
        changes: Changes::between(before, after, &bought.wares),
        stand_in: bought.price_stands_in || bought.wares.iter().any(is_ours),
        ..untried(ware.kind, Id::new(&ware.id), name_of(after, ware), purchase)
    }
}

/// Sorts them, and gives a place to each whose gain is clear.
fn rank(suggestions: &mut [Suggestion]) {
    let standing = |it: &Suggestion| (it.sureness == Sureness::Gains, it.gain / it.price());
    suggestions.sort_by(|one, other| standing(other).partial_cmp(&standing(one)).unwrap_or(std::cmp::Ordering::Equal));

    let margin = |it: &Suggestion| (it.interval.1 - it.gain) / it.price();
    let mut leader = 0;
    for place in 0..suggestions.iter().take_while(|it| it.sureness == Sureness::Gains).count() {
        let (ahead, behind) = (&suggestions[leader], &suggestions[place]);
        if standing(ahead).1 - standing(behind).1 > margin(ahead).hypot(margin(behind)) {
            leader = place;
        }
        suggestions[place].rank = Some(leader + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::advice::gauntlet::Gain;

    #[test]
    fn luck_gets_no_place_and_a_close_pair_shares_one() {
        let weighed = |id: &str, cost, mean, error| {
            let mut it =
                Suggestion { cost, ..untried(Kind::Move, Id::new(id), id.into(), Purchase::One(Ware::rank(id))) };
            it.take_in(Gain { mean, error, fights: 1_000 });
            it
        };
        let mut all = [
            weighed("lucky", 1, 0.08, 0.05),
            weighed("dear", 10, 0.20, 0.005),
            weighed("close", 2, 0.098, 0.005),
            weighed("best", 1, 0.05, 0.005),
        ];
        rank(&mut all);
        let places: Vec<_> = all.iter().map(|it| (it.id(), it.rank)).collect();
        assert_eq!(places, [("best", Some(1)), ("close", Some(1)), ("dear", Some(3)), ("lucky", None)]);
    }
}
