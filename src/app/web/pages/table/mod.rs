//! Playing at a table, in a fight and between fights.
//!
//! Each control names a [`button::Button`], and fighters and choices by token. `presses` turns one back into a command.

mod aid;
mod awards;
mod board;
mod button;
mod declaring;
mod downtime;
mod fighter;
mod list;
mod log;
mod presses;
mod prompt;
mod scene;
mod stash;
mod tools;
mod trades;
mod view;

use crate::app::web::request::{Route, gm, open};

pub(super) const ROUTES: &[(&str, Route)] = &[
    ("/tables", open(list::page)),
    ("/tables/{id}", open(board::page)),
    ("/tables/{id}/stream", open(board::stream)),
    ("/tables/{id}/export", gm(board::export)),
    ("/pictures/{id}", open(scene::picture)),
];
