//! Advice, as it is given.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Changes, gauntlet::Gain};
use crate::{character::Ware, rules::Kind, text::Id};

/// What a suggestion is to buy.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Purchase {
    One(Ware),
    /// A Style's ranks with the Moves that it opens, or a spell with the ranks to cast it.
    Together(Vec<Ware>),
    /// A weapon or a piece of armor.
    Item,
}

/// What the fights have shown of a purchase.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sureness {
    /// It changes nothing that a fight reads.
    NotForFights,
    /// No fight was played before the adviser was stopped.
    Untried,
    /// Any difference may be luck.
    Unclear,
    Gains,
    Loses,
}

/// One purchase, and what it is worth. It serialises as one of the `options` of `novus advise --json`.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Suggestion {
    /// For a rank, its skill's.
    pub(crate) id: Id,
    /// `style` is for a Style's ranks and Moves together, and `school` for a spell with the ranks to cast it.
    pub(crate) kind: Kind,
    pub(crate) name: String,
    /// The skill that a Move is bought under.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) skill: Option<Id>,
    /// In CP.
    pub(crate) cost: i32,
    /// The change in the chance of winning.
    pub(crate) gain: f64,
    /// Its 95% bounds.
    pub(crate) interval: (f64, f64),
    pub(crate) fights: u64,
    /// From 1, by gain for each CP. Those that cannot be told apart share one. Null if the gain may be luck.
    pub(crate) rank: Option<usize>,
    /// For several purchases together, all that is bought.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) includes: Vec<String>,
    #[serde(flatten)]
    pub(crate) changes: Changes,
    /// Its price or one of its figures is a stand-in.
    pub(crate) stand_in: bool,
    #[serde(skip)]
    pub(crate) purchase: Purchase,
    #[serde(skip)]
    pub(crate) sureness: Sureness,
}

impl Suggestion {
    /// The id of what is bought. For a rank, that is its skill's.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// `skill`, `move`, `talent`, `spell` or `base`; `style` for a Style's ranks and Moves together; or `school`
    /// for a spell together with the ranks that it takes to cast it.
    pub fn kind(&self) -> &str {
        self.kind.id()
    }

    /// Its printed name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The id of the skill that a Move is bought under.
    pub fn skill(&self) -> Option<&str> {
        self.skill.as_deref()
    }

    /// In CP.
    pub fn cost(&self) -> i32 {
        self.cost
    }

    /// The change in the chance of winning, from -1 to 1.
    pub fn gain(&self) -> f64 {
        self.gain
    }

    /// The 95% bounds of that gain.
    pub fn interval(&self) -> (f64, f64) {
        self.interval
    }

    /// Its place from 1, by gain for each CP. Those too close to call share one, and a gain that may be luck has none.
    pub fn rank(&self) -> Option<usize> {
        self.rank
    }

    /// What a gain is divided by. One that the class pays for counts as the cheapest there could be.
    pub(crate) fn price(&self) -> f64 {
        if self.purchase == Purchase::Item { 1.0 } else { self.cost.max(1).into() }
    }

    pub(super) fn take_in(&mut self, gain: Gain) {
        (self.gain, self.interval, self.fights) = (gain.mean, (gain.low(), gain.high()), gain.fights);
        self.sureness = match () {
            () if gain == Gain::NONE => Sureness::NotForFights,
            () if gain.fights == 0 => Sureness::Untried,
            () if gain.is_clear() => Sureness::Gains,
            () if (Gain { mean: -gain.mean, ..gain }).is_clear() => Sureness::Loses,
            () => Sureness::Unclear,
        };
    }
}

/// Every legal purchase, weighed. It serialises as `novus advise --json` prints it.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Advice {
    /// Whom he was judged against.
    pub(crate) against: String,
    /// That his side wins as he is. Null if no fight was played.
    pub(crate) chance: Option<f64>,
    /// What he has to spend.
    pub(crate) cp: i32,
    /// The best for each CP first.
    pub(crate) options: Vec<Suggestion>,
    /// Those behind the ranked options and the foes.
    pub(crate) stand_ins: Vec<String>,
}

impl Advice {
    /// The best for each CP first. Those with no clear gain come last, and their order means nothing.
    pub fn suggestions(&self) -> &[Suggestion] {
        &self.options
    }

    /// That his side wins as he is, if any fight was played.
    pub fn chance(&self) -> Option<f64> {
        self.chance
    }

    pub(crate) fn ranked(&self) -> impl Iterator<Item = &Suggestion> {
        self.options.iter().filter(|suggestion| suggestion.rank.is_some())
    }

    /// Whether the fight is so one-sided that no purchase can show much.
    pub(crate) fn is_foregone(&self) -> bool {
        self.chance.is_some_and(super::ranking::is_foregone)
    }
}
