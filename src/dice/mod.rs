//! The 2d10 roll, and where its faces come from.

mod roll;
mod source;

pub use roll::Roll;
pub(crate) use roll::{Die, open_ended};
pub use source::{Dice, DiceError, Throw};
pub(crate) use source::{Seeded, face_of};
