//! An encounter as the workshop changes it, which may be unfinished.

use serde::{Serialize, de::DeserializeOwned};

use super::patch::patch;
use crate::{
    Encounter,
    app::{Result, files::MB},
    field::{Layout, Line},
    fight::{Cover, FOES, Morale, PARTY, Point, TrapEntry, TreasureEntry, party_among},
    text::{Node, is_default},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Lineup {
    format: u8,
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub place: String,
    #[serde(skip_serializing_if = "is_default")]
    pub read_aloud: String,
    #[serde(skip_serializing_if = "is_default")]
    pub notes: String,
    pub picture: Option<String>,
    /// The name of the map's picture.
    pub map: Option<String>,
    #[serde(rename = "side")]
    pub sides: Vec<LineupSide>,
    #[serde(rename = "trap", skip_serializing_if = "is_default")]
    pub traps: Vec<TrapEntry>,
    #[serde(skip_serializing_if = "is_default")]
    pub treasure: TreasureEntry,
    pub ground: Option<Layout>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct LineupSide {
    pub name: String,
    pub order: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub morale: Morale,
    #[serde(skip_serializing_if = "is_default")]
    pub party: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub surprised: bool,
    pub at: Option<Point>,
    pub members: Vec<LineupMember>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct LineupMember {
    pub who: String,
    pub name: Option<String>,
    pub count: Option<u16>,
    pub level: Option<u16>,
    pub at: Option<Point>,
    pub spots: Option<Line>,
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    pub withheld: Option<bool>,
    pub cover: Option<Cover>,
}

impl Lineup {
    pub fn blank() -> Self {
        let sides = [PARTY, FOES].map(|name| LineupSide { name: name.into(), ..LineupSide::default() }).into();
        Self { format: 1, name: "New scene".into(), sides, ..Self::default() }
    }

    /// Reads what it can. Whether it is a whole encounter is for [`Encounter::parse`] to say.
    pub fn read(text: &str) -> Result<Self> {
        let member = |node: &Node| LineupMember {
            who: node.text().map(str::to_owned).or(key(node, "who")).unwrap_or_default(),
            name: key(node, "name"),
            count: key(node, "count"),
            level: key(node, "level"),
            hidden: key(node, "hidden").unwrap_or_default(),
            withheld: key(node, "withheld"),
            cover: key(node, "cover"),
            at: key(node, "at"),
            spots: key(node, "spots"),
        };
        let side = |node: &Node| LineupSide {
            name: key(node, "name").unwrap_or_default(),
            order: key(node, "order"),
            morale: key(node, "morale").unwrap_or_default(),
            party: key(node, "party").unwrap_or_default(),
            surprised: key(node, "surprised").unwrap_or_default(),
            at: key(node, "at"),
            members: node.get("members").into_iter().flat_map(Node::items).map(member).collect(),
        };
        let root = Node::parse(text, 0, MB as usize)?;
        let sides = root.get("side").into_iter().flat_map(Node::items).map(side).collect();
        Ok(Self {
            format: 1,
            name: key(&root, "name").unwrap_or_default(),
            place: key(&root, "place").unwrap_or_default(),
            read_aloud: key(&root, "read-aloud").unwrap_or_default(),
            notes: key(&root, "notes").unwrap_or_default(),
            picture: key(&root, "picture"),
            map: key(&root, "map"),
            ground: key(&root, "ground"),
            traps: key(&root, "trap").unwrap_or_default(),
            treasure: key(&root, "treasure").unwrap_or_default(),
            sides,
        })
    }

    pub fn text(&self) -> String {
        toml::to_string(self).unwrap_or_default()
    }

    /// The text that it was read from, changed only where this now differs. One with curly quotes is written anew.
    pub fn text_over(&self, old_text: &str) -> Result<String> {
        let patched = patch(old_text, &Self::read(old_text)?, self);
        Ok(patched.filter(|text| Self::read(text).is_ok_and(|it| it == *self)).unwrap_or_else(|| self.text()))
    }

    /// The place of the party's side.
    pub fn party(&self) -> Option<usize> {
        let has_character = |side: &LineupSide| side.members.iter().any(|member| member.file().is_some());
        party_among(self.sides.iter().map(|side| (side.name.as_str(), side.party, has_character(side))))
    }

    /// The place of the first side that is against it.
    pub fn foes(&self) -> Option<usize> {
        (0..self.sides.len()).find(|&place| place != self.party().unwrap_or(0))
    }

    /// Puts these characters in the party, in the places of those who are there. Its creatures stay.
    pub fn set_party(&mut self, files: impl IntoIterator<Item = String>) {
        let is_on_a_map = self.ground.is_some();
        let Some(side) = self.party().map(|place| &mut self.sides[place]) else { return };
        let old = side.members.extract_if(.., |member| member.file().is_some());
        let spots: Vec<Point> = old.filter_map(|member| member.at).collect();
        // On a map, those who share a spot gather round it.
        let spot =
            |place: usize| Point::nth_of(&spots, if is_on_a_map { place.min(spots.len().max(1) - 1) } else { place });
        let hero = |(place, who)| LineupMember { who, at: spot(place), ..LineupMember::default() };
        side.members.splice(0..0, files.into_iter().enumerate().map(hero));
    }

    /// Every position that it gives anyone.
    pub fn positions_mut(&mut self) -> impl Iterator<Item = &mut Point> {
        self.sides.iter_mut().flat_map(|side| {
            let of_members = side
                .members
                .iter_mut()
                .flat_map(|member| member.at.iter_mut().chain(member.spots.iter_mut().flat_map(|spots| &mut spots.0)));
            side.at.iter_mut().chain(of_members)
        })
    }

    pub fn forget_positions(&mut self) {
        for side in &mut self.sides {
            side.at = None;
            side.members.iter_mut().for_each(|member| (member.at, member.spots) = (None, None));
        }
    }

    /// If it has a map, gives every side a spot on that, and brings in anyone who is off it.
    pub fn keep_on_the_map(&mut self) {
        let Some(bounds) = self.ground.as_ref().filter(|layout| layout.has_size()).map(Layout::bounds) else { return };
        let party = self.party().unwrap_or(0);
        for (place, side) in self.sides.iter_mut().enumerate() {
            let way = if place == party { -1.0 } else { 1.0 };
            side.at = side.start().or(Some(bounds.centre().east(way * bounds.width() / 4.0).rounded()));
        }
        self.positions_mut().for_each(|position| *position = bounds.clamp(*position));
    }

    pub fn members(&self) -> impl Iterator<Item = &LineupMember> {
        self.sides.iter().flat_map(|side| &side.members)
    }

    /// The file names of the members who are characters.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.members().filter_map(LineupMember::file)
    }

    /// How far the first two sides start from each other, if they have positions.
    pub fn feet_apart(&self) -> Option<i32> {
        let [first, second, ..] = self.sides.as_slice() else { return None };
        Some(first.start()?.feet_to(second.start()?))
    }
}

impl LineupSide {
    fn start(&self) -> Option<Point> {
        let first_member = self.members.first().and_then(|member| member.at);
        self.at.or(first_member)
    }
}

impl LineupMember {
    /// His file name, unless he is a creature.
    pub fn file(&self) -> Option<&str> {
        Encounter::names_file(&self.who).then_some(&self.who)
    }

    pub fn count(&self) -> u16 {
        self.count.unwrap_or(1)
    }
}

/// A key's value, if it is there and can be read.
fn key<T: DeserializeOwned>(node: &Node, key: &str) -> Option<T> {
    node.get(key)?.read().ok()
}
