//! A campaign's journal and its NPCs.

mod journal;
mod npcs;

use crate::app::web::request::{Route, open};

pub(super) const ROUTES: &[(&str, Route)] = &[("/journal", open(journal::page)), ("/npcs", open(npcs::page))];
