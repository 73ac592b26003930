//! Preparing encounters, and finding how hard they are.

mod balance;
mod edits;
mod estimate;
mod list;
mod workshop;

use crate::app::web::request::{Route, gm};

pub(super) const ROUTES: &[(&str, Route)] = &[
    ("/encounters", gm(list::page)),
    ("/encounters/{id}", gm(workshop::page)),
    ("/encounters/{id}/balance", gm(workshop::balance).simulating()),
    ("/encounters/{id}/estimate", gm(estimate::stream)),
    ("/encounters/{id}/export", gm(list::export)),
];
