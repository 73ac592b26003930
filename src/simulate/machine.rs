//! One thread's fights.

use std::{collections::BTreeSet, convert::Infallible};

use rand::SeedableRng;

use super::{Simulation, report::Counts, stand_ins::Used};
use crate::{
    dice::{Die, Seeded, face_of},
    fight::{
        Aim, Assault, Decider, Defence, Encounter, LogEntry, Next, Offer, Picks, Resolver, Roster, Scene, State,
        Threat, Who, Why,
    },
    tactics::Tactics,
};

/// A simulation answers everything at once, and listens to nothing.
struct Machine {
    dice: Seeded,
    tactics: Tactics,
    used: Used,
}

impl Decider for Machine {
    type Wait = Infallible;
    type Tally = i32;

    #[inline]
    fn face(&mut self, _: Who, _: Why, die: Die) -> Result<u8, Infallible> {
        Ok(face_of(&mut self.dice, die.sides()))
    }

    #[inline]
    fn fate(&mut self, scene: Scene<'_>, _: Who, why: Why, total: i32, tn: i32) -> Result<bool, Infallible> {
        let spends = Tactics::fate(scene, why, total, tn);
        self.used.fate |= spends;
        Ok(spends)
    }

    #[inline]
    fn react(
        &mut self,
        scene: Scene<'_>,
        threat: &Threat,
        _: impl FnOnce() -> Assault,
    ) -> Result<Option<Defence>, Infallible> {
        Ok(self
            .tactics
            .react(scene, threat)
            .inspect(|it| self.used.technique(scene.roster, threat.target, it.technique)))
    }

    fn counter(&mut self, scene: Scene<'_>, who: Who, caster: Who) -> Result<bool, Infallible> {
        Ok(self.tactics.counter(scene, who, caster))
    }

    #[inline]
    fn spend(&mut self, scene: Scene<'_>, offer: &Offer) -> Result<Picks, Infallible> {
        let picks = self.tactics.spend(scene, offer);
        self.used.picks(offer, &picks);
        Ok(picks)
    }

    #[inline]
    fn aim(&mut self, scene: Scene<'_>, aim: &Aim) -> Result<Option<Who>, Infallible> {
        Ok(self.tactics.aim(scene, aim))
    }

    fn record(&mut self, _: LogEntry) {}
}

/// Each thread has figures of its own, so that they share no cache line and no reference count.
pub(super) struct Arena {
    roster: Roster,
    start: State,
    state: State,
    machine: Machine,
    counts: Counts,
}

impl Arena {
    pub fn new(encounter: &Encounter) -> Self {
        let (roster, start) = encounter.muster();
        let (tactics, used) = (Tactics::new(&roster, &encounter.orders()), Used::new(&roster));
        let machine = Machine { dice: Seeded::seed_from_u64(0), tactics, used };
        Self { counts: Counts::new(&roster), state: start.clone(), roster, start, machine }
    }

    /// Plays one fight of a run, counted from 0.
    pub fn play(&mut self, seed: u64, fight: u64) {
        let Self { roster, start, state, machine, counts } = self;
        state.fighters.clone_from(&start.fighters);
        state.map.clone_from(&start.map);
        (state.clock, state.last_joins_first) = (0, fight % 2 == 1);
        machine.dice = Seeded::seed_from_u64(Simulation::seed_of(seed, fight));
        machine.tactics.reset();
        let mut resolver = Resolver { roster, state, decider: machine };
        resolver.start();
        resolver.see_if_over();
        loop {
            let scene = Scene { roster, state: resolver.state };
            match scene.next() {
                Next::Start => break,
                Next::Close if scene.is_stalemate() => resolver.end(None),
                Next::Declare(who) => {
                    let (plan, terms) = resolver.decider.tactics.declare(scene, who);
                    resolver.decider.used.plan(roster, who, &plan, terms.sharing != 0);
                    resolver.commit(who, plan, terms);
                }
                _ => {
                    let Ok(()) = resolver.advance();
                }
            }
        }
        counts.add(roster, state);
    }

    /// What the fights came to, and the stand-ins that they used.
    pub fn finish(self) -> (Counts, BTreeSet<String>) {
        let has_positions = self.start.fighters.iter().any(|fighter| fighter.at.is_some());
        let has_draws = self.counts.wins.iter().sum::<u64>() < self.counts.fights;
        (self.counts, self.machine.used.stand_ins(&self.roster, has_positions, has_draws))
    }
}
