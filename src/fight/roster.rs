//! What does not change during a fight: who is in it, their figures, and the rules in use.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::Profile;
use crate::{
    rules::{Aspect, Boon, CORE, CombatRules, Condition, ConditionRule, MagicRules, RollRules, Rules},
    text::{Id, did_you_mean},
};

pub(crate) const MOST_FIGHTERS: usize = 250;

/// A fighter. The number is never reused, so holds and the log keep pointing at the right one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Who(pub u8);

impl Who {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seat {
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
    pub profiles: Vec<Profile>,
    pub seats: Vec<Seat>,
}

impl Roster {
    pub fn new(rules: &Rules) -> Self {
        let (book, sections) = (rules.book(), ["rolls", "combat", "magic", "conditions", "boons", "snags"]);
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
        let rule = |&condition: &Condition| Some((condition, book.conditions.get(condition.id())?.clone()));
        Self {
            rolls: book.rolls.clone(),
            combat: book.combat.clone(),
            magic: book.magic.clone(),
            conditions: Condition::ALL.iter().filter_map(rule).collect(),
            boons: Vec::new(),
            snags: Vec::new(),
            origins: BTreeMap::new(),
            sides: Vec::new(),
            profiles: Vec::new(),
            seats: Vec::new(),
        }
    }

    /// The side of that name, made if it is new.
    pub fn side(&mut self, name: &str) -> usize {
        self.sides.iter().position(|side| Id::new(side) == Id::new(name)).unwrap_or_else(|| {
            self.sides.push(name.to_owned());
            self.sides.len() - 1
        })
    }

    /// Seats a fighter. With `numbered`, or if the name is taken, it gets the next number that was never used.
    pub fn seat(&mut self, profile: &Profile, name: &str, side: usize, numbered: bool) -> Result<Who, String> {
        if self.seats.len() >= MOST_FIGHTERS {
            return Err(format!("a fight holds at most {MOST_FIGHTERS} fighters"));
        }
        let name = if Id::new(name).is_empty() { "Fighter" } else { name };
        let id = Id::new(name);
        let number_of = |seat: &Seat| match Id::new(&seat.name).strip_prefix(&*id)? {
            "" => Some(1),
            number => number.strip_prefix('-')?.parse::<u32>().ok(),
        };
        let name = match self.seats.iter().filter_map(number_of).max() {
            None if !numbered => name.into(),
            last => format!("{name} {}", u64::from(last.unwrap_or(0)) + 1).into(),
        };
        let index = self.profiles.iter().rposition(|other| other == profile).unwrap_or_else(|| {
            self.profiles.push(profile.clone());
            self.profiles.len() - 1
        });
        self.seats.push(Seat { name, side, profile: index });
        Ok(Who(self.seats.len() as u8 - 1))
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

    pub fn condition_name(&self, condition: Condition) -> &str {
        self.conditions.get(&condition).map_or(condition.id(), |rule| &rule.name)
    }

    pub fn condition_modifier(&self, condition: Condition, aspect: Aspect) -> i32 {
        self.conditions.get(&condition).and_then(|rule| rule.modifiers.get(&aspect)).copied().unwrap_or(0)
    }

    /// The pack behind a path of the rules.
    pub fn origin(&self, path: &str) -> &str {
        let mut tables = std::iter::once(&self.origins).chain(self.profiles.iter().map(|profile| &profile.origins));
        tables.find_map(|origins| origins.get(path)).map_or(CORE, |origin| origin)
    }

    /// A fighter by name: whole, or by any start of it that fits no one else. "z2" finds Zombie 2.
    pub fn find(&self, typed: &str, among: impl Iterator<Item = Who> + Clone) -> Result<Who, String> {
        let split = |name: &str| {
            let id = Id::new(name).replace(['-', ':', '+'], "");
            let stem = id.trim_end_matches(|c: char| c.is_ascii_digit());
            (stem.to_owned(), id[stem.len()..].to_owned())
        };
        let (stem, number) = split(typed);
        let fits = |&who: &Who| {
            let (name, own) = split(self.name(who));
            !stem.is_empty() && name.starts_with(&stem) && (number.is_empty() || number == own)
        };
        let exact = among.clone().find(|&who| Id::new(self.name(who)) == Id::new(typed));
        let exact =
            exact.or_else(|| among.clone().find(|&who| split(self.name(who)) == (stem.clone(), number.clone())));
        match (exact, &among.clone().filter(fits).collect::<Vec<_>>()[..]) {
            (Some(who), _) | (None, &[who]) => Ok(who),
            (None, []) => {
                Err(format!("there is no fighter `{typed}`{}", did_you_mean(typed, among.map(|who| self.name(who)))))
            }
            (None, several) => Err(format!(
                "`{typed}` could be {}",
                crate::text::list(several.iter().map(|&who| self.name(who)), "or")
            )),
        }
    }
}
