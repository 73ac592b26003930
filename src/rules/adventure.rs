//! The GM's rolls between fights: treasure, and checks for encounters.

use std::{fmt, str::FromStr};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Coin, Rules, STAND_INS, Time, settings::section};
use crate::{
    dice::{Dice, DiceError, Die},
    text::{Id, count, from_text, keywords},
};

keywords! {
    /// A row of the treasure table.
    pub(crate) enum Loot {
        Copper = "cp",
        Bronze = "bp",
        Silver = "sp",
        Gold = "gp",
        Platinum = "pp",
        Gems = "gems",
        Jewelry = "jewelry",
        Combat = "combat",
        OneUse = "one-use",
        Minor = "minor",
        Major = "major",
        Artifact = "artifact",
    }
}

impl Loot {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Copper | Self::Bronze | Self::Silver | Self::Gold | Self::Platinum => "coin",
            Self::Gems => "gem",
            Self::Jewelry => "jewelry piece",
            Self::Combat => "magic combat item",
            Self::OneUse => "one-use magic item",
            Self::Minor => "minor magic item",
            Self::Major => "major magic item",
            Self::Artifact => "artifact",
        }
    }
}

/// A cell of the treasure table: `>=15: 1d10+1d5` is that many, but only on a roll of 15 or more.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Haul {
    needs: Option<u8>,
    /// So many dice of so many sides; a plain number has no sides.
    terms: Vec<(u8, Option<u8>)>,
    /// The table prints `+` or `++` after some figures, and its key for them is not known.
    marks: usize,
}

impl Haul {
    fn roll(&self, open_ended: bool, dice: &mut Dice) -> Result<u32, DiceError> {
        if let Some(needs) = self.needs {
            let total = if open_ended { dice.roll()?.roll().total() } else { sum(2, 10, dice)? as i32 };
            if total < needs.into() {
                return Ok(0);
            }
        }
        self.terms
            .iter()
            .map(|&(number, sides)| sides.map_or(Ok(number.into()), |sides| sum(number, sides, dice)))
            .sum()
    }
}

fn sum(number: u8, sides: u8, dice: &mut Dice) -> Result<u32, DiceError> {
    (0..number).map(|_| dice.face(Die::Plain(sides)).map(u32::from)).sum()
}

impl FromStr for Haul {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let text = typed.to_lowercase().replace(char::is_whitespace, "").replace('≥', ">=");
        let term = |term: &str| match term.split_once('d') {
            Some((number, sides)) => Some((number.parse().ok()?, Some(sides.parse().ok().filter(|&sides| sides > 1)?))),
            None => Some((term.parse().ok()?, None)),
        };
        let read = || {
            let (needs, marked) = match text.split_once(':') {
                Some((needs, rest)) => (Some(needs.strip_prefix(">=")?.parse().ok()?), rest),
                None => (None, text.as_str()),
            };
            let figure = marked.trim_end_matches('+');
            let terms: Vec<_> = figure.split('+').map(term).collect::<Option<_>>()?;
            (terms.len() <= 10).then_some(Self { needs, terms, marks: marked.len() - figure.len() })
        };
        read().ok_or_else(|| format!("`{typed}` is not a haul such as `2d10+5` or `>=15: 1d5`, in numbers up to 255"))
    }
}

impl fmt::Display for Haul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(needs) = self.needs {
            write!(f, ">={needs}: ")?;
        }
        let term =
            |&(number, sides): &(u8, _)| Option::map_or(sides, number.to_string(), |it| format!("{number}d{it}"));
        write!(f, "{}{}", self.terms.iter().map(term).collect::<Vec<_>>().join("+"), "+".repeat(self.marks))
    }
}

from_text!(Haul: ["2d10+5", ">=15: 1d5"]);

section!(
    /// A column of the treasure table, for foes from one level up to the next column's.
    TreasureColumn { from: u16, finds: IndexMap<Loot, Haul> }
);

section!(TreasureRules { open_ended: bool, worth: IndexMap<Loot, Haul>, levels: IndexMap<Id, TreasureColumn> });

section!(EncounterRules { travel_every: Time, camp_every: Time, noticed: i32, met: i32 });

/// What a foe was carrying or guarding.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Treasure {
    pub level: i32,
    pub coins: Vec<(Coin, u32)>,
    pub finds: Vec<Find>,
    /// Whether the reading of the table rests on a stand-in.
    pub stand_in: bool,
}

/// Anything but coins.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Find {
    pub kind: Loot,
    pub count: u32,
    /// Of all of them together.
    pub worth_gp: Option<i64>,
    /// The table's `+` or `++`, for the GM to read in the book.
    pub mark: String,
}

impl fmt::Display for Find {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&count(self.count, self.kind.noun()))?;
        if let Some(worth) = self.worth_gp {
            write!(f, " worth {worth} gp in all")?;
        }
        if self.mark.is_empty() { Ok(()) } else { write!(f, " (marked {} in the book's table)", self.mark) }
    }
}

impl fmt::Display for Treasure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let coins = self.coins.iter().map(|(coin, number)| format!("{number} {coin}"));
        let all: Vec<_> = coins.chain(self.finds.iter().map(Find::to_string)).collect();
        f.write_str(&if all.is_empty() { "nothing".into() } else { all.join(", ") })?;
        f.write_str(if self.stand_in { " (how the table is rolled is a stand-in)" } else { "" })
    }
}

