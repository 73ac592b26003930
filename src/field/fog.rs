//! What the party has seen of a map.

use serde::{Deserialize, Serialize};

use super::{DoorState, Grid, Ground, Line, Point, Rect, Segment, Terrain, segment::join_straight};

const BITS: usize = u32::BITS as usize;

/// A bit for each quarter of a square. The rest is under fog.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Explored(Vec<u32>);

impl Ground {
    fn quarter_squares(&self) -> Grid {
        Grid::new(self.layout().size, self.layout().grid, self.quarter_side())
    }

    fn quarter_side(&self) -> f64 {
        f64::from(self.rules().square) / 2.0
    }
}

impl Explored {
    fn has(&self, quarter: usize) -> bool {
        self.0.get(quarter / BITS).is_some_and(|word| word >> (quarter % BITS) & 1 == 1)
    }

    fn set(&mut self, quarter: usize, is_explored: bool) {
        self.0.resize(self.0.len().max(quarter / BITS + 1), 0);
        let (word, bit) = (&mut self.0[quarter / BITS], 1 << (quarter % BITS));
        *word = if is_explored { *word | bit } else { *word & !bit };
    }

    pub fn contains(&self, ground: &Ground, point: Point) -> bool {
        ground.layout().bounds().contains(point) && self.has(ground.quarter_squares().square_at(point))
    }

    /// Lifts the fog from all that can be seen from any of some points.
    pub fn look_from(&mut self, terrain: Terrain<'_>, eyes: &[Point]) {
        if eyes.is_empty() {
            return;
        }
        let grid = terrain.ground.quarter_squares();
        eyes.iter().for_each(|&eye| self.set(grid.square_at(eye), true));
        // What is in sight hangs together, so only the edge of the fog is tried, as it draws back.
        let is_at_the_edge = |&quarter: &usize| !self.has(quarter) && grid.block_around(quarter).any(|it| self.has(it));
        let mut edge: Vec<usize> = (0..grid.len()).filter(is_at_the_edge).collect();
        let mut tried = self.clone();
        while let Some(quarter) = edge.pop() {
            if !tried.has(quarter) && eyes.iter().any(|&eye| terrain.is_clear(eye, grid.centre(quarter))) {
                self.set(quarter, true);
                edge.extend(grid.block_around(quarter));
            }
            tried.set(quarter, true);
        }
    }

    /// Lifts the fog from a rectangle, or lays it there.
    pub fn set_area(&mut self, ground: &Ground, area: Rect, is_explored: bool) {
        let grid = ground.quarter_squares();
        for quarter in 0..grid.len() {
            if area.contains(ground.layout().bounds().clamp(grid.centre(quarter))) {
                self.set(quarter, is_explored);
            }
        }
    }

    /// The same ground, on a map that has been made larger or smaller.
    pub fn resized(&self, old: &Ground, new: &Ground) -> Self {
        let (grid, mut resized) = (new.quarter_squares(), Self::default());
        for quarter in 0..grid.len() {
            resized.set(quarter, self.contains(old, new.layout().bounds().clamp(grid.centre(quarter))));
        }
        resized
    }

    pub fn patches(&self, ground: &Ground) -> Vec<Rect> {
        ground.quarter_squares().patches(|quarter| self.has(quarter))
    }

    /// Whether the ground on either side of a short line has been seen.
    fn borders(&self, ground: &Ground, part: Segment) -> bool {
        part.middle().flanks(part.from, ground.quarter_side() / 2.0).into_iter().any(|it| self.contains(ground, it))
    }

    /// Whether any of a line has been seen.
    pub fn touches(&self, ground: &Ground, segment: Segment) -> bool {
        segment.parts(ground.quarter_side()).any(|part| self.borders(ground, part))
    }

    /// The parts of some lines that have been seen.
    pub fn seen_parts(&self, ground: &Ground, segments: impl IntoIterator<Item = Segment>) -> Vec<Segment> {
        let mut seen: Vec<Segment> = Vec::new();
        let parts = segments.into_iter().flat_map(|segment| segment.parts(ground.quarter_side()).enumerate());
        for (place, part) in parts.filter(|&(_, part)| self.borders(ground, part)) {
            match seen.last_mut() {
                Some(last) if place > 0 && last.to == part.from => last.to = part.to,
                _ => seen.push(part),
            }
        }
        seen
    }

    /// The walls that have been seen. Nothing in them tells where a secret door is.
    pub fn seen_walls(&self, terrain: Terrain<'_>) -> Vec<Segment> {
        let secret_doors = terrain.doors().filter(|(_, door)| door.state == DoorState::Secret);
        let walls = terrain.ground.walls().iter().copied().chain(secret_doors.map(|(_, door)| door.segment()));
        self.seen_parts(terrain.ground, join_straight(walls))
    }

    /// Whether any of a patch of rough ground has been seen.
    pub fn has_seen_any_of(&self, ground: &Ground, patch: &Line) -> bool {
        let Rect { top_left, bottom_right } = Rect::around(patch.0.iter().copied());
        let across = Segment::new(top_left, bottom_right);
        patch.outline().segments().chain([across]).any(|edge| self.touches(ground, edge))
    }
}
