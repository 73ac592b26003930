//! What is worked out once, when it is first needed.
//!
//! It comes from the fighters as they were before the fight and never from the live state, so that a simulation's
//! result cannot depend on which fights a thread has seen.

use std::sync::Arc;

use super::{
    matchup::{Choice, Matchup},
    mood::{Mood, Prey},
    picks::Habit,
    ranking::{Workings, rank},
    repertoire::Repertoire,
    routine::{Memo, Routine},
    sparring::{Ratings, Sparring},
};
use crate::fight::{Fighter, Roster, Scene, State, Who};

#[derive(Debug)]
pub(super) struct Lore {
    fresh: State,
    /// By profile.
    repertoires: Vec<Repertoire>,
    /// By the fighter's profile, then the other's. A row is empty until it is needed, as a table may have had many.
    pairs: Vec<Vec<Pair>>,
}

/// What one kind of fighter knows about another.
#[derive(Debug, Default)]
struct Pair {
    ratings: Option<Arc<Ratings>>,
    matchup: Option<Box<Matchup>>,
    /// By mood.
    rankings: Vec<Option<Box<Ranked>>>,
    workings: Workings,
    habit: Memo<Habit>,
}

#[derive(Debug, Default)]
pub(super) struct Ranked {
    /// With his boosts, best first.
    pub choices: Vec<Choice>,
    pub routines: Memo<Routine>,
}

impl Pair {
    #[inline(always)]
    fn among<'a>(pairs: &'a mut [Vec<Self>], roster: &Roster, who: Who, other: Who) -> &'a mut Self {
        let row = &mut pairs[roster.seats[who.index()].profile];
        if row.len() < roster.profiles.len() {
            row.resize_with(roster.profiles.len(), Self::default);
        }
        &mut row[roster.seats[other.index()].profile]
    }
}

impl Lore {
    pub fn new(roster: &Roster) -> Self {
        let mut fresh = State::default();
        let mut repertoires = vec![None; roster.profiles.len()];
        for seat in &roster.seats {
            let who = fresh.admit(roster);
            fresh[who] = Fighter::unhurt(roster, who);
            repertoires[seat.profile].get_or_insert_with(|| Repertoire::new(Scene { roster, state: &fresh }, who));
        }
        Self {
            fresh,
            repertoires: repertoires.into_iter().map(Option::unwrap_or_default).collect(),
            pairs: roster.profiles.iter().map(|_| Vec::new()).collect(),
        }
    }

    /// Takes in that a seat now has another profile. All that is known of the earlier ones is kept.
    pub fn reseat(&mut self, roster: &Roster, who: Who) {
        self.fresh[who] = Fighter::unhurt(roster, who);
        self.pairs.resize_with(roster.profiles.len(), Vec::new);
        self.repertoires.resize_with(roster.profiles.len(), Repertoire::default);
        let repertoire = &mut self.repertoires[roster.seats[who.index()].profile];
        if repertoire.ways.is_empty() {
            *repertoire = Repertoire::new(Scene { roster, state: &self.fresh }, who);
        }
    }

    #[inline(always)]
    pub fn repertoire(&self, roster: &Roster, who: Who) -> &Repertoire {
        &self.repertoires[roster.seats[who.index()].profile]
    }

    #[inline(always)]
    pub fn recall(&mut self, roster: &Roster, who: Who, foe: Who) -> (&Matchup, &Repertoire) {
        if Pair::among(&mut self.pairs, roster, who, foe).matchup.is_none() {
            self.learn(roster, who, foe);
        }
        let matchup = Pair::among(&mut self.pairs, roster, who, foe).matchup.get_or_insert_default();
        (matchup, &self.repertoires[roster.seats[who.index()].profile])
    }

    #[inline(always)]
    pub fn matchup(&mut self, roster: &Roster, who: Who, foe: Who) -> &Matchup {
        self.recall(roster, who, foe).0
    }

    #[inline(always)]
    pub fn recall_for(
        &mut self,
        roster: &Roster,
        who: Who,
        foe: Who,
        mood: Mood,
    ) -> (&Matchup, &Repertoire, &mut Ranked) {
        if Pair::among(&mut self.pairs, roster, who, foe).rankings.get(mood.index()).is_none_or(Option::is_none) {
            self.learn_for(roster, who, foe, mood);
        }
        let Pair { matchup, rankings, .. } = Pair::among(&mut self.pairs, roster, who, foe);
        let repertoire = &self.repertoires[roster.seats[who.index()].profile];
        (matchup.get_or_insert_default(), repertoire, rankings[mood.index()].get_or_insert_default())
    }

    /// How he spends Boons on such a foe, and the state in which to learn more.
    #[inline(always)]
    pub fn habits(&mut self, roster: &Roster, who: Who, foe: Who) -> (&mut Memo<Habit>, &mut State) {
        (&mut Pair::among(&mut self.pairs, roster, who, foe).habit, &mut self.fresh)
    }

    #[cold]
    fn learn(&mut self, roster: &Roster, who: Who, foe: Who) {
        let (own, foes) = (self.ratings(roster, who, foe), self.ratings(roster, foe, who));
        let matchup = Matchup::new(&mut Sparring { roster, state: self.fresh.clone(), who, foe }, &own, &foes);
        Pair::among(&mut self.pairs, roster, who, foe).matchup = Some(Box::new(matchup));
    }

    #[cold]
    fn learn_for(&mut self, roster: &Roster, who: Who, foe: Who, mood: Mood) {
        let (own, foes) = (self.ratings(roster, who, foe), self.ratings(roster, foe, who));
        let ring = &mut Sparring { roster, state: self.fresh.clone(), who, foe };
        let mut choices = rank(ring, [&own, &foes], mood, &mut Pair::among(&mut self.pairs, roster, who, foe).workings);
        let boosts = &self.matchup(roster, who, foe).boosts;
        choices.extend(boosts.iter().filter(|_| matches!(mood.prey, Prey::Whole | Prey::Blocking)).cloned());
        Choice::sort(&mut choices);
        let rankings = &mut Pair::among(&mut self.pairs, roster, who, foe).rankings;
        rankings.resize_with(Mood::COUNT, Option::default);
        rankings[mood.index()] = Some(Box::new(Ranked { choices, routines: Memo::default() }));
    }

    fn ratings(&mut self, roster: &Roster, who: Who, foe: Who) -> Arc<Ratings> {
        let ways = &self.repertoires[roster.seats[who.index()].profile].ways;
        let rate = || Arc::new(Sparring { roster, state: self.fresh.clone(), who, foe }.rate_all(ways));
        Pair::among(&mut self.pairs, roster, who, foe).ratings.get_or_insert_with(rate).clone()
    }
}
