//! The encounter file: who fights whom, and where they stand.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Point, Profile, Roster, State, Status, StatusKind,
    roster::{Full, MOST_FIGHTERS},
};
use crate::{
    character::{Character, Sheet},
    rules::{Condition, Rules},
    text::{Id, Located, Node, ReadError, keywords, name, text_or_table},
};

const LARGEST_FILE: usize = 1 << 20;
pub(crate) const HIGHEST_LEVEL: u16 = 100;

keywords! {
    /// How a side fights when tactics play it.
    #[derive(Default)]
    pub(crate) enum Order {
        /// Each takes the nearest foe who is not yet crowded, and keeps him.
        #[default]
        Usual = "usual" | "default",
        FocusFire = "focus-fire" | "focus",
        SpreadOut = "spread-out" | "spread",
        BasicOnly = "basic-attacks-only" | "basic-only" | "basic",
    }
}

/// A character or creature, ready to fight. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Combatant {
    pub(crate) rules: Rules,
    pub(crate) profile: Arc<Profile>,
}

impl Combatant {
    /// A creature by its id or name. `orc@8` scales it to level 8, by a stand-in rule.
    ///
    /// # Errors
    /// There is no such creature, or the level is not from 1 to 100.
    pub fn creature(rules: &Rules, name: &str) -> Result<Self, ReadError> {
        let (name, level) = name.split_once('@').map_or((name, None), |(name, level)| (name, Some(level)));
        let creature = rules.book().creatures.find(name).map_err(|cause| ReadError::new(None, cause))?;
        let level = match level.map(|level| level.trim().parse::<u16>()) {
            None => creature.level,
            Some(Ok(level @ 1..=HIGHEST_LEVEL)) => level.into(),
            Some(_) => return Err(ReadError::new(None, format!("a creature's level is from 1 to {HIGHEST_LEVEL}"))),
        };
        Ok(Self { rules: rules.clone(), profile: Arc::new(Profile::of_creature(rules, creature, level)) })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.profile.name
    }
}

