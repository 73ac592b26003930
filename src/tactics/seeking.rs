//! Looking for foes who are out of sight.

use serde::{Deserialize, Serialize};

use super::{Tactics, approach::stride, closing::Closing};
use crate::{
    field::Swung,
    fight::{Action, Bodies, Goal, Pace, Plan, Point, Scene, Terms, Who},
    rules::Condition,
};

/// What a side has to go on, to find a foe.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Lead {
    /// Where he was last seen, or else where he started.
    At(Point),
    /// He was not there, so they go by ear. Otherwise two sides could wait, or change places, for ever.
    Noise,
}

impl Tactics {
    pub(super) fn lead(&mut self, side: usize, foe: Who) -> &mut Option<Lead> {
        self.leads.resize(self.sides.len() * self.minds.len(), None);
        &mut self.leads[side * self.minds.len() + foe.index()]
    }

    pub(super) fn note_sightings(&mut self, scene: Scene<'_>, who: Who) {
        let side = scene.roster.side_of(who);
        self.sight.catch_up(scene);
        for foe in scene.state.everyone().filter(|&foe| scene.roster.are_foes(who, foe)) {
            let (lead, truth) = (*self.lead(side, foe), scene.state[foe].at.map(Lead::At));
            if lead.is_none() || (lead != truth && self.sight.side_sees(scene, who, foe)) {
                *self.lead(side, foe) = truth;
            }
        }
    }

    /// Fills in a plan with a move toward the nearest lead that there is a way to.
    #[cold]
    pub(super) fn seek(&mut self, scene: Scene<'_>, who: Who, plan: &mut Plan) -> Option<Terms> {
        let (terrain, here) = scene.terrain().zip(scene.state[who].at)?;
        let side = scene.roster.side_of(who);
        let is_here = |spot: Point| here.feet_to(spot) <= scene.roster.combat.reach.into();
        let mut leads: Vec<(Who, Lead)> = Vec::new();
        for foe in scene.state.everyone().filter(|&foe| scene.roster.are_foes(who, foe) && scene.is_in_the_fight(foe)) {
            if !self.knows_of(who, foe) || self.sight.side_sees(scene, who, foe) {
                continue;
            }
            let lead = self.lead(side, foe);
            if matches!(*lead, Some(Lead::At(spot)) if is_here(spot)) {
                *lead = Some(Lead::Noise);
            }
            leads.extend(lead.map(|lead| (foe, lead)));
        }
        leads.sort_by_key(|&(foe, lead)| match lead {
            Lead::At(spot) => Some(here.feet_to(spot)),
            Lead::Noise => scene.distance(who, foe),
        });

        let speed = scene.speed(who, Pace::Walk);
        let vantage = |lead: Point| terrain.vantage(here, lead, speed, |spot| scene.is_free(who, spot, Bodies::All));
        leads.into_iter().find_map(|(foe, lead)| {
            let goal = match lead {
                Lead::Noise => Goal::Toward(foe),
                Lead::At(spot) if terrain.sees(here, spot) => Goal::To(spot),
                // He stops where he first sees the spot, and does not run on into whatever is there.
                Lead::At(spot) => Goal::To(vantage(spot).unwrap_or(spot)),
            };
            go_to(scene, who, (here, goal), plan)
        })
    }
}

fn go_to(scene: Scene<'_>, who: Who, (here, goal): (Point, Goal), plan: &mut Plan) -> Option<Terms> {
    let way = scene.whole_walk(who, (here, Swung::default()), Pace::Walk, goal)?;
    plan.clear();
    let mut spare = scene.state[who].turn.ap;
    if scene.state[who].totals.has(Condition::Prone) {
        plan.actions.push(Action::Stand);
        spare -= scene.roster.combat.ap.stand;
    }
    let (pace, ap) = Closing::along(&way, goal).pace_for(scene, who, spare);
    plan.actions.push(stride(pace, ap, goal));
    scene.check(who, plan).ok()
}
