//! Every page changes the packs through [`propose`], which first asks about any consequences, and offers Undo after.

use std::fmt::Display;

use crate::app::{
    Result,
    web::{
        pages::parts::{Notice, preview},
        request::{Call, argument},
        services::packs::{Outcome, ShelfChange},
    },
};

/// Where corrections and pasted text go, unless the GM chooses another.
pub(super) const OWN_PACK: &str = "my-book";

/// Makes a change, unless it has consequences and has not been confirmed.
pub(super) fn propose(call: &Call, done: impl Display, change: impl ShelfChange) -> Notice {
    match call.visit.change_packs(call.form.has("confirmed"), change) {
        Ok(Outcome::Applied) => Notice::removed(done, undoing(call)),
        Ok(Outcome::Unconfirmed(consequences)) => preview(&consequences),
        Err(error) => error.into(),
    }
}

/// The action that takes back the last change. Every page that proposes one passes it to [`undo`].
pub(super) fn undoing(call: &Call) -> String {
    format!("undo|{}", call.visit.app.last_change().unwrap_or_default())
}

pub(super) fn undo(call: &Call, change: &str) -> Result<Notice> {
    let change = argument(change)?;
    call.visit.change_packs(true, |shelf| {
        *shelf = call.visit.app.shelf_before(change, shelf)?;
        Ok(None)
    })?;
    Ok(Notice::text("That is undone."))
}

/// What people call the pack with this name, whether or not it has been made yet.
pub(super) fn title_of_pack(call: &Call, name: &str) -> String {
    let packs = call.visit.app.packs();
    packs.iter().find(|pack| pack.name == name).map_or_else(|| name.to_owned(), |pack| pack.title())
}
