//! Whole fights by the thousand, through the one resolver.

mod balance;
mod counts;
mod ladder;
mod machine;
mod rematch;
mod report;
mod series;
mod stage;
mod stand_ins;

use std::{
    num::NonZeroUsize,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use self::machine::Arena;
pub use self::report::Report;
pub(crate) use self::{
    balance::{Aim, Balance, Balanced, Bound, Difficulty, Trial},
    counts::SceneCounts,
    ladder::{Foes, Vary},
    rematch::Rematch,
    report::ReportView,
    series::{MOST_IN_A_ROW, SHORTEST_REST, Series},
};
use crate::fight::{Encounter, Order};

/// Fights that a thread takes at a time, unless someone in them looks ahead.
const BATCH: u64 = 64;

/// How many fights to play, and how. The same seed gives the same report on any number of threads.
///
/// ```
/// let rules = novus::Rules::built_in()?;
/// let text = "format = 1\nside = [{ name = 'Ogre', members = ['ogre'] }, { name = 'Goblin', members = ['goblin'] }]";
/// let encounter = novus::Encounter::parse(text, &rules, |_| Err("no characters here".into()))?;
/// let report = novus::Simulation::new(200).seed(1).run(&encounter);
/// assert!(report.wins("Ogre") > Some(190));
/// # Ok::<(), novus::ReadError>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Simulation {
    fights: u64,
    seed: u64,
    threads: NonZeroUsize,
}

impl Simulation {
    /// So many fights, from seed 0, on one thread.
    pub fn new(fights: u64) -> Self {
        Self { fights, seed: 0, threads: NonZeroUsize::MIN }
    }

    /// Starts the dice from this seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Shares the fights among so many threads.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Plays every fight.
    pub fn run(self, encounter: &Encounter) -> Report {
        self.run_while(encounter, |_| true)
    }

    /// Plays fights until they are done or `go_on`, which is given the number done so far, says to stop.
    pub fn run_while(self, encounter: &Encounter, go_on: impl Fn(u64) -> bool + Sync) -> Report {
        self.run_series(&encounter.clone().into(), go_on)
    }

    /// The same for encounters in a row, where one run through them all counts as a fight.
    pub(crate) fn run_series(self, series: &Series, go_on: impl Fn(u64) -> bool + Sync) -> Report {
        let (claimed, done, stopped) = (AtomicU64::new(0), AtomicU64::new(0), AtomicBool::new(false));
        let batch_size =
            if series.encounters().iter().any(|it| it.orders().contains(&Order::Careful)) { 1 } else { BATCH };
        let work = || {
            let mut arena = Arena::new(series);
            while !stopped.load(Relaxed) {
                let first = claimed.fetch_add(batch_size, Relaxed);
                let batch = first..self.fights.min(first.saturating_add(batch_size));
                if batch.is_empty() {
                    break;
                }
                batch.clone().for_each(|fight| arena.play(self.seed, fight));
                let size = batch.end - batch.start;
                stopped.fetch_or(!go_on(done.fetch_add(size, Relaxed) + size), Relaxed);
            }
            (arena.stand_ins(), arena.counts, arena.cast)
        };
        let helpers = (self.threads.get() as u64).min(self.fights.div_ceil(batch_size)).saturating_sub(1);
        let (stand_ins, counts, cast) = std::thread::scope(|scope| {
            // If the system will not give another thread, those there are do its share.
            let helpers: Vec<_> =
                (0..helpers).filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            let (mut stand_ins, mut counts, cast) = work();
            for helper in helpers {
                let (used, counted, _) = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                stand_ins.extend(used);
                counts.merge(&counted);
            }
            (stand_ins, counts, cast)
        });
        let scenes = series.encounters().iter().map(|encounter| encounter.name.clone()).collect();
        Report { counts, seed: self.seed, cast, scenes, stand_ins: stand_ins.into_iter().collect() }
    }

    /// The seed of one fight of a run, counted from 0.
    pub(crate) fn seed_of(seed: u64, fight: u64) -> u64 {
        seed.wrapping_mul(0xd134_2543_de82_ef95).rotate_left(32) ^ fight
    }
}

impl Encounter {
    pub(crate) fn orders(&self) -> Vec<Order> {
        self.sides.iter().map(|side| side.order).collect()
    }
}
