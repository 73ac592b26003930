//! How far along his way a fighter gets, and where a push or a throw ends.

use smallvec::SmallVec;

use super::{
    DoorId, DoorState, Point, Segment, Terrain,
    barriers::{Kind, Mark},
    route::{Route, TOLL_AS_FEET},
};

/// Someone who is stopped by a wall, a door or an obstacle stands so many feet short of it.
const STANDOFF: f64 = 1.0;
/// Distances are counted to the nearest foot.
const ROUNDING: f64 = 0.5;
/// In feet: too little to see, and enough to tell which side of a line a point is on.
const HAIR: f64 = 0.01;
/// The directions in which someone tries to get away, in sixteenths of a turn from straight back.
const ESCAPES: [i32; 5] = [0, 2, -2, 4, -4];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Heading {
    To(Point),
    /// Until this point is in sight and within so many feet.
    UpTo(Point, i32),
    AwayFrom(Point),
}

/// What a fighter has to move with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Allowance {
    /// Feet for one AP.
    pub speed: i32,
    pub ap: i32,
}

impl Allowance {
    pub fn unlimited(speed: i32) -> Self {
        Self { speed: speed.max(1), ap: 1_000_000 }
    }

    fn feet(self) -> f64 {
        f64::from(self.speed) * f64::from(self.ap)
    }
}

/// A move as it comes out.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Walk {
    /// From where he was to where he is.
    pub path: SmallVec<[Point; 4]>,
    /// In feet, with rough ground counted for what it costs.
    effort: f64,
    /// The AP that went on doors and obstacles.
    pub tolls: i32,
    pub opened: SmallVec<[DoorId; 4]>,
}

impl Walk {
    fn staying_at(point: Point) -> Self {
        Self { path: [point].into_iter().collect(), ..Self::default() }
    }

    /// A move on the open plane.
    pub fn straight(from: Point, to: Point) -> Self {
        Self { path: [from, to].into_iter().collect(), effort: from.gap(to), ..Self::default() }
    }

    pub fn end(&self) -> Point {
        self.path.last().copied().unwrap_or_default()
    }

    pub fn feet(&self) -> i32 {
        (self.legs().map(Segment::length).sum::<f64>() + ROUNDING) as i32
    }

    /// Its feet, with rough ground counted for what it costs.
    pub fn effort(&self) -> i32 {
        (self.effort + ROUNDING) as i32
    }

    /// What it takes of someone who goes so many feet for an AP.
    pub fn ap(&self, speed: i32) -> i32 {
        let speed = speed.max(1);
        (self.effort() + speed - 1) / speed + self.tolls
    }

    fn legs(&self) -> impl Iterator<Item = Segment> {
        self.path.windows(2).map(|pair| Segment::new(pair[0], pair[1]))
    }

    /// Points along it, at most so many feet apart. Its start is not among them.
    pub fn steps(&self, feet: u16) -> impl Iterator<Item = Point> {
        self.legs().flat_map(move |leg| leg.parts(feet.into())).map(|part| part.to)
    }
}

