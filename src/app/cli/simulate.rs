//! `novus simulate` and `novus balance`

use std::{
    num::NonZeroUsize,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::{
    Context,
    console::{self, bars, say, table},
};
use crate::{
    Dice, Encounter, Fight, Report, Simulation,
    app::{
        Error, Result,
        words::{bands, percent, seen, thousands},
    },
    fight::{Member, PARTY, Side},
    simulate::{Balance, Trial, Vary},
    text::{Id, did_you_mean},
};

#[derive(Debug, Args)]
struct Effort {
    /// How many fights to play
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    fights: u64,
    /// Default: one for each core
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How a side fights: usual, focus-fire, spread-out or basic-attacks-only; may be repeated
    #[arg(long, value_name = "SIDE=ORDER")]
    order: Vec<String>,
}

impl Effort {
    fn prepare(&self, context: &Context, encounter: &mut Encounter) -> Result<(Simulation, u64)> {
        for typed in &self.order {
            let (side, order) =
                typed.rsplit_once('=').ok_or_else(|| Error::Unreadable(format!("`{typed}` is not SIDE=ORDER")))?;
            let nearest = did_you_mean(side, encounter.sides.iter().map(|it| it.name.as_str()));
            let found = encounter.sides.iter_mut().find(|it| Id::new(&it.name) == Id::new(side));
            found.ok_or_else(|| Error::Unreadable(format!("there is no side `{side}`{nearest}")))?.order =
                order.parse().map_err(Error::Unreadable)?;
        }
        let threads =
            self.threads.and_then(|it| NonZeroUsize::new(it.into())).or(std::thread::available_parallelism().ok());
        // Short, since it is shown for typing in again.
        let seed = context.seed.unwrap_or_else(|| rand::random_range(0..1_000_000));
        Ok((Simulation::new(self.fights).seed(seed).threads(threads.unwrap_or(NonZeroUsize::MIN)), seed))
    }
}

/// A flag that Ctrl-C raises. If it cannot be caught, it ends the program as it always does.
fn interruption() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let raised = flag.clone();
    ctrlc::set_handler(move || raised.store(true, Relaxed)).unwrap_or_default();
    flag
}

#[derive(Debug, Args)]
pub(super) struct Simulate {
    encounter: PathBuf,
    #[command(flatten)]
    effort: Effort,
    /// Narrate this one fight of the run, counted from 1
    #[arg(long, value_name = "FIGHT", requires = "seed", value_parser = clap::value_parser!(u64).range(1..))]
    replay: Option<u64>,
}

impl Simulate {
    pub fn run(self, context: &Context) -> Result {
        let mut encounter = context.encounter(&self.encounter)?;
        let (simulation, seed) = self.effort.prepare(context, &mut encounter)?;
        if let Some(index) = self.replay.map(|fight| fight - 1) {
            let mut fight = Fight::new(&encounter, Dice::seeded(Simulation::seed_of(seed, index)));
            if index % 2 == 1 {
                fight.reverse_ties();
            }
            fight.finish()?;
            return context.show(&fight, || fight.events().try_for_each(super::play::narrate));
        }
        let (stopped, progress) = (interruption(), ProgressBar::new(self.effort.fights));
        progress.set_style(
            ProgressStyle::with_template("{wide_bar} {human_pos} fights, {eta} left; Ctrl-C stops")
                .unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        let report = simulation.run_while(&encounter, |done| {
            progress.set_position(done);
            !stopped.load(Relaxed)
        });
        progress.finish_and_clear();
        if report.fights() < self.effort.fights {
            console::warn(format!(
                "stopped after {} of {} fights",
                thousands(report.fights()),
                thousands(self.effort.fights)
            ));
        }
        context.show(&report, || say(describe(&report)))
    }
}

fn describe(report: &Report) -> String {
    let counts = &report.counts;
    let wins = report.sides.iter().zip(&counts.wins).map(|(side, &wins)| [format!("{side} wins"), seen(report, wins)]);
    let fighters = report.fighters.iter().zip(&counts.fighters).map(|((name, _), it)| {
        let [damage, mana] = [it.damage, it.spell_points].map(|total| format!("{:.1}", report.mean(total)));
        [name.clone(), seen(report, it.dropped), seen(report, it.died), damage, mana]
    });
    let rounds: Vec<f64> = counts.rounds.iter().map(|&fights| report.mean(fights)).collect();
    let mut kinds = indexmap::IndexMap::<&str, Vec<&str>>::new();
    report
        .stand_ins
        .iter()
        .filter_map(|path| path.split_once('.'))
        .for_each(|(kind, id)| kinds.entry(kind).or_default().push(id));
    [
        format!(
            "{} fights, {:.1} rounds on average; 95% intervals in brackets",
            thousands(report.fights()),
            report.mean_rounds()
        ),
        table(["", ""], wins.chain([["Draws".into(), seen(report, report.draws())]])) + "\n",
        table(["", "Drops", "Dies", ">Damage done", ">SP used"], fighters) + "\n",
        bars("Rounds", &bands(&rounds, 12)) + "\n",
        format!(
            "The result rests on these stand-ins:\n{}",
            table(["", ""], kinds.iter().map(|(kind, ids)| [(*kind).into(), ids.join(", ")]))
        ),
        format!("To see any one fight, add: --seed {} --replay 1", report.seed),
    ]
    .join("\n")
}

#[derive(Debug, Args)]
pub(super) struct Find {
    /// An encounter whose first side is the party, or the party's characters and creatures
    #[arg(required = true)]
    party: Vec<String>,
    /// The foe; any of it in the encounter's second side are replaced
    #[arg(long, value_name = "ID")]
    creature: String,
    /// The party's chance of winning, as 0.7 or 70%
    #[arg(long, default_value = "70%", value_parser = chance)]
    chance: f64,
    /// What to change: `count` or `level`
    #[arg(long, default_value = "count")]
    vary: Vary,
    /// How many there are, when the level is varied
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=100))]
    count: u16,
    /// Their level, when the count is varied
    #[arg(long, value_name = "N")]
    level: Option<u16>,
    #[command(flatten)]
    effort: Effort,
}

