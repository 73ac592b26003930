//! Universal VTT files, as Dungeondraft and DungeonFog export them: JSON in grid squares, with the picture inside.

use std::borrow::Cow;

use geo::{Intersects, Simplify};
use serde::Deserialize;

use super::{Door, DoorState, Layout, Line, Point, Rect, layout::MOST_SEGMENTS};

/// The outlines of objects have a point for nearly every pixel. Those within so many feet of straight are dropped.
const TOLERANCE: f64 = 0.1;
/// A file with more is refused before any work is done on it.
const MOST_POINTS: usize = 25 * MOST_SEGMENTS;
/// Simplifying can take time by the square of a line's points, so a long line is done in runs of so many.
const RUN: usize = 200;

#[derive(Debug, Clone, Copy, Default, Deserialize)]
struct Position {
    x: f64,
    y: f64,
}

#[derive(Debug, Deserialize)]
struct Resolution {
    #[serde(default)]
    map_origin: Position,
    map_size: Position,
}

#[derive(Debug, Deserialize)]
struct Portal {
    bounds: Vec<Position>,
    closed: Option<bool>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct UniversalVtt<'a> {
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<Position>>>,
    /// Format 0.2 lacks this.
    objects_line_of_sight: Option<Vec<Vec<Position>>>,
    portals: Option<Vec<Portal>>,
    /// A PNG or a WebP, in base64. It is empty if there is none.
    #[serde(borrow, default)]
    pub image: Cow<'a, str>,
}

impl<'a> UniversalVtt<'a> {
    pub fn parse(text: &'a str) -> Result<Self, String> {
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
            if error.is_eof() {
                return "the map has been cut short; export it again".into();
            }
            format!("the map is damaged, or is no Universal VTT file ({error}); export it again")
        })
    }

    /// Its walls and doors, for squares of so many feet. A cropped export lists those outside it too, and they go.
    pub fn layout(&self, square: u16) -> Result<Layout, String> {
        let Resolution { map_origin: origin, map_size: size } = self.resolution;
        let square = f64::from(square);
        let in_feet = |it: &Position| Point { x: (it.x - origin.x) * square, y: (it.y - origin.y) * square }.rounded();
        let mut layout = Layout::blank([size.x * square, size.y * square]);
        layout.check()?;

        let lines = || [&self.line_of_sight, &self.objects_line_of_sight].into_iter().flatten().flatten();
        if lines().map(Vec::len).sum::<usize>() > MOST_POINTS {
            return Err(format!("a map has at most {MOST_SEGMENTS} pieces of wall, and this one has far more"));
        }
        let kept = layout.bounds().widened(square);
        for line in lines() {
            let line = simplified(&line.iter().map(in_feet).collect::<Vec<_>>());
            layout.walls.extend(cropped(&line, kept));
        }
        for portal in self.portals.iter().flatten() {
            let [from, .., to] = &portal.bounds[..] else { continue };
            let state = if portal.closed == Some(false) { DoorState::Open } else { DoorState::Closed };
            let door = Door { from: in_feet(from), to: in_feet(to), state };
            if door.from != door.to && layout.bounds().contains(door.segment().middle()) {
                layout.doors.push(door);
            }
        }
        layout.check().map(|()| layout)
    }
}

fn simplified(points: &[Point]) -> Line {
    let mut kept: Vec<Point> = Vec::new();
    for run in points.chunks(RUN) {
        kept.extend(Line(run.to_vec()).to_geo().simplify(TOLERANCE).into_iter().map(Point::from));
    }
    kept.dedup();
    Line(kept)
}

/// The runs of a line that come within a rectangle.
fn cropped(line: &Line, kept: Rect) -> Vec<Line> {
    let window = geo::Rect::new(kept.top_left, kept.bottom_right);
    let mut runs: Vec<Line> = Vec::new();
    for segment in line.segments().filter(|it| geo::Line::new(it.from, it.to).intersects(&window)) {
        match runs.last_mut() {
            Some(Line(run)) if run.last() == Some(&segment.from) => run.push(segment.to),
            _ => runs.push(Line(vec![segment.from, segment.to])),
        }
    }
    runs
}
