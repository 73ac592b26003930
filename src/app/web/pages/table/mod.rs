//! Playing at a table, in a fight and between fights.
//!
//! Each control names a [`button::Button`], and fighters and choices by token. `presses` turns one back into a command,
//! or `selecting` into a change of what the visitor has picked out.

mod actions;
mod aid;
mod answering;
mod awards;
mod bar;
mod board;
mod button;
mod declaring;
mod dock;
mod downtime;
mod drafting;
mod fighter;
mod handout;
mod hint;
mod list;
mod log;
mod manner;
mod map;
mod order;
mod own_sheet;
mod playing;
mod presses;
mod prompt;
mod routes;
mod scene;
mod selecting;
mod spell;
mod stash;
mod talk;
mod tools;
mod trades;
mod view;

use crate::app::web::{
    request::{Route, gm, open},
    services::scaling::LARGEST_PICTURE,
};

pub(super) const ROUTES: &[(&str, Route)] = &[
    ("/table", open(routes::live_table)),
    ("/tables", open(list::page)),
    ("/tables/{id}", open(routes::page)),
    ("/tables/{id}/stream", open(routes::stream)),
    ("/tables/{id}/preview", open(routes::preview)),
    ("/tables/{id}/tv", open(routes::tv)),
    ("/tables/{id}/tv/stream", open(routes::tv_stream)),
    ("/tables/{id}/completions", gm(routes::completions)),
    ("/tables/{id}/handout", gm(handout::upload).up_to(LARGEST_PICTURE).taking_bytes()),
    ("/tables/{id}/export", gm(routes::export)),
    ("/pictures/{id}", open(scene::picture)),
];
