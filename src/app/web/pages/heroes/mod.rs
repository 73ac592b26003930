//! Making characters, and using their sheets between games.

mod automatic;
mod bench;
mod best_buys;
mod builder;
mod changes;
mod file;
mod home;
mod kit;
mod levels;
mod offer;
mod origins;
mod party;
mod portraits;
mod problems;
mod rolling;
mod sheet;
mod sheet_magic;
mod shop;
mod spell_workshop;
mod stats;
mod steps;
mod tracker;
mod training;
mod wish;

pub use self::sheet::standalone as standalone_sheet;
use crate::app::web::{
    request::{Route, open},
    services::scaling::LARGEST_PICTURE,
};

pub(super) const ROUTES: &[(&str, Route)] = &[
    ("/", open(home::page)),
    ("/party/stream", open(party::stream)),
    (wish::PATH, open(wish::page)),
    ("/characters/{id}", open(tracker::page)),
    ("/characters/{id}/stream", open(tracker::stream)),
    ("/characters/{id}/build", open(builder::page)),
    ("/characters/{id}/advice", open(builder::stream)),
    ("/characters/{id}/export", open(home::export)),
    ("/portraits", open(portraits::change).up_to(LARGEST_PICTURE).taking_bytes()),
];
