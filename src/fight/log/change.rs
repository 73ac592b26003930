//! What becomes of a fighter: harm, healing, conditions and the rest.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{
    event::{Detail, Event, EventKind},
    reader::Reader,
    working::Working,
};
use crate::{
    fight::{Edge, Landed, Location, Point, StatusLabel, Tally, Who},
    rules::{Amount, Condition, Deals, Shape, Stat, Takes, Time, mark},
    text::is_default,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Change {
    Hurt {
        by: Option<Who>,
        hits: i32,
        left: i32,
        full: i32,
        harm: Harm,
    },
    Drops,
    Dies,
    ComesRound,
    Healed {
        hits: i32,
        source: SmolStr,
        now: i32,
        full: i32,
    },
    Tended {
        hits: i32,
    },
    RecoversSp {
        points: i32,
        now: i32,
        full: i32,
    },
    Bleeds(i32),
    StopsBleeding,
    Drained {
        stat: Stat,
        points: i32,
        left: i32,
    },
    /// Stat damage has taken hits with it.
    Withers {
        hits: i32,
        full: i32,
    },
    Makes {
        item: SmolStr,
        count: i32,
    },
    RegainsStat {
        stat: Stat,
        points: i32,
    },
    LimbHurt {
        limb: Location,
        penalty: i32,
    },
    LimbUseless(Location),
    Suffers {
        condition: Condition,
        by: Option<Who>,
        onset: Onset,
    },
    IsImmune(Condition),
    Cured(Condition),
    Gains(StatusLabel, Lasting),
    HasStronger,
    Expires(StatusLabel),
    /// The GM takes a modifier off.
    Lifted(StatusLabel),
    Freed {
        holder: Who,
    },
    Chokes {
        penalty: i32,
    },
    Breathes {
        penalty: i32,
    },
    /// With no positions the feet are not rolled, and so stay a formula.
    Pushed {
        is_followed: bool,
        feet: Amount,
        to: Option<Point>,
    },
    HasNothingToDrop,
    WeaponBreaks(SmolStr),
    HeldThingBreaks,
    FocusBreaks,
    OldFocusDestroyed(SmolStr),
    NewFocus(SmolStr),
    LandsUnhurt,
    CatchesStraySpell(SmolStr),
    /// An effect that the GM has to tell.
    Described {
        source: SmolStr,
        text: String,
        shape: Option<Shape>,
    },
    Figure {
        source: SmolStr,
        label: String,
        figure: i32,
    },
    /// A change to a condition or modifier that the players do not know of.
    Secret(Box<Change>),
}

/// Where lost hits came from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Harm {
    Blow(Box<BlowWorking>),
    Holy(Amount),
    Bleeding,
    Gm,
}

/// How a blow's damage was worked out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct BlowWorking {
    pub landed: Landed,
    pub base: Working,
    pub deals: Deals,
    pub multiply_base: i32,
    pub least_base: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_scaled: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub takes: Option<Takes>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub edge: Edge,
}

impl BlowWorking {
    fn words(&self, reader: Reader<'_>) -> String {
        let Landed { base, scaled, ar, .. } = self.landed;
        let mut parts = Vec::new();
        if matches!(self.deals, Deals::Both | Deals::BaseOnly) {
            parts.push(format!("{base} Base ({})", self.base_terms(reader)));
        }
        if matches!(self.deals, Deals::Both | Deals::ScaledOnly) {
            parts.push(match self.extra_scaled {
                0 => format!("{scaled} Scaled"),
                extra => format!("{scaled} Scaled ({} over + {extra})", scaled - extra),
            });
        }
        if self.edge.damage != 0 {
            parts.push(format!("{} extra", self.edge.damage));
        }
        let resisted = match self.takes {
            None => "",
            Some(Takes::Half) => ", halved",
            Some(Takes::Nothing) => ", of a kind that does it no harm,",
        };
        format!("{}{resisted} - {ar} AR", parts.join(" + "))
    }

    fn base_terms(&self, reader: Reader<'_>) -> String {
        let mut terms = self.base.terms(reader);
        if self.edge.base != 0 {
            terms += &format!(" {:+} extra", self.edge.base);
        }
        if self.base.value() + self.edge.base < self.least_base {
            terms += &format!(", at least {}", self.least_base);
        }
        let times = self.multiply_base * self.edge.multiply_base;
        if times != 1 {
            terms += &format!(", x{times}");
        }
        terms
    }
}

