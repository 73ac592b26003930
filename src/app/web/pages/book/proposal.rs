//! Every page changes the packs through [`propose`], which first shows what the change does to stored characters.

use crate::app::{
    Result,
    packs::Shelf,
    web::{
        pages::parts::{Notice, preview},
        request::Call,
        services::packs::Outcome,
    },
};

/// Where corrections and pasted text go.
pub(super) const OWN_PACK: &str = "my-book";
pub(super) const SAVED_TO_OWN_PACK: &str = "Saved to your pack, my-book.";

/// Makes a change, unless it alters a stored character and has not been confirmed.
pub(super) fn propose(call: &Call, done: Notice, change: impl FnOnce(&mut Shelf) -> Result) -> Notice {
    match call.visit.change_packs(call.form.has("confirmed"), change) {
        Ok(Outcome::Applied) => done,
        Ok(Outcome::Unconfirmed(affected)) => preview(&affected),
        Err(error) => error.into(),
    }
}
