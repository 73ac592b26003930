//! The distribution of the 2d10 roll.

use std::{collections::BTreeMap, sync::LazyLock};

use crate::dice::Roll;

/// Rolls of more dice than this are left out. Together they have a chance of about 3 in 10^14.
const MOST_FACES: usize = 16;

/// A rough sum stops when no more than this share of the chance is left, which is after about a fifth of the totals.
const ROUGHNESS: f64 = 0.002;

/// How far a sum follows the exploding dice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tail {
    Whole,
    /// The rarest totals are taken as one. That is enough for tactics, which only compare.
    Rough,
}

pub(crate) static TWO_D10: LazyLock<TwoD10> = LazyLock::new(TwoD10::enumerate);

pub(crate) struct TwoD10 {
    least: i32,
    chances: Vec<f64>,
    /// The chance of each total or more, summed from the small end so that the far tail keeps its precision.
    tails: Vec<f64>,
    pub error_bound: f64,
}

impl TwoD10 {
    /// Plays every sequence of faces through the roll itself, so that there is no second copy of its rule.
    fn enumerate() -> Self {
        let (mut totals, mut error_bound) = (BTreeMap::<i32, f64>::new(), 0.0);
        let mut unfinished = vec![tinyvec::ArrayVec::<[u8; MOST_FACES]>::new()];
        while let Some(faces) = unfinished.pop() {
            let (chance, mut next) = (0.1_f64.powi(faces.len() as i32), faces.iter().copied());
            match Roll::from_faces(|_| next.next().ok_or(())) {
                Ok(roll) => *totals.entry(roll.total()).or_default() += chance,
                Err(()) if faces.len() == MOST_FACES => error_bound += chance,
                Err(()) => unfinished
                    .extend((1..=10).map(|face| faces.into_iter().chain([face]).collect::<tinyvec::ArrayVec<_>>())),
            }
        }
        let (least, most) =
            (totals.keys().next().copied().unwrap_or(0), totals.keys().next_back().copied().unwrap_or(0));
        let chances: Vec<f64> = (least..=most).map(|total| totals.get(&total).copied().unwrap_or(0.0)).collect();
        let mut tails = chances.clone();
        (1..tails.len()).rev().for_each(|index| tails[index - 1] += tails[index]);
        Self { least, chances, tails, error_bound }
    }

    /// Each total from `least` up, with its chance.
    #[inline]
    pub fn from(&self, least: i32) -> impl Iterator<Item = (i32, f64)> {
        let skipped = (least.saturating_sub(self.least).max(0) as usize).min(self.chances.len());
        (self.least + skipped as i32..).zip(self.chances[skipped..].iter().copied())
    }

    /// The same, where the last total may stand for all above it too.
    #[inline]
    pub fn summed_from(&self, least: i32, tail: Tail) -> impl Iterator<Item = (i32, f64)> {
        let negligible = if tail == Tail::Rough { ROUGHNESS * self.at_least(least) } else { 0.0 };
        let last = self.least + self.tails.partition_point(|&chance| chance > negligible) as i32;
        let rest = (last, self.at_least(last));
        self.from(least).take_while(move |&(total, _)| total < last).chain((rest.1 > 0.0).then_some(rest))
    }

    pub fn at_least(&self, total: i32) -> f64 {
        self.tails.get(total.saturating_sub(self.least).max(0) as usize).map_or(0.0, |chance| chance.min(1.0))
    }

    /// The chance of something that holds for every total up to some point, and for none above it.
    pub fn chance_of_low(&self, holds: impl Fn(i32) -> bool) -> f64 {
        let (mut low, mut high) = (0, self.chances.len());
        while low < high {
            let middle = low.midpoint(high);
            if holds(self.least + middle as i32) { low = middle + 1 } else { high = middle }
        }
        self.chances[..low].iter().fold(0.0, |sum, chance| sum + chance)
    }

    pub fn chance(&self, holds: impl Fn(i32) -> bool) -> f64 {
        self.from(i32::MIN).filter(|&(total, _)| holds(total)).fold(0.0, |sum, (_, chance)| sum + chance)
    }
}
