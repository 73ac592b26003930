//! The small formulas of a pack: `10`, `1d10`, `20 + str`, `15 + margin/5`.

use std::{fmt, str::FromStr};

use super::Stat;
use crate::text::{from_text, keywords};

const LARGEST: i32 = 10_000;
const MOST_DICE: i32 = 100;

keywords! {
    /// A number from the moment in which an effect happens.
    pub(crate) enum Circumstance {
        /// The ranks in the skill used.
        Ranks = "ranks",
        /// The bonus of that skill's stat.
        Stat = "stat",
        /// By how much the roll beat its DEF or TN.
        Margin = "margin",
        /// By how much the Save was missed.
        Missed = "missed",
        /// The hits that the attack took.
        Damage = "damage",
        /// The size of the shot's range penalty.
        Range = "range",
        /// The Boon or Snag Points spent.
        Points = "points",
        /// The Spell Points in the spell.
        Sp = "sp",
        /// The attack's Base Damage.
        Base = "base",
    }
}

/// The values that a formula may name.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Moment {
    /// The stat bonuses of whoever causes the effect.
    pub bonuses: [i32; 8],
    pub ranks: i32,
    pub stat: i32,
    pub margin: i32,
    pub missed: i32,
    pub damage: i32,
    pub range: i32,
    pub points: i32,
    pub sp: i32,
    pub base: i32,
}

/// As much of a [`Moment`] as is known before the roll.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Known {
    pub bonuses: Option<[i32; 8]>,
    pub ranks: Option<i32>,
    pub stat: Option<i32>,
    pub sp: Option<i32>,
    pub base: Option<i32>,
}

impl Known {
    /// For someone with these stat bonuses, in no particular skill.
    pub fn of(bonuses: [i32; 8]) -> Self {
        Self { bonuses: Some(bonuses), ..Self::default() }
    }

    pub fn with_skill(self, ranks: i32, stat_bonus: i32) -> Self {
        Self { ranks: Some(ranks), stat: Some(stat_bonus), ..self }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Factor {
    Number(i32),
    Bonus(Stat),
    Of(Circumstance),
}

impl Factor {
    fn known(self, known: &Known) -> Option<i32> {
        use Circumstance::{Base, Damage, Margin, Missed, Points, Range, Ranks, Sp, Stat};
        match self {
            Self::Number(number) => Some(number),
            Self::Bonus(stat) => known.bonuses.map(|bonuses| bonuses[stat as usize]),
            Self::Of(Ranks) => known.ranks,
            Self::Of(Stat) => known.stat,
            Self::Of(Sp) => known.sp,
            Self::Of(Base) => known.base,
            Self::Of(Margin | Missed | Damage | Range | Points) => None,
        }
    }

    fn value(self, moment: &Moment) -> i32 {
        match self {
            Self::Number(number) => number,
            Self::Bonus(stat) => moment.bonuses[stat as usize],
            Self::Of(Circumstance::Ranks) => moment.ranks,
            Self::Of(Circumstance::Stat) => moment.stat,
            Self::Of(Circumstance::Margin) => moment.margin,
            Self::Of(Circumstance::Missed) => moment.missed,
            Self::Of(Circumstance::Damage) => moment.damage,
            Self::Of(Circumstance::Range) => moment.range,
            Self::Of(Circumstance::Points) => moment.points,
            Self::Of(Circumstance::Sp) => moment.sp,
            Self::Of(Circumstance::Base) => moment.base,
        }
    }
}

impl FromStr for Factor {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            return number(word).map(Self::Number);
        }
        let circumstance = || word.parse().map(Self::Of).map_err(|cause| format!("{cause} (or a stat)"));
        word.parse().map(Self::Bonus).or_else(|_| circumstance())
    }
}

impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Bonus(stat) => stat.fmt(f),
            Self::Of(circumstance) => circumstance.fmt(f),
        }
    }
}

