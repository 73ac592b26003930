//! The circumstances that change which attack is best.

use crate::{
    fight::{Profile, Scene, Who},
    rules::{Aspect, Condition, Limit},
};

/// A foe's DEF is told apart in steps of so many points, from so many steps under his usual to so many over.
const DEF_STEP: i32 = 3;
const STEPS_UNDER: i32 = 5;
const STEPS_OVER: i32 = 6;

/// How much his own DEF counts in this round.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Pressure {
    #[default]
    Free,
    Pressed,
    /// By several foes.
    Beset,
}

/// How the foe stands, which says what an attack is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Prey {
    #[default]
    Whole,
    /// He is floored or helpless already, so only damage counts.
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

impl Mood {
    pub const COUNT: usize = 9 * (STEPS_UNDER + 1 + STEPS_OVER) as usize;

    #[inline(always)]
    pub fn of(scene: Scene<'_>, who: Who, target: Who, pressure: Pressure) -> Self {
        let (own, foe, profile) = (&scene.state[who].totals, &scene.state[target], scene.roster.profile(target));
        let is_prone = foe.totals.has(Condition::Prone);
        let rises_first = is_prone && foe.can_act() && scene.is_quicker(target, who);
        let prey = match () {
            () if foe.hits <= last_hits(profile) => Prey::NearlyDone,
            () if foe.totals.lacks(Limit::Defense) && !rises_first => Prey::Hindered,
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
        (self.steps + STEPS_UNDER) as usize * 9 + self.prey as usize * 3 + self.pressure as usize
    }
}
