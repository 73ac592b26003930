//! Finding the quickest way from one point to another.

use std::sync::Arc;

use pathfinding::prelude::{astar, dijkstra_reach};
use smallvec::SmallVec;

use super::{
    DoorState, Point, Rect, Segment, Terrain,
    barriers::{Mark, Marks},
    memo::question,
    waypoints::{Link, Node},
};

/// The two ends of a search, which are no waypoints.
const START: Node = Node::MAX;
const GOAL: Node = Node::MAX - 1;

/// A speed at which any door or obstacle costs more than going round it would.
pub(super) const TOLL_AS_FEET: i32 = 1_000;

/// A search counts in hundredths of a foot.
type Cost = u32;

fn in_hundredths(feet: f64) -> Cost {
    (feet * 100.0).round() as Cost
}

/// A way that no wall bars.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Route {
    /// From its start to its end, each with the feet from the start.
    pub corners: SmallVec<[(f64, Point); 4]>,
    pub marks: Marks,
}

impl Route {
    pub fn starting_at(start: Point) -> Self {
        Self { corners: [(0.0, start)].into_iter().collect(), marks: Marks::new() }
    }

    pub fn add(&mut self, to: Point, marks: Marks) {
        let (so_far, from) = self.end();
        self.marks.extend(marks.into_iter().map(|(feet, mark)| (so_far + feet, mark)));
        self.corners.push((so_far + from.gap(to), to));
    }

    fn end(&self) -> (f64, Point) {
        self.corners.last().copied().unwrap_or_default()
    }

    pub fn length(&self) -> f64 {
        self.end().0
    }

    /// How far along it the straight stretch begins that leads to a place.
    pub fn corner_before(&self, feet: f64) -> (f64, Point) {
        self.corners.iter().rfind(|(corner, _)| *corner < feet).copied().unwrap_or(self.corners[0])
    }

    pub fn point_at(&self, feet: f64) -> Point {
        let (start, from) = self.corner_before(feet);
        match self.corners.iter().find(|(corner, _)| *corner >= feet) {
            Some(&(end, to)) if end > feet => from.along(from.heading(to), feet - start),
            Some(&(_, to)) => to,
            None => self.end().1,
        }
    }
}

