//! What a run of fights comes to.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::fight::{Encounter, Presence, Roster, State};

/// For a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct FighterCounts {
    pub dropped: u64,
    pub died: u64,
    pub damage: u64,
    pub spell_points: u64,
}

/// Whole numbers only, so that the order in which threads add them up cannot matter.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Counts {
    pub fights: u64,
    pub attacks: u64,
    pub wins: Vec<u64>,
    /// The fights that lasted each number of rounds.
    pub rounds: Vec<u64>,
    /// For each side, the fights in which it ended each tenth of its hits down; the last is all of them.
    pub losses: Vec<[u64; 11]>,
    pub fighters: Vec<FighterCounts>,
}

impl Counts {
    pub(super) fn new(roster: &Roster) -> Self {
        Self {
            fights: 0,
            attacks: 0,
            wins: vec![0; roster.sides.len()],
            rounds: vec![0; usize::from(roster.combat.draw_after) + 2],
            losses: vec![[0; 11]; roster.sides.len()],
            fighters: vec![FighterCounts::default(); roster.seats.len()],
        }
    }

    pub(super) fn add(&mut self, roster: &Roster, state: &State) {
        self.fights += 1;
        state.winner.into_iter().for_each(|side| self.wins[side] += 1);
        let last = self.rounds.len() - 1;
        self.rounds[(state.round as usize).min(last)] += 1;
        let mut hits = smallvec::SmallVec::<[(i64, i64); 4]>::from_elem((0, 0), self.wins.len());
        for ((counts, fighter), seat) in self.fighters.iter_mut().zip(&state.fighters).zip(&roster.seats) {
            counts.dropped += u64::from(fighter.record.dropped);
            counts.died += u64::from(fighter.presence == Presence::Dead);
            counts.damage += fighter.record.damage as u64;
            counts.spell_points += fighter.record.spell_points as u64;
            self.attacks += u64::from(fighter.record.attacks);
            let (lost, full) = &mut hits[seat.side];
            let own = roster.profiles[seat.profile].hits;
            (*lost, *full) = (*lost + i64::from(own - fighter.hits.clamp(0, own)), *full + i64::from(own));
        }
        self.losses
            .iter_mut()
            .zip(hits)
            .for_each(|(tenths, (lost, full))| tenths[(lost * 10 / full.max(1)) as usize] += 1);
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        let add = |own: &mut [u64], more: &[u64]| own.iter_mut().zip(more).for_each(|(own, more)| *own += more);
        (self.fights, self.attacks) = (self.fights + other.fights, self.attacks + other.attacks);
        add(&mut self.wins, &other.wins);
        add(&mut self.rounds, &other.rounds);
        self.losses.iter_mut().zip(&other.losses).for_each(|(own, more)| add(own, more));
        for (own, more) in self.fighters.iter_mut().zip(other.fighters) {
            (own.dropped, own.died) = (own.dropped + more.dropped, own.died + more.died);
            (own.damage, own.spell_points) = (own.damage + more.damage, own.spell_points + more.spell_points);
        }
        self
    }
}

/// The results of a [`Simulation`](super::Simulation). It serialises as `novus simulate --json` prints it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    pub(crate) counts: Counts,
    pub(crate) seed: u64,
    pub(crate) sides: Vec<String>,
    /// The place of the party among them.
    pub(crate) party: usize,
    /// Each fighter's name and side.
    pub(crate) fighters: Vec<(String, usize)>,
    pub(crate) stand_ins: Vec<String>,
}

impl Report {
    pub(super) fn new(encounter: &Encounter, counts: Counts, stand_ins: BTreeSet<String>, seed: u64) -> Self {
        let (roster, _) = encounter.muster();
        let fighters = roster.seats.iter().map(|seat| (seat.name.to_string(), seat.side)).collect();
        let party = roster.party_side();
        Self { counts, seed, party, fighters, stand_ins: stand_ins.into_iter().collect(), sides: roster.sides }
    }

