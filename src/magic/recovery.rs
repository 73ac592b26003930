use serde::{Deserialize, Serialize};

use crate::rules::{Activity, Recovery, Time};

/// A caster's Spell Points, with the part of the next one that is already earned.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mana {
    pub points: i32,
    /// In units of which the product of the three rates makes one point, so that mixed activity adds up exactly.
    earned: u64,
}

impl Mana {
    pub fn new(points: i32) -> Self {
        Self { points, earned: 0 }
    }

    pub fn with_part(points: i32, earned: u64) -> Self {
        Self { points, earned }
    }

    /// How much of the next point is earned.
    pub fn part(self) -> u64 {
        self.earned
    }

    #[inline]
    pub fn recover(&mut self, rates: &Recovery, activity: Activity, time: Time, full: i32) {
        let [active, resting, sleeping] =
            [rates.active, rates.resting, rates.sleeping].map(|rate| rate.0.max(1) as u64);
        let per_round = match activity {
            Activity::Active => resting * sleeping,
            Activity::Resting => active * sleeping,
            Activity::Sleeping => active * resting,
        };
        let point = active * resting * sleeping;
        self.earned = self.earned.saturating_add(per_round.saturating_mul(time.0.max(0) as u64));
        if self.earned >= point {
            self.points = self.points.saturating_add(i32::try_from(self.earned / point).unwrap_or(i32::MAX));
            self.earned %= point;
        }
        if self.points >= full {
            *self = Self::new(full);
        }
    }
}
