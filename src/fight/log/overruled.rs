//! What the GM sets by hand.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{
    event::{Event, EventKind},
    reader::Reader,
};
use crate::{
    fight::{Morale, Point},
    magic::Focus,
    text::count,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Override {
    Joins { side: usize, hits: i32 },
    Leaves,
    Returns { hits: i32 },
    Hits { hits: i32, full: i32 },
    SpellPoints(i32),
    FatePoints(i32),
    Ap(i32),
    Bleeding(i32),
    Initiative { ip: i32, at_once: bool },
    Position(Point),
    Focus { object: SmolStr, is: Focus },
    Morale(Morale),
}

impl Override {
    pub(super) fn event(&self, name: &str, reader: Reader<'_>) -> Event {
        let text = match self {
            Self::Joins { side, hits } => {
                format!("{name} joins {}, with {}.", reader.roster.sides[*side], count(*hits, "hit"))
            }
            Self::Returns { hits } => format!("{name} is back, with {}.", count(*hits, "hit")),
            Self::Leaves => format!("{name} leaves."),
            Self::Hits { hits, full } => format!("{name} is set to {hits} of {full} hits."),
            Self::SpellPoints(points) => format!("{name} has {points} SP."),
            Self::FatePoints(points) => format!("{name} has {}.", count(*points, "Fate Point")),
            Self::Ap(ap) => format!("{name} has {ap} AP for this round."),
            Self::Bleeding(hits) => format!("{name} is bleeding {hits} a round."),
            Self::Initiative { ip, at_once: true } => format!("{name} has initiative {ip}."),
            Self::Initiative { ip, at_once: false } => format!("{name} has initiative {ip}, from the next round."),
            Self::Position(at) => format!("{name} is at {at}."),
            Self::Focus { object, is } => format!("{name}'s {object} is {is}."),
            Self::Morale(morale) => format!("{name}'s morale is {morale}."),
        };
        Event::new(EventKind::Override, text)
    }
}
