//! Versions of one hero, each put through the same fights with the same dice.

use std::sync::Mutex;

use super::{Adviser, essentials::essentials, opposition::BOUTS};
use crate::{character::Sheet, fight::Profile, simulate::Rematch, text::Id};

/// For a 95% interval.
const STANDARD_ERRORS: f64 = 1.96;
/// A gain is believed at so many. It is more than the interval's, since dozens are tried and some will be lucky.
const STANDARD_ERRORS_TO_BELIEVE: f64 = 2.6;
/// So many fights are played between one look at whether to stop and the next.
const FIGHTS_AT_A_STRETCH: usize = 32;

/// One version of the hero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Version(usize);

/// How much more often one version wins than another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Gain {
    pub mean: f64,
    /// The standard error. It is 0 only where the two cannot differ.
    pub error: f64,
    pub fights: u64,
}

impl Gain {
    /// Between two who fight alike.
    pub const NONE: Self = Self { mean: 0.0, error: 0.0, fights: 0 };
    const UNKNOWN: Self = Self { mean: 0.0, error: 1.0 / STANDARD_ERRORS, fights: 0 };

    /// From the fights that only the one won, and those that only the other did.
    fn of_pairs(gained: u64, lost: u64, fights: u64) -> Self {
        let mean = (gained as f64 - lost as f64) / fights as f64;
        // Half a fight each way keeps a few fights with no difference from passing for certainty.
        let differing = (gained + lost + 1) as f64 / (fights + 1) as f64;
        Self { mean, error: ((differing - mean * mean).max(0.0) / fights as f64).sqrt(), fights }
    }

    /// Half the width of its 95% interval.
    pub fn margin(self) -> f64 {
        STANDARD_ERRORS * self.error
    }

    pub fn low(self) -> f64 {
        (self.mean - self.margin()).max(-1.0)
    }

    pub fn high(self) -> f64 {
        (self.mean + self.margin()).min(1.0)
    }

    /// Whether it is more than luck.
    pub fn is_clear(self) -> bool {
        self.mean > STANDARD_ERRORS_TO_BELIEVE * self.error
    }
}

struct Bout {
    rematch: Rematch,
    seed: u64,
    /// For each version, whether he won each of the fights so far.
    wins: Vec<Vec<bool>>,
}

pub(super) struct Gauntlet<'a> {
    adviser: &'a Adviser,
    bouts: Vec<Bout>,
    versions: Vec<Profile>,
}

impl<'a> Gauntlet<'a> {
    /// The hero for whom it was set up.
    pub const FIRST: Version = Version(0);

    pub fn new(adviser: &'a Adviser, hero: &Sheet) -> Self {
        let hero = essentials(hero);
        let mut bouts: Vec<(usize, Option<Bout>)> = (0..BOUTS).map(|place| (place, None)).collect();
        share_out(adviser, &mut bouts, |(place, bout)| {
            let seed = adviser.seed.wrapping_mul(BOUTS as u64).wrapping_add(*place as u64);
            let rematch = || adviser.opposition.bout(&adviser.rules, &hero, *place, seed);
            *bout = (!adviser.is_stopped()).then(|| Bout { rematch: rematch(), seed, wins: Vec::new() });
        });
        Self { adviser, bouts: bouts.into_iter().filter_map(|(_, bout)| bout).collect(), versions: vec![hero] }
    }

    pub fn is_fitted(&self) -> bool {
        self.adviser.opposition.is_fitted()
    }

    /// One who fights just as an earlier version does is that version.
    pub fn enter(&mut self, sheet: &Sheet) -> Version {
        let profile = essentials(sheet);
        Version(self.versions.iter().position(|known| *known == profile).unwrap_or_else(|| {
            self.versions.push(profile);
            self.versions.len() - 1
        }))
    }

    /// Brings each of some versions up to so many fights in all.
    pub fn play(&mut self, versions: &[Version], fights: u64) {
        let (adviser, profiles, each) = (self.adviser, &self.versions, fights.div_ceil(BOUTS as u64) as usize);
        share_out(adviser, &mut self.bouts, |Bout { rematch, seed, wins }| {
            wins.resize_with(profiles.len(), Vec::new);
            for &Version(version) in versions {
                let wins = &mut wins[version];
                if wins.len() < each {
                    rematch.seat(profiles, version);
                }
                while wins.len() < each && !adviser.is_stopped() {
                    let stretch = wins.len()..each.min(wins.len() + FIGHTS_AT_A_STRETCH);
                    wins.extend(stretch.map(|fight| rematch.is_won(*seed, fight as u64)));
                }
            }
        });
    }

    fn wins(&self, Version(version): Version) -> impl Iterator<Item = &[bool]> {
        self.bouts.iter().map(move |bout| bout.wins.get(version).map_or(&[][..], Vec::as_slice))
    }

    /// How often a version wins, if he has fought.
    pub fn chance(&self, version: Version) -> Option<f64> {
        let fights: usize = self.wins(version).map(<[bool]>::len).sum();
        (fights > 0).then(|| self.wins(version).flatten().filter(|&&won| won).count() as f64 / fights as f64)
    }

    /// Over the fights that both have played.
    pub fn gain(&self, from: Version, to: Version) -> Gain {
        if from == to {
            return Gain::NONE;
        }
        let (mut gained, mut lost, mut fights) = (0, 0, 0);
        for (before, after) in self.wins(from).zip(self.wins(to)).flat_map(|(before, after)| before.iter().zip(after)) {
            gained += u64::from(after > before);
            lost += u64::from(after < before);
            fights += 1;
        }
        if fights == 0 { Gain::UNKNOWN } else { Gain::of_pairs(gained, lost, fights) }
    }

    /// The Moves that a version would make with one skill, the best first.
    pub fn preferred_moves(&mut self, Version(version): Version, skill: &Id) -> Vec<Id> {
        let Some(bout) = self.bouts.last_mut() else { return Vec::new() };
        bout.rematch.seat(&self.versions, version);
        bout.rematch.preferred_moves(skill)
    }
}

/// Does some work on each item, on the adviser's threads.
fn share_out<T: Send>(adviser: &Adviser, items: &mut [T], work: impl Fn(&mut T) + Sync) {
    let helpers = adviser.threads.get().min(items.len()).saturating_sub(1);
    let waiting = Mutex::new(items.iter_mut());
    let next = || waiting.lock().ok()?.next();
    let work_on = || std::iter::from_fn(next).for_each(&work);
    std::thread::scope(|scope| {
        // If the system will not give another thread, those there are do its share.
        (0..helpers).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, work_on)));
        work_on();
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gain_comes_of_the_fights_that_went_differently() {
        // 30 more wins in 1,000. The variance of one pair is 51 / 1001 - 0.03², or 0.05.
        let gain = Gain::of_pairs(40, 10, 1_000);
        assert!((gain.mean - 0.03).abs() < 1e-12 && (gain.margin() - 0.01387).abs() < 1e-4);
        assert!(gain.is_clear());
        assert!(!Gain::of_pairs(30, 20, 1_000).is_clear());
        assert!(Gain::of_pairs(0, 0, 100).margin() > 0.019);
    }
}
