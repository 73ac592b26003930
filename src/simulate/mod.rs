//! Whole fights by the thousand, through the one resolver.

mod balance;
mod machine;
mod report;
mod stand_ins;

use std::{
    num::NonZeroUsize,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use self::machine::Arena;
pub use self::report::Report;
pub(crate) use self::{
    balance::{Balance, Balanced, Trial, Vary},
    report::ReportView,
};
use crate::fight::{Encounter, Order};

/// Fights that a thread takes at a time.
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
        let (claimed, done, stopped) = (AtomicU64::new(0), AtomicU64::new(0), AtomicBool::new(false));
        let work = || {
            let mut arena = Arena::new(encounter);
            while !stopped.load(Relaxed) {
                let first = claimed.fetch_add(BATCH, Relaxed);
                let batch = first..self.fights.min(first.saturating_add(BATCH));
                if batch.is_empty() {
                    break;
                }
                batch.clone().for_each(|fight| arena.play(self.seed, fight));
                let size = batch.end - batch.start;
                stopped.fetch_or(!go_on(done.fetch_add(size, Relaxed) + size), Relaxed);
            }
            arena.finish()
        };
        let helpers = (self.threads.get() as u64).min(self.fights.div_ceil(BATCH)).saturating_sub(1);
        let (counts, stand_ins) = std::thread::scope(|scope| {
            // If the system will not give another thread, those there are do its share.
            let helpers: Vec<_> =
                (0..helpers).filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            let own = work();
            helpers
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .fold(own, |own, more| (own.0.merge(more.0), &own.1 | &more.1))
        });
        Report::new(encounter, counts, stand_ins, self.seed)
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
