//! One encounter, ready to be played again and again.

use crate::{
    dice::Streams,
    fight::{Encounter, Resolver, Roster, Scene, State},
    tactics::{Autopilot, Tactics, Witness},
};

pub(super) struct Stage {
    pub roster: Roster,
    pub start: State,
    pub state: State,
    dice: Streams,
    pub tactics: Tactics,
}

impl Stage {
    pub fn new(encounter: &Encounter) -> Self {
        let (roster, mut start) = encounter.muster();
        // One who is down as it starts must not be reported as never dropping.
        start.fighters.iter_mut().for_each(|fighter| fighter.record.dropped |= fighter.hits <= 0);
        let tactics = Tactics::new(&roster, &encounter.orders());
        Self { state: start.clone(), dice: roster.dice_streams(0), tactics, roster, start }
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene { roster: &self.roster, state: &self.state }
    }

    /// For one fight of a run, counted from 0. The sides take turns at winning ties.
    pub fn set_up(&mut self, seed: u64, run: u64) {
        self.state.fighters.clone_from(&self.start.fighters);
        self.state.map.clone_from(&self.start.map);
        (self.state.clock, self.state.last_joins_first) = (0, run % 2 == 1);
        self.dice.reseed(super::Simulation::seed_of(seed, run));
        self.tactics.reset();
    }

    /// Says whether the party won. If it did, `afterwards` is played too.
    pub fn fight<W: Witness>(
        &mut self,
        witness: &mut W,
        afterwards: impl FnOnce(&mut Resolver<'_, Autopilot<'_, W>>),
    ) -> bool {
        let Self { roster, state, dice, tactics, .. } = self;
        let mut resolver = Resolver { roster, state, decider: &mut Autopilot { dice, tactics, witness } };
        resolver.start();
        resolver.see_if_over();
        resolver.play_out(roster.combat.draw_after.into());
        let is_won = resolver.state.winner == Some(roster.party_side());
        if is_won {
            afterwards(&mut resolver);
        }
        is_won
    }
}
