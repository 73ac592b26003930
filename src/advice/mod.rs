//! What to buy, a character who builds himself, and what an entry is worth. Each is answered by playing fights.
//!
//! Versions of one hero run a [`Gauntlet`] on the same dice, and a [`Contest`](contest::Contest) gives further
//! fights to those that are close. No build is written by hand: all of it follows from the packs.

mod bundles;
mod calling;
mod changes;
mod choices;
mod contest;
mod essentials;
mod gauntlet;
mod life;
mod market;
mod names;
mod opposition;
mod price;
mod ranking;
mod spender;
mod spending;
mod spread;
mod suggestion;
mod wish;

use std::{fmt, num::NonZeroUsize, sync::Arc};

pub(crate) use self::{
    calling::lives_by_magic,
    changes::Changes,
    choices::Chooser,
    market::Market,
    names::invent_name,
    price::priced_entries,
    spending::{SpendingView, USUAL_COMBAT_SHARE},
    suggestion::{Purchase, Sureness},
    wish::HIGHEST_LEVEL_BUILT,
};
use self::{gauntlet::Gauntlet, opposition::Opposition};
pub use self::{
    price::{Appraisal, Verdict},
    spending::{Reason, Spending},
    suggestion::{Advice, Suggestion},
    wish::{Leaning, Wish},
};
use crate::{
    fight::{Combatant, Encounter},
    rules::Rules,
};

pub(crate) const USUAL_FIGHTS: u64 = 120_000;

/// Weighs purchases by the fights that they win. The same seed gives the same answer on any number of threads.
///
/// ```
/// let rules = novus::Rules::built_in()?;
/// let text = "format = 1\nname = 'Wat'\nequipment.weapons = ['club']\n[[level]]\ntalents = ['combat-training-ii']
///     ranks = { stealth = 4 }";
/// let goblin = novus::Combatant::creature(&rules, "goblin")?;
/// let advice = novus::Adviser::new(&rules).against(&goblin).fights(2_000).advise(&text.parse()?);
/// assert_eq!(advice.suggestions()[0].id(), "bludgeons");
/// # Ok::<(), novus::ReadError>(())
/// ```
#[derive(Clone)]
pub struct Adviser {
    rules: Rules,
    opposition: Opposition,
    fights: u64,
    seed: u64,
    threads: NonZeroUsize,
    should_stop: Arc<dyn Fn() -> bool + Send + Sync>,
}

impl Adviser {
    /// It judges against a spread of foes that fits the hero, from seed 0, on one thread.
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            opposition: Opposition::Spread,
            fights: USUAL_FIGHTS,
            seed: 0,
            threads: NonZeroUsize::MIN,
            should_stop: Arc::new(|| false),
        }
    }

    /// Judges by a duel with this foe.
    #[must_use]
    pub fn against(self, foe: &Combatant) -> Self {
        Self { opposition: Opposition::Duel(foe.clone()), ..self }
    }

    /// Judges by this encounter. The hero takes the place of his namesake in its party, or else joins that.
    #[must_use]
    pub fn in_encounter(self, encounter: &Encounter) -> Self {
        Self { opposition: Opposition::Encounter(Box::new(encounter.clone())), ..self }
    }

    /// About how many fights may go to telling close purchases apart. With 0, each gets only a first few.
    #[must_use]
    pub fn fights(self, fights: u64) -> Self {
        Self { fights, ..self }
    }

    /// Starts the dice from this seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Shares the fights among so many threads. More than four are not used.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Plays no more fights once `should_stop` says so, and answers from those that it has played.
    #[must_use]
    pub fn until(self, should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { should_stop: Arc::new(should_stop), ..self }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        (self.should_stop)()
    }
}

impl fmt::Debug for Adviser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { fights, seed, threads, .. } = self;
        f.debug_struct("Adviser")
            .field("fights", fights)
            .field("seed", seed)
            .field("threads", threads)
            .finish_non_exhaustive()
    }
}
