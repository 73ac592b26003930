//! Every page changes the packs through [`propose`], which first asks about any consequences, and offers Undo after.

use std::fmt::Display;

use maud::{Markup, html};

use crate::{
    Pack,
    app::{
        Result,
        web::{
            pages::parts::{Notice, preview, select},
            request::{Call, argument},
            services::packs::{Outcome, ShelfChange},
        },
    },
};

/// Where corrections and pasted text go, unless the GM chooses another.
pub(super) const OWN_PACK: &str = "my-book";

/// It starts at `usual`, if there is one. While the GM has no pack but his own, there is nothing to ask.
pub(super) fn pack_picker(call: &Call, usual: Option<&Pack>) -> Markup {
    let packs = call.visit.app.packs();
    let usual = packs.iter().find(|pack| usual.is_some_and(|usual| usual.file() == pack.file_name()));
    let others = packs.iter().filter(|pack| pack.name != OWN_PACK).map(|pack| (&*pack.name, pack.title()));
    let choices: Vec<_> = [(OWN_PACK, title_of_pack(call, OWN_PACK))].into_iter().chain(others).collect();
    html! {
        @if choices.len() > 1 {
            div { (select("Save to the pack", "pack", choices, usual.map_or(OWN_PACK, |pack| &pack.name))) }
        }
    }
}

/// The name of the one that the [`pack_picker`] was left at.
pub(super) fn chosen_pack(call: &Call) -> &str {
    if call.form.has("pack") { call.form.get("pack") } else { OWN_PACK }
}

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