keywords! {
    /// What an encounter check comes to.
    pub(crate) enum Meeting {
        Quiet = "quiet",
        Noticed = "noticed",
        Met = "met",
    }
}

impl Meeting {
    pub fn words(self) -> &'static str {
        match self {
            Self::Quiet => "all is quiet",
            Self::Noticed => "something has noticed the party, and acts by its nature",
            Self::Met => "the party meets something",
        }
    }
}

/// The check for one period of travel or camp.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct EncounterCheck {
    /// When its period ends, counted from the start.
    pub by: Time,
    pub dice: String,
    pub modifier: i32,
    pub total: i32,
    pub result: Meeting,
}

impl fmt::Display for EncounterCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let modifier = if self.modifier == 0 { String::new() } else { format!(" {:+}", self.modifier) };
        let result = self.result.words();
        write!(f, "By {}: ({}){modifier} = {}, {result}", self.by, self.dice, self.total)
    }
}

impl Rules {
    /// Rolls down the column for a foe's level. Each row takes its chance roll, then its dice, then any for its worth.
    pub(crate) fn roll_treasure(&self, level: i32, dice: &mut Dice) -> Result<Treasure, DiceError> {
        let (table, level) = (&self.book().treasure, level.max(1));
        let mut treasure = Treasure { level, ..Treasure::default() };
        let reached = table.levels.iter().filter(|(_, column)| i32::from(column.from) <= level);
        let Some((_, column)) = reached.max_by_key(|(_, column)| column.from) else { return Ok(treasure) };
        treasure.stand_in = self.origins_under("treasure").any(|(_, pack)| pack == STAND_INS);
        for (&kind, haul) in Loot::ALL.iter().filter_map(|kind| Some((kind, column.finds.get(kind)?))) {
            let mut roll = |haul: &Haul| {
                haul.roll(table.open_ended, dice).map_err(|error| error.during(&format!("the treasure's `{kind}` row")))
            };
            match (roll(haul)?, kind.id().parse()) {
                (0, _) => {}
                (number, Ok(coin)) => treasure.coins.push((coin, number)),
                (count, Err(_)) => {
                    let worth = table.worth.get(&kind).map(roll).transpose()?;
                    let worth_gp = worth.map(|worth| i64::from(worth) * i64::from(level));
                    treasure.finds.push(Find { kind, count, worth_gp, mark: "+".repeat(haul.marks) });
                }
            }
        }
        Ok(treasure)
    }

    /// One check for each period of `time`, a part of one included.
    pub(crate) fn encounter_checks(
        &self,
        time: Time,
        in_camp: bool,
        modifier: i32,
        dice: &mut Dice,
    ) -> Result<Vec<EncounterCheck>, DiceError> {
        let rules = &self.book().encounters;
        let period = if in_camp { rules.camp_every } else { rules.travel_every }.0;
        let check = |start: i32| {
            let throw = dice.roll().map_err(|error| error.during("an encounter check"))?;
            let total = throw.roll().total().saturating_add(modifier);
            let result = match total {
                _ if total >= rules.met => Meeting::Met,
                _ if total >= rules.noticed => Meeting::Noticed,
                _ => Meeting::Quiet,
            };
            Ok(EncounterCheck { by: time.min(Time(start + period)), dice: throw.to_string(), modifier, total, result })
        };
        (0..time.0).step_by(period as usize).map(check).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_with_a_chance_is_there_only_on_that_roll() {
        // cp 7; bp 3 + 4; sp on 15: 6; gp misses 18 by one; a combat item on 18; no one-use item on 5.
        let mut dice = Dice::typed([7, 3, 4, 8, 7, 6, 9, 8, 9, 9, 2, 3]);
        let treasure = Rules::built_in().unwrap().roll_treasure(3, &mut dice).unwrap();
        assert_eq!(treasure.coins, [(Coin::Copper, 7), (Coin::Bronze, 7), (Coin::Silver, 6)]);
        assert_eq!(treasure.finds, [Find { kind: Loot::Combat, count: 1, worth_gp: None, mark: String::new() }]);
        assert!(dice.left_over().is_empty());
    }

    #[test]
    fn gems_are_worth_a_d10_of_gold_for_each_level() {
        let (coins, gems, nothing) = ([1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2], [9, 9, 3, 6], [2; 8]);
        let mut dice = Dice::typed(coins.into_iter().chain(gems).chain(nothing));
        let treasure = Rules::built_in().unwrap().roll_treasure(8, &mut dice).unwrap();
        assert!(treasure.to_string().starts_with("1 cp, 8 bp, 3 sp, 3 gems worth 48 gp in all"), "{treasure}");
    }

    #[test]
    fn part_of_a_period_takes_a_check_too() {
        let (rules, time) = (Rules::built_in().unwrap(), "9h".parse().unwrap());
        let checks = rules.encounter_checks(time, false, 2, &mut Dice::typed([9, 8, 9, 9, 10, 9, 4])).unwrap();
        let results: Vec<_> = checks.iter().map(|check| (check.total, check.result)).collect();
        assert_eq!(results, [(19, Meeting::Quiet), (20, Meeting::Noticed), (25, Meeting::Met)]);
        assert_eq!(rules.encounter_checks(time, true, 0, &mut Dice::seeded(1)).unwrap().len(), 2);
        assert_eq!(rules.encounter_checks(Time(0), true, 0, &mut Dice::seeded(1)).unwrap(), []);
    }
}
