//! Who sees whom, kept until one of the two moves. Every declaration in a round asks about the same pairs.

use crate::fight::{Battlefield, Point, Scene, Who};

#[derive(Debug, Default)]
pub(super) struct Sightlines {
    /// What the answers are for.
    map: Option<Battlefield>,
    positions: Vec<Option<Point>>,
    /// A row for each fighter. None for a pair that has yet to be asked about.
    answers: Vec<Option<bool>>,
}

impl Sightlines {
    /// Forgets whatever may have changed. It has to come before any question about a scene.
    #[inline]
    pub fn catch_up(&mut self, scene: Scene<'_>) {
        if scene.state.map.is_none() {
            return;
        }
        let count = scene.state.fighters.len();
        if self.map != scene.state.map || self.positions.len() != count {
            self.map.clone_from(&scene.state.map);
            self.positions.resize(count, None);
            self.answers.clear();
            self.answers.resize(count * count, None);
        }
        for (place, (known, fighter)) in self.positions.iter_mut().zip(&scene.state.fighters).enumerate() {
            if *known != fighter.at {
                *known = fighter.at;
                self.answers[place * count..][..count].fill(None);
                self.answers[place..].iter_mut().step_by(count).for_each(|answer| *answer = None);
            }
        }
    }

    #[inline]
    pub fn sees(&mut self, scene: Scene<'_>, who: Who, other: Who) -> bool {
        // Whoever sees is seen, so one answer does for both.
        let pair = who.min(other).index() * self.positions.len() + who.max(other).index();
        scene.state.map.is_none() || *self.answers[pair].get_or_insert_with(|| scene.sees(who, other))
    }

    #[inline]
    pub fn side_sees(&mut self, scene: Scene<'_>, who: Who, other: Who) -> bool {
        scene.state.map.is_none() || scene.eyes_of(who).any(|lookout| self.sees(scene, lookout, other))
    }
}
