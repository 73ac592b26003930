//! Finding what a line crosses. A simulation asks that hundreds of times a fight, mostly of short lines, and for
//! those a grid of buckets is several times as fast as an R-tree.

use std::ops::Range;

use super::{Segment, barriers::Barrier};

/// In feet.
const SIDE: f64 = 5.0;
/// Walls are mostly drawn on round numbers, and would otherwise lie on the edge of two buckets.
const OFFSET: f64 = 1.3;
/// A line counts as in a bucket that it comes this near to, so that rounding loses no crossing.
const SLACK: f64 = 1e-6;

#[derive(Debug)]
pub(super) struct Buckets {
    columns: usize,
    rows: usize,
    /// Where each bucket starts among the barriers, row by row. So the buckets along a row are one slice.
    starts: Vec<u32>,
    barriers: Vec<Barrier>,
}

/// The bucket along one axis. Those at the edges take in all that is beyond them.
#[inline]
fn place(feet: f64, count: usize) -> usize {
    (((feet + OFFSET) * (1.0 / SIDE)) as u32 as usize).min(count - 1)
}

impl Buckets {
    pub fn new([width, height]: [f64; 2], all: &[Barrier]) -> Self {
        let count = |feet: f64| (feet / SIDE) as usize + 2;
        let mut buckets = Self { columns: count(width), rows: count(height), starts: vec![0], barriers: Vec::new() };
        let mut contents = vec![Vec::new(); buckets.columns * buckets.rows];
        for &barrier in all {
            buckets.along(barrier.segment).flatten().for_each(|bucket| contents[bucket].push(barrier));
        }
        for content in contents {
            buckets.barriers.extend(content);
            buckets.starts.push(buckets.barriers.len() as u32);
        }
        buckets
    }

    /// The buckets that a line passes through, as a run for each row.
    #[inline]
    fn along(&self, line: Segment) -> impl Iterator<Item = Range<usize>> + use<> {
        let (top, bottom) = if line.from.y <= line.to.y { (line.from, line.to) } else { (line.to, line.from) };
        let (columns, first, last) =
            (self.columns, place(top.y - SLACK, self.rows), place(bottom.y + SLACK, self.rows));
        let is_level = bottom.y - top.y < 1.0;
        let slope = if is_level || first == last { 0.0 } else { (bottom.x - top.x) / (bottom.y - top.y) };
        let x_at = move |row: usize| top.x + (row as f64 * SIDE - OFFSET - top.y) * slope;
        (first..last + 1).map(move |row| {
            let enters = if row == first || is_level { top.x } else { x_at(row) };
            let leaves = if row == last || is_level { bottom.x } else { x_at(row + 1) };
            let (left, right) = if enters <= leaves { (enters, leaves) } else { (leaves, enters) };
            row * columns + place(left - SLACK, columns)..row * columns + place(right + SLACK, columns) + 1
        })
    }

    /// Whether `stops` says so of anything that a line crosses. It is given each with the share of the way,
    /// in no order, and perhaps more than once.
    #[inline]
    pub fn any_across(&self, line: Segment, mut stops: impl FnMut(&Barrier, f64) -> bool) -> bool {
        self.along(line).any(|run| {
            let near = &self.barriers[self.starts[run.start] as usize..self.starts[run.end] as usize];
            near.iter().any(|barrier| line.crossing(barrier.segment).is_some_and(|share| stops(barrier, share)))
        })
    }
}
