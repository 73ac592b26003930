//! Showing a character's portrait, and changing anyone's.

use axum::response::Response;
use maud::Markup;

use crate::{
    Sheet,
    app::{
        Result,
        web::{
            pages::parts::{Notice, Portrait, notice_alone},
            request::{Call, redirect, unknown_button},
            services::pictures::{Portraits, Sitter},
        },
    },
    text::Id,
};

pub(super) fn of_sheet(portraits: &Portraits, id: &str, sheet: &Sheet) -> Markup {
    let [_, class, _] = &sheet.lineage;
    let picture = portraits.of(&Sitter::Stored(id.into()));
    Portrait { name: &sheet.name, kind: Id::new(class), is_creature: false, picture }.render()
}

/// The page that it came from follows a stream, which brings the new portrait.
pub(super) fn change(call: &Call) -> Result<Response> {
    if !call.is_post {
        return Ok(redirect("/"));
    }
    let sitter = match call.form.get("stored") {
        "" => Sitter::Creature(Id::new(call.form.filled("creature")?)),
        id => Sitter::Stored(id.into()),
    };
    match call.form.pressed() {
        ["portrait", ..] => call.visit.set_portrait(&sitter, Some(&call.body))?,
        ["drop-portrait", ..] => call.visit.set_portrait(&sitter, None)?,
        _ => return unknown_button(),
    }
    Ok(notice_alone(&Notice::default()))
}
