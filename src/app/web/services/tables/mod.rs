//! A live table: one fight with one writer.

mod deeds;
pub(super) mod open;
mod seated;
mod sheets;
mod visiting;

pub use self::{deeds::Deed, seated::Seated, visiting::Safeguards};
