//! Time, distance and money as a pack writes them.

use std::{fmt, str::FromStr};

use super::Amount;
use crate::text::{count, from_text, keywords};

keywords! {
    pub(crate) enum Unit {
        Round = "round" | "rounds" | "r",
        Minute = "minute" | "minutes" | "min" | "mins" | "m",
        Hour = "hour" | "hours" | "hr" | "hrs" | "h",
        Day = "day" | "days" | "d",
    }
}

impl Unit {
    /// A round is 5 seconds.
    pub const fn rounds(self) -> i32 {
        match self {
            Self::Round => 1,
            Self::Minute => 12,
            Self::Hour => 720,
            Self::Day => 17_280,
        }
    }
}

/// A length of game time, in rounds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Time(pub i32);

impl Time {
    pub const DAY: Self = Self(Unit::Day.rounds());
    pub const LONGEST: Self = Self(10_000 * Unit::Day.rounds());

    pub fn of(rounds: i64) -> Self {
        Self(rounds.clamp(0, Self::LONGEST.0.into()) as i32)
    }
}

impl FromStr for Time {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let unreadable = || format!("`{typed}` is not a time such as `3 rounds`, `45m` or `1h30m`");
        let numeral = |c: char| c.is_ascii_digit() || c == '.';
        let (mut rest, mut rounds) = (typed.trim(), 0.0);
        loop {
            let (number, tail) = rest.split_at(rest.find(|c| !numeral(c)).ok_or_else(unreadable)?);
            let (unit, tail) = tail.split_at(tail.find(numeral).unwrap_or(tail.len()));
            let number: f64 = number.parse().map_err(|_| unreadable())?;
            let unit = Some(unit.trim()).filter(|unit| unit.chars().all(char::is_alphabetic));
            rounds +=
                number * f64::from(unit.and_then(|unit| unit.parse::<Unit>().ok()).ok_or_else(unreadable)?.rounds());
            rest = tail;
            if rounds > Self::LONGEST.0.into() {
                return Err(format!("`{typed}` is over the limit of {}", Self::LONGEST));
            } else if rest.is_empty() {
                return Ok(Self(rounds.round() as i32));
            }
        }
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut left, mut parts) = (self.0, Vec::new());
        for unit in Unit::ALL.iter().rev() {
            if left >= unit.rounds() || (*unit == Unit::Round && parts.is_empty()) {
                parts.push(count(left / unit.rounds(), unit.id()));
                left %= unit.rounds();
            }
        }
        f.write_str(&parts.join(" "))
    }
}

/// How long an effect holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lasts {
    For(Amount, Unit),
    /// Starts with the next round and ends with it.
    NextRound,
    NextRoll,
    /// Until the skill that earned it earns a Snag Point.
    UntilSnag,
}

impl FromStr for Lasts {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        match &*crate::text::Id::new(typed) {
            "next-round" => Ok(Self::NextRound),
            "next-roll" => Ok(Self::NextRoll),
            "until-snag" => Ok(Self::UntilSnag),
            _ => match typed.trim().rsplit_once(' ') {
                Some((amount, unit)) => Ok(Self::For(amount.parse()?, unit.parse()?)),
                None => Err(format!("`{typed}` is not a duration such as `2 rounds`, `1d10 minutes` or `next round`")),
            },
        }
    }
}

impl fmt::Display for Lasts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::For(amount, unit) => {
                write!(f, "{amount} {unit}{}", if *amount == Amount::flat(1) { "" } else { "s" })
            }
            Self::NextRound => f.write_str("next round"),
            Self::NextRoll => f.write_str("next roll"),
            Self::UntilSnag => f.write_str("until Snag"),
        }
    }
}

/// How far a spell or power reaches.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Range {
    Caster,
    #[default]
    Touch,
    Feet(i32),
}

impl Range {
    pub fn feet(self) -> i32 {
        match self {
            Self::Feet(feet) => feet,
            _ => 0,
        }
    }
}

impl FromStr for Range {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let text = typed.trim().to_lowercase();
        match text.trim_end_matches("feet").trim_end_matches("ft").trim_end_matches(['\'', '’', ' ']) {
            "self" => Ok(Self::Caster),
            "touch" => Ok(Self::Touch),
            feet => feet
                .parse()
                .ok()
                .filter(|feet| (1..=1_000_000).contains(feet))
                .map(Self::Feet)
                .ok_or_else(|| format!("`{typed}` is not a range: self, touch or a number of feet")),
        }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Caster => f.write_str("Self"),
            Self::Touch => f.write_str("Touch"),
            Self::Feet(feet) => write!(f, "{feet}'"),
        }
    }
}

keywords! {
    pub(crate) enum Coin {
        Copper = "cp" | "copper",
        Bronze = "bp" | "bronze",
        Silver = "sp" | "silver",
        Gold = "gp" | "gold",
        Platinum = "pp" | "platinum",
    }
}

/// A price in the coin that it is printed in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Price(pub u16, pub Coin);

impl FromStr for Price {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (number, coin) = typed.split_at(typed.find(|c: char| !c.is_ascii_digit()).unwrap_or(typed.len()));
        Ok(Self(number.parse().map_err(|_| format!("`{typed}` is not a price such as `12 sp`"))?, coin.parse()?))
    }
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}

from_text!(
    Time: ["3 rounds", "10 minutes", "1 hour"],
    Lasts: ["2 rounds", "1d10 minutes", "next round", "next roll", "until Snag"],
    Range: ["self", "touch", 50],
    Price: ["12 sp"],
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_in_rounds() {
        for (text, rounds) in [("45m", 540), ("1h30m", 1080), ("1.5 Hours", 1080), ("3 rounds", 3), ("1 day", 17_280)] {
            assert_eq!(text.parse(), Ok(Time(rounds)), "{text}");
        }
        for text in ["", "45", "-5m", "m", "1h-5m", "99999999999 days", "5 parsecs"] {
            assert!(text.parse::<Time>().is_err(), "{text}");
        }
        assert_eq!(Time(735).to_string(), "1 hour 1 minute 3 rounds");
    }
}
