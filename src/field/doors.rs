//! Doors: where they are, and how they stand.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Point, Segment};
use crate::text::{is_default, keywords};

keywords! {
    #[derive(Default)]
    pub(crate) enum DoorState {
        Open = "open",
        #[default]
        Closed = "closed" | "close" | "shut" | "unlock",
        /// Only the GM opens it.
        Locked = "locked" | "lock",
        /// The same, and players see it as wall.
        Secret = "secret",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Door {
    pub from: Point,
    pub to: Point,
    /// How it stands at the start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub state: DoorState,
}

impl Door {
    pub fn segment(self) -> Segment {
        Segment::new(self.from, self.to)
    }

    /// It errs by a foot on the near side, since reach is rounded and is measured to just before the door.
    pub fn is_within(self, feet: u16, of: Point) -> bool {
        self.segment().gap_to(of) <= f64::from(feet) + 1.0
    }
}

/// A door's place in its layout. People count from 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct DoorId(pub u16);

impl fmt::Display for DoorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (u32::from(self.0) + 1).fmt(f)
    }
}

/// The doors that no longer stand as they did at the start, in order.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Doors(Vec<(DoorId, DoorState)>);

impl Doors {
    pub(super) fn changed(&self) -> &[(DoorId, DoorState)] {
        &self.0
    }

    pub fn set(&mut self, door: DoorId, state: DoorState) {
        match self.0.binary_search_by_key(&door, |&(door, _)| door) {
            Ok(place) => self.0[place].1 = state,
            Err(place) => self.0.insert(place, (door, state)),
        }
    }
}

/// The doors that a plan has opened or closed so far. A plan does not allow for any past the sixth.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Swung(tinyvec::ArrayVec<[(DoorId, DoorState); 6]>);

impl Swung {
    pub fn add(&mut self, door: DoorId, state: DoorState) {
        self.0.retain(|&(other, _)| other != door);
        self.0.try_push((door, state));
    }

    pub fn all(&self) -> &[(DoorId, DoorState)] {
        &self.0
    }
}
