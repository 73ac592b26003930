//! The circumstances that change which attack is best.

use crate::{
    fight::{Defence, Profile, Scene, Status, Who},
    rules::{Aspect, Condition, Limit, Purpose},
};

/// A foe's DEF is told apart in steps of so many points, from so many steps under his usual to so many over.
const DEF_STEP: i32 = 3;
const STEPS_UNDER: i32 = 5;
const STEPS_OVER: i32 = 6;

/// How many foes are on him in this round, in halves. One whose AB is much lowered counts as half, or as none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Pressure(u8);

impl Pressure {
    /// The danger of one foe. Each point of AB that he has lost takes 1 off it.
    pub const WHOLE_FOE: i32 = 16;
    const MOST_HALVES: u8 = 4;

    #[inline]
    pub fn of(danger: i32) -> Self {
        let half = Self::WHOLE_FOE / 2;
        Self(((danger + half / 2) / half).clamp(0, Self::MOST_HALVES.into()) as u8)
    }

    pub fn foes(self) -> f64 {
        f64::from(self.0) / 2.0
    }
}

/// How the foe stands, which says what an attack is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Prey {
    #[default]
    Whole,
    /// He has declared a Block, which may stop the first blow.
    Blocking,
    /// He is floored, or has lost his next turn already, so only damage counts.
    Hindered,
    /// Any fair hit will drop him.
    NearlyDone,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Mood {
    pub pressure: Pressure,
    pub prey: Prey,
    /// How much harder than usual the foe is to hit.
    steps: i32,
}

/// The hits at which a fighter is taken to be nearly done, so that damage beyond them is wasted.
#[inline]
pub(super) fn last_hits(profile: &Profile) -> i32 {
    (profile.hits / 8).max(4)
}

fn is_out_next_round(scene: Scene<'_>, who: Who) -> bool {
    let lasts = |status: &Status| status.until.is_none_or(|until| until > scene.state.clock);
    scene.statuses_taking(who, Limit::Action).any(lasts)
}

impl Mood {
    const PREYS: usize = Prey::NearlyDone as usize + 1;
    const PRESSURES: usize = Pressure::MOST_HALVES as usize + 1;
    pub const COUNT: usize = (STEPS_UNDER + 1 + STEPS_OVER) as usize * Self::PREYS * Self::PRESSURES;

    #[inline(always)]
    pub fn of(scene: Scene<'_>, who: Who, target: Who, pressure: Pressure) -> Self {
        let (own, foe, profile) = (&scene.state[who].totals, &scene.state[target], scene.roster.profile(target));
        let is_prone = foe.totals.has(Condition::Prone);
        let rises_first = is_prone && foe.can_act() && scene.is_quicker(target, who);
        let is_a_block = |defence: Defence| profile.technique(defence.technique).1.purpose == Purpose::Block;
        let prey = match () {
            () if foe.hits <= last_hits(profile) => Prey::NearlyDone,
            () if foe.totals.lacks(Limit::Defense) && !rises_first => Prey::Hindered,
            () if !foe.can_act() && is_out_next_round(scene, target) => Prey::Hindered,
            () if foe.turn.defence.is_some_and(is_a_block) => Prey::Blocking,
            () => Prey::Whole,
        };
        let more_def = if rises_first { 0 } else { scene.def::<i32>(target) - profile.protection.def.total() };
        let less_ab =
            -own.modifier(Aspect::Actions) - if own.has(Condition::Prone) { 0 } else { own.modifier(Aspect::Attack) };
        let steps = (more_def + less_ab + DEF_STEP / 2).div_euclid(DEF_STEP).clamp(-STEPS_UNDER, STEPS_OVER);
        Self { pressure, prey, steps }
    }

    /// What is added to the foe's DEF, to rate an attack for this mood.
    pub fn more_def(self) -> i32 {
        self.steps * DEF_STEP
    }

    #[inline]
    pub fn index(self) -> usize {
        let target = (self.steps + STEPS_UNDER) as usize * Self::PREYS + self.prey as usize;
        target * Self::PRESSURES + usize::from(self.pressure.0)
    }
}
