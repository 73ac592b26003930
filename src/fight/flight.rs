//! Getting out of a fight, by running or by giving up.

use super::{
    Action, Decider, Goal, Location, Pace, Plan, Presence, Resolver, Scene, Stride, Who,
    legal::{Body, Legal, require},
    log::Deed,
    resolver::Progress,
};
use crate::rules::{Condition, Purpose, Usage};

impl Scene<'_> {
    /// A plan with flight for all the AP that it leaves, once he is on his feet.
    pub fn with_flight(self, who: Who, mut plan: Plan) -> Plan {
        if self.state[who].totals.has(Condition::Prone) && !plan.actions.contains(&Action::Stand) {
            plan.actions.push(Action::Stand);
        }
        plan.actions.push(self.flight(who, &plan));
        plan
    }

    pub(super) fn flight(self, who: Who, plan: &Plan) -> Action {
        Action::Flee { ap: self.ap_left(who, plan).clamp(1, self.roster.combat.ap.per_round.clamp(1, 100)) as u8 }
    }

    /// What one who has lost heart declares: he runs if he can, and otherwise gives up.
    #[cold]
    pub(super) fn rout(self, who: Who) -> Plan {
        let ways_out = [self.with_flight(who, Plan::default()), Plan::of(Action::Surrender)];
        ways_out.into_iter().find(|plan| self.check(who, plan).is_ok()).unwrap_or_default()
    }

    pub(super) fn check_flight(self, who: Who, ap: u8, body: &Body) -> Legal {
        require(self.state.is_fighting, "there is no fight to flee from")?;
        require((1..=self.roster.combat.ap.per_round).contains(&ap.into()), "flight takes from 1 AP to a whole round")?;
        require(!self.is_maimed(who, Location::Leg), "there is no running on a useless leg")?;
        self.check_mobile(who, body)
    }

    /// The feet from which he can run up and still strike a blow in the same round.
    fn lunge(self, who: Who) -> i32 {
        let (profile, combat) = (self.roster.profile(who), &self.roster.combat);
        let techniques = profile.techniques().map(|technique| profile.technique(technique));
        let blows =
            techniques.filter(|(attack, with)| attack.usage != Usage::Ranged && with.purpose == Purpose::Attack);
        let quickest = blows.map(|(attack, with)| with.ap.given(attack.bma)).min().unwrap_or(combat.ap.per_round);
        self.speed(who, Pace::Run).saturating_mul((combat.ap.per_round - quickest).max(0)) + i32::from(combat.reach)
    }

    /// With no positions, everyone is as far off as he has just run.
    fn has_got_away(self, who: Who, foes: &[Who], feet_run: i32) -> bool {
        let mut foes = foes.iter().copied().filter(|&foe| self.state[foe].is_standing());
        let is_out_of_reach = |foe: Who| self.distance(foe, who).unwrap_or(feet_run) > self.lunge(foe);
        foes.clone().all(is_out_of_reach) || foes.all(|foe| !self.sees(foe, who))
    }
}

impl<T: Decider> Resolver<'_, T> {
    pub(super) fn flee(&mut self, who: Who, ap: u8) -> Progress<T> {
        let scene = self.scene();
        let (from, whole_run) = (scene.state[who].at, scene.speed(who, Pace::Run) * i32::from(ap));
        // Running from a hidden foe, or being caught by one, would give him away.
        let is_known_foe = |&other: &Who| scene.roster.are_foes(who, other) && !self.decider.is_unseen(other, who);
        let foes: Vec<Who> = scene.state.everyone().filter(is_known_foe).collect();
        if let Some(foe) = scene.nearest(who, |other| foes.contains(&other)) {
            self.stride(who, Stride { pace: Pace::Run, ap, goal: Goal::Away(foe) })?;
        }
        let feet_run = from.zip(self.state[who].at).map_or(whole_run, |(from, to)| from.feet_to(to));
        if self.scene().has_got_away(who, &foes, feet_run) {
            let bleeding = self.state[who].bleeding;
            self.tell(who, || Deed::GetsAway);
            self.remove(who, Presence::Fled);
            // He takes his wounds with him, and has them when he rejoins his side.
            self.state[who].bleeding = bleeding;
            return Ok(());
        }
        self.tell(who, || Deed::IsNotYetAway);
        let has_tried_his_best = i32::from(ap) >= self.roster.combat.ap.per_round || feet_run * 2 < whole_run;
        if has_tried_his_best && self.state[who].totals.has(Condition::Fleeing) {
            self.surrender(who);
        }
        Ok(())
    }

    pub(super) fn surrender(&mut self, who: Who) {
        self.state[who].statuses.retain(|status| status.condition() != Some(Condition::Fleeing));
        self.inflict(who, Condition::Surrendered, None, self.span(who, None));
    }

    /// As a fight ends, nobody runs any farther. The winners and the party have back whoever had left it.
    pub(super) fn regroup(&mut self, who: Who) {
        let side = Some(self.roster.side_of(who));
        let fighter = &mut self.state[who];
        let (has_fled, has_surrendered) =
            (fighter.presence == Presence::Fled, fighter.totals.has(Condition::Surrendered));
        fighter.record.fled |= has_fled;
        fighter.record.surrendered |= has_surrendered;
        fighter.record.gave_up_last_fight = has_fled || has_surrendered;
        if !fighter.record.gave_up_last_fight && !fighter.totals.has(Condition::Fleeing) {
            return;
        }
        fighter.statuses.retain(|status| status.condition() != Some(Condition::Fleeing));
        if side == self.state.winner || side == self.roster.party {
            let fighter = &mut self.state[who];
            fighter.statuses.retain(|status| status.condition() != Some(Condition::Surrendered));
            if has_fled {
                fighter.presence = Presence::Here;
            }
        }
        self.refresh(who);
    }
}
