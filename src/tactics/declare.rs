//! Choosing a round's plan: getting free, helping a friend, hindering a foe, or the best attack that will come off.

use super::{
    Candidate, Tactics,
    lore::Ranked,
    mood::Mood,
    routine::{Routine, with_flags},
};
use crate::{
    fight::{Action, Care, Order, Plan, Scene, Terms, Who},
    rules::{Condition, Purpose, Temper},
};

/// What a legal plan costs, and what it is worth in hits of damage.
pub(super) type Rated = (Terms, f64);

/// With his own target out of reach, he looks at so many others, within so many feet.
const OTHERS_TRIED: usize = 2;
const WITHIN_A_LUNGE: i32 = 45;
/// An attack also brings the end nearer, so looking after a friend has to be worth this many times as much.
const WORTH_OF_PRESSING_ON: f64 = 1.3;

/// Whether a plan is legal; one that is not is emptied, ready for the next try.
#[inline]
pub(super) fn settle(scene: Scene<'_>, who: Who, plan: &mut Plan) -> Option<Terms> {
    scene.check(who, plan).map_err(|_| plan.clear()).ok()
}

impl Tactics {
    /// Fills in an empty plan for the fighter whose turn it is to declare. It is a legal one.
    #[inline]
    pub fn declare(&mut self, scene: Scene<'_>, who: Who, plan: &mut Plan) -> Terms {
        if self.orders[scene.roster.side_of(who)] == Order::Careful && !self.is_rehearsing {
            let chosen = self.declare_carefully(scene, who);
            self.take_up(scene, who, &chosen);
            *plan = chosen.plan;
            return chosen.terms;
        }
        let (terms, worth) = self.plan_round(scene, who, plan);
        self.bear_in_mind(scene, who, plan, worth);
        terms
    }

    /// His plan without looking ahead, whatever his side's order.
    pub fn declare_quickly(&mut self, scene: Scene<'_>, who: Who) -> Candidate {
        let mut plan = Plan::default();
        let (terms, worth) = self.plan_round(scene, who, &mut plan);
        self.minds[who.index()].worth = worth;
        Candidate { plan, terms, worth, target: self.minds[who.index()].target }
    }

    /// Has him mean to do what a candidate says.
    pub(super) fn take_up(&mut self, scene: Scene<'_>, who: Who, candidate: &Candidate) {
        self.lock_on(who, candidate.target);
        self.bear_in_mind(scene, who, &candidate.plan, candidate.worth);
    }

    #[inline]
    fn bear_in_mind(&mut self, scene: Scene<'_>, who: Who, plan: &Plan, worth: f64) {
        let (fighter, mind) = (&scene.state[who], &mut self.minds[who.index()]);
        mind.worth = worth;
        if fighter.at.is_some() {
            let blow = plan.strikes().next().filter(|strike| scene.reach(who, strike).is_some());
            let quicker_foe = blow.map(|it| it.target).filter(|&foe| scene.is_quicker(foe, who));
            mind.lunged_at = quicker_foe.map(|foe| (foe, fighter.record.attacks));
        }
    }

    /// Fills in an empty plan.
    #[inline]
    pub(super) fn plan_round(&mut self, scene: Scene<'_>, who: Who, plan: &mut Plan) -> Rated {
        let fighter = &scene.state[who];
        let is_plain =
            fighter.can_act() && fighter.carried.is_none() && fighter.grips.is_empty() && fighter.holds.is_none();
        if !is_plain && let Some(terms) = self.urgent(scene, who, plan) {
            return (terms, self.minds[who.index()].worth);
        }
        let fights_on = if fighter.can_act() { self.fight_on(scene, who, plan) } else { None };
        fights_on.unwrap_or_else(|| {
            plan.clear();
            (scene.check(who, plan).unwrap_or_default(), 0.0)
        })
    }

    #[cold]
    fn urgent(&self, scene: Scene<'_>, who: Who, plan: &mut Plan) -> Option<Terms> {
        let (fighter, profile) = (&scene.state[who], scene.roster.profile(who));
        let forced = scene.forced_plan(who).or_else(|| fighter.carried.is_some().then(|| scene.plan_so_far(who)));
        if let Some(forced) = forced {
            *plan = forced;
            return settle(scene, who, plan);
        }
        let mut alone = |action| {
            *plan = Plan::of(action);
            settle(scene, who, plan)
        };
        // A plain grapple only stops movement, so it is as well to fight on in it.
        if fighter.grips.iter().any(|grip| grip.condition != Condition::Grappled) {
            let escapes = profile
                .techniques()
                .filter(|&it| profile.technique(it).1.purpose == Purpose::Escape && !self.is_basic(scene.roster, who));
            let best = escapes.max_by_key(|&it| (profile.technique(it).1.save_bonus, profile.technique(it).1.counters));
            return alone(Action::BreakFree(best)).or_else(|| alone(Action::BreakFree(None)));
        }
        let has_friends =
            || self.allies(scene.roster, who).iter().any(|&it| it != who && scene.state[it].is_standing());
        let worth_keeping = |held: &Who| {
            let totals = &scene.state[*held].totals;
            scene.state[*held].is_standing()
                && (totals.has(Condition::Choked) || (totals.has(Condition::Held) && has_friends()))
        };
        let keeps = fighter.holds.filter(worth_keeping).and_then(|_| alone(Action::KeepHold));
        if keeps.is_some() || profile.temper != Temper::Cunning {
            return keeps;
        }
        alone(Action::FirstAid { target: who, care: Care::Stabilize })
    }

