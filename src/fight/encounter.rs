//! The encounter file: who fights whom, and where they stand.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Battlefield, Cover, Entrance, Member, Morale, Order, Point, Profile, Roster, Side, Staging, State, TrapEntry,
    TreasureEntry,
    roster::{Full, MOST_FIGHTERS, PARTY},
};
use crate::{
    character::{Character, Sheet},
    field::{Ground, Layout, Line, UniversalVtt, names_picture},
    rules::Rules,
    text::{Id, Located, Node, ReadError, name, text_or_table},
};

const LARGEST_FILE: usize = 1 << 20;
pub(crate) const HIGHEST_LEVEL: u16 = 100;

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

/// Two or more sides, to [play](crate::Fight) or to simulate.
#[derive(Debug, Clone)]
pub struct Encounter {
    pub(crate) rules: Rules,
    pub(crate) name: String,
    pub(crate) sides: Vec<Side>,
    pub(crate) staging: Staging,
    pub(crate) ground: Option<Ground>,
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
    /// What the players know the scene as.
    #[serde(default)]
    place: String,
    /// Markdown that the players see.
    #[serde(default)]
    read_aloud: String,
    /// Markdown for the GM alone.
    #[serde(default)]
    notes: String,
    /// The name of a picture that the app has stored.
    picture: Option<String>,
    /// A picture, or a Universal VTT file, beside this one.
    map: Option<Located<String>>,
    /// Walls, doors, obstacles and rough ground, besides any in the map's file.
    ground: Option<Located<Layout>>,
    #[serde(default, rename = "trap")]
    traps: Vec<Located<TrapEntry>>,
    treasure: Option<Located<TreasureEntry>>,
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
    morale: Morale,
    #[serde(default)]
    surprised: bool,
    /// It is the side of the players' heroes.
    #[serde(default)]
    party: bool,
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
    #[schemars(range(max = MOST_FIGHTERS))]
    count: Option<u16>,
    #[schemars(range(min = 1, max = HIGHEST_LEVEL))]
    level: Option<u16>,
    at: Option<Point>,
    /// In place of `at`, a position for each of several.
    spots: Option<Line>,
    /// The players do not know that he is there.
    #[serde(default)]
    hidden: bool,
    /// The players do not see his figures.
    withheld: Option<bool>,
    cover: Option<Cover>,
}

text_or_table!(
    MemberEntry,
    who,
    "a character file or creature in quotes, or a table such as { who = \"orc\", count = 3 }"
);

