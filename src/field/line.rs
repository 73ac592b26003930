//! A run of points, which a file has as text: `"0,0 20,0 20,15"`.

use std::{fmt, str::FromStr};

use super::{Point, Segment};
use crate::text::from_text;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Line(pub Vec<Point>);

from_text!(Line: ["0,0 20,0 20,15"]);

impl Line {
    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        let pairs = self.0.windows(2).map(|pair| Segment::new(pair[0], pair[1]));
        pairs.filter(|segment| segment.from != segment.to)
    }

    /// Its corners, and points between them that are at most so many feet apart.
    pub fn points_every(&self, feet: u16) -> impl Iterator<Item = Point> {
        let onward = self.segments().flat_map(move |segment| segment.parts(feet.into())).map(|part| part.to);
        self.0.first().copied().into_iter().chain(onward)
    }

    /// The line round a patch of ground, ending where it began. Two points are opposite corners of a rectangle.
    pub fn outline(&self) -> Self {
        match self.0[..] {
            [one, other] => Self(vec![one, Point { x: other.x, ..one }, other, Point { y: other.y, ..one }, one]),
            _ => Self(self.0.iter().chain(self.0.first()).copied().collect()),
        }
    }

    pub(super) fn to_geo(&self) -> geo::LineString {
        self.0.iter().copied().collect()
    }

    pub(super) fn to_polygon(&self) -> geo::Polygon {
        geo::Polygon::new(self.outline().to_geo(), Vec::new())
    }
}

impl FromStr for Line {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        // People type "10, 5" as often as "10,5".
        let parts: Vec<&str> = typed.split(',').map(str::trim).collect();
        parts.join(",").split_whitespace().map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, point) in self.0.iter().enumerate() {
            let Point { x, y } = point.rounded();
            write!(f, "{}{x},{y}", if place == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}
