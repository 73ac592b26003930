//! One attack or spell with all that has to come before it: rising, getting the weapon ready, and footwork.

use super::{closing::ap_to_cover, footwork::Footing, matchup::Choice, outlook::Outlook, repertoire::Way};
use crate::{
    fight::{Action, Goal, Pace, Plan, Point, Refusal, Scene, Stride, Terms, Who},
    rules::{Condition, Limit},
};

/// In feet. With a foe this near, one who has traded blows does not change to a bow.
const BRAWL: i32 = 30;

/// One fighter about to declare on one foe.
#[derive(Clone, Copy)]
pub(super) struct Approach<'a> {
    pub scene: Scene<'a>,
    pub who: Who,
    pub target: Who,
    pub distance: Option<i32>,
    pub outlook: &'a Outlook,
    /// He would rather be in melee, and never backs off.
    pub wades_in: bool,
    /// The Spell Points to keep back.
    pub reserve: i32,
}

pub(super) enum Attempt {
    Now(Terms),
    /// It lacks only AP or nearness. The plan holds the steps that get ready for it.
    Later,
    Never,
}

pub(super) fn stride(pace: Pace, ap: i32, goal: Goal) -> Action {
    Action::Move(Stride { pace, ap: ap.clamp(1, 100) as u8, goal })
}

#[inline]
pub(super) fn is_nearly_done(scene: Scene<'_>, who: Who) -> bool {
    scene.roster.profile(who).hits > 5 * scene.state[who].hits
}

