//! What each step brings into sight: foes, and ground that was under fog.

use serde::{Deserialize, Serialize};

use super::{Fight, Viewer, history::Snapshot};
use crate::{
    fight::{LogEntry, Presence, Scene, State, Unseen, Who, log::News},
    text::is_default,
};

/// Who in a step was out of which side's sight.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Blindspots {
    /// That side is told nothing of him.
    #[serde(skip_serializing_if = "is_default")]
    pub throughout: Unseen,
    /// That side is not told where he went.
    #[serde(skip_serializing_if = "is_default")]
    pub by_the_end: Unseen,
}

impl Blindspots {
    pub fn of(before: &State, after: &State, is_in_step: impl Fn(Who) -> bool) -> Self {
        let by_the_end = after.unseen.filtered(|who, _| is_in_step(who));
        Self { throughout: by_the_end.filtered(|who, side| before.was_unseen(who, side)), by_the_end }
    }
}

impl Fight {
    /// Whether none of a viewer's sides sees a fighter. One who plays nobody sees what the party does.
    pub(super) fn is_out_of_sight(&self, unseen: &Unseen, who: Who, viewer: &Viewer) -> bool {
        let Viewer::Player(own) = viewer else { return false };
        if unseen.is_empty() {
            return false;
        }
        let state = self.scene().state;
        let is_on_the_board =
            |own: &&Who| state.fighters.get(own.index()).is_some_and(|it| it.presence != Presence::Left);
        let mut sides = own.iter().filter(is_on_the_board).map(|&own| self.roster.side_of(own)).peekable();
        match sides.peek() {
            None => unseen.hides(who, self.roster.party.unwrap_or(0)),
            Some(_) => sides.all(|side| unseen.hides(who, side)),
        }
    }

    /// For a fight that has yet to take a step.
    pub(super) fn after_a_first_look(mut self) -> Self {
        let mut now = std::mem::take(&mut self.now);
        self.look_around(&mut now);
        Self { now, ..self }
    }

    /// Brings sight and fog up to what a step has left, and tells whom the party has gained or lost sight of.
    pub(super) fn look_around(&self, after: &mut Snapshot) -> Vec<LogEntry> {
        let before = &self.now.state;
        if after.state.map.is_none() && before.map.is_none() {
            return Vec::new();
        }
        let outlook =
            |state: &State, who: Who| state.fighters.get(who.index()).map(|it| (it.at, it.presence, it.is_standing()));
        let has_new_outlook =
            |who: Who| after.state.map != before.map || outlook(&after.state, who) != outlook(before, who);
        if !after.state.everyone().any(has_new_outlook) {
            return Vec::new();
        }
        let scene = Scene { roster: &self.roster, state: &after.state };
        let party = self.roster.party.unwrap_or(0);
        if let Some(terrain) = scene.terrain() {
            let lookouts = scene.lookouts(party).into_iter().filter(|&who| has_new_outlook(who));
            for eye in lookouts.filter_map(|who| after.state[who].at) {
                after.situation.explored.look_from(terrain, eye);
            }
        }
        after.state.unseen = scene.unseen_since(before);
        self.sightings(&after.state, party)
    }

    fn sightings(&self, after: &State, party: usize) -> Vec<LogEntry> {
        let before = &self.now.state;
        // Those who have only just joined are told of in another line.
        let known = before.present().filter(|&who| after[who].is_standing() && !self.control(who).hidden);
        let changed = known.filter(|&who| before.unseen.hides(who, party) != after.unseen.hides(who, party));
        let (lost, sighted): (Vec<Who>, Vec<Who>) = changed.partition(|&who| after.unseen.hides(who, party));
        let sighted = (!sighted.is_empty()).then_some(News::Sighted(sighted));
        let lost = (!lost.is_empty()).then_some(News::LostFromSight(lost));
        sighted.into_iter().chain(lost).map(|news| LogEntry { round: after.round, news }).collect()
    }
}
