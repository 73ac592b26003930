//! Preparing scenes, and finding how hard their fights are.

mod balance;
mod edits;
mod estimate;
mod in_a_row;
mod list;
mod map;
mod map_edits;
mod members;
mod readiness;
mod staging;
mod staging_edits;
mod workshop;

use crate::app::{
    maps::LARGEST_MAP,
    web::{
        request::{Route, gm},
        services::scaling::LARGEST_PICTURE,
    },
};

pub(super) const ROUTES: &[(&str, Route)] = &[
    ("/encounters", gm(list::page).up_to(LARGEST_MAP).taking_bytes()),
    ("/encounters/{id}", gm(workshop::page)),
    ("/encounters/{id}/balance", gm(workshop::balance).simulating()),
    ("/encounters/{id}/picture", gm(workshop::picture).up_to(LARGEST_PICTURE).taking_bytes()),
    ("/encounters/{id}/map", gm(map::page).up_to(LARGEST_MAP).taking_bytes()),
    ("/encounters/{id}/estimate", gm(estimate::stream)),
    ("/encounters/{id}/export", gm(list::export)),
    ("/in-a-row", gm(in_a_row::page)),
    ("/in-a-row/estimate", gm(in_a_row::stream)),
];
