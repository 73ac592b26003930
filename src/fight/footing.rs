//! Where fighters stand, and what the ground lets them see and do. `field` does the geometry.

use serde::{Deserialize, Serialize};

use super::{
    Decider, Goal, Pace, Point, Refusal, Resolver, Roster, Scene, State, Who,
    legal::{Body, Legal, require},
    log::Deed,
};
use crate::{
    field::{Allowance, Cover, DoorId, DoorState, Doors, Heading, Swung, Terrain, Walk},
    rules::Condition,
    text::is_default,
};

/// The map that a fight is on.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Battlefield {
    /// Its place among the roster's.
    pub ground: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub doors: Doors,
}

/// Whom a move has to keep clear of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bodies {
    /// In a plan. One that bent round a hidden foe would show where he is.
    Friends,
    /// When the move is made.
    All,
}

impl Battlefield {
    pub fn on(ground: usize) -> Self {
        Self { ground, doors: Doors::default() }
    }
}

impl<'a> Scene<'a> {
    /// None on the open plane, and with no positions.
    #[inline]
    pub fn terrain(self) -> Option<Terrain<'a>> {
        let map = self.state.map.as_ref()?;
        Some(self.roster.grounds.get(map.ground)?.with(&map.doors))
    }

    /// In feet, if both have positions.
    #[inline]
    pub fn distance(self, one: Who, other: Who) -> Option<i32> {
        Some(self.state[one].at?.feet_to(self.state[other].at?))
    }

    /// Whether no wall or closed door hides one spot from another.
    #[inline]
    pub fn is_in_sight(self, from: Option<Point>, to: Option<Point>) -> bool {
        self.is_in_sight_after(Swung::default(), from, to)
    }

    #[inline]
    fn is_in_sight_after(self, swung: Swung, from: Option<Point>, to: Option<Point>) -> bool {
        self.terrain().zip(from.zip(to)).is_none_or(|(terrain, (from, to))| terrain.after(swung).sees(from, to))
    }

    #[inline]
    pub fn sees(self, who: Who, other: Who) -> bool {
        self.state.map.is_none() || self.is_in_sight(self.state[who].at, self.state[other].at)
    }

    /// He, and then those on his side who are standing. He knows of whatever any of them sees.
    #[inline]
    pub fn eyes_of(self, who: Who) -> impl Iterator<Item = Who> {
        let is_lookout = move |&it: &Who| it != who && !self.roster.are_foes(who, it) && self.state[it].is_standing();
        std::iter::once(who).chain(self.state.everyone().filter(is_lookout))
    }

    #[inline]
    pub fn side_sees(self, who: Who, other: Who) -> bool {
        self.eyes_of(who).any(|lookout| self.sees(lookout, other))
    }

    /// Refuses a spot that cannot be seen from where a plan has got to.
    #[inline(always)]
    pub(super) fn check_line(self, body: &Body, to: Option<Point>) -> Legal {
        let is_open = self.state.map.is_none() || body.sprinted || self.is_in_sight_after(body.swung, body.at, to);
        if is_open { Ok(()) } else { Err(Refusal::NoLine) }
    }

    /// What the ground gives a target against one attacker.
    #[inline]
    pub fn cover(self, attacker: Who, target: Who) -> Option<Cover> {
        self.terrain()?.cover(self.state[attacker].at?, self.state[target].at?)
    }

    /// Whether he could end a move on a spot. The fallen are stepped over.
    pub fn is_free(self, who: Who, spot: Point, bodies: Bodies) -> bool {
        let Some(terrain) = self.terrain() else { return true };
        let counts = |other: Who| other != who && (bodies == Bodies::All || !self.roster.are_foes(who, other));
        let is_in_the_way = |other: Who| {
            let fighter = &self.state[other];
            fighter.at.is_some_and(|at| terrain.overlap(at, spot)) && counts(other) && fighter.is_standing()
        };
        !self.state.everyone().any(is_in_the_way)
    }

    /// Where he stands if he is put at a spot. On a map that is the nearest that is free.
    pub fn spot_for(self, who: Who, wanted: Point) -> Point {
        self.terrain().map_or(wanted, |terrain| terrain.free_spot(wanted, |spot| self.is_free(who, spot, Bodies::All)))
    }

    /// The same for the `nth` of several who are put there together. On the open plane they form a line.
    pub fn spot_among(self, who: Who, spots: &[Point], nth: usize) -> Option<Point> {
        match self.state.map {
            None => Point::nth_of(spots, nth),
            Some(_) => Some(self.spot_for(who, *spots.get(nth).or(spots.last())?)),
        }
    }

    /// Where a move of at most `feet` would end on the open plane.
    #[inline]
    pub(super) fn straight_arrival(self, from: Point, goal: Goal, feet: i32) -> Point {
        match self.heading(goal) {
            Some(Heading::UpTo(at, reach)) => from.toward(at, feet, reach),
            Some(Heading::AwayFrom(at)) => from.away(at, feet),
            Some(Heading::To(point)) => from.toward(point, feet, 0),
            None => from,
        }
    }

    #[inline]
    fn heading(self, goal: Goal) -> Option<Heading> {
        Some(match goal {
            Goal::Toward(other) => Heading::UpTo(self.state[other].at?, self.roster.combat.reach.into()),
            Goal::Away(other) => Heading::AwayFrom(self.state[other].at?),
            Goal::To(point) => Heading::To(point),
            Goal::Anywhere => return None,
        })
    }

    /// How a planned move should come out, once some doors have been opened or closed. None if there is no way.
    pub fn walk(self, who: Who, start: (Point, Swung), goal: Goal, allowance: Allowance) -> Option<Walk> {
        self.walk_among(Bodies::Friends, who, start, goal, allowance)
    }

    /// How a move comes out if it is made now.
    pub fn walk_now(self, who: Who, goal: Goal, allowance: Allowance) -> Option<Walk> {
        self.walk_among(Bodies::All, who, (self.state[who].at?, Swung::default()), goal, allowance)
    }

    fn walk_among(
        self,
        bodies: Bodies,
        who: Who,
        (from, swung): (Point, Swung),
        goal: Goal,
        allowance: Allowance,
    ) -> Option<Walk> {
        let is_free = |spot| self.is_free(who, spot, bodies);
        match self.terrain().zip(self.heading(goal)) {
            Some((terrain, heading)) => terrain.after(swung).walk(from, heading, allowance, is_free),
            None => {
                let feet = allowance.speed.saturating_mul(allowance.ap);
                Some(Walk::straight(from, self.straight_arrival(from, goal, feet)))
            }
        }
    }

    /// All the way to a goal, at a pace.
    pub fn whole_walk(self, who: Who, start: (Point, Swung), pace: Pace, goal: Goal) -> Option<Walk> {
        self.walk(who, start, goal, Allowance::unlimited(self.speed(who, pace)))
    }

    /// A move that goes straight, for at most so many feet, and stops at whatever is in the way.
    pub(super) fn dash(self, bodies: Bodies, who: Who, (from, swung): (Point, Swung), goal: Goal, feet: i32) -> Walk {
        let to = self.straight_arrival(from, goal, feet);
        let on_the_map =
            |terrain: Terrain<'_>| terrain.after(swung).dash(from, to, feet, |it| self.is_free(who, it, bodies));
        self.terrain().map_or_else(|| Walk::straight(from, to), on_the_map)
    }

    /// Where he stops when he is pushed or drawn toward a spot.
    pub(super) fn pushed(self, who: Who, from: Point, to: Point) -> Point {
        self.terrain().map_or(to, |terrain| terrain.pushed(from, to, |spot| self.is_free(who, spot, Bodies::All)))
    }

    pub(super) fn check_door(self, door: DoorId, opens: bool, body: &mut Body) -> Legal {
        let no_such_door = Refusal::Rule("there is no such door");
        let (terrain, here) = self.terrain().zip(body.at).ok_or(no_such_door)?;
        let state = terrain.after(body.swung).door(door).map(|it| it.state).filter(|&it| it != DoorState::Secret);
        let (state, handle) = state.zip(terrain.before_door(door, here)).ok_or(no_such_door)?;
        require(body.sprinted || here.feet_to(handle) <= self.roster.combat.reach.into(), "that door is out of reach")?;
        self.check_line(body, Some(handle))?;
        require(state != DoorState::Open || !opens, "that door is already open")?;
        require(state == DoorState::Open || opens, "that door is already closed")?;
        body.swung.add(door, if opens { DoorState::Open } else { DoorState::Closed });
        Ok(())
    }
}

