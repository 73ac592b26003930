//! The 2d10 roll, and where its faces come from.

mod faces;
mod formula;
mod roll;
mod source;

pub(crate) use self::{
    faces::{Counted, Face, Faces},
    formula::Formula,
};
pub use roll::Roll;
pub(crate) use roll::{Die, open_ended};
pub use source::{Dice, DiceError, Throw};
pub(crate) use source::{Seeded, face_of};
