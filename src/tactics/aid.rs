//! Looking after one's own side: healing, and First Aid.

use smallvec::SmallVec;

use super::{
    Tactics,
    approach::stride,
    declare::{Rated, settle},
    rating::SP_PRICE,
    repertoire::Way,
    worth::ROUNDS_OF_BLEEDING,
};
use crate::{
    fight::{Action, Care, Goal, Pace, Plan, Scene, Terms, Who},
    odds::TWO_D10,
    rules::{Condition, Temper},
};

/// Nobody is healed who lacks fewer hits than this.
const LEAST_HEALED: f64 = 10.0;
/// A remedy is kept for those under this share of their hits.
pub(super) const LOW: f64 = 0.5;
/// What keeping a friend from dying is worth, in rounds of one's own attacks.
const WORTH_OF_A_LIFE: f64 = 8.0;

/// What each side does to the other in a round.
#[derive(Debug, Clone, Copy)]
pub(super) struct Exchange {
    pub dealt: f64,
    pub taken: f64,
}

impl Exchange {
    /// The damage that is worth as much as one hit that his side is spared. Either brings the end as much nearer.
    pub fn rate(self) -> f64 {
        self.dealt / self.taken
    }
}

impl Tactics {
    /// With his side's attacks all on `target`, and the foes' all on `victim`.
    pub(super) fn exchange(&mut self, scene: Scene<'_>, victim: Who, target: Who) -> Exchange {
        // Neither is ever quite 0, so that they can divide.
        let mut exchange = Exchange { dealt: 0.5, taken: 0.5 };
        for other in scene.state.everyone().filter(|&it| scene.state[it].is_standing()) {
            if !scene.roster.are_foes(victim, other) {
                exchange.dealt += self.lore.matchup(scene.roster, other, target).worth;
            } else if self.sees(scene, victim, other) {
                exchange.taken += self.lore.matchup(scene.roster, victim, other).threat;
            }
        }
        exchange
    }

    /// Brings round an ally who is down, or heals one who is badly hurt if that does more than `attacking` would.
    pub(super) fn heal(
        &mut self,
        scene: Scene<'_>,
        who: Who,
        target: Who,
        attacking: f64,
        plan: &mut Plan,
    ) -> Option<Rated> {
        let most = self.heals_at_hand(scene, who).next()?.1;
        let missing = |ally: Who| f64::from(scene.roster.profile(ally).hits - scene.state[ally].hits);
        let can_be_helped = |&ally: &Who| {
            scene.state[ally].is_present()
                && missing(ally) >= most.min(LEAST_HEALED)
                && f64::from(scene.state[ally].hits) + most > 0.0
        };
        let patient = self
            .allies(scene.roster, who)
            .iter()
            .copied()
            .filter(can_be_helped)
            .min_by_key(|&it| scene.state[it].hits)?;
        let (left, full) = (f64::from(scene.state[patient].hits), f64::from(scene.roster.profile(patient).hits));
        let rate = self.exchange(scene, patient, target).rate();
        let worth = |way: &Way, hits: f64| match way {
            _ if left + hits <= 0.0 => 0.0,
            _ if left <= 0.0 => attacking + hits,
            Way::Spell { .. } => hits.min(full - left) * rate - SP_PRICE * f64::from(way.sp()),
            // A remedy is gone for good, so it is kept until it is needed. It is of no use to the dead, though.
            _ if left < LOW / 2.0 * full => 2.0 * hits * rate.max(1.0),
            _ if left < LOW * full => hits * rate,
            _ => 0.0,
        };
        let mut ways: SmallVec<[(&Way, f64); 8]> =
            self.heals_at_hand(scene, who).map(|(way, hits)| (way, worth(way, *hits))).collect();
        ways.retain(|(_, worth)| *worth > attacking);
        ways.sort_by(|one, other| other.1.total_cmp(&one.1));
        ways.into_iter().find_map(|(way, worth)| Some((plan_healing(scene, who, way, patient, plan)?, worth)))
    }

    /// With the hits that each gives on average, best first.
    pub(super) fn heals_at_hand<'a>(&'a self, scene: Scene<'a>, who: Who) -> impl Iterator<Item = &'a (Way, f64)> {
        let healer = &scene.state[who];
        self.lore.repertoire(scene.roster, who).heals.iter().filter(|(way, _)| match way {
            Way::Power(supply) => healer.stocks[usize::from(*supply)].left > 0,
            _ => way.sp() <= healer.mana.points,
        })
    }

