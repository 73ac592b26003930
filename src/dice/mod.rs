//! The 2d10 roll, and where its faces come from.

mod roll;
mod source;

pub(crate) use roll::{Die, open_ended};
pub use roll::Roll;
pub(crate) use source::{Seeded, face_of};
pub use source::{Dice, DiceError, Throw};
