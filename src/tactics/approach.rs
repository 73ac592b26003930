//! What has to come before an attack: rising, getting the weapon ready, and footwork.

use super::{
    closing::{Closing, Ways, ap_to_cover},
    matchup::Choice,
};
use crate::{
    fight::{Action, Bodies, Goal, Pace, Plan, Refusal, Scene, Stage, Stride, Terms, Who},
    rules::{Condition, Limit, Need},
};

/// One fighter about to declare on one foe.
#[derive(Clone, Copy)]
pub(super) struct Approach<'a> {
    pub scene: Scene<'a>,
    pub who: Who,
    pub target: Who,
    pub distance: Option<i32>,
    /// None unless the fight is on a map.
    pub ways: Option<&'a Ways>,
    /// There are positions, and the foe is making for this fighter.
    pub foe_comes: bool,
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
        if steps > 0 && (choice.if_loaded || (spare < 0 && !could_wait)) {
            return Attempt::Never;
        }
        let closing = self.closing(choice);
        if closing.is_none() && self.ways.is_some() {
            return Attempt::Never;
        }
        let gap = closing.map(|closing| closing.gap);
        let awaits = closing.is_some_and(|closing| self.footwork(choice, closing, spare, plan));
        let has_moved = plan.actions.len() > steps;
        choice.way.add_to(plan, if choice.on_self { who } else { target });
        if awaits {
            for action in &mut plan.actions {
                if let Action::Strike(strike) = action {
                    strike.awaits = true;
                }
            }
        }
        match scene.check(who, plan) {
            // A shot is legal from any distance, but not worth making.
            Ok(terms) if gap.is_none_or(|gap| gap <= 0) || has_moved || awaits => return Attempt::Now(terms),
            Ok(_) | Err(Refusal::Ap { .. } | Refusal::Reach { .. } | Refusal::NoLine) => {}
            Err(_) => return Attempt::Never,
        }
        plan.actions.truncate(steps);
        // With no time both to rise and to strike a foe who is nearly done, it is as well to strike.
        if plan.actions[..] == [Action::Stand] && is_nearly_done(scene, target) {
            *plan = Plan::default();
            choice.way.add_to(plan, target);
            if let Some(terms) = scene.check(who, plan).ok().filter(|_| !choice.on_self) {
                return Attempt::Now(terms);
            }
            *plan = Plan::of(Action::Stand);
        }
        let can_close = gap.is_some_and(|gap| gap > 0) && !fighter.totals.lacks(Limit::Movement);
        if steps > 0 || can_close { Attempt::Later } else { Attempt::Never }
    }

    /// None with no positions, or if there is no way to a spot from which the choice could be made.
    #[inline]
    fn closing(self, choice: &Choice) -> Option<Closing> {
        let straight = Closing { gap: self.distance? - choice.reach, tolls: 0, goal: Goal::Toward(self.target) };
        self.ways.map_or(Some(straight), |ways| ways.closing(self.scene, choice, straight))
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
        let Some(closing) = self.closing(choice).filter(|closing| spare > 0 && closing.gap > 0) else {
            return Some(terms);
        };
        let (pace, ap) = closing.pace_for(scene, who, spare);
        plan.actions.push(stride(pace, ap, closing.goal));
        Some(scene.check(who, plan).unwrap_or_else(|_| {
            plan.actions.pop();
            terms
        }))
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
        plan.actions.iter().map(|action| scene.price(who, action)).sum()
    }

    /// Adds what it takes to get a weapon into a hand.
    fn fetch(self, arm: u8, off_hand: bool, plan: &mut Plan) {
        let Self { scene, who, .. } = self;
        let (fighter, supply) = (&scene.state[who], scene.roster.profile(who).arsenal.arms[usize::from(arm)].supply);
        let spare = fighter.stocks[supply].left - i32::from(fighter.hands.contains(&Some(arm)) && off_hand);
        let Some((_, lies)) = fighter.dropped.iter().find(|(dropped, _)| *dropped == arm).filter(|_| spare <= 0) else {
            return plan.actions.push(Action::Draw { arm, off_hand });
        };
        if let Some((there, here)) = lies.zip(fighter.at)
            && let feet @ 1.. = there.feet_to(here) - i32::from(scene.roster.combat.reach)
        {
            // One foot more, since distances are rounded.
            let straight = ap_to_cover(feet + 1, scene.speed(who, Pace::Walk));
            let is_round_a_corner = !scene.is_in_sight(Some(here), Some(there));
            let round = is_round_a_corner.then(|| scene.ap_to_go(who, plan, Pace::Walk, Goal::To(there))).flatten();
            plan.actions.push(stride(Pace::Walk, round.unwrap_or(straight), Goal::To(there)));
        }
        plan.actions.push(Action::PickUp { arm });
    }

    /// Closes in for a blow, or backs off for a shot, with the AP that the attack leaves. Gives whether the blow is
    /// to wait for the foe to come the rest of the way.
    fn footwork(self, choice: &Choice, closing: Closing, spare: i32, plan: &mut Plan) -> bool {
        let Self { scene, who, target, .. } = self;
        let (fighter, foe, walk) = (&scene.state[who], &scene.state[target], scene.speed(who, Pace::Walk));
        let with = choice.way.technique().map(|technique| scene.roster.profile(who).technique(technique).1);
        let is_rooted = fighter.totals.lacks(Limit::Movement) && !fighter.totals.has(Condition::Prone);
        let is_still = with.is_some_and(|it| it.charge.is_some() || it.needs.contains(&Need::Stillness));
        let free = with.and_then(|it| it.on_the_move).map_or(0, |it| i32::from(it.ap).min(2));
        let spare = if is_rooted || is_still { 0 } else { spare.max(0) + free };
        let run = scene.speed(who, Pace::Run);
        let mut go = |pace, ap: i32, goal| plan.actions.extend((ap > 0).then(|| stride(pace, ap, goal)));
        match closing.gap {
            ..=0 if !choice.is_melee => self.keep_safe(choice, -closing.gap, spare, plan),
            // A foe who acts first may step back before the blow falls.
            ..=0 if foe.turn.stage == Stage::Undeclared && !self.foe_comes => {
                go(Pace::Walk, spare, Goal::Toward(target))
            }
            ..=0 => {}
            _ if closing.ap(walk) <= spare => go(Pace::Walk, closing.ap(walk), closing.goal),
            _ if !choice.is_melee => {}
            _ if closing.ap(run) <= spare => go(Pace::Run, closing.ap(run), closing.goal),
            gap if self.foe_comes && gap <= walk * (spare - closing.tolls) + self.feet_foe_comes() => {
                go(Pace::Walk, spare, Goal::Toward(target));
                plan.hold = Some(foe.turn.ip - 1).filter(|_| foe.turn.stage != Stage::Undeclared);
                return true;
            }
            _ => {}
        }
        false
    }

    /// Before a shot, he backs off from whoever could lunge at him, or else takes cover. He has `slack` feet of range.
    fn keep_safe(self, choice: &Choice, slack: i32, spare: i32, plan: &mut Plan) {
        let Self { scene, who, target, .. } = self;
        if spare <= 0 {
            return;
        }
        let walk = scene.speed(who, Pace::Walk);
        let nearest = scene.nearest(who, |other| scene.roster.are_foes(who, other));
        let threat = nearest.filter(|&foe| foe == target || scene.side_sees(who, foe)).unwrap_or(target);
        let lunge = scene.speed(threat, Pace::Run) * 2 + i32::from(scene.roster.combat.reach);
        let needed = ap_to_cover(lunge + 1 - scene.distance(who, threat).unwrap_or(0), walk);
        let ap = needed.min(spare).min(slack / walk.max(1));
        let step = if ap > 0 { self.step_back(threat, ap) } else { self.step_into_cover(spare) };
        let Some(step) = step else { return };
        plan.actions.push(step);
        if !choice.on_self && !self.keeps_his_shot(choice, plan) {
            plan.actions.pop();
        }
    }

    /// On a map he goes straight back, since a way round a corner would lose him his shot.
    fn step_back(self, threat: Who, ap: i32) -> Option<Action> {
        let Self { scene, who, .. } = self;
        let Some(terrain) = scene.terrain() else { return Some(stride(Pace::Walk, ap, Goal::Away(threat))) };
        let (here, there) = scene.state[who].at.zip(scene.state[threat].at)?;
        let speed = scene.speed(who, Pace::Walk);
        let walk = terrain.back_off(here, there, (speed * ap).into(), &|spot| scene.is_free(who, spot, Bodies::All));
        (walk.feet() > 0).then(|| stride(Pace::Walk, walk.ap(speed).min(ap), Goal::To(walk.end())))
    }

    pub fn step_into_cover(self, spare: i32) -> Option<Action> {
        let Self { scene, who, target, .. } = self;
        let terrain = scene.terrain().filter(|_| spare > 0 && scene.cover(target, who).is_none())?;
        let (here, there) = scene.state[who].at.zip(scene.state[target].at)?;
        let spot = terrain.shelter(here, there, scene.speed(who, Pace::Walk) * spare)?;
        let goal = Some(Goal::To(spot)).filter(|_| scene.is_free(who, spot, Bodies::All))?;
        Some(stride(Pace::Walk, scene.ap_to_go(who, &Plan::default(), Pace::Walk, goal)?.min(spare), goal))
    }

    /// Whether the target is still in sight and in range after a plan's moves. On the open plane he always is.
    fn keeps_his_shot(self, choice: &Choice, plan: &Plan) -> bool {
        if self.ways.is_none() {
            return true;
        }
        let (here, there) = (self.scene.after(self.who, plan).at, self.scene.state[self.target].at);
        let is_in_range = here.zip(there).is_some_and(|(here, there)| here.feet_to(there) <= choice.reach);
        is_in_range && self.scene.is_in_sight(here, there)
    }

    /// As he has declared or, if he has yet to, a fair guess.
    fn feet_foe_comes(self) -> i32 {
        let Self { scene, who, target, .. } = self;
        let turn = &scene.state[target].turn;
        let feet = turn.plan.actions.iter().map(|action| match *action {
            Action::Move(Stride { pace, ap, goal }) if goal == Goal::Toward(who) => {
                scene.speed(target, pace) * i32::from(ap)
            }
            _ => 0,
        });
        if turn.stage == Stage::Undeclared { scene.speed(target, Pace::Run) * 2 } else { feet.sum() }
    }
}
