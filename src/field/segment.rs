//! A straight piece of a wall, a path or a line of sight.

use geo::LineLocatePoint;
use rstar::AABB;

use super::Point;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Segment {
    pub from: Point,
    pub to: Point,
}

impl Segment {
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to }
    }

    /// The same whichever end it was drawn from.
    pub(super) fn ordered(self) -> Self {
        if (self.from.x, self.from.y) <= (self.to.x, self.to.y) { self } else { Self::new(self.to, self.from) }
    }

    pub(super) fn length(self) -> f64 {
        self.from.gap(self.to)
    }

    /// A share of 0 is its start, and 1 its end.
    pub(super) fn at(self, share: f64) -> Point {
        let Self { from, to } = self;
        Point { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }
    }

    pub fn middle(self) -> Point {
        self.at(0.5)
    }

    /// The share of the way along it that is nearest to a point.
    pub(super) fn nearest_share(self, point: Point) -> f64 {
        geo::Line::new(self.from, self.to).line_locate_point(&geo::Point::new(point.x, point.y)).unwrap_or(0.0)
    }

    pub(super) fn nearest(self, point: Point) -> Point {
        let share = self.nearest_share(point);
        // Working it out would not always give the end exactly.
        if share == 1.0 { self.to } else { self.at(share) }
    }

    pub(super) fn gap_to(self, point: Point) -> f64 {
        self.nearest(point).gap(point)
    }

    /// Its sign says which side a point is on, and its size is the distance times this one's length.
    #[inline]
    pub(super) fn side_of(self, point: Point) -> f64 {
        let Self { from, to } = self;
        (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x)
    }

    /// The share of the way along it at which it passes through a barrier, which has to be [`Self::ordered`].
    ///
    /// Touching the barrier's end counts, so nothing slips between two that meet. A point that is on the barrier
    /// counts as on one side of it, so someone who is put there is neither stuck nor free to choose.
    #[inline]
    pub(super) fn crossing(self, barrier: Self) -> Option<f64> {
        let (start, end) = (barrier.side_of(self.from), barrier.side_of(self.to));
        let changes_sides = (start >= 0.0) != (end >= 0.0);
        let is_between_its_ends = || self.side_of(barrier.from) * self.side_of(barrier.to) <= 0.0;
        (changes_sides && is_between_its_ends()).then(|| start / (start - end))
    }

    #[inline]
    pub(super) fn bounds(self) -> AABB<[f64; 2]> {
        AABB::from_corners(self.from.into(), self.to.into())
    }

    /// Equal parts of it, none longer than `feet`.
    pub(super) fn parts(self, feet: f64) -> impl Iterator<Item = Self> {
        let count = (self.length() / feet).ceil().max(1.0);
        (0..count as u32)
            .map(move |nth| Self::new(self.at(f64::from(nth) / count), self.at(f64::from(nth + 1) / count)))
    }
}

/// Makes one segment of any that run on from each other in a straight line.
pub(super) fn join_straight(segments: impl Iterator<Item = Segment>) -> Vec<Segment> {
    let line_of = |segment: &Segment| {
        let angle = segment.from.angle_to(segment.to);
        let offset = segment.side_of(Point::default()) / segment.length();
        ((angle * 1_000.0).round() as i64, (offset * 10.0).round() as i64)
    };
    let mut sorted: Vec<_> = segments.map(Segment::ordered).map(|segment| (line_of(&segment), segment)).collect();
    sorted.sort_by(|(one_line, one), (other_line, other)| {
        let by_start = one.from.x.total_cmp(&other.from.x).then(one.from.y.total_cmp(&other.from.y));
        one_line.cmp(other_line).then(by_start)
    });
    sorted.dedup_by(|(next_line, next), (line, run)| {
        let runs_on = next_line == line && run.gap_to(next.from) < 0.01;
        if runs_on && run.from.gap(next.to) > run.length() {
            run.to = next.to;
        }
        runs_on
    });
    sorted.into_iter().map(|(_, segment)| segment).collect()
}
