//! Asking the GM about a change of rules that would alter stored characters.

use maud::html;

use super::{Notice, sentence};
use crate::{
    app::web::services::{differences::Difference, packs::Affected},
    text::count,
};

/// For one character.
const MOST_DIFFERENCES_SHOWN: usize = 8;

pub fn preview(affected: &[Affected]) -> Notice {
    let title = format!("This changes {}", count(affected.len() as i64, "character"));
    let details = html! {
        dl.keys {
            @for character in affected {
                dt { (character.name) }
                dd { (sentence(summary(&character.differences))) }
            }
        }
        p.soft { "Nothing that they have bought is removed." }
    };
    Notice::question(&title, details, "Apply it", "Leave things as they are")
}

fn summary(differences: &[Difference]) -> String {
    let mut parts: Vec<String> = differences.iter().take(MOST_DIFFERENCES_SHOWN).map(describe).collect();
    let left_out = differences.len() - parts.len();
    if left_out > 0 {
        parts.push(format!("and {left_out} more"));
    }
    parts.join("; ")
}

fn describe(difference: &Difference) -> String {
    match difference {
        Difference::Problem(problem) => problem.message().to_owned(),
        Difference::Figure { name, before, after } => format!("{name}: {before} → {after}"),
        Difference::Entry { name } => format!("{name} changes"),
    }
}
