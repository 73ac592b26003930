//! Joining a game, and the campaigns, keys and backups that the GM looks after.

mod backups;
mod campaigns;
mod door;
mod join;
mod overview;
mod players;
mod qr;

use crate::app::{
    store::LARGEST_BACKUP,
    web::request::{Route, gm, open},
};

pub(super) const ROUTES: &[(&str, Route)] = &[
    ("/settings", gm(overview::page)),
    ("/backup", gm(overview::backup).up_to(LARGEST_BACKUP).taking_bytes()),
    ("/settings/stream", gm(players::stream)),
    ("/join", open(join::page)),
    ("/join/stream", open(join::stream)),
];
