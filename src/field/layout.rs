//! A map as it is drawn and stored. Everything is in feet from its top left corner.

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Door, Line, Point, Rect, Segment, point::FARTHEST};
use crate::text::{is_default, long_list};

/// In feet.
const LONGEST_SIDE: f64 = 1_000.0;
const SHORTEST_SIDE: f64 = 5.0;
/// Of walls, obstacles and the edges of rough ground together.
pub(super) const MOST_SEGMENTS: usize = 20_000;
const MOST_FEET: f64 = 200_000.0;
const MOST_DOORS: usize = 2_000;
/// Finding a way takes time by the square of the corners that are near each other.
const MOST_CROWDED: usize = 200;
const CROWD_FEET: f64 = 5.0;

/// Whether the name of a map's file is that of a picture, and not of a Universal VTT file.
pub(crate) fn names_picture(file: &str) -> bool {
    let file = file.to_lowercase();
    [".png", ".jpg", ".jpeg", ".webp"].iter().any(|extension| file.ends_with(extension))
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Ground")]
pub(crate) struct Layout {
    /// Its width and height. A picture is stretched over this.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(inner(range(min = SHORTEST_SIDE, max = LONGEST_SIDE)))]
    pub size: [f64; 2],
    /// Any point at which two lines of the grid cross.
    #[serde(skip_serializing_if = "is_default")]
    pub grid: Point,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "long_list")]
    #[schemars(length(max = MOST_SEGMENTS))]
    pub walls: Vec<Line>,
    /// A door makes its own gap in a wall that it lies along.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "long_list")]
    #[schemars(length(max = MOST_DOORS))]
    pub doors: Vec<Door>,
    /// Low ones, such as tables and fences.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "long_list")]
    #[schemars(length(max = MOST_SEGMENTS))]
    pub obstacles: Vec<Line>,
    /// Each is an outline, or two opposite corners.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "long_list")]
    #[schemars(length(max = MOST_SEGMENTS))]
    pub rough: Vec<Line>,
}

impl Layout {
    pub fn blank(size: [f64; 2]) -> Self {
        Self { size, ..Self::default() }
    }

    pub fn has_size(&self) -> bool {
        !is_default(&self.size)
    }

    pub fn is_blank(&self) -> bool {
        self.walls.is_empty() && self.doors.is_empty() && self.obstacles.is_empty() && self.rough.is_empty()
    }

    pub fn bounds(&self) -> Rect {
        Rect { top_left: Point::default(), bottom_right: self.size.into() }
    }

    /// Adds what an encounter draws to the map in a file.
    pub fn add(&mut self, more: Self) {
        if more.has_size() {
            self.size = more.size;
        }
        self.grid = more.grid;
        self.walls.extend(more.walls);
        self.doors.extend(more.doors);
        self.obstacles.extend(more.obstacles);
        self.rough.extend(more.rough);
    }

    /// Refuses a map that is past a limit.
    pub fn check(&self) -> Result<(), String> {
        if !self.size.iter().all(|side| (SHORTEST_SIDE..=LONGEST_SIDE).contains(side)) {
            let [width, height] = self.size.map(f64::round);
            let limits = format!("each side of a map is from {SHORTEST_SIDE} to {LONGEST_SIDE} feet");
            return Err(format!("{limits}, and this one is {width} by {height}"));
        }
        if self.doors.len() > MOST_DOORS {
            return Err(format!("a map has at most {MOST_DOORS} doors, and this one has {}", self.doors.len()));
        }
        if let Some(line) = [&self.walls, &self.obstacles, &self.rough].into_iter().flatten().find(|it| it.0.len() < 2)
        {
            return Err(format!("a line needs at least two points, as in \"0,0 20,0\", and \"{line}\" has fewer"));
        }
        let outlines: Vec<Line> = self.rough.iter().map(Line::outline).collect();
        let lines = [&self.walls, &self.obstacles, &outlines].into_iter().flatten();
        let pieces: Vec<Segment> = lines.flat_map(Line::segments).collect();
        if pieces.len() > MOST_SEGMENTS {
            return Err(format!("a map has at most {MOST_SEGMENTS} pieces of wall, and this one has {}", pieces.len()));
        }
        let all = || pieces.iter().copied().chain(self.doors.iter().map(|door| door.segment()));
        let is_near = |point: Point| point.x.abs() <= FARTHEST && point.y.abs() <= FARTHEST;
        if !is_near(self.grid) || !all().all(|segment| is_near(segment.from) && is_near(segment.to)) {
            return Err(format!("a position is at most {FARTHEST} feet from the corner"));
        }
        if self.doors.iter().any(|door| door.from == door.to) {
            return Err("a door's two ends are in the same place".into());
        }
        if all().map(Segment::length).sum::<f64>() > MOST_FEET {
            return Err(format!("a map has at most {MOST_FEET} feet of wall"));
        }
        check_crowding(all())
    }

    /// Makes everything so many times as far from the corner.
    pub fn scale(&mut self, factor: f64) {
        let scale = |point: &mut Point| *point = point.scaled(factor);
        let lines = [&mut self.walls, &mut self.obstacles, &mut self.rough].into_iter().flatten();
        lines.flat_map(|line| &mut line.0).for_each(scale);
        self.doors.iter_mut().flat_map(|door| [&mut door.from, &mut door.to]).for_each(scale);
        let mut far_corner = Point::from(self.size);
        [&mut self.grid, &mut far_corner].into_iter().for_each(scale);
        self.size = far_corner.into();
    }
}

fn check_crowding(segments: impl Iterator<Item = Segment>) -> Result<(), String> {
    let mut crowds: FxHashMap<[i32; 2], usize> = FxHashMap::default();
    for Segment { from, .. } in segments {
        let crowd = crowds.entry([from.x, from.y].map(|feet| (feet / CROWD_FEET).floor() as i32)).or_default();
        *crowd += 1;
        if *crowd > MOST_CROWDED {
            return Err(format!(
                "a square holds at most {MOST_CROWDED} pieces of wall, and the one at {from} has more"
            ));
        }
    }
    Ok(())
}