impl Terrain<'_> {
    /// The AP that it takes to pass something. None for a door that he cannot open.
    pub(super) fn toll(&self, mark: Mark) -> Option<i32> {
        let rules = self.ground.rules();
        match mark {
            Mark::Door(door) => match self.state_of(door) {
                DoorState::Open => Some(0),
                DoorState::Closed => Some(rules.door_ap.into()),
                DoorState::Locked | DoorState::Secret => None,
            },
            Mark::Obstacle => Some(rules.obstacle_ap.into()),
            Mark::RoughBegins | Mark::RoughEnds => Some(0),
        }
    }

    /// What a straight leg takes, in feet of plain ground, for someone who goes `speed` feet for an AP.
    pub(super) fn effort(&self, length: f64, marks: &[(f64, Mark)], speed: i32) -> Option<f64> {
        let further = f64::from(self.ground.rules().rough_multiple) - 1.0;
        marks.iter().try_fold(length, |effort, &(feet, mark)| {
            Some(match mark {
                Mark::RoughBegins => effort - feet * further,
                Mark::RoughEnds => effort + feet * further,
                Mark::Door(_) | Mark::Obstacle => effort + f64::from(self.toll(mark)? * speed),
            })
        })
    }

    pub(super) fn straight_effort(&self, from: Point, to: Point, speed: i32) -> Option<f64> {
        self.effort(from.gap(to), &self.ground.barriers().leg(Segment::new(from, to))?, speed)
    }

    /// A door costs a fast runner more feet than a slow walker, so the best way depends on his speed.
    pub(super) fn route(&self, from: Point, to: Point, speed: i32) -> Option<Route> {
        if !self.ground.layout().bounds().contains(to) {
            return None;
        }
        let marks = self.ground.barriers().leg(Segment::new(from, to));
        let straight = marks.as_ref().and_then(|marks| self.effort(from.gap(to), marks, speed));
        if let Some(marks) = marks.filter(|_| straight.is_some_and(|effort| effort <= from.gap(to))) {
            let mut route = Route::starting_at(from);
            route.add(to, marks);
            return Some(route);
        }
        let find = || self.detour(from, to, speed, straight).map(Arc::new);
        self.ground.routes.recall(question(from, to, self.fingerprint(speed)), find).as_deref().cloned()
    }

    /// In feet, opening any door that can be opened. None if there is no way.
    pub fn shortest_walk(&self, from: Point, to: Point) -> Option<f64> {
        Some(self.route(from, to, 0)?.length())
    }

    /// `straight` is the effort of going straight there, if that can be done.
    fn detour(&self, from: Point, to: Point, speed: i32, straight: Option<f64>) -> Option<Route> {
        let corners = self.pull_tight(&self.search(from, to, speed, straight)?, speed);
        let mut route = Route::starting_at(from);
        for corner in corners {
            route.add(corner, self.ground.barriers().leg(Segment::new(route.end().1, corner))?);
        }
        Some(route)
    }

    /// The waypoints of the quickest way, with both its ends.
    fn search(&self, from: Point, to: Point, speed: i32, straight: Option<f64>) -> Option<Vec<Point>> {
        let waypoints = self.ground.waypoints();
        let first_links = waypoints.links_from(from, self.ground.barriers());
        let point_of = |node: Node| match node {
            START => from,
            GOAL => to,
            _ => waypoints.point(node),
        };
        let next = |&node: &Node| {
            let to_goal = match node {
                START => straight,
                _ if waypoints.are_within_a_link(point_of(node), to) => self.straight_effort(point_of(node), to, speed),
                _ => None,
            };
            self.onward(node, &first_links, speed).chain(to_goal.map(|effort| (GOAL, in_hundredths(effort))))
        };
        let (nodes, _) = astar(&START, next, |&node| in_hundredths(point_of(node).gap(to)), |&node| node == GOAL)?;
        Some(nodes.into_iter().map(point_of).collect())
    }

    fn onward<'b>(&'b self, node: Node, first: &'b [Link], speed: i32) -> impl Iterator<Item = (Node, Cost)> + 'b {
        let links = if node == START { first } else { self.ground.waypoints().links(node, self.ground.barriers()) };
        links.iter().filter_map(move |link| Some((link.to, in_hundredths(self.effort(link.feet, &link.marks, speed)?))))
    }

    /// Cuts every corner that can be cut at no cost. The start is left out of what it gives.
    fn pull_tight(&self, points: &[Point], speed: i32) -> Vec<Point> {
        let effort = |from: Point, to: Point| self.straight_effort(from, to, speed).unwrap_or(f64::INFINITY);
        let mut corners = Vec::new();
        let mut anchor = points[0];
        let mut to_here = 0.0;
        for step in points.windows(2) {
            let (here, next) = (step[0], step[1]);
            let (one_step, short_cut) = (effort(here, next), effort(anchor, next));
            if short_cut <= to_here + one_step + 1e-6 {
                to_here = short_cut;
            } else {
                corners.push(here);
                (anchor, to_here) = (here, one_step);
            }
        }
        corners.extend(points.last());
        corners
    }

    /// Visits each square within `most` feet of effort, nearest first, for as long as `visit` says to go on.
    pub(super) fn squares_from(&self, from: Point, speed: i32, most: f64, mut visit: impl FnMut(usize, f64) -> bool) {
        let first_links = self.ground.waypoints().links_from(from, self.ground.barriers());
        let squares = self.ground.squares().len();
        for reached in dijkstra_reach(&START, |&node| self.onward(node, &first_links, speed)) {
            let effort = f64::from(reached.total_cost) / 100.0;
            if effort > most || ((reached.node as usize) < squares && !visit(reached.node as usize, effort)) {
                return;
            }
        }
    }

    /// Of the squares that are `known`, those that someone can get to with so many AP.
    pub fn within_reach(&self, from: Point, speed: i32, ap: i32, is_known: impl Fn(Point) -> bool) -> Vec<Rect> {
        let (squares, feet) = (self.ground.squares(), f64::from(speed) * f64::from(ap) + 0.5);
        let mut is_in_reach = vec![false; squares.len()];
        // A way by waypoints is a little longer than the straight one that he would take.
        self.squares_from(from, speed, feet * 1.05, |square, effort| {
            let goes_straight =
                || self.straight_effort(from, squares.centre(square), speed).is_some_and(|it| it <= feet);
            is_in_reach[square] = is_known(squares.centre(square)) && (effort <= feet || goes_straight());
            true
        });
        squares.patches(|square| is_in_reach[square])
    }

    /// Whether two who stood at these spots would be on top of each other.
    #[inline]
    pub fn overlap(&self, one: Point, other: Point) -> bool {
        one.is_nearer_than(f64::from(self.ground.rules().body) - 0.01, other) && self.is_clear(one, other)
    }

    /// The spot itself if it is free, or else the nearest square that is. Those behind a door are taken last.
    pub fn free_spot(&self, near: Point, is_free: impl Fn(Point) -> bool) -> Point {
        let mut spot = self.ground.layout().bounds().clamp(near);
        if !is_free(spot) {
            let squares = self.ground.squares();
            self.squares_from(spot, TOLL_AS_FEET, f64::MAX, |square, _| {
                let is_taken = !is_free(squares.centre(square));
                if !is_taken {
                    spot = squares.centre(square);
                }
                is_taken
            });
        }
        spot
    }
}
