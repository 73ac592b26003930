//! The arithmetic behind a result.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::reader::Reader;
use crate::{
    dice::Throw,
    fight::{Tally, Who},
    rules::Sum,
    text::is_default,
};

/// A sum, with what bears on who may read it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Working {
    terms: Sum,
    /// The place among the terms of each counterspell, with its caster.
    #[serde(skip_serializing_if = "is_default")]
    counterspells: Vec<(usize, Who)>,
    /// One of the terms is from a secret condition or modifier.
    #[serde(skip_serializing_if = "is_default")]
    pub has_secret: bool,
}

impl From<&Sum> for Working {
    fn from(sum: &Sum) -> Self {
        Self { terms: sum.clone(), ..Self::default() }
    }
}

impl Working {
    /// The terms, as in `15 base + 1 Spd`.
    pub fn terms(&self, reader: Reader<'_>) -> String {
        let mut named = Sum::default();
        for (place, term) in self.terms.terms().iter().enumerate() {
            let counterspell = self.counterspells.iter().find(|(at, _)| *at == place);
            let label = match counterspell.and_then(|&(_, caster)| reader.name(caster)) {
                Some(name) => format!("{} by {name}", term.label()),
                None => term.label().to_owned(),
            };
            named.push(label, term.value(), term.origin());
        }
        named.to_string()
    }

    /// The total, with its terms if it has more than one.
    pub fn explained(&self, reader: Reader<'_>) -> String {
        match self.terms.terms() {
            [] | [_] => format!("{}{}", self.value(), self.terms.mark()),
            _ => format!("{} = {}", self.value(), self.terms(reader)),
        }
    }
}

impl Tally for Working {
    const SHOWN: bool = true;

    fn term<'a>(&mut self, label: impl Display, value: i32, origin: impl FnOnce() -> &'a str) {
        self.terms.term(label, value, origin);
    }

    fn include(&mut self, sum: &Sum) {
        self.terms.extend(sum);
    }

    fn value(&self) -> i32 {
        self.terms.total()
    }

    fn counterspell(&mut self, caster: Who, value: i32) {
        if value != 0 {
            self.counterspells.push((self.terms.terms().len(), caster));
            self.plain("countered", value);
        }
    }

    fn mark_secret(&mut self) {
        self.has_secret = true;
    }

    fn working(&self) -> Working {
        self.clone()
    }
}

/// A 2d10 roll with its bonus.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RollWorking {
    pub total: i32,
    pub faces: Vec<u8>,
    /// The faces are those of real dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub typed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bonus: Working,
}

impl RollWorking {
    /// As in `20 = 18 dice (9+9) + 2 Str`.
    pub fn words(&self, reader: Reader<'_>) -> String {
        let mut words = self.total.to_string();
        if let Some(throw) = Throw::replay(&self.faces, self.typed) {
            words += &format!(" = {} dice ({throw})", throw.roll().total());
        }
        let terms = self.bonus.terms(reader);
        match self.bonus.terms.terms().first() {
            None => words,
            Some(first) if first.value() < 0 => format!("{words} - {}", terms.trim_start_matches('-')),
            Some(_) => format!("{words} + {terms}"),
        }
    }
}
