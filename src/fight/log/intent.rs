//! A declared plan, in the form that the log keeps and that people read.

use serde::{Deserialize, Serialize};

use smol_str::SmolStr;

use super::reader::Reader;
use crate::{
    fight::{Action, Defence, Goal, Plan, Point, Scene, Stride, Strike, Terms, Who},
    rules::Usage,
    text::{is_default, list},
};

/// One action of a plan.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Intent {
    Act {
        what: String,
        #[serde(default, skip_serializing_if = "is_default")]
        on: Vec<Who>,
        #[serde(default, skip_serializing_if = "is_default")]
        at: Option<Point>,
    },
    Move(Stride),
}

impl Intent {
    pub fn words(&self, reader: Reader<'_>) -> Option<String> {
        match self {
            Self::Act { what, on, at } => {
                let mut aims = Vec::new();
                for &target in on {
                    aims.push(reader.name(target)?.to_owned());
                }
                aims.extend(at.map(|point| point.to_string()));
                Some(if aims.is_empty() { what.clone() } else { format!("{what} on {}", list(aims, "and")) })
            }
            Self::Move(Stride { pace, ap, goal }) => {
                let way = match goal {
                    Goal::Toward(other) => format!(" toward {}", reader.name(*other)?),
                    Goal::Away(other) => format!(" away from {}", reader.name(*other)?),
                    Goal::To(point) => format!(" toward {point}"),
                    Goal::Anywhere => String::new(),
                };
                Some(format!("{pace}{way} for {ap} AP"))
            }
        }
    }
}

/// A whole plan.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Intentions {
    actions: Vec<Intent>,
    #[serde(skip_serializing_if = "is_default")]
    guard: bool,
    #[serde(skip_serializing_if = "is_default")]
    defensive: u16,
    #[serde(skip_serializing_if = "is_default")]
    hold: Option<i32>,
}

impl Intentions {
    pub fn words(&self, reader: Reader<'_>) -> Option<String> {
        let mut parts: Vec<String> = self.actions.iter().map(|action| action.words(reader)).collect::<Option<_>>()?;
        if parts.is_empty() {
            parts.push("wait".into());
        }
        if self.guard {
            parts.push("guard with the second weapon".into());
        }
        if self.defensive > 0 {
            parts.push(format!("shift {} AB to DEF", self.defensive));
        }
        if let Some(ip) = self.hold {
            parts.push(format!("hold until {ip}"));
        }
        Some(parts.join(", "))
    }
}

/// A modifier to DEF that a plan leaves unused.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum LostDef {
    /// Of several Moves, only one gives its DEF.
    Move {
        name: SmolStr,
        def: i32,
    },
    Shield(i32),
}

impl std::fmt::Display for LostDef {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Move { name, def } => write!(f, "the {def:+} to DEF of {name} is not used"),
            Self::Shield(def) => write!(f, "the shield's {def:+} to DEF is not in use"),
        }
    }
}

impl Scene<'_> {
    /// The DEF that a legal plan leaves unused.
    pub fn lost_def(self, who: Who, plan: &Plan, terms: Terms) -> Vec<LostDef> {
        let profile = self.roster.profile(who);
        let moves = plan.strikes().map(|strike| profile.technique(strike.technique).1);
        let unused = moves.filter(|it| it.def != terms.def && it.def != 0);
        let mut lost: Vec<_> = unused.map(|it| LostDef::Move { name: it.name.clone(), def: it.def }).collect();
        lost.dedup();
        let shield = profile.protection.shield;
        lost.extend((terms.forfeits_shield && shield != 0).then_some(LostDef::Shield(shield)));
        lost
    }

    pub fn intentions(self, who: Who, plan: &Plan) -> Intentions {
        Intentions {
            actions: plan.actions.iter().map(|action| self.intent(who, action)).collect(),
            guard: plan.guard,
            defensive: plan.defensive,
            hold: plan.hold,
        }
    }

    pub fn intent(self, who: Who, action: &Action) -> Intent {
        let profile = self.roster.profile(who);
        let arsenal = &profile.arsenal;
        let weapon = |arm: &u8| &arsenal.arms[usize::from(*arm)].name;
        let what = match action {
            Action::Move(stride) => return Intent::Move(*stride),
            Action::Strike(strike) => self.describe_strike(who, strike),
            Action::Defend(Defence { technique, .. }) | Action::BreakFree(Some(technique)) => {
                profile.technique(*technique).1.name.to_string()
            }
            Action::BreakFree(None) => "break free".into(),
            Action::KeepHold => "keep the hold".into(),
            Action::Cast(cast) if cast.fast => format!("fast-cast {}", cast.casting.label()),
            Action::Cast(cast) => format!("cast {}", cast.casting.label()),
            Action::Use { supply, .. } => format!("use {}", arsenal.supplies[usize::from(*supply)].name),
            Action::Flee { .. } => "flee".into(),
            Action::Surrender => "surrender".into(),
            Action::Stand => "stand up".into(),
            Action::Draw { arm, off_hand: false } => format!("draw {}", weapon(arm)),
            Action::Draw { arm, off_hand: true } => format!("draw {} in the off hand", weapon(arm)),
            Action::PickUp { arm } => format!("pick up {}", weapon(arm)),
            Action::PickUpFocus => format!("pick up the {}", self.focus_name(who)),
            Action::Door { door, opens } => format!("{} door {door}", if *opens { "open" } else { "close" }),
            Action::Load { arm, volley: None } => format!("load {}", weapon(arm)),
            Action::Load { arm, volley: Some(with) } => {
                format!("load {} for {}", weapon(arm), arsenal.moves[usize::from(*with)].name)
            }
            Action::FirstAid { care, .. } => format!("First Aid ({care})"),
            Action::Skill { skill, tn } => format!("{} at TN {tn}", profile.skills[usize::from(*skill)].name),
            Action::Other { ap } => format!("something else for {ap} AP"),
        };
        let at = if let Action::Cast(cast) = action { cast.at } else { None };
        Intent::Act { what, on: action.named(), at }
    }

    /// The Move and weapon of an attack, and how it is made.
    pub fn describe_strike(self, who: Who, strike: &Strike) -> String {
        let (attack, with) = self.roster.profile(who).technique(strike.technique);
        let is_plain = attack.moves[0] == strike.technique.with && attack.usage != Usage::Unarmed;
        let mut words = if is_plain {
            attack.name.to_string()
        } else if attack.arm.is_some() && !with.with_shield {
            format!("{} ({})", with.name, attack.name)
        } else {
            with.name.to_string()
        };
        if let Some(location) = strike.called {
            words += &format!(" to the {}", location.words());
        }
        let manners = [
            (strike.off_hand, " off-hand"),
            (strike.behind, " from behind"),
            (strike.sneak, " unseen"),
            (strike.waylay, ", Waylaying"),
        ];
        words.extend(manners.into_iter().filter_map(|(applies, manner)| applies.then_some(manner)));
        words
    }
}
