//! The tables: each is one fight with one writer, kept in step with the stored sheets.

mod deeds;
mod links;
pub(super) mod open;
mod pings;
mod seated;
mod selections;
mod sheets;
mod visiting;

pub use self::{
    deeds::{Deed, Placing},
    pings::Ping,
    seated::Seated,
    selections::{ForOccasion, Selection},
    visiting::Safeguards,
};