    #[inline]
    fn fight_on(&mut self, scene: Scene<'_>, who: Who, plan: &mut Plan) -> Option<Rated> {
        if scene.state.map.is_some() {
            self.note_sightings(scene, who);
        }
        let Some(target) = self.target(scene, who) else { return self.go_elsewhere(scene, who, None, plan) };
        let repertoire = self.lore.repertoire(scene.roster, who);
        let someone_bleeds = || self.allies(scene.roster, who).iter().any(|&ally| scene.state[ally].bleeding > 0);
        if (repertoire.has_magic || !repertoire.heals.is_empty() || someone_bleeds())
            && !self.is_basic(scene.roster, who)
            && let Some(rated) = self.do_better_than_attack(scene, who, target, plan)
        {
            return Some(rated);
        }
        match self.go_for(scene, who, target, plan) {
            None => self.go_elsewhere(scene, who, Some(target), plan),
            Some(rated) if scene.state[who].at.is_some() && !plan.actions.iter().any(Action::is_hostile) => {
                self.strike_another(scene, who, target, plan).or(Some(rated))
            }
            planned => planned,
        }
    }

    #[inline(never)]
    fn do_better_than_attack(&mut self, scene: Scene<'_>, who: Who, target: Who, plan: &mut Plan) -> Option<Rated> {
        let attacking = self.lore.matchup(scene.roster, who, target).worth_with(scene.state[who].mana.points);
        let pressing_on = attacking * WORTH_OF_PRESSING_ON;
        self.heal(scene, who, target, pressing_on, plan)
            .or_else(|| self.give_first_aid(scene, who, target, pressing_on, plan))
            .or_else(|| self.hinder(scene, who, target, attacking, plan))
    }

    /// He cannot attack his target in this round. If he can attack someone near, that takes the place of the plan.
    fn strike_another(&mut self, scene: Scene<'_>, who: Who, target: Who, plan: &mut Plan) -> Option<Rated> {
        let mut tried = [target; OTHERS_TRIED + 1];
        for place in 1..=OTHERS_TRIED {
            let is_near = |foe: Who| scene.distance(who, foe).is_some_and(|feet| feet <= WITHIN_A_LUNGE);
            let is_open = |foe: Who| !tried.contains(&foe) && scene.state[foe].is_standing() && is_near(foe);
            let other = self.choose(scene, who, is_open)?;
            let mut instead = Plan::default();
            let rated = self.go_for(scene, who, other, &mut instead);
            if rated.is_some() && instead.actions.iter().any(Action::is_hostile) {
                self.lock_on(who, Some(other));
                *plan = instead;
                return rated;
            }
            tried[place] = other;
        }
        None
    }

    /// On a map, with no foe in sight or no way to get at his own, he tries the others, and then looks for more.
    #[cold]
    fn go_elsewhere(&mut self, scene: Scene<'_>, who: Who, target: Option<Who>, plan: &mut Plan) -> Option<Rated> {
        scene.state.map.as_ref()?;
        let mut tried = Vec::from_iter(target);
        while let Some(other) = self.choose(scene, who, |foe| !tried.contains(&foe)) {
            plan.clear();
            if let Some(planned) = self.go_for(scene, who, other, plan) {
                self.lock_on(who, Some(other));
                return Some(planned);
            }
            tried.push(other);
        }
        Some((self.seek(scene, who, plan)?, 0.0))
    }

    /// Fills in an empty plan with his best attack on one foe, or with getting ready for it.
    #[inline(always)]
    pub(super) fn go_for(&mut self, scene: Scene<'_>, who: Who, target: Who, plan: &mut Plan) -> Option<Rated> {
        let (is_basic, outlook) = (self.is_basic(scene.roster, who), self.outlook(scene, who, target));
        let mood = Mood::of(scene, who, target, outlook.pressure);
        let (matchup, repertoire, Ranked { choices, routines }) = self.lore.recall_for(scene.roster, who, target, mood);
        let approach = outlook.approach(scene, matchup, repertoire);
        let (choices, boosts) =
            if is_basic { (&matchup.basics[..], &[][..]) } else { (&choices[..], &matchup.boosts[..]) };
        let parries = if is_basic { &[] } else { &matchup.parries[..] };
        if repertoire.is_routine
            && let Some(key) = Routine::key(scene, who, target)
        {
            let afresh = || approach.routine(choices);
            let routine = routines.entry(with_flags(key, [is_basic])).or_insert_with(afresh);
            let rated = routine.repeat(target, plan);
            debug_assert_eq!(Routine { plan: plan.clone(), rated }, afresh());
            return rated;
        }
        if !is_basic
            && approach.distance.is_some()
            && let Some(sweep) = approach.sweep(matchup, choices.first().map_or(0.0, |best| best.worth), plan)
        {
            return Some(sweep);
        }
        approach.shot_from_cover(choices, plan).or_else(|| approach.best_of(choices, boosts, parries, plan))
    }
}