/// How a condition came on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Onset {
    Timed(Lasting),
    TimedByStandIn(Lasting),
    /// He had it already for longer, and this is how long that still holds.
    Outlasted(Lasting),
    Seized {
        holder: Who,
        tn: i32,
        #[serde(default, skip_serializing_if = "is_default")]
        stand_in: bool,
    },
    Disarmed {
        weapon: SmolStr,
        landing: Landing,
    },
}

/// How long something holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Lasting {
    UntilLifted,
    Rounds(i32),
    NextRound,
    NextRoll,
}

impl Lasting {
    fn words(self) -> String {
        match self {
            Self::UntilLifted => String::new(),
            Self::Rounds(rounds) => format!(" for {}", Time(rounds)),
            Self::NextRound => " next round".into(),
            Self::NextRoll => " on the next roll".into(),
        }
    }
}

/// Where a lost weapon goes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Landing {
    At(Point),
    Underfoot,
    FeetAway(Amount),
}

impl Onset {
    fn words(&self, reader: Reader<'_>) -> Option<String> {
        let words = match self {
            Self::Timed(lasting) => lasting.words(),
            Self::TimedByStandIn(lasting) => lasting.words() + mark(*lasting != Lasting::UntilLifted),
            Self::Outlasted(lasting) => format!(" already, and stays so{}", lasting.words()),
            Self::Seized { holder, tn, stand_in } => {
                format!(" by {} (Str Save at TN {tn}{} to break free)", reader.name(*holder)?, mark(*stand_in))
            }
            Self::Disarmed { weapon, landing: Landing::At(point) } => format!(": the {weapon} lands at {point}"),
            Self::Disarmed { weapon, landing: Landing::Underfoot } => format!(": the {weapon} falls"),
            Self::Disarmed { weapon, landing: Landing::FeetAway(feet) } => {
                format!(": the {weapon} lands {feet} feet away")
            }
        };
        // How long a condition lasts would tell his Save.
        Some(if reader.knows_figures { words } else { String::new() })
    }

    fn rounds(&self) -> Option<i32> {
        let (Self::Timed(lasting) | Self::TimedByStandIn(lasting) | Self::Outlasted(lasting)) = self else {
            return None;
        };
        match lasting {
            Lasting::Rounds(rounds) => Some(*rounds),
            Lasting::NextRound => Some(1),
            Lasting::UntilLifted | Lasting::NextRoll => None,
        }
    }
}

/// The figures that the GM needs to tell a spell's result.
fn shape_in_words(shape: &Shape) -> String {
    let mut figures = vec![format!("range {}", shape.range)];
    if shape.radius > 0 {
        figures.push(format!("radius {}'", shape.radius));
    }
    if shape.duration.0 > 0 {
        figures.push(format!("lasts {}", shape.duration));
    }
    format!(" ({})", figures.join(", "))
}

impl Change {
    /// The same change, marked if the status that it tells of is secret.
    pub fn secret_if(self, is_secret: bool) -> Self {
        if is_secret { Self::Secret(Box::new(self)) } else { self }
    }

    pub(super) fn has_secret_term(&self) -> bool {
        matches!(self, Self::Hurt { harm: Harm::Blow(blow), .. } if blow.base.has_secret)
    }

