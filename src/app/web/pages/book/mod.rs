//! Reading the rules, and changing them: in forms, by pasting, and as packs.

mod checking;
mod editing;
mod entry;
mod fields;
mod import;
mod own_book;
mod packs;
mod prices;
mod proposal;
mod rules;
mod spot;
mod stand_ins;

use crate::app::{
    files::MB,
    packs::LARGEST_PACK,
    web::{
        request::{Route, gm, open},
        services::scaling::LARGEST_PICTURE,
    },
};

/// A form may take three bytes to send each byte of a pack.
const PACK_BODY: u64 = 3 * LARGEST_PACK + MB;

pub(super) const ROUTES: &[(&str, Route)] = &[
    ("/rules", open(rules::page)),
    ("/rules/{id}", open(rules::one_entry)),
    ("/entries", gm(own_book::page)),
    ("/entries/{id}", gm(entry::page).up_to(LARGEST_PICTURE).taking_bytes()),
    ("/creature", gm(entry::new_creature)),
    ("/prices", gm(prices::stream)),
    ("/packs", gm(packs::list).up_to(PACK_BODY)),
    ("/packs/{id}/edit", gm(packs::editor).up_to(PACK_BODY)),
    ("/packs/{id}/export", gm(packs::export)),
    ("/stand-ins", gm(stand_ins::page)),
    ("/stand-ins/{id}", gm(checking::page)),
    ("/correct", gm(spot::page)),
    ("/import", gm(import::page).up_to(PACK_BODY)),
];
