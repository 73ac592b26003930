//! Joining a game, and the keys and backups that the GM looks after.

mod overview;

use crate::app::{
    files::MB,
    web::request::{Route, gm, open},
};

const LARGEST_BACKUP: u64 = 1024 * MB;

pub(super) const ROUTES: &[(&str, Route)] = &[
    ("/settings", gm(overview::page)),
    ("/backup", gm(overview::backup).up_to(LARGEST_BACKUP)),
    ("/join", open(overview::join)),
];
