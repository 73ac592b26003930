//! What a GM's strokes do to a layout.

use geo::Contains;

use super::{Door, DoorState, Layout, Line, Point, Segment};

/// An eraser takes what is within so many feet.
const ERASER: f64 = 2.0;

/// What is drawn between two points.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stroke {
    Wall,
    /// Four walls.
    Room,
    Door(DoorState),
    Obstacle,
    /// A rectangle of it.
    Rough,
}

impl Layout {
    pub fn draw(&mut self, stroke: Stroke, from: Point, to: Point) -> Result<(), &'static str> {
        let [from, to] = [from, to].map(|point| self.bounds().clamp(point).rounded());
        if from == to {
            return Err("that has no length; drag from one point to another");
        }
        if matches!(stroke, Stroke::Room | Stroke::Rough) && (from.x == to.x || from.y == to.y) {
            return Err("that has no width; drag from one corner to the opposite one");
        }
        let line = Line(vec![from, to]);
        let add_once = |lines: &mut Vec<Line>, line: Line| lines.extend((!lines.contains(&line)).then_some(line));
        match stroke {
            Stroke::Wall => add_once(&mut self.walls, line),
            Stroke::Room => add_once(&mut self.walls, line.outline()),
            Stroke::Obstacle => add_once(&mut self.obstacles, line),
            Stroke::Rough => add_once(&mut self.rough, line),
            Stroke::Door(state) => {
                let new = Door { from, to, state };
                match self.doors.iter_mut().find(|old| old.segment().ordered() == new.segment().ordered()) {
                    Some(old) => *old = new,
                    None => self.doors.push(new),
                }
            }
        }
        Ok(())
    }

    /// Takes out the door, the piece of an obstacle or wall, or the rough ground at a point, and says which it was.
    pub fn erase(&mut self, at: Point) -> Option<&'static str> {
        let nearest_door = nearest(self.doors.iter().map(|door| door.segment()).enumerate(), at);
        let pieces = [nearest_piece(&self.obstacles, at), nearest_piece(&self.walls, at)];
        let [to_obstacle, to_wall] = pieces.map(|piece| piece.map_or(f64::MAX, |(_, feet)| feet));
        match (nearest_door, pieces) {
            // A door lies on its wall, and goes first.
            (Some((door, feet)), _) if feet <= to_wall.min(to_obstacle) + 0.1 => {
                self.doors.remove(door);
                Some("door")
            }
            (_, [Some((piece, _)), _]) if to_obstacle <= to_wall => {
                cut_out(&mut self.obstacles, piece);
                Some("obstacle")
            }
            (_, [_, Some((piece, _))]) => {
                cut_out(&mut self.walls, piece);
                Some("wall")
            }
            _ => {
                let holds = |patch: &Line| patch.to_polygon().contains(&geo::Coord::from(at));
                self.rough.remove(self.rough.iter().rposition(holds)?);
                Some("rough ground")
            }
        }
    }

    /// Lines the grid up with a picture on which these are opposite corners of a block `squares` wide.
    /// Gives the factor by which everything has been scaled.
    pub fn line_up(&mut self, one: Point, other: Point, squares: u16, side: u16) -> Result<f64, &'static str> {
        let width = (one.x - other.x).abs();
        if width < self.size[0] / 1_000.0 {
            return Err("those two corners are one above the other; choose opposite corners");
        }
        let factor = f64::from(squares) * f64::from(side) / width;
        self.grid = one;
        self.scale(factor);
        Ok(factor)
    }
}

/// The nearest that the eraser reaches, with its distance.
fn nearest<T>(segments: impl Iterator<Item = (T, Segment)>, at: Point) -> Option<(T, f64)> {
    let gaps = segments.map(|(it, segment)| (it, segment.gap_to(at)));
    gaps.filter(|(_, feet)| *feet <= ERASER).min_by(|(_, one), (_, other)| one.total_cmp(other))
}

/// A piece is known by its line, and by the point in that at which it ends.
fn nearest_piece(lines: &[Line], at: Point) -> Option<((usize, usize), f64)> {
    let pieces = lines.iter().enumerate().flat_map(|(place, Line(points))| {
        (1..points.len()).map(move |end| ((place, end), Segment::new(points[end - 1], points[end])))
    });
    nearest(pieces, at)
}

fn cut_out(lines: &mut Vec<Line>, (place, end): (usize, usize)) {
    let rest = Line(lines[place].0.split_off(end));
    lines.insert(place + 1, rest);
    lines.retain(|line| line.0.len() > 1);
}
