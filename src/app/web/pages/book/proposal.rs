//! Every page changes the packs through [`propose`], which first shows what the change does to stored characters.

use maud::html;

use crate::{
    app::{
        Result,
        packs::Shelf,
        web::{
            pages::parts::{Notice, sentence},
            request::Call,
            services::{
                differences::Difference,
                packs::{Affected, Outcome},
            },
        },
    },
    text::count,
};

/// Where corrections and pasted text go.
pub(super) const OWN_PACK: &str = "my-book";
pub(super) const SAVED_TO_OWN_PACK: &str = "Saved to your pack, my-book.";

/// For one character.
const MOST_DIFFERENCES_SHOWN: usize = 8;

/// Makes a change, unless it alters a stored character and has not been confirmed.
pub(super) fn propose(call: &Call, done: Notice, change: impl FnOnce(&mut Shelf) -> Result) -> Notice {
    match call.visit.change_packs(call.form.has("confirmed"), change) {
        Ok(Outcome::Applied) => done,
        Ok(Outcome::Unconfirmed(affected)) => preview(&affected),
        Err(error) => error.into(),
    }
}

fn preview(affected: &[Affected]) -> Notice {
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
