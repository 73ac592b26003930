//! A distribution of damage.

use smallvec::SmallVec;

use crate::rules::{Amount, Moment};

/// Damage beyond this counts as this much: it is more than any stat block can have in hits.
const MOST: usize = 20_000;

/// The chance of each number of hits, from 0 up. The commonest by far is a certain 0, which allocates nothing.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Spread(pub SmallVec<[f64; 1]>);

impl Spread {
    pub fn certain(hits: i32) -> Self {
        let mut spread = Self::default();
        spread.add(hits, 1.0);
        spread
    }

    #[inline]
    pub fn add(&mut self, hits: i32, chance: f64) {
        let hits = (hits.max(0) as usize).min(MOST);
        while self.0.len() <= hits {
            self.0.push(0.0);
        }
        self.0[hits] += chance;
    }

    pub fn iter(&self) -> impl Iterator<Item = (i32, f64)> {
        (0..).zip(self.0.iter().copied()).filter(|&(_, chance)| chance > 0.0)
    }

    /// Takes in another, moved up by so many hits, as a case that has this chance.
    pub fn mix(&mut self, other: &Self, more_hits: i32, chance: f64) {
        other.iter().for_each(|(hits, share)| self.add(hits.saturating_add(more_hits), share * chance));
    }

    /// The sum of this and another, independent of it.
    pub fn plus(&self, other: &Self) -> Self {
        let mut sum = Self::default();
        self.iter().for_each(|(a, p)| other.iter().for_each(|(b, q)| sum.add(a + b, p * q)));
        sum
    }

    /// Each value that a formula can take, with its chance. An exploding die is followed until less than 10^-16 is left.
    pub fn of_amount(amount: &Amount, moment: &Moment) -> Vec<(i32, f64)> {
        let mut dice = Self::certain(0);
        if let Some(handful) = amount.dice() {
            let (sides, mut die, mut chance) = (i32::from(handful.sides), Self::default(), 1.0);
            for before in (0..).step_by(sides as usize) {
                chance /= f64::from(sides);
                (1..=sides - i32::from(handful.explodes)).for_each(|face| die.add(before + face, chance));
                if !handful.explodes || chance < 1e-16 {
                    break;
                }
            }
            dice = (0..handful.count).fold(dice, |sum, _| sum.plus(&die));
        }
        dice.iter().map(|(rolled, chance)| (rolled + amount.fixed(moment), chance)).collect()
    }

    pub fn mean(&self) -> f64 {
        (0..).zip(&self.0).fold(0.0, |sum, (hits, chance)| sum + f64::from(hits) * chance)
    }

    /// The mean number of attacks that it takes to do `hits` in all; none if no attack does any.
    pub fn mean_attacks_for(&self, hits: i32) -> Option<f64> {
        let (hits, hurting) = ((hits.max(0) as usize).min(MOST), self.0.get(1..)?);
        let progress = Some(hurting.iter().rev().sum::<f64>()).filter(|&chance| chance > 0.0)?;
        // `pending[h]` gathers the chance-weighted attacks still needed after a first one that leaves fewer than h.
        let (mut pending, mut needed) = (vec![0.0; hits + 1], 0.0);
        for left in 1..=hits {
            needed = (1.0 + pending[left]) / progress;
            pending[left + 1..].iter_mut().zip(hurting).for_each(|(sum, chance)| *sum += chance * needed);
        }
        Some(needed)
    }
}

impl FromIterator<(i32, f64)> for Spread {
    fn from_iter<I: IntoIterator<Item = (i32, f64)>>(chances: I) -> Self {
        let mut spread = Self::default();
        chances.into_iter().for_each(|(hits, chance)| spread.add(hits, chance));
        spread
    }
}
