//! A fight in which tactics answer every question, and nobody keeps a log.

use std::convert::Infallible;

use super::Tactics;
use crate::{
    dice::{Die, Streams},
    fight::{
        Aim, Assault, Decider, Defence, LogEntry, Next, Offer, Picks, Plan, Resolver, Roster, Scene, Technique, Terms,
        Threat, Who, Why,
    },
};

/// Is told what the fighters choose.
pub(crate) trait Witness {
    fn plan(&mut self, _: &Roster, _: Who, _: &Plan, _: Terms) {}

    fn defence(&mut self, _: &Roster, _: Who, _: Technique) {}

    fn picks(&mut self, _: &Offer, _: &Picks) {}

    fn fate(&mut self) {}
}

impl Witness for () {}

pub(crate) struct Autopilot<'a, W> {
    pub dice: &'a mut Streams,
    pub tactics: &'a mut Tactics,
    pub witness: &'a mut W,
}

impl<W: Witness> Decider for Autopilot<'_, W> {
    type Wait = Infallible;
    type Tally = i32;

    #[inline]
    fn face(&mut self, who: Who, why: Why, die: Die) -> Result<u8, Infallible> {
        Ok(self.dice.face(why.stream_of(who), die))
    }

    #[inline]
    fn fate(&mut self, scene: Scene<'_>, _: Who, why: Why, total: i32, tn: i32) -> Result<bool, Infallible> {
        let spends = Tactics::fate(scene, why, total, tn);
        if spends {
            self.witness.fate();
        }
        Ok(spends)
    }

    #[inline]
    fn react(
        &mut self,
        scene: Scene<'_>,
        threat: &Threat,
        _: impl FnOnce() -> Assault,
    ) -> Result<Option<Defence>, Infallible> {
        let defence = self.tactics.react(scene, threat);
        Ok(defence.inspect(|it| self.witness.defence(scene.roster, threat.target, it.technique)))
    }

    fn counter(&mut self, scene: Scene<'_>, who: Who, caster: Who) -> Result<bool, Infallible> {
        Ok(self.tactics.counter(scene, who, caster))
    }

    #[inline]
    fn spend(&mut self, scene: Scene<'_>, offer: &Offer) -> Result<Picks, Infallible> {
        let picks = self.tactics.spend(scene, offer);
        self.witness.picks(offer, &picks);
        Ok(picks)
    }

    #[inline]
    fn aim(&mut self, scene: Scene<'_>, aim: &Aim) -> Result<Option<Who>, Infallible> {
        Ok(self.tactics.aim(scene, aim))
    }

    fn record(&mut self, _: LogEntry) {}
}

impl<W: Witness> Resolver<'_, Autopilot<'_, W>> {
    /// Plays on until the fight is over. If it is not by the end of `last_round`, nobody wins it.
    pub fn play_out(&mut self, last_round: i32) {
        let mut plan = Box::<Plan>::default();
        loop {
            let scene = Scene { roster: self.roster, state: self.state };
            match scene.next() {
                Next::Start => break,
                Next::Close if scene.state.round >= last_round => self.end(None),
                Next::Declare(who) => {
                    let terms = self.decider.tactics.declare(scene, who, &mut plan);
                    self.decider.witness.plan(self.roster, who, &plan, terms);
                    self.commit_by_swap(who, &mut plan, terms);
                }
                _ => {
                    let Ok(()) = self.advance();
                }
            }
        }
    }
}
