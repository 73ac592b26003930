//! A map that is ready for questions.

use std::{
    hash::{Hash, Hasher},
    sync::{Arc, OnceLock},
};

use rustc_hash::FxHasher;
use serde::{Deserialize, Serialize};

use super::{
    Door, DoorId, DoorState, Doors, Grid, Layout, Point, Segment, Swung, barriers::Barriers, memo::Memo, route::Route,
    shelter::Vantages, waypoints::Waypoints,
};
use crate::rules::MapRules;

/// What all the copies of a ground share. Its indexes are made when they are first needed.
#[derive(Debug, Serialize, Deserialize)]
struct Shared {
    layout: Layout,
    rules: MapRules,
    /// A file's name.
    picture: Option<String>,
    #[serde(skip)]
    barriers: OnceLock<Barriers>,
    #[serde(skip)]
    waypoints: OnceLock<Waypoints>,
}

/// Cheap to clone.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Ground {
    shared: Arc<Shared>,
    #[serde(skip)]
    pub(super) routes: Memo<Option<Arc<Route>>>,
    #[serde(skip)]
    pub(super) shelters: Memo<Option<Point>>,
    #[serde(skip)]
    pub(super) vantages: Memo<Vantages>,
}

impl PartialEq for Ground {
    fn eq(&self, other: &Self) -> bool {
        (self.layout(), self.rules(), self.picture()) == (other.layout(), other.rules(), other.picture())
    }
}

impl Ground {
    /// # Errors
    /// The layout is past a limit.
    pub fn new(layout: Layout, picture: Option<String>, rules: &MapRules) -> Result<Self, String> {
        layout.check()?;
        let shared =
            Shared { layout, rules: rules.clone(), picture, barriers: OnceLock::new(), waypoints: OnceLock::new() };
        Ok(Self {
            shared: shared.into(),
            routes: Memo::default(),
            shelters: Memo::default(),
            vantages: Memo::default(),
        })
    }

    pub fn layout(&self) -> &Layout {
        &self.shared.layout
    }

    pub fn rules(&self) -> &MapRules {
        &self.shared.rules
    }

    pub fn picture(&self) -> Option<&str> {
        self.shared.picture.as_deref()
    }

    /// With a gap for each door.
    pub fn walls(&self) -> &[Segment] {
        &self.barriers().walls
    }

    pub(super) fn squares(&self) -> Grid {
        Grid::new(self.layout().size, self.layout().grid, self.rules().square.into())
    }

    #[inline]
    pub(super) fn barriers(&self) -> &Barriers {
        self.shared.barriers.get_or_init(|| Barriers::new(self.layout(), self.rules()))
    }

    pub(super) fn waypoints(&self) -> &Waypoints {
        self.shared.waypoints.get_or_init(|| Waypoints::new(self))
    }

    #[inline]
    pub fn with<'a>(&'a self, doors: &'a Doors) -> Terrain<'a> {
        Terrain { ground: self, doors, swung: Swung::default() }
    }
}

/// A ground, with its doors as they stand.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub ground: &'a Ground,
    doors: &'a Doors,
    pub(super) swung: Swung,
}

impl<'a> Terrain<'a> {
    /// As it will be once these doors have been opened or closed.
    #[inline]
    pub fn after(self, swung: Swung) -> Self {
        Self { swung, ..self }
    }

    /// Every door, as it now stands.
    pub fn doors(self) -> impl Iterator<Item = (DoorId, Door)> + use<'a> {
        let all = (0..).map(DoorId).zip(&self.ground.layout().doors);
        all.map(move |(id, &door)| (id, Door { state: self.state_of(id), ..door }))
    }

    /// As it now stands.
    pub fn door(self, id: DoorId) -> Option<Door> {
        let door = self.ground.layout().doors.get(usize::from(id.0))?;
        Some(Door { state: self.state_of(id), ..*door })
    }

    pub(super) fn state_of(&self, id: DoorId) -> DoorState {
        let changed = self.swung.all().iter().chain(self.doors.changed()).find(|(door, _)| *door == id);
        let at_the_start = || self.ground.layout().doors.get(usize::from(id.0)).map(|door| door.state);
        changed.map(|&(_, state)| state).or_else(at_the_start).unwrap_or_default()
    }

    /// Stands for how the doors are, and for one more number that an answer depends on.
    #[inline]
    pub(super) fn fingerprint(&self, number: i32) -> u64 {
        let mut hasher = FxHasher::default();
        (self.doors.changed(), self.swung.all(), number).hash(&mut hasher);
        hasher.finish()
    }
}
