//! The files of those who sit at a table, and the stash, with bookings written into them.

use indexmap::IndexMap;

use super::Link;
use crate::{
    character::{Character, Goods, NextLevel, Unhurt},
    fight::{Who, log::Holder},
    play::{Booking, Holdings},
    rules::Rules,
};

/// One hero's file.
#[derive(Debug, Clone)]
pub(super) struct Ledger {
    pub character: Character,
    goods: Goods,
    unhurt: Unhurt,
    pub next_level: NextLevel,
    /// It has been written to since it was last taken for storing.
    pub is_unstored: bool,
    /// It may say something that his fighter does not show.
    pub is_ahead: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Ledgers {
    /// By the ids that the app gave them.
    pub heroes: IndexMap<String, Ledger>,
    pub stash: Goods,
    pub is_stash_unstored: bool,
}

impl Ledger {
    pub fn new(character: Character, rules: &Rules) -> Self {
        let sheet = character.sheet(rules);
        let (unhurt, next_level) = (sheet.unhurt(), sheet.next_level());
        Self { goods: character.goods(rules), unhurt, next_level, character, is_unstored: false, is_ahead: true }
    }

    pub fn use_rules(&mut self, rules: &Rules) {
        *self = Self { is_unstored: self.is_unstored, ..Self::new(self.character.clone(), rules) };
    }

    fn write(&mut self, booking: &Booking, rules: &Rules) -> Result<(), String> {
        let (old, nothing) = (&self.character, Goods::default());
        let new = match booking {
            Booking::Current { before, after, .. } => old.after_play(self.unhurt, before, after)?,
            Booking::Supply { id, name, by, .. } => old.with_supply(rules, id, name, *by)?,
            Booking::Gain(_, goods) => old.with_exchange(rules, &nothing, goods)?,
            Booking::Loss(_, goods) => old.with_exchange(rules, goods, &nothing)?,
            Booking::Xp { by, .. } => old.with_award(rules, *by)?,
            Booking::Edit { from, to, .. } => {
                let read = |text: &str| text.parse::<Character>().map_err(|error| error.to_string());
                old.with_edit(rules, &read(from)?, &read(to)?)?
            }
        };
        self.is_unstored |= new.text() != old.text();
        // His fighter already shows what he did himself.
        self.is_ahead |= !matches!(booking, Booking::Current { .. } | Booking::Supply { .. });
        if matches!(booking, Booking::Edit { .. } | Booking::Xp { .. }) {
            let sheet = new.sheet(rules);
            (self.unhurt, self.next_level) = (sheet.unhurt(), sheet.next_level());
        }
        self.goods = new.goods(rules);
        self.character = new;
        Ok(())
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

    pub fn holdings(&self, links: &[Link]) -> Holdings {
        let held = |link: &Link| Some((Holder::Fighter(link.who), self.heroes.get(&link.character)?.goods.clone()));
        Holdings(links.iter().filter_map(held).chain([(Holder::Stash, self.stash.clone())]).collect())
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
