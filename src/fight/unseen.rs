//! Who is out of which side's sight. A table keeps this, to know what each player may be shown.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Presence, Scene, Who};

/// For each fighter, the sides that do not see him. Those whom all can see are left out.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Unseen(BTreeMap<Who, Vec<usize>>);

impl Unseen {
    pub const NOBODY: &'static Self = &Self(BTreeMap::new());

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn hides(&self, who: Who, side: usize) -> bool {
        self.0.get(&who).is_some_and(|sides| sides.contains(&side))
    }

    pub fn add(&mut self, who: Who, side: usize) {
        self.0.entry(who).or_default().push(side);
    }

    /// Only those cases for which `keeps` says so.
    pub fn filtered(&self, keeps: impl Fn(Who, usize) -> bool) -> Self {
        let mut kept = self.clone();
        for (&who, sides) in &mut kept.0 {
            sides.retain(|&side| keeps(who, side));
        }
        kept.0.retain(|_, sides| !sides.is_empty());
        kept
    }
}

impl Scene<'_> {
    /// Who is out of sight now, given who was a moment ago.
    pub fn unseen_since(self, before: &Unseen) -> Unseen {
        let mut unseen = Unseen::default();
        for side in 0..self.roster.sides.len() {
            let lookouts = self.lookouts(side);
            for who in self.state.everyone().filter(|&who| self.roster.side_of(who) != side) {
                let is_out_of_sight = || self.state.map.is_some() && !lookouts.iter().any(|&it| self.sees(it, who));
                let is_unseen = match self.state[who].presence {
                    Presence::Left => before.hides(who, side),
                    // Whoever was seen to fall is known to lie there.
                    _ if !self.state[who].is_standing() => before.hides(who, side) && is_out_of_sight(),
                    _ => is_out_of_sight(),
                };
                if is_unseen {
                    unseen.add(who, side);
                }
            }
        }
        unseen
    }

    /// Those of a side who are standing. If none is, its players still watch from where they fell.
    pub fn lookouts(self, side: usize) -> Vec<Who> {
        let is_on_it = |&who: &Who| self.roster.side_of(who) == side && self.state[who].presence != Presence::Left;
        let members = self.state.everyone().filter(is_on_it);
        let standing: Vec<Who> = members.clone().filter(|&who| self.state[who].is_standing()).collect();
        if standing.is_empty() { members.collect() } else { standing }
    }
}