fn chance(typed: &str) -> std::result::Result<f64, String> {
    let number = typed.trim_end_matches('%').trim().parse::<f64>().ok();
    let chance = number.map(|number| if typed.ends_with('%') || number > 1.0 { number / 100.0 } else { number });
    chance.filter(|chance| *chance > 0.0 && *chance < 1.0).ok_or_else(|| "give a chance above 0 and below 100%".into())
}

impl Find {
    fn encounter(&self, context: &Context) -> Result<Encounter> {
        if let [only] = &self.party[..]
            && Encounter::names_file(only)
            && let Ok(text) = crate::app::files::read(only.as_ref(), crate::app::files::MB)
            && crate::text::Node::parse(&text, 0, usize::MAX)?.get("side").is_some()
        {
            return context.read_encounter(only.as_ref(), &text);
        }
        let members = self.party.iter().map(|who| context.combatant(who).map(Member::of)).collect::<Result<_>>()?;
        let party = Side { name: PARTY.into(), members, ..Side::default() };
        Ok(Encounter::of_sides(&context.rules, "", vec![party]))
    }

    pub fn run(self, context: &Context) -> Result {
        let mut encounter = self.encounter(context)?;
        let ((simulation, _), stopped) = (self.effort.prepare(context, &mut encounter)?, interruption());
        let Self { vary, count, level, chance, .. } = self;
        let balance =
            Balance { encounter: &encounter, creature: &self.creature, vary, count, level, chance, simulation };
        let balanced = balance.search(&|| !stopped.load(Relaxed)).map_err(Error::Unreadable)?;
        if stopped.load(Relaxed) {
            console::warn("stopped early; these are the trials so far");
        }
        context.show(&balanced, || {
            let foes = |it: &Trial| format!("{} x {}, level {}", it.count, balanced.creature, it.level);
            let rows = balanced.trials.iter().map(|it| {
                [
                    foes(it),
                    percent(it.chance),
                    format!("({:.1} to {:.1})", it.interval.0 * 100.0, it.interval.1 * 100.0),
                ]
            });
            let verdict = match &balanced.found {
                Some(it) => format!("Nearest to {}: {}, at {}.", percent(chance), foes(it), percent(it.chance)),
                None => format!(
                    "No {vary} of {} gives a chance within {:.0} points of {}.",
                    balanced.creature,
                    balanced.tolerance * 100.0,
                    percent(chance)
                ),
            };
            let scaled =
                if vary == Vary::Level || level.is_some() { " Creatures scale by a stand-in rule." } else { "" };
            say(format!("{}\n{verdict}{scaled}", table(["Foes", ">The party wins", ""], rows)))
        })
    }
}
