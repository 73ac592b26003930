//! Every page changes the packs through [`propose`], which first shows what the change does to stored characters.

use maud::{Markup, html};

use crate::{
    app::{
        Result,
        packs::Shelf,
        web::{
            pages::parts::{Notice, hidden, sentence},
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

/// What came of a change to the packs.
#[derive(Default)]
pub(super) struct Proposal {
    pub notice: Notice,
    /// Shown in place of the change, until it is confirmed.
    pub preview: Option<Markup>,
}

impl Proposal {
    pub fn refused(error: crate::app::Error) -> Self {
        Self { notice: Notice::from(Err(error)), preview: None }
    }
}

/// Makes a change, unless it alters a stored character and has not been confirmed.
pub(super) fn propose(call: &Call, done: &str, change: impl FnOnce(&mut Shelf) -> Result) -> Proposal {
    match call.visit.change_packs(call.form.has("confirmed"), change) {
        Ok(Outcome::Applied) => Proposal { notice: Notice::text(done), preview: None },
        Ok(Outcome::Unconfirmed(affected)) => Proposal {
            notice: Notice::text("Not applied yet: see what it changes first."),
            preview: Some(preview(call, &affected)),
        },
        Err(error) => Proposal::refused(error),
    }
}

fn preview(call: &Call, affected: &[Affected]) -> Markup {
    // Confirming sends the same form again, as a new request.
    let fields = call.form.0.iter().filter(|(name, _)| name != "request");
    html! {
        form #preview.card.hint.pinned.stack.tight method="post" {
            h2 { "This changes " (count(affected.len() as i64, "character")) }
            dl.keys {
                @for character in affected {
                    dt { (character.name) }
                    dd { (summary(&character.differences)) }
                }
            }
            p.soft { "Nothing that they have bought is removed." }
            @for (name, value) in fields { (hidden(name, value)) }
            div.row {
                button.primary name="confirmed" value="1" { "Apply it" }
                a.button href="" { "Leave things as they are" }
            }
        }
    }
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
        Difference::Problem(problem) => sentence(problem.message()),
        Difference::Figure { name, before, after } => format!("{name}: {before} → {after}"),
        Difference::Entry { name } => format!("{name} changes"),
    }
}
