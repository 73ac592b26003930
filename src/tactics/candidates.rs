//! The plans that are worth playing out: a few of each kind, since there is time for only so many.

use super::{
    Tactics,
    aid::{LOW, plan_first_aid, plan_healing},
    approach::{Approach, Attempt, stride},
    matchup::Choice,
    mood::Mood,
};
use crate::fight::{Action, Goal, Pace, Plan, Scene, Terms, Who};

const MOST_FOES: usize = 4;
/// For the foe whom the quick tactics like best. Each of the others gets their choice, and one hindrance.
const MOST_ATTACKS: usize = 4;
const MOST_SPELLS: usize = 3;
const MOST_PATIENTS: usize = 2;

/// A legal plan.
#[derive(Debug, Clone)]
pub(crate) struct Candidate {
    pub plan: Plan,
    pub terms: Terms,
    /// In hits of damage, to weigh against cancelling it.
    pub(super) worth: f64,
    /// The foe whom he has in mind afterwards.
    pub(super) target: Option<Who>,
}

struct Gathering<'a> {
    scene: Scene<'a>,
    who: Who,
    found: Vec<Candidate>,
}

impl Gathering<'_> {
    /// Says whether the plan was legal, and new.
    fn add(&mut self, plan: Plan, worth: f64, target: Who) -> bool {
        let is_new = self.found.iter().all(|it| it.plan != plan);
        let terms = self.scene.check(self.who, &plan).ok().filter(|_| is_new);
        self.found.extend(terms.map(|terms| Candidate { plan, terms, worth, target: Some(target) }));
        terms.is_some()
    }

    /// The first so many that can be done in this round, with no Move or spell twice.
    fn add_choices<'c>(&mut self, approach: Approach<'_>, choices: impl Iterator<Item = &'c Choice>, most: usize) {
        let mut taken: Vec<&Choice> = Vec::new();
        for choice in choices.filter(|choice| approach.is_sensible(choice)) {
            let mut plan = Plan::default();
            if taken.len() < most
                && !taken.iter().any(|it| it.way.is_like(&choice.way))
                && let Attempt::Now(_) = approach.attempt(choice, false, &mut plan)
            {
                self.add(plan, choice.worth, approach.target);
                taken.push(choice);
            }
        }
    }

    /// Running up to the foe, or away from him.
    fn add_moves(&mut self, target: Who) {
        let Self { scene, who, .. } = *self;
        if scene.state[who].at.is_some() {
            // A whole round of running spoils the next.
            let ap = scene.state[who].turn.ap - 1;
            let closing = Action::Move(scene.closing_stride(who, &Plan::default(), target));
            for action in [closing, stride(Pace::Run, ap, Goal::Away(target))] {
                self.add(Plan::of(action), 0.0, target);
            }
        }
    }

    /// An attack with as much AB shifted to DEF as his skill allows, with half as much, and with none.
    fn add_defensive(&mut self, attack: &Plan, worth: f64, target: Who) {
        let Some(strike) = attack.strikes().next() else { return };
        let ranks = self.scene.roster.profile(self.who).technique(strike.technique).0.ranks.clamp(0, 100) as u16;
        for defensive in [ranks, ranks / 2, 0] {
            self.add(Plan { defensive, ..attack.clone() }, worth, target);
        }
    }
}

impl Tactics {
    pub(super) fn candidates(&mut self, scene: Scene<'_>, who: Who) -> Vec<Candidate> {
        let mut gathering = Gathering { scene, who, found: Vec::new() };
        let mut foes = Vec::from_iter(self.minds[who.index()].target.filter(|&it| scene.is_in_the_fight(it)));
        while foes.len() < MOST_FOES
            && let Some(foe) = self.choose(scene, who, |foe| !foes.contains(&foe))
        {
            foes.push(foe);
        }
        for (place, &foe) in foes.iter().enumerate() {
            let mut usual = Plan::default();
            let worth = self.go_for(scene, who, foe, &mut usual).map_or(0.0, |(_, worth)| worth);
            gathering.add(usual.clone(), worth, foe);
            let outlook = self.outlook(scene, who, foe);
            let mood = Mood::of(scene, who, foe, outlook.pressure);
            let (matchup, repertoire, ranked) = self.lore.recall_for(scene.roster, who, foe, mood);
            let approach = outlook.approach(scene, matchup, repertoire);
            let hindrances = matchup.hindrances.iter().map(|it| &it.choice);
            gathering.add_choices(approach, hindrances, if place == 0 { MOST_SPELLS } else { 1 });
            if place == 0 {
                gathering.add_choices(approach, ranked.choices.iter(), MOST_ATTACKS);
                gathering.add_choices(approach, matchup.usual.iter(), 1);
                gathering.add_choices(approach, matchup.areas.iter(), 1);
                gathering.add_choices(approach, matchup.boosts.iter(), 1);
                gathering.add_defensive(&usual, worth, foe);
                gathering.add_moves(foe);
                matchup.parries.iter().any(|it| gathering.add(Plan::of(Action::Defend(it.defence)), 0.0, foe));
                gathering.add(Plan::of(Action::KeepHold), worth, foe);
                gathering.add(Plan::of(Action::BreakFree(None)), worth, foe);
                self.add_aid(&mut gathering, worth, foe);
            }
        }
        gathering.found
    }

    fn add_aid(&self, gathering: &mut Gathering<'_>, worth: f64, target: Who) {
        let Gathering { scene, who, .. } = *gathering;
        let is_hurt = |ally: &Who| scene.state[*ally].is_present() && scene.state[*ally].hits < scene.full_hits(*ally);
        let mut patients: Vec<Who> = self.allies(scene.roster, who).iter().copied().filter(is_hurt).collect();
        patients.sort_by_key(|&ally| scene.state[ally].hits);
        for patient in patients.into_iter().take(MOST_PATIENTS) {
            let mut healing = Plan::default();
            let is_low = f64::from(scene.state[patient].hits) < LOW * f64::from(scene.full_hits(patient));
            let mut ways = self.heals_at_hand(scene, who).filter(|(way, _)| is_low || way.sp() > 0);
            if ways.any(|(way, _)| plan_healing(scene, who, way, patient, &mut healing).is_some()) {
                gathering.add(healing, worth, target);
            }
            let mut first_aid = Plan::default();
            if scene.state[patient].bleeding > 0 && plan_first_aid(scene, who, patient, &mut first_aid).is_some() {
                gathering.add(first_aid, worth, target);
            }
        }
    }
}
