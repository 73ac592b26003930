//! One encounter played with several versions of one hero, each on the same dice.
//!
//! All the versions are in one roster, so what tactics have learned of everyone else is learned only once.

use super::stage::Stage;
use crate::{
    fight::{Encounter, Profile, Who},
    text::Id,
};

pub(crate) struct Rematch {
    encounter: Encounter,
    stage: Stage,
    hero: Who,
    /// The place of the first version among the roster's profiles.
    first_version: usize,
}

impl Rematch {
    /// A fight that is not over in `most_rounds` is a draw.
    pub fn new(encounter: Encounter, hero: Who, most_rounds: u16) -> Self {
        let mut stage = Stage::new(&encounter);
        stage.roster.combat.draw_after = stage.roster.combat.draw_after.min(most_rounds);
        Self { first_version: stage.roster.profiles.len(), encounter, stage, hero }
    }

    /// Seats one of the versions. More may be added to the end of that list between calls.
    pub fn seat(&mut self, versions: &[Profile], version: usize) {
        let Stage { roster, start, tactics, .. } = &mut self.stage;
        let known = roster.profiles.len() - self.first_version;
        roster.profiles.extend(versions.iter().skip(known).cloned());
        roster.seats[self.hero.index()].profile = self.first_version + version;
        *start = self.encounter.opening(roster);
        tactics.reseat(roster, self.hero);
    }

    /// Whether his side wins one fight of a run, counted from 0.
    pub fn is_won(&mut self, seed: u64, fight: u64) -> bool {
        self.stage.set_up(seed, fight);
        self.stage.fight(&mut (), |_| {})
    }

    /// The Moves that he would make with one skill on the first of his foes, the best first.
    pub fn preferred_moves(&mut self, skill: &Id) -> Vec<Id> {
        let Stage { roster, tactics, .. } = &mut self.stage;
        let Some(foe) = roster.everyone().find(|&who| roster.are_foes(self.hero, who)) else { return Vec::new() };
        let profile = roster.profile(self.hero);
        let attacks = tactics.preferred_attacks(roster, self.hero, foe).into_iter().map(|it| profile.technique(it));
        let moves = attacks.filter(|(attack, it)| attack.skill == *skill && !it.is_basic()).map(|(_, it)| &it.id);
        moves.collect::<indexmap::IndexSet<_>>().into_iter().cloned().collect()
    }
}