impl Terrain<'_> {
    /// Moves by the quickest way, opening the doors in it, and ends on a spot that `is_free`. None if there is no way.
    pub fn walk(
        &self,
        from: Point,
        heading: Heading,
        allowance: Allowance,
        is_free: impl Fn(Point) -> bool,
    ) -> Option<Walk> {
        match heading {
            Heading::To(to) => {
                let route = self.route(from, to, allowance.speed)?;
                Some(self.follow_to_free_spot(&route, route.length(), allowance, &is_free))
            }
            Heading::UpTo(to, reach) if from.feet_to(to) <= reach && self.sees(from, to) => {
                Some(Walk::staying_at(from))
            }
            Heading::UpTo(to, reach) => {
                let route = self.route(from, to, allowance.speed)?;
                Some(self.close_in(&route, reach.into(), allowance, &is_free))
            }
            Heading::AwayFrom(threat) => Some(self.flee(from, threat, allowance, &is_free)),
        }
    }

    /// Where someone with this speed and reach goes, to open or close a door.
    pub fn spot_by_door(
        &self,
        from: Point,
        door: DoorId,
        (speed, reach): (i32, i32),
        is_free: impl Fn(Point) -> bool,
    ) -> Option<Point> {
        let handle = self.before_door(door, from)?;
        if from.feet_to(handle) <= reach && self.sees(from, handle) {
            return Some(from);
        }
        // Half a square from it is the middle of the square in front.
        let near = Heading::UpTo(handle, i32::from(self.ground.rules().square / 2).min(reach));
        Some(self.walk(from, near, Allowance::unlimited(speed), is_free)?.end())
    }

    /// Goes straight for a point until something is in the way, as a dodge or a charge does.
    pub fn dash(&self, from: Point, to: Point, feet: i32, is_free: impl Fn(Point) -> bool) -> Walk {
        let route = self.straight_route(from, to);
        self.follow_to_free_spot(&route, route.length(), Allowance { speed: feet, ap: 1 }, &is_free)
    }

    /// Where someone who is pushed toward a point stops. Rough ground does not slow him.
    pub fn pushed(&self, from: Point, to: Point, is_free: impl Fn(Point) -> bool) -> Point {
        self.dash(from, to, i32::MAX, is_free).end()
    }

    /// Where something that flies toward a point lands.
    pub fn flung(&self, from: Point, to: Point) -> Point {
        self.stop_short(from, to, |kind| kind != Kind::Obstacle && self.stops_a_dash(kind))
    }

    fn stops_a_dash(&self, kind: Kind) -> bool {
        match kind {
            Kind::Wall | Kind::Gap | Kind::Obstacle => true,
            Kind::Door(door) => self.state_of(door) != DoorState::Open,
            Kind::EdgeOfRough => false,
        }
    }

    fn stop_short(&self, from: Point, to: Point, stops: impl Fn(Kind) -> bool) -> Point {
        // It looks a little past the end, so that he does not end against a wall either.
        let line = Segment::new(from, to.along(from.heading(to), STANDOFF));
        let mut first: Option<f64> = None;
        self.ground.barriers().any_across(line, |barrier, share| {
            if stops(barrier.kind) {
                first = Some(first.map_or(share, |first| first.min(share)));
            }
            false
        });
        first.map_or(to, |share| line.at((share - STANDOFF / line.length()).max(0.0)))
    }

    fn straight_route(&self, from: Point, to: Point) -> Route {
        let end = self.stop_short(from, to, |kind| self.stops_a_dash(kind));
        let mut route = Route::starting_at(from);
        if let Some(marks) = self.ground.barriers().leg(Segment::new(from, end)) {
            route.add(end, marks);
        }
        route
    }

    /// Gets as far from a threat as he can, round corners and through doors if he cannot go straight.
    fn flee(&self, from: Point, threat: Point, allowance: Allowance, is_free: &impl Fn(Point) -> bool) -> Walk {
        let feet = allowance.feet().min(super::point::FARTHEST);
        let straight = self.back_off(from, threat, feet, is_free);
        if straight.effort >= feet - ROUNDING {
            return straight;
        }
        let mut farthest = straight.end();
        self.squares_from(from, allowance.speed, feet, |square, _| {
            let spot = self.ground.squares().centre(square);
            if spot.gap(threat) > farthest.gap(threat) && is_free(spot) {
                farthest = spot;
            }
            true
        });
        let route = self.route(from, farthest, allowance.speed).filter(|_| farthest != straight.end());
        route.map_or(straight, |route| self.follow_to_free_spot(&route, route.length(), allowance, is_free))
    }

    /// The straight move of at most so many feet that ends farthest from a threat.
    pub fn back_off(&self, from: Point, threat: Point, feet: f64, is_free: &impl Fn(Point) -> bool) -> Walk {
        let mut best = Walk::staying_at(from);
        for turn in ESCAPES {
            let to = from.veering(threat.heading(from), turn, feet);
            let walk = self.dash(from, to, feet as i32, is_free);
            if walk.end().gap(to) < ROUNDING && walk.end().gap(threat) > best.end().gap(threat) {
                // Those that are left lead less straight away from him.
                return walk;
            }
            if walk.end().gap(threat) > best.end().gap(threat) {
                best = walk;
            }
        }
        best
    }

    /// Follows a route until its end is within reach. If someone is in that spot, he takes one beside it.
    fn close_in(&self, route: &Route, reach: f64, allowance: Allowance, is_free: &impl Fn(Point) -> bool) -> Walk {
        let last_closed_door = route.marks.iter().rfind(|(_, mark)| match *mark {
            Mark::Door(door) => self.state_of(door) != DoorState::Open,
            _ => false,
        });
        let before_that_door = last_closed_door.map_or(0.0, |(feet, _)| feet - STANDOFF);
        let (last_corner, _) = route.corner_before(route.length());
        let stop = (route.length() - reach).max(last_corner).max(before_that_door);
        let (walk, got_to) = self.follow(route, stop, allowance);
        if is_free(walk.end()) {
            return walk;
        }
        let beside = (got_to >= stop).then(|| self.step_aside(route, &walk, reach, allowance, is_free)).flatten();
        beside.unwrap_or_else(|| self.follow_to_free_spot(route, stop, allowance, is_free))
    }

    /// Carries a walk on to the nearest free spot that is within reach of the route's end.
    fn step_aside(
        &self,
        route: &Route,
        walk: &Walk,
        reach: f64,
        allowance: Allowance,
        is_free: &impl Fn(Point) -> bool,
    ) -> Option<Walk> {
        let (target, taken) = (route.point_at(route.length()), walk.end());
        let left = allowance.feet() - f64::from(walk.tolls * allowance.speed) - walk.effort;
        // He would have made for that spot from a little way back.
        let before = walk.path[walk.path.len().saturating_sub(2)];
        let turning = taken.along(taken.heading(before), taken.gap(before).min(2.0 * reach));
        let mut terrain = *self;
        walk.opened.iter().for_each(|&door| terrain.swung.add(door, DoorState::Open));

        let ring =
            (1..=8).flat_map(|turn| [turn, -turn]).map(|turn| target.veering(target.heading(taken), turn, reach));
        ring.filter(|&spot| is_free(spot)).find_map(|spot| {
            let effort_to = |point: Point| terrain.straight_effort(turning, point, TOLL_AS_FEET);
            let further = (effort_to(spot)? - effort_to(taken)?).max(0.0);
            let has_a_further_toll = further > f64::from(TOLL_AS_FEET) / 2.0;
            if has_a_further_toll || further > left + ROUNDING || !terrain.is_clear(spot, target) {
                return None;
            }
            let mut longer = Walk { effort: walk.effort + further, ..walk.clone() };
            longer.path.truncate(walk.path.len().max(2) - 1);
            longer.path.extend([turning, spot]);
            Some(longer)
        })
    }

    /// Follows a route, and steps back along it from a spot that is taken.
    fn follow_to_free_spot(
        &self,
        route: &Route,
        mut stop: f64,
        allowance: Allowance,
        is_free: &impl Fn(Point) -> bool,
    ) -> Walk {
        loop {
            let (walk, got_to) = self.follow(route, stop, allowance);
            if got_to <= 0.0 || is_free(walk.end()) {
                return walk;
            }
            stop = (got_to - 1.0).max(0.0);
        }
    }

    /// Follows a route for `stop` feet, or for as many as he can pay for. Gives those too.
    fn follow(&self, route: &Route, mut stop: f64, allowance: Allowance) -> (Walk, f64) {
        let mut walk = Walk::default();
        let mut effort_left = allowance.feet();
        let mut feet_gone = 0.0;
        let mut effort_per_foot = 1.0;
        // Whoever has paid to pass something gets past it, though he has nothing left.
        let mut feet_paid_for: f64 = 0.0;
        for &(mark_at, mark) in &route.marks {
            // A door just ahead is opened from where he stops.
            let looks_ahead = if matches!(mark, Mark::Door(_)) { STANDOFF + HAIR } else { 0.0 };
            if mark_at > stop + looks_ahead {
                continue;
            }
            let stretch = (mark_at.min(stop) - feet_gone).max(0.0);
            let price = |toll: i32| stretch * effort_per_foot + f64::from(toll * allowance.speed);
            let Some(toll) = self.toll(mark).filter(|&toll| price(toll) <= effort_left + ROUNDING) else {
                let is_barrier = self.toll(mark) != Some(0);
                let short_of_it = if is_barrier { mark_at - STANDOFF } else { mark_at };
                feet_paid_for = feet_paid_for.min(mark_at - HAIR).max(0.0);
                stop = stop.min(short_of_it).max(feet_paid_for);
                break;
            };
            effort_left -= price(toll);
            walk.effort += stretch * effort_per_foot;
            walk.tolls += toll;
            feet_gone += stretch;
            match mark {
                Mark::RoughBegins => effort_per_foot = self.ground.rules().rough_multiple.into(),
                Mark::RoughEnds => effort_per_foot = 1.0,
                Mark::Door(door) if self.state_of(door) == DoorState::Open => {}
                Mark::Door(door) => {
                    walk.opened.push(door);
                    feet_paid_for = stop.min(mark_at + ROUNDING);
                }
                Mark::Obstacle => feet_paid_for = stop.min(mark_at + ROUNDING),
            }
        }

        let can_arrive = (stop - feet_gone) * effort_per_foot < effort_left + ROUNDING;
        let farthest = feet_gone + effort_left.max(0.0) / effort_per_foot;
        let end = if can_arrive { stop } else { farthest.max(feet_paid_for) };
        walk.effort += (end - feet_gone).max(0.0) * effort_per_foot;
        walk.path.extend(route.corners.iter().take_while(|(feet, _)| *feet < end).map(|&(_, corner)| corner));
        walk.path.push(route.point_at(end));
        (walk, end)
    }
}
