//! Whole fights by the thousand, through the one resolver.

mod balance;
mod report;

use std::{
    convert::Infallible,
    num::NonZeroUsize,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use rand::SeedableRng;

pub(crate) use self::balance::{Balance, Trial, Vary};
use self::report::Counts;
pub use self::report::Report;
use crate::{
    dice::{Die, Seeded, face_of},
    fight::{
        Aim, Defence, Encounter, Event, Next, Offer, Order, Picks, Resolver, Scene, State, Table, Threat, Who, Why,
    },
    tactics::Tactics,
};

/// Fights that a thread takes at a time.
const BATCH: u64 = 64;

/// The table of a simulation: it answers everything at once, and listens to nothing.
struct Machine {
    dice: Seeded,
    tactics: Tactics,
}

impl Table for Machine {
    type Wait = Infallible;
    type Tally = i32;

    #[inline]
    fn face(&mut self, _: Who, _: Why, die: Die) -> Result<u8, Infallible> {
        Ok(face_of(&mut self.dice, die.sides()))
    }

    #[inline]
    fn fate(&mut self, scene: Scene<'_>, _: Who, why: Why, total: i32, tn: i32) -> Result<bool, Infallible> {
        Ok(Tactics::fate(scene, why, total, tn))
    }

    #[inline]
    fn react(&mut self, scene: Scene<'_>, threat: &Threat) -> Result<Option<Defence>, Infallible> {
        Ok(self.tactics.react(scene, threat))
    }

    fn counter(&mut self, scene: Scene<'_>, who: Who, caster: Who) -> Result<bool, Infallible> {
        Ok(self.tactics.counter(scene, who, caster))
    }

    fn spend(&mut self, scene: Scene<'_>, offer: &Offer) -> Result<Picks, Infallible> {
        Ok(self.tactics.spend(scene, offer))
    }

    fn aim(&mut self, scene: Scene<'_>, aim: &Aim) -> Result<Option<Who>, Infallible> {
        Ok(self.tactics.aim(scene, aim))
    }

    fn event(&mut self, _: Event) {}
}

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
            // Each thread has figures of its own, so that they share no cache line and no reference count.
            let (roster, start) = encounter.muster();
            let tactics = Tactics::new(&roster, &encounter.orders());
            let (mut machine, mut state, mut counts) =
                (Machine { dice: Seeded::seed_from_u64(0), tactics }, start.clone(), Counts::new(&roster));
            while !stopped.load(Relaxed) {
                let first = claimed.fetch_add(BATCH, Relaxed);
                let batch = first..self.fights.min(first.saturating_add(BATCH));
                if batch.is_empty() {
                    break;
                }
                for fight in batch.clone() {
                    state.fighters.clone_from(&start.fighters);
                    (state.clock, state.last_joins_first) = (0, fight % 2 == 1);
                    machine.dice = Seeded::seed_from_u64(Self::seed_of(self.seed, fight));
                    machine.tactics.reset();
                    play(&mut Resolver { roster: &roster, state: &mut state, table: &mut machine });
                    counts.add(&roster, &state);
                }
                let size = batch.end - batch.start;
                stopped.fetch_or(!go_on(done.fetch_add(size, Relaxed) + size), Relaxed);
            }
            counts
        };
        let helpers = (self.threads.get() as u64).min(self.fights.div_ceil(BATCH)).saturating_sub(1);
        let counts = std::thread::scope(|scope| {
            // If the system will not give another thread, those there are do its share.
            let helpers: Vec<_> =
                (0..helpers).filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            let own = work();
            helpers
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .fold(own, Counts::merge)
        });
        Report::new(encounter, counts, self.seed)
    }

    /// The seed of one fight of a run, counted from 0.
    pub(crate) fn seed_of(seed: u64, fight: u64) -> u64 {
        seed.wrapping_mul(0xd134_2543_de82_ef95).rotate_left(32) ^ fight
    }
}

fn play(resolver: &mut Resolver<'_, Machine>) {
    resolver.start();
    resolver.see_if_over();
    loop {
        let state: &State = resolver.state;
        let scene = Scene { roster: resolver.roster, state };
        match scene.next() {
            Next::Start => return,
            Next::Close if scene.is_stalemate() => resolver.end(None),
            Next::Declare(who) => {
                let (plan, terms) = resolver.table.tactics.declare(scene, who);
                resolver.commit(who, plan, terms);
            }
            _ => {
                let Ok(()) = resolver.advance();
            }
        }
    }
}

impl Encounter {
    pub(crate) fn orders(&self) -> Vec<Order> {
        self.sides.iter().map(|side| side.order).collect()
    }
}
