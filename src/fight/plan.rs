//! What a fighter declares.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Point, Who};
use crate::{field::DoorId, magic::Casting, rules::CombatRules, text::keywords};

pub(crate) const MOST_TARGETS: usize = 14;
pub(crate) type Targets = tinyvec::ArrayVec<[Who; MOST_TARGETS]>;

keywords! {
    /// Where a Called Shot is aimed.
    pub(crate) enum Location {
        Head = "head",
        Arm = "arm" | "weapon-arm",
        OffArm = "off-arm" | "shield-arm",
        Leg = "leg",
    }
}

/// One of a fighter's attacks with one of its Moves, as places in the arsenal.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Technique {
    pub attack: u8,
    pub with: u16,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Strike {
    pub technique: Technique,
    pub target: Who,
    /// A Double Shot's second target, or the others caught in a breath when there are no positions.
    pub others: Targets,
    pub called: Option<Location>,
    pub off_hand: bool,
    pub behind: bool,
    /// The target was approached unnoticed.
    pub sneak: bool,
    pub waylay: bool,
    /// Declared on a foe who is expected to come within reach.
    pub awaits: bool,
    /// The distance that the table states, when there are no positions.
    pub range: Option<u16>,
}

impl Strike {
    #[inline]
    pub fn new(technique: Technique, target: Who) -> Self {
        Self { technique, target, ..Self::default() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Defence {
    pub technique: Technique,
    /// Which way a Dancing Dodge goes; left out, straight back.
    pub toward: Option<Point>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cast {
    pub casting: Arc<Casting>,
    pub targets: Targets,
    /// The centre of its radius, if that is a place and not the first target.
    pub at: Option<Point>,
    pub fast: bool,
    pub range: Option<u16>,
}

impl Cast {
    pub fn new(casting: Arc<Casting>, target: Option<Who>) -> Self {
        Self { casting, targets: target.into_iter().collect(), at: None, fast: false, range: None }
    }

    /// A helpful spell that is aimed at nobody and nowhere falls on its caster.
    pub fn is_on_caster(&self) -> bool {
        self.targets.is_empty() && self.at.is_none() && !self.casting.is_hostile()
    }
}

keywords! {
    pub(crate) enum Pace {
        Walk = "move",
        Run = "run",
        /// As far as an Athletics roll says.
        Sprint = "sprint",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Goal {
    Toward(Who),
    Away(Who),
    To(Point),
    /// The table keeps track.
    Anywhere,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stride {
    pub pace: Pace,
    pub ap: u8,
    pub goal: Goal,
}

keywords! {
    pub(crate) enum Care {
        StopBleeding = "bleeding",
        Stabilize = "stabilize" | "stabilise",
        /// Before a rest, to add to its healing.
        Tend = "tend",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Action {
    Strike(Strike),
    Defend(Defence),
    /// With an Escape or a Reversal, or by a plain Save.
    BreakFree(Option<Technique>),
    KeepHold,
    Cast(Cast),
    Use {
        supply: u16,
        target: Who,
    },
    Move(Stride),
    /// A run from the nearest foe, which takes him out of the fight if he gets away.
    Flee {
        ap: u8,
    },
    Surrender,
    Stand,
    Draw {
        arm: u8,
        off_hand: bool,
    },
    PickUp {
        arm: u8,
    },
    PickUpFocus,
    Door {
        door: DoorId,
        opens: bool,
    },
    /// `volley` is the Move to load several missiles for.
    Load {
        arm: u8,
        volley: Option<u16>,
    },
    FirstAid {
        target: Who,
        care: Care,
    },
    Skill {
        skill: u16,
        tn: i32,
    },
    /// Whatever else the GM puts a price on, concentration included.
    Other {
        ap: u8,
    },
}

impl Location {
    pub fn words(self) -> &'static str {
        if self == Self::OffArm { "off arm" } else { self.id() }
    }
}

impl Action {
    pub fn is_hostile(&self) -> bool {
        matches!(self, Self::Strike(_)) || matches!(self, Self::Cast(cast) if cast.casting.is_hostile())
    }

    /// The fighters whom it is aimed at, or moves by.
    pub fn named(&self) -> Vec<Who> {
        match self {
            Self::Strike(strike) => [strike.target].into_iter().chain(strike.others).collect(),
            Self::Cast(cast) => cast.targets.to_vec(),
            Self::Use { target, .. } | Self::FirstAid { target, .. } => vec![*target],
            Self::Move(Stride { goal: Goal::Toward(other) | Goal::Away(other), .. }) => vec![*other],
            _ => Vec::new(),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Plan {
    pub actions: SmallVec<[Action; 2]>,
    /// AB given up for DEF.
    pub defensive: u16,
    /// A Two Weapon Combo's second attack given up for DEF.
    pub guard: bool,
    /// The lower initiative to act at.
    pub hold: Option<i32>,
    /// The AP paid in earlier rounds, and for how many of the actions.
    pub carried: Option<(i32, u8)>,
}

impl Plan {
    #[inline]
    pub fn of(action: Action) -> Self {
        let mut plan = Self::default();
        plan.actions.push(action);
        plan
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        let Self { actions, defensive, guard, hold, carried } = self;
        actions.clear();
        (*defensive, *guard, *hold, *carried) = (0, false, None, None);
    }

    pub fn strikes(&self) -> impl Iterator<Item = &Strike> + Clone {
        self.actions.iter().filter_map(|action| if let Action::Strike(strike) = action { Some(strike) } else { None })
    }
}

/// What a legal plan costs and does to the round.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Terms {
    /// Less any paid in earlier rounds.
    pub ap: i32,
    /// From the Move.
    pub def: i32,
    pub guard: i32,
    pub shifted: i32,
    pub forfeits_shield: bool,
    /// It holds an attack that invites a Cross.
    pub off_hand: bool,
    /// From running, to the round's other actions.
    pub running: i32,
    /// The whole round is spent running.
    pub runs_flat_out: bool,
    /// From shooting on the move.
    pub moving: i32,
    /// What each of several attacks from high skill loses.
    pub sharing: i32,
}

impl Terms {
    /// All that the plan adds to his DEF.
    #[inline]
    pub fn declared_def(&self, combat: &CombatRules) -> i32 {
        self.def + self.guard + self.shifted * combat.def_per_shifted_ab
    }
}
