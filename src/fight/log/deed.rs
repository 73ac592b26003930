//! What a fighter does, or fails to get to do, without rolling.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{
    event::{Event, EventKind},
    intent::{Intent, Intentions, LostDef},
    reader::Reader,
};
use crate::{
    field::DoorId,
    fight::{Pace, Point, Who},
    rules::Time,
    text::is_default,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Deed {
    Declares {
        plan: Intentions,
        /// The target of its first attack.
        target: Option<Who>,
        ap: i32,
        /// It was begun in an earlier round.
        #[serde(default, skip_serializing_if = "is_default")]
        goes_on: bool,
        /// The AP that are left to pay in a later round.
        #[serde(default, skip_serializing_if = "is_default")]
        carried_over: i32,
        /// The DEF that he might have expected and does not get.
        #[serde(default, skip_serializing_if = "is_default")]
        lost_def: Vec<LostDef>,
    },
    HoldsAction {
        ip: i32,
        ap: i32,
    },
    KeepsAtIt {
        ap_owed: i32,
    },
    KeepsHold,
    SpendsAp(u8),
    Draws(SmolStr),
    Loads(SmolStr),
    Reloads,
    PicksUp(SmolStr),
    Uses {
        item: SmolStr,
        on: Option<Who>,
    },
    SeeksFocus(Time),
    /// With no positions, `feet` is as far as he may go.
    Moves {
        pace: Pace,
        feet: i32,
        to: Option<Point>,
    },
    Charges {
        feet: i32,
        to: Point,
    },
    Dances {
        feet: i32,
        to: Option<Point>,
    },
    GetsAway,
    IsNotYetAway,
    FindsLocked(DoorId),
    SwingsDoor {
        door: DoorId,
        opens: bool,
    },
    CancelsInto(SmolStr),
    CancelsToCounter {
        caster: Who,
    },
    CannotCounter {
        sp: i32,
    },
    CannotDo {
        action: Intent,
        reason: String,
    },
    CannotAttackAgain {
        reason: String,
    },
    HasNobodyInReach,
    LosesTarget,
    LosesAction,
}

impl Deed {
    pub(super) fn event(&self, name: &str, reader: Reader<'_>) -> Option<Event> {
        use EventKind::{Action, Cancel, Declare, Lapse, Move};
        Some(match self {
            Self::Declares { plan, target, ap, goes_on, carried_over, lost_def } => {
                let verb = if *goes_on { "goes on with" } else { "declares" };
                let mut price = match carried_over {
                    0 => format!("{ap} AP"),
                    _ => format!("{ap} AP, {carried_over} of them carried over"),
                };
                price.extend(lost_def.iter().map(|lost| format!("; {lost}")));
                Event::new(Declare, format!("{name} {verb}: {}.", plan.words(reader)?)).with(*target).worked(price)
            }
            Self::HoldsAction { ip, ap } => Event::new(Declare, format!("{name} holds until {ip}, for {ap} AP.")),
            Self::KeepsAtIt { ap_owed } => {
                Event::new(Action, format!("{name} keeps at it, with {ap_owed} AP still to pay."))
            }
            Self::KeepsHold => Event::new(Action, format!("{name} keeps the hold.")),
            Self::SpendsAp(ap) => Event::new(Action, format!("{name} spends {ap} AP on something else.")),
            Self::Draws(weapon) => Event::new(Action, format!("{name} draws the {weapon}.")),
            Self::Loads(weapon) => Event::new(Action, format!("{name} loads the {weapon}.")),
            Self::Reloads => Event::new(Action, format!("{name} reloads at once.")),
            Self::PicksUp(weapon) => Event::new(Action, format!("{name} picks up the {weapon}.")),
            Self::Uses { item, on: None } => Event::new(Action, format!("{name} uses {item}.")),
            Self::Uses { item, on: Some(target) } => {
                Event::new(Action, format!("{name} uses {item} on {}.", reader.name(*target)?)).with(*target)
            }
            Self::SeeksFocus(time) => Event::new(EventKind::Time, format!("{name} spends {time} on it.")),
            Self::Moves { pace, feet, to } => {
                let verb = if *pace == Pace::Walk { "moves" } else { "runs" };
                match to {
                    Some(to) => Event::new(Move, format!("{name} {verb} {feet}', to {to}.")),
                    None => Event::new(Move, format!("{name} {verb} up to {feet}'.")),
                }
            }
            Self::Charges { feet, to } => Event::new(Move, format!("{name} charges {feet}', to {to}.")),
            Self::Dances { feet, to: Some(to) } => Event::new(Move, format!("{name} dances {feet}' to {to}.")),
            Self::Dances { feet, to: None } => Event::new(Move, format!("{name} dances {feet}' in any direction.")),
            Self::GetsAway => Event::new(Move, format!("{name} gets away, and is out of the fight.")),
            Self::IsNotYetAway => Event::new(Move, format!("{name} has not got away: a foe could still catch up.")),
            Self::FindsLocked(door) => {
                Event::new(EventKind::Note, format!("{name} tries door {door}, and it is locked."))
            }
            Self::SwingsDoor { door, opens } => {
                Event::new(Action, format!("{name} {} door {door}.", if *opens { "opens" } else { "closes" }))
            }
            Self::CancelsInto(defence) => Event::new(Cancel, format!("{name} cancels into {defence}.")),
            Self::CancelsToCounter { caster } => {
                let text = format!("{name} cancels to counter {}'s spell.", reader.name(*caster)?);
                Event::new(Cancel, text).with(*caster)
            }
            Self::CannotCounter { sp } => {
                Event::new(Lapse, format!("{name} lacks the {sp} SP to counter it, and may do something else."))
            }
            Self::CannotDo { action, reason } => {
                Event::new(Lapse, format!("{name} cannot carry out \"{}\": {reason}.", action.words(reader)?))
            }
            Self::CannotAttackAgain { reason } => {
                Event::new(Lapse, format!("{name} cannot make the further attack: {reason}."))
            }
            Self::HasNobodyInReach => Event::new(Lapse, format!("{name} has nobody in reach for the further attack.")),
            Self::LosesTarget => Event::new(Lapse, format!("{name}'s target is down, and no other is attacked.")),
            Self::LosesAction => Event::new(Lapse, format!("{name} loses the declared action.")),
        })
    }
}
