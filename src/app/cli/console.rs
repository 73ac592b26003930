//! Everything that is printed goes through here, so that users' text stays text.

use std::{
    fmt::Display,
    io::{ErrorKind, Write},
};

use comfy_table::{CellAlignment, ContentArrangement, Table, presets};
use serde::Serialize;

use crate::app::{Error, Result};

/// Spells out whatever a terminal would obey. The form is JSON's, so a JSON document stays one.
pub(super) fn tame(text: impl Display) -> String {
    let is_wild =
        |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.to_string().chars().fold(String::new(), |mut tame, c| {
        match c {
            c if is_wild(c) => tame += &format!("\\u{:04x}", u32::from(c)),
            c => tame.push(c),
        }
        tame
    })
}

pub(super) fn raw(bytes: &[u8]) -> Result {
    match std::io::stdout().lock().write_all(bytes) {
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::Unreadable(format!("cannot print: {error}"))),
        _ => Ok(()),
    }
}

pub(super) fn say(text: impl Display) -> Result {
    raw((tame(text).trim_end_matches('\n').to_owned() + "\n").as_bytes())
}

pub(super) fn json(value: &impl Serialize) -> Result {
    say(serde_json::to_string_pretty(value).map_err(|error| Error::Unreadable(error.to_string()))?)
}

pub(super) fn complain(kind: &str, text: impl Display) {
    // With standard error gone, there is nowhere left to say so.
    writeln!(std::io::stderr(), "{kind}: {}", tame(text)).unwrap_or_default();
}

pub(super) fn warn(text: impl Display) {
    complain("warning", text);
}

/// Rows under headings. A heading that starts with `>` is set, with its column, to the right.
pub(super) fn table<const N: usize>(headings: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic);
    if headings.iter().any(|heading| !heading.trim_start_matches('>').is_empty()) {
        table.set_header(headings.map(|heading| heading.trim_start_matches('>')));
    }
    table
        .set_width(table.width().filter(|&width| width >= 40).unwrap_or(120))
        .add_rows(rows.into_iter().map(|row| row.map(tame)));
    for (column, heading) in table.column_iter_mut().zip(headings) {
        column.set_padding((2, 0));
        if heading.starts_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// A chart of chances, the largest filling the width.
pub(super) fn bars(heading: &str, rows: &[(String, f64)]) -> String {
    let most = rows.iter().map(|(_, chance)| *chance).fold(f64::MIN_POSITIVE, f64::max);
    let bar = |chance: f64| {
        let eighths = (chance / most * 320.0).round() as usize;
        "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
    };
    table(
        [&format!(">{heading}"), ">Chance", ""],
        rows.iter().map(|(label, chance)| [label.clone(), crate::app::words::percent(*chance), bar(*chance)]),
    )
}