/// `left * right / per`, rounded down, then given its sign.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Scaled {
    pub sign: i32,
    pub left: Factor,
    pub right: Factor,
    pub per: i32,
}

impl Scaled {
    #[inline]
    fn of(self, left: i32, right: i32) -> i32 {
        self.sign * left.saturating_mul(right).div_euclid(self.per).clamp(-LARGEST, LARGEST)
    }
}

/// Dice outside the 2d10 roll. A trailing `!` makes each explode.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Handful {
    pub count: i32,
    pub sides: u8,
    pub explodes: bool,
}

/// A number, plus at most one handful of dice and one scaled term.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Amount {
    flat: i32,
    dice: Option<Handful>,
    scaled: Option<Scaled>,
}

impl Amount {
    pub const fn flat(flat: i32) -> Self {
        Self { flat, dice: None, scaled: None }
    }

    pub fn plus(self, more: i32) -> Self {
        Self { flat: self.flat.saturating_add(more).clamp(-LARGEST, LARGEST), ..self }
    }

    pub fn dice(&self) -> Option<Handful> {
        self.dice
    }

    /// Everything but the dice.
    #[inline]
    pub fn fixed(&self, moment: &Moment) -> i32 {
        let scaled = self.scaled.map_or(0, |term| term.of(term.left.value(moment), term.right.value(moment)));
        self.flat + scaled
    }

    /// With its named term worked out, if all that it names is known.
    pub fn given(self, known: &Known) -> Self {
        let Some(scaled) = self.scaled else { return self };
        match scaled.left.known(known).zip(scaled.right.known(known)) {
            Some((left, right)) => Self { flat: self.flat + scaled.of(left, right), scaled: None, ..self },
            None => self,
        }
    }

    /// With all but its dice worked out.
    pub fn settled(self, moment: &Moment) -> Self {
        Self { flat: self.fixed(moment), scaled: None, ..self }
    }

    /// Whether it names the points by which a Save failed.
    pub fn counts_missed(&self) -> bool {
        self.counts(Circumstance::Missed)
    }

    /// Whether it names the points by which the roll succeeded.
    pub fn counts_margin(&self) -> bool {
        self.counts(Circumstance::Margin)
    }

    fn counts(&self, circumstance: Circumstance) -> bool {
        self.scaled.is_some_and(|term| [term.left, term.right].contains(&Factor::Of(circumstance)))
    }

    /// Its value, if it is a plain number.
    pub fn as_number(&self) -> Option<i32> {
        (self.dice.is_none() && self.scaled.is_none()).then_some(self.flat)
    }

    /// Its named term, and the rest.
    pub(super) fn split(self) -> (Option<Scaled>, Self) {
        (self.scaled, Self { scaled: None, ..self })
    }

    /// Its number and dice, and its named term, each as it is written. One that it lacks is empty.
    pub fn in_parts(self) -> (String, String) {
        let (scaled, rest) = self.split();
        let number = if scaled.is_some() && rest == Self::default() { String::new() } else { rest.to_string() };
        (number, scaled.map(|_| Self { scaled, ..Self::default() }.to_string()).unwrap_or_default())
    }

    pub fn mean(&self, moment: &Moment) -> f64 {
        let dice = self.dice.map_or(0.0, |Handful { count, sides, explodes }| {
            let sides = f64::from(sides);
            f64::from(count) * (sides + 1.0) / 2.0 * if explodes { sides / (sides - 1.0) } else { 1.0 }
        });
        f64::from(self.fixed(moment)) + dice
    }

