//! Squares over a map.

use std::collections::HashMap;

use super::Point;

/// A rectangle that is square to the grid.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Rect {
    pub top_left: Point,
    pub bottom_right: Point,
}

impl Rect {
    /// The smallest that holds all the points. With none, it is the point 0,0.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        points.fold(Self { top_left: first, bottom_right: first }, |Self { top_left, bottom_right }, point| Self {
            top_left: Point { x: top_left.x.min(point.x), y: top_left.y.min(point.y) },
            bottom_right: Point { x: bottom_right.x.max(point.x), y: bottom_right.y.max(point.y) },
        })
    }

    pub fn widened(self, feet: f64) -> Self {
        Self {
            top_left: self.top_left.east(-feet).south(-feet),
            bottom_right: self.bottom_right.east(feet).south(feet),
        }
    }

    pub fn centre(self) -> Point {
        self.top_left.east(self.width() / 2.0).south(self.height() / 2.0)
    }

    pub fn width(self) -> f64 {
        self.bottom_right.x - self.top_left.x
    }

    pub fn height(self) -> f64 {
        self.bottom_right.y - self.top_left.y
    }

    pub fn contains(self, point: Point) -> bool {
        self.clamp(point) == point
    }

    /// The nearest point that is in it.
    pub fn clamp(self, Point { x, y }: Point) -> Point {
        let Self { top_left, bottom_right } = self;
        Point { x: x.min(bottom_right.x).max(top_left.x), y: y.min(bottom_right.y).max(top_left.y) }
    }
}

/// Its squares are numbered row by row. Those at the edges may be partly off the map.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Grid {
    origin: Point,
    side: f64,
    columns: usize,
    rows: usize,
}

impl Grid {
    /// A grid over a map of this size, with two of its lines crossing at `crossing`.
    pub(super) fn new([width, height]: [f64; 2], crossing: Point, side: f64) -> Self {
        let first_line = |through: f64| -(-through).rem_euclid(side);
        let origin = Point { x: first_line(crossing.x), y: first_line(crossing.y) };
        let count = |feet: f64| (feet / side).ceil().max(1.0) as usize;
        Self { origin, side, columns: count(width - origin.x), rows: count(height - origin.y) }
    }

    pub(super) fn len(self) -> usize {
        self.columns * self.rows
    }

    /// The nearest, for a point that is off the map.
    pub(super) fn square_at(self, point: Point) -> usize {
        let place = |feet: f64, count: usize| ((feet / self.side) as usize).min(count - 1);
        place(point.y - self.origin.y, self.rows) * self.columns + place(point.x - self.origin.x, self.columns)
    }

    fn corner(self, column: usize, row: usize) -> Point {
        self.origin.east(column as f64 * self.side).south(row as f64 * self.side)
    }

    pub(super) fn centre(self, square: usize) -> Point {
        self.corner(square % self.columns, square / self.columns).east(self.side / 2.0).south(self.side / 2.0)
    }

    /// A square, and the eight around it.
    pub(super) fn block_around(self, square: usize) -> impl Iterator<Item = usize> {
        let span = |middle: usize, count: usize| middle.saturating_sub(1)..(middle + 2).min(count);
        let columns = span(square % self.columns, self.columns);
        let rows = span(square / self.columns, self.rows);
        rows.flat_map(move |row| columns.clone().map(move |column| row * self.columns + column))
    }

    /// Some of its squares, as a few rectangles.
    pub(super) fn patches(self, is_in: impl Fn(usize) -> bool) -> Vec<Rect> {
        let mut patches: Vec<Rect> = Vec::new();
        // The patches that reach down to the row before, by their first and last columns.
        let mut growing: HashMap<(usize, usize), usize> = HashMap::new();
        for row in 0..self.rows {
            let above = std::mem::take(&mut growing);
            let squares: Vec<bool> = (0..self.columns).map(|column| is_in(row * self.columns + column)).collect();
            let mut start = 0;
            for run in squares.chunk_by(bool::eq) {
                let span = (start, start + run.len());
                start = span.1;
                if !run[0] {
                    continue;
                }
                let bottom_right = self.corner(span.1, row + 1);
                let place = above.get(&span).copied().unwrap_or_else(|| {
                    patches.push(Rect { top_left: self.corner(span.0, row), bottom_right });
                    patches.len() - 1
                });
                patches[place].bottom_right = bottom_right;
                growing.insert(span, place);
            }
        }
        patches
    }
}
