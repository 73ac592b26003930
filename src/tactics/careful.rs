//! Looking ahead: each plan is played out to the end of the fight many times, with quick tactics for everyone.

use std::hash::{BuildHasher, Hash};

use super::{Autopilot, Candidate, Mind, Tactics, seeking::Lead};
use crate::{
    dice::Streams,
    fight::{Presence, Resolver, Roster, Scene, State, Who},
};

/// For one declaration under the order `careful`, and for sifting the plans of a hint.
const PLAY_OUTS: usize = 800;
/// For each plan that a hint shows, on dice that had no part in choosing it.
const PLAY_OUTS_SHOWN: usize = 500;
const MOST_SHOWN: usize = 4;
/// Among more fighters than this a play-out takes longer, so fewer are made.
const SMALL_FIGHT: usize = 8;
/// Among more than this, one declaration changes too little for any number of play-outs to show.
pub(crate) const LARGEST_FIGHT_WEIGHED: usize = 32;
/// A play-out that is not settled within so many rounds is called a draw.
const LONGEST_PLAY_OUT: i32 = 30;
/// What being unhurt is worth beside winning. It tells plans apart in a fight that is as good as won or lost.
const WORTH_OF_HITS: f64 = 0.5;
/// Nobody at a table wants a fight dragged out for the sake of a slightly better chance.
pub(crate) const COST_OF_A_ROUND: f64 = 0.015;

/// A plan, with how each of its play-outs ended. Every plan's first play-out has the same dice, and so on.
#[derive(Debug, Clone)]
pub(crate) struct Weighed {
    pub candidate: Candidate,
    endings: Vec<Ending>,
}

#[derive(Debug, Clone, Copy)]
struct Ending {
    is_won: bool,
    /// By his side.
    hits_lost: i32,
    score: f64,
}

/// How much better one plan did than another on the same dice.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Gain {
    pub mean: f64,
    pub standard_error: f64,
}

impl Weighed {
    /// That his side wins.
    pub fn chance(&self) -> f64 {
        self.mean(|ending| ending.is_won.into())
    }

    pub fn hits_lost(&self) -> f64 {
        self.mean(|ending| ending.hits_lost.into())
    }

    pub fn play_outs(&self) -> usize {
        self.endings.len()
    }

    pub fn chance_over(&self, other: &Self) -> Gain {
        self.gain_over(other, |ending| ending.is_won.into())
    }

    /// In everything that counts: winning, hits and time.
    pub fn score_over(&self, other: &Self) -> Gain {
        self.gain_over(other, |ending| ending.score)
    }

    fn mean(&self, measure: impl Fn(&Ending) -> f64) -> f64 {
        self.endings.iter().map(measure).sum::<f64>() / self.endings.len().max(1) as f64
    }

    fn sort(plans: &mut [Self]) {
        plans.sort_by(|one, other| other.mean(|it| it.score).total_cmp(&one.mean(|it| it.score)));
    }

    fn gain_over(&self, other: &Self, measure: impl Fn(&Ending) -> f64) -> Gain {
        let gains = self.endings.iter().zip(&other.endings).map(|(own, other)| measure(own) - measure(other));
        let count = gains.len().max(1) as f64;
        let mean = gains.clone().sum::<f64>() / count;
        let variance = gains.map(|gain| (gain - mean).powi(2)).sum::<f64>() / count;
        Gain { mean, standard_error: (variance / count).sqrt() }
    }
}

/// The fight as one fighter's side knows it, to be played out again and again.
struct Rehearsal<'a> {
    roster: &'a Roster,
    who: Who,
    known: State,
    trial: State,
    dice: Streams,
    /// It comes from the state of the fight, so the real dice are neither seen nor used up.
    seed: u64,
    minds: Vec<Mind>,
    marks: Vec<Option<Who>>,
    leads: Vec<Option<Lead>>,
}

