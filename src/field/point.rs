//! Positions, in feet on a plane.

use std::{array, f64::consts::TAU, fmt, str::FromStr, sync::LazyLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{rules::Area, text::DASHES};

pub(super) const FARTHEST: f64 = 10_000.0;
/// The feet between fighters who are given one position.
const LINE_SPACING: f64 = 5.0;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl From<Point> for geo::Coord {
    fn from(point: Point) -> Self {
        Self { x: point.x, y: point.y }
    }
}

impl From<geo::Coord> for Point {
    fn from(geo::Coord { x, y }: geo::Coord) -> Self {
        Self { x, y }
    }
}

impl Point {
    #[inline]
    pub(super) fn gap(self, other: Self) -> f64 {
        ((self.x - other.x).powi(2) + (self.y - other.y).powi(2)).sqrt()
    }

    #[inline]
    pub(super) fn is_nearer_than(self, feet: f64, other: Self) -> bool {
        (self.x - other.x).powi(2) + (self.y - other.y).powi(2) < feet * feet
    }

    /// To the nearest foot.
    pub fn feet_to(self, other: Self) -> i32 {
        (self.gap(other) + 0.5) as i32
    }

    /// The unit vector toward another point; east if the two are one.
    pub(super) fn heading(self, other: Self) -> (f64, f64) {
        let gap = self.gap(other);
        if gap < 1e-9 { (1.0, 0.0) } else { ((other.x - self.x) / gap, (other.y - self.y) / gap) }
    }

    pub(super) fn along(self, (dx, dy): (f64, f64), feet: f64) -> Self {
        Self { x: self.x + dx * feet, y: self.y + dy * feet }
    }

    /// `feet` off, at an angle in radians.
    pub(super) fn at_angle(self, angle: f64, feet: f64) -> Self {
        let (dy, dx) = angle.sin_cos();
        self.along((dx, dy), feet)
    }

    /// `feet` off, so many sixteenths of a turn from a heading.
    pub(super) fn veering(self, (dx, dy): (f64, f64), sixteenths: i32, feet: f64) -> Self {
        static TURNS: LazyLock<[(f64, f64); 16]> =
            LazyLock::new(|| array::from_fn(|nth| (nth as f64 * TAU / 16.0).sin_cos()));
        let (sin, cos) = TURNS[sixteenths.rem_euclid(16) as usize];
        self.along((dx * cos - dy * sin, dx * sin + dy * cos), feet)
    }

    pub(super) fn angle_to(self, other: Self) -> f64 {
        (other.y - self.y).atan2(other.x - self.x)
    }

    /// The two points that are `feet` to either side, as seen from `viewer`.
    pub(super) fn flanks(self, viewer: Self, feet: f64) -> [Self; 2] {
        let (dx, dy) = viewer.heading(self);
        [feet, -feet].map(|feet| self.along((-dy, dx), feet))
    }

    /// To a hundredth of a foot, which is as exactly as a file keeps it.
    pub fn rounded(self) -> Self {
        // Adding 0 turns -0 into 0.
        let round = |feet: f64| (feet * 100.0).round() / 100.0 + 0.0;
        Self { x: round(self.x), y: round(self.y) }
    }

    /// So many times as far from 0,0.
    pub fn scaled(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }.rounded()
    }

    pub(super) fn bits(self) -> [u64; 2] {
        [self.x.to_bits(), self.y.to_bits()]
    }

    pub fn east(self, feet: f64) -> Self {
        Self { x: self.x + feet, ..self }
    }

    pub fn south(self, feet: f64) -> Self {
        Self { y: self.y + feet, ..self }
    }

    /// Up to `feet` nearer to `goal`, stopping `short` feet from it.
    pub fn toward(self, goal: Self, feet: i32, short: i32) -> Self {
        self.along(self.heading(goal), f64::from(feet).min(self.gap(goal) - f64::from(short)).max(0.0))
    }

    pub fn away(self, from: Self, feet: i32) -> Self {
        self.along(from.heading(self), feet.into())
    }

    /// The place of the `nth` in a line that starts here.
    pub fn in_line(self, nth: usize) -> Self {
        self.south(LINE_SPACING * nth as f64)
    }

    /// The `nth` of these spots. Those for whom there is none line up from the last.
    pub fn nth_of(spots: &[Self], nth: usize) -> Option<Self> {
        let past_the_last = (nth + 1).saturating_sub(spots.len());
        Some(spots.get(nth).or(spots.last())?.in_line(past_the_last))
    }

    /// `feet` off, in the direction that a d10 shows.
    pub fn scattered(self, face: u8, feet: i32) -> Self {
        self.at_angle(f64::from(face) * TAU / 10.0, feet.into())
    }

    /// Whether a point lies in an area that starts here and is aimed at `aim`.
    pub fn covers(self, aim: Self, area: Area, point: Self) -> bool {
        let ((dx, dy), (x, y)) = (self.heading(aim), (point.x - self.x, point.y - self.y));
        let (ahead, aside, length) = (x * dx + y * dy, (x * dy - y * dx).abs(), f64::from(area.length));
        let half_width = f64::from(area.width) / 2.0 * if area.cone { ahead / length.max(1.0) } else { 1.0 };
        (0.0..=length + 0.5).contains(&ahead) && aside <= half_width + 0.5
    }

    /// The corners of that area.
    pub fn outline(self, aim: Self, area: Area) -> Vec<Self> {
        let half_width = f64::from(area.width) / 2.0;
        let end = self.along(self.heading(aim), area.length.into());
        let near_corners = self.flanks(end, if area.cone { 0.0 } else { half_width });
        near_corners.into_iter().chain(end.flanks(self, half_width)).collect()
    }
}

impl FromStr for Point {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let feet =
            |text: &str| text.trim().replace(DASHES, "-").parse().ok().filter(|feet: &f64| feet.abs() <= FARTHEST);
        let point = typed.split_once(',').and_then(|(x, y)| Some(Self { x: feet(x)?, y: feet(y)? }));
        point.ok_or_else(|| format!("`{typed}` is not a position such as 10,-5, in feet up to {FARTHEST}"))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x.round() as i64, self.y.round() as i64)
    }
}
