//! An encounter as the workshop changes it, which may be unfinished.

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Encounter,
    app::{Result, files::MB},
    fight::Point,
    text::Node,
};

#[derive(Debug, Clone, Serialize)]
pub struct Lineup {
    format: u8,
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    notes: String,
    #[serde(rename = "side")]
    pub sides: Vec<LineupSide>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct LineupSide {
    pub name: String,
    pub order: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub surprised: bool,
    pub at: Option<[f64; 2]>,
    pub members: Vec<LineupMember>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct LineupMember {
    pub who: String,
    pub name: Option<String>,
    pub count: Option<u16>,
    pub level: Option<u16>,
    pub at: Option<[f64; 2]>,
}

impl Lineup {
    pub fn blank() -> Self {
        let sides = ["Party", "Foes"].map(|name| LineupSide { name: name.into(), ..LineupSide::default() }).into();
        Self { format: 1, name: "New encounter".into(), notes: String::new(), sides }
    }

    /// Reads what it can. Whether it is a whole encounter is for [`Encounter::parse`] to say.
    pub fn read(text: &str) -> Result<Self> {
        let member = |node: &Node| LineupMember {
            who: node.text().map(str::to_owned).or(key(node, "who")).unwrap_or_default(),
            name: key(node, "name"),
            count: key(node, "count"),
            level: key(node, "level"),
            at: position(node),
        };
        let side = |node: &Node| LineupSide {
            name: key(node, "name").unwrap_or_default(),
            order: key(node, "order"),
            surprised: key(node, "surprised").unwrap_or_default(),
            at: position(node),
            members: node.get("members").into_iter().flat_map(Node::items).map(member).collect(),
        };
        let root = Node::parse(text, 0, MB as usize)?;
        let sides = root.get("side").into_iter().flat_map(Node::items).map(side).collect();
        Ok(Self {
            format: 1,
            name: key(&root, "name").unwrap_or_default(),
            notes: key(&root, "notes").unwrap_or_default(),
            sides,
        })
    }

    pub fn text(&self) -> String {
        toml::to_string(self).unwrap_or_default()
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
        self.at.or(first_member).map(Point::from)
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

fn position(node: &Node) -> Option<[f64; 2]> {
    key::<Point>(node, "at").map(Into::into)
}
