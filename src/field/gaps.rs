//! Closing the gaps that are too narrow to pass, so that a fighter can be treated as a point.

use rstar::RTree;

use super::{
    Point, Segment,
    barriers::{Barrier, Kind, square_around},
};

/// A gap under so many feet is a slip of the hand or of an export, and stops sight too.
const CRACK: f64 = 0.5;
/// A gap that is drawn at exactly the least width may come out this much under it.
const ROUNDING: f64 = 0.02;
/// A seal goes this far past both its ends, so that rounding leaves no hairline.
const OVERLAP: f64 = 0.001;
/// The nearest so many are enough to close every way past one corner.
const MOST_FOR_A_CORNER: usize = 6;

/// Barriers across every gap under `least_gap` feet. Between straight walls, a gap is always narrowest at a corner.
pub(super) fn seals(solid: &[Barrier], least_gap: f64) -> Vec<Barrier> {
    let tree = RTree::bulk_load(solid.to_vec());
    let mut corners: Vec<Point> = solid.iter().flat_map(|it| [it.segment.from, it.segment.to]).collect();
    corners.sort_by_key(|corner| corner.bits());
    corners.dedup();

    let mut seals = Vec::new();
    for corner in corners {
        let near = tree.locate_in_envelope_intersecting(square_around(corner, least_gap));
        let near: Vec<Segment> = near.map(|barrier| barrier.segment).collect();
        let mut across: Vec<Point> = near.iter().map(|segment| segment.nearest(corner)).collect();
        across.retain(|point| (f64::MIN_POSITIVE..least_gap - ROUNDING).contains(&point.gap(corner)));
        across.sort_by(|one, other| one.gap(corner).total_cmp(&other.gap(corner)));
        across.dedup();
        // A wall that goes on to come nearer is sealed there.
        let is_nearest_of_its_wall = |point: &Point| {
            let mut meeting = near.iter().filter(|segment| segment.from == *point || segment.to == *point);
            meeting.all(|segment| segment.gap_to(corner) >= point.gap(corner) - f64::EPSILON)
        };
        let narrowest = across.into_iter().filter(is_nearest_of_its_wall).take(MOST_FOR_A_CORNER);
        seals.extend(narrowest.map(|point| seal(corner, point)));
    }
    seals
}

fn seal(one: Point, other: Point) -> Barrier {
    let kind = if one.gap(other) < CRACK { Kind::Wall } else { Kind::Gap };
    let past = |end: Point, start: Point| end.at_angle(start.angle_to(end), OVERLAP);
    Barrier::new(Segment::new(past(one, other), past(other, one)), kind)
}
