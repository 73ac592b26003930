//! Who sees whom, and what cover he has.

use super::{DoorId, DoorState, Point, Segment, Terrain, barriers::Kind, memo::question};
use crate::text::keywords;

/// A fighter shows, and can lean, so many feet to either side of where he stands.
pub(super) const HALF_WIDTH: f64 = 1.5;

keywords! {
    pub(crate) enum Cover {
        Half = "half" | "half-cover",
        Full = "full" | "full-cover",
    }
}

/// How much of one fighter another sees. Whoever sees is seen, though their cover may differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum View {
    Whole,
    Covered(Cover),
    None,
}

impl Terrain<'_> {
    /// Whether no wall or closed door is on the straight line between two points.
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        !self.ground.barriers().any_across(Segment::new(from, to), |kind, _| self.stops_sight(kind))
    }

    fn stops_sight(&self, kind: Kind) -> bool {
        match kind {
            Kind::Wall => true,
            Kind::Door(door) => self.state_of(door) != DoorState::Open,
            Kind::Gap | Kind::Obstacle | Kind::EdgeOfRough => false,
        }
    }

    /// Whether someone at `from` sees any part of someone at `to`.
    #[inline]
    pub fn sees(&self, from: Point, to: Point) -> bool {
        self.view(from, to) != View::None
    }

    /// The cover of someone at `to`. One who cannot be seen at all, as when a blast catches him, has the best.
    #[inline]
    pub fn cover(&self, from: Point, to: Point) -> Option<Cover> {
        match self.view(from, to) {
            View::Whole => None,
            View::Covered(cover) => Some(cover),
            View::None => Some(Cover::Full),
        }
    }

    #[inline]
    fn view(&self, from: Point, to: Point) -> View {
        self.ground.views.recall(question(from, to, self.fingerprint(0)), || self.look(from, to))
    }

    fn look(&self, from: Point, to: Point) -> View {
        // Someone who stands against a wall has no side that is beyond it.
        let sides_of = |one: Point, other: Point| {
            one.flanks(other, HALF_WIDTH).into_iter().filter(move |&side| self.is_clear(one, side))
        };
        if self.is_clear(from, to) {
            let is_hidden = |side: Point| !self.is_clear(from, side) && self.is_clear(to, side);
            let is_behind_a_slit = to.flanks(from, HALF_WIDTH).into_iter().all(is_hidden);
            return if is_behind_a_slit { View::Covered(Cover::Full) } else { self.over_obstacles(from, to) };
        }
        if let Some(leaning) = sides_of(from, to).find(|&side| self.is_clear(side, to)) {
            return self.over_obstacles(leaning, to);
        }
        if sides_of(to, from).any(|side| self.is_clear(from, side)) { View::Covered(Cover::Full) } else { View::None }
    }

    fn over_obstacles(&self, from: Point, to: Point) -> View {
        // Distances are counted to the nearest foot.
        let near_enough = f64::from(self.ground.rules().cover_within) + 0.5;
        let last_stretch = Segment::new(to, to.along(to.heading(from), near_enough.min(to.gap(from))));
        let is_behind_one = self.ground.barriers().any_across(last_stretch, |kind, _| kind == Kind::Obstacle);
        if is_behind_one { View::Covered(Cover::Half) } else { View::Whole }
    }

    /// The spot just in front of a door that is nearest to someone. He has to reach that to open it.
    pub fn before_door(&self, door: DoorId, from: Point) -> Option<Point> {
        let door = self.door(door)?.segment();
        let handle = door.at(door.nearest_share(from).clamp(0.1, 0.9));
        let [one, other] = handle.flanks(door.from, 0.1);
        Some(if one.gap(from) <= other.gap(from) { one } else { other })
    }
}
