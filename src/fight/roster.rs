//! What does not change during a fight: who is in it, their figures, and the rules in use.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::Profile;
use crate::{
    field::Ground,
    rules::{
        Aspect, Boon, CORE, CombatRules, Condition, ConditionRule, Effect, MagicRules, RollRules, Rules, STAND_INS,
    },
    text::{Id, did_you_mean, list, name},
};

/// What the two usual sides are called, when nobody has named them.
pub(crate) const PARTY: &str = "Party";
pub(crate) const FOES: &str = "Foes";

/// The most who are in a fight at one time. The dead and the gone do not count.
pub(crate) const MOST_FIGHTERS: usize = 250;
/// The most who ever come to one table, and the most different sheets and creatures among them.
const MOST_SEATS: usize = 5_000;
const MOST_PROFILES: usize = 1_000;
const MOST_MAPS: usize = 100;

/// Why nobody more can join.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Full {
    #[error("a fight holds at most {MOST_FIGHTERS} fighters")]
    Fighters,
    #[error("a table seats at most {MOST_SEATS} fighters in its life; open another")]
    Seats,
    #[error("a table seats at most {MOST_PROFILES} kinds of fighter in its life; open another")]
    Profiles,
    #[error("a table holds at most {MOST_MAPS} maps from one fight to the next")]
    Maps,
}

/// A fighter. He keeps his number after he has left, so holds and the log keep pointing at the right one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Who(pub u16);

impl Who {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seat {
    /// Only ever shown. Two seats may have the same.
    pub name: SmolStr,
    pub side: usize,
    pub profile: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Roster {
    pub rolls: RollRules,
    pub combat: CombatRules,
    pub magic: MagicRules,
    pub conditions: BTreeMap<Condition, ConditionRule>,
    pub boons: Vec<Boon>,
    pub snags: Vec<Boon>,
    /// The values of the above that are not from `core`, by path.
    pub origins: BTreeMap<String, SmolStr>,
    pub sides: Vec<String>,
    /// The side of the players' heroes, once there is one.
    #[serde(default)]
    pub party: Option<usize>,
    pub profiles: Vec<Profile>,
    pub seats: Vec<Seat>,
    /// The maps that the table has been on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub grounds: Vec<Ground>,
}

impl Roster {
    pub fn new(rules: &Rules) -> Self {
        let (book, sections) = (rules.book(), ["rolls", "combat", "map", "magic", "conditions", "boons", "snags"]);
        let origins = sections.iter().flat_map(|path| rules.origins_under(path));
        Self {
            boons: book.boons.iter().take(250).cloned().collect(),
            snags: book.snags.iter().take(250).cloned().collect(),
            origins: origins.map(|(path, it)| (path, it.into())).collect(),
            ..Self::for_odds(rules)
        }
    }

    /// Without Boons or origins: the odds of one roll need neither, and they cost more to gather than the odds do.
    pub fn for_odds(rules: &Rules) -> Self {
        let book = rules.book();
        Self {
            rolls: book.rolls.clone(),
            combat: book.combat.clone(),
            magic: book.magic.clone(),
            conditions: book.every_condition().map(|(condition, rule)| (condition, rule.clone())).collect(),
            boons: Vec::new(),
            snags: Vec::new(),
            origins: BTreeMap::new(),
            sides: Vec::new(),
            party: None,
            profiles: Vec::new(),
            seats: Vec::new(),
            grounds: Vec::new(),
        }
    }

    /// The side of that name, made if it is new.
    pub fn side(&mut self, name: &str) -> usize {
        self.sides.iter().position(|side| Id::new(side) == Id::new(name)).unwrap_or_else(|| {
            self.sides.push(name::tidy(name));
            self.sides.len() - 1
        })
    }

    /// Makes a side the party's, unless it has one.
    pub fn claim_party_side(&mut self) -> usize {
        let side = self.party.unwrap_or_else(|| self.side(PARTY));
        *self.party.insert(side)
    }

    /// The party of a fight that was saved before the roster said: the side of the first character to be seated.
    pub fn guess_party(&mut self) {
        let first_character = self.seats.iter().find(|seat| self.profiles[seat.profile].creature.is_none());
        self.party = first_character.map(|seat| seat.side);
    }

    /// Where there is no party, the first side stands in for it.
    pub fn party_side(&self) -> usize {
        self.party.unwrap_or(0)
    }

    pub fn opposes_party(&self, who: Who) -> bool {
        self.side_of(who) != self.party_side()
    }

    /// Whether he is a character of the party.
    pub fn is_hero(&self, who: Who) -> bool {
        self.party == Some(self.side_of(who)) && self.profile(who).creature.is_none()
    }

    /// Whether a fight under these rules would go just as under the roster's own.
    pub fn follows(&self, rules: &Rules) -> bool {
        let Self { rolls, combat, magic, conditions, boons, snags, .. } = Self::new(rules);
        (&self.rolls, &self.combat, &self.magic) == (&rolls, &combat, &magic)
            && (&self.conditions, &self.boons, &self.snags) == (&conditions, &boons, &snags)
    }

    pub fn everyone(&self) -> impl DoubleEndedIterator<Item = Who> + Clone + use<> {
        (0..self.seats.len() as u16).map(Who)
    }

    /// The name for a newcomer. With `numbered`, or if one of `rivals` has it, it gets the number after theirs.
    pub fn free_name(&self, wanted: &str, numbered: bool, rivals: impl Iterator<Item = Who>) -> SmolStr {
        let wanted = name::tidy(wanted);
        let wanted = if Id::new(&wanted).is_empty() { "Fighter" } else { wanted.trim() };
        let stem = Id::new(wanted);
        let number_of = |rival: Who| match Id::new(self.name(rival)).strip_prefix(&*stem)? {
            "" => Some(1),
            suffix => suffix.strip_prefix('-')?.parse::<u32>().ok(),
        };
        match rivals.filter_map(number_of).max() {
            None if !numbered => wanted.into(),
            highest => format!("{wanted} {}", u64::from(highest.unwrap_or(0)) + 1).into(),
        }
    }

