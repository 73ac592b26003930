//! Encounters on the server. A member is a stored character, a ready-made one or a creature, and never a file.

use serde::Serialize;

use super::call::Call;
use crate::{
    Character, Combatant, Encounter,
    app::{Error, Result, samples},
    text::{Id, Node},
};

/// An encounter as the workshop changes it.
#[derive(Debug, Clone, Serialize)]
pub(super) struct Draft {
    format: u8,
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    notes: String,
    #[serde(rename = "side")]
    pub sides: Vec<DraftSide>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub(super) struct DraftSide {
    pub name: String,
    pub order: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub surprised: bool,
    pub at: Option<[f64; 2]>,
    pub members: Vec<DraftMember>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub(super) struct DraftMember {
    pub who: String,
    pub name: Option<String>,
    pub count: Option<u16>,
    pub level: Option<u16>,
    pub at: Option<[f64; 2]>,
}

impl Draft {
    pub fn blank() -> Self {
        let sides = ["Party", "Foes"].map(|name| DraftSide { name: name.into(), ..DraftSide::default() }).into();
        Self { format: 1, name: "New encounter".into(), notes: String::new(), sides }
    }

    /// Reads what it can. Whether it is a whole encounter is for [`Encounter::parse`] to say.
    pub fn read(text: &str) -> Result<Self> {
        fn key<T: serde::de::DeserializeOwned>(node: &Node, key: &str) -> Option<T> {
            node.get(key)?.read().ok()
        }
        let at = |node: &Node| key::<crate::fight::Point>(node, "at").map(Into::into);
        let member = |node: &Node| DraftMember {
            who: node.text().map(str::to_owned).or(key(node, "who")).unwrap_or_default(),
            name: key(node, "name"),
            count: key(node, "count"),
            level: key(node, "level"),
            at: at(node),
        };
        let side = |node: &Node| DraftSide {
            name: key(node, "name").unwrap_or_default(),
            order: key(node, "order"),
            surprised: key(node, "surprised").unwrap_or_default(),
            at: at(node),
            members: node.get("members").into_iter().flat_map(Node::items).map(member).collect(),
        };
        let root = Node::parse(text, 0, crate::app::files::MB as usize)?;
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
}

impl Call {
    /// The character that a member's file name stands for, with its id if it is stored: `ID.toml` by its id, and any
    /// other name by a character's own.
    pub fn member(&self, file: &str) -> Result<(Option<String>, Character)> {
        let stem = file.strip_suffix(".toml").unwrap_or(file);
        let stored = self.stored(stem, None).ok().or_else(|| {
            let named: Vec<_> = self
                .characters()
                .ok()?
                .into_iter()
                .filter(|it| !it.deleted && Id::new(&it.name) == Id::new(stem))
                .collect();
            let is_plain = !file.contains(['/', '\\']);
            if let ([only], true) = (&named[..], is_plain) { self.stored(&only.id, None).ok() } else { None }
        });
        match (stored, samples::CHARACTERS.iter().find(|(name, _)| *name == file)) {
            (Some(stored), _) => Ok((Some(stored.listed.id.clone()), stored.character()?)),
            (None, Some((_, text))) => Ok((None, text.parse()?)),
            (None, None) => Err(Error::Unreadable(format!(
                "`{file}` is not one stored character; files on the server are not read, so import it first"
            ))),
        }
    }

    /// A stored character's id, a ready-made one's file name, or a creature. Players are not given creatures' figures.
    pub fn combatant(&self, who: &str) -> Result<Combatant> {
        match Combatant::creature(&self.rules, who) {
            creature
                if self.is_gm()
                    && !Encounter::names_file(who)
                    && (creature.is_ok() || self.stored(who, None).is_err()) =>
            {
                Ok(creature?)
            }
            _ => Ok(Combatant::from(&self.member(who)?.1.sheet(&self.rules))),
        }
    }

    pub fn encounter(&self, text: &str) -> Result<Encounter> {
        Ok(Encounter::parse(text, &self.rules, |file| Ok(self.member(file)?.1))?)
    }

    /// For each fighter of an encounter, in order: the stored character whose sheet follows him, if there is one.
    pub fn links(&self, text: &str) -> Result<Vec<Option<String>>> {
        let mut seen = std::collections::HashSet::new();
        let link = |member: &DraftMember| {
            let found =
                Some(&member.who).filter(|who| Encounter::names_file(who)).and_then(|who| self.member(who).ok());
            let id = found
                .filter(|(_, it)| member.level.is_none_or(|level| usize::from(level) == it.level()))
                .and_then(|(id, _)| id);
            let first = id.filter(|id| seen.insert(id.clone()));
            [first].into_iter().chain(std::iter::repeat(None)).take(member.count.unwrap_or(1).into())
        };
        Ok(Draft::read(text)?.sides.iter().flat_map(|side| &side.members).flat_map(link).collect())
    }
}
