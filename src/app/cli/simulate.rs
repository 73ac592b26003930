//! `novus simulate`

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
        words::{self, bands, percent, seen, thousands},
    },
    rules::Time,
    simulate::{SHORTEST_REST, Series},
    text::{Id, did_you_mean},
};

#[derive(Debug, Args)]
pub(super) struct Effort {
    /// How many fights to play
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    fights: u64,
    /// Default: one for each core
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How a side fights: usual, careful, focus-fire, spread-out or basic-attacks-only; may be repeated
    #[arg(long, value_name = "SIDE=ORDER")]
    order: Vec<String>,
    /// The party starts with its wounds healed and its Spell Points back, and not as its files have it
    #[arg(long)]
    rested: bool,
}

impl Effort {
    /// An order is for each side of that name.
    pub fn prepare(&self, context: &Context, encounters: &mut [Encounter]) -> Result<(Simulation, u64)> {
        for typed in &self.order {
            let (name, order) =
                typed.rsplit_once('=').ok_or_else(|| Error::Unreadable(format!("`{typed}` is not SIDE=ORDER")))?;
            let names = encounters.iter().flat_map(|it| &it.sides).map(|side| side.name.as_str());
            if names.clone().all(|other| Id::new(other) != Id::new(name)) {
                return Err(Error::Unreadable(format!("there is no side `{name}`{}", did_you_mean(name, names))));
            }
            let sides = encounters.iter_mut().flat_map(|it| &mut it.sides);
            for side in sides.filter(|side| Id::new(&side.name) == Id::new(name)) {
                side.order = order.parse().map_err(Error::Unreadable)?;
            }
        }
        if self.rested {
            encounters.iter_mut().for_each(Encounter::rest_party);
        }
        let threads =
            self.threads.and_then(|it| NonZeroUsize::new(it.into())).or(std::thread::available_parallelism().ok());
        // Short, since it is shown for typing in again.
        let seed = context.seed.unwrap_or_else(|| rand::random_range(0..1_000_000));
        Ok((Simulation::new(self.fights).seed(seed).threads(threads.unwrap_or(NonZeroUsize::MIN)), seed))
    }
}

/// A flag that Ctrl-C raises. If it cannot be caught, it ends the program as it always does.
pub(super) fn interruption() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let raised = flag.clone();
    ctrlc::set_handler(move || raised.store(true, Relaxed)).unwrap_or_default();
    flag
}

#[derive(Debug, Args)]
pub(super) struct Simulate {
    encounter: PathBuf,
    /// Further encounters, which the first one's party goes on to with its wounds and what it has left
    #[arg(conflicts_with = "replay")]
    then: Vec<PathBuf>,
    /// How long the party rests between them, such as "1 hour"
    #[arg(long, value_name = "TIME", requires = "then")]
    rest: Option<Time>,
    #[command(flatten)]
    effort: Effort,
    /// Narrate this one fight of the run, counted from 1
    #[arg(long, value_name = "FIGHT", requires = "seed", value_parser = clap::value_parser!(u64).range(1..))]
    replay: Option<u64>,
}

impl Simulate {
    pub fn run(self, context: &Context) -> Result {
        let later = self.then.iter().map(|path| context.scene(path));
        let mut encounters =
            std::iter::once(context.encounter(&self.encounter)).chain(later).collect::<Result<Vec<_>>>()?;
        let (simulation, seed) = self.effort.prepare(context, &mut encounters)?;
        for (encounter, path) in encounters.iter_mut().zip([&self.encounter].into_iter().chain(&self.then)) {
            if encounter.name.is_empty() {
                encounter.name = path.display().to_string();
            }
        }
        let encounter = encounters.remove(0);
        if let Some(index) = self.replay.map(|fight| fight - 1) {
            let dice = encounter.muster().0.dice_streams(Simulation::seed_of(seed, index));
            let mut fight = Fight::new(&encounter, Dice::of_streams(dice));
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
        let series =
            Series::new(encounter, encounters, self.rest.unwrap_or(SHORTEST_REST)).map_err(Error::Unreadable)?;
        let report = simulation.run_series(&series, |done| {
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
    let (counts, is_series) = (&report.counts, report.scenes().next().is_some());
    let wins = report.cast.sides.iter().zip(&counts.wins).enumerate().map(|(place, (side, &wins))| {
        let of_what = if is_series && place == report.cast.party { " them all" } else { "" };
        [format!("{side} wins{of_what}"), seen(report, wins)]
    });
    let deaths = format!("One of {} dies", report.cast.sides[report.cast.party]);
    let others = [["Draws".into(), seen(report, report.draws())], [deaths, seen(report, counts.deaths)]];
    let rounds: Vec<f64> = counts.rounds.iter().map(|&fights| report.mean(fights)).collect();
    let mut kinds = indexmap::IndexMap::<&str, Vec<&str>>::new();
    for (kind, id) in report.stand_ins.iter().filter_map(|path| path.split_once('.')) {
        kinds.entry(kind).or_default().push(id);
    }

    let (fights, noun) = (thousands(report.fights()), if is_series { "runs" } else { "fights" });
    let mut parts = vec![
        format!("{fights} {noun}, {:.1} rounds on average; 95% intervals in brackets", report.mean_rounds()),
        table(["", ""], wins.chain(others)) + "\n",
    ];
    parts.extend(is_series.then(|| scenes(report)));
    parts.push(fighters(report, is_series) + "\n");
    parts.extend(giving_up(report));
    parts.push(bars("Rounds", &bands(&rounds, 12)) + "\n");
    let stand_ins = table(["", ""], kinds.iter().map(|(kind, ids)| [(*kind).into(), ids.join(", ")]));
    parts.push(format!("The result rests on these stand-ins:\n{stand_ins}"));
    parts.extend((!is_series).then(|| format!("To see any one fight, add: --seed {} --replay 1", report.seed)));
    parts.join("\n")
}

fn fighters(report: &Report, only_the_party: bool) -> String {
    let fighters = report.cast.fighters.iter().zip(&report.counts.fighters);
    let rows = fighters.filter(|(role, _)| !only_the_party || role.side == report.cast.party).map(|(role, it)| {
        let [damage, mana] = [it.damage, it.spell_points].map(|total| format!("{:.1}", report.mean(total)));
        [role.name.clone(), seen(report, it.dropped), seen(report, it.died), damage, mana]
    });
    table(["", "Drops", "Dies", ">Damage done", ">SP used"], rows)
}

/// None if nobody did.
fn giving_up(report: &Report) -> Option<String> {
    let fighters = report.cast.fighters.iter().zip(&report.counts.fighters);
    let mut rows = fighters.filter(|(_, it)| it.fled + it.surrendered > 0).peekable();
    rows.peek()?;
    let rows = rows.map(|(role, it)| [role.name.clone(), seen(report, it.fled), seen(report, it.surrendered)]);
    Some(table(["", "Flees", "Surrenders"], rows) + "\n")
}

fn scenes(report: &Report) -> String {
    let rows = report.scenes().map(|(name, scene)| {
        let [hits, mana, remedies, missiles] = words::arriving_with(scene);
        [name.clone(), percent(report.mean(scene.won)), hits, mana, remedies, missiles]
    });
    let headings = ["", ">Gets through", ">Comes in with: hits", ">SP", ">Remedies", ">Missiles"];
    format!("{}\n{}\n", table(headings, rows), words::running_out(report).join(" "))
}
