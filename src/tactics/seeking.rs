//! Looking for foes who are out of sight.

use super::{Tactics, approach::stride, closing::Closing};
use crate::{
    field::Swung,
    fight::{Action, Goal, Pace, Plan, Point, Scene, Terms, Who},
    rules::Condition,
};

impl Tactics {
    /// Where a side last saw a foe, or else where he started.
    pub(super) fn lead(&mut self, side: usize, foe: Who) -> &mut Option<Point> {
        self.leads.resize(self.sides.len() * self.minds.len(), None);
        &mut self.leads[side * self.minds.len() + foe.index()]
    }

    pub(super) fn note_sightings(&mut self, scene: Scene<'_>, who: Who) {
        let side = scene.roster.side_of(who);
        self.sight.catch_up(scene);
        for foe in scene.state.everyone().filter(|&foe| scene.roster.are_foes(who, foe)) {
            let (lead, at) = (*self.lead(side, foe), scene.state[foe].at);
            if lead.is_none() || (lead != at && self.sight.side_sees(scene, who, foe)) {
                *self.lead(side, foe) = at;
            }
        }
    }

    /// Fills in an empty plan with a move toward the nearest lead that there is a way to.
    #[cold]
    pub(super) fn seek(&mut self, scene: Scene<'_>, who: Who, plan: &mut Plan) -> Option<Terms> {
        let (terrain, here) = scene.terrain().zip(scene.state[who].at)?;
        let side = scene.roster.side_of(who);
        let mut leads: Vec<Point> = Vec::new();
        for foe in scene.state.everyone().filter(|&foe| scene.roster.are_foes(who, foe) && scene.is_in_the_fight(foe)) {
            if !self.knows_of(who, foe) {
                continue;
            }
            let lead = self.lead(side, foe);
            let is_here = |spot: Point| here.feet_to(spot) <= scene.roster.combat.reach.into();
            // He finds nobody there, and goes by the noise. Otherwise the two sides could wait for ever.
            if lead.is_some_and(is_here) {
                *lead = scene.state[foe].at;
            }
            leads.extend(*lead);
        }
        leads.sort_by_key(|&lead| here.feet_to(lead));

        let speed = scene.speed(who, Pace::Walk);
        leads.into_iter().find_map(|lead| {
            // He stops where he first sees the spot, and does not run on into whatever is there.
            let vantage = || terrain.vantage(here, lead, speed, |spot| scene.is_free(who, spot));
            let spot = if terrain.sees(here, lead) { lead } else { vantage().unwrap_or(lead) };
            go_to(scene, who, (here, spot), plan)
        })
    }
}

fn go_to(scene: Scene<'_>, who: Who, (here, spot): (Point, Point), plan: &mut Plan) -> Option<Terms> {
    let way = scene.whole_walk(who, (here, Swung::default()), Pace::Walk, Goal::To(spot))?;
    *plan = Plan::default();
    let mut spare = scene.state[who].turn.ap;
    if scene.state[who].totals.has(Condition::Prone) {
        plan.actions.push(Action::Stand);
        spare -= scene.roster.combat.ap.stand;
    }
    let (pace, ap) = Closing::along(&way, Goal::To(spot)).pace_for(scene, who, spare);
    plan.actions.push(stride(pace, ap, Goal::To(spot)));
    scene.check(who, plan).ok()
}
