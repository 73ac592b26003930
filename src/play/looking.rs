//! What each step brings into sight: foes, and ground that was under fog.

use serde::{Deserialize, Serialize};

use super::{Control, Fight, Viewer, history::Snapshot};
use crate::{
    field::Line,
    fight::{LogEntry, Point, Presence, Scene, State, Unseen, Who, log::News},
};

/// Who was out of which side's sight as a step went on. Each holds from the entry at its place until the next.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Blindspots(Vec<(usize, Unseen)>);

impl Blindspots {
    pub fn at(&self, entry: usize) -> &Unseen {
        self.0.iter().rfind(|(from, _)| *from <= entry).map_or(Unseen::NOBODY, |(_, unseen)| unseen)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|(_, unseen)| unseen.is_empty())
    }

    /// Leaves out whoever has no part in the step, which keeps the history small.
    pub fn narrow(&mut self, is_in_step: impl Fn(Who) -> bool) {
        self.0.iter_mut().for_each(|(_, unseen)| *unseen = unseen.filtered(|who, _| is_in_step(who)));
        self.0.dedup_by(|(_, later), (_, earlier)| later == earlier);
        if self.is_empty() {
            *self = Self::default();
        }
    }

    /// For when one more entry is put before all the others.
    pub fn after_a_heading(mut self) -> Self {
        self.0.iter_mut().skip(1).for_each(|(from, _)| *from += 1);
        self
    }
}

/// Follows sight through one step. A foe may step out, shoot and step back, and be seen only for the shot.
#[derive(Debug)]
pub(super) struct Watch {
    /// There is always one, and the last is the present.
    blindspots: Blindspots,
    /// How many fighters there were before the step.
    known: usize,
    /// How many entries there were at the last look.
    looked_at: usize,
    /// Where the party has walked.
    trodden: Vec<Line>,
}

impl Watch {
    pub fn from(before: &State) -> Self {
        let blindspots = Blindspots(vec![(0, before.unseen.clone())]);
        Self { blindspots, known: before.fighters.len(), looked_at: 0, trodden: Vec::new() }
    }

    /// A move is told to those who see where it ends.
    pub fn note_move(&mut self, scene: Scene<'_>, who: Who, path: &[Point], log: Log<'_>) {
        if scene.state.map.is_none() {
            return;
        }
        if !scene.roster.opposes_party(who) {
            self.trodden.push(Line(path.to_vec()));
        }
        let since_last_look = &log.entries[self.looked_at..];
        let lines_of_the_move = since_last_look.iter().rev().take_while(|entry| entry.tells_position()).count();
        self.look(scene, log.entries.len() - lines_of_the_move, log);
    }

    /// Brings sight up to date from the entry at a place, and tells whom the party has gained or lost sight of.
    fn look(&mut self, scene: Scene<'_>, place: usize, log: Log<'_>) {
        let before = self.blindspots.at(usize::MAX);
        let now = scene.unseen_since(before);
        let party = scene.roster.party_side();
        // Those who have only just joined are told of in another line.
        let known = scene.state.present().filter(|who| who.index() < self.known);
        let told_of = known.filter(|&who| scene.state[who].is_standing() && !log.controls[who.index()].hidden);
        let changed = told_of.filter(|&who| before.hides(who, party) != now.hides(who, party));
        let (lost, sighted): (Vec<Who>, Vec<Who>) = changed.partition(|&who| now.hides(who, party));
        let sighted = (!sighted.is_empty()).then_some(News::Sighted(sighted));
        let lost = (!lost.is_empty()).then_some(News::LostFromSight(lost));
        log.entries.extend(sighted.into_iter().chain(lost).map(|news| LogEntry { round: scene.state.round, news }));
        self.looked_at = log.entries.len();
        self.blindspots.0.push((place, now));
    }

    /// Nobody saw one who had yet to join. Says whether there is any such.
    fn admit_newcomers(&mut self, scene: Scene<'_>) -> bool {
        let newcomers: Vec<Who> = scene.state.everyone().skip(self.known).collect();
        let Some((_, unseen)) = self.blindspots.0.last_mut().filter(|_| !newcomers.is_empty()) else { return false };
        for &who in &newcomers {
            (0..scene.roster.sides.len()).for_each(|side| unseen.add(who, side));
        }
        true
    }
}

/// A step's entries so far, and what says whom they must not name.
pub(super) struct Log<'a> {
    pub entries: &'a mut Vec<LogEntry>,
    pub controls: &'a [Control],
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
            None => unseen.hides(who, self.roster.party_side()),
            Some(_) => sides.all(|side| unseen.hides(who, side)),
        }
    }

    /// For a fight that has yet to take a step.
    pub(super) fn after_a_first_look(mut self) -> Self {
        let mut now = std::mem::take(&mut self.now);
        self.look_around(Watch::from(&self.now.state), &mut now, &mut Vec::new());
        Self { now, ..self }
    }

    /// Brings sight and fog up to what a step has left.
    pub(super) fn look_around(
        &self,
        mut watch: Watch,
        after: &mut Snapshot,
        entries: &mut Vec<LogEntry>,
    ) -> Blindspots {
        let before = &self.now.state;
        if after.state.map.is_none() && before.map.is_none() {
            return Blindspots::default();
        }
        let scene = Scene { roster: &self.roster, state: &after.state };
        let outlook =
            |state: &State, who: Who| state.fighters.get(who.index()).map(|it| (it.at, it.presence, it.is_standing()));
        let has_new_outlook =
            |&who: &Who| after.state.map != before.map || outlook(&after.state, who) != outlook(before, who);

        if let Some(terrain) = scene.terrain() {
            let lookouts = scene.lookouts(self.roster.party_side()).into_iter().filter(has_new_outlook);
            let on_the_way = watch.trodden.iter().flat_map(|path| path.points_every(terrain.ground.rules().square));
            let eyes: Vec<Point> = lookouts.filter_map(|who| after.state[who].at).chain(on_the_way).collect();
            after.situation.explored.look_from(terrain, &eyes);
        }
        if after.state.everyone().any(|who| has_new_outlook(&who)) {
            // The line that tells of a newcomer is for those who see him.
            let place = if watch.admit_newcomers(scene) { 0 } else { entries.len() };
            watch.look(scene, place, Log { entries, controls: &self.live.controls });
        }
        after.state.unseen = watch.blindspots.at(usize::MAX).clone();
        watch.blindspots
    }
}
