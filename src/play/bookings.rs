//! What steps do to the heroes' files and the stash, which a fight does not itself hold.
//!
//! A step books the difference that it makes, and undoing it books the opposite. So an undo takes back only what that
//! step did, whatever has happened to a hero elsewhere.

use smol_str::SmolStr;

use super::{Fight, history::Step};
use crate::{
    character::{Current, Goods},
    fight::{
        Presence, Roster, Scene, State, Who,
        log::{Holder, News, SheetEdit},
    },
    text::Id,
};

/// One change to make to a hero's file or to the stash.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Booking {
    Current {
        who: Who,
        before: Box<Current>,
        after: Box<Current>,
    },
    /// Something has been used up, broken or made.
    Supply {
        who: Who,
        id: Id,
        name: SmolStr,
        by: i64,
    },
    Gain(Holder, Goods),
    Loss(Holder, Goods),
    Xp {
        who: Who,
        by: i64,
    },
    /// An edit of his sheet is made again, or taken back.
    Edit {
        who: Who,
        edit: Box<SheetEdit>,
        is_undone: bool,
    },
}

/// What the stash and each fighter with a sheet have, as whoever keeps the sheets last said.
#[derive(Debug, Clone, Default)]
pub(crate) struct Holdings {
    /// A table that is only for practice has no stash.
    pub goods: Vec<(Holder, Goods)>,
    /// The fighters whose sheets are the GM's own. They are no heroes, even on the party's side.
    pub npcs: Vec<Who>,
}

/// Which way a step is being crossed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Forward,
    Back,
}

impl Holdings {
    /// None for a fighter who has no sheet.
    pub fn of(&self, holder: Holder) -> Option<&Goods> {
        self.goods.iter().find(|(other, _)| *other == holder).map(|(_, goods)| goods)
    }
}

impl Booking {
    fn reversed(self) -> Self {
        match self {
            Self::Current { who, before, after } => Self::Current { who, before: after, after: before },
            Self::Supply { who, id, name, by } => Self::Supply { who, id, name, by: -by },
            Self::Gain(holder, goods) => Self::Loss(holder, goods),
            Self::Loss(holder, goods) => Self::Gain(holder, goods),
            Self::Xp { who, by } => Self::Xp { who, by: -by },
            Self::Edit { who, edit, is_undone } => Self::Edit { who, edit, is_undone: !is_undone },
        }
    }

    /// What a line of the log books.
    pub fn of_news(news: &News) -> Vec<Self> {
        match news {
            News::Award { heroes, xp, .. } | News::OldAward { heroes, xp } => {
                heroes.iter().map(|&who| Self::Xp { who, by: (*xp).into() }).collect()
            }
            News::Trade(trade) => {
                let losses = trade.losses().into_iter().map(|(holder, goods)| Self::Loss(holder, goods.clone()));
                let gains = trade.gains().into_iter().map(|(holder, goods)| Self::Gain(holder, goods.clone()));
                losses.chain(gains).collect()
            }
            News::SheetEdited(who, edit) => {
                vec![Self::Edit { who: *who, edit: edit.clone(), is_undone: false }]
            }
            _ => Vec::new(),
        }
    }

    /// What the change in one character between two states books.
    fn of_fighter(roster: &Roster, who: Who, earlier: &State, later: &State) -> Vec<Self> {
        let (old, new) = (&earlier[who], &later[who]);
        let has_aged = earlier.clock != later.clock && !new.statuses.is_empty();
        // Time at a table that he has left is nothing to him.
        if new.presence == Presence::Left || (old == new && !has_aged) {
            return Vec::new();
        }
        let [before, after] = [earlier, later].map(|state| Box::new(Scene { roster, state }.current(who)));
        let mut bookings = Vec::from_iter((before != after).then_some(Self::Current { who, before, after }));
        let profile = roster.profile(who);
        for (place, supply) in profile.arsenal.supplies.iter().enumerate().filter(|(_, supply)| !supply.daily) {
            let by = i64::from(new.owns(profile, place)) - i64::from(old.owns(profile, place));
            if by != 0 {
                bookings.push(Self::Supply { who, id: supply.id.clone(), name: supply.name.clone(), by });
            }
        }
        bookings
    }

    /// What a step that led from one state to another books, when it is crossed one way.
    pub(super) fn of_step(roster: &Roster, step: &Step, [earlier, later]: [&State; 2], way: Way) -> Vec<Self> {
        let mut bookings = Vec::new();
        if !step.is_from_sheet {
            let characters = earlier.everyone().filter(|&who| roster.profile(who).creature.is_none());
            bookings.extend(characters.flat_map(|who| Self::of_fighter(roster, who, earlier, later)));
        }
        bookings.extend(step.entries.iter().flat_map(|entry| Self::of_news(&entry.news)));
        match way {
            Way::Forward => bookings,
            Way::Back => bookings.into_iter().rev().map(Self::reversed).collect(),
        }
    }

    /// Takes in a later booking of the same thing, and says whether it could.
    fn absorbs(&mut self, later: &Self) -> bool {
        match (self, later) {
            (Self::Current { who, after, .. }, Self::Current { who: other, before, after: latest })
                if who == other && after == before =>
            {
                after.clone_from(latest);
                true
            }
            (Self::Supply { who, id, name, by }, Self::Supply { who: other, id: its_id, name: its_name, by: more })
                if (&*who, &*id, &*name) == (other, its_id, its_name) =>
            {
                *by += more;
                true
            }
            _ => false,
        }
    }
}

impl Fight {
    /// From now on, steps are booked. A fight that is never told this keeps no books.
    pub(crate) fn keep_books(&mut self, holdings: Holdings) {
        self.holdings = Some(holdings);
    }

    /// Whether he is a character on the party's side, and not one of the GM's own.
    pub(crate) fn is_hero(&self, who: Who) -> bool {
        self.roster.is_hero(who) && self.holdings.as_ref().is_none_or(|holdings| !holdings.npcs.contains(&who))
    }

    /// What has been booked since this was last called, in order.
    pub(crate) fn take_bookings(&mut self) -> Vec<Booking> {
        std::mem::take(&mut self.bookings)
    }

    /// A whole fight can pass in one command, so what follows on is joined up, and each file is written less often.
    pub(super) fn book(&mut self, bookings: Vec<Booking>) {
        let is_from_play = |booking: &&mut Booking| matches!(booking, Booking::Current { .. } | Booking::Supply { .. });
        for booking in bookings {
            let mut latest = self.bookings.iter_mut().rev().take_while(is_from_play);
            if !latest.any(|earlier| earlier.absorbs(&booking)) {
                self.bookings.push(booking);
            }
        }
    }
}
