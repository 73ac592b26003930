//! Steps on the map that cost no AP: walking between fights, and the GM's doors and fog.

use super::{
    Destination,
    perform::{Performed, Performer},
};
use crate::{
    field::{Allowance, DoorId, DoorState, Explored, Rect, Swung, Walk},
    fight::{Action, Battlefield, Goal, Pace, Plan, Point, Refusal, Scene, Who, log::News},
    rules::Condition,
};

const NO_MAP: &str = "there is no map";

impl Performer<'_, '_> {
    pub(super) fn walk(&mut self, who: Who, destination: Destination) -> Performed {
        if self.resolver.state.is_fighting {
            return Err("a fight is on, so a move has to be declared".into());
        }
        if self.resolver.state[who].can_act() {
            self.resolver.lift(who, Condition::Prone);
        }
        let scene = self.resolver.scene();
        let (goal, _) = scene.stroll(who, destination)?;
        let whole =
            scene.walk_now(who, goal, Allowance::unlimited(scene.speed(who, Pace::Walk))).ok_or(Refusal::NoWay)?;
        let walk = self.until_a_foe_shows(who, goal, &whole);
        self.resolver.take_walk(who, Pace::Walk, &walk);
        let scene = self.resolver.scene();
        if let Some(action) = destination.door_action(scene, Swung::default()).filter(|_| walk == whole) {
            self.resolver.act(who, &Plan::of(action))??;
        }
        Ok(())
    }

    /// A hero stops when he sees a foe whom the party had not.
    fn until_a_foe_shows(&self, who: Who, goal: Goal, whole: &Walk) -> Walk {
        let scene = self.resolver.scene();
        let (side, speed) = (scene.roster.side_of(who), scene.speed(who, Pace::Walk).max(1));
        let is_lurking = |&foe: &Who| {
            let is_hidden = self.resolver.decider.controls[foe.index()].hidden;
            scene.state.unseen.hides(foe, side) && scene.state[foe].is_standing() && !is_hidden
        };
        let lurking: Vec<Who> = scene.state.everyone().filter(is_lurking).collect();
        if lurking.is_empty() || scene.roster.opposes_party(who) {
            return whole.clone();
        }

        let mut trial = scene.state.clone();
        let mut stages = (1..whole.ap(speed)).filter_map(|ap| scene.walk_now(who, goal, Allowance { speed, ap }));
        let shows_a_foe = |stage: &Walk| {
            trial[who].at = Some(stage.end());
            stage.opened.iter().for_each(|&door| trial.set_door(door, DoorState::Open));
            lurking.iter().any(|&foe| Scene { state: &trial, ..scene }.sees(who, foe))
        };
        stages.find(shows_a_foe).unwrap_or_else(|| whole.clone())
    }

    pub(super) fn set_door(&mut self, door: DoorId, state: DoorState) -> Performed {
        let terrain = self.resolver.scene().terrain().ok_or(NO_MAP)?;
        if terrain.door(door).ok_or("there is no such door")?.state == state {
            return Err(format!("door {door} is already {state}").into());
        }
        self.resolver.state.set_door(door, state);
        self.resolver.announce(News::DoorSet(door, state));
        self.resolver.state.everyone().for_each(|who| self.resolver.part_grips(who));
        Ok(())
    }

    /// With no corners, it is all of the map.
    pub(super) fn change_fog(&mut self, corners: Option<[Point; 2]>, is_lifted: bool) -> Performed {
        let ground = self.resolver.scene().terrain().ok_or(NO_MAP)?.ground;
        let area = corners.map_or(ground.layout().bounds(), Rect::around);
        self.situation.explored.set_area(ground, area, is_lifted);
        self.resolver.announce(News::FogChanged { is_lifted });
        Ok(())
    }

    /// Everyone who is still on it stays where he is, and so does the fog unless the picture or the grid is new.
    pub(super) fn redraw_map(&mut self, ground: usize) -> Performed {
        let resolver = &mut self.resolver;
        let old = Scene { roster: resolver.roster, state: resolver.state }.terrain().ok_or(NO_MAP)?;
        let new_ground = resolver.roster.grounds.get(ground).ok_or(NO_MAP)?;
        let new = new_ground.layout();
        let is_the_same_place = (old.ground.picture(), old.ground.layout().grid) == (new_ground.picture(), new.grid);
        self.situation.explored = if is_the_same_place {
            self.situation.explored.resized(old.ground, new_ground)
        } else {
            Explored::default()
        };
        let mut map = Battlefield::on(ground);
        for (id, door) in (0..).map(DoorId).zip(&new.doors) {
            // One that has not been drawn anew stands as it has been left.
            let same = old.doors().zip(&old.ground.layout().doors).find(|(_, drawn)| *drawn == door);
            same.into_iter().for_each(|((_, now), _)| map.doors.set(id, now.state));
        }
        resolver.state.map = Some(map);
        for who in resolver.state.everyone() {
            if let Some(at) = resolver.state[who].at.filter(|&at| !new.bounds().contains(at)) {
                resolver.state.stand(resolver.roster, who, &[at], 0);
            }
        }
        resolver.announce(News::MapRedrawn);
        Ok(())
    }
}

impl Destination {
    /// What he does on getting there.
    pub(super) fn door_action(self, scene: Scene<'_>, swung: Swung) -> Option<Action> {
        let Self::Door(door) = self else { return None };
        Some(Action::Door { door, opens: scene.terrain()?.after(swung).door(door)?.state != DoorState::Open })
    }
}
