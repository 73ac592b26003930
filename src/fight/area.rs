//! Who is caught in a breath, or in a spell's radius.

use smallvec::SmallVec;

use super::{Action, Cast, Point, Scene, Who};
use crate::rules::{Area, Shape};

pub(super) type Caught = SmallVec<[Who; 16]>;

/// The ground that an action falls on, before walls cut it short.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Footprint {
    Circle { centre: Point, radius: i32 },
    Polygon(Vec<Point>),
}

impl Scene<'_> {
    pub fn within_radius(self, centre: Point, radius: i32) -> impl Iterator<Item = Who> {
        let is_inside = move |at: Point| at.feet_to(centre) <= radius && self.is_in_sight(Some(centre), Some(at));
        self.state.present().filter(move |&other| self.state[other].at.is_some_and(is_inside))
    }

    /// Those in a breath that he aims at a spot.
    pub fn within_breath(self, who: Who, area: Area, aim: Point) -> impl Iterator<Item = Who> {
        let is_inside = move |other: Who| {
            let ends = self.state[who].at.zip(self.state[other].at);
            ends.is_some_and(|(from, at)| from.covers(aim, area, at)) && self.sees(who, other)
        };
        self.state.present().filter(move |&other| other != who && is_inside(other))
    }

    fn centres(self, cast: &Cast, shape: &Shape) -> impl Iterator<Item = Point> {
        let has_radius = shape.radius > 0 && cast.casting.affects_fighters();
        let centres = cast.targets.iter().filter_map(move |&target| self.state[target].at).chain(cast.at);
        centres.filter(move |_| has_radius)
    }

    /// Everyone a spell lands on: its targets and, with positions, whoever is in its radius.
    pub(super) fn caught(self, who: Who, cast: &Cast, shape: &Shape) -> Caught {
        let mut caught = Caught::from_slice(&cast.targets);
        for centre in self.centres(cast, shape) {
            let more: Caught = self.within_radius(centre, shape.radius).filter(|it| !caught.contains(it)).collect();
            caught.extend(more);
        }
        if caught.is_empty() && cast.at.is_none() && !cast.casting.is_hostile() {
            caught.push(who);
        }
        caught
    }

    /// Where an action with an area would fall as things stand, and on whom. None for any other, or with no positions.
    pub fn area_of(self, who: Who, action: &Action) -> Option<(Vec<Footprint>, Vec<Who>)> {
        match action {
            Action::Strike(strike) => {
                let area = self.roster.profile(who).technique(strike.technique).0.area?;
                let (from, aim) = self.state[who].at.zip(self.state[strike.target].at)?;
                Some((vec![Footprint::Polygon(from.outline(aim, area))], self.within_breath(who, area, aim).collect()))
            }
            Action::Cast(cast) => {
                let shape = &cast.casting.shape;
                let circle = |centre| Footprint::Circle { centre, radius: shape.radius };
                let circles: Vec<Footprint> = self.centres(cast, shape).map(circle).collect();
                (!circles.is_empty()).then(|| (circles, self.caught(who, cast, shape).into_vec()))
            }
            _ => None,
        }
    }
}
