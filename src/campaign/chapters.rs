//! A campaign's live table is played in chapters of one fight each, and only the last is kept open.

use super::{Link, Table};
use crate::{
    dice::Dice,
    fight::{Encounter, PARTY, Presence, Side, Who, log::News},
    play::Fight,
    rules::Rules,
};

/// A chapter with no fight in it ends after so many steps.
const LONGEST_CHAPTER: usize = 1_000;

/// A chapter that has ended.
#[derive(Debug)]
pub(crate) struct Chapter {
    pub number: i64,
    /// A saved fight.
    pub save: String,
    pub links: Vec<Link>,
}

impl Table {
    /// A fight that has the party's side, and nobody on it yet.
    pub fn empty_fight(rules: &Rules, name: &str, dice: Dice) -> Fight {
        let party = Side { name: PARTY.into(), is_party: true, ..Side::default() };
        Fight::new(&Encounter::of_sides(rules, name, vec![party]), dice)
    }

    pub fn chapter(&self) -> Option<i64> {
        self.chapter
    }

    /// This is done as the next fight is set up, so that the last can be talked over and wrapped up first.
    pub(super) fn begin_chapter_if_due(&mut self) {
        let Some(number) = self.chapter else { return };
        let fight = &self.fight;
        let has_had_a_fight = fight.news().any(|news| matches!(news, News::Ended { .. }));
        let is_due = has_had_a_fight || fight.steps() > LONGEST_CHAPTER || !fight.roster.follows(fight.rules());
        // Its last steps go into the journal under its own number, so they have to be stored first.
        if !is_due || !fight.is_at_rest() || !self.recorded.is_empty() || self.ended.is_some() {
            return;
        }
        // A hero who is away keeps his seat, so that the next scene does not bring him back by itself.
        let is_kept = |&who: &Who| {
            let is_away = fight.roster.is_hero(who) && self.links.iter().any(|link| link.who == who);
            is_away || fight.settled_scene().state[who].presence != Presence::Left
        };
        let kept: Vec<Who> = fight.roster.everyone().filter(is_kept).collect();
        let relinked = |link: &Link| {
            let place = kept.iter().position(|&who| who == link.who)?;
            Some(Link { who: Who(place as u16), character: link.character.clone() })
        };
        let links = self.links.iter().filter_map(relinked).collect();
        self.ended = Some(Chapter { number, save: fight.save(), links: std::mem::replace(&mut self.links, links) });
        self.fight = self.fight.next_chapter(&kept);
        self.chapter = Some(number + 1);
    }

    /// The chapter to open again, if an undo has nothing to take back in this one.
    pub fn chapter_to_undo_in(&self) -> Option<i64> {
        self.chapter.filter(|&number| number > 0 && !self.fight.can_undo()).map(|number| number - 1)
    }

    /// Goes back to the chapter before. The files of any who are linked only there are yet to be given.
    pub fn reopen(&mut self, number: i64, mut fight: Fight, links: Vec<Link>) {
        let seat_there = |who: Who| {
            let here = self.links.iter().find(|link| link.who == who)?;
            Some(links.iter().rfind(|link| link.character == here.character)?.who)
        };
        fight.take_over_remarks(&mut self.fight, seat_there);
        fight.mark_unstored();
        self.fight = fight;
        self.links = links;
        self.chapter = Some(number);
    }
}