impl Rehearsal<'_> {
    fn put_back(&self, tactics: &mut Tactics) {
        tactics.minds.clone_from(&self.minds);
        tactics.marks.clone_from(&self.marks);
        tactics.leads.clone_from(&self.leads);
    }

    /// Plays a plan out until it has so many endings.
    fn play(&mut self, tactics: &mut Tactics, plan: &mut Weighed, play_outs: usize) {
        for nth in plan.endings.len()..play_outs {
            self.put_back(tactics);
            tactics.take_up(Scene { roster: self.roster, state: &self.known }, self.who, &plan.candidate);
            self.trial.clone_from(&self.known);
            self.dice.reseed(self.seed.wrapping_add(nth as u64));
            let decider = &mut Autopilot { dice: &mut self.dice, tactics, witness: &mut () };
            let mut resolver = Resolver { roster: self.roster, state: &mut self.trial, decider };
            resolver.commit(self.who, plan.candidate.plan.clone(), plan.candidate.terms);
            resolver.play_out(self.known.round + LONGEST_PLAY_OUT);
            plan.endings.push(self.ending());
        }
    }

    fn ending(&self) -> Ending {
        let Self { roster, who, trial, .. } = self;
        let share_of_hits = |is_foe: bool| {
            let fighters = self.known.present().filter(|&other| roster.are_foes(*who, other) == is_foe);
            let left: i32 = fighters.clone().map(|it| if trial[it].is_standing() { trial[it].hits } else { 0 }).sum();
            f64::from(left) / f64::from(fighters.map(|it| roster.profile(it).hits).sum::<i32>().max(1))
        };
        let is_won = trial.winner == Some(roster.side_of(*who));
        let (lead, rounds) = (share_of_hits(false) - share_of_hits(true), f64::from(trial.round - self.known.round));
        let allies = self.known.present().filter(|&other| !roster.are_foes(*who, other));
        let hits_lost = allies.map(|it| (self.known[it].hits.max(0) - trial[it].hits.max(0)).max(0)).sum();
        Ending { is_won, hits_lost, score: f64::from(is_won) + WORTH_OF_HITS * lead - COST_OF_A_ROUND * rounds }
    }

    /// Drops the worse half of the plans again and again, until so many are left beside the first. Gives those, best
    /// first after it.
    fn sift(&mut self, tactics: &mut Tactics, mut plans: Vec<Weighed>, kept: usize) -> Vec<Weighed> {
        let fighters = self.known.fighters.iter().filter(|it| it.is_standing()).count();
        let budget = PLAY_OUTS * SMALL_FIGHT / fighters.max(SMALL_FIGHT);
        let heats = (plans.len() - 1).div_ceil(kept).next_power_of_two().ilog2() as usize + 1;
        let mut play_outs = 0;
        for _ in 0..heats {
            play_outs += (budget / heats / plans.len()).max(1);
            plans.iter_mut().for_each(|plan| self.play(tactics, plan, play_outs));
            Weighed::sort(&mut plans[1..]);
            plans.truncate(1 + (plans.len() - 1).div_ceil(2).max(kept));
        }
        plans
    }
}

impl Tactics {
    /// The quick tactics' plan, unless another does clearly better.
    #[cold]
    pub(super) fn declare_carefully(&mut self, scene: Scene<'_>, who: Who) -> Candidate {
        let quick = self.declare_quickly(scene, who);
        let chosen = self.rehearse(scene, who, &quick, |tactics, rehearsal, plans| {
            let [quick, rival] = rehearsal.sift(tactics, plans, 1).try_into().ok()?;
            let gain = rival.score_over(&quick);
            (gain.mean > gain.standard_error).then_some(rival.candidate)
        });
        chosen.unwrap_or(quick)
    }

    /// The best few plans of the fighter who is to declare, best first. None in too large a fight,
    /// with no foe in sight, or if he has no choice.
    pub fn weigh(&mut self, scene: Scene<'_>, who: Who) -> Option<Vec<Weighed>> {
        let quick = self.declare_quickly(scene, who);
        self.rehearse(scene, who, &quick, |tactics, rehearsal, plans| {
            let mut plans = rehearsal.sift(tactics, plans, MOST_SHOWN - 1);
            rehearsal.seed = !rehearsal.seed;
            for plan in &mut plans {
                plan.endings.clear();
                rehearsal.play(tactics, plan, PLAY_OUTS_SHOWN);
            }
            Weighed::sort(&mut plans);
            Some(plans)
        })
    }

    /// Lets `judge` play out each plan that is worth a thought, and then forgets that it did.
    fn rehearse<T>(
        &mut self,
        scene: Scene<'_>,
        who: Who,
        quick: &Candidate,
        judge: impl FnOnce(&mut Self, &mut Rehearsal<'_>, Vec<Weighed>) -> Option<T>,
    ) -> Option<T> {
        let (roster, known) = (scene.roster, self.known_to(scene, who));
        let standing = || known.everyone().filter(|&it| known[it].is_standing());
        let has_a_foe = standing().any(|it| roster.are_foes(who, it));
        if !has_a_foe || standing().count() > LARGEST_FIGHT_WEIGHED || scene.forced_plan(who).is_some() {
            return None;
        }
        let hits: Vec<i32> = standing().map(|it| known[it].hits).collect();
        let mut rehearsal = Rehearsal {
            roster,
            who,
            seed: hash_of((who, known.round, hits)),
            trial: known.clone(),
            known,
            dice: roster.dice_streams(0),
            minds: self.minds.clone(),
            marks: self.marks.clone(),
            leads: self.leads.clone(),
        };
        let others = self.candidates(scene, who).into_iter().filter(|it| it.plan != quick.plan);
        let unplayed = |candidate| Weighed { candidate, endings: Vec::new() };
        let plans: Vec<Weighed> = [quick.clone()].into_iter().chain(others).map(unplayed).collect();
        self.is_rehearsing = true;
        let verdict = (plans.len() > 1).then(|| judge(self, &mut rehearsal, plans));
        self.is_rehearsing = false;
        rehearsal.put_back(self);
        verdict?
    }

    /// The state without the foes whom his side cannot see, and for the party, without what the GM has kept secret.
    fn known_to(&mut self, scene: Scene<'_>, who: Who) -> State {
        let mut known = scene.state.clone();
        if !scene.roster.opposes_party(who) {
            known.forget_secrets(scene.roster);
        }
        self.sight.catch_up(scene);
        for foe in scene.state.present().filter(|&it| scene.roster.are_foes(who, it)) {
            if !self.sees(scene, who, foe) {
                known[foe].presence = Presence::Left;
                known[foe].refresh(scene.roster, scene.state.clock);
                for queue in [&mut known.to_roll, &mut known.to_declare, &mut known.to_resolve] {
                    queue.retain(|&other| other != foe);
                }
            }
        }
        known
    }
}

fn hash_of(value: impl Hash) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(value)
}
