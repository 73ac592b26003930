//! What an edit has done to a hero, in terms that the table can be told.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Character, Current, Goods, Sheet};
use crate::{
    rules::{Rules, Stat},
    text::list,
};

/// A level's worth of purchases is too many to name.
const MOST_PURCHASES_NAMED: usize = 5;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Edited {
    Hits {
        from: i32,
        to: i32,
    },
    SpellPoints {
        from: i32,
        to: i32,
    },
    FatePoints {
        from: i32,
        to: i32,
    },
    Xp {
        from: i64,
        to: i64,
    },
    /// His conditions, wounds, focus or rest.
    Health,
    Gains(Goods),
    Loses(Goods),
    Level(usize),
    Learns(Vec<String>),
    /// The stats that he was rolled with.
    RawStats,
    /// Anything else about how he is built.
    Build,
}

impl Character {
    /// How `after` differs from this. A player's notes are his own affair, and do not count.
    pub(crate) fn edits_to(&self, after: &Self, rules: &Rules) -> Vec<Edited> {
        let (old, new) = (self.sheet(rules), after.sheet(rules));
        let mut edits = changed_figures(&old, &new);
        if self.xp(rules) != after.xp(rules) && new.xp.is_some() {
            edits.push(Edited::Xp { from: self.xp(rules), to: after.xp(rules) });
        }
        let (old_goods, new_goods) = (self.goods(rules), after.goods(rules));
        let (gained, lost) = (new_goods.beyond(&old_goods), old_goods.beyond(&new_goods));
        edits.extend((!gained.is_empty()).then_some(Edited::Gains(gained)));
        edits.extend((!lost.is_empty()).then_some(Edited::Loses(lost)));
        if self.build_text() != after.build_text() {
            let has_new_stats = self.raw_stats() != after.raw_stats();
            edits.push(changed_build(&old, &new, has_new_stats));
        }
        edits
    }

    fn raw_stats(&self) -> Vec<Option<i32>> {
        Stat::ALL.iter().map(|&stat| self.ledger.stats.get(stat).map(|raw| raw.value)).collect()
    }

    /// Whether he is past being made: he has XP, or a second level.
    pub(crate) fn has_been_played(&self, rules: &Rules) -> bool {
        self.xp(rules) > 0 || self.level() > 1
    }
}

fn changed_figures(old: &Sheet, new: &Sheet) -> Vec<Edited> {
    let mut edits = Vec::new();
    if old.current.hits != new.current.hits {
        edits.push(Edited::Hits { from: old.hits_now(), to: new.hits_now() });
    }
    if old.current.spell_points != new.current.spell_points {
        edits.push(Edited::SpellPoints { from: old.spell_points_now(), to: new.spell_points_now() });
    }
    if old.fate_points() != new.fate_points() {
        edits.push(Edited::FatePoints { from: old.fate_points(), to: new.fate_points() });
    }
    let health = |sheet: &Sheet| Current { hits: None, spell_points: None, fate_points: None, ..sheet.current.clone() };
    if health(old) != health(new) {
        edits.push(Edited::Health);
    }
    edits
}

fn changed_build(old: &Sheet, new: &Sheet, has_new_stats: bool) -> Edited {
    if old.level != new.level {
        return Edited::Level(new.level);
    }
    if has_new_stats {
        return Edited::RawStats;
    }
    let bought = new.purchases.iter().filter(|purchase| !old.purchases.contains(purchase));
    let names: Vec<String> = bought.map(|purchase| purchase.name.clone()).collect();
    let has_bought = new.cp_spent.total() > old.cp_spent.total();
    if has_bought && (1..=MOST_PURCHASES_NAMED).contains(&names.len()) { Edited::Learns(names) } else { Edited::Build }
}

impl fmt::Display for Edited {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hits { from, to } => write!(f, "hits from {from} to {to}"),
            Self::SpellPoints { from, to } => write!(f, "SP from {from} to {to}"),
            Self::FatePoints { from, to } => write!(f, "Fate Points from {from} to {to}"),
            Self::Xp { from, to } => write!(f, "XP from {from} to {to}"),
            Self::Health => f.write_str("conditions, wounds or rest"),
            Self::Gains(goods) => write!(f, "adds {goods}"),
            Self::Loses(goods) => write!(f, "gives up {goods}"),
            Self::Level(level) => write!(f, "now level {level}"),
            Self::Learns(names) => write!(f, "learns {}", list(names, "and")),
            Self::RawStats => f.write_str("new raw stats"),
            Self::Build => f.write_str("a change in the builder"),
        }
    }
}
