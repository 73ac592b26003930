//! Looking up the rules.

use super::visit::Visit;
use crate::{RuleEntry, rules::Kind};

impl Visit {
    /// The entries that match, of those that the visitor may read. Creatures' figures are the GM's to reveal.
    pub fn search(&self, query: &str) -> Vec<RuleEntry> {
        let mut entries = self.rules.search(query);
        if !self.is_gm() {
            entries.retain(|entry| entry.kind() != Kind::Creature.id());
        }
        entries
    }
}