    fn add_term(&mut self, sign: i32, term: &str) -> Result<(), String> {
        let dice = term.split_once('d').filter(|(count, sides)| {
            count.bytes().all(|byte| byte.is_ascii_digit()) && sides.starts_with(|c: char| c.is_ascii_digit())
        });
        let repeated = if let Some((count, sides)) = dice {
            let explodes = sides.ends_with('!');
            let count = if count.is_empty() { 1 } else { number(count)? };
            let sides = number(sides.trim_end_matches('!'))?;
            if sign < 0 || count > MOST_DICE || !(2..=100).contains(&sides) {
                return Err(format!("dice are added, at most {MOST_DICE} of them, with 2 to 100 sides"));
            }
            self.dice.replace(Handful { count, sides: sides as u8, explodes }).is_some()
        } else if term.bytes().all(|byte| byte.is_ascii_digit()) {
            *self = self.plus(sign * number(term)?);
            false
        } else {
            let (product, per) = term.split_once('/').unwrap_or((term, "1"));
            let (left, right) = product.split_once('*').unwrap_or((product, "1"));
            let per = Some(number(per)?).filter(|&per| per > 0).ok_or("nothing can be divided by 0")?;
            self.scaled.replace(Scaled { sign, left: left.parse()?, right: right.parse()?, per }).is_some()
        };
        if repeated { Err("a formula holds one handful of dice and one named term at most".into()) } else { Ok(()) }
    }
}

fn number(word: &str) -> Result<i32, String> {
    word.parse().ok().filter(|&n| n <= LARGEST).ok_or_else(|| format!("`{word}` is not a number from 0 to {LARGEST}"))
}

impl FromStr for Amount {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let text = typed.to_lowercase().replace(char::is_whitespace, "").replace(['-', '−', '–'], "+-");
        let mut amount = Self::default();
        // Two bare numbers are a range, as the book prints them, and no subtraction.
        match text.split_once("+-").map(|(least, most)| (least.parse::<u32>(), most.parse::<u32>())) {
            Some((Ok(1), Ok(most))) => return format!("1d{most}").parse(),
            Some((Ok(_), Ok(_))) => return Err(format!("say which dice give `{typed}`, as in `2d10` or `4 + 1d6`")),
            _ => {}
        }
        for term in text.strip_prefix('+').unwrap_or(&text).split('+') {
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |term| (-1, term));
            amount.add_term(sign, term).map_err(|cause| format!("cannot read the formula `{typed}`: {cause}"))?;
        }
        Ok(amount)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut terms = Vec::new();
        if self.flat != 0 || (self.dice.is_none() && self.scaled.is_none()) {
            terms.push(self.flat.to_string());
        }
        if let Some(Handful { count, sides, explodes }) = self.dice {
            terms.push(format!("{count}d{sides}{}", if explodes { "!" } else { "" }));
        }
        if let Some(Scaled { sign, left, right, per }) = self.scaled {
            let right = if right == Factor::Number(1) { String::new() } else { format!("*{right}") };
            let per = if per == 1 { String::new() } else { format!("/{per}") };
            terms.push(format!("{}{left}{right}{per}", if sign < 0 { "-" } else { "" }));
        }
        f.write_str(&terms.join(" + ").replace("+ -", "- "))
    }
}

from_text!(Amount: [10, "1d10", "20 + str", "15 + margin/5"]);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_round_down_and_print_as_they_read() {
        let mut moment = Moment { margin: 14, range: 8, sp: 3, ..Moment::default() };
        moment.bonuses[Stat::Will as usize] = 2;
        for (text, value) in [("15 + margin/5", 17), ("20 - range", 12), ("will*sp", 6), ("-4", -4), ("5 + 1d10!", 5)] {
            let amount: Amount = text.parse().unwrap();
            assert_eq!((amount.fixed(&moment), amount.to_string().as_str()), (value, text));
        }
    }

    #[test]
    fn a_range_is_a_die_or_is_refused() {
        assert_eq!(["1-10", "1 – 6"].map(str::parse::<Amount>), ["1d10", "1d6"].map(str::parse));
        assert!("5-10".parse::<Amount>().unwrap_err().contains("which dice"));
    }

    #[test]
    fn unusable_formulas_are_refused() {
        for text in ["", "1d1!", "margin/0", "5000000000", "1d10 + 1d10", "strenght", "1d10 +", "999d10"] {
            assert!(text.parse::<Amount>().is_err(), "{text}");
        }
    }
}
