//! The commands that make something happen in the game. One that waits for a die is stored with the fight.

use serde::{Deserialize, Serialize};

use super::{
    Arrival, Destination, Handout,
    bounds::{self, Bounds},
    verb::Verb,
};
use crate::{
    character::Goods,
    field::{DoorId, DoorState},
    fight::{Morale, Plan, Point, Trap, Who, log::Trade},
    magic::Focus,
    rules::{Activity, Aspect, Condition, Effect, Quality, Stat, Time},
    text::{Id, keywords},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Directive {
    /// Calls for initiative.
    Start,
    End {
        winning_side: Option<usize>,
    },
    /// In a fight, his plan for the round. Outside one, it is carried out at once.
    Declare(Who, Plan),
    /// After declaring, he waits until this initiative.
    Hold(Who, i32),
    Adjust(Vec<Who>, Adjustment),
    CallRoll(Vec<Who>, RollCall),
    /// The second resists.
    Oppose((Who, Check), (Who, Check)),
    PassTime {
        time: Time,
        activity: Activity,
        /// Those who spend it in another way.
        except: Vec<(Who, Activity)>,
    },
    EncounterChecks {
        time: Time,
        in_camp: bool,
        modifier: i32,
    },
    Treasure {
        level: i32,
    },
    /// What the GM has prepared in the scene, and what he has left to the treasure table.
    SceneTreasure {
        goods: Goods,
        level: Option<i32>,
    },
    Award {
        heroes: Vec<Who>,
        xp: i32,
        reason: String,
        /// It is the award for the fight that has just ended.
        is_for_fight: bool,
    },
    Trade(Trade),
    /// The fallen leave the board.
    Clear,
    /// Those who were hidden come into view.
    Reveal(Vec<Who>),
    Arrive(Arrival),
    /// Someone who has left takes his seat again.
    Return(Who),
    /// Each is to make the roll when he is ready.
    AskForRoll {
        fighters: Vec<Who>,
        check: Check,
        tn: i32,
    },
    MakeAskedRoll(Vec<Who>),
    WithdrawRoll,
    Note(String),
    /// With none, the last is put away.
    Show(Option<Handout>),
    /// Between fights, he goes all the way.
    Walk(Who, Destination),
    SetDoor(DoorId, DoorState),
    Fog {
        /// Of a rectangle. With none, it is all of the map.
        corners: Option<[Point; 2]>,
        is_lifted: bool,
    },
    /// The map is now the one with this place in the roster.
    RedrawMap(usize),
}

/// What the GM changes about a fighter by hand.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Adjustment {
    Set(Figure, i32),
    Damage {
        hits: i32,
        kind: Option<Quality>,
    },
    Heal(i32),
    Impose {
        condition: Condition,
        rounds: Option<i32>,
    },
    Modify(Modifier),
    Lift(Lifting),
    /// Several fighters stand in a line from there, or round it on a map.
    Place(Point),
    /// So many feet across and down, which keeps several fighters in formation.
    Shift(Point),
    Focus(Focus),
    Morale(Morale),
    Remove,
}