    pub(super) fn event(&self, name: &str, reader: Reader<'_>) -> Option<Event> {
        use EventKind::{Drop, Heal, Move, Note};
        let condition = |text: String| Event::new(EventKind::Condition, text);
        let roster = reader.roster;
        Some(match self {
            Self::Secret(change) => change.event(name, reader)?,
            Self::Hurt { by, hits, left, full, harm } => {
                let text = match hits {
                    _ if !reader.knows_figures => format!("{name} takes {hits}."),
                    0 => format!("{name} is unhurt."),
                    _ => format!("{name} takes {hits}, and is at {left} of {full}."),
                };
                harm.explain(Event::new(EventKind::Damage, text).with(*by), reader)
            }
            Self::Drops => Event::new(Drop, format!("{name} drops.")),
            Self::Dies => Event::new(Drop, format!("{name} dies.")),
            Self::ComesRound => Event::new(Heal, format!("{name} comes round.")),
            Self::Healed { hits, source, now, full } => {
                Event::new(Heal, format!("{name} regains {hits} from {source}, and is at {now} of {full}."))
            }
            Self::Tended { hits } => Event::new(Heal, format!("{name} will heal {hits} more from the next rest.")),
            Self::RecoversSp { points, now, full } => {
                Event::new(Heal, format!("{name} recovers {points} SP, and has {now} of {full}."))
            }
            Self::Bleeds(hits) => condition(format!("{name} is bleeding {hits} a round.")),
            Self::StopsBleeding => Event::new(Heal, format!("{name} stops bleeding.")),
            Self::Drained { stat, points, left } => {
                condition(format!("{name} loses {points} {}, and has {left}.", stat.short()))
            }
            Self::Withers { hits, full } => {
                condition(format!("{name} is the weaker for it, and is at {hits} of {full}."))
            }
            Self::Makes { item, count } => Event::new(Note, format!("{name} gains {count} × {item}.")),
            Self::RegainsStat { stat, points } => {
                Event::new(Heal, format!("{name} regains {points} {}.", stat.short()))
            }
            Self::LimbHurt { limb, penalty } => {
                condition(format!("{name} is at {penalty} with that {}.", limb.words()))
            }
            Self::LimbUseless(limb) => condition(format!("{name}'s {} is useless.", limb.words())),
            Self::Suffers { condition: id, by, onset } => {
                let state = roster.condition_in_words(*id);
                condition(format!("{name} is {state}{}.", onset.words(reader)?))
                    .with(*by)
                    .detailed(Detail::Condition { id: *id, rounds: onset.rounds() })
            }
            Self::IsImmune(id) => Event::new(Note, format!("{name} cannot be {}.", roster.condition_in_words(*id))),
            Self::Cured(id) => condition(format!("{name} is no longer {}.", roster.condition_in_words(*id))),
            Self::Gains(label, lasting) => condition(format!("{name} has {}{}.", label.words(roster), lasting.words())),
            Self::HasStronger => Event::new(Note, format!("{name} already has a stronger one.")),
            Self::Expires(StatusLabel::Condition(id)) => {
                condition(format!("{name} is no longer {}.", roster.condition_in_words(*id)))
            }
            Self::Expires(label) => condition(format!("{name}'s {} ends.", label.words(roster))),
            Self::Lifted(label) => Event::new(EventKind::Override, format!("{name}'s {} ends.", label.words(roster))),
            Self::Freed { holder } => {
                condition(format!("{name} is free of {}'s hold.", reader.name(*holder)?)).with(*holder)
            }
            Self::Chokes { penalty } => condition(format!("{name} is at {penalty} to all actions.")),
            Self::Breathes { penalty } => {
                condition(format!("{name} gets some breath back, and is at {penalty} to all actions."))
            }
            Self::Pushed { is_followed, feet, to } => {
                let how = if *is_followed { "is walked back" } else { "is pushed back" };
                match to {
                    Some(to) => Event::new(Move, format!("{name} {how} {feet}', to {to}.")),
                    None => Event::new(Move, format!("{name} {how} {feet} feet.")),
                }
            }
            Self::HasNothingToDrop => Event::new(Note, format!("{name} has nothing in hand to lose.")),
            Self::WeaponBreaks(weapon) => condition(format!("{name}'s {weapon} breaks.")),
            Self::HeldThingBreaks => Event::new(Note, format!("What {name} was holding breaks.")),
            Self::FocusBreaks => condition(format!("{name}'s focus breaks.")),
            Self::OldFocusDestroyed(focus) => {
                Event::new(Note, format!("Any {focus} that {name} had attuned before is destroyed."))
            }
            Self::NewFocus(focus) => condition(format!("{name} has a new {focus}.")),
            Self::LandsUnhurt => Event::new(Note, format!("{name} lands unhurt.")),
            Self::CatchesStraySpell(spell) => Event::new(Note, format!("{spell} lands on {name} instead.")),
            Self::Described { source, text, shape } => {
                let figures = shape.as_ref().map(shape_in_words).unwrap_or_default();
                Event::new(Note, format!("{source}: {text}{figures}"))
            }
            Self::Figure { source, label, figure } => Event::new(Note, format!("{source}: {label} {figure}.")),
        })
    }
}

impl Harm {
    fn explain(&self, event: Event, reader: Reader<'_>) -> Event {
        match self {
            Self::Blow(blow) => {
                let Landed { base, scaled, ar, damage } = blow.landed;
                event.worked(blow.words(reader)).detailed(Detail::Damage { base, scaled, ar, damage })
            }
            Self::Holy(hits) => event.worked(format!("{hits} Holy")),
            Self::Bleeding => event.worked("bleeding".into()),
            Self::Gm => event.worked("by the GM".into()),
        }
    }
}
