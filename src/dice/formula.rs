//! Plain dice that someone asks for, such as `3d6+2`. They never explode.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Dice, DiceError, Die, Face, Faces};
use crate::text::DASHES;

const MOST_DICE: usize = 100;
const SIDES: RangeInclusive<u8> = 2..=100;
const LARGEST_BONUS: i32 = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Handful {
    count: u8,
    sides: u8,
    is_taken_off: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Formula {
    handfuls: Vec<Handful>,
    bonus: i32,
}

impl Formula {
    pub fn new(count: u8, sides: u8, bonus: i32) -> Result<Self, String> {
        Self { handfuls: vec![Handful { count, sides, is_taken_off: false }], bonus }.checked()
    }

    fn checked(self) -> Result<Self, String> {
        let has_none = self.handfuls.is_empty() || self.handfuls.iter().any(|handful| handful.count == 0);
        if has_none || self.each_die().count() > MOST_DICE {
            return Err(format!("roll from 1 to {MOST_DICE} dice"));
        }
        if self.handfuls.iter().any(|handful| !SIDES.contains(&handful.sides)) {
            return Err(format!("a die has from {} to {} sides", SIDES.start(), SIDES.end()));
        }
        if self.bonus.unsigned_abs() > LARGEST_BONUS.unsigned_abs() {
            return Err(format!("add or take off at most {LARGEST_BONUS}"));
        }
        Ok(self)
    }

    fn each_die(&self) -> impl Iterator<Item = Handful> {
        self.handfuls.iter().flat_map(|&handful| std::iter::repeat_n(handful, handful.count.into()))
    }

    pub fn roll(&self, dice: &mut Dice) -> Result<Vec<u8>, DiceError> {
        self.each_die().map(|die| dice.face(Die::Plain(die.sides))).collect()
    }

    /// What the faces of one of its rolls come to.
    pub fn read(&self, rolled: &[u8]) -> Faces {
        let face =
            |(die, &shows): (Handful, &u8)| Face { is_taken_off: die.is_taken_off, ..Face::plain(die.sides, shows) };
        let dice: Vec<Face> = self.each_die().zip(rolled).map(face).collect();
        let value = |face: &Face| if face.is_taken_off { -i32::from(face.shows) } else { face.shows.into() };
        let total = dice.iter().map(value).sum::<i32>() + self.bonus;
        Faces { dice, total: Some(total) }
    }
}

impl FromStr for Formula {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let unreadable = || format!("name the dice as in `3d6+2` or `1d100`, not `{}`", typed.trim());
        let number = |digits: &str| digits.trim().parse::<u32>().map_err(|_| unreadable());
        // Anything larger is past the limits too.
        let small = |digits: &str| number(digits).map(|number| u8::try_from(number).unwrap_or(u8::MAX));
        let signed = typed.to_lowercase().replace(DASHES, "-").replace("d%", "d100").replace('-', "+-");

        let mut formula = Self { handfuls: Vec::new(), bonus: 0 };
        for term in signed.trim().trim_start_matches('+').split('+').map(str::trim) {
            let is_taken_off = term.starts_with('-');
            let term = term.trim_start_matches('-').trim();
            if let Some((count, sides)) = term.split_once('d') {
                let count = if count.is_empty() { 1 } else { small(count)? };
                formula.handfuls.push(Handful { count, sides: small(sides)?, is_taken_off });
            } else {
                let size = i32::try_from(number(term)?).unwrap_or(i32::MAX);
                formula.bonus = formula.bonus.saturating_add(if is_taken_off { -size } else { size });
            }
        }
        formula.checked()
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, Handful { count, sides, is_taken_off }) in self.handfuls.iter().enumerate() {
            let sign = match (is_taken_off, place) {
                (true, _) => "-",
                (false, 0) => "",
                (false, _) => "+",
            };
            write!(f, "{sign}{count}d{sides}")?;
        }
        if self.bonus == 0 { Ok(()) } else { write!(f, "{:+}", self.bonus) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_are_read_as_people_type_them() {
        for (typed, meant) in [("3d6+2", "3d6+2"), ("D20", "1d20"), ("2d6 + d4 – 1", "2d6+1d4-1"), ("d%", "1d100")] {
            assert_eq!(typed.parse::<Formula>().unwrap().to_string(), meant);
        }
        for typed in ["", "7", "0d6", "101d6", "60d6+60d6", "1d1", "1d1000", "d6+99999999999", "d6 2", "d6+", "é"] {
            assert!(typed.parse::<Formula>().is_err(), "{typed}");
        }
    }

    #[test]
    fn a_ten_does_not_explode() {
        let formula: Formula = "2d10-1d4+2".parse().unwrap();
        let rolled = formula.roll(&mut Dice::typed([10, 1, 3, 9])).unwrap();
        assert_eq!(formula.read(&rolled).total, Some(10 + 1 - 3 + 2));
    }
}
