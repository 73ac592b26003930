//! What a player has given his hero by hand, which the GM will want to see.

use crate::{
    character::{Character, Edited},
    rules::Rules,
};

/// The changes that make him better off, of an edit that was neither played nor paid for.
pub(crate) fn done_by_hand(before: &Character, after: &Character, rules: &Rules) -> Vec<Edited> {
    let is_a_gain = |change: &Edited| match *change {
        Edited::Hits { from, to } | Edited::SpellPoints { from, to } | Edited::FatePoints { from, to } => to > from,
        Edited::Gains(_) | Edited::Health => true,
        Edited::RawStats => before.has_been_played(rules),
        // The builder checks these, and only the GM can add XP.
        Edited::Xp { .. } | Edited::Loses(_) | Edited::Level(_) | Edited::Learns(_) | Edited::Build => false,
    };
    before.edits_to(after, rules).into_iter().filter(is_a_gain).collect()
}
