//! What a party does between two fights: it stops the bleeding, heals what it can, and rests.

use super::{
    Autopilot, Witness,
    aid::{LOW, easiest_care},
    repertoire::Way,
};
use crate::{
    fight::{Action, Care, Plan, Presence, Resolver, Who},
    rules::{Activity, Temper, Time},
};

/// Bounds the tries at First Aid, and at healing, after one fight.
const MOST_TRIES: usize = 60;
/// Healing is not used on one who lacks less than this share of what it gives.
const LEAST_USED: f64 = 0.7;

impl<W: Witness> Resolver<'_, Autopilot<'_, W>> {
    pub fn recover(&mut self, party: &[Who], rest: Time) {
        // The beaten are left behind as they lie.
        for who in self.state.everyone().filter(|who| !party.contains(who)) {
            if self.state[who].is_present() {
                self.remove(who, Presence::Left);
            }
        }
        self.stop_the_bleeding(party);
        let points_to_come = rest.0 / self.roster.magic.recovery.resting.0.max(1);
        self.heal_up(party, Some(points_to_come));
        if rest >= self.roster.combat.rest {
            for &patient in party {
                self.best_first_aid(party, patient, |_, _| Care::Tend);
            }
        }
        self.pass_time(rest, |_| Activity::Resting);
        self.heal_up(party, None);
        party.iter().for_each(|&who| self.gather(who));
    }

    /// Says whether he could.
    fn try_to(&mut self, who: Who, plan: &Plan) -> bool {
        let Ok(done) = self.act(who, plan);
        done.is_ok()
    }

    fn best_first_aid(&mut self, party: &[Who], target: Who, care: impl Fn(&Self, Who) -> Care) {
        let can_help = |who: &Who| self.state[*who].can_act() && self.roster.profile(*who).temper == Temper::Cunning;
        let needs = |who: &Who| self.scene().first_aid_needs(*who, target, care(self, *who));
        if let Some(helper) = party.iter().copied().filter(can_help).min_by_key(needs) {
            self.try_to(helper, &Plan::of(Action::FirstAid { target, care: care(self, helper) }));
        }
    }

    /// Each who bleeds gets one try a round, and bleeds on meanwhile.
    fn stop_the_bleeding(&mut self, party: &[Who]) {
        let bleeds = |resolver: &Self, who: Who| resolver.state[who].is_present() && resolver.state[who].bleeding > 0;
        for _ in 0..MOST_TRIES {
            for &patient in party {
                if bleeds(self, patient) {
                    self.best_first_aid(party, patient, |it, helper| easiest_care(it.scene(), helper, patient));
                }
            }
            if !party.iter().any(|&who| bleeds(self, who)) {
                return;
            }
            self.pass_time(Time(1), |_| Activity::Active);
        }
    }

    /// Before the rest, which will bring each caster so many Spell Points, only spells are used.
    fn heal_up(&mut self, party: &[Who], points_to_come: Option<i32>) {
        for _ in 0..MOST_TRIES {
            let mut patients: Vec<Who> = party.iter().copied().filter(|&who| self.state[who].is_present()).collect();
            patients.sort_by_key(|&who| self.state[who].hits);
            let mut pairs = patients.iter().flat_map(|&patient| party.iter().map(move |&healer| (healer, patient)));
            let found =
                pairs.find_map(|(healer, patient)| Some((healer, self.healing(healer, patient, points_to_come)?)));
            if !found.is_some_and(|(healer, plan)| self.try_to(healer, &plan)) {
                return;
            }
        }
    }

    /// Remedies, and the second half of a caster's Spell Points, are only for those under half of their hits.
    fn healing(&self, healer: Who, patient: Who, points_to_come: Option<i32>) -> Option<Plan> {
        let scene = self.scene();
        let (left, full) = (scene.state[patient].hits, scene.full_hits(patient));
        let points = scene.state[healer].mana.points + points_to_come.unwrap_or(0);
        let is_low = f64::from(left) < LOW * f64::from(full);
        let can_spare = |way: &Way| match way {
            Way::Spell { fast, .. } => {
                !fast && (is_low || (points - way.sp()) * 2 >= scene.roster.profile(healer).spell_points)
            }
            _ => is_low && points_to_come.is_none(),
        };
        let fits = |(way, hits): &&(Way, f64)| can_spare(way) && f64::from(full - left) >= LEAST_USED * hits;
        let mut ways: Vec<_> = self.decider.tactics.heals_at_hand(scene, healer).filter(fits).collect();
        // The most hits for each Spell Point come first, and remedies last.
        let thrift = |(way, hits): &(Way, f64)| if way.sp() > 0 { hits / f64::from(way.sp()) } else { 0.0 };
        ways.sort_by(|one, other| thrift(other).total_cmp(&thrift(one)));
        ways.into_iter().find_map(|(way, _)| {
            let mut plan = Plan::default();
            way.add_to(&mut plan, patient);
            scene.check(healer, &plan).is_ok().then_some(plan)
        })
    }
}
