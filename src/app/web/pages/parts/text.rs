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

/// The engine sets typed words off with backticks, which suit a terminal.
pub fn with_quotes(reason: &str) -> String {
    let pieces: Vec<&str> = reason.split('`').collect();
    if pieces.len().is_multiple_of(2) {
        return reason.into();
    }
    let quote = |(place, piece): (usize, &str)| match piece {
        _ if place.is_multiple_of(2) => piece.to_owned(),
        // What was typed had no letter or digit in it.
        "" => "that".to_owned(),
        _ => format!("“{piece}”"),
    };
    pieces.into_iter().enumerate().map(quote).collect()
}

/// What is wrong with the value at a dotted path, without the key by which a file knows it. It goes beside the field.
pub fn about_this(path: &str, cause: &str) -> String {
    let key = path.rsplit('.').next().unwrap_or(path);
    let cause = cause.strip_prefix(&format!("in `{key}`: ")).unwrap_or(cause);
    cause.strip_prefix(&format!("`{key}`")).map_or_else(|| cause.into(), |rest| format!("this{rest}"))
}

pub fn mark(stand_in: bool) -> Markup {
    html! { @if stand_in { abbr.mark title="Rests on a stand-in: our own value, not the book's" { "*" } } }
}
