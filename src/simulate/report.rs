//! The results of a simulation, and their JSON.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::counts::{Cast, Counts, SceneCounts};

/// For a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// The results of a [`Simulation`](super::Simulation). It serialises as `novus simulate --json` prints it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    pub(crate) counts: Counts,
    pub(crate) seed: u64,
    pub(crate) cast: Cast,
    /// The name of each encounter.
    pub(crate) scenes: Vec<String>,
    pub(crate) stand_ins: Vec<String>,
}

impl Report {
    pub(crate) fn party_wins(&self) -> u64 {
        self.counts.wins[self.cast.party]
    }

    /// Each encounter with its name, if there were several in a row.
    pub(crate) fn scenes(&self) -> impl Iterator<Item = (&String, &SceneCounts)> {
        self.scenes.iter().zip(&self.counts.scenes).filter(|_| self.scenes.len() > 1)
    }

    /// The fights played.
    pub fn fights(&self) -> u64 {
        self.counts.fights
    }

    /// The fights that a side won, by its name.
    pub fn wins(&self, side: &str) -> Option<u64> {
        Some(self.counts.wins[self.cast.sides.iter().position(|name| name == side)?])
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
    /// That one or more of the party dies.
    deaths: Seen,
    mean_rounds: f64,
    /// How many fights lasted each number of rounds, from 0 up.
    rounds: Vec<u64>,
    attacks: u64,
    /// By side: in how many fights it lost each tenth of its hits.
    hits_lost: IndexMap<String, [u64; 11]>,
    fighters: Vec<FighterView>,
    /// Empty unless several encounters were played in a row.
    scenes: Vec<SceneView>,
    stand_ins: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct FighterView {
    name: String,
    side: String,
    /// The place of the first encounter that he is in, from 0.
    scene: usize,
    dropped: Seen,
    died: Seen,
    fled: Seen,
    surrendered: Seen,
    mean_damage: f64,
    mean_spell_points: f64,
}

/// The means are over the runs that reached it, and all but the first are of what the party had as it came in.
#[derive(Serialize, JsonSchema)]
struct SceneView {
    name: String,
    reached: u64,
    won: u64,
    /// Of the runs that reached it, those in which one of the party was dead by its end.
    deaths: u64,
    mean_rounds: f64,
    mean_hits: f64,
    mean_spell_points: f64,
    mean_remedies: f64,
    mean_missiles: f64,
}

impl SceneCounts {
    /// Over the runs that reached it.
    pub fn mean(&self, total: u64) -> f64 {
        total as f64 / self.reached.max(1) as f64
    }

    fn view(&self, name: &str) -> SceneView {
        SceneView {
            name: name.into(),
            reached: self.reached,
            won: self.won,
            deaths: self.deaths,
            mean_rounds: self.mean(self.rounds),
            mean_hits: self.mean(self.hits),
            mean_spell_points: self.mean(self.spell_points),
            mean_remedies: self.mean(self.remedies),
            mean_missiles: self.mean(self.missiles),
        }
    }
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
        let fighters = self.cast.fighters.iter().zip(&counts.fighters).map(|(role, own)| FighterView {
            name: role.name.clone(),
            side: self.cast.sides[role.side].clone(),
            scene: role.scene,
            fled: seen(own.fled),
            surrendered: seen(own.surrendered),
            dropped: seen(own.dropped),
            died: seen(own.died),
            mean_damage: self.mean(own.damage),
            mean_spell_points: self.mean(own.spell_points),
        });
        let longest = counts.rounds.iter().rposition(|&fights| fights > 0).map_or(0, |last| last + 1);
        let sides = || self.cast.sides.iter().cloned();
        ReportView {
            fights: counts.fights,
            seed: self.seed,
            wins: sides().zip(counts.wins.iter().copied()).collect(),
            intervals: sides().zip(counts.wins.iter().map(|&wins| self.interval(wins))).collect(),
            draws: self.draws(),
            deaths: seen(counts.deaths),
            scenes: self.scenes().map(|(name, counts)| counts.view(name)).collect(),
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
