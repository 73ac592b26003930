//! How far a fighter has to go before he can attack, on the open plane or round walls.

use super::matchup::Choice;
use crate::{
    field::{Swung, Walk},
    fight::{Goal, Pace, Scene, Who},
};

/// What lies between a fighter and the spot from which he could attack.
#[derive(Debug, Clone, Copy)]
pub(super) struct Closing {
    /// In feet of plain ground. It is 0 or less if he is there.
    pub gap: i32,
    /// The AP that doors and obstacles take besides.
    pub tolls: i32,
    pub goal: Goal,
}

/// The ways to a target on a map.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ways {
    has_line: bool,
    /// None if he is in reach already, or if there is no way.
    to_reach: Option<Closing>,
    /// None if he has a line of fire already.
    to_vantage: Option<Closing>,
}

pub(super) fn ap_to_cover(feet: i32, speed: i32) -> i32 {
    if speed <= 0 { 100 } else { (feet + speed - 1) / speed }
}

impl Closing {
    pub fn along(way: &Walk, goal: Goal) -> Self {
        Self { gap: way.effort().max(1), tolls: way.tolls, goal }
    }

    pub fn ap(self, speed: i32) -> i32 {
        ap_to_cover(self.gap, speed) + self.tolls
    }

    /// A walk if so many AP are enough for it, and otherwise a run.
    pub fn pace_for(self, scene: Scene<'_>, who: Who, spare: i32) -> (Pace, i32) {
        let [walk, run] = [Pace::Walk, Pace::Run].map(|pace| self.ap(scene.speed(who, pace)));
        // A whole round of running spoils the next, so one AP is kept back.
        let run = run.min(spare).min(scene.roster.combat.ap.per_round - 1);
        if walk <= spare { (Pace::Walk, walk) } else { (Pace::Run, run) }
    }
}

impl Ways {
    /// None unless the fight is on a map.
    #[inline]
    pub fn find(scene: Scene<'_>, who: Who, target: Who) -> Option<Self> {
        let terrain = scene.terrain()?;
        let (here, there) = scene.state[who].at.zip(scene.state[target].at)?;
        let has_line = terrain.sees(here, there);
        let closing = |goal: Goal| {
            scene.whole_walk(who, (here, Swung::default()), Pace::Walk, goal).map(|way| Closing::along(&way, goal))
        };
        let is_in_reach = has_line && here.feet_to(there) <= scene.roster.combat.reach.into();
        let vantage = || terrain.vantage(here, there, scene.speed(who, Pace::Walk), |spot| scene.is_free(who, spot));
        Some(Self {
            has_line,
            to_reach: if is_in_reach { None } else { closing(Goal::Toward(target)) },
            to_vantage: if has_line { None } else { vantage().map(Goal::To).and_then(closing) },
        })
    }

    /// What a choice needs, given what it would need with nothing in the way. None if he cannot get there.
    pub fn closing(self, scene: Scene<'_>, choice: &Choice, straight: Closing) -> Option<Closing> {
        if choice.on_self || (self.has_line && straight.gap <= 0) {
            return Some(straight);
        }
        if self.has_line {
            let beyond_melee = choice.reach - i32::from(scene.roster.combat.reach);
            return self
                .to_reach
                .map(|all_the_way| Closing { gap: (all_the_way.gap - beyond_melee).max(1), ..all_the_way });
        }
        self.to_vantage.filter(|_| !choice.is_melee).or(self.to_reach)
    }
}
