//! One side of an encounter: its members, where they stand, and how they come to the table.

use std::sync::Arc;

use super::{Combatant, Cover, Morale, Point, Roster, State, Status, StatusKind, Who};
use crate::{rules::Condition, text::keywords};

keywords! {
    /// How a side fights when tactics play it.
    #[derive(Default)]
    pub(crate) enum Order {
        /// Each chooses his target as his temper has it.
        #[default]
        Usual = "usual" | "default",
        /// Each plays his choices out before he declares.
        Careful = "careful",
        FocusFire = "focus-fire" | "focus",
        SpreadOut = "spread-out" | "spread",
        BasicOnly = "basic-attacks-only" | "basic-only" | "basic",
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Side {
    pub name: String,
    pub order: Order,
    pub morale: Morale,
    pub surprised: bool,
    /// The file says that it is the party.
    pub is_party: bool,
    pub at: Option<Point>,
    pub members: Vec<Member>,
}

#[derive(Debug, Clone)]
pub(crate) struct Member {
    pub combatant: Combatant,
    pub name: Option<String>,
    /// Those that his line of the file gives, for all who come of it. With none, they go by the side's.
    pub spots: Arc<[Point]>,
    pub at: Option<Point>,
    pub entrance: Entrance,
}

/// How a fighter first comes to the table.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Entrance {
    pub hidden: bool,
    /// Left out, it is as the table usually has it.
    pub withheld: Option<bool>,
    pub cover: Option<Cover>,
    pub surprised: bool,
    /// Left out, it is that of his side.
    pub morale: Option<Morale>,
}

impl Side {
    /// Adds so many like one member. Those who share a position stand in a line from it, or on a map, gather round it.
    pub fn add(&mut self, like: &Member, count: usize, is_on_a_map: bool) {
        let entrance = Entrance { surprised: self.surprised, morale: Some(self.morale), ..like.entrance };
        for nth in 0..count {
            let (spots, nth) =
                if like.spots.is_empty() { (self.at.as_slice(), self.members.len()) } else { (&*like.spots, nth) };
            let at = Self::nth_spot(spots, nth, is_on_a_map);
            self.members.push(Member { at, entrance, ..like.clone() });
        }
    }

    /// Past the last spot, they share it on a map, and stand in a line from it elsewhere.
    pub fn nth_spot(spots: &[Point], nth: usize, is_on_a_map: bool) -> Option<Point> {
        if is_on_a_map { spots.get(nth).or(spots.last()).copied() } else { Point::nth_of(spots, nth) }
    }

    /// The members who come of each line of the file, and so are numbered together.
    pub fn groups(&self) -> impl Iterator<Item = &[Member]> {
        self.members.chunk_by(|one, next| Arc::ptr_eq(&one.combatant.profile, &next.combatant.profile))
    }
}

impl Member {
    pub fn of(combatant: Combatant) -> Self {
        Self { combatant, name: None, spots: Arc::default(), at: None, entrance: Entrance::default() }
    }
}

impl State {
    /// Gives a newcomer his cover, his surprise and his morale.
    pub fn make_entrance(&mut self, roster: &Roster, who: Who, entrance: Entrance) {
        let comrade = self.present().find(|&other| !roster.are_foes(who, other)).unwrap_or(who);
        self[who].morale = entrance.morale.unwrap_or(self[comrade].morale);
        let clock = self.clock;
        // Outside a fight, surprise waits for the next one.
        let surprise = entrance.surprised.then_some((Condition::Surprised, self.is_fighting.then_some(clock)));
        let cover = entrance.cover.map(|cover| (cover.condition(), None));
        for (condition, until) in surprise.into_iter().chain(cover) {
            self[who].statuses.push(Status::new(StatusKind::Condition { condition, by: None }, clock, until));
        }
        self[who].refresh(roster, clock);
    }
}
