//! Everything that a line can cross, and what crossing it takes.

use geo::Contains;
use rstar::{
    AABB, RTree, RTreeObject,
    primitives::{GeomWithData, Rectangle},
};
use smallvec::SmallVec;

use super::{DoorId, Grid, Layout, Line, Point, Rect, Segment, buckets::Buckets, gaps};
use crate::rules::MapRules;

/// A door that is within so many feet of a wall lies along it.
const ALONG: f64 = 0.5;
/// The map's edge is a little outside it, so that a fighter may stand on the edge.
const MARGIN: f64 = 0.01;
/// Obstacles within so many feet of each other are crossed as one, such as the two sides of a table.
const ONE_OBSTACLE: f64 = 5.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Wall,
    /// A gap that is too narrow to pass, or the map's edge. It does not stop sight.
    Gap,
    Door(DoorId),
    Obstacle,
    EdgeOfRough,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Barrier {
    pub segment: Segment,
    pub kind: Kind,
}

impl Barrier {
    pub fn new(segment: Segment, kind: Kind) -> Self {
        Self { segment: segment.ordered(), kind }
    }
}

impl RTreeObject for Barrier {
    type Envelope = AABB<[f64; 2]>;

    fn envelope(&self) -> Self::Envelope {
        self.segment.bounds()
    }
}

/// Something that a walker comes to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Door(DoorId),
    Obstacle,
    RoughBegins,
    RoughEnds,
}

/// Each with its distance from the start, nearest first.
pub(super) type Marks = SmallVec<[(f64, Mark); 2]>;

#[derive(Debug)]
pub(super) struct Barriers {
    /// As they are drawn: with a gap for each door.
    pub walls: Vec<Segment>,
    tree: RTree<Barrier>,
    buckets: Buckets,
    rough: RTree<GeomWithData<Rectangle<[f64; 2]>, geo::Polygon>>,
    /// For each of the `squares`. It spares most lines a search of the tree.
    may_be_rough: Vec<bool>,
    squares: Grid,
}

impl Barriers {
    pub fn new(layout: &Layout, rules: &MapRules) -> Self {
        let doors = (0..).map(DoorId).zip(&layout.doors);
        let doors = RTree::bulk_load(doors.map(|(id, door)| Barrier::new(door.segment(), Kind::Door(id))).collect());
        let uncut = layout.walls.iter().flat_map(Line::segments);
        let walls: Vec<Segment> = uncut.flat_map(|wall| between_doors(wall, &doors)).collect();

        let Rect { top_left, bottom_right } = layout.bounds().widened(MARGIN);
        let of_kind = |kind: Kind| move |segment: Segment| Barrier::new(segment, kind);
        let mut all: Vec<Barrier> = walls.iter().copied().map(of_kind(Kind::Wall)).chain(doors).collect();
        all.extend(Line(vec![top_left, bottom_right]).outline().segments().map(of_kind(Kind::Gap)));
        all.extend(gaps::seals(&all, rules.least_gap.into()));
        all.extend(layout.obstacles.iter().flat_map(Line::segments).map(of_kind(Kind::Obstacle)));
        for patch in &layout.rough {
            all.extend(patch.outline().segments().map(of_kind(Kind::EdgeOfRough)));
        }

        let boxed = |patch: &Line| {
            let Rect { top_left, bottom_right } = Rect::around(patch.0.iter().copied());
            GeomWithData::new(Rectangle::from_corners(top_left.into(), bottom_right.into()), patch.to_polygon())
        };
        let rough = RTree::bulk_load(layout.rough.iter().map(boxed).collect());
        let (side, squares) = (f64::from(rules.square), Grid::new(layout.size, layout.grid, rules.square.into()));
        let is_near_rough = |square: usize| {
            rough.locate_in_envelope_intersecting(square_around(squares.centre(square), side / 2.0)).next().is_some()
        };
        Self {
            walls,
            buckets: Buckets::new(layout.size, &all),
            tree: RTree::bulk_load(all),
            may_be_rough: (0..squares.len()).map(is_near_rough).collect(),
            squares,
            rough,
        }
    }

