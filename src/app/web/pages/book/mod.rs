//! Reading the rules, and changing them with packs.

mod creature;
mod import;
mod packs;
mod prices;
mod proposal;
mod rules;
mod stand_ins;
mod values;

use crate::app::{
    files::MB,
    packs::LARGEST_PACK,
    web::request::{Route, gm, open},
};

/// A form may take three bytes to send each byte of a pack.
const PACK_BODY: u64 = 3 * LARGEST_PACK + MB;

pub(super) const ROUTES: &[(&str, Route)] = &[
    ("/rules", open(rules::page)),
    ("/rules/{id}", open(rules::one_entry)),
    ("/packs", gm(packs::list).up_to(PACK_BODY)),
    ("/packs/{id}/edit", gm(packs::editor).up_to(PACK_BODY)),
    ("/packs/{id}/prices", gm(prices::stream)),
    ("/packs/{id}/export", gm(packs::export)),
    ("/stand-ins", gm(stand_ins::page)),
    ("/creature", gm(creature::page)),
    ("/import", gm(import::page).up_to(PACK_BODY)),
];
