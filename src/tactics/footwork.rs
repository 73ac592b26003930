//! Moving with the AP that an attack leaves: closing in for a blow, or backing off for a shot.

use super::{
    approach::{Approach, stride},
    closing::{Closing, ap_to_cover},
    matchup::Choice,
    outlook::end_of,
};
use crate::{
    field::{Allowance, Swung},
    fight::{Action, Bodies, Goal, Pace, Plan, Point, Terms, Who},
    rules::{Condition, Limit, Need, Usage},
};

/// In feet. Anyone so near a foe may be in the way of a blow at him.
const CROWDING: i32 = 10;

/// How a fighter will stand to his target when he attacks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Footing {
    /// Near enough, with no need to move.
    Near,
    /// Near enough once he has moved.
    Closing,
    /// Near enough only once the foe has had his turn.
    Awaiting,
    TooFar,
}

impl Approach<'_> {
    /// Adds the moves that go before a choice. None if there is no way to a spot from which it could be made.
    #[inline]
    pub fn footwork(self, choice: &Choice, spare: i32, plan: &mut Plan) -> Option<Footing> {
        if self.distance.is_none() {
            return Some(Footing::Near);
        }
        let spare = self.ap_for_moving(choice, spare);
        if choice.is_melee {
            return self.close_for_a_blow(choice, spare, plan);
        }
        let closing = self.farthest_closing(choice)?;
        let ap = closing.ap(self.scene.speed(self.who, Pace::Walk));
        Some(if closing.gap <= 0 {
            self.keep_safe(choice, -closing.gap, spare, plan);
            Footing::Near
        } else if ap <= spare {
            plan.actions.push(stride(Pace::Walk, ap, closing.goal));
            let is_to_a_spot = matches!(closing.goal, Goal::To(_));
            if is_to_a_spot && self.expected().is_some() && !self.keeps_his_shot(choice, plan) {
                Footing::TooFar
            } else {
                Footing::Closing
            }
        } else {
            Footing::TooFar
        })
    }

    fn ap_for_moving(self, choice: &Choice, spare: i32) -> i32 {
        let totals = &self.scene.state[self.who].totals;
        let with = choice.way.technique().map(|technique| self.scene.roster.profile(self.who).technique(technique).1);
        let is_rooted = totals.lacks(Limit::Movement) && !totals.has(Condition::Prone);
        let is_still = with.is_some_and(|it| it.charge.is_some() || it.needs.contains(&Need::Stillness));
        let free = with.and_then(|it| it.on_the_move).map_or(0, |it| i32::from(it.ap).min(2));
        if is_rooted || is_still { 0 } else { spare.max(0) + free }
    }

    fn is_foe_quicker(self) -> bool {
        self.scene.is_quicker(self.target, self.who)
    }

    /// Whether the move that he has declared takes him farther off than a blow reaches.
    fn is_foe_leaving(self, choice: &Choice, plan: &Plan) -> bool {
        let Self { scene, who, target, .. } = self;
        let foes_plan = &scene.state[target].turn.plan;
        let follows_him = |action: &Action| matches!(action, Action::Move(it) if it.goal == Goal::Toward(who));
        if foes_plan.actions.iter().any(follows_him) {
            return false;
        }
        let Some(there) = end_of(scene, target, foes_plan) else { return false };
        scene.after(who, plan).at.is_some_and(|here| here.feet_to(there) > choice.reach)
    }

    /// To the target where he stands. None with no positions, or if there is no way.
    #[inline]
    fn closing(self, choice: &Choice) -> Option<Closing> {
        let straight = Closing { gap: self.distance? - choice.reach, tolls: 0, goal: Goal::Toward(self.target) };
        self.outlook.ways.as_ref().map_or(Some(straight), |ways| ways.closing(self.scene, choice, straight))
    }

    /// To the target where he is expected to be.
    fn closing_on(self, spot: Point, choice: &Choice) -> Option<Closing> {
        let Self { scene, who, target, .. } = self;
        let here = scene.state[who].at?;
        let straight = Closing { gap: here.feet_to(spot) - choice.reach, tolls: 0, goal: Goal::Toward(target) };
        let is_plain = scene.state.map.is_none() || (straight.gap <= 0 && scene.is_in_sight(Some(here), Some(spot)));
        if is_plain || choice.on_self {
            return Some(straight);
        }
        let way = scene.whole_walk(who, (here, Swung::default()), Pace::Walk, Goal::To(spot))?;
        // Round a corner, a shot may need him as near as a blow does.
        let reach =
            if scene.is_in_sight(Some(here), Some(spot)) { choice.reach } else { scene.roster.combat.reach.into() };
        Some(Closing { gap: (way.effort() - reach).max(1), tolls: way.tolls, ..straight })
    }

    /// Enough whether a quicker foe moves as expected or stays.
    pub fn farthest_closing(self, choice: &Choice) -> Option<Closing> {
        let now = self.closing(choice)?;
        let then = self.expected().and_then(|spot| self.closing_on(spot, choice));
        Some(then.filter(|then| then.gap > now.gap).unwrap_or(now))
    }

    fn close_for_a_blow(self, choice: &Choice, spare: i32, plan: &mut Plan) -> Option<Footing> {
        let now = self.closing(choice)?;
        let forecast = self.outlook.forecast;
        let is_a_charge = choice.is_a_charge();
        if self.outlook.is_elusive || (is_a_charge && self.is_foe_quicker() && forecast.is_some()) {
            return Some(Footing::TooFar);
        }
        if self.is_foe_quicker() {
            // Several blows would leave him no step with which to follow.
            if self.outlook.may_give_chase && spare == 0 && choice.way.blows() > 1 {
                return None;
            }
            let awaited = forecast.filter(|it| it.is_firm).and_then(|it| self.closing_on(it.at, choice));
            let closing = awaited.or_else(|| self.farthest_closing(choice))?;
            // He may do otherwise, and a walk stops as soon as it is within reach, so AP to spare are put to it.
            let is_sure = forecast.is_none() && self.outlook.foe_comes && now.gap <= 0;
            return Some(match self.go_in(closing, spare, !is_sure, plan) {
                Footing::TooFar => Footing::TooFar,
                _ if awaited.is_some() && now.gap > 0 => Footing::Awaiting,
                Footing::Closing if !self.has_room(choice, plan) => Footing::TooFar,
                footing => footing,
            });
        }
        let footing = self.go_in(now, spare, false, plan);
        // Any blow after the first comes only once everyone has had his turn.
        if footing != Footing::TooFar && choice.way.blows() > 1 && self.is_foe_leaving(choice, plan) {
            return None;
        }
        if footing == Footing::Closing && !self.has_room(choice, plan) {
            return Some(Footing::TooFar);
        }
        let Some(forecast) = forecast.filter(|_| footing == Footing::TooFar && !is_a_charge) else {
            return Some(footing);
        };
        if self
            .closing_on(forecast.at, choice)
            .is_none_or(|then| self.go_in(then, spare, true, plan) == Footing::TooFar)
        {
            return Some(Footing::TooFar);
        }
        plan.hold = Some(self.scene.state[self.target].turn.ip - 1);
        Some(Footing::Awaiting)
    }

    /// Adds a walk if that is enough, or else as short a run as will do.
    fn go_in(self, closing: Closing, spare: i32, walks_all_he_can: bool, plan: &mut Plan) -> Footing {
        let needed = |pace| if closing.gap > 0 { closing.ap(self.scene.speed(self.who, pace)) } else { 0 };
        let (pace, ap) = match (needed(Pace::Walk), needed(Pace::Run)) {
            (walk, _) if walk <= spare => (Pace::Walk, if walks_all_he_can { spare } else { walk }),
            (_, run) if run <= spare => (Pace::Run, run),
            _ => return Footing::TooFar,
        };
        plan.actions.extend((ap > 0).then(|| stride(pace, ap, closing.goal)));
        if closing.gap > 0 { Footing::Closing } else { Footing::Near }
    }

    /// On a map, others may be standing wherever he could strike from.
    fn has_room(self, choice: &Choice, plan: &Plan) -> bool {
        let Self { scene, who, target, .. } = self;
        let (Some(&Action::Move(stride)), Some(there)) = (plan.actions.last(), scene.state[target].at) else {
            return true;
        };
        let is_crowded = |other: Who| {
            other != who && other != target && scene.distance(other, target).is_some_and(|feet| feet <= CROWDING)
        };
        if scene.state.map.is_none() || !scene.state.everyone().any(is_crowded) {
            return true;
        }
        let allowance = Allowance { speed: scene.speed(who, stride.pace), ap: stride.ap.into() };
        scene.walk_now(who, stride.goal, allowance).is_some_and(|walk| walk.end().feet_to(there) <= choice.reach)
    }

    /// One who has loosed a shot on his way into melee takes his weapon up again, and goes on.
    pub fn follow_through(self, choice: &Choice, mut terms: Terms, plan: &mut Plan) -> Terms {
        let Self { scene, who, target, .. } = self;
        if !self.wades_in || !choice.is_missile || self.distance.is_none() {
            return terms;
        }
        let (fighter, arsenal) = (&scene.state[who], &scene.roster.profile(who).arsenal);
        let for_melee = arsenal.attacks.iter().filter(|it| it.usage == Usage::Melee).find_map(|it| it.arm);
        if let Some(arm) = for_melee.filter(|_| terms.ap < fighter.turn.ap) {
            terms = self.add_if_legal(Action::Draw { arm, off_hand: false }, plan).unwrap_or(terms);
        }
        if let spare @ 1.. = fighter.turn.ap - terms.ap
            && !self.outlook.foe_comes
        {
            terms = self.add_if_legal(stride(Pace::Walk, spare, Goal::Toward(target)), plan).unwrap_or(terms);
        }
        terms
    }

    /// Before a shot, he backs off from whoever could lunge at him, or else takes cover. He has `slack` feet of range.
    fn keep_safe(self, choice: &Choice, slack: i32, spare: i32, plan: &mut Plan) {
        let Self { scene, who, .. } = self;
        if spare <= 0 || self.wades_in {
            return;
        }
        let walk = scene.speed(who, Pace::Walk);
        let back_off = self.outlook.menace.and_then(|menace| {
            let lunge = scene.speed(menace, Pace::Run) * 2 + i32::from(scene.roster.combat.reach);
            let needed = ap_to_cover(lunge + 1 - scene.distance(who, menace)?, walk);
            Some((menace, needed.min(spare).min(slack / walk.max(1)))).filter(|&(_, ap)| ap > 0)
        });
        let step = match back_off {
            Some((menace, ap)) => self.step_back(menace, ap),
            None => self.step_into_cover(spare),
        };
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
        if self.outlook.ways.is_none() {
            return true;
        }
        let (here, there) = (self.scene.after(self.who, plan).at, self.scene.state[self.target].at);
        let has_shot = |there: Point| {
            here.is_some_and(|it| it.feet_to(there) <= choice.reach) && self.scene.is_in_sight(here, Some(there))
        };
        there.is_some_and(has_shot) && self.expected().is_none_or(has_shot)
    }

    /// Where a foe who acts first is expected to have moved to.
    pub fn expected(self) -> Option<Point> {
        self.outlook.forecast.filter(|_| self.is_foe_quicker()).map(|forecast| forecast.at)
    }
}
