//! What happened in a fight, as data, and the sentences that are made from it for each reader.
//!
//! An entry names fighters by id. It keeps the names of Moves, spells and weapons as they were, so that it reads the
//! same whatever later becomes of the packs and the sheets.

mod change;
mod deed;
mod entry;
mod event;
mod intent;
mod overruled;
mod reader;
mod rolling;
mod trade;
mod working;

pub use self::event::Event;
pub(crate) use self::{
    change::{BlowWorking, Change, Harm, Landing, Lasting, Onset},
    deed::Deed,
    entry::{Fact, LogEntry, News, SheetEdit},
    event::{Detail, EventKind},
    intent::Intent,
    overruled::Override,
    reader::Reader,
    rolling::{Earned, Hazard, Picked, Rolling},
    trade::{Holder, Trade},
    working::{RollWorking, Working},
};
