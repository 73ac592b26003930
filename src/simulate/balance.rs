//! Finding the foes that make a fight as hard as a GM wants it.

use serde::Serialize;

use super::{
    Report, Simulation,
    ladder::{Foes, Ladder, Vary, highest_level},
};
use crate::{
    fight::{Encounter, Order},
    text::{keywords, list},
};

/// A result within this much of the chance asked for counts as giving it.
const TOLERANCE: f64 = 0.10;
/// So many fights are enough to tell which way to go. Only the line-ups that come nearest get them all.
const ROUGH_FIGHTS: u64 = 300;
/// When both count and level are varied, each level away from the foes' own counts as a miss of so much.
const COST_OF_A_LEVEL: f64 = 0.015;
/// With limits, that is for a fight that costs the party this share of its hits, and less for an easier one.
const USUAL_LOSS: f64 = 0.5;

keywords! {
    pub(crate) enum Difficulty {
        Easy = "easy",
        Hard = "hard",
        Deadly = "deadly",
    }
}

/// What a fight should be like.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Aim {
    /// That the party wins.
    pub chance: f64,
    /// The highest chance that one of it dies.
    pub deaths: Option<f64>,
    /// The most that a fight lasts on average.
    pub rounds: Option<f64>,
}

impl Difficulty {
    pub fn aim(self) -> Aim {
        let (chance, deaths, rounds) = match self {
            Self::Easy => (0.99, 0.05, 6.0),
            Self::Hard => (0.90, 0.20, 8.0),
            Self::Deadly => (0.65, 0.50, 10.0),
        };
        Aim { chance, deaths: Some(deaths), rounds: Some(rounds) }
    }
}

impl Aim {
    pub fn has_limits(self) -> bool {
        self.deaths.is_some() || self.rounds.is_some()
    }

    fn tolerance(self) -> f64 {
        if self.has_limits() { TOLERANCE.min((1.0 - self.chance) / 4.0) } else { TOLERANCE }
    }

    fn bound_broken_by(self, trial: &Trial) -> Option<Bound> {
        let deaths = self.deaths.filter(|&most| trial.deaths > most).map(Bound::Deaths);
        deaths.or(self.rounds.filter(|&most| trial.mean_rounds > most).map(Bound::Rounds))
    }

    fn is_likely_enough(self, trial: &Trial) -> bool {
        trial.chance >= self.chance - self.tolerance()
    }

    fn is_within_limits(self, trial: &Trial) -> bool {
        self.bound_broken_by(trial).is_none()
    }

    /// The place of the trial that is nearest the chance. With limits, it is that of the hardest which keeps to them.
    fn best(self, trials: &[Trial]) -> Option<usize> {
        let miss = |trial: &Trial| (trial.chance - self.chance).abs();
        let places = 0..trials.len();
        if !self.has_limits() {
            let cost = |trial: &Trial| miss(trial) + trial.cost_of_levels;
            return places
                .filter(|&place| miss(&trials[place]) <= TOLERANCE)
                .rev()
                .min_by(|&one, &other| cost(&trials[one]).total_cmp(&cost(&trials[other])));
        }
        let worth = |trial: &Trial| trial.hits_lost / (1.0 + trial.cost_of_levels / USUAL_LOSS);
        let fits = |trial: &Trial| self.is_within_limits(trial) && self.is_likely_enough(trial);
        places
            .filter(|&place| fits(&trials[place]))
            .max_by(|&one, &other| worth(&trials[one]).total_cmp(&worth(&trials[other])))
    }
}

/// The foes are the first side that is not the party. `creature` joins them if it is not among them.
#[derive(Debug, Clone)]
pub(crate) struct Balance<'a> {
    pub encounter: &'a Encounter,
    /// With none, every kind of creature among the foes is varied.
    pub creature: Option<&'a str>,
    pub vary: Vary,
    /// In place of the encounter's: the count when the level is varied, and the level when the count is.
    pub count: Option<u16>,
    pub level: Option<u16>,
    pub aim: Aim,
    pub simulation: Simulation,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Trial {
    /// Of those who are varied: how many there are, and the highest level.
    pub count: u16,
    pub level: i32,
    /// Each line of the foes' side.
    pub foes: Vec<Foes>,
    pub fights: u64,
    pub chance: f64,
    pub interval: (f64, f64),
    pub deaths: f64,
    pub mean_rounds: f64,
    /// The share of its hits that the party loses, on average.
    #[serde(skip)]
    hits_lost: f64,
    /// What its change of level counts against it.
    #[serde(skip)]
    cost_of_levels: f64,
    #[serde(skip)]
    is_rough: bool,
}

impl Trial {
    fn new(foes: Vec<Foes>, report: &Report, is_rough: bool) -> Self {
        let tenths = (0..).zip(report.counts.losses[report.cast.party]).map(|(tenths, fights)| tenths * fights);
        Self {
            count: foes.iter().filter(|it| it.is_varied).map(|it| it.count).sum(),
            level: highest_level(&foes),
            foes,
            fights: report.fights(),
            chance: report.mean(report.party_wins()),
            interval: report.interval(report.party_wins()),
            deaths: report.mean(report.counts.deaths),
            mean_rounds: report.mean_rounds(),
            hits_lost: report.mean(tenths.sum()) / 10.0,
            cost_of_levels: 0.0,
            is_rough,
        }
    }