    /// The fights played.
    pub fn fights(&self) -> u64 {
        self.counts.fights
    }

    /// The fights that a side won, by its name.
    pub fn wins(&self, side: &str) -> Option<u64> {
        Some(self.counts.wins[self.sides.iter().position(|name| name == side)?])
    }

    /// The fights that nobody won.
    pub fn draws(&self) -> u64 {
        self.fights() - self.counts.wins.iter().sum::<u64>()
    }

    /// The attack rolls made in all, spells against DEF among them.
    pub fn attacks(&self) -> u64 {
        self.counts.attacks
    }

    /// The mean length of a fight.
    pub fn mean_rounds(&self) -> f64 {
        self.mean((0..).zip(&self.counts.rounds).map(|(rounds, fights)| rounds * fights).sum())
    }

    pub(crate) fn mean(&self, total: u64) -> f64 {
        total as f64 / self.fights().max(1) as f64
    }

    /// The 95% Wilson interval for the chance of something seen in `count` of the fights.
    pub fn interval(&self, count: u64) -> (f64, f64) {
        let (n, seen) = (self.fights() as f64, count.min(self.fights()) as f64);
        if self.fights() == 0 {
            return (0.0, 1.0);
        }
        let (centre, half) = (seen + Z * Z / 2.0, Z * (seen * (n - seen) / n + Z * Z / 4.0).sqrt());
        (if count == 0 { 0.0 } else { (centre - half) / (n + Z * Z) }, ((centre + half) / (n + Z * Z)).min(1.0))
    }
}

/// A report as JSON shows it.
#[derive(Serialize, JsonSchema)]
pub(crate) struct ReportView {
    fights: u64,
    seed: u64,
    /// By side.
    wins: IndexMap<String, u64>,
    /// The 95% interval of each side's chance of winning.
    intervals: IndexMap<String, (f64, f64)>,
    draws: u64,
    mean_rounds: f64,
    /// How many fights lasted each number of rounds, from 0 up.
    rounds: Vec<u64>,
    attacks: u64,
    /// By side: in how many fights it lost each tenth of its hits.
    hits_lost: IndexMap<String, [u64; 11]>,
    fighters: Vec<FighterView>,
    stand_ins: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct FighterView {
    name: String,
    side: String,
    dropped: Seen,
    died: Seen,
    mean_damage: f64,
    mean_spell_points: f64,
}

/// How often something happened.
#[derive(Serialize, JsonSchema)]
struct Seen {
    count: u64,
    chance: f64,
    interval: (f64, f64),
}

impl Report {
    pub(crate) fn view(&self) -> ReportView {
        let counts = &self.counts;
        let seen = |count: u64| Seen { count, chance: self.mean(count), interval: self.interval(count) };
        let fighters = self.fighters.iter().zip(&counts.fighters).map(|((name, side), own)| FighterView {
            name: name.clone(),
            side: self.sides[*side].clone(),
            dropped: seen(own.dropped),
            died: seen(own.died),
            mean_damage: self.mean(own.damage),
            mean_spell_points: self.mean(own.spell_points),
        });
        let longest = counts.rounds.iter().rposition(|&fights| fights > 0).map_or(0, |last| last + 1);
        let sides = || self.sides.iter().cloned();
        ReportView {
            fights: counts.fights,
            seed: self.seed,
            wins: sides().zip(counts.wins.iter().copied()).collect(),
            intervals: sides().zip(counts.wins.iter().map(|&wins| self.interval(wins))).collect(),
            draws: self.draws(),
            mean_rounds: self.mean_rounds(),
            rounds: counts.rounds[..longest].to_vec(),
            attacks: counts.attacks,
            hits_lost: sides().zip(counts.losses.iter().copied()).collect(),
            fighters: fighters.collect(),
            stand_ins: self.stand_ins.clone(),
        }
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.view().serialize(serializer)
    }
}