/// What a file is being read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    Fight,
    /// There may be nobody to fight.
    Scene,
}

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
        character: impl FnMut(&str) -> Result<Character, Box<dyn std::error::Error>>,
    ) -> Result<Self, ReadError> {
        let no_file = |_: &str| Err("the map's file is not at hand".into());
        Self::parse_with_map(text, rules, character, no_file)
    }

    /// The same, for an encounter whose `map` may be a Universal VTT file. `map` is asked for that file's text.
    ///
    /// # Errors
    /// As [`Self::parse`], or the error that `map` gives, or a fault in that file.
    pub fn parse_with_map(
        text: &str,
        rules: &Rules,
        character: impl FnMut(&str) -> Result<Character, Box<dyn std::error::Error>>,
        map: impl FnOnce(&str) -> Result<String, Box<dyn std::error::Error>>,
    ) -> Result<Self, ReadError> {
        let layout = |file: &str| {
            if names_picture(file) {
                return Err("say how large the picture is in feet, as in `size = [100, 60]` under `[ground]`".into());
            }
            UniversalVtt::parse(&map(file).map_err(|error| error.to_string())?)?.layout(rules.book().map.square)
        };
        Self::read(text, rules, Use::Fight, character, layout)
    }

    /// `map` is asked for the layout of a Universal VTT file, or for that of a picture whose size is not given.
    pub(crate) fn read(
        text: &str,
        rules: &Rules,
        purpose: Use,
        mut character: impl FnMut(&str) -> Result<Character, Box<dyn std::error::Error>>,
        map: impl FnOnce(&str) -> Result<Layout, String>,
    ) -> Result<Self, ReadError> {
        let mut file: File = Node::parse(text, 0, LARGEST_FILE)?.read()?;
        let ground = file.take_ground(rules, map)?;
        let mut sides: Vec<Side> = Vec::new();
        for entry in &file.sides {
            let earlier_fighters = sides.iter().map(|side| side.members.len()).sum();
            let side = entry.side(rules, ground.as_ref(), earlier_fighters, &mut character)?;
            let fault = match () {
                () if side.members.is_empty() && purpose == Use::Fight => Some("has no members"),
                () if sides.iter().any(|other| Id::new(&other.name) == Id::new(&side.name)) => {
                    Some("has the name of another")
                }
                () => (side.is_party && sides.iter().any(|other| other.is_party)).then_some("is a second party"),
            };
            if let Some(fault) = fault {
                return Err(ReadError::new(entry.line, format!("the side `{}` {fault}", side.name)));
            }
            sides.push(side);
        }
        if sides.len() < 2 && purpose == Use::Fight {
            return Err(ReadError::new(1, "an encounter needs at least two `[[side]]` tables"));
        }
        let placed = ground.is_some() || sides.iter().flat_map(|side| &side.members).any(|member| member.at.is_some());
        if let Some(index) =
            sides.iter().position(|side| placed && side.members.iter().any(|member| member.at.is_none()))
        {
            let reason = if ground.is_some() { "there is a map" } else { "some fighters have positions" };
            return Err(ReadError::new(file.sides[index].line, format!("{reason}, so this side needs an `at` too")));
        }
        Ok(Self { rules: rules.clone(), name: name::tidy(&file.name), sides, staging: file.staging(rules)?, ground })
    }

    /// Some sides, with no file behind them.
    pub(crate) fn of_sides(rules: &Rules, name: &str, sides: Vec<Side>) -> Self {
        Self { rules: rules.clone(), name: name.into(), sides, staging: Staging::default(), ground: None }
    }

    /// The place of the party among the sides.
    pub(crate) fn party(&self) -> Option<usize> {
        let has_character = |side: &Side| side.members.iter().any(|it| it.combatant.profile.creature.is_none());
        party_among(self.sides.iter().map(|side| (side.name.as_str(), side.is_party, has_character(side))))
    }

    /// Where there is no party, the first side stands in for it.
    pub(crate) fn party_side(&self) -> usize {
        self.party().unwrap_or(0)
    }

    /// Heals the party's wounds, and gives it back its Spell Points.
    pub(crate) fn rest_party(&mut self) {
        let (party, death_below) = (self.party_side(), self.rules.book().combat.death_below);
        for member in self.sides.get_mut(party).into_iter().flat_map(|side| &mut side.members) {
            let current = &member.combatant.profile.current;
            let rested = current.after_a_long_rest();
            if current.hits.is_none_or(|hits| hits >= death_below) && *current != rested {
                Arc::make_mut(&mut member.combatant.profile).current = rested;
            }
        }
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
        let mut roster = Roster::new(&self.rules);
        roster.sides = self.sides.iter().map(|side| side.name.clone()).collect();
        roster.party = self.party();
        roster.grounds.extend(self.ground.clone());
        let named = |member: &Member| member.name.clone().unwrap_or_else(|| member.combatant.name().to_owned());
        for (index, side) in self.sides.iter().enumerate() {
            for member in &side.members {
                let (name, everyone) = (named(member), self.sides.iter().flat_map(|side| &side.members));
                let numbered = everyone.filter(|other| named(other) == name).count() > 1;
                let name = roster.free_name(&name, numbered, roster.everyone());
                // An encounter is too small to fill a roster.
                roster.seat(&member.combatant.profile, name, index).unwrap_or_default();
            }
        }
        let state = self.opening(&roster);
        (roster, state)
    }

    /// Those of its roster as they come in.
    pub(crate) fn opening(&self, roster: &Roster) -> State {
        let mut state = State { map: self.ground.as_ref().map(|_| Battlefield::on(0)), ..State::default() };
        for member in self.sides.iter().flat_map(|side| &side.members).take(roster.seats.len()) {
            let who = state.admit(roster);
            state.stand(roster, who, member.at.as_slice(), 0);
            state.make_entrance(roster, who, member.entrance);
        }
        state
    }
}

/// The side that says it is the party, or else is called so, or else is the first with a character in it.
/// Each side is given as its name, whether it says so, and whether it has one.
pub(crate) fn party_among<'a>(sides: impl Iterator<Item = (&'a str, bool, bool)> + Clone) -> Option<usize> {
    let marked = sides.clone().position(|(_, is_party, _)| is_party);
    let named = || sides.clone().position(|(name, ..)| Id::new(name) == Id::new(PARTY));
    marked.or_else(named).or_else(|| sides.clone().position(|(.., has_character)| has_character))
}