impl State {
    /// Gives a position to someone who is coming onto the board, as the `nth` of those who share some spots.
    pub fn stand(&mut self, roster: &Roster, who: Who, spots: &[Point], nth: usize) {
        self[who].at = Scene { roster, state: self }.spot_among(who, spots, nth);
    }

    /// Takes it that he has stood up, to see what he could do then.
    pub fn rise(&mut self, roster: &Roster, who: Who) {
        let clock = self.clock;
        self[who].statuses.retain(|status| status.condition() != Some(Condition::Prone));
        self[who].refresh(roster, clock);
    }

    pub fn set_door(&mut self, door: DoorId, state: DoorState) {
        if let Some(map) = &mut self.map {
            map.doors.set(door, state);
        }
    }
}

impl<T: Decider> Resolver<'_, T> {
    #[inline]
    pub(super) fn move_to(&mut self, who: Who, to: Point) {
        self.move_along(who, &[to]);
    }

    /// Every move of someone who is on the board ends here. He leaves behind any cover that the GM gave him.
    #[inline]
    fn move_along(&mut self, who: Who, path: &[Point]) {
        let Some(&to) = path.last() else { return };
        let has_moved = self.state[who].at.replace(to).is_some_and(|from| from != to);
        self.decider.note_move(Scene { roster: self.roster, state: self.state }, who, path);
        for cover in [Condition::HalfCover, Condition::FullCover] {
            if has_moved && self.state[who].totals.has(cover) {
                self.lift(who, cover);
            }
        }
    }

    /// Carries a move out, and tells of it.
    pub fn take_walk(&mut self, who: Who, pace: Pace, walk: &Walk) {
        for &door in &walk.opened {
            self.swing_door(who, door, true);
        }
        if let feet @ 1.. = walk.feet() {
            self.tell(who, || Deed::Moves { pace, feet, to: Some(walk.end()) });
        }
        self.move_along(who, &walk.path);
        if self.state[who].holds.is_some() {
            self.part_grips(who);
        }
    }

    /// Only by trying a door does he learn that it is locked.
    pub(super) fn try_door(&mut self, who: Who, door: DoorId, opens: bool) {
        let state = self.scene().terrain().and_then(|terrain| terrain.door(door)).map(|it| it.state);
        if state == Some(DoorState::Locked) {
            return self.tell(who, || Deed::FindsLocked(door));
        }
        self.swing_door(who, door, opens);
        self.decider.note_move(Scene { roster: self.roster, state: self.state }, who, &[]);
    }

    fn swing_door(&mut self, who: Who, door: DoorId, opens: bool) {
        self.state.set_door(door, if opens { DoorState::Open } else { DoorState::Closed });
        self.tell(who, || Deed::SwingsDoor { door, opens });
    }
}
