//! What can be chosen from each menu of a form.

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::labels::LABELS;
use crate::{
    rules::{KATA, Kind, Rules, SPELLCASTING, UNIVERSAL},
    text::{Id, Node},
};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Menu {
    /// Each keyword, with what it is called.
    Keywords(IndexMap<String, String>),
    Entries(Vec<Kind>),
    /// Skills with their specialisations, and Styles.
    AnySkill,
    CombatSkill,
    CombatSkillOrStyle,
    MoveOrKata,
    SchoolOrUniversal,
    /// The keys of one of the entry's own tables.
    Own(&'static str),
    /// The forms of the Base that the entry names.
    FormOfItsBase,
}

impl Menu {
    /// The menu that a label asks for.
    pub(super) fn named(name: &str) -> Option<Self> {
        match name {
            "any-skill" => Some(Self::AnySkill),
            "combat-skill" => Some(Self::CombatSkill),
            "combat-skill-or-style" => Some(Self::CombatSkillOrStyle),
            "move-or-kata" => Some(Self::MoveOrKata),
            "school-or-universal" => Some(Self::SchoolOrUniversal),
            "kit" => Some(Self::Entries(vec![Kind::Armor, Kind::Gear])),
            "item" => Some(Self::Entries(vec![Kind::Gear, Kind::Remedy])),
            "own-attack" => Some(Self::Own("attacks")),
            "own-option" => Some(Self::Own("options")),
            "own-form" => Some(Self::FormOfItsBase),
            _ => match Kind::with_id(name) {
                Some(kind) => Some(Self::Entries(vec![kind])),
                None => LABELS.words.get(name).cloned().map(Self::Keywords),
            },
        }
    }

    /// A type's keywords. Where `labels.toml` has no words for them, each stands for itself.
    pub(super) fn of_keywords<'a>(name: &str, keywords: impl Iterator<Item = &'a str>) -> Self {
        let as_they_are = || keywords.map(|keyword| (keyword.to_owned(), keyword.replace('-', " "))).collect();
        Self::Keywords(LABELS.words.get(name).cloned().unwrap_or_else(as_they_are))
    }

    /// The kinds of entry that its ids may name.
    pub(super) fn kinds(&self) -> &[Kind] {
        match self {
            Self::Keywords(_) | Self::Own(_) | Self::FormOfItsBase => &[],
            Self::Entries(kinds) => kinds,
            Self::CombatSkill => &[Kind::Skill],
            Self::AnySkill | Self::CombatSkillOrStyle => &[Kind::Skill, Kind::Style],
            Self::MoveOrKata => &[Kind::Move],
            Self::SchoolOrUniversal => &[Kind::School],
        }
    }

    /// Each choice, and what it is called. `entry` is what the form as a whole comes to.
    pub fn choices(&self, rules: &Rules, entry: &Json) -> Vec<(String, String)> {
        let book = rules.book();
        let names_in = |table: &Json| {
            let name = |(key, it): (&String, &Json)| (key.clone(), it["name"].as_str().unwrap_or(key).to_owned());
            table.as_object().into_iter().flatten().map(name).collect()
        };
        let mut ids: Vec<String> = self.kinds().iter().flat_map(|&kind| book.ids(kind)).map(str::to_owned).collect();
        match self {
            Self::Keywords(words) => return words.clone().into_iter().collect(),
            Self::Own(table) => return names_in(&entry[table]),
            Self::FormOfItsBase => {
                return names_in(&book.as_json(Kind::Base, entry["base"].as_str().unwrap_or_default())["forms"]);
            }
            Self::Entries(_) => {}
            Self::AnySkill => ids.extend(specialised_skills(rules)),
            Self::CombatSkill | Self::CombatSkillOrStyle => {
                ids.retain(|id| book.skills.get(id).is_none_or(|skill| skill.combat.is_some()));
            }
            Self::MoveOrKata => ids.extend(book.weapons.ids().map(|weapon| format!("{KATA}:{weapon}"))),
            Self::SchoolOrUniversal => ids.push(UNIVERSAL.into()),
        }
        let mut choices: Vec<_> = ids.into_iter().map(|id| (id.clone(), self.name_of(rules, &id))).collect();
        choices.sort_by_cached_key(|(_, name)| name.to_lowercase());
        choices.dedup();
        choices
    }

    /// What one choice is called, even if it is no longer on offer.
    pub fn name_of(&self, rules: &Rules, choice: &str) -> String {
        if let Self::Keywords(words) = self {
            return words.get(choice).cloned().unwrap_or_else(|| choice.to_owned());
        }
        let id = Id::new(choice);
        let (head, specialisation) = id.split();
        let printed = |kind: &Kind| rules.node_at(&format!("{}.{head}.name", kind.key())).and_then(Node::text);
        let name = self.kinds().iter().find_map(printed).map_or_else(|| Id::title(head), str::to_owned);
        match specialisation {
            Some(specialisation) => format!("{name}: {}", Id::title(specialisation)),
            None => name,
        }
    }
}

/// Those that the skills list, a Spellcasting for each School, and any other that a Background gives.
fn specialised_skills(rules: &Rules) -> Vec<String> {
    let book = rules.book();
    let listed = book.skills.iter().flat_map(|it| it.specialisations.keys().map(|of| it.id.specialised(of)));
    let of_schools = book.schools.ids().map(|school| Id::new(SPELLCASTING).specialised(school));
    let given = book.backgrounds.iter().flat_map(|it| it.ranks.keys().cloned());
    listed.chain(of_schools).chain(given).map(|id| id.to_string()).collect()
}
