//! One thread's fights.

use std::collections::BTreeSet;

use super::{
    Series, Simulation,
    counts::{Cast, Counts, Places},
    stand_ins::Used,
};
use crate::{
    dice::Streams,
    fight::{Encounter, Resolver, Roster, Scene, State, Status, StatusKind},
    rules::{Condition, Time},
    tactics::{Autopilot, Tactics},
};

/// One encounter, ready to be played again and again.
struct Stage {
    roster: Roster,
    start: State,
    state: State,
    dice: Streams,
    tactics: Tactics,
    used: Used,
    places: Places,
}

impl Stage {
    fn new(encounter: &Encounter, cast: &mut Cast) -> Self {
        let (roster, mut start) = encounter.muster();
        // One who is down as it starts must not be reported as never dropping.
        start.fighters.iter_mut().for_each(|fighter| fighter.record.dropped |= fighter.hits <= 0);
        Self {
            state: start.clone(),
            dice: roster.dice_streams(0),
            tactics: Tactics::new(&roster, &encounter.orders()),
            used: Used::new(&roster),
            places: cast.add(&roster),
            roster,
            start,
        }
    }

    fn scene(&self) -> Scene<'_> {
        Scene { roster: &self.roster, state: &self.state }
    }

    fn set_up(&mut self, seed: u64, last_joins_first: bool) {
        self.state.fighters.clone_from(&self.start.fighters);
        self.state.map.clone_from(&self.start.map);
        (self.state.clock, self.state.last_joins_first) = (0, last_joins_first);
        self.dice.reseed(seed);
        self.tactics.reset();
    }

    /// The party comes in as the last encounter and its rest have left it.
    fn take_party_from(&mut self, last: &Self) {
        let clock = last.state.clock;
        self.state.clock = clock;
        self.state.fighters.iter_mut().for_each(|fighter| fighter.put_forward(clock));
        let is_of_the_place = |status: &Status| status.condition().is_some_and(Condition::is_of_the_place);
        for (&who, &before) in self.places.party.iter().zip(&last.places.party) {
            let entering = std::mem::replace(&mut self.state[who], last.state[before].clone());
            let fighter = &mut self.state[who];
            (fighter.at, fighter.pressed) = (entering.at, None);
            fighter.statuses.retain(|status| !is_of_the_place(status));
            fighter.statuses.extend(entering.statuses.into_iter().filter(is_of_the_place));
            // Whoever caused a condition has been left behind.
            for status in &mut fighter.statuses {
                if let StatusKind::Condition { by, .. } = &mut status.kind {
                    *by = None;
                }
            }
            fighter.refresh(&self.roster, clock);
        }
    }

    /// Says whether the party won. If it did, it then has any rest that is given.
    fn fight(&mut self, rest: Option<Time>) -> bool {
        let Self { roster, state, dice, tactics, used, places, .. } = self;
        let mut resolver = Resolver { roster, state, decider: &mut Autopilot { dice, tactics, witness: used } };
        resolver.start();
        resolver.see_if_over();
        resolver.play_out(roster.combat.draw_after.into());
        let is_won = resolver.state.winner == Some(roster.party_side());
        if let Some(rest) = rest.filter(|_| is_won) {
            resolver.recover(&places.party, rest);
        }
        is_won
    }
}

/// Each thread has figures of its own, so that they share no cache line and no reference count.
pub(super) struct Arena {
    stages: Vec<Stage>,
    rest: Time,
    pub cast: Cast,
    pub counts: Counts,
}

impl Arena {
    pub fn new(series: &Series) -> Self {
        let mut cast = Cast::default();
        let stages: Vec<Stage> = series.encounters().iter().map(|encounter| Stage::new(encounter, &mut cast)).collect();
        let most_rounds = stages.iter().map(|stage| usize::from(stage.roster.combat.draw_after)).sum();
        Self { counts: Counts::new(&cast, stages.len(), most_rounds), stages, rest: series.rest, cast }
    }

    /// Plays one run, counted from 0, until the party fails to win a fight or has won them all.
    pub fn play(&mut self, seed: u64, run: u64) {
        let mut reached = 0;
        while let (earlier, [stage, later @ ..]) = self.stages.split_at_mut(reached) {
            stage.set_up(Simulation::seed_of(seed.wrapping_add((reached as u64) << 40), run), run % 2 == 1);
            if let Some(last) = earlier.last() {
                stage.take_party_from(last);
            }
            let is_one_of_several = !earlier.is_empty() || !later.is_empty();
            if is_one_of_several {
                self.counts.scenes[reached].add_arrival(stage.scene(), &stage.places.party);
            }
            let is_won = stage.fight((!later.is_empty()).then_some(self.rest));
            self.counts.scenes[reached].add_result(stage.scene(), &stage.places.party);
            reached += 1;
            if !is_won {
                break;
            }
        }
        self.counts.add(self.stages[..reached].iter().map(|stage| (stage.scene(), &stage.places)));
    }

    /// Those that its fights have used.
    pub fn stand_ins(&self) -> BTreeSet<String> {
        let has_draws = self.counts.wins.iter().sum::<u64>() < self.counts.fights;
        let used =
            |stage: &Stage| stage.used.stand_ins(Scene { roster: &stage.roster, state: &stage.start }, has_draws);
        self.stages.iter().flat_map(used).collect()
    }
}
