//! Encounters in a row, with one party.

use crate::{
    fight::{Encounter, Member, Point, Side},
    rules::{Time, Unit},
};

pub(crate) const MOST_IN_A_ROW: usize = 20;
/// Long enough to bind wounds and pick up weapons.
pub(crate) const SHORTEST_REST: Time = Time(Unit::Minute.rounds());

/// The first encounter's party takes the place of the party in each of the others.
#[derive(Debug, Clone)]
pub(crate) struct Series {
    /// There is at least one.
    encounters: Vec<Encounter>,
    /// After each but the last.
    pub(super) rest: Time,
}

impl From<Encounter> for Series {
    fn from(encounter: Encounter) -> Self {
        Self { encounters: vec![encounter], rest: SHORTEST_REST }
    }
}

impl Series {
    /// All but the first may have nobody on the party's side.
    pub fn new(first: Encounter, later: Vec<Encounter>, rest: Time) -> Result<Self, String> {
        if later.len() >= MOST_IN_A_ROW {
            return Err(format!("at most {MOST_IN_A_ROW} encounters are played in a row"));
        }
        let party = first.sides[first.party_side()].clone();
        let mut encounters = vec![first];
        for (number, mut encounter) in (2..).zip(later) {
            let name = if encounter.name.is_empty() { format!("encounter {number}") } else { encounter.name.clone() };
            recast(&mut encounter, &party).map_err(|fault| format!("in {name}, {fault}"))?;
            encounters.push(encounter);
        }
        Ok(Self { encounters, rest: rest.max(SHORTEST_REST) })
    }

    pub fn encounters(&self) -> &[Encounter] {
        &self.encounters
    }
}

/// Puts a party where an encounter's own stands.
fn recast(encounter: &mut Encounter, party: &Side) -> Result<(), String> {
    let (place, is_on_a_map) = (encounter.party_side(), encounter.ground.is_some());
    let mut foes =
        encounter.sides.iter().enumerate().filter(|&(other, _)| other != place).flat_map(|(_, it)| &it.members);
    let has_positions = foes.next().ok_or("there is nobody for the party to fight")?.at.is_some();
    let side = &mut encounter.sides[place];
    let spots: Vec<Point> = std::mem::take(&mut side.members).iter().filter_map(|member| member.at).collect();
    if has_positions && spots.is_empty() && side.at.is_none() {
        return Err("the party's side needs an `at`".into());
    }
    side.at = side.at.filter(|_| has_positions);
    (side.is_party, side.order, side.morale) = (true, party.order, party.morale);
    for (nth, hero) in party.members.iter().enumerate() {
        let spot = Side::nth_spot(&spots, nth, is_on_a_map);
        let member =
            Member { name: hero.name.clone(), spots: spot.into_iter().collect(), ..Member::of(hero.combatant.clone()) };
        side.add(&member, 1, is_on_a_map);
    }
    encounter.check_size()
}
