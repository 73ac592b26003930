//! The 2d10 roll, and where its faces come from.

mod faces;
mod formula;
mod roll;
mod source;
mod streams;

pub(crate) use self::{
    faces::{Counted, Face, Faces},
    formula::Formula,
    streams::Streams,
};
pub use roll::Roll;
pub(crate) use roll::{Die, open_ended};
#[cfg(test)]
pub(crate) use source::Seeded;
pub(crate) use source::face_of;
pub use source::{Dice, DiceError, Throw};
