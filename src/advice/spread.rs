//! The usual opposition: four fights of different shapes, each made about even, where a purchase tells the most.

use std::sync::Arc;

use super::opposition::short_fight;
use crate::{
    fight::{Combatant, HIGHEST_LEVEL, Profile},
    rules::{Creature, Rules, Temper},
    simulate::Rematch,
};

pub(super) const NAME: &str = "a spread of foes of his strength";
/// The rule that scales creatures, on which the spread always rests.
pub(super) const SCALING: &str = "combat.creature_hits_per_level";

const FIGHTS_TO_FIT: u64 = 48;
/// So near to an even chance is near enough.
const EVEN_ENOUGH: f64 = 0.12;
/// In feet. It gives a bow or a spell a round or two.
const OPEN_GROUND: f64 = 40.0;

#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// His equal, who stands for foes with armor, Moves and spells like a hero's.
    Rival,
    Creatures {
        companions: usize,
        foes: i32,
        distance: Option<f64>,
        /// The place of their kind among the fitting ones.
        kind: usize,
    },
}

impl Shape {
    /// The slowest to play come first, so that the threads end together.
    pub const ALL: [Self; 4] = [
        Self::Creatures { companions: 2, foes: 2, distance: Some(OPEN_GROUND), kind: 1 },
        Self::Rival,
        Self::Creatures { companions: 1, foes: 3, distance: None, kind: 2 },
        Self::Creatures { companions: 0, foes: 1, distance: Some(OPEN_GROUND), kind: 0 },
    ];

    pub fn fitted_to(self, hero: &Combatant, seed: u64) -> Rematch {
        let (rules, level) = (&hero.rules, hero.profile.level);
        let creatures = fitting_creatures(rules, level);
        let (Self::Creatures { companions, foes, distance, kind }, [first, ..]) = (self, &creatures[..]) else {
            return short_fight(vec![hero.clone()], vec![hero.clone()], None);
        };
        let scaled = |creature: &Creature, level: i32| Combatant {
            rules: rules.clone(),
            profile: Arc::new(Profile::of_creature(rules, creature, level)),
        };
        let companion = creatures.iter().find(|it| it.temper() == Temper::Cunning).unwrap_or(first);
        let mut party = vec![hero.clone()];
        party.resize(1 + companions, scaled(companion, level));

        // Up to their full number, each strength adds a foe. After that it adds a level.
        let at_strength = |strength: i32| {
            let foe = scaled(creatures[kind % creatures.len()], (strength - foes + 1).max(1));
            short_fight(party.clone(), vec![foe; strength.min(foes) as usize], distance)
        };
        let chance_at = |strength: i32| {
            let mut bout = at_strength(strength);
            (0..FIGHTS_TO_FIT).filter(|&fight| bout.is_won(!seed, fight)).count() as f64 / FIGHTS_TO_FIT as f64
        };
        at_strength(evenest(level + foes, chance_at))
    }
}

/// The strength whose chance is nearest to even, in a search that starts from `first`.
fn evenest(first: i32, chance_at: impl Fn(i32) -> f64) -> i32 {
    let (mut too_weak, mut too_strong) = (0, None::<i32>);
    let mut strength = first.min(HIGHEST_LEVEL.into());
    let (mut best, mut least_miss) = (strength, f64::INFINITY);
    loop {
        let over_even = chance_at(strength) - 0.5;
        if over_even.abs() <= least_miss {
            (best, least_miss) = (strength, over_even.abs());
        }
        if over_even > 0.0 {
            too_weak = strength;
        } else {
            too_strong = Some(strength);
        }
        let bolder = (strength + strength / 2 + 1).min(HIGHEST_LEVEL.into());
        strength = too_strong.map_or(bolder, |too_strong| too_weak.midpoint(too_strong));
        if least_miss <= EVEN_ENOUGH || strength == too_weak {
            return best;
        }
    }
}

/// The nearest to a level come first. One whom only some weapons hurt would be a test of the weapon, so he comes last.
fn fitting_creatures(rules: &Rules, level: i32) -> Vec<&Creature> {
    let mut creatures: Vec<&Creature> = rules.book().creatures.iter().filter(|it| !it.attacks.is_empty()).collect();
    creatures.sort_by_key(|it| {
        let is_special = !it.resists.is_empty() || it.regenerates.is_some() || !it.powers.is_empty();
        (is_special, it.level.abs_diff(level))
    });
    creatures
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_ends_at_the_even_strength_or_at_a_bound() {
        assert_eq!(evenest(3, |strength| 0.5 + 0.2 * f64::from(11 - strength)), 11);
        assert_eq!(evenest(8, |_| 0.0), 1);
        assert_eq!(evenest(8, |_| 1.0), i32::from(HIGHEST_LEVEL));
    }
}