impl Approach<'_> {
    /// Fills in an empty plan with the whole of a choice. Unless it `could_wait`, nothing comes out as for later.
    #[inline]
    pub fn attempt(self, choice: &Choice, could_wait: bool, plan: &mut Plan) -> Attempt {
        let Self { scene, who, target, .. } = self;
        let fighter = &scene.state[who];
        let spare = fighter.turn.ap - choice.ap - self.prepare(choice, plan);
        let steps = plan.actions.len();
        if steps > 0 && ((spare < 0 && !could_wait) || self.is_not_worth_readying(choice, plan)) {
            return Attempt::Never;
        }
        let Some(footing) = self.footwork(choice, spare, plan) else { return Attempt::Never };
        choice.way.add_to(plan, if choice.on_self { who } else { target });
        plan.defensive = choice.shift;
        if footing == Footing::Awaiting {
            for action in &mut plan.actions {
                if let Action::Strike(strike) = action {
                    strike.awaits = true;
                }
            }
        }
        match scene.check(who, plan) {
            Ok(_) if self.would_catch_himself(choice, plan) => return Attempt::Never,
            Ok(terms) if footing != Footing::TooFar => return Attempt::Now(self.follow_through(choice, terms, plan)),
            // A shot from afar, or a blow on a foe who is about to leave, is legal but not worth making.
            Ok(_) | Err(Refusal::Ap { .. } | Refusal::Reach { .. } | Refusal::NoLine) => {}
            Err(_) => return Attempt::Never,
        }
        plan.actions.truncate(steps);
        (plan.hold, plan.defensive, plan.guard) = (None, 0, false);
        // With no time both to rise and to strike a foe who is nearly done, it is as well to strike.
        if plan.actions[..] == [Action::Stand] && is_nearly_done(scene, target) && footing == Footing::Near {
            plan.clear();
            choice.way.add_to(plan, target);
            if let Some(terms) = scene.check(who, plan).ok().filter(|_| !choice.on_self) {
                return Attempt::Now(terms);
            }
            *plan = Plan::of(Action::Stand);
        }
        let can_close = footing != Footing::Near && !fighter.totals.lacks(Limit::Movement);
        if steps > 0 || can_close { Attempt::Later } else { Attempt::Never }
    }

    /// Whether he would be within a spell's radius, once he and its target have moved.
    #[inline]
    fn would_catch_himself(self, choice: &Choice, plan: &Plan) -> bool {
        let Way::Spell { casting, .. } = &choice.way else { return false };
        let centre = self
            .expected()
            .or(self.scene.state[self.target].at)
            .filter(|_| casting.shape.radius > 0 && !choice.on_self);
        centre.is_some_and(|centre| {
            self.scene.after(self.who, plan).at.is_some_and(|end| end.feet_to(centre) <= casting.shape.radius)
        })
    }

    /// Whether the steps that get ready for a shot take away the reason for it.
    fn is_not_worth_readying(self, choice: &Choice, steps: &Plan) -> bool {
        let arms = &self.scene.roster.profile(self.who).arsenal.arms;
        let is_in_a_brawl = self.distance.is_none_or(|feet| feet <= BRAWL && self.scene.state[self.who].engaged);
        steps.actions.iter().any(|step| match *step {
            Action::Load { .. } => choice.if_loaded,
            Action::Draw { arm, .. } | Action::PickUp { arm } => {
                arms[usize::from(arm)].launcher.is_some() && self.wades_in && is_in_a_brawl && !self.outlook.is_elusive
            }
            _ => false,
        })
    }

    /// Fills in an empty plan with as much of getting ready for a choice, and near enough, as the round allows.
    pub fn get_ready(self, choice: &Choice, plan: &mut Plan) -> Option<Terms> {
        let Self { scene, who, .. } = self;
        self.prepare(choice, plan);
        let terms = loop {
            match scene.check(who, plan) {
                Ok(terms) => break terms,
                Err(_) => plan.actions.pop()?,
            };
        };
        let spare = scene.state[who].turn.ap - terms.ap;
        let Some(closing) = self.farthest_closing(choice).filter(|closing| spare > 0 && closing.gap > 0) else {
            return Some(terms);
        };
        let (pace, ap) = closing.pace_for(scene, who, spare);
        Some(self.add_if_legal(stride(pace, ap, closing.goal), plan).unwrap_or(terms))
    }

    /// Gives the plan's new terms, or leaves it as it was.
    pub fn add_if_legal(self, action: Action, plan: &mut Plan) -> Option<Terms> {
        plan.actions.push(action);
        self.scene.check(self.who, plan).map_err(|_| plan.actions.pop()).ok()
    }

    /// Adds rising, drawing and loading, and gives their AP.
    #[inline]
    fn prepare(self, choice: &Choice, plan: &mut Plan) -> i32 {
        let Self { scene, who, .. } = self;
        let (fighter, profile) = (&scene.state[who], scene.roster.profile(who));
        if fighter.totals.has(Condition::Prone) {
            plan.actions.push(Action::Stand);
        }
        if let Some(technique) = choice.way.technique()
            && let (attack, it) = profile.technique(technique)
            && let Some((index, arm)) = attack.arm.zip(profile.arsenal.arm_of(attack))
        {
            for (hand, wanted) in profile.grip_for(attack).into_iter().enumerate() {
                if let Some(arm) = wanted.filter(|_| fighter.hands[hand] != wanted) {
                    self.fetch(arm, hand == 1, plan);
                }
            }
            let missiles = it.volley.map_or(1, |volley| volley.missiles);
            if arm.launcher.is_some() && !it.loads && fighter.stocks[arm.supply].loaded < missiles {
                plan.actions.push(Action::Load { arm: index, volley: it.volley.map(|_| technique.with) });
            }
        }
        let can_stoop = !fighter.totals.lacks(Limit::Arms) && !fighter.totals.is_rooted;
        if let (Way::Spell { .. }, Some(focus), true) = (&choice.way, fighter.dropped_focus, can_stoop) {
            self.walk_over(focus.at, plan);
            plan.actions.push(Action::PickUpFocus);
        }
        plan.actions.iter().map(|action| scene.price(who, action)).sum()
    }

    /// Adds what it takes to get a weapon into a hand.
    fn fetch(self, arm: u8, off_hand: bool, plan: &mut Plan) {
        let Self { scene, who, .. } = self;
        let (fighter, supply) = (&scene.state[who], scene.roster.profile(who).arsenal.arms[usize::from(arm)].supply);
        let spare = fighter.stocks[supply].left - i32::from(fighter.hands.contains(&Some(arm)) && off_hand);
        let Some(&(_, lies)) = fighter.dropped.iter().find(|(dropped, _)| *dropped == arm).filter(|_| spare <= 0)
        else {
            return plan.actions.push(Action::Draw { arm, off_hand });
        };
        self.walk_over(lies, plan);
        plan.actions.push(Action::PickUp { arm });
    }

    /// Adds the walk to something that lies out of reach.
    fn walk_over(self, lies: Option<Point>, plan: &mut Plan) {
        let Self { scene, who, .. } = self;
        if let Some((there, here)) = lies.zip(scene.state[who].at)
            && let feet @ 1.. = there.feet_to(here) - i32::from(scene.roster.combat.reach)
        {
            // One foot more, since distances are rounded.
            let straight = ap_to_cover(feet + 1, scene.speed(who, Pace::Walk));
            let is_round_a_corner = !scene.is_in_sight(Some(here), Some(there));
            let round = is_round_a_corner.then(|| scene.ap_to_go(who, plan, Pace::Walk, Goal::To(there))).flatten();
            plan.actions.push(stride(Pace::Walk, round.unwrap_or(straight), Goal::To(there)));
        }
    }
}
