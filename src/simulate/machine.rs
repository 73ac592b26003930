//! One thread's fights.

use std::collections::BTreeSet;

use super::{
    Series,
    counts::{Cast, Counts, Places},
    stage::Stage,
    stand_ins::Used,
};
use crate::{
    fight::{Encounter, Scene, Status, StatusKind},
    rules::{Condition, Time},
};

/// One encounter of a series, with what is counted of it.
struct Leg {
    stage: Stage,
    used: Used,
    places: Places,
}

impl Leg {
    fn new(encounter: &Encounter, cast: &mut Cast) -> Self {
        let stage = Stage::new(encounter);
        Self { used: Used::new(&stage.roster), places: cast.add(&stage.roster), stage }
    }

    /// The party comes in as the last encounter and its rest have left it.
    fn take_party_from(&mut self, last: &Self) {
        let Stage { roster, state, .. } = &mut self.stage;
        let clock = last.stage.state.clock;
        state.clock = clock;
        state.fighters.iter_mut().for_each(|fighter| fighter.put_forward(clock));
        let is_of_the_place = |status: &Status| status.condition().is_some_and(Condition::is_of_the_place);
        for (&who, &before) in self.places.party.iter().zip(&last.places.party) {
            let entering = std::mem::replace(&mut state[who], last.stage.state[before].clone());
            let fighter = &mut state[who];
            (fighter.at, fighter.pressed) = (entering.at, None);
            fighter.statuses.retain(|status| !is_of_the_place(status));
            fighter.statuses.extend(entering.statuses.into_iter().filter(is_of_the_place));
            // Whoever caused a condition has been left behind.
            for status in &mut fighter.statuses {
                if let StatusKind::Condition { by, .. } = &mut status.kind {
                    *by = None;
                }
            }
            fighter.refresh(roster, clock);
        }
    }

    /// Says whether the party won. If it did, it then has any rest that is given.
    fn fight(&mut self, rest: Option<Time>) -> bool {
        let party = &self.places.party;
        self.stage.fight(&mut self.used, |resolver| rest.into_iter().for_each(|rest| resolver.recover(party, rest)))
    }
}

/// Each thread has figures of its own, so that they share no cache line and no reference count.
pub(super) struct Arena {
    legs: Vec<Leg>,
    rest: Time,
    pub cast: Cast,
    pub counts: Counts,
}

impl Arena {
    pub fn new(series: &Series) -> Self {
        let mut cast = Cast::default();
        let legs: Vec<Leg> = series.encounters().iter().map(|encounter| Leg::new(encounter, &mut cast)).collect();
        let most_rounds = legs.iter().map(|leg| usize::from(leg.stage.roster.combat.draw_after)).sum();
        Self { counts: Counts::new(&cast, legs.len(), most_rounds), legs, rest: series.rest, cast }
    }

    /// Plays one run, counted from 0, until the party fails to win a fight or has won them all.
    pub fn play(&mut self, seed: u64, run: u64) {
        let mut reached = 0;
        while let (earlier, [leg, later @ ..]) = self.legs.split_at_mut(reached) {
            leg.stage.set_up(seed.wrapping_add((reached as u64) << 40), run);
            if let Some(last) = earlier.last() {
                leg.take_party_from(last);
            }
            let is_one_of_several = !earlier.is_empty() || !later.is_empty();
            if is_one_of_several {
                self.counts.scenes[reached].add_arrival(leg.stage.scene(), &leg.places.party);
            }
            let is_won = leg.fight((!later.is_empty()).then_some(self.rest));
            self.counts.scenes[reached].add_result(leg.stage.scene(), &leg.places.party);
            reached += 1;
            if !is_won {
                break;
            }
        }
        self.counts.add(self.legs[..reached].iter().map(|leg| (leg.stage.scene(), &leg.places)));
    }

    /// Those that its fights have used.
    pub fn stand_ins(&self) -> BTreeSet<String> {
        let has_draws = self.counts.wins.iter().sum::<u64>() < self.counts.fights;
        let used = |Leg { stage, used, .. }: &Leg| {
            used.stand_ins(Scene { roster: &stage.roster, state: &stage.start }, has_draws)
        };
        self.legs.iter().flat_map(used).collect()
    }
}