impl From<&Sheet> for Combatant {
    fn from(sheet: &Sheet) -> Self {
        Self { rules: sheet.rules.clone(), profile: Arc::new(Profile::of_character(sheet)) }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Member {
    pub combatant: Combatant,
    pub name: Option<String>,
    pub at: Option<Point>,
}

#[derive(Debug, Clone)]
pub(crate) struct Side {
    pub name: String,
    pub order: Order,
    pub surprised: bool,
    pub members: Vec<Member>,
}

/// Two or more sides, to [play](crate::Fight) or to simulate.
#[derive(Debug, Clone)]
pub struct Encounter {
    pub(crate) rules: Rules,
    pub(crate) name: String,
    pub(crate) sides: Vec<Side>,
}

impl Encounter {
    pub(crate) fn schema(generator: schemars::SchemaGenerator) -> schemars::Schema {
        generator.into_root_schema_for::<File>()
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    name: String,
    #[serde(default, rename = "notes")]
    _notes: String,
    #[serde(default, rename = "side")]
    sides: Vec<Located<SideEntry>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SideEntry {
    name: String,
    #[serde(default)]
    order: Order,
    #[serde(default)]
    surprised: bool,
    at: Option<Point>,
    #[serde(default)]
    members: Vec<Located<MemberEntry>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
#[schemars(rename = "Member", transform = crate::text::or_text)]
struct MemberEntry {
    who: String,
    name: Option<String>,
    count: Option<u16>,
    level: Option<u16>,
    at: Option<Point>,
}

text_or_table!(
    MemberEntry,
    who,
    "a character file or creature in quotes, or a table such as { who = \"orc\", count = 3 }"
);

impl Encounter {
    /// Whether a name in an encounter or on the command line is a character's file and not a creature.
    pub(crate) fn names_file(who: &str) -> bool {
        who.to_lowercase().ends_with(".toml") || who.contains(['/', '\\'])
    }

    /// Reads an encounter's TOML. The library opens no files: `character` is asked for each one that is named.
    ///
    /// # Errors
    /// The first fault in the text, or the first error that `character` gives.
    pub fn parse(
        text: &str,
        rules: &Rules,
        mut character: impl FnMut(&str) -> Result<Character, Box<dyn std::error::Error>>,
    ) -> Result<Self, ReadError> {
        let file: File = Node::parse(text, 0, LARGEST_FILE)?.read()?;
        let (mut sides, mut fighters) = (Vec::<Side>::new(), 0);
        for side in &file.sides {
            let mut members = Vec::new();
            for entry in &side.members {
                let count = usize::from(entry.count.unwrap_or(1));
                fighters += count;
                if fighters > MOST_FIGHTERS {
                    return Err(ReadError::new(entry.line, Full::Fighters.to_string()));
                }
                let combatant = entry
                    .combatant(rules, &mut character)
                    .map_err(|cause| ReadError::new(entry.line, name::one_line(&cause)))?;
                for nth in 0..count {
                    // Those who share a position stand in a line from it, 5' apart.
                    let (from, nth) = if entry.at.is_some() { (entry.at, nth) } else { (side.at, members.len()) };
                    let at = from.map(|from| from.in_line(nth));
                    members.push(Member {
                        combatant: combatant.clone(),
                        name: entry.name.as_deref().map(name::tidy),
                        at,
                    });
                }
            }
            let fault = match () {
                () if members.is_empty() => Some("has no members"),
                () => file.sides[..sides.len()]
                    .iter()
                    .any(|other| Id::new(&other.name) == Id::new(&side.name))
                    .then_some("has the name of another"),
            };
            let name = name::tidy(&side.name);
            if let Some(fault) = fault {
                return Err(ReadError::new(side.line, format!("the side `{name}` {fault}")));
            }
            sides.push(Side { name, order: side.order, surprised: side.surprised, members });
        }
        if sides.len() < 2 {
            return Err(ReadError::new(1, "an encounter needs at least two `[[side]]` tables"));
        }
        let placed = sides.iter().flat_map(|side| &side.members).any(|member| member.at.is_some());
        if let Some(index) =
            sides.iter().position(|side| placed && side.members.iter().any(|member| member.at.is_none()))
        {
            return Err(ReadError::new(
                file.sides[index].line,
                "some fighters have positions, so this side needs an `at` too",
            ));
        }
        Ok(Self { rules: rules.clone(), name: name::tidy(&file.name), sides })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn check_size(&self) -> Result<(), String> {
        let fighters: usize = self.sides.iter().map(|side| side.members.len()).sum();
        if fighters > MOST_FIGHTERS { Err(Full::Fighters.to_string()) } else { Ok(()) }
    }

    /// Seats everyone, in the order of the file.
    pub(crate) fn muster(&self) -> (Roster, State) {
        let (mut roster, mut state) = (Roster::new(&self.rules), State::default());
        roster.sides = self.sides.iter().map(|side| side.name.clone()).collect();
        let named = |member: &Member| member.name.clone().unwrap_or_else(|| member.combatant.name().to_owned());
        let mut seated = Vec::new();
        for (index, side) in self.sides.iter().enumerate() {
            for member in &side.members {
                let (name, everyone) = (named(member), self.sides.iter().flat_map(|side| &side.members));
                let numbered = everyone.filter(|other| named(other) == name).count() > 1;
                let name = roster.free_name(&name, numbered, roster.everyone());
                if roster.seat(&member.combatant.profile, name, index).is_ok() {
                    seated.push((member.at, side.surprised));
                }
            }
        }
        for (at, surprised) in seated {
            let who = state.admit(&roster, at);
            if surprised {
                let kind = StatusKind::Condition { condition: Condition::Surprised, by: None };
                state[who].statuses.push(Status::new(kind, 0, Some(0)));
                state[who].refresh(&roster, 0);
            }
        }
        (roster, state)
    }
}

impl MemberEntry {
    fn combatant(
        &self,
        rules: &Rules,
        character: &mut impl FnMut(&str) -> Result<Character, Box<dyn std::error::Error>>,
    ) -> Result<Combatant, String> {
        if !Encounter::names_file(&self.who) {
            let name = self.level.map_or(self.who.clone(), |level| format!("{}@{level}", self.who));
            return Combatant::creature(rules, &name).map_err(|error| error.to_string());
        }
        let character = character(&self.who).map_err(|error| error.to_string())?;
        let level = self.level.map_or(character.level(), usize::from);
        let sheet =
            character.sheet_at(rules, level).ok_or_else(|| format!("{} has no level {level}", character.name()))?;
        Ok(Combatant::from(&sheet))
    }
}
