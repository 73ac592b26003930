//! The map as one viewer may know it.

use super::{Fight, Viewer};
use crate::{
    field::{Door, DoorId, DoorState, Ground, Line, Rect, Segment},
    fight::Point,
};

#[derive(Debug)]
pub(crate) struct Chart<'a> {
    pub ground: &'a Ground,
    pub walls: Vec<Segment>,
    pub doors: Vec<(DoorId, Door)>,
    pub obstacles: Vec<Segment>,
    pub rough: Vec<&'a Line>,
    /// What is not under fog. None where there is no fog.
    pub explored: Option<Vec<Rect>>,
}

impl<'a> Chart<'a> {
    /// All of a map, as it is before anyone comes to it.
    pub fn of(ground: &'a Ground) -> Self {
        let layout = ground.layout();
        Self {
            ground,
            walls: ground.walls().to_vec(),
            doors: (0..).map(DoorId).zip(layout.doors.iter().copied()).collect(),
            obstacles: layout.obstacles.iter().flat_map(Line::segments).collect(),
            rough: layout.rough.iter().collect(),
            explored: None,
        }
    }
}

impl Fight {
    /// None unless the fight is on a map. A player's has only what the party has seen.
    pub(crate) fn chart(&self, viewer: &Viewer) -> Option<Chart<'_>> {
        let (terrain, explored) = (self.scene().terrain()?, &self.situation().explored);
        let ground = terrain.ground;
        let doors = self.known_doors(viewer);
        let mut chart = Chart { doors, explored: Some(explored.patches(ground)), ..Chart::of(ground) };
        if !viewer.is_gm() {
            chart.walls = explored.seen_walls(terrain);
            chart.obstacles = explored.seen_parts(ground, chart.obstacles);
            chart.rough.retain(|patch| explored.has_seen_any_of(ground, patch));
        }
        Some(chart)
    }

    pub(crate) fn known_doors(&self, viewer: &Viewer) -> Vec<(DoorId, Door)> {
        let all = self.scene().terrain().into_iter().flat_map(|terrain| terrain.doors());
        all.filter_map(|(id, _)| Some((id, self.known_door(id, viewer)?))).collect()
    }

    /// A player finds that a door is locked only by trying it.
    pub(crate) fn known_door(&self, id: DoorId, viewer: &Viewer) -> Option<Door> {
        let terrain = self.scene().terrain()?;
        let door = terrain.door(id)?;
        match door.state {
            _ if viewer.is_gm() => Some(door),
            DoorState::Secret => None,
            _ if !self.situation().explored.touches(terrain.ground, door.segment()) => None,
            DoorState::Locked => Some(Door { state: DoorState::Closed, ..door }),
            DoorState::Open | DoorState::Closed => Some(door),
        }
    }

    /// Whether a spot is clear of fog, for this viewer.
    pub(crate) fn is_explored(&self, spot: Point, viewer: &Viewer) -> bool {
        let terrain = self.scene().terrain().filter(|_| !viewer.is_gm());
        terrain.is_none_or(|terrain| self.situation().explored.contains(terrain.ground, spot))
    }
}
