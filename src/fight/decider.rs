//! What the resolver cannot know, and asks for.

use serde::{Deserialize, Serialize};

use super::{Cast, Defence, Offer, Picks, Point, Roster, Scene, Strike, Tally, Targets, Who, log::LogEntry};
use crate::{
    dice::{Die, Streams},
    rules::{Stat, Usage},
};

/// What dice are rolled for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Why {
    Initiative,
    Attack,
    Block,
    Casting,
    Counterspell,
    Skill,
    Save(Stat),
    /// A trap's or a fall's roll against this fighter.
    Hazard,
    Duration,
    Distance,
    Direction,
    Hits,
}

/// His own actions, what he rolls in answer to others, and amounts.
const STREAMS_EACH: usize = 3;

impl Why {
    /// Where among [`Roster::dice_streams`] a fighter's dice for this come from.
    #[inline]
    pub fn stream_of(self, who: Who) -> usize {
        let own = match self {
            Self::Initiative | Self::Attack | Self::Casting => 0,
            Self::Block | Self::Counterspell | Self::Skill | Self::Save(_) | Self::Hazard => 1,
            Self::Duration | Self::Distance | Self::Direction | Self::Hits => 2,
        };
        who.index() * STREAMS_EACH + own
    }
}

impl Roster {
    /// Dice that go by each fighter's side and his place in it, so that two versions of a fight have the same luck.
    pub fn dice_streams(&self, seed: u64) -> Streams {
        let mut seated = vec![0; self.sides.len()];
        let keys = self.seats.iter().flat_map(|seat| {
            seated[seat.side] += 1;
            let fighter = (seat.side as u64) << 32 | seated[seat.side] << 8;
            (0..STREAMS_EACH as u64).map(move |own| fighter | own)
        });
        Streams::new(keys, seed)
    }
}

impl std::fmt::Display for Why {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Initiative => "initiative",
            Self::Attack => "attack",
            Self::Block => "Block",
            Self::Casting => "casting roll",
            Self::Counterspell => "counterspell",
            Self::Skill => "skill roll",
            Self::Save(stat) => return write!(f, "{} Save", stat.short()),
            Self::Hazard => "hazard",
            Self::Duration => "duration",
            Self::Distance => "distance",
            Self::Direction => "direction",
            Self::Hits => "hits",
        })
    }
}

/// An attack that is about to resolve.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Threat {
    pub attacker: Who,
    pub target: Who,
    /// None for a spell or a breath, which cannot be blocked.
    pub usage: Option<Usage>,
    /// The unshifted AB.
    pub ab: i32,
    /// It pushes or floors.
    pub unbalances: bool,
}

/// What a threat comes from, for working out its odds.
#[derive(Debug, Clone)]
pub(crate) enum Assault {
    Strike(Strike),
    Spell(Cast),
    Trap { has_attack: bool },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum AimFor {
    /// The declared target has dropped or gone.
    Replacement,
    ExtraAttack,
    ExtraTarget,
}

/// A target that has to be chosen in the middle of an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Aim {
    pub who: Who,
    pub purpose: AimFor,
    /// In feet; none for no limit.
    pub reach: Option<i32>,
    pub at_foes: bool,
    pub taken: Targets,
    /// The target of the attack that earned this one.
    pub usual: Option<Who>,
}

impl Scene<'_> {
    #[inline]
    pub fn can_aim(self, aim: &Aim, target: Who) -> bool {
        let is_there = || if aim.at_foes { self.is_in_the_fight(target) } else { self.state[target].is_present() };
        let is_within = |reach: i32| self.distance(aim.who, target).is_none_or(|feet| feet <= reach);
        self.roster.are_foes(aim.who, target) == aim.at_foes
            && is_there()
            && aim.reach.is_none_or(is_within)
            && !aim.taken.contains(&target)
            && self.sees(aim.who, target)
    }
}

/// The people or the program that a fight is played by. Any question can be answered with "wait".
pub(crate) trait Decider {
    type Wait;
    /// [`Working`](super::log::Working) to have a log with its arithmetic, `i32` to have none.
    type Tally: Tally;

    fn face(&mut self, who: Who, why: Why, die: Die) -> Result<u8, Self::Wait>;

    /// Whether the last face came from a real die.
    fn was_typed(&self) -> bool {
        false
    }

    /// Whether to spend a Fate Point on a roll that stands at `total`.
    fn fate(&mut self, scene: Scene<'_>, who: Who, why: Why, total: i32, tn: i32) -> Result<bool, Self::Wait>;

    /// The defence to cancel into, if any. Asked only of a target who can cancel.
    fn react(
        &mut self,
        scene: Scene<'_>,
        threat: &Threat,
        assault: impl FnOnce() -> Assault,
    ) -> Result<Option<Defence>, Self::Wait>;

    fn counter(&mut self, scene: Scene<'_>, who: Who, caster: Who) -> Result<bool, Self::Wait>;

    fn spend(&mut self, scene: Scene<'_>, offer: &Offer) -> Result<Picks, Self::Wait>;

    fn aim(&mut self, scene: Scene<'_>, aim: &Aim) -> Result<Option<Who>, Self::Wait>;

    fn record(&mut self, entry: LogEntry);

    /// Whether the GM has hidden him from another.
    fn is_unseen(&self, _who: Who, _by: Who) -> bool {
        false
    }

    /// He has just gone along a path, or swung a door, and that has been recorded. Who sees whom may have changed.
    #[inline]
    fn note_move(&mut self, _: Scene<'_>, _who: Who, _path: &[Point]) {}
}