impl Staging {
    /// Reads a scene's file, and passes over its fighters.
    pub fn parse(text: &str, rules: &Rules) -> Result<Self, ReadError> {
        Node::parse(text, 0, LARGEST_FILE)?.read::<File>()?.staging(rules)
    }
}

impl File {
    fn take_ground(
        &mut self,
        rules: &Rules,
        read: impl FnOnce(&str) -> Result<Layout, String>,
    ) -> Result<Option<Ground>, ReadError> {
        let (file, drawn) = (self.map.take(), self.ground.take());
        let Some(line) = drawn.as_ref().map(|it| it.line).or(file.as_ref().map(|it| it.line)) else { return Ok(None) };
        let drawn = drawn.map(|it| it.value).unwrap_or_default();
        let mut layout = match file.as_ref().filter(|file| !names_picture(file) || !drawn.has_size()) {
            Some(file) => read(file).map_err(|cause| ReadError::new(file.line, name::one_line(&cause)))?,
            None if drawn.has_size() => Layout::default(),
            None => return Err(ReadError::new(line, "say how large the ground is in feet, as in `size = [100, 60]`")),
        };
        layout.add(drawn);
        let picture = file.map(|it| it.value).filter(|file| names_picture(file));
        Ground::new(layout, picture, &rules.book().map).map(Some).map_err(|cause| ReadError::new(line, cause))
    }

    fn staging(self, rules: &Rules) -> Result<Staging, ReadError> {
        for trap in &self.traps {
            trap.trap().map_err(|cause| ReadError::new(trap.line, cause))?;
            if let Some(condition) = trap.condition {
                rules.book().check_condition(condition).map_err(|cause| ReadError::new(trap.line, cause))?;
            }
        }
        let goods = |entry: &Located<TreasureEntry>| {
            entry.goods(rules).map_err(|cause| ReadError::new(entry.line, name::one_line(&cause)))
        };
        Ok(Staging {
            place: name::tidy(&self.place),
            read_aloud: self.read_aloud,
            notes: self.notes,
            picture: self.picture,
            traps: self.traps.into_iter().map(|trap| trap.value).collect(),
            treasure: self.treasure.as_ref().map(goods).transpose()?.unwrap_or_default(),
            treasure_level: self.treasure.and_then(|treasure| treasure.level).map(|level| level.min(HIGHEST_LEVEL)),
        })
    }
}

impl SideEntry {
    fn side(
        &self,
        rules: &Rules,
        ground: Option<&Ground>,
        earlier_fighters: usize,
        character: &mut impl FnMut(&str) -> Result<Character, Box<dyn std::error::Error>>,
    ) -> Result<Side, ReadError> {
        let Self { order, morale, surprised, party: is_party, at, .. } = *self;
        let mut side =
            Side { name: name::tidy(&self.name), order, morale, surprised, is_party, at, members: Vec::new() };
        for entry in &self.members {
            let count = usize::from(entry.count.unwrap_or(1));
            if earlier_fighters + side.members.len() + count > MOST_FIGHTERS {
                return Err(ReadError::new(entry.line, Full::Fighters.to_string()));
            }
            let combatant = entry
                .combatant(rules, character)
                .map_err(|cause| ReadError::new(entry.line, name::one_line(&cause)))?;
            let entrance =
                Entrance { hidden: entry.hidden, withheld: entry.withheld, cover: entry.cover, ..Entrance::default() };
            let spots = entry.spots.as_ref().map_or(entry.at.as_slice(), |spots| &spots.0).into();
            let member = Member { combatant, name: entry.name.as_deref().map(name::tidy), spots, at: None, entrance };
            side.add(&member, count, ground.is_some());
            let mut positions = side.members.iter().filter_map(|member| member.at);
            if let Some(ground) = ground
                && let Some(at) = positions.find(|&at| !ground.layout().bounds().contains(at))
            {
                let [width, height] = ground.layout().size.map(f64::round);
                return Err(ReadError::new(entry.line, format!("{at} is off the map, which is {width} by {height}")));
            }
        }
        Ok(side)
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
