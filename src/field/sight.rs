//! Who sees whom, and what cover he has.

use super::{DoorId, DoorState, Point, Segment, Terrain, barriers::Kind};
use crate::text::keywords;

/// A fighter shows, and can lean, so many feet to either side of where he stands.
pub(super) const HALF_WIDTH: f64 = 1.5;

keywords! {
    pub(crate) enum Cover {
        Half = "half" | "half-cover",
        Full = "full" | "full-cover",
    }
}

impl Terrain<'_> {
    /// Whether no wall or closed door is on the straight line between two points.
    #[inline]
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        !self.ground.barriers().any_across(Segment::new(from, to), |it, _| self.stops_sight(it.kind))
    }

    fn stops_sight(&self, kind: Kind) -> bool {
        match kind {
            Kind::Wall => true,
            Kind::Door(door) => self.state_of(door) != DoorState::Open,
            Kind::Gap | Kind::Obstacle | Kind::EdgeOfRough => false,
        }
    }

    /// Whether someone at `from` sees any part of someone at `to`. Whoever sees is seen, though their cover may differ.
    #[inline]
    pub fn sees(&self, from: Point, to: Point) -> bool {
        let line = Segment::new(from, to);
        let is_well_aside = |end: Point| line.side_of(end).abs() > HALF_WIDTH * line.length();
        let mut is_middle_hidden = false;
        // Nobody leans round a wall that reaches well to both sides, which spares four more lines.
        let is_walled_off = self.ground.barriers().any_across(line, |barrier, _| {
            let stops_sight = self.stops_sight(barrier.kind);
            is_middle_hidden |= stops_sight;
            stops_sight && is_well_aside(barrier.segment.from) && is_well_aside(barrier.segment.to)
        });
        let has_a_side_showing = || self.side_that_shows(from, to).or_else(|| self.side_that_shows(to, from)).is_some();
        !is_walled_off && (!is_middle_hidden || has_a_side_showing())
    }

    /// A side of `one` that is in sight of `other`. Someone who stands against a wall has no side beyond it.
    fn side_that_shows(&self, one: Point, other: Point) -> Option<Point> {
        one.flanks(other, HALF_WIDTH).into_iter().find(|&side| self.is_clear(side, other) && self.is_clear(one, side))
    }

    /// The cover of someone at `to`. One who cannot be seen at all, as when a blast catches him, has the best.
    pub fn cover(&self, from: Point, to: Point) -> Option<Cover> {
        if !self.is_clear(from, to) {
            let leaning = self.side_that_shows(from, to);
            return leaning.map_or(Some(Cover::Full), |eye| self.cover_of_obstacles(eye, to));
        }
        let is_hidden = |side: Point| !self.is_clear(from, side) && self.is_clear(to, side);
        let is_behind_a_slit = to.flanks(from, HALF_WIDTH).into_iter().all(is_hidden);
        if is_behind_a_slit { Some(Cover::Full) } else { self.cover_of_obstacles(from, to) }
    }

    fn cover_of_obstacles(&self, from: Point, to: Point) -> Option<Cover> {
        // Distances are counted to the nearest foot.
        let near_enough = f64::from(self.ground.rules().cover_within) + 0.5;
        let last_stretch = Segment::new(to, to.along(to.heading(from), near_enough.min(to.gap(from))));
        self.ground.barriers().any_across(last_stretch, |it, _| it.kind == Kind::Obstacle).then_some(Cover::Half)
    }

    /// The spot just in front of a door that is nearest to someone. He has to reach that to open it.
    pub fn before_door(&self, door: DoorId, from: Point) -> Option<Point> {
        let door = self.door(door)?.segment();
        let handle = door.at(door.nearest_share(from).clamp(0.1, 0.9));
        let [one, other] = handle.flanks(door.from, 0.1);
        Some(if one.gap(from) <= other.gap(from) { one } else { other })
    }
}
