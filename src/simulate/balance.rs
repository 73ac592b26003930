//! Finding the foes that give a party a chosen chance of winning.

use serde::Serialize;

use super::Simulation;
use crate::{
    fight::{Combatant, Encounter, FOES, Member, Side},
    text::keywords,
};

const MOST_FOES: u16 = 100;
const HIGHEST_LEVEL: u16 = 100;
/// A result within this much of the chance asked for counts as giving it.
const TOLERANCE: f64 = 0.10;

keywords! {
    /// What is changed to reach the chance.
    pub(crate) enum Vary {
        Count = "count" | "number",
        Level = "level",
    }
}

/// The first side of `encounter` is the party. The creature joins its second side, or makes one.
#[derive(Debug, Clone)]
pub(crate) struct Balance<'a> {
    pub encounter: &'a Encounter,
    pub creature: &'a str,
    pub vary: Vary,
    /// The count when the level is varied, and the level when the count is.
    pub count: u16,
    pub level: Option<u16>,
    pub chance: f64,
    pub simulation: Simulation,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Trial {
    pub count: u16,
    pub level: i32,
    pub chance: f64,
    pub interval: (f64, f64),
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Balanced {
    pub creature: String,
    /// The nearest, if it is near enough.
    pub found: Option<Trial>,
    pub tolerance: f64,
    /// All that were tried, easiest first.
    pub trials: Vec<Trial>,
}

impl Balance<'_> {
    /// Doubles the foes until the party's chance falls below the one asked for, then halves the gap.
    pub fn search(&self, go_on: &(impl Fn() -> bool + Sync)) -> Result<Balanced, String> {
        let most = if self.vary == Vary::Count { MOST_FOES } else { HIGHEST_LEVEL };
        let (mut easy, mut hard, mut trials, mut creature) = (0, None::<u16>, Vec::new(), String::new());
        while hard.map_or(easy < most, |hard| hard - easy > 1) && go_on() {
            let step = hard.map_or((easy * 2).clamp(1, most), |hard| easy.midpoint(hard));
            let (count, level) = if self.vary == Vary::Count { (step, self.level) } else { (self.count, Some(step)) };
            let name = level.map_or(self.creature.to_owned(), |level| format!("{}@{level}", self.creature));
            let foe = Combatant::creature(&self.encounter.rules, &name).map_err(|error| error.to_string())?;
            let report = self.simulation.run_while(&self.against(&foe, count)?, |_| go_on());
            let wins = report.counts.wins[0];
            trials.push(Trial {
                count,
                level: foe.profile.level,
                chance: report.mean(wins),
                interval: report.interval(wins),
            });
            creature = foe.name().to_owned();
            if report.mean(wins) >= self.chance {
                easy = step;
            } else {
                hard = Some(step);
            }
        }
        trials.sort_by_key(|trial| (trial.count, trial.level));
        let miss = |trial: &Trial| (trial.chance - self.chance).abs();
        let found =
            trials.iter().rev().min_by(|a, b| miss(a).total_cmp(&miss(b))).filter(|it| miss(it) <= TOLERANCE).copied();
        Ok(Balanced { creature, found, tolerance: TOLERANCE, trials })
    }

    /// The encounter with `count` of the foe in place of any that it had.
    fn against(&self, foe: &Combatant, count: u16) -> Result<Encounter, String> {
        let mut encounter = self.encounter.clone();
        let behind = encounter.sides.first().and_then(|party| party.members.first()?.at).map(|at| at.east(30.0));
        if encounter.sides.len() < 2 {
            encounter.sides.push(Side { name: FOES.into(), ..Side::default() });
        }
        let members = &mut encounter.sides[1].members;
        let from = members.first().map_or(behind, |member| member.at);
        members.retain(|member| member.combatant.profile.creature != foe.profile.creature);
        // On a map they gather round one spot as they are seated.
        let place = |nth: u16| from.map(|at| if self.encounter.ground.is_some() { at } else { at.in_line(nth.into()) });
        members.extend((0..count).map(|nth| Member { at: place(nth), ..Member::of(foe.clone()) }));
        encounter.check_size()?;
        Ok(encounter)
    }
}
