//! The files of those who sit at a table, and the stash, with bookings written into them.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::Link;
use crate::{
    character::{Character, Goods, NextLevel, Unhurt},
    fight::{
        Who,
        log::{Holder, SheetEdit},
    },
    play::{Booking, Holdings},
    rules::Rules,
};

/// What is stored of a hero.
#[derive(Debug, Clone)]
pub(crate) struct HeroFile {
    pub character: Character,
    /// The revisions made by the edits that a table has taken back. No other table may take them back again.
    pub undone_edits: BTreeSet<i64>,
}

/// One hero's file, at one table.
#[derive(Debug, Clone)]
pub(super) struct Ledger {
    pub character: Character,
    undone_edits: BTreeSet<i64>,
    goods: Goods,
    unhurt: Unhurt,
    pub next_level: NextLevel,
    /// It has been written to since it was last taken for storing.
    pub is_unstored: bool,
    pub unshown: Unshown,
}

/// What a file may say that its fighter does not show. Finding out means working out the whole sheet, which is too
/// slow to do for every look at the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Unshown {
    Nothing,
    /// Only new weapons and skills, which wait for the end of a fight.
    Build,
    Anything,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Ledgers {
    /// By the ids that the app gave them.
    pub heroes: IndexMap<String, Ledger>,
    /// The ids of those who are the GM's own.
    pub npcs: BTreeSet<String>,
    pub stash: Goods,
    pub is_stash_unstored: bool,
}

impl Ledger {
    pub fn new(HeroFile { character, undone_edits }: HeroFile, rules: &Rules) -> Self {
        let sheet = character.sheet(rules);
        let (unhurt, next_level) = (sheet.unhurt(), sheet.next_level());
        let goods = character.goods(rules);
        Self { character, undone_edits, goods, unhurt, next_level, is_unstored: false, unshown: Unshown::Anything }
    }

    pub fn file(&self) -> HeroFile {
        HeroFile { character: self.character.clone(), undone_edits: self.undone_edits.clone() }
    }

    pub fn use_rules(&mut self, rules: &Rules) {
        *self = Self { is_unstored: self.is_unstored, ..Self::new(self.file(), rules) };
    }

    fn write(&mut self, booking: &Booking, rules: &Rules) -> Result<(), String> {
        let (old, nothing) = (&self.character, Goods::default());
        let new = match booking {
            Booking::Current { before, after, .. } => old.after_play(self.unhurt, before, after)?,
            Booking::Supply { id, name, by, .. } => old.with_supply(rules, id, name, *by)?,
            Booking::Gain(_, goods) => old.with_exchange(rules, &nothing, goods)?,
            Booking::Loss(_, goods) => old.with_exchange(rules, goods, &nothing)?,
            Booking::Xp { by, .. } => old.with_award(rules, *by)?,
            Booking::Edit { edit, is_undone, .. } => self.with_edit(edit, *is_undone, rules)?,
        };
        self.is_unstored |= new.text() != self.character.text();
        // His fighter already shows what he did himself.
        if !matches!(booking, Booking::Current { .. } | Booking::Supply { .. }) {
            self.unshown = Unshown::Anything;
        }
        if matches!(booking, Booking::Edit { .. } | Booking::Xp { .. }) {
            let sheet = new.sheet(rules);
            (self.unhurt, self.next_level) = (sheet.unhurt(), sheet.next_level());
        }
        self.goods = new.goods(rules);
        self.character = new;
        Ok(())
    }

    /// His file with an edit taken back or made again, unless another table has seen to that.
    fn with_edit(&mut self, edit: &SheetEdit, is_undone: bool, rules: &Rules) -> Result<Character, String> {
        if self.undone_edits.contains(&edit.revision) == is_undone {
            return Ok(self.character.clone());
        }
        let read = |text: &str| text.parse::<Character>().map_err(|error| error.to_string());
        let (before, after) = (read(&edit.before)?, read(&edit.after)?);
        self.is_unstored = true;
        if is_undone {
            self.undone_edits.insert(edit.revision);
            self.character.with_edit(rules, &after, &before)
        } else {
            self.undone_edits.remove(&edit.revision);
            self.character.with_edit(rules, &before, &after)
        }
    }
}

impl Booking {
    fn holder(&self) -> Holder {
        match *self {
            Self::Gain(holder, _) | Self::Loss(holder, _) => holder,
            Self::Current { who, .. } | Self::Supply { who, .. } | Self::Xp { who, .. } | Self::Edit { who, .. } => {
                Holder::Fighter(who)
            }
        }
    }
}

impl Ledgers {
    pub fn of(&self, links: &[Link], who: Who) -> Option<&Ledger> {
        self.heroes.get(&links.iter().find(|link| link.who == who)?.character)
    }

    pub fn is_npc(&self, link: &Link) -> bool {
        self.npcs.contains(&link.character)
    }

    /// What a holder lacks of the goods that a booking takes from him.
    pub fn shortfall(&self, links: &[Link], booking: &Booking) -> Option<(Holder, Goods)> {
        let Booking::Loss(holder, goods) = booking else { return None };
        let held = match *holder {
            Holder::Stash => &self.stash,
            Holder::Fighter(who) => &self.of(links, who)?.goods,
        };
        Some((*holder, goods.beyond(held))).filter(|(_, lacking)| !lacking.is_empty())
    }

    pub fn holdings(&self, links: &[Link], has_stash: bool) -> Holdings {
        let held = |link: &Link| Some((Holder::Fighter(link.who), self.heroes.get(&link.character)?.goods.clone()));
        let stash = has_stash.then(|| (Holder::Stash, self.stash.clone()));
        Holdings {
            goods: links.iter().filter_map(held).chain(stash).collect(),
            npcs: links.iter().filter(|link| self.is_npc(link)).map(|link| link.who).collect(),
        }
    }

    /// A booking for someone who has no file goes nowhere.
    pub fn write(&mut self, links: &[Link], booking: &Booking, rules: &Rules) -> Result<(), String> {
        match (booking.holder(), booking) {
            (Holder::Fighter(who), _) => {
                let link = links.iter().find(|link| link.who == who);
                let ledger = link.and_then(|link| self.heroes.get_mut(&link.character));
                return ledger.map_or(Ok(()), |ledger| ledger.write(booking, rules));
            }
            (Holder::Stash, Booking::Gain(_, goods)) => self.stash.extend(goods.lots().iter().cloned()),
            (Holder::Stash, Booking::Loss(_, goods)) => self.stash = self.stash.beyond(goods),
            (Holder::Stash, _) => {}
        }
        self.is_stash_unstored = true;
        Ok(())
    }
}
