//! How far a fighter has to go before he can attack, on the open plane or round walls.

use std::cell::OnceCell;

use super::matchup::Choice;
use crate::{
    field::{Swung, Walk},
    fight::{Bodies, Goal, Pace, Scene, Who},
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

/// The ways to a target on a map. Each is found when it is first needed, and is none if there is no such way.
#[derive(Debug)]
pub(super) struct Ways {
    who: Who,
    target: Who,
    has_line: bool,
    to_reach: OnceCell<Option<Closing>>,
    to_vantage: OnceCell<Option<Closing>>,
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
    pub fn new(who: Who, target: Who, has_line: bool) -> Self {
        Self { who, target, has_line, to_reach: OnceCell::new(), to_vantage: OnceCell::new() }
    }

    /// What a choice needs, given what it would need with nothing in the way. None if he cannot get there.
    pub fn closing(&self, scene: Scene<'_>, choice: &Choice, straight: Closing) -> Option<Closing> {
        if choice.on_self || (self.has_line && straight.gap <= 0) {
            return Some(straight);
        }
        let to_reach = || *self.to_reach.get_or_init(|| self.way_to(scene, Goal::Toward(self.target)));
        if self.has_line {
            let beyond_melee = choice.reach - i32::from(scene.roster.combat.reach);
            let nearer = to_reach().map(|whole| Closing { gap: (whole.gap - beyond_melee).max(1), ..whole });
            // With no way to get nearer, a long shot is better than none.
            return nearer.or((!choice.is_melee).then_some(Closing { gap: 0, ..straight }));
        }
        if choice.is_melee {
            to_reach()
        } else {
            self.to_vantage.get_or_init(|| self.way_to_vantage(scene)).or_else(to_reach)
        }
    }

    fn way_to(&self, scene: Scene<'_>, goal: Goal) -> Option<Closing> {
        let start = (scene.state[self.who].at?, Swung::default());
        scene.whole_walk(self.who, start, Pace::Walk, goal).map(|way| Closing::along(&way, goal))
    }

    fn way_to_vantage(&self, scene: Scene<'_>) -> Option<Closing> {
        let Self { who, target, .. } = *self;
        let (here, there) = scene.state[who].at.zip(scene.state[target].at)?;
        let spot = scene
            .terrain()?
            .vantage(here, there, scene.speed(who, Pace::Walk), |it| scene.is_free(who, it, Bodies::All))?;
        self.way_to(scene, Goal::To(spot))
    }
}