    /// Gives a fighter the next seat. Those with the same figures share one profile.
    pub fn seat(&mut self, profile: &Profile, name: SmolStr, side: usize) -> Result<Who, Full> {
        if self.seats.len() >= MOST_SEATS {
            return Err(Full::Seats);
        }
        let profile = self.keep_profile(profile)?;
        let who = Who(self.seats.len() as u16);
        self.seats.push(Seat { name, side, profile });
        Ok(who)
    }

    /// The place of a profile among the roster's, to which it is added if it is new.
    pub fn keep_profile(&mut self, profile: &Profile) -> Result<usize, Full> {
        match self.profiles.iter().rposition(|other| other == profile) {
            Some(index) => Ok(index),
            None if self.profiles.len() >= MOST_PROFILES => Err(Full::Profiles),
            None => {
                self.profiles.push(profile.clone());
                Ok(self.profiles.len() - 1)
            }
        }
    }

    /// The same for a map.
    pub fn keep_ground(&mut self, ground: &Ground) -> Result<usize, Full> {
        match self.grounds.iter().position(|other| other == ground) {
            Some(index) => Ok(index),
            None if self.grounds.len() >= MOST_MAPS => Err(Full::Maps),
            None => {
                self.grounds.push(ground.clone());
                Ok(self.grounds.len() - 1)
            }
        }
    }

    #[inline]
    pub fn profile(&self, who: Who) -> &Profile {
        &self.profiles[self.seats[who.index()].profile]
    }

    pub fn name(&self, who: Who) -> &str {
        &self.seats[who.index()].name
    }

    #[inline]
    pub fn side_of(&self, who: Who) -> usize {
        self.seats[who.index()].side
    }

    #[inline]
    pub fn are_foes(&self, one: Who, other: Who) -> bool {
        self.side_of(one) != self.side_of(other)
    }

    pub fn condition_name(&self, condition: Condition) -> SmolStr {
        self.conditions.get(&condition).map_or_else(|| Id::title(condition.id()).into(), |rule| rule.name.clone())
    }

    /// As it follows "is".
    pub fn condition_in_words(&self, condition: Condition) -> String {
        condition.words_by(self.conditions.get(&condition))
    }

    /// The one with this id or name. The fight keeps a condition that has since been deleted, so that it can be lifted.
    pub fn find_condition(&self, typed: &str) -> Result<Condition, String> {
        let id = Id::new(typed);
        let is_meant = |rule: &ConditionRule| {
            rule.id == id || Id::new(&rule.name) == id || rule.aliases.iter().any(|alias| Id::new(alias) == id)
        };
        let named = || self.conditions.iter().find(|(_, rule)| is_meant(rule)).map(|(&condition, _)| condition);
        Condition::built_in(&id).or_else(named).ok_or_else(|| {
            let ids = || self.conditions.keys().map(Condition::id);
            format!("`{typed}` is not one of {}{}", list(ids(), "or"), did_you_mean(typed, ids()))
        })
    }

    pub fn condition_modifier(&self, condition: Condition, aspect: Aspect) -> i32 {
        self.conditions.get(&condition).and_then(|rule| rule.modifiers.get(&aspect)).copied().unwrap_or(0)
    }

    /// Marks the effects whose origins say that they are stand-ins. A roster that was stored may have only the origins.
    pub fn mark_stand_in_effects(&mut self) {
        let mark = |effects: &mut [Effect], origin: Option<&SmolStr>| {
            effects.iter_mut().for_each(|effect| effect.stand_in |= origin.is_some_and(|origin| origin == STAND_INS));
        };
        for (table, boons) in [("boons", &mut self.boons), ("snags", &mut self.snags)] {
            for boon in boons {
                mark(&mut boon.effects, self.origins.get(&format!("{table}.{}.effects", boon.id)));
            }
        }
        for Profile { arsenal, spellbook, origins, .. } in &mut self.profiles {
            for it in &mut arsenal.moves {
                mark(&mut it.effects, origins.get(&format!("moves.{}.effects", it.id)));
            }
            for known in spellbook.spells.iter_mut().filter(|known| known.save_origin.is_empty()) {
                mark(&mut known.spell.effects, Some(&known.ctn_origin));
                known.save_origin = known.ctn_origin.clone();
            }
        }
    }

    /// Adds the conditions that have come into the rules since the roster was made, and says whether there were any.
    pub fn add_new_conditions(&mut self, rules: &Rules) -> bool {
        let before = self.conditions.len();
        for (condition, rule) in rules.book().every_condition() {
            self.conditions.entry(condition).or_insert_with(|| rule.clone());
        }
        self.conditions.len() > before
    }

    /// Gives tempers to the creatures of a roster that was stored before there were any.
    pub fn add_tempers(&mut self, rules: &Rules) {
        for profile in &mut self.profiles {
            if let Some(creature) = profile.creature.as_ref().and_then(|id| rules.book().creatures.named(id)) {
                (profile.undead, profile.temper) = (creature.undead, creature.temper());
            }
        }
    }

    /// The pack behind a path of the rules.
    pub fn origin(&self, path: &str) -> &str {
        let mut tables = std::iter::once(&self.origins).chain(self.profiles.iter().map(|profile| &profile.origins));
        let found = tables.find_map(|origins| origins.get(path));
        debug_assert!(found.is_some() || crate::rules::is_a_path(path), "no pack has `{path}`");
        found.map_or(CORE, |origin| origin)
    }
}
