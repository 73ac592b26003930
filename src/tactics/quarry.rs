//! How good a target one foe is at this moment.

use super::{appeal::Appeal, closing::ap_to_cover};
use crate::{
    fight::{Fighter, Order, Stage},
    rules::{Limit, Temper},
};

/// Another foe has to be this much the better target, or he keeps the one that he has.
const WORTH_A_CHANGE: f32 = 1.1;
/// Each friend who is on a foe already makes him this much the better target.
const WORTH_OF_A_FRIEND: f32 = 0.15;
/// Each point of DEF that a foe has declared makes him take this much longer to drop.
const COST_OF_HIS_GUARD: f32 = 0.2;
/// However much DEF a foe gives up, he takes this share of the usual time.
const LEAST_GUARDED: f32 = 0.3;
/// With positions, those who come after a foe has been promised this many times his hits may find nobody to strike.
const OVERKILL: f32 = 1.5;
const COST_OF_OVERKILL: f32 = 4.0;

/// What a fighter looks for in a target.
#[derive(Debug, Clone, Copy)]
pub(super) enum Preference {
    Unclaimed,
    Menacing,
    Weak,
    NearestInPairs,
    NearestAlone,
}

impl Preference {
    #[inline]
    pub fn of(order: Order, temper: Temper) -> Self {
        match (order, temper) {
            (Order::SpreadOut, _) => Self::Unclaimed,
            (Order::FocusFire, _) | (_, Temper::Cunning) => Self::Menacing,
            (_, Temper::Beast) => Self::Weak,
            (_, Temper::Brute) => Self::NearestInPairs,
            (_, Temper::Mindless) => Self::NearestAlone,
        }
    }
}

/// He takes the foe who costs least. It is one number, since every declaration compares several.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost(u64);

impl Cost {
    pub const MAX: Self = Self(u64::MAX);

    /// Each part counts only between foes who are equal in those before it. `band` has 24 bits.
    #[inline(always)]
    fn new(reasons_to_leave: [bool; 3], band: u32, within_band: f32) -> Self {
        let reasons = reasons_to_leave.into_iter().fold(0, |bits, is_so| bits << 1 | u32::from(is_so));
        // Floats that are not negative are in the same order as their bits.
        Self(u64::from(reasons << 24 | band) << 32 | u64::from(within_band.max(0.0).to_bits()))
    }
}

pub(super) struct Quarry<'a> {
    pub prey: &'a Fighter,
    pub appeal: Appeal,
    pub declared_def: i32,
    /// None with no positions.
    pub feet: Option<i32>,
    /// How many others have him for their target.
    pub crowd: u16,
    /// He is the fighter's target already.
    pub is_held: bool,
}

impl Quarry<'_> {
    /// `walk` gives the feet that the fighter goes for one AP.
    #[inline(always)]
    pub fn cost(&self, preference: Preference, walk: impl FnOnce() -> i32) -> Cost {
        let Self { prey, appeal, feet, crowd, is_held, .. } = *self;
        let rounds = self.rounds_to_drop() + feet.map_or(0.0, |feet| rounds_to_cover(feet - appeal.reach, walk()));
        let steps = feet.map_or(0, |feet| (feet + 4) / 10).min(0xfff) as u32;
        let (band, mut cost) = match preference {
            Preference::Unclaimed => (u32::from(crowd) << 12 | steps, rounds),
            Preference::Menacing => (0, rounds * appeal.weight / (1.0 + WORTH_OF_A_FRIEND * f32::from(crowd))),
            Preference::Weak => (0, rounds / (1.0 + f32::from(crowd))),
            Preference::NearestInPairs => (steps << 12 | u32::from(crowd / 2), rounds),
            Preference::NearestAlone => (steps << 12 | u32::from(crowd), feet.unwrap_or(0) as f32),
        };
        if feet.is_some() && f32::from(crowd) * appeal.sides_damage > OVERKILL * prey.hits as f32 {
            cost *= COST_OF_OVERKILL;
        }
        if !is_held {
            cost *= WORTH_A_CHANGE;
        }
        // One whom he cannot hurt, or who is out cold or running, is left until nobody else is.
        Cost::new([!appeal.can_hurt, !prey.is_standing(), prey.totals.lacks(Limit::Nerve)], band, cost)
    }

    /// About how many it would take him alone, once he is near enough.
    #[inline(always)]
    fn rounds_to_drop(&self) -> f32 {
        let Self { prey, appeal, .. } = *self;
        let is_open = prey.totals.lacks(Limit::Defense) && (prey.turn.stage != Stage::Undeclared || !prey.can_act());
        let guarded = (1.0 + COST_OF_HIS_GUARD * self.declared_def as f32).max(LEAST_GUARDED);
        let rounds_a_hit = match () {
            () if is_open => appeal.rounds_a_hit_when_open,
            // Those who ran from foe to foe in search of a lowered guard would leave each other striking at air.
            () if appeal.closes && self.feet.is_some() => appeal.rounds_a_hit,
            () => appeal.rounds_a_hit * guarded,
        };
        // The last blow takes a whole turn, however little is left to do.
        prey.hits as f32 * rounds_a_hit + 0.5
    }
}

/// A short walk is free, a short run spoils the attack, and anything more takes the round.
fn rounds_to_cover(feet: i32, walk: i32) -> f32 {
    match ap_to_cover(feet, walk) {
        ..=1 => 0.0,
        2 => 0.4,
        ap => 1.0 + ap as f32 / 8.0,
    }
}