    /// Stops an ally's bleeding, or his own, if that does more than `attacking` would.
    pub(super) fn give_first_aid(
        &mut self,
        scene: Scene<'_>,
        who: Who,
        target: Who,
        attacking: f64,
        plan: &mut Plan,
    ) -> Option<Rated> {
        let bleeds = |ally: &Who| scene.state[*ally].bleeding > 0 && scene.state[*ally].is_present();
        let patient =
            self.allies(scene.roster, who).iter().copied().filter(bleeds).min_by_key(|&it| scene.state[it].hits)?;
        self.weigh_first_aid(scene, who, patient, target)
            .filter(|&worth| worth > attacking)
            .and_then(|worth| Some((plan_first_aid(scene, who, patient, plan)?, worth)))
    }

    #[cold]
    fn weigh_first_aid(&mut self, scene: Scene<'_>, who: Who, patient: Who, target: Who) -> Option<f64> {
        let is_seen_to = |&ally: &Who| {
            let turn = &scene.state[ally].turn;
            turn.plan
                .actions
                .iter()
                .any(|it| matches!(it, Action::FirstAid { target, .. } if *target == patient && ally != patient))
        };
        if scene.roster.profile(who).temper != Temper::Cunning || self.allies(scene.roster, who).iter().any(is_seen_to)
        {
            return None;
        }
        let chance = TWO_D10.at_least(scene.first_aid_needs(who, patient, easiest_care(scene, who, patient))?);
        let (hits, to_lose) =
            (scene.state[patient].hits, f64::from(scene.state[patient].bleeding) * ROUNDS_OF_BLEEDING);
        let would_die = f64::from(hits) - to_lose < scene.roster.combat.death_below.into();
        Some(match (hits > 0, would_die) {
            (true, _) => chance * to_lose.min(hits.into()) * self.exchange(scene, patient, target).rate(),
            (false, true) => chance * WORTH_OF_A_LIFE * self.lore.matchup(scene.roster, who, target).worth,
            (false, false) => 0.0,
        })
    }
}

/// For the dying, stabilizing is easier than stopping a bad wound.
pub(super) fn easiest_care(scene: Scene<'_>, who: Who, patient: Who) -> Care {
    let needs = |care| scene.first_aid_needs(who, patient, care);
    let is_easier = scene.state[patient].hits <= 0 && needs(Care::Stabilize) < needs(Care::StopBleeding);
    if is_easier || !scene.state[who].can_act() { Care::Stabilize } else { Care::StopBleeding }
}

/// Fills in an empty plan with First Aid. That takes the whole round, so with the patient out of reach he goes to him.
pub(super) fn plan_first_aid(scene: Scene<'_>, who: Who, patient: Who, plan: &mut Plan) -> Option<Terms> {
    plan.actions.push(Action::FirstAid { target: patient, care: easiest_care(scene, who, patient) });
    // One who is on his feet will not wait for it.
    let is_sure = patient == who || scene.state[who].at.is_none() || !scene.state[patient].is_standing();
    let terms = settle(scene, who, plan).filter(|_| is_sure);
    if terms.is_some() {
        return terms;
    }
    plan.clear();
    scene.distance(who, patient).filter(|&feet| is_sure && feet > scene.roster.combat.reach.into())?;
    plan.actions.push(Action::Move(scene.closing_stride(who, plan, patient)));
    settle(scene, who, plan)
}

/// Fills in an empty plan with a healing, and whatever has to come before it.
pub(super) fn plan_healing(scene: Scene<'_>, who: Who, way: &Way, patient: Who, plan: &mut Plan) -> Option<Terms> {
    let (healer, profile) = (&scene.state[who], scene.roster.profile(who));
    // If there is no time to rise first, he does better to rise and do something else.
    if healer.totals.has(Condition::Prone) {
        plan.actions.push(Action::Stand);
    }
    let is_far = scene.distance(who, patient).is_some_and(|feet| feet > way.reach(scene, profile));
    // A friend who acts first may have moved on by then.
    let may_move = patient != who && scene.state[patient].can_act() && scene.state.to_declare.contains(&patient);
    if is_far || !scene.sees(who, patient) {
        let goal = Goal::Toward(patient);
        let round_a_corner = (!scene.sees(who, patient)).then(|| scene.ap_to_go(who, plan, Pace::Run, goal)).flatten();
        plan.actions.push(stride(Pace::Run, round_a_corner.unwrap_or(1), goal));
    } else if may_move && healer.at.is_some() && !healer.totals.has(Condition::Prone) {
        plan.actions.push(stride(Pace::Walk, 1, Goal::Toward(patient)));
    }
    way.add_to(plan, patient);
    settle(scene, who, plan)
}