    /// Those who are varied, as in "3 × Orc at level 5".
    pub fn words(&self) -> String {
        let mut varied: Vec<Foes> = Vec::new();
        for line in self.foes.iter().filter(|it| it.is_varied && it.count > 0) {
            match varied.iter_mut().find(|it| it.name == line.name && it.level == line.level) {
                Some(alike) => alike.count += line.count,
                None => varied.push(line.clone()),
            }
        }
        list(varied.iter().map(|it| format!("{} × {} at level {}", it.count, it.name, it.level)), "and")
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Balanced {
    /// The kinds that were varied.
    pub creature: String,
    pub aim: Aim,
    /// The best, if any will do.
    pub found: Option<Trial>,
    pub tolerance: f64,
    /// All that were tried, fewest first.
    pub trials: Vec<Trial>,
}

/// A limit of an aim.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Bound {
    Deaths(f64),
    Rounds(f64),
}

impl Balanced {
    /// The easiest trial that would have done but for a limit, with that limit. None if the one found is as hard as
    /// was asked.
    pub fn held_back_by(&self) -> Option<(&Trial, Bound)> {
        let found = self.found.as_ref().filter(|found| found.chance > self.aim.chance + self.tolerance)?;
        let is_better = |trial: &&Trial| trial.hits_lost > found.hits_lost && self.aim.is_likely_enough(trial);
        let barred = self.trials.iter().filter(is_better).filter_map(|it| Some((it, self.aim.bound_broken_by(it)?)));
        barred.min_by(|one, other| one.0.hits_lost.total_cmp(&other.0.hits_lost))
    }

    /// The trial that missed by least, for when none will do.
    pub fn nearest(&self) -> Option<&Trial> {
        let miss = |trial: &Trial| {
            let by_chance = if self.aim.has_limits() { 1.0 - trial.chance } else { trial.chance - self.aim.chance };
            by_chance.abs() + trial.cost_of_levels
        };
        self.trials.iter().min_by(|one, other| miss(one).total_cmp(&miss(other)))
    }
}

impl Balance<'_> {
    pub fn search(&self, go_on: &(impl Fn() -> bool + Sync)) -> Result<Balanced, String> {
        let ladder = Ladder::new(self.encounter, self.creature)?;
        let mut foes = ladder.foes();
        if let Some(level) = self.level.filter(|_| self.vary != Vary::Level) {
            foes = Ladder::step(&foes, Vary::Level, level);
        }
        if let Some(count) = self.count.filter(|_| self.vary == Vary::Level) {
            foes = Ladder::step(&foes, Vary::Count, count);
        }
        let creature = list(ladder.kinds(), "and");

        let (mut trials, own_level) = (Vec::<Trial>::new(), highest_level(&foes));
        for (start, vary) in Ladder::starts(foes, self.vary) {
            self.climb(&ladder, (&start, vary), &mut trials, go_on)?;
        }
        for trial in trials.iter_mut().filter(|_| self.vary == Vary::Both) {
            trial.cost_of_levels = COST_OF_A_LEVEL * f64::from((trial.level - own_level).abs());
        }
        trials.sort_by_key(|trial| (trial.count, trial.level));
        // The best of many rough figures is likely to be a lucky one, so it has to stand a full run.
        while let Some(best) = self.aim.best(&trials).filter(|&best| trials[best].is_rough && go_on()) {
            let report = self.simulation.run_while(&ladder.with(&trials[best].foes)?, |_| go_on());
            let Trial { foes, cost_of_levels, .. } = trials[best].clone();
            trials[best] = Trial { cost_of_levels, ..Trial::new(foes, &report, false) };
        }
        let found = self.aim.best(&trials).map(|best| trials[best].clone());
        Ok(Balanced { creature, aim: self.aim, found, tolerance: self.aim.tolerance(), trials })
    }

    /// Doubles the step until the fight is too hard, then halves the gap.
    fn climb(
        &self,
        ladder: &Ladder,
        (start, vary): (&[Foes], Vary),
        trials: &mut Vec<Trial>,
        go_on: &(impl Fn() -> bool + Sync),
    ) -> Result<(), String> {
        let rough = Simulation { fights: self.simulation.fights.min(ROUGH_FIGHTS), ..self.simulation };
        let (mut easy, mut hard, top) = (0, None::<u16>, Ladder::top(vary));
        while hard.map_or(easy < top, |hard| hard - easy > 1) && go_on() {
            let step = hard.map_or((easy * 2).clamp(1, top), |hard| easy.midpoint(hard));
            let foes = Ladder::step(start, vary, step);
            let mut encounter = ladder.with(&foes)?;
            // Looking ahead is too slow for a search.
            for side in encounter.sides.iter_mut().filter(|side| side.order == Order::Careful) {
                side.order = Order::Usual;
            }
            let trial = Trial::new(foes, &rough.run_while(&encounter, |_| go_on()), true);
            if trial.chance >= self.aim.chance && self.aim.is_within_limits(&trial) {
                easy = step;
            } else {
                hard = Some(step);
            }
            trials.push(trial);
        }
        Ok(())
    }
}
