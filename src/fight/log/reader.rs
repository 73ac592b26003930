//! Whom a sentence is made for.

use crate::fight::{Roster, Who};

/// What the reader of a sentence may know.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub roster: &'a Roster,
    /// Whether he knows that a fighter is there.
    pub knows_of: &'a dyn Fn(Who) -> bool,
    /// Whether he knows the figures of the fighter whom the sentence is about.
    pub knows_figures: bool,
}

impl<'a> Reader<'a> {
    pub fn knowing_all(roster: &'a Roster) -> Self {
        Self { roster, knows_of: &|_| true, knows_figures: true }
    }

    /// None for a fighter whom he does not know of, so a sentence that needs that name cannot be made.
    pub fn name(self, who: Who) -> Option<&'a str> {
        (self.knows_of)(who).then(|| self.roster.name(who))
    }
}