keywords! {
    /// A figure that the GM can set.
    pub(crate) enum Figure {
        Hits = "hits",
        SpellPoints = "sp",
        FatePoints = "fate",
        Ap = "ap",
        Initiative = "init",
        Bleeding = "bleed",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Modifier {
    pub to: Aspect,
    pub by: i32,
    pub rounds: Option<i32>,
    pub next_roll_only: bool,
    /// It replaces an earlier one with the same label. Those with none add up.
    pub label: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Lifting {
    Condition(Condition),
    /// The modifiers with this label.
    Labelled(Id),
    AllModifiers,
}

/// A roll that each of some fighters makes or suffers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RollCall {
    Check { check: Check, tn: i32 },
    Identify { spell_points: i32 },
    Attune { abilities: i32 },
    RegainFocus,
    Fall { feet: i32 },
    Trap(Trap),
    Poison(Vec<Effect>),
}

/// A skill roll or a Save, whoever makes it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Check {
    Skill(Id),
    Save(Stat),
}

impl Directive {
    pub fn adjust(who: Who, adjustment: Adjustment) -> Self {
        Self::Adjust(vec![who], adjustment)
    }

    pub(super) fn verb(&self) -> Option<Verb> {
        let verb = match self {
            Self::Declare(..) | Self::Hold(..) | Self::Walk(..) => return None,
            Self::Start => Verb::Go,
            Self::End { .. } => Verb::End,
            Self::Adjust(_, adjustment) => adjustment.verb(),
            Self::CallRoll(_, roll) => roll.verb(),
            Self::Oppose(..) => Verb::Oppose,
            Self::PassTime { .. } => Verb::Pass,
            Self::EncounterChecks { .. } => Verb::Encounters,
            Self::Treasure { .. } | Self::SceneTreasure { .. } => Verb::Treasure,
            Self::Award { .. } => Verb::Xp,
            Self::Trade(_) => Verb::Give,
            Self::Clear => Verb::Clear,
            Self::Reveal(_) => Verb::Show,
            Self::Arrive(_) | Self::Return(_) => Verb::Add,
            Self::MakeAskedRoll(_) => Verb::Check,
            // These are the GM's alone, as `check` is not.
            Self::AskForRoll { .. } | Self::WithdrawRoll => Verb::Oppose,
            Self::Note(_) | Self::Show(_) => Verb::Note,
            Self::SetDoor(..) => Verb::Door,
            Self::Fog { .. } | Self::RedrawMap(_) => Verb::Fog,
        };
        Some(verb)
    }

    /// The fighters for whom it is given, as against those whom they aim at.
    pub(super) fn subjects(&self) -> &[Who] {
        match self {
            Self::Declare(who, _) | Self::Hold(who, _) | Self::Walk(who, _) => std::slice::from_ref(who),
            Self::Adjust(fighters, _) | Self::CallRoll(fighters, _) | Self::MakeAskedRoll(fighters) => fighters,
            // Who may trade with whom is decided on the trade itself.
            Self::Trade(_) => &[],
            // With nobody named here, only its verb's row keeps a player from giving it.
            Self::Start
            | Self::End { .. }
            | Self::Oppose(..)
            | Self::PassTime { .. }
            | Self::EncounterChecks { .. }
            | Self::Treasure { .. }
            | Self::SceneTreasure { .. }
            | Self::Award { .. }
            | Self::Clear
            | Self::Reveal(_)
            | Self::Arrive(_)
            | Self::Return(_)
            | Self::AskForRoll { .. }
            | Self::WithdrawRoll
            | Self::Note(_)
            | Self::Show(_)
            | Self::SetDoor(..)
            | Self::Fog { .. }
            | Self::RedrawMap(_) => &[],
        }
    }
}

impl Adjustment {
    fn verb(&self) -> Verb {
        match self {
            Self::Set(Figure::Hits, _) => Verb::Hits,
            Self::Set(Figure::SpellPoints, _) => Verb::Sp,
            Self::Set(Figure::FatePoints, _) => Verb::Fate,
            Self::Set(Figure::Ap, _) => Verb::Ap,
            Self::Set(Figure::Initiative, _) => Verb::Init,
            Self::Set(Figure::Bleeding, _) => Verb::Bleed,
            Self::Damage { .. } => Verb::Damage,
            Self::Heal(_) => Verb::Heal,
            Self::Impose { .. } => Verb::Condition,
            Self::Modify(_) => Verb::Mod,
            Self::Lift(_) => Verb::Lift,
            Self::Place(_) | Self::Shift(_) => Verb::Place,
            Self::Focus(_) => Verb::Focus,
            Self::Morale(_) => Verb::Morale,
            Self::Remove => Verb::Remove,
        }
    }
}

impl Figure {
    pub fn bounds(self) -> Bounds {
        match self {
            Self::Hits | Self::Initiative => bounds::SIGNED_AMOUNT,
            Self::SpellPoints | Self::FatePoints | Self::Ap | Self::Bleeding => bounds::AMOUNT,
        }
    }
}

impl RollCall {
    fn verb(&self) -> Verb {
        match self {
            Self::Check { .. } => Verb::Check,
            Self::Identify { .. } => Verb::Identify,
            Self::Attune { .. } => Verb::Attune,
            Self::RegainFocus => Verb::Focus,
            Self::Fall { .. } => Verb::Fall,
            Self::Trap(_) => Verb::Trap,
            Self::Poison(_) => Verb::Poison,
        }
    }
}
