//! Exact chances, found by summing the resolver's own functions over every total of the dice.

mod aftermath;
mod blows;
mod casting;
mod compare;
mod danger;
mod spread;
#[cfg(test)]
pub(crate) mod tests;
mod two_d10;

use schemars::JsonSchema;
use serde::Serialize;

pub use self::blows::Odds;
use self::two_d10::Tail;
pub(crate) use self::{blows::OddsView, casting::CastingOdds, danger::Danger, two_d10::TWO_D10};
use crate::rules::Rules;

/// The chances of a skill roll or a Save.
///
/// ```
/// let odds = novus::CheckOdds::new(&novus::Rules::built_in()?, 0, 15);
/// assert!((odds.success() - 0.264).abs() < 1e-12);
/// # Ok::<(), novus::ReadError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct CheckOdds {
    success: f64,
    boon: f64,
    snag: f64,
    /// With a Fate Point in hand.
    success_with_fate: f64,
    error_bound: f64,
}

impl CheckOdds {
    /// For 2d10 + `bonus` against `tn`.
    pub fn new(rules: &Rules, bonus: i32, tn: i32) -> Self {
        let (rolls, needed) = (&rules.book().rolls, tn.saturating_sub(bonus).clamp(-1_000_000, 1_000_000));
        Self {
            success: TWO_D10.at_least(needed),
            boon: TWO_D10.chance(|total| rolls.boons(total - needed) > 0),
            snag: TWO_D10.chance(|total| rolls.snags(total - needed) > 0),
            success_with_fate: TWO_D10.at_least(needed - rolls.fate_bonus),
            error_bound: TWO_D10.error_bound,
        }
    }

    /// The chance of meeting the TN.
    pub fn success(&self) -> f64 {
        self.success
    }

    /// The chance of at least one Boon Point.
    pub fn boon(&self) -> f64 {
        self.boon
    }

    /// The chance of at least one Snag Point.
    pub fn snag(&self) -> f64 {
        self.snag
    }

    /// The most by which any of these chances is too low, from cutting off the endless chains of the dice.
    pub fn error_bound(&self) -> f64 {
        self.error_bound
    }

    pub(crate) fn success_with_fate(&self) -> f64 {
        self.success_with_fate
    }

    /// A Save earns neither Boons nor Snags.
    pub(crate) fn as_save(self) -> Self {
        Self { boon: 0.0, snag: 0.0, ..self }
    }
}
