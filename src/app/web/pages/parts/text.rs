//! Words and marks that many pages show.

use std::fmt::Display;

use maud::{Markup, html};

/// The engine's reasons are clauses, to go after "error:".
pub fn sentence(clause: impl Display) -> String {
    let clause = clause.to_string();
    let mut letters = clause.chars();
    let stop = if clause.ends_with(['.', '?']) { "" } else { "." };
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(stop.chars()).collect()
}

pub fn mark(stand_in: bool) -> Markup {
    html! { @if stand_in { abbr.mark title="Rests on a stand-in: our own value, not the book's" { "*" } } }
}
