//! Whom a hero is judged against.

use std::sync::Arc;

use super::spread::{self, Shape};
use crate::{
    fight::{Combatant, Encounter, FOES, Member, Order, PARTY, Profile, Side, Who},
    rules::Rules,
    simulate::Rematch,
};

/// A fight that drags on for so long shows nothing more, and is not won.
const MOST_ROUNDS: u16 = 30;
/// So many threads can share the work.
pub(super) const BOUTS: usize = 4;

#[derive(Clone)]
pub(super) enum Opposition {
    Spread,
    Duel(Combatant),
    Encounter(Box<Encounter>),
}

impl Opposition {
    /// One of the bouts, by its place. Against one foe or encounter, they differ only in their dice.
    pub fn bout(&self, rules: &Rules, hero: &Profile, place: usize, seed: u64) -> Rematch {
        let hero = Combatant { rules: rules.clone(), profile: Arc::new(hero.clone()) };
        match self {
            Self::Spread => Shape::ALL[place % Shape::ALL.len()].fitted_to(&hero, seed),
            Self::Duel(foe) => Rematch::new(between(vec![hero], vec![foe.clone()], None), Who(0), u16::MAX),
            Self::Encounter(encounter) => {
                let (encounter, seat) = with_hero(encounter, hero);
                Rematch::new(encounter, seat, u16::MAX)
            }
        }
    }

    /// Whether its foes are chosen to suit the hero.
    pub fn is_fitted(&self) -> bool {
        matches!(self, Self::Spread)
    }

    /// As it follows "against".
    pub fn name(&self) -> String {
        match self {
            Self::Spread => spread::NAME.into(),
            Self::Duel(foe) => foe.name().into(),
            Self::Encounter(encounter) if encounter.name().is_empty() => "the encounter".into(),
            Self::Encounter(encounter) => encounter.name().into(),
        }
    }
}

/// The hero is the first of `party`. With no distance in feet, everyone is in reach of everyone.
pub(super) fn short_fight(party: Vec<Combatant>, foes: Vec<Combatant>, distance: Option<f64>) -> Rematch {
    Rematch::new(between(party, foes, distance), Who(0), MOST_ROUNDS)
}

fn between(party: Vec<Combatant>, foes: Vec<Combatant>, distance: Option<f64>) -> Encounter {
    let rules = party[0].rules.clone();
    let side = |name: &str, members: Vec<Combatant>, east: Option<f64>| {
        let mut side = Side { name: name.into(), at: east.map(|feet| [feet, 0.0].into()), ..Side::default() };
        members.into_iter().for_each(|combatant| side.add(&Member::of(combatant), 1, false));
        side
    };
    Encounter::of_sides(&rules, "", vec![side(PARTY, party, distance.and(Some(0.0))), side(FOES, foes, distance)])
}

fn with_hero(encounter: &Encounter, hero: Combatant) -> (Encounter, Who) {
    let mut encounter = encounter.clone();
    encounter.rest_party();
    // Looking ahead is too slow for so many fights.
    for side in encounter.sides.iter_mut().filter(|side| side.order == Order::Careful) {
        side.order = Order::Usual;
    }
    let has_room = encounter.sides.iter().map(|side| side.members.len()).sum::<usize>() < crate::fight::MOST_FIGHTERS;
    let (party, is_on_a_map) = (encounter.party_side(), encounter.ground.is_some());
    let seated_before: usize = encounter.sides[..party].iter().map(|side| side.members.len()).sum();
    let side = &mut encounter.sides[party];
    let namesake = side.members.iter().position(|member| member.combatant.name() == hero.name());
    let place = match namesake.or((!has_room).then_some(0)) {
        Some(place) => {
            side.members[place].combatant = hero;
            place
        }
        None => {
            let beside = side.members.last().and_then(|last| last.at);
            let spots = beside.map(|at| if is_on_a_map { at } else { at.in_line(1) }).into_iter().collect();
            side.add(&Member { spots, ..Member::of(hero) }, 1, is_on_a_map);
            side.members.len() - 1
        }
    };
    // Without this, a party of creatures that he has joined might pass the name to another side.
    side.is_party = true;
    (encounter, Who((seated_before + place) as u16))
}
