//! `novus balance`

use std::sync::atomic::Ordering::Relaxed;

use clap::Args;

use super::{
    Context,
    console::{self, say, table},
    simulate::{Effort, interruption},
};
use crate::{
    Encounter,
    app::{
        Error, Result,
        files::{self, MB},
        words::{self, percent, thousands},
    },
    fight::{Member, PARTY, Side},
    simulate::{Aim, Balance, Balanced, Difficulty, Vary},
    text::Node,
};

const USUAL_CHANCE: f64 = 0.7;

#[derive(Debug, Args)]
pub(super) struct Find {
    /// An encounter, or the party's characters and creatures
    #[arg(required = true)]
    party: Vec<String>,
    /// The kind of foe to change, which is added if need be. Default: every kind in the encounter
    #[arg(long, value_name = "ID")]
    creature: Option<String>,
    /// A chance and limits to start from: easy, hard or deadly
    #[arg(long)]
    difficulty: Option<Difficulty>,
    /// The party's chance of winning, as 0.7 or 70%. Beside a limit, it is the least that will do. Default: 70%
    #[arg(long, value_parser = chance)]
    chance: Option<f64>,
    /// The highest chance that one of the party dies, as 0.02 or 2%
    #[arg(long, value_parser = risk)]
    deaths: Option<f64>,
    /// The most rounds that the fight lasts on average
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    rounds: Option<u16>,
    /// What to change: `count`, `level` or `both`
    #[arg(long, default_value = "count")]
    vary: Vary,
    /// How many there are, when the level is varied. Default: one of the creature that is named
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=100))]
    count: Option<u16>,
    /// Their level, when the count is varied
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=100))]
    level: Option<u16>,
    #[command(flatten)]
    effort: Effort,
}

pub(super) fn share(typed: &str) -> Option<f64> {
    let number = typed.trim_end_matches('%').trim().parse::<f64>().ok()?;
    Some(if typed.ends_with('%') || number > 1.0 { number / 100.0 } else { number })
}

fn chance(typed: &str) -> std::result::Result<f64, &'static str> {
    share(typed).filter(|&chance| chance > 0.0 && chance < 1.0).ok_or("give a chance above 0 and below 100%")
}

fn risk(typed: &str) -> std::result::Result<f64, &'static str> {
    share(typed).filter(|risk| (0.0..1.0).contains(risk)).ok_or("give a chance from 0 to below 100%")
}

impl Find {
    fn encounter(&self, context: &Context) -> Result<Encounter> {
        if let [only] = &self.party[..]
            && Encounter::names_file(only)
            && let Ok(text) = files::read(only.as_ref(), MB)
            && Node::parse(&text, 0, usize::MAX)?.get("side").is_some()
        {
            return context.read_encounter(only.as_ref(), &text);
        }
        let members = self.party.iter().map(|who| context.combatant(who).map(Member::of)).collect::<Result<_>>()?;
        let party = Side { name: PARTY.into(), members, ..Side::default() };
        Ok(Encounter::of_sides(&context.rules, "", vec![party]))
    }

    fn aim(&self) -> Aim {
        let preset = self.difficulty.map(Difficulty::aim);
        Aim {
            chance: self.chance.or(preset.map(|it| it.chance)).unwrap_or(USUAL_CHANCE),
            deaths: self.deaths.or(preset.and_then(|it| it.deaths)),
            rounds: self.rounds.map(f64::from).or(preset.and_then(|it| it.rounds)),
        }
    }

    pub fn run(self, context: &Context) -> Result {
        let mut encounter = self.encounter(context)?;
        let (simulation, _) = self.effort.prepare(context, std::slice::from_mut(&mut encounter))?;
        let (creature, stopped) = (self.creature.as_deref(), interruption());
        if self.count.is_some() && self.vary != Vary::Level {
            console::warn("--count is left out, since the count is what is varied; it goes with --vary level");
        }
        if self.level.is_some() && self.vary == Vary::Level {
            console::warn("--level is left out, since the level is what is varied; it goes with --vary count");
        }
        let count = self.count.or(creature.map(|_| 1));
        let Self { vary, level, .. } = self;
        let balance = Balance { encounter: &encounter, creature, vary, count, level, aim: self.aim(), simulation };
        let balanced = balance.search(&|| !stopped.load(Relaxed)).map_err(Error::Unreadable)?;
        if stopped.load(Relaxed) {
            console::warn("stopped early; these are the trials so far");
        }
        context.show(&balanced, || say(self.describe(&balanced)))
    }

    fn describe(&self, balanced: &Balanced) -> String {
        let rows = balanced.trials.iter().map(|it| {
            let interval = format!("({:.1} to {:.1})", it.interval.0 * 100.0, it.interval.1 * 100.0);
            [
                it.words(),
                percent(it.chance),
                interval,
                percent(it.deaths),
                format!("{:.1}", it.mean_rounds),
                thousands(it.fights),
            ]
        });
        let trials = table(["Foes", ">The party wins", "", ">Someone dies", ">Rounds", ">Fights"], rows);
        let verdict = match &balanced.found {
            Some(found) if balanced.aim.has_limits() => {
                format!("The hardest that will do is {}{}", words::trial(found), words::held_back(balanced))
            }
            Some(found) => format!("Nearest to {} is {}", percent(balanced.aim.chance), words::trial(found)),
            None => format!("No {}.", words::nothing_fits(balanced, self.vary)),
        };
        let is_scaled = self.vary != Vary::Count || self.level.is_some();
        format!("{trials}\n{verdict}{}", if is_scaled { " Creatures scale by a stand-in rule." } else { "" })
    }
}