    /// See [`Buckets::any_across`].
    #[inline]
    pub fn any_across(&self, line: Segment, stops: impl FnMut(&Barrier, f64) -> bool) -> bool {
        self.buckets.any_across(line, stops)
    }

    /// Those that may be within so many feet of a point.
    pub fn near(&self, point: Point, feet: f64) -> impl Iterator<Item = &Barrier> {
        self.tree.locate_in_envelope_intersecting(square_around(point, feet))
    }

    /// What a walker comes to along a straight line. None if a wall or a narrow gap is in the way.
    pub fn leg(&self, line: Segment) -> Option<Marks> {
        let length = line.length();
        let mut marks = Marks::new();
        let mut edges: SmallVec<[f64; 4]> = SmallVec::new();
        let is_barred = self.any_across(line, |barrier, share| {
            match barrier.kind {
                Kind::Wall | Kind::Gap => return true,
                Kind::Door(door) => marks.push((share * length, Mark::Door(door))),
                Kind::Obstacle => marks.push((share * length, Mark::Obstacle)),
                Kind::EdgeOfRough => edges.push(share),
            }
            false
        });
        if is_barred {
            return None;
        }
        if marks.len() > 1 {
            marks.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
            marks.dedup_by(|next, last| next.1 == last.1 && next.0 - last.0 <= ONE_OBSTACLE);
        }
        if !edges.is_empty() || self.is_rough(line.middle()) {
            self.mark_rough(line, edges, &mut marks);
        }
        Some(marks)
    }

    #[inline]
    fn is_rough(&self, point: Point) -> bool {
        let holds_it = |patch: &GeomWithData<_, geo::Polygon>| patch.data.contains(&geo::Coord::from(point));
        self.may_be_rough[self.squares.square_at(point)] && self.rough.locate_all_at_point(point.into()).any(holds_it)
    }

    fn mark_rough(&self, line: Segment, mut edges: SmallVec<[f64; 4]>, marks: &mut Marks) {
        edges.extend([0.0, 1.0]);
        edges.sort_by(f64::total_cmp);
        edges.dedup();
        for stretch in edges.windows(2) {
            if self.is_rough(line.at(stretch[0].midpoint(stretch[1]))) {
                marks.push((stretch[0] * line.length(), Mark::RoughBegins));
                marks.push((stretch[1] * line.length(), Mark::RoughEnds));
            }
        }
        marks.sort_by(|one, other| one.0.total_cmp(&other.0));
    }
}

pub(super) fn square_around(point: Point, feet: f64) -> AABB<[f64; 2]> {
    AABB::from_corners([point.x - feet, point.y - feet], [point.x + feet, point.y + feet])
}

/// What is left of a wall beside the doors that lie along it.
fn between_doors(wall: Segment, doors: &RTree<Barrier>) -> Vec<Segment> {
    let Rect { top_left, bottom_right } = Rect::around([wall.from, wall.to]).widened(ALONG);
    let near = doors.locate_in_envelope_intersecting(AABB::from_corners(top_left.into(), bottom_right.into()));
    let is_along = |end: Point| wall.side_of(end).abs() <= ALONG * wall.length();
    let mut gaps: Vec<[f64; 2]> = Vec::new();
    for Barrier { segment: door, .. } in near.filter(|door| is_along(door.segment.from) && is_along(door.segment.to)) {
        let [one, other] = [door.from, door.to].map(|end| wall.nearest_share(end));
        gaps.extend((one != other).then_some([one.min(other), one.max(other)]));
    }
    if gaps.is_empty() {
        return vec![wall];
    }
    gaps.sort_by(|one, other| one[0].total_cmp(&other[0]));
    let mut pieces = Vec::new();
    let mut from = 0.0;
    for [start, end] in gaps.into_iter().chain([[1.0, 1.0]]) {
        if (start - from) * wall.length() > MARGIN {
            pieces.push(Segment::new(wall.at(from).rounded(), wall.at(start).rounded()));
        }
        from = end.max(from);
    }
    pieces
}
