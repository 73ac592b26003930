//! Looking up the rules.

use super::visit::Visit;
use crate::{
    RuleEntry,
    rules::{Kind, Subject},
};

impl Visit {
    /// The entries that match, of those that the visitor may read. Creatures' figures are the GM's to reveal.
    pub fn search(&self, query: &str) -> Vec<RuleEntry> {
        let mut entries = self.rules.search(query);
        entries.retain(|entry| self.may_read(&entry.subject));
        entries
    }

    pub fn look_up(&self, subject: &Subject) -> Option<RuleEntry> {
        self.rules.look_up(subject).filter(|entry| self.may_read(&entry.subject))
    }

    fn may_read(&self, subject: &Subject) -> bool {
        self.is_gm() || !matches!(subject, Subject::Entry(Kind::Creature, _))
    }
}
