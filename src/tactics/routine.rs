//! Declarations that are worked out once and then repeated.
//!
//! With no positions, what a fighter without magic declares depends on a few facts, which soon recur.

use crate::{
    fight::{Action, Plan, Scene, Strike, Terms, Who},
    rules::{Condition, Limit},
};

/// The most of anything that the key tells apart, and so the most missiles that one attack may need.
pub(super) const PLENTY: i32 = 3;
const MOST_ARMS: usize = 6;

/// Values found by a number that the engine makes, so a quick hash is safe.
pub(super) type Memo<T> = rustc_hash::FxHashMap<u64, T>;

/// Adds flags to the low end of a key.
#[inline(always)]
pub(super) fn with_flags<const N: usize>(key: u64, flags: [bool; N]) -> u64 {
    flags.into_iter().fold(key, |key, flag| key << 1 | u64::from(flag))
}

/// A legal plan with its terms and worth, or the finding that there is none.
#[derive(Debug, PartialEq)]
pub(super) struct Routine {
    pub plan: Plan,
    pub rated: Option<(Terms, f64)>,
}

impl Routine {
    /// All that choosing a plan and testing it read of the two fighters; none if that is too much to keep.
    /// A debug build works every plan out afresh as well, so a fact that is missing here fails the tests.
    #[inline]
    pub fn key(scene: Scene<'_>, who: Who, target: Who) -> Option<u64> {
        let (fighter, foe, arms) = (&scene.state[who], &scene.state[target], &scene.roster.profile(who).arsenal.arms);
        let is_wounded = fighter.ailments.if_any().is_some_and(|it| it.wounds.iter().any(|wound| wound.damage > 0));
        let is_whole = !is_wounded && fighter.winded == 0;
        let has_round = scene.budget(who) == scene.roster.combat.ap.per_round && fighter.can_act();
        if !is_whole || !has_round || fighter.at.is_some() || arms.len() > MOST_ARMS {
            return None;
        }
        let (stocks, totals, few) = (&fighter.stocks[..], &fighter.totals, |count: i32| count.clamp(0, PLENTY) as u64);
        let mut key = fighter.dropped.iter().fold(0, |key, (arm, _)| key | 1 << arm);
        for arm in arms {
            let (own, missiles) = (&stocks[arm.supply], arm.ammunition.map_or(0, |supply| stocks[supply].left));
            key = key << 6 | few(own.left) << 4 | few(own.loaded) << 2 | few(missiles);
        }
        key = fighter.hands.iter().fold(key, |key, hand| key << 3 | hand.map_or(7, u64::from));
        let own =
            [totals.has(Condition::Prone), totals.is_rooted, totals.lacks(Limit::Arms), totals.lacks(Limit::Movement)];
        Some(with_flags(with_flags(key, own), [foe.engaged, super::approach::is_nearly_done(scene, target)]))
    }

    /// Fills in an empty plan with this one, against another of the same kind of foe.
    #[inline]
    pub fn repeat(&self, target: Who, plan: &mut Plan) -> Option<(Terms, f64)> {
        for action in &self.plan.actions {
            plan.actions.push(match *action {
                Action::Strike(strike) => Action::Strike(Strike { target, ..strike }),
                ref other => other.clone(),
            });
        }
        (plan.guard, plan.defensive) = (self.plan.guard, self.plan.defensive);
        self.rated
    }
}
