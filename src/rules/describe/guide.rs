//! How the game works: its terms, and the short pages that are made of them. The words are in `guide.toml`.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;

use super::{Description, Line};
use crate::{rules::Rules, text::Id};

/// One page, which explains its terms in order.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Guide {
    pub name: String,
    text: String,
    pub terms: IndexMap<Id, GameTerm>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GameTerm {
    pub name: String,
    /// The other ways in which it is written, letter for letter.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// What a newcomer might search for it by. These words are not linked.
    #[serde(default)]
    pub sought_as: Vec<String>,
    /// With a slot for each figure.
    text: String,
}

/// The pages by id, in the order to read them. A test shows that the file is sound.
pub(crate) static GUIDES: LazyLock<IndexMap<Id, Guide>> =
    LazyLock::new(|| toml::from_str(include_str!("guide.toml")).unwrap_or_default());

impl Rules {
    pub(in crate::rules) fn describe_guide(&self, guide: &Guide) -> Description {
        let explained = |term: &GameTerm| Line { label: term.name.clone(), value: self.fill(&term.text) };
        Description {
            text: guide.text.clone(),
            details: guide.terms.values().map(explained).collect(),
            ..Description::default()
        }
    }

    pub(in crate::rules) fn describe_term(&self, term: &GameTerm) -> Description {
        Description { sentences: vec![self.fill(&term.text)], ..Description::default() }
    }
}
