//! Formulas in words: `1 + missed/3` rounds is "1 round, plus 1 for every 3 points by which the Save failed".

use crate::rules::{
    Amount, Circumstance,
    amount::{Factor, Scaled},
};

/// A formula, with what it takes to word it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Formula {
    pub amount: Amount,
    pub mark: &'static str,
    /// "your" or "its".
    pub owner: &'static str,
    /// The skill's stat is then called the Magic Stat.
    pub is_in_spell: bool,
}

/// The ways in which a formula can be said.
enum Shape {
    /// Only a number and dice.
    Plain,
    /// So much for each of something that is counted, on top of any number and dice.
    Counted { start: Option<Amount>, each: i32, for_each: String },
    /// Anything else, written out as a sum.
    Sum(String),
}

impl Formula {
    /// As a bare figure: "20 + your Str bonus".
    pub fn number(self) -> String {
        self.around(|figure| format!("{figure}{}", self.mark), |sum| sum)
    }

    /// As so many of something: "1d10 feet".
    pub fn quantity(self, one: &str, many: &str) -> String {
        let with_unit =
            |figure: Amount| format!("{figure}{} {}", self.mark, if figure == Amount::flat(1) { one } else { many });
        self.around(with_unit, |sum| format!("{many} equal to {sum}"))
    }

    /// As a bonus or penalty: "+2 to DEF".
    pub fn modifier(self, to: &str) -> String {
        let signed = |figure: Amount| {
            let sign = if figure.to_string().starts_with('-') { "" } else { "+" };
            format!("{sign}{figure}{} to {to}", self.mark)
        };
        self.around(signed, |sum| format!("{sum} added to {to}"))
    }

    /// `plain` words the figure that comes first, and `sum` a formula that has no such figure.
    fn around(self, plain: impl Fn(Amount) -> String, sum: impl Fn(String) -> String) -> String {
        let words = match self.shape() {
            Shape::Plain => plain(self.amount),
            Shape::Counted { start: None, each, for_each } => format!("{} {for_each}", plain(Amount::flat(each))),
            Shape::Counted { start: Some(start), each, for_each } => {
                let sign = if each < 0 { "less" } else { "plus" };
                format!("{}, {sign} {}{} {for_each}", plain(start), each.abs(), self.mark)
            }
            Shape::Sum(words) => sum(words),
        };
        match self.amount.dice().filter(|dice| dice.explodes) {
            Some(dice) => format!("{} (each {} is rolled again and added)", words.replace('!', ""), dice.sides),
            None => words,
        }
    }

    fn shape(self) -> Shape {
        let (scaled, rest) = self.amount.split();
        let Some(Scaled { sign, left, right, per }) = scaled else { return Shape::Plain };
        let start = Some(rest).filter(|&rest| rest != Amount::flat(0));
        let (factor, times) = match (left, right) {
            (Factor::Number(times), factor) | (factor, Factor::Number(times)) => (factor, Some(times)),
            (factor, _) => (factor, None),
        };
        let is_whole = times == Some(1) && per == 1;
        if let Some((times, (one, many))) = times.zip(counted(factor, is_whole)) {
            let for_each = if per == 1 { format!("for each {one}") } else { format!("for every {per} {many}") };
            return Shape::Counted { start, each: sign * times, for_each };
        }
        let mut term = match times {
            Some(1) => self.name(factor),
            Some(times) => format!("{times} times {}", self.name(factor)),
            None => format!("{} times {}", self.name(left), self.name(right)),
        };
        if per > 1 {
            term += &format!(" divided by {per}");
        }
        Shape::Sum(match (start, sign < 0) {
            (Some(start), is_minus) => format!("{start}{} {} {term}", self.mark, if is_minus { '-' } else { '+' }),
            (None, true) => format!("minus {term}{}", self.mark),
            (None, false) => format!("{term}{}", self.mark),
        })
    }

    fn name(self, factor: Factor) -> String {
        let owner = self.owner;
        match factor {
            Factor::Number(number) => number.to_string(),
            Factor::Bonus(stat) => format!("{owner} {} bonus", stat.short()),
            Factor::Of(Circumstance::Ranks) => format!("{owner} ranks in the skill"),
            Factor::Of(Circumstance::Stat) if self.is_in_spell => format!("{owner} Magic Stat bonus"),
            Factor::Of(Circumstance::Stat) => format!("{owner} bonus in the skill's stat"),
            Factor::Of(Circumstance::Margin) => "the points by which the roll succeeded".into(),
            Factor::Of(Circumstance::Missed) => "the points by which the Save failed".into(),
            Factor::Of(Circumstance::Damage) => "the damage done".into(),
            Factor::Of(Circumstance::Range) => "the size of the range penalty".into(),
            Factor::Of(Circumstance::Points) => "the points spent".into(),
            Factor::Of(Circumstance::Sp) => "the spell's SP".into(),
            Factor::Of(Circumstance::Base) => "the attack's Base Damage".into(),
        }
    }
}

/// One and several of what a factor counts, where it reads better counted than named.
fn counted(factor: Factor, is_whole: bool) -> Option<(&'static str, &'static str)> {
    let Factor::Of(circumstance) = factor else { return None };
    match circumstance {
        Circumstance::Margin => Some(("point by which the roll succeeded", "points by which the roll succeeded")),
        Circumstance::Missed => Some(("point by which the Save failed", "points by which the Save failed")),
        Circumstance::Points => Some(("point spent", "points spent")),
        Circumstance::Damage if !is_whole => Some(("hit of damage done", "hits of damage done")),
        Circumstance::Ranks if !is_whole => Some(("rank in the skill", "ranks in the skill")),
        _ => None,
    }
}
