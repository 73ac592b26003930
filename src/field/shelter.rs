//! Places worth moving to: one with a line of fire, and one with cover.

use super::{
    Allowance, Heading, Point, Terrain,
    barriers::{Barrier, Kind},
    memo::question,
    sight::HALF_WIDTH,
};

/// Someone in cover stands so many feet behind it.
const BEHIND: f64 = 2.5;
/// Only so many of the nearest spots are tried.
const MOST_TRIED: usize = 8;
/// The first few, in case some are taken.
const MOST_VANTAGES: usize = 4;

pub(super) type Vantages = tinyvec::ArrayVec<[Point; MOST_VANTAGES]>;

impl Terrain<'_> {
    /// The first free spot on the way to a target from which he can be seen.
    pub fn vantage(&self, from: Point, target: Point, speed: i32, is_free: impl Fn(Point) -> bool) -> Option<Point> {
        let find = || {
            let walk = self.walk(from, Heading::To(target), Allowance::unlimited(speed), |_| true).unwrap_or_default();
            walk.steps(self.ground.rules().square).filter(|&step| self.sees(step, target)).take(MOST_VANTAGES).collect()
        };
        let spots = self.ground.vantages.recall(question(from, target, self.fingerprint(speed)), find);
        spots.into_iter().find(|&spot| is_free(spot))
    }

    /// A spot within a straight walk of so many feet that has cover from a foe, and still has him in sight.
    pub fn shelter(&self, from: Point, foe: Point, feet: i32) -> Option<Point> {
        self.ground.shelters.recall(question(from, foe, self.fingerprint(feet)), || self.find_shelter(from, foe, feet))
    }

    fn find_shelter(&self, from: Point, foe: Point, feet: i32) -> Option<Point> {
        let behind = |point: Point| point.along(foe.heading(point), BEHIND);
        let mut spots = Vec::new();
        for &Barrier { segment, kind } in self.ground.barriers().near(from, f64::from(feet) + BEHIND) {
            match kind {
                Kind::Obstacle => spots.push(behind(segment.at(segment.nearest_share(from).clamp(0.2, 0.8)))),
                Kind::Wall => {
                    for (end, other) in [(segment.from, segment.to), (segment.to, segment.from)] {
                        // Of the two spots that half show round the end, it is the one on the wall's side.
                        let [one, another] = behind(end).flanks(foe, HALF_WIDTH / 2.0);
                        spots.push(if one.gap(other) < another.gap(other) { one } else { another });
                    }
                }
                Kind::Gap | Kind::Door(_) | Kind::EdgeOfRough => {}
            }
        }
        spots.retain(|spot| spot.gap(from) <= feet.into());
        spots.sort_by(|one, other| one.gap(from).total_cmp(&other.gap(from)));
        spots.into_iter().take(MOST_TRIED).find(|&spot| {
            let is_a_short_walk = self.straight_effort(from, spot, feet).is_some_and(|effort| effort <= feet.into());
            is_a_short_walk && self.cover(foe, spot).is_some() && self.sees(spot, foe)
        })
    }
}
