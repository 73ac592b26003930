//! The points that a way round walls is made of: the middle of each square, and a step off each corner.

use std::{
    f64::consts::{PI, TAU},
    sync::OnceLock,
};

use rstar::{RTree, primitives::GeomWithData};
use rustc_hash::FxHashMap;

use super::{
    Ground, Line, Point, Segment,
    barriers::{Barriers, Mark},
};

/// Less than half of the narrowest gap, so that a point this far from one side of it is clear of the other.
const CLEARANCE: f64 = 0.9;
/// In squares. It takes in a knight's move, so no direction is more than 3% out.
const LONGEST_LINK: f64 = 2.25;

/// A waypoint's place. The first are the squares, by their own numbers.
pub(super) type Node = u32;

/// A straight line to a waypoint, with no wall in it.
#[derive(Debug, Clone)]
pub(super) struct Link {
    pub to: Node,
    pub feet: f64,
    pub marks: Box<[(f64, Mark)]>,
}

#[derive(Debug)]
pub(super) struct Waypoints {
    points: Vec<Point>,
    tree: RTree<GeomWithData<[f64; 2], Node>>,
    /// Each one's are found when a search first comes to it.
    links: Vec<OnceLock<Vec<Link>>>,
    longest_link: f64,
}

impl Waypoints {
    pub fn new(ground: &Ground) -> Self {
        let (layout, barriers, squares) = (ground.layout(), ground.barriers(), ground.squares());
        let doors = || layout.doors.iter().map(|door| door.segment());
        let mut points: Vec<Point> = (0..squares.len()).map(|square| squares.centre(square)).collect();
        points.extend(off_corners(barriers.walls.iter().copied()));
        points.extend(off_corners(barriers.walls.iter().copied().chain(doors())));
        points.extend(doors().flat_map(|door| door.middle().flanks(door.from, CLEARANCE)));
        points.extend(off_corners(layout.obstacles.iter().flat_map(Line::segments)));
        points.extend(layout.rough.iter().flat_map(|patch| off_corners(patch.outline().segments())));
        points.extend(in_narrow_passages(ground));
        let mut others = points.split_off(squares.len());
        others.sort_by_key(|point| point.bits());
        others.dedup();
        points.extend(others);

        let on_the_map = (0..).zip(&points).filter(|(_, point)| layout.bounds().contains(**point));
        Self {
            tree: RTree::bulk_load(on_the_map.map(|(node, &point)| GeomWithData::new(point.into(), node)).collect()),
            links: points.iter().map(|_| OnceLock::new()).collect(),
            longest_link: LONGEST_LINK * f64::from(ground.rules().square),
            points,
        }
    }

    pub fn point(&self, node: Node) -> Point {
        self.points[node as usize]
    }

    pub fn links(&self, node: Node, barriers: &Barriers) -> &[Link] {
        self.links[node as usize].get_or_init(|| self.links_from(self.point(node), barriers))
    }

    /// From anywhere.
    pub fn links_from(&self, from: Point, barriers: &Barriers) -> Vec<Link> {
        let link = |to: Node| {
            let line = Segment::new(from, self.point(to));
            Some(Link { to, feet: line.length(), marks: barriers.leg(line)?.into_boxed_slice() })
        };
        self.tree
            .locate_within_distance(from.into(), self.longest_link.powi(2))
            .filter_map(|it| link(it.data))
            .collect()
    }

    pub fn are_within_a_link(&self, one: Point, other: Point) -> bool {
        one.gap(other) <= self.longest_link
    }
}

/// A point just outside each corner that juts out, or two round one that is sharp.
fn off_corners(segments: impl Iterator<Item = Segment>) -> Vec<Point> {
    let mut corners: FxHashMap<[u64; 2], (Point, Vec<f64>)> = FxHashMap::default();
    for Segment { from, to } in segments {
        for (corner, other) in [(from, to), (to, from)] {
            corners.entry(corner.bits()).or_insert((corner, Vec::new())).1.push(corner.angle_to(other));
        }
    }
    let mut points = Vec::new();
    for (corner, mut angles) in corners.into_values() {
        angles.sort_by(f64::total_cmp);
        angles.push(angles[0] + TAU);
        let Some(&[start, end]) = angles.windows(2).find(|pair| pair[1] - pair[0] > PI + 0.01) else { continue };
        let middle = start.midpoint(end);
        let turns: &[f64] = if end - start > 1.51 * PI { &[-PI / 4.0, PI / 4.0] } else { &[0.0] };
        points.extend(turns.iter().map(|turn| corner.at_angle(middle + turn, CLEARANCE)));
    }
    points
}

/// Points along the walls of passages that miss the middles of their squares.
fn in_narrow_passages(ground: &Ground) -> impl Iterator<Item = Point> {
    let (barriers, squares, side) = (ground.barriers(), ground.squares(), f64::from(ground.rules().square));
    let parts = barriers.walls.iter().filter(move |wall| wall.length() > side).flat_map(move |wall| wall.parts(side));
    let beside = parts.flat_map(|part| part.middle().flanks(part.from, CLEARANCE));
    beside.filter(move |&point| barriers.leg(Segment::new(point, squares.centre(squares.square_at(point)))).is_none())
}
